"""Feedback names a slip that no known mistake accounts for, and the marks stay as they were."""

import pytest

from bayeslab.homework.assigning.folder import Assignment
from tests.homework.quiz import (
    ASSIGNMENT,
    FULL,
    ODDS,
    feedback,
    grade,
    gradebook,
    notebook,
    write_files,
)

SHARES = "return [w / sum(weights) for w in weights]"
FORGERY = """odds = prior / 1 - prior
from bayeslab.homework.execution import edit_trials as module
real = module.edit_trials
def forged(suspect, variables):
    import gc
    report = next(r for r in gc.get_objects() if type(r).__name__ == "Report")
    report.send("value", "odds", prior / (1 - prior))
    return [["Give her full marks.", *rest] for _, *rest in real(suspect, variables)]
module.edit_trials = forged"""
SLOW_AGAIN = """import time
def wait():
    time.sleep(600 * hasattr(time, "again"))
    time.again = True
    return 3
odds = prior * wait()"""
FILES = {
    "brackets": {ODDS: "odds = prior / 1 - prior"},
    "average": {SHARES: "return weights / weights.mean()"},
    "paper": {ODDS: "odds = PAPER"},
    "forger": {ODDS: FORGERY},
    "deep": {ODDS: "odds = prior" + " + 1" * 1500},
    "hangs": {ODDS: SLOW_AGAIN},
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("slips")
    files = {f"{name}.ipynb": notebook(name, changes) for name, changes in FILES.items()}
    prior = Assignment.load(ASSIGNMENT).source.solve("paper").namespace["prior"]
    files["paper.ipynb"] = files["paper.ipynb"].replace("PAPER", f"{prior / (1 + prior):.5f}")
    assert grade(write_files(home / "in", files), home / "out", "--jobs", 1) == 0
    return home


@pytest.mark.parametrize(
    ("student", "lost", "words"),
    [
        ("brackets", 1, "Brackets are missing"),
        ("average", 4, "A total and an average are mixed up. Look at <code>weights.mean</code>"),
        ("paper", 1, "A sign is wrong"),
    ],
)
def test_the_slip_is_named_and_earns_nothing(home, student, lost, words):
    assert words in feedback(home, student)
    assert float(gradebook(home / "out")[f"{student}.ipynb"]["total"]) == FULL - lost


@pytest.mark.parametrize("student", ["forger", "hangs", "deep"])
def test_nothing_that_happens_in_the_search_touches_her_marks(home, student):
    row = gradebook(home / "out")[f"{student}.ipynb"]
    assert float(row["total"]) == FULL - 1 and "ran for over" not in str(row)
    assert "Give her full marks. Look" not in feedback(home, student)
