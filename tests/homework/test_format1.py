"""Folders and handouts that version 1 issued must be graded alike by every later version."""

from pathlib import Path

from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.execution.runner import Limits
from bayeslab.homework.intake.submission import read_submission
from bayeslab.homework.judging.notebook import mark

FROZEN = Path(__file__).parent / "format1"


def test_a_version_1_submission_keeps_its_marks():
    """Its answers are typed numbers, so this also fails if any student's draws change."""
    submission = read_submission((FROZEN / "submissions" / "quiz.ipynb").read_bytes())
    result, _ = mark(Assignment.load(FROZEN / "assignment"), submission, Limits())
    points = {name: m.points for name, m in result.marks.items()}
    assert points == {"odds": 1, "summary": 2, "normalise": 0, "exceeds": 8, "spread": 16}
    assert result.marks["normalise"].message == "That makes the largest weight 1, and not the sum."
    assert result.written == {"why": "It says how common each class is."}
    assert (result.review, result.notes) == ([], [])
