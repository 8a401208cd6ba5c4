"""The quiz is out of 36, and right answers earn 31 before its written question is marked."""

import shutil

import pytest

from bayeslab.homework.marks.lateness import LateRule
from tests.homework.downloads import DUE, file_name, graded, sheet
from tests.homework.markers import Marker, Spreadsheet
from tests.homework.quiz import ODDS, feedback, notebook

pytestmark = pytest.mark.usefixtures("each_notebook_runs_once")
LATE = file_name("blackboard", 1, late=True)
FILES = {
    file_name("blackboard", 0): notebook("0101"),
    LATE: notebook("0102", why="Because."),
    file_name("blackboard", 2, late=True): notebook("0103", answers={"odds = ...": ODDS}),
}


@pytest.fixture(scope="module")
def penalised(tmp_path_factory):
    home = tmp_path_factory.mktemp("late")
    graded(home, FILES, None, "--due", DUE, "--late-penalty", "10%/day")
    return home


@pytest.fixture
def late(penalised, tmp_path):
    return shutil.copytree(penalised, tmp_path / "copy")


@pytest.mark.parametrize(
    ("system", "how_late", "total", "status"),
    [
        ("canvas", "late", "29", "review: the course system does not say how late it was"),
        ("moodle", "1 day 1 hour late", "27", "graded"),
        ("blackboard", "1 day 1 hour 21 minutes late", "27", "graded"),
        ("brightspace", "1 day 1 hour 21 minutes late", "27", "graded"),
    ],
)
def test_each_systems_lateness(tmp_path, system, how_late, total, status):
    files = {file_name(system, n, late=bool(n)): notebook(f"010{n + 1}") for n in (0, 1)}
    rows = graded(tmp_path, files, sheet(system, late=[1]), "--due", DUE, "--late-penalty=2/day")
    assert (rows["0101"]["how-late"], rows["0101"]["total"]) == ("", "31")
    assert (rows["0102"]["how-late"], rows["0102"]["total"]) == (how_late, total)
    assert rows["0102"]["status"].startswith(status)


def test_the_rule_is_kept_explained_and_applied_once(late):
    rows = graded(late, FILES)
    assert [row["total"] for row in rows.values()] == ["31", "23.8", "0"]
    page = feedback(late, "0102")
    assert "−7.2 for lateness" in page and "10% of the 36 points for each day" in page
    assert "−1 for lateness" in feedback(late, "0103")
    assert "Late work" in (late / "out" / "summary.html").read_text("utf-8")


def test_a_new_rule_replaces_the_old_but_not_a_markers_decision(late):
    Marker(late / "out").do("penalty", LATE, points="-1")
    assert [row["total"] for row in graded(late, FILES, None, "--late-penalty=0").values()] == [
        "31",
        "30",
        "1",
    ]
    assert Marker(late / "out").do("penalty", LATE, points="").row(LATE).total == 31


def test_a_penalty_stands_beside_marks_and_other_adjustments(late):
    marker = Marker(late / "out").do("mark", LATE, "why", points="5")
    row = marker.do("adjust", LATE, points="+1", reason="A fine plot.").row(LATE)
    assert (row.total, row.review) == (pytest.approx(36 - 7.2 + 1), [])
    row = marker.do("adjust", LATE, points="-2", reason="Late.").row(LATE)
    assert "lateness may count twice" in row.status


@pytest.mark.parametrize(
    ("typed", "total", "adjusted"),
    [
        ({"late-penalty": "0"}, "31", False),
        ({"late-penalty": "0", "total": "31"}, "31", False),
        ({"why": "4", "total": "27.8"}, "27.8", False),
        ({"total": "31"}, "31", True),
    ],
)
def test_typing_in_the_gradebook(late, typed, total, adjusted):
    Spreadsheet(late / "out").type(LATE, **typed).save()
    assert graded(late, FILES)["0102"]["total"] == total
    assert ("adjusted your total" in feedback(late, "0102")) == adjusted


def test_a_word_in_place_of_a_penalty_is_for_review(late):
    Spreadsheet(late / "out").type(LATE, **{"late-penalty": "waived"}).save()
    assert "not a number of points (waived)" in graded(late, FILES)["0102"]["status"]


def test_a_late_version_that_earns_less_than_the_one_in_time_is_for_review(late):
    rows = graded(late, FILES | {file_name("blackboard", 1): notebook("0102", {ODDS: "odds = 9"})})
    assert "scored more" in rows["0102"]["status"]


def test_a_penalty_that_cannot_be_applied_is_not_passed_over(tmp_path, capsys):
    rows = graded(tmp_path, {LATE: notebook("0102")}, None, "--late-penalty=5")
    assert rows["0102"]["status"].startswith("review: nothing says whether it was late")
    assert "Nothing says whether 1 file(s) were late" in capsys.readouterr().out


def test_a_penalty_is_not_dropped_unseen_when_the_worksheet_is_forgotten(tmp_path):
    files = {file_name("moodle", 1): notebook("0102")}
    graded(tmp_path, files, sheet("moodle", late=[1]), "--late-penalty=5")
    assert "nothing says whether it was late" in graded(tmp_path, files)["0102"]["status"]


@pytest.mark.parametrize(
    ("due", "penalty", "rule"),
    [
        ("2027-3-4", "2,5", LateRule("2027-03-04 23:59", 2.5)),
        ("2027/03/04T17:00:00", "10 % per day", LateRule("2027-03-04 17:00", 10, True, True)),
    ],
)
def test_spellings_of_a_rule(due, penalty, rule):
    assert LateRule().amended(due, penalty) == rule


@pytest.mark.parametrize(
    ("due", "penalty"),
    [("3/4/2027", None), ("2027-02-30", None), ("2027-03-04 5:00 PM", None), (None, "120%")],
)
def test_what_is_ambiguous_is_refused(due, penalty):
    with pytest.raises(ValueError, match="is not understood"):
        LateRule().amended(due, penalty)
