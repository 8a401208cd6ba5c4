"""Running `grade` again: what is reused, what is noticed, and what is never lost."""

import csv
import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from bayeslab.homework.assigning.folder import Assignment
from tests.homework.quiz import ASSIGNMENT, ODDS, again, grade, gradebook, notebook, write_files

pytestmark = pytest.mark.usefixtures("bookkeeping_only")

FILES = ["a.ipynb", "b.ipynb", "c.ipynb"]


def type_in(home, changes):
    """Edit as a spreadsheet in Europe does: semicolons, no leading zeros, another order."""
    rows = gradebook(home / "out")
    for file, cells in changes.items():
        rows[file].update(cells)
    columns = dict.fromkeys(column for row in rows.values() for column in row)
    with (home / "out" / "gradebook.csv").open("w", encoding="cp1252", newline="") as file:
        writer = csv.DictWriter(file, list(columns), delimiter=";")
        writer.writeheader()
        for row in reversed(rows.values()):
            writer.writerow(row | {"student_id": row["student_id"].lstrip("0")})


def test_a_second_run_reuses_everything_and_changes_nothing(home, capsys):
    before = (home / "out" / "gradebook.csv").read_bytes()
    again(home, "--timeout", 60)
    assert "3 unchanged file(s) were not run again" in capsys.readouterr().out
    assert (home / "out" / "gradebook.csv").read_bytes() == before
    assert not (home / "out" / "backups").exists()


def test_a_changed_submission_is_graded_again(home, capsys):
    write_files(home / "in", {"b.ipynb": notebook("b")})
    assert again(home)["b.ipynb"]["total"] == "31"
    assert "2 unchanged" in capsys.readouterr().out


def test_a_changed_assignment_is_noticed_and_typed_marks_outlast_it(home):
    source = shutil.copytree(ASSIGNMENT, home / "assignment") / "source.ipynb"
    source.write_text(source.read_text().replace("points=16", "points=6"))
    type_in(home, {"a.ipynb": {"spread": "6"}})
    rows = again(home, assignment=source.parent)
    assert [rows["b.ipynb"][c] for c in ("spread", "total", "out_of")] == ["6", "20", "26"]
    rows = again(home)
    assert (rows["a.ipynb"]["spread"], rows["b.ipynb"]["spread"]) == ("6", "16")


def test_typed_marks_and_comments_are_kept_counted_and_shown(home):
    type_in(home, {"a.ipynb": {"why": "3,5", "comment": "Say <more>."}, "b.ipynb": {"odds": "0.5"}})
    typed = (home / "out" / "gradebook.csv").read_bytes()
    for _ in range(2):
        a, b = map(again(home).get, ["a.ipynb", "b.ipynb"])
        assert (a["student_id"], a["total"], a["comment"]) == ("007", "34,5", "Say <more>.")
        assert (b["odds"], b["total"], b["name"]) == ("0,5", "30,5", "'=Zoë; '-1")
    page = (home / "out" / "feedback" / "007.html").read_text("utf-8")
    assert "34.5 of 36" in page and "Say &lt;more&gt;." in page
    assert [path.read_bytes() for path in (home / "out" / "backups").iterdir()] == [typed]
    type_in(home, {"b.ipynb": {"odds": ""}})
    assert again(home)["b.ipynb"]["total"] == "30"


def test_a_typed_total_is_an_adjustment_unless_it_is_just_the_sum(home):
    type_in(home, {"a.ipynb": {"why": "2", "total": "33"}, "b.ipynb": {"total": "15"}})
    again(home)
    type_in(home, {"a.ipynb": {"why": "4"}})
    rows = again(home)
    assert (rows["a.ipynb"]["total"], rows["b.ipynb"]["total"]) == ("35", "15")


def test_a_slip_in_a_typed_mark_is_kept_and_pointed_out(home):
    type_in(home, {"a.ipynb": {"why": "good"}, "b.ipynb": {"why": "44"}})
    rows = again(home)
    assert rows["a.ipynb"]["why"] == "good"
    assert all("not from 0 to 5" in rows[file]["status"] for file in ("a.ipynb", "b.ipynb"))


def test_typed_marks_outlast_a_file_that_changes_goes_or_is_superseded(home):
    type_in(home, {file: {"why": "4"} for file in FILES})
    changed = {
        "a.ipynb": notebook("007", why="New."),
        "b (1).ipynb": notebook("b", name="=Zoë; -1"),
    }
    write_files(home / "in", changed)
    (home / "in" / "c.ipynb").unlink()
    for _ in range(2):
        rows = again(home)
        assert [rows[file]["why"] for file in FILES] == ["4", "4", "4"]
        assert "has changed since marks were typed" in rows["a.ipynb"]["status"]
        assert "typed for the earlier b.ipynb" in rows["b (1).ipynb"]["status"]
        assert "kept only for what was typed" in rows["c.ipynb"]["status"]
    type_in(home, {"a.ipynb": {"status": "checked"}})
    assert again(home)["a.ipynb"]["status"] == "checked"


def test_typed_marks_follow_a_renamed_file(home):
    type_in(home, {"a.ipynb": {"why": "4"}})
    (home / "in" / "a.ipynb").rename(home / "in" / "z.ipynb")
    rows = again(home)
    assert "a.ipynb" not in rows and rows["z.ipynb"]["total"] == "35"


def test_an_id_typed_in_the_gradebook_has_the_file_graded(home):
    type_in(home, {"c.ipynb": {"student_id": "c"}, "b.ipynb": {"student_id": "bee"}})
    for _ in range(2):
        rows = again(home)
        assert [rows["c.ipynb"][c] for c in ("student_id", "status", "total")] == [
            "c",
            "graded",
            "31",
        ]
        assert (rows["b.ipynb"]["student_id"], rows["b.ipynb"]["total"]) == ("bee", "30")
    pages = sorted(path.name for path in (home / "out" / "feedback").iterdir())
    assert pages == ["007.html", "bee.html", "c.html"]


def test_leading_zeros_are_restored_from_the_roster_before_marking(home):
    prior = Assignment.load(ASSIGNMENT).source.solve("0453").namespace["prior"]
    typed_answer = {ODDS: f"odds = {prior / (1 - prior)}"}
    write_files(home / "in", {"c.ipynb": notebook("", typed_answer)})
    roster = write_files(home, {"roster.csv": "ID\n0007\nb\n0453\n"}) / "roster.csv"
    type_in(home, {"c.ipynb": {"student_id": "0453"}})
    for _ in range(2):
        rows = again(home, "--roster", roster)
        found = [[rows[f][c] for c in ("student_id", "status", "total")] for f in FILES]
        assert found == [["0007", "graded", "31"], ["b", "graded", "30"], ["0453", "graded", "31"]]
        assert len(rows) == 3


def test_a_leading_zero_can_be_typed_in(home):
    write_files(home / "in", {"d.ipynb": notebook("452")})
    again(home)
    path = home / "out" / "gradebook.csv"
    path.write_bytes(path.read_bytes().replace(b"\n452,", b"\n0452,"))
    assert [again(home)["d.ipynb"]["student_id"] for _ in range(2)] == ["0452", "0452"]


def test_the_gradebook_takes_the_separator_of_the_roster_and_then_the_spreadsheet(home):
    path = home / "out" / "gradebook.csv"
    roster = write_files(home, {"roster.csv": "ID;Name\n007;One,=2\nb;Two\n"}) / "roster.csv"
    again(home, "--roster", roster)
    assert "student_id,name," in path.read_text("utf-8")
    path.unlink()
    assert again(home, "--roster", roster)["a.ipynb"]["name"] == "One,'=2"
    again(home)
    assert "student_id;name;" in path.read_text("utf-8")


def test_a_resubmission_that_scores_less_is_for_review(home):
    write_files(home / "in", {"a-1.ipynb": notebook("007", answers={})})
    rows = again(home)
    assert rows["a.ipynb"]["status"] == "superseded"
    assert rows["a-1.ipynb"]["status"] == "review: the earlier file a.ipynb scored more"


def test_a_longer_timeout_runs_again_only_what_was_stopped(home, capsys):
    slow = {ODDS: "import time\nodds = time.sleep(1.5) or prior / (1 - prior)"}
    write_files(home / "in", {"d.ipynb": notebook("d", slow)})
    assert again(home, "--timeout", 0.7)["d.ipynb"]["odds"] == "0"
    assert again(home)["d.ipynb"]["odds"] == "1"
    assert capsys.readouterr().out.count("3 unchanged") == 2


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda out: shutil.rmtree(out / ".grader"), "Name a new folder"),
        (lambda out: (out / "gradebook.csv").write_text("who,mark\nb,3\n"), "Put the column back"),
    ],
)
def test_a_gradebook_that_cannot_be_followed_is_left_alone(home, capsys, spoil, message):
    spoil(home / "out")
    before = (home / "out" / "gradebook.csv").read_bytes()
    assert grade(home / "in", home / "out") == 1
    assert message in capsys.readouterr().err
    assert (home / "out" / "gradebook.csv").read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
@pytest.mark.parametrize("box", [[], ["--no-sandbox"]])
def test_an_interrupted_run_leaves_no_process_and_resumes(tmp_path, capsys, how, box):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    wait = f"import time\nopen('waiting', 'w').close()\ntime.sleep(100)\n{ODDS}"
    write_files(tmp_path / "in", {"a.ipynb": notebook("a"), "b.ipynb": notebook("b", {ODDS: wait})})
    options = [ASSIGNMENT, tmp_path / "in", "--out", tmp_path / "out", "--jobs", "1"]
    with psutil.Popen(
        [sys.executable, "-m", "bayeslab", "grade", *options, *box],
        env=os.environ | {"TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as grader:
        while not any(scratch.glob("*/work/waiting")) and grader.poll() is None:
            time.sleep(0.05)
        family = grader.children(recursive=True)
        grader.send_signal(getattr(signal, how))
        said = grader.communicate(timeout=30)[1].decode()
    survivors = psutil.wait_procs(family, timeout=3)[1]
    assert len(family) >= 2 and all(p.status() == psutil.STATUS_ZOMBIE for p in survivors)
    assert "Traceback" not in said and ("carry on" in said) == (how == "SIGINT")
    assert [row["total"] for row in again(tmp_path, "--timeout=1", *box).values()] == ["31", "31"]
    assert "1 unchanged" in capsys.readouterr().out
