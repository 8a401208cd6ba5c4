"""Settings shared by unit tests, docstring examples and notebooks."""

import gc
import os

# The suite runs a process per core, so each keeps its linear algebra to one thread.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

from tests import forked_kernels

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")

# These start first, so that no worker is left with a long one at the end.
LONGEST = (
    "tests/homework/test_worked_chapters.py",
    "tests/chapters/test_student_edition.py",
    "tests/homework/test_assignments.py",
    "tests/homework/test_hostile_class.py",
    "tests/problems/test_bank.py",
    "tests/homework/",
    "tests/workbook/",
    "tests/chapters/",
    "notebooks/",
)


def pytest_configure(config):
    config.option.loadscopereorder = False  # xdist would start with the files of most tests
    if forked_kernels.CAN_FORK:
        patch = pytest.MonkeyPatch()
        forked_kernels.use_for_jupyter(patch)
        config.add_cleanup(patch.undo)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported and collected lasts to the end, so it is never searched for garbage."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if hasattr(config, "workerinput"):
        items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in LONGEST])


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")
