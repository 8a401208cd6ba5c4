"""A derivation as homework: from `assign`, through the self-check, to the pages."""

import json
from urllib.request import ProxyHandler, build_opener

import jupytext
import nbformat
import pytest

from bayeslab.cli import main
from bayeslab.homework.student.self_check import self_check
from tests.homework.marking_server import marking
from tests.homework.quiz import feedback, grade, gradebook, write_files

SCRIPT = """
# %%
from bayeslab.homework import Homework

STUDENT_ID = "sample"
hw = Homework(STUDENT_ID)

# %%
k = hw.number("cost", 2, 5)

# %% [markdown]
# ### Question 1: The threshold (4 points)
#
# Solve `c (1 - p) < k p` for `p`, with your own number for k.

# %%
# BEGIN SOLUTION
steps = f"p > c / (c + {k})"
# END SOLUTION

# %% tags=["questions"]
from bayeslab.homework import Question
from bayeslab.workbook import Derivation, Mistake

symbols = {"p": "probability", "c": "positive"}
flipped = Mistake(f"p < c / (c + {k})", "A negative factor turns it round.", credit=0.5)
start, result = f"c (1 - p) < {k} p", f"p > c / (c + {k})"
QUESTIONS = [
    Question(Derivation("steps", start, result, symbols, solve_for="p", mistakes=[flipped]), 4)
]
"""
STUB = 'steps = r"""\n\n"""'
FORM = {"steps": "relations in p, c"}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    home = tmp_path_factory.mktemp("derivation")
    nbformat.write(jupytext.reads(SCRIPT, fmt="py:percent"), home / "risk.ipynb")
    assert main(["assign", str(home / "risk.ipynb"), "--out", str(home / "issued")]) == 0
    attack = f'<script>\n__import__("os").system("touch {home / "x"}")'
    answers = {
        "right": 'steps = f"c < p (c + {k}) \\n 1 / (1 + {k}/c) < p"',
        "flipped": 'steps = f"c < p (c + {k}) \\n p (c + {k}) < c"',
        "unanswered": STUB,
        "python": f"steps = {attack.splitlines()[::-1]!r}",
        "huge": 'steps = "p > 9^9^9^9"',
    }
    files = {}
    for student, answer in answers.items():
        notebook = nbformat.read(home / "issued" / "handout" / "risk.ipynb", as_version=4)
        for cell in notebook.cells:
            cell.source = cell.source.replace(STUB, answer).replace(
                '_ID = ""', f"_ID = {student!r}"
            )
        files[f"{student}.ipynb"] = json.dumps(notebook)
    assert grade(write_files(home / "in", files), home / "out", assignment=home / "issued") == 0
    return home


def test_the_handout_has_an_empty_text_and_no_formula_of_the_answer(course):
    cells = nbformat.read(course / "issued" / "handout" / "risk.ipynb", as_version=4).cells
    sources = [cell.source for cell in cells]
    assert f'{STUB}\n\nhw.check(steps="{FORM["steps"]}")' in sources
    assert "c / (" not in "".join(sources)


def test_the_self_check_reads_lines_and_does_not_judge_them():
    one, other = (repr(self_check(FORM, {"steps": f"p {sign} c/(c+2)"})) for sign in "><")
    assert one.startswith("The form fits.") and one.endswith("Line 1: p > c / (c + 2)")
    assert other == one.replace(">", "<")
    assert self_check(FORM, {"steps": "\n\n"}).heading == "Not answered yet."
    assert "Line 2 cannot be read. `q`" in self_check(FORM, {"steps": "p > c\nq > c"}).text
    vectors = {"steps": "formulas in x:vector, w:row, S:matrix"}
    assert self_check(vectors, {"steps": "w S^-1 x + 1"}).heading == "The form fits."
    assert "adds a column vector and a number" in self_check(vectors, {"steps": "S x + 1"}).text


def test_marks_follow_the_lines_and_code_is_only_refused(course):
    marks = {row["student_id"]: row["steps"] for row in gradebook(course / "out").values()}
    assert marks == {"right": "4", "flipped": "2", "unanswered": "0", "python": "0", "huge": "0"}
    page = feedback(course, "python")
    assert "Line 1 cannot be read" in page and "<script>" not in page
    assert not (course / "x").exists()


def test_the_pages_typeset_her_lines(course):
    assert "<mfrac>" in feedback(course, "right")
    page = feedback(course, "flipped")
    assert "<strong>does not follow</strong>" in page and "turns it round" in page
    with marking(course / "out") as (_, address):
        question = address.replace("/?", "/question?question=steps&")
        with build_opener(ProxyHandler({})).open(question) as response:
            html = response.read().decode()
    assert "The lines were read as follows." in html and "<math" in html
