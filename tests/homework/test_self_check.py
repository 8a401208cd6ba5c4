"""What a handout tells a student before she hands in."""

import json
import re

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from bayeslab.homework import Homework, Question
from bayeslab.homework.assigning.answer_forms import forms_of
from bayeslab.homework.student.self_check import FITS, MISSHAPEN, SHORT, UNANSWERED, self_check
from bayeslab.workbook import Function, Value
from tests.homework import eggs

SHARES = "function(array([1.0, 3.0]), 2) gives probabilities of shape (2,)"


@pytest.mark.parametrize(
    ("form", "answer", "heading"),
    [
        ("number", -5.0, FITS),
        ("number", ..., UNANSWERED),
        ("number", "0.5", MISSHAPEN),
        ("number", np.nan, MISSHAPEN),
        ((2, 2), np.eye(2), FITS),
        ((2, 2), [1, 2], MISSHAPEN),
        (["a", "b"], "(B)", FITS),
        (["a", "b"], "c", MISSHAPEN),
        ("function", 3, MISSHAPEN),
        ("probability", 0.452, FITS),
        ("probability", 45.2, MISSHAPEN),
        ("probability", -0.1, MISSHAPEN),
        ("whole number", 19.5, MISSHAPEN),
        (SHARES, lambda w, k: w / w.sum(), FITS),
        (SHARES, lambda w, k: ..., UNANSWERED),
        (SHARES, lambda w, k: w[k], MISSHAPEN),
        (SHARES, lambda w: w / w.sum(), MISSHAPEN),
        (SHARES, lambda w, k: 0.5, MISSHAPEN),
        (SHARES, lambda w, k: w, MISSHAPEN),
        (SHARES, lambda w, k: print(w), MISSHAPEN),
        (SHARES, [0.25, 0.75], MISSHAPEN),
    ],
)
def test_the_self_check_judges_form_and_says_that_is_all(form, answer, heading):
    note = self_check({"x": form}, {"x": answer})
    assert note.heading == heading
    assert ("only the form" in note.text) == (heading != UNANSWERED)


@pytest.mark.parametrize(
    ("form", "cell", "heading"),
    [
        ("number", "x = 0.2", SHORT),
        ("number", "x = round(0.1768, 1)", SHORT),
        ("number", "x = 1200", SHORT),
        ("number", "x = 0.18", FITS),
        ("number", "x = 1 / 5", FITS),
        ("whole number", "x = 200", FITS),
        ("number to 4 digits", "x = 27.8", SHORT),
        ("number to 4 digits", "x = 27.81", FITS),
    ],
)
def test_too_few_digits_are_pointed_out(form, cell, heading):
    exec(cell, namespace := {"In": ["", cell]})
    assert self_check({"x": form}, namespace).heading == heading


def test_a_function_is_answered_even_with_the_stub_left_under_it():
    def stub(x):
        return ...

    def answered(x):
        return 2 * x
        return ...

    assert self_check({"f": "function"}, {"f": stub}).heading == UNANSWERED
    assert self_check({"f": "function"}, {"f": answered}).heading == FITS


def test_forms_tell_an_accuracy_and_hide_a_secret_shape():
    exact = Question(Value("t", 27.7974, rtol=0, atol=0.01, rounding=False), 1)
    assert forms_of([exact]) == {"t": "number to 4 digits"}
    roots = Question(Function("f", lambda a: [-a, a], [(2.0,)]), 1, show_shape=False)
    assert forms_of([roots]) == {"f": "function(2.0) gives numbers"}


def test_a_function_is_tried_on_its_largest_case_even_with_a_gap_in_it():
    cases = [(np.array([1.0]),), (np.array([1.0, np.nan, -np.inf]),)]
    forms = forms_of([Question(Function("f", lambda x: np.isnan(x).sum(), cases), 1)])
    assert forms == {"f": "function(array([1.0, nan, -inf])) gives whole number"}
    assert self_check(forms, {"f": np.sum}).heading == MISSHAPEN


def outputs(folder, text, *more):
    """Save a notebook and run it as Run All does, and then the `more` cells. A text for each."""
    (folder / "eggs.ipynb").write_text(text, encoding="utf-8")
    (folder / "eggs.csv").write_bytes((eggs.ASSIGNMENT / "data" / "eggs.csv").read_bytes())
    notebook = nbformat.reads(text, as_version=4)
    notebook.cells += map(new_code_cell, more)
    NotebookClient(notebook, resources={"metadata": {"path": str(folder)}}).execute()
    return [
        "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.outputs)
        for cell in notebook.cells
        if cell.cell_type == "code"
    ]


def test_the_last_check_lists_all_that_is_missing_by_question(tmp_path):
    changes = {"first_share = ...": "first_share = 14.2", "return ...": "return 1\nbox = 'reused'"}
    document = json.loads(
        eggs.notebook("s1", changes | {"box = ...": "box = 391.8"}, plot="print(1)")
    )
    cell = next(c for c in document["cells"] if "mean_mass =" in c["source"])
    cell["cell_type"] = "markdown"
    del cell["execution_count"], cell["outputs"]
    last = outputs(tmp_path, json.dumps(document))[-1]
    to_do, in_order = last.split("These have the right form:")
    for expected in [
        "Your name is missing",
        r"Question 1: `mean_mass` has no answer yet. Its code is in a text cell",
        r"Question 2: `box` .* At its own question it was `391.8`",
        r"Question 2: `first_share` .* not a percentage",
        r"Question 3: .* where \(4,\) is wanted",  # the handout tries it on four weights
        r"Question 5: Your written answer is missing",
    ]:
        assert re.search(expected, to_do)
    assert "Question 4: Your plot is there" in in_order


def test_a_whole_notebook_passes_and_a_corrected_id_is_followed(tmp_path):
    text = eggs.notebook("s1", name="A Student", plot="plt.hist(masses)", text="Nothing.")
    draw = 'print(hw.number("drift", 1.1, 4.9, 0.1))'
    *_, last, changed, _, stale, numbers, _, mine = outputs(
        tmp_path,
        text,
        'for drift in (0.5, 0.6): pass\nhw.check(box="number")',
        'STUDENT_ID = "s2"',
        'hw = Homework(STUDENT_ID, "eggs", salt="frozen")\nhw.check(box="number")',
        draw,
        'STUDENT_ID = "s3"; other = Homework(STUDENT_ID, "eggs", salt="frozen")',
        "print(hw)",
    )
    assert last.startswith(FITS) and "`s1`" in last
    assert "has changed `drift`" in changed
    assert "still those of the ID s1" in stale
    drift = Homework("s2", "eggs", salt="frozen").number("drift", 1.1, 4.9, 0.1)
    assert "for the ID s2" in numbers and numbers.endswith(f"\n{drift}\n")
    assert "s2" in mine  # a program's earlier Homework keeps its own student


def test_a_slow_cell_is_pointed_out(tmp_path):
    hurry = "import time, bayeslab.homework.student.watch as w\nw.SLOW_SECONDS = 0.3"
    cells = hurry, "time.sleep(0.4)", "hw.before_handing_in({})"
    assert "`time.sleep(0.4)` ran for over" in outputs(tmp_path, eggs.notebook("s1"), *cells)[-1]


def test_with_no_id_run_all_ends_on_the_reason(tmp_path):
    assert outputs(tmp_path, eggs.notebook(""))[-1].startswith("Your student ID is missing. Type")
