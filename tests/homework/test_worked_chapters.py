"""Credit for chapters. Each submission is a student edition, with answers typed into it."""

import json
import re
from functools import cache

import nbformat
import pytest

from bayeslab.cli import main
from bayeslab.homework.assigning.chapter import AssignedChapter
from bayeslab.homework.execution.runner import Limits
from bayeslab.homework.execution.sandbox import best_isolation
from bayeslab.homework.intake.submission import read_submission
from bayeslab.homework.judging.worked_chapter import mark_chapter
from bayeslab.workbook.edition import student_edition
from bayeslab.workbook.sources import chapter_files, checked_name, without_markers
from tests.homework.downloads import file_name, graded, read, sheet
from tests.homework.quick_kernels import quick_kernels
from tests.homework.quiz import cell, feedback, grade, write_files

ONE = chapter_files()[1]
COUNT = ONE.read_text("utf-8").count("### Exercise")


@cache
def solved(number):
    return nbformat.read(chapter_files()[number], 4)


def worked(number=1, blank=False, **answers):
    """An exercise's cell has the solution, unless it is left `blank` or given in `answers`."""
    notebook, right = (
        student_edition(solved(number), number),
        {c.id: c for c in solved(number).cells},
    )
    for each in notebook.cells:
        if name := checked_name(right[each.id]):
            said = "Not yet." if name in answers else "Right."
            each.outputs = [nbformat.v4.new_output("stream", text=said)]
            each.source = each.source if blank else without_markers(right[each.id].source)
            each.source = answers.get(name, each.source)
    return json.dumps(notebook)


def with_cells(text, *sources):
    document = json.loads(text)
    return json.dumps(document | {"cells": [*document["cells"], *map(cell, sources)]})


def edited(text, old, new):
    """The first code cell that has `old` is changed, or deleted if `new` is None."""
    document = json.loads(text)
    found = next(c for c in document["cells"] if c["cell_type"] == "code" and old in c["source"])
    found["source"] = "" if new is None else found["source"].replace(old, new)
    return json.dumps(document)


def marked(number, text):
    limits = Limits(120, 2048, best_isolation([]))
    chapter = AssignedChapter.whole(number, False)
    return mark_chapter(chapter, read_submission(text.encode()), limits)[0]


@pytest.mark.parametrize("number", chapter_files())
def test_every_chapter_earns_all_its_points_when_solved_and_none_when_blank(number):
    tasks = AssignedChapter.whole(number, False).tasks()
    assert len(tasks) == chapter_files()[number].read_text("utf-8").count("### Exercise")
    with quick_kernels():
        blank = marked(number, worked(number, blank=True))
    for result, status in [(marked(number, worked(number)), "RIGHT"), (blank, "BLANK")]:
        assert {n: m.message for n, m in result.marks.items() if m.status != status} == {}
        assert (result.review, result.notes) == ([], [])


CHOICE = 'longer_threshold = "{}"\nlab.check("longer_threshold")'
PICK = 'longer_threshold = "b" if {} else "a"\nlab.check("longer_threshold")'
CLASS = {
    "right": worked(),
    "saved-outputs": worked(blank=True),
    "mistaken": worked(longer_threshold=CHOICE.format("a")),
    "mistaken-too": worked(longer_threshold=CHOICE.format("a")),
    "second-try": with_cells(worked(longer_threshold=CHOICE.format("a")), CHOICE.format("b")),
    "name-reused": with_cells(worked(), "longer_threshold = 3\ncount_errors = None"),
    "unchecked": worked(longer_threshold='longer_threshold = "b"'),
    "borrower": worked(longer_threshold="norm = None\n" + CHOICE.format("b")),
    "failing": worked(longer_threshold='longer_threshold = 1 / 0\nlab.check("longer_threshold")'),
    "older": worked(longer_threshold=""),
    "other": worked(0),
    "headless": edited(worked(), "open_chapter(1)", None),
    "cell-deleted": edited(worked(), '= "b"', "= defined_in_a_deleted_cell"),
    "solved": ONE.read_text("utf-8"),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    home = tmp_path_factory.mktemp("chapter")
    write_files(home, {"mine.ipynb": worked(blank=True)})
    assert main(["assign", str(home / "mine.ipynb"), "--out", str(home / "ch01")]) == 0
    files = {f"class/{student}/{ONE.name}": text for student, text in CLASS.items()}
    files |= {
        "class/whole/workbook/00.ipynb": CLASS["other"],
        "class/whole/workbook/01.ipynb": CLASS["right"],
        "class/01_bayes_rule_s0042.ipynb": CLASS["right"],
        "class/01_bayes_rule_final.ipynb": CLASS["right"],
    }
    with quick_kernels():
        return home, graded(home, files, assignment=home / "ch01")


@pytest.mark.parametrize(
    ("student", "total", "status"),
    [
        ("right", COUNT, "graded"),
        ("saved-outputs", 0, "graded"),
        ("mistaken", COUNT - 1, "graded"),
        ("second-try", COUNT, "graded"),
        ("name-reused", COUNT, "graded"),
        ("unchecked", COUNT, "graded"),
        ("borrower", COUNT, "graded"),
        ("failing", COUNT - 1, "graded"),
        ("older", COUNT - 1, "review: it lacks exercise 1.1"),
        ("other", "", "review: wrong assignment: this is chapter 00"),
        ("headless", COUNT, "graded"),
        ("cell-deleted", COUNT - 1, "review: exercise 1.1 has a saved check that says Right"),
        ("whole", COUNT, "graded"),
        ("s0042", COUNT, "graded"),
        ("class/01_bayes_rule_final.ipynb", COUNT, "review: missing ID"),
        ("solved", COUNT, "review: it has the solution markers"),
    ],
)
def test_the_marks_and_status(course, student, total, status):
    row = course[1][student]
    assert row["total"] == str(total) and row["status"].startswith(status)


@pytest.mark.parametrize(
    ("new", "reason"),
    [
        ("catch = None\nunused =", "uses the chapter's `catch`, which was given another value"),
        ("unused =", "needs the chapter's `catch`, which no cell above it has set"),
    ],
)
@quick_kernels()
def test_points_lost_to_a_change_in_the_chapters_own_code_are_for_review(new, reason):
    text = worked(longer_threshold=PICK.format("catch is not None"))
    assert marked(1, edited(text, "catch =", new)).review[0] == f"exercise 1.1 {reason}"


def test_a_data_file_of_her_own_costs_nothing_and_gets_one_note():
    result = marked(12, edited(worked(12), "bl.data.example_file()", '"survey.xlsx"'))
    assert {mark.status for mark in result.marks.values()} == {"RIGHT"}
    assert len(result.notes) == 1 and "survey.xlsx" in result.notes[0]


def test_the_instructor_sees_what_held_the_class_up(course):
    summary = (course[0] / "out" / "summary.html").read_text("utf-8")
    assert re.search(r"Hardest first.*?<td>(.*?)</td>", summary, re.S)[1].startswith(
        "Exercise 1.1:"
    )
    assert "<tr><td>2</td><td>Exercise 1.1: Move the threshold</td>" in summary
    assert "ZeroDivisionError" in feedback(course[0], "failing")


def test_core_exercises_from_canvas_and_back(tmp_path):
    assert main(["assign", str(ONE), "--core", "--out", str(tmp_path / "ch01")]) == 0
    files = {file_name("canvas", 0, ONE.name): worked(longer_threshold="")}
    graded(tmp_path, files, assignment=tmp_path / "ch01")
    rows = graded(tmp_path, files, sheet("canvas"), assignment=tmp_path / "ch01")
    core = ONE.read_text("utf-8").count("· core*")
    assert (rows["0101"]["status"], rows["0101"]["total"]) == ("graded", str(core))
    words = ["export", tmp_path / "out", "--sheet", tmp_path / "roster.csv", "--column", "Essay"]
    assert main(list(map(str, [*words, "--out", tmp_path / "up"]))) == 0
    assert read(tmp_path / "up" / "grades.csv")[2][1::4] == ["4801", "10"]


@pytest.mark.parametrize(
    ("points", "message"),
    [({"count_error": 1}, "Did you mean 'count_errors'"), ({"count_errors": 0}, "above 0")],
)
def test_edited_points_are_checked(tmp_path, capsys, points, message):
    AssignedChapter(1, ONE.stem, points).save(tmp_path / "ch01")
    assert grade(ONE, tmp_path / "out", assignment=tmp_path / "ch01") == 1
    assert message in capsys.readouterr().err


@quick_kernels()
def test_practice_left_in_her_chapter_changes_no_mark():
    practice = "problem = lab.practice().another()\nproblem.check(a=0.5)\nproblem.solution()"
    answer = f"{practice}\n{CHOICE.format('b')}"
    result = marked(1, worked(longer_threshold=answer))
    assert {mark.status for mark in result.marks.values()} == {"RIGHT"}
    assert (result.review, result.notes) == ([], [])
