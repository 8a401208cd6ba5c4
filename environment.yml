# conda env create -f environment.yml && conda activate bayeslab
# Then: bayeslab start workbook, or any make target with BIN=$CONDA_PREFIX/bin ENV=
name: bayeslab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - beautifulsoup4>=4.12
  - cycler>=0.12
  - ipython>=8.18
  - ipywidgets>=7.7
  - jinja2>=3.1
  - joblib>=1.4
  - jupyter_client>=8.6
  - jupyterlab>=4.2
  - latex2mathml>=3.77
  - lazy-loader>=0.4
  - markdown-it-py>=3.0
  - markupsafe>=2.1
  - matplotlib-base>=3.10
  - mdit-py-plugins>=0.4
  - mpmath>=1.3
  - narwhals>=2.0
  - nbclient>=0.10
  - nbformat>=5.10
  - nh3>=0.2.18
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2.3
  - pillow>=10.0
  - psutil>=5.9
  - python-calamine>=0.5.4
  - scikit-learn>=1.7
  - scipy>=1.15
  - sympy>=1.14
  - threadpoolctl>=3.5
  - tornado>=6.4
  - tqdm>=4.66
  - traitlets>=5.13
  - pip
  - pip:
      - -e .[dev]
