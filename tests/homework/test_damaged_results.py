"""A damaged results folder gets an error that names the file, and nothing is overwritten."""

import json
import shutil

import pytest

from bayeslab.cli import main
from bayeslab.homework.marks.decisions import Decisions
from tests.homework.markers import Marker, Spreadsheet
from tests.homework.quiz import again, grade

pytestmark = pytest.mark.usefixtures("each_notebook_runs_once")
DAMAGE = {
    "cut": lambda text: text[: len(text) // 2],
    "emptied": lambda text: "",
    "another kind": lambda text: "[1, 2]",
    "another checksum": lambda text: text.replace('"check": "', '"check": "0'),
}


@pytest.fixture
def out(home):
    Marker(home / "out").do("mark", "a.ipynb", "why", points="3")
    Marker(home / "out")
    return home / "out"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def refused(out, capsys, words):
    before = contents(out)
    assert grade(out.parent / "in", out) == main(["mark", str(out), "--no-launch"]) == 1
    assert capsys.readouterr().err.count(words) == 2
    assert contents(out) == before


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("pattern", ["decisions/*", ".grader/class.json", ".grader/sheets/*"])
def test_a_damaged_record(out, capsys, pattern, damage):
    path = next(out.glob(pattern))
    path.write_text(DAMAGE[damage](path.read_text()))
    refused(out, capsys, f"{path.name} is damaged")


def test_a_lost_decision(out, capsys):
    path = next(out.glob("decisions/*"))
    shutil.rmtree(path.parent)
    refused(out, capsys, f"{path.name} is missing")


def test_a_record_from_a_later_release(out, capsys):
    (out / "decisions" / "later.json").write_text(json.dumps({"format": 4}))
    refused(out, capsys, "later.json is from a later release")


def test_decisions_on_another_assignment(out, capsys):
    Decisions(out / "decisions", "hw9").record("someone", "nothing")
    refused(out, capsys, "holds marks for hw9, not quiz")


def test_the_gradebook_of_another_assignment(out, capsys):
    sheet = Spreadsheet(out)
    for file in list(sheet.rows):
        sheet.type(file, **{"row-stamp": "s0000123456789abc"})
    sheet.save()
    refused(out, capsys, "gradebook of another assignment")


@pytest.mark.parametrize("lost", ["class.json", "runs", "notebooks"])
def test_what_grading_made_is_made_again_and_the_marks_stay(out, lost):
    Spreadsheet(out).type("b.ipynb", why="1").save()
    path = out / ".grader" / lost
    path.unlink() if path.is_file() else shutil.rmtree(path)
    rows = again(out.parent)
    assert (rows["a.ipynb"]["total"], rows["b.ipynb"]["total"]) == ("34", "31")


def test_the_litter_of_copying_does_no_harm(out):
    path = next(out.glob("decisions/*"))
    path.with_name(f"._{path.name}").write_bytes(b"\0\5")
    path.with_name(f"{path.stem} (1).json").write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    row = again(out.parent)["a.ipynb"]
    assert (row["total"], row["status"]) == ("34", "graded")
