# conda env create -f environment.yml && conda activate bayeslab
# Then: bayeslab start workbook, or any make target with BIN=$CONDA_PREFIX/bin ENV=
name: bayeslab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - charset-normalizer>=3.3
  - ipython>=8.18
  - ipywidgets>=8.1
  - jinja2>=3.1
  - joblib>=1.4
  - jupyterlab>=4.2
  - jupytext>=1.16
  - latex2mathml>=3.77
  - markdown-it-py>=3.0
  - markupsafe>=2.1
  - matplotlib-base>=3.10
  - mdit-py-plugins>=0.4
  - nbclient>=0.10
  - nbformat>=5.10
  - nh3>=0.2.18
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2.3
  - psutil>=5.9
  - scikit-learn>=1.7
  - scipy>=1.15
  - threadpoolctl>=3.5
  - tornado>=6.4
  - tqdm>=4.66
  - pip
  - pip:
      - -e .[dev]
