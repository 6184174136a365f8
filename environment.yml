name: rocteach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - charset-normalizer>=3.4
  - ipykernel
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.10
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=3.0
  - scikit-learn>=1.7
  - scipy>=1.13
  - pytest
  - hypothesis
  - nbval
  - hatchling
  - pip
  - pip:
      - playwright
      - -e .
