name: rocteach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12  # Binder recognises only an exact version
  - babel>=2.18
  - ipykernel>=6.17.1
  - ipython>=7.34
  - ipywidgets>=7.7.1,<9
  - jupyterlab>=4.2
  - jupyterlab_widgets>=3.0.17
  - matplotlib-base>=3.10
  - numpy>=2.1.3
  - openpyxl>=3.1.5,<3.2
  - pandas>=2.2.3
  - scikit-learn>=1.6.1
  - scipy>=1.16.3
  - pip
  - pip:
      - -e .  # with chardet and JupyterLab's Chinese, which a conda mirror may lack
