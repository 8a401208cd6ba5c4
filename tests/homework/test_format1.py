"""What format 1 stored must open whole, and be graded alike, in every later release."""

import shutil
from pathlib import Path

import pytest

from bayeslab.cli import main
from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.execution.runner import Limits
from bayeslab.homework.intake.submission import read_submission
from bayeslab.homework.judging.notebook import mark
from tests.homework.markers import Marker, Spreadsheet
from tests.homework.quiz import again, feedback, grade, gradebook

FROZEN = Path(__file__).parent / "format1"
ROSTER = "--roster", FROZEN / "class" / "roster.csv"


def test_a_version_1_submission_keeps_its_marks():
    """Its answers are typed numbers, so this also fails if any student's draws change."""
    submission = read_submission((FROZEN / "submissions" / "quiz.ipynb").read_bytes())
    result, _ = mark(Assignment.load(FROZEN / "assignment"), submission, Limits())
    points = {name: m.points for name, m in result.marks.items()}
    assert points == {"odds": 1, "summary": 2, "normalise": 0, "exceeds": 8, "spread": 16}
    assert result.marks["normalise"].message == "That makes the largest weight 1, and not the sum."
    assert result.written == {"why": "It says how common each class is."}
    assert (result.review, result.notes) == ([], [])


@pytest.fixture
def old(tmp_path):
    """Results with typed marks, the last of them saved and not yet graded."""
    shutil.copytree(FROZEN / "class" / "submissions", tmp_path / "in")
    shutil.copytree(FROZEN / "class" / "results", tmp_path / "out")
    return tmp_path


def test_version_1_results_open_whole(old):
    expected = gradebook(old / "out")
    expected["d.ipynb"]["total"] = "32"  # with the last mark
    for _ in range(2):
        rows = again(old, *ROSTER)
        assert {k: {c: row[c] for c in expected[k]} for k, row in rows.items()} == expected
    assert "Très bien." in feedback(old, "007") and "35.5 of 36" in feedback(old, "007")
    assert "adjusted your total by −2" in feedback(old, "e")


def test_a_sheet_opened_before_the_upgrade_can_still_be_saved(old):
    sheet = Spreadsheet(old / "out")
    again(old, *ROSTER)
    Marker(old / "out").do("mark", "e.ipynb", "why", points="5")
    sheet.type("c.ipynb", why="2").save()
    rows = again(old, *ROSTER)
    found = [(rows[f"{name}.ipynb"]["total"], rows[f"{name}.ipynb"]["status"]) for name in "acde"]
    assert found == [("35.5", "graded"), ("33", "graded"), ("32", "graded"), ("33", "checked")]
    assert len(rows) == 8


def test_a_total_that_version_1_may_have_mistaken_for_typed_is_for_review(old):
    Spreadsheet(old / "out").type("a.ipynb", total="31").save()
    row = again(old, *ROSTER)["a.ipynb"]
    assert row["total"] == "31" and "may be from an old copy" in row["status"]


def test_marking_version_1_results_asks_for_one_more_run(old, capsys):
    assert main(["mark", str(old / "out"), "--no-launch"]) == 1
    assert "once more. It keeps all that you typed" in capsys.readouterr().err


def test_a_damaged_version_1_record_is_named(old, capsys):
    (old / "out" / ".grader" / "gradebook.json").write_text('{"rows": ')
    assert grade(old / "in", old / "out") == 1
    assert "gradebook.json is damaged" in capsys.readouterr().err
