name: rocteach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12  # Binder recognises only an exact version
  - babel>=2.16
  - beautifulsoup4>=4.13
  - chardet>=7.2
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - jupyterlab-language-pack-zh-cn>=4.2.post3
  - matplotlib-base>=3.10
  - numpy>=2.0
  - openpyxl>=3.1,<3.2
  - pandas>=3.0
  - scikit-learn>=1.7
  - scipy>=1.13
  - pip
  - pip:
      - -e .
