name: test

on:
  push:
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 4 1 * *"  # monthly

permissions:
  contents: read

jobs:
  pinned:
    name: Pinned dependencies, Python ${{ matrix.python }}
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: sudo apt-get install -y bubblewrap
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0  # which bubblewrap needs
      - run: make lint test
      - run: make browser-test wheel-test book-test
        if: matrix.python == '3.11'
        env:
          CHROMIUM: /usr/bin/google-chrome

  # As a student installs it: from wheels alone, since the pins do not have them everywhere.
  laptops:
    name: Wheels only, ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, macos-15-intel]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: 'python -m pip install --only-binary :all: -e ".[test]"'
      - run: python -m bayeslab start workbook --no-launch
      - run: >-
          python -m pytest -n auto
          tests/data tests/workbook tests/plots/test_sliders.py tests/problems/test_exam.py
          tests/homework/test_format1.py tests/homework/test_format2.py
          tests/homework/test_format3.py tests/homework/test_self_check.py
          tests/homework/test_export.py

  newest:
    name: Newest dependencies
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m venv .venv && .venv/bin/python -m pip install -e ".[test]"
      - run: make test ENV=
