"""Students' answers to the frozen quiz, whose points (1, 2, 4, 8, 16) tell which were earned."""

import csv
import json
from pathlib import Path

from bayeslab.cli import main

ASSIGNMENT = Path(__file__).parent / "format1" / "assignment"
FULL = 31
ODDS = "odds = np.exp(np.log(prior) - np.log1p(-prior))"
RIGHT = {
    "odds = ...": ODDS,
    "centre = ...": "centre = [np.mean(column) for column in eggs.T]",
    "brown = ...": "brown = (np.array(shells) == 'brown').sum()",
    "position = ...": "position = np.argmax(np.array(farms) == farm)",
    "return ...": "return [w / sum(weights) for w in weights]",
    "exceeds = ...": "exceeds = '(B)'",
    "spread = ...": "spread = 7",
}


def cell(text, kind="code"):
    return {"cell_type": kind, "metadata": {}, "source": text}


def notebook(student, changes=None, *, name="", why="", answers=RIGHT, edit=None):
    """The handout as JSON, with `answers` filled in and then `changes` made to its text."""
    document = json.loads((ASSIGNMENT / "handout" / "quiz.ipynb").read_text(encoding="utf-8"))
    filled = {'_ID = ""': f"_ID = {student!r}", '_NAME = ""': f"_NAME = {name!r}", **answers}
    for each in document["cells"]:
        each["source"] = "".join(each["source"])
        for old, new in [*filled.items(), *(changes or {}).items()]:
            each["source"] = each["source"].replace(old, new)
        if why and "Your answer" in each["source"]:
            each["source"] = f"**Your answer (why):** {why}"
    if edit:
        document["cells"] = edit(document["cells"])
    return json.dumps(document)


def after_odds(student, code):
    """Right answers, with one more cell after the first of them."""

    def edit(cells):
        at = next(i for i, each in enumerate(cells) if ODDS in each["source"]) + 1
        return [*cells[:at], cell(code), *cells[at:]]

    return notebook(student, edit=edit)


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def grade(submissions, results, *options, assignment=ASSIGNMENT):
    return main(list(map(str, ["grade", assignment, submissions, "--out", results, *options])))


def gradebook(results):
    """{file, or ID for a missing student: row}."""
    with (results / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        separator = ";" if ";" in file.readline() else ","
        file.seek(0)
        rows = csv.DictReader(file, delimiter=separator)
        return {row["file"] or row["student_id"]: row for row in rows}


def again(home, *options, **named):
    """Grade `in` into `out`, and read the gradebook."""
    assert grade(home / "in", home / "out", *options, **named) == 0
    return gradebook(home / "out")


def feedback(home, student):
    """A student's page, on one line."""
    return " ".join((home / "out" / "feedback" / f"{student}.html").read_text("utf-8").split())
