"""What format 2 stored must open whole, and be graded alike, in every later release."""

import shutil

import pytest

from tests.homework.eggs import ASSIGNMENT
from tests.homework.markers import Marker
from tests.homework.quiz import again, feedback, gradebook

FROZEN = ASSIGNMENT.parent / "class"


@pytest.fixture
def old(tmp_path):
    """Results with decisions of two markers, and one mark saved in the sheet and not yet read."""
    shutil.copytree(FROZEN / "submissions", tmp_path / "in")
    shutil.copytree(FROZEN / "results", tmp_path / "out")
    return tmp_path


@pytest.mark.parametrize("command", ["mark", "grade"])
def test_version_2_results_open_whole(old, command):
    shutil.rmtree(old / "out" / "feedback")
    if command == "mark":
        Marker(old / "out")
    else:
        shutil.rmtree(old / "out" / ".grader" / "runs")
        again(old, "--roster", FROZEN / "roster.csv", assignment=ASSIGNMENT)
    columns = "student_id", "total", "drift_effect", "status"
    assert [[row[c][:16] for c in columns] for row in gradebook(old / "out").values()] == [
        ["s001", "13.5", "2.5", "graded"],
        ["s002", "8", "1", "graded"],
        ["s003", "9", "1 or 0.5", "review: conflict"],
        ["s004", "", "", "checked"],
    ]
    assert all(part in feedback(old, "s001") for part in ["Say why.", "<img", "<msup>"])
    assert all(part in feedback(old, "s002") for part in ["It does not change.", "Late."])


def test_a_version_2_decision_can_still_be_undone(old):
    assert Marker(old / "out", "first").undo().row("c.ipynb").total == 9.5
