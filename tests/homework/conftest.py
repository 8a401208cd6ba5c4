"""format1/ to format3/ hold folders as those formats wrote them. Never rewrite them."""

import copy
import shutil

import pytest

from bayeslab.homework.execution.sandbox import best_isolation
from bayeslab.homework.judging import batch
from tests.homework.quick_kernels import quick_kernels
from tests.homework.quiz import ODDS, grade, notebook, write_files

collect_ignore = ["format1", "format2", "format3"]


FILES = {
    "a.ipynb": notebook("007", why="Because."),
    "b.ipynb": notebook("b", {ODDS: "odds = 9"}, name="=Zoë; -1", why="It does."),
    "c.ipynb": notebook(""),
}


@pytest.fixture(scope="session")
def graded_once(tmp_path_factory):
    home = tmp_path_factory.mktemp("once")
    assert grade(write_files(home / "in", FILES), home / "out") == 0
    return home


@pytest.fixture
def home(graded_once, tmp_path):
    """A folder with three answers to the quiz in `in`, graded into `out`."""
    return shutil.copytree(graded_once, tmp_path / "copy")


@pytest.fixture(scope="session")
def marked_before():
    return {}


@pytest.fixture(scope="module")
def bookkeeping_only():
    """For tests of the records and not of the kernels: no new Python starts for each run."""
    found = best_isolation([])
    with pytest.MonkeyPatch.context() as patch, quick_kernels():
        patch.setattr("bayeslab.homework.grade.best_isolation", lambda private: found)
        yield


@pytest.fixture(scope="module")
def each_notebook_runs_once(marked_before, bookkeeping_only):
    """For tests of what follows the marking: a notebook that was run before gets that result."""
    mark = batch.mark

    def remembered(assignment, submission, limits):
        allowed = limits.seconds, limits.megabytes, limits.isolation.why_off
        key = assignment.digest, repr(submission), allowed
        if key not in marked_before:
            marked_before[key] = mark(assignment, submission, limits)
        return copy.deepcopy(marked_before[key])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batch, "mark", remembered)
        yield
