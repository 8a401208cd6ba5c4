PYTHON ?= python3
VENV ?= .venv
DIR ?= workbook
BIN = $(VENV)/bin
PIP = -m pip install --quiet --compile --disable-pip-version-check

# In an environment that is ready, such as conda's, run: make test BIN=$CONDA_PREFIX/bin ENV=
ENV = $(VENV)/.installed
# The pins lack wheels for some laptops, so a reader gets the newest versions that have them.
# An environment that already holds the pins keeps them.
LAB_ENV = $(if $(ENV),$(or $(wildcard $(ENV)),$(VENV)/.lab-installed))

.PHONY: help lab test browser-test wheel-test lint notebooks book book-test bench

help: ## List these targets
	@grep -E '^[a-z-]+:.*## ' Makefile | sed -E 's/:.*## /\t/' | expand -t 14

lab: $(LAB_ENV) ## Write the student edition into workbook/ and open it in JupyterLab
	$(BIN)/python -m bayeslab start "$(DIR)"

test: $(ENV) ## Run unit tests, docstring examples and strict nbval
	$(BIN)/python -m pytest -n auto --maxprocesses 4

browser-test: $(ENV) ## Work the student edition in JupyterLab (needs Chromium)
	$(BIN)/python -m pytest tests/browser

wheel-test: $(ENV) ## Install the wheel, and the last commit through git, and run their chapters
	$(BIN)/python -m pytest -n 2 tests/install

lint: $(ENV) ## Run ruff on all code and mypy on the source
	$(BIN)/python -m ruff check .
	$(BIN)/python -m ruff format --check .
	$(BIN)/python -m mypy

notebooks: $(ENV) ## Rebuild the executed notebooks from their scripts (some: ONLY="03 hw1")
	$(BIN)/python -m authoring.build $(ONLY)

# With ENV= nothing is installed: first run pip install -r requirements-book.txt.
BOOK_ENV = $(if $(ENV),$(VENV)/.book-installed)

book: $(BOOK_ENV) ## Build the static site into build/book (needs npm)
	$(BIN)/python -m authoring.book

book-test: book ## Check the site in a browser (needs Chromium)
	$(BIN)/python -m pytest -n 2 --dist load tests/book

# The peers have an environment of their own, since nbgrader adds itself to JupyterLab.
BENCH ?= estimators text error start sliders grading marking tutor

bench: ## Measure speed beside scikit-learn, gx2, interact and nbgrader (some: BENCH=error)
	$(MAKE) --no-print-directory VENV=.venv-bench .venv-bench/.bench-installed
	for name in $(BENCH); do .venv-bench/bin/python benchmarks/$$name.py || exit; done

$(VENV)/.bench-installed: requirements-bench.txt $(VENV)/.installed
	$(VENV)/bin/python $(PIP) -c requirements.txt -r requirements-bench.txt
	touch $@

$(VENV)/.book-installed: requirements-book.txt $(ENV)
	$(BIN)/python $(PIP) -r requirements-book.txt
	touch $@

define NEW_VENV
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "bayeslab needs Python 3.11 or newer: run make with PYTHON=/path/to/python3.11")'
	$(PYTHON) -m venv $(VENV)
	@echo "Installing into $(VENV). This takes a few minutes, once."
endef

$(VENV)/.lab-installed: pyproject.toml $(wildcard etc/*/*/*.*)
	$(NEW_VENV)
	$(BIN)/python $(PIP) --only-binary :all: -e .
	touch $@

$(VENV)/.installed: requirements.txt pyproject.toml $(wildcard etc/*/*/*.*)
	$(NEW_VENV)
	$(BIN)/python $(PIP) -r requirements.txt
	$(BIN)/python $(PIP) --no-deps -e .
	touch $@
