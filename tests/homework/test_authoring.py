"""`assign` and `key`, on the assignment that the instructor's guide shows."""

import json
import re
from pathlib import Path

import jupytext
import nbformat
import numpy as np
import pytest

from bayeslab.cli import main
from bayeslab.homework import Homework
from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.student.self_check import self_check
from tests.homework.quiz import ASSIGNMENT, grade, gradebook

GUIDE = (Path(__file__).parents[2] / "docs" / "instructors.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```python\n(# %%.*?)```", GUIDE, re.DOTALL)[1]


def assign(folder, script, *options):
    nbformat.write(jupytext.reads(script, fmt="py:percent"), folder / "odds.ipynb")
    return main(["assign", str(folder / "odds.ipynb"), "--out", str(folder / "issued"), *options])


def test_from_the_guides_example_to_a_gradebook(tmp_path, capsys):
    assert assign(tmp_path, EXAMPLE, "--salt", "autumn") == 0
    (tmp_path / "odds.ipynb").unlink()  # the folder is all that is needed from here on
    issued, key = tmp_path / "issued", tmp_path / "in" / "key.ipynb"
    handout = (issued / "handout" / "odds.ipynb").read_text(encoding="utf-8")
    assert "odds = ..." in handout and not re.search("1 - prior|A model answer|sample", handout)
    command = ["key", str(issued), " A007 ", "--out", str(key)]
    assert main(command) == 0
    prior = Homework("a007", "odds", salt="autumn").number("prior", 0.05, 0.45, 0.01)
    printed = nbformat.read(key, as_version=4).cells[-1].outputs[0].text
    assert float(printed.removeprefix("odds = ")) == pytest.approx(prior / (1 - prior))
    assert grade(key.parent, tmp_path / "out", assignment=issued) == 0
    row = gradebook(tmp_path / "out")["key.ipynb"]
    assert list(row.values())[:-1] == ["A007", "", "graded", "2", "3", "key.ipynb", "2", ""]
    assert main(command) == assign(tmp_path, EXAMPLE) == 1
    assert capsys.readouterr().err.count("already exists") == 2
    assert grade(key.parent, tmp_path / "out", assignment=ASSIGNMENT) == 1
    assert "holds the results of odds, not quiz" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("# END SOLUTION", "", "no partner"),
        ("odds = prior / (1 - prior)", "odds = prior", "the solution of odds is not accepted"),
        ("odds = prior / (1 - prior)", "odds = 1 / 0", "ZeroDivisionError"),
        (' tags=["questions"]', "", "tag 'questions'"),
        ('STUDENT_ID = "sample"', "", "exactly one line"),
        ('Written("markets"', 'Written("total"', "Rename the question 'total'"),
        ("answer (markets)", "answer (market)", "would give a solution away"),
        (
            "# BEGIN SOLUTION\nodds = prior / (1 - prior)\n# END SOLUTION",
            "odds = prior / (1 - prior)",
            "no place to answer odds",
        ),
        ("points=1", "points=0", "positive number of points"),
    ],
)
def test_a_faulty_assignment_is_refused_with_the_cause(tmp_path, capsys, old, new, message):
    assert assign(tmp_path, EXAMPLE.replace(old, new)) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "issued").exists()


def test_a_mistake_that_can_be_the_right_answer_is_warned_of(tmp_path, capsys):
    assert assign(tmp_path, EXAMPLE.replace("0.05, 0.45, 0.01", "0.5, 0.5, 0.1")) == 0
    assert "not told apart from the right answer" in capsys.readouterr().err


def test_a_folder_from_a_later_release_is_refused(tmp_path):
    (tmp_path / "assignment.json").write_text(json.dumps({"format": 3}))
    with pytest.raises(ValueError, match="Upgrade bayeslab"):
        Assignment.load(tmp_path)


@pytest.mark.parametrize(
    ("form", "answer", "heading"),
    [
        ("number", -5.0, "The form fits."),
        ("number", ..., "Not answered yet."),
        ("number", "0.5", "Not the form asked for."),
        ((2, 2), np.eye(2), "The form fits."),
        ((2, 2), [1, 2], "Not the form asked for."),
        (["a", "b"], "(B)", "The form fits."),
        (["a", "b"], "c", "Not the form asked for."),
        ("function", 3, "Not the form asked for."),
    ],
)
def test_the_self_check_judges_form_and_says_that_is_all(form, answer, heading):
    note = self_check({"x": form}, {"x": answer})
    assert note.heading == heading
    assert ("only the form" in note.text) == (answer is not ...)


def test_a_function_is_answered_even_with_the_stub_left_under_it():
    def stub(x):
        return ...

    def answered(x):
        return 2 * x
        return ...

    assert self_check({"f": "function"}, {"f": stub}).heading == "Not answered yet."
    assert self_check({"f": "function"}, {"f": answered}).heading == "The form fits."
