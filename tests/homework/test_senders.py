"""Downloads from each course system, and whose each file in them is."""

from datetime import datetime

import pytest

from bayeslab.homework.course_systems import sender_of
from tests.homework.downloads import SENT, file_name, graded, save, sheet, without
from tests.homework.markers import Marker
from tests.homework.quiz import ODDS, grade, gradebook, notebook, write_files

pytestmark = pytest.mark.usefixtures("each_notebook_runs_once")
SYSTEMS = ["canvas", "moodle", "blackboard", "brightspace"]


@pytest.mark.parametrize(
    ("path", "system", "account", "late"),
    [
        ("doejane_4821_99310_hw1.ipynb", "Canvas", "4821", False),
        ("week/doe_jane_LATE_4821_99310_hw_1_2_x.ipynb", "Canvas", "4821", True),
        ("doejane_4821_99310_work.zip/other_1_2_hw1.ipynb", "Canvas", "4821", False),
        ("doejane_4821_text.html", "Canvas", "4821", False),
        ("anon_aB3xZ_99310_hw1.ipynb", "Canvas", "anon_aB3xZ", False),
        ("LATE_anon_12345_99310_hw1.ipynb", "Canvas", "anon_12345", True),
        ("Jane Doe_123_assignsubmission_file/hw_1_2_x.ipynb", "Moodle", "123", None),
        ("Jane Doe_123_assignsubmission_file_/hw1.ipynb", "Moodle", "123", None),
        ("Participant_123_assignsubmission_file_hw_1_2_x.ipynb", "Moodle", "123", None),
        ("HW_1_2026001_attempt_2026-10-01-12-30-45_a.ipynb", "Blackboard", "HW_1_2026001", None),
        ("7-52 - A B - Oct 1, 2026 926 PM - hw - 1.ipynb", "Brightspace", "7-52 A B", None),
    ],
)
def test_a_name_gives_its_sender(path, system, account, late):
    sender = sender_of(path)
    assert (sender.system, sender.account, sender.late) == (system, account, late)


@pytest.mark.parametrize("path", ["hw1.ipynb", "hw_1_2026_fall/a.ipynb", "s_20260001.ipynb"])
def test_other_names_give_none(path):
    assert sender_of(path) is None


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("Oct 1, 2026 120 AM", datetime(2026, 10, 1, 1, 20)),
        ("Oct 1, 2026 1205 AM", datetime(2026, 10, 1, 0, 5)),
        ("October 11, 2026 1230\u202fPM", datetime(2026, 10, 11, 12, 30)),
        ("3 Sept 2026 2130", datetime(2026, 9, 3, 21, 30)),
        ("3 août 2026 2130", None),
    ],
)
def test_brightspaces_dates(text, sent):
    assert sender_of(f"7-52 - A B - {text}/hw1.ipynb").sent == sent


@pytest.fixture(scope="module", params=SYSTEMS)
def mixed(request, tmp_path_factory):
    """Ana is in order. Bo typed Cy's ID, and Cy sent nothing. Di sent a PDF. Ed typed no ID."""
    system, home = request.param, tmp_path_factory.mktemp("mixed")
    files = {
        file_name(system, 0): notebook("0101"),
        file_name(system, 1): notebook("0103"),
        file_name(system, 3, "scan.pdf"): "%PDF",
        file_name(system, 4): notebook(""),
        "index.html": "",
    }
    return home, files, graded(home, files, sheet(system))


def test_a_download_is_matched_with_its_systems_own_export(mixed):
    *_, rows = mixed
    assert list(rows) == ["0101", "0102", "0103", "0104", "0105"]
    assert [(rows[i]["status"], rows[i]["total"]) for i in ("0101", "0105")] == [
        ("graded", "31")
    ] * 2
    assert "Díaz" in rows["0101"]["name"]


def test_nobody_is_marked_on_anothers_work(mixed):
    home, _, rows = mixed
    assert (rows["0103"]["status"], rows["0103"]["total"]) == ("missing", "")
    assert rows["0102"]["status"].startswith("review: not its sender's ID: it has the ID 0103")
    assert rows["0102"]["status"].endswith("the roster's 0102")
    assert not (home / "out" / "feedback" / "0103.html").exists()


def test_a_students_own_row_says_that_she_sent_only_a_pdf(mixed):
    assert mixed[2]["0104"]["status"] == "review: it is not a notebook (.ipynb)"


def test_a_marker_can_give_a_file_to_the_student_for_whom_a_friend_sent_it(tmp_path):
    own, friends = file_name("canvas", 1), file_name("canvas", 1, "cy.ipynb", late=True)
    graded(tmp_path, {own: notebook("0102"), friends: notebook("0103")}, sheet("canvas"))
    assert gradebook(tmp_path / "out")[own]["status"] == "graded"  # and not superseded
    marker = Marker(tmp_path / "out").do("id", friends, student_id="0103")
    assert (marker.row(friends).student_id, marker.row(friends).total) == ("0103", 31)
    assert marker.row(friends).review == ["its sender also handed in a file under another ID"]


def test_a_mistyped_id_a_login_a_stranger_and_a_hidden_sender(tmp_path, capsys):
    files = {
        file_name("canvas", 0): notebook("1001"),
        file_name("canvas", 1): notebook("BO2"),
        "stranger_77_123_quiz.ipynb": notebook("0103"),
        "anon_aB3xZ_124_quiz.ipynb": notebook("0104", {ODDS: "odds = 9"}),
        "LATE_anon_aB3xZ_125_quiz.ipynb": notebook("0104"),
    }
    rows = graded(tmp_path, files, sheet("canvas"))
    assert "it has the ID 1001 (not on the roster)" in rows["0101"]["status"]
    assert rows["0103"]["status"] == "review: not its sender's ID: somebody else sent it"
    assert [(rows[i]["status"], rows[i]["total"]) for i in ("0102", "0104")] == [
        ("graded", "31")
    ] * 2
    assert "The senders of 2 file(s) were not checked" in capsys.readouterr().out


def test_a_registrys_list_checks_senders_by_name(tmp_path):
    roster = [["student_id", "name"], ["0101", "Ana O'Neil-Diaz"], ["0102", "Bo Second"]]
    rows = graded(tmp_path, {file_name("canvas", 0): notebook("0102")}, roster)
    assert "not its sender's ID" in rows["0101"]["status"] and rows["0102"]["status"] == "missing"


@pytest.mark.parametrize("hidden", [[], ["Full name", "Email address"]], ids=["named", "blind"])
def test_a_worksheet_without_student_numbers_is_matched_by_sender(tmp_path, hidden):
    names = [f"Participant_{n}_assignsubmission_file/q.ipynb" for n in (4801, 4802)]
    names = names if hidden else [file_name("moodle", position) for position in (0, 1)]
    files = dict(zip(names, [notebook("0101"), notebook("0102")], strict=True))
    rows = graded(tmp_path, files, without(sheet("moodle"), "ID number", *hidden))
    assert [row["status"] for row in rows.values()] == ["graded"] * 2 + ["missing"] * 3
    assert rows["0102"]["name"] == ("" if hidden else "Bo Second")


def test_another_assignments_worksheet_is_refused(tmp_path, capsys):
    roster = sheet("moodle")
    roster[1][0], roster[2][0] = roster[2][0], roster[1][0]
    work = write_files(tmp_path / "in", {file_name("moodle", 0): notebook("0101")})
    assert grade(work, tmp_path / "out", "--roster", save(tmp_path / "r.csv", roster)) == 1
    assert "another assignment's sheet" in capsys.readouterr().err


def test_a_changed_name_is_still_hers(tmp_path):
    files = {file_name("moodle", 1).replace("Second", "Former"): notebook("0102")}
    assert graded(tmp_path, files, sheet("moodle"))["0102"]["status"] == "graded"


@pytest.mark.parametrize("system", ["canvas", "moodle"])
@pytest.mark.parametrize("typed", ["0999", ""])
def test_one_who_has_left_is_not_taken_for_her_namesake(tmp_path, system, typed):
    left = file_name(system, 1).replace("_4802_", "_777_")
    files = {file_name(system, 0): notebook("0101"), left: notebook(typed)}
    rows = graded(tmp_path, files, without(sheet(system), "ID number", "SIS User ID"))
    assert [row["status"] for row in rows.values() if "Second" in row["name"]] == ["missing"]
    assert rows[typed or left]["status"].startswith("review")


def test_namesakes_count_as_unchecked(tmp_path, capsys):
    roster = sheet("brightspace")
    roster[2][2:4] = roster[3][2:4]
    graded(tmp_path, {file_name("brightspace", 2): notebook("0103")}, roster)
    assert "The senders of 1 file(s) were not checked" in capsys.readouterr().out


def test_a_new_attempt_and_equal_files_raise_no_false_alarm(tmp_path, capsys):
    graded(tmp_path, {file_name("canvas", n): notebook("0101") for n in (0, 1)}, None, "--jobs=1")
    graded(tmp_path, {file_name("canvas", n, late=True): notebook(f"0{n}") for n in (0, 1)})
    said = capsys.readouterr().out
    assert "unchanged" not in said and "not in this one" not in said


@pytest.mark.parametrize("system", ["blackboard", "brightspace"])
def test_the_later_attempt_counts(tmp_path, system):
    files = {
        file_name(system, 0, "z.ipynb"): notebook("0101", {ODDS: "odds = 9"}),
        file_name(system, 0, "a.ipynb", late=True): notebook("0101"),
        file_name(system, 1): notebook("0102"),
    }
    files |= {f"Quiz_1_ana_o_attempt_{sent}.txt": "" for sent in SENT if system == "blackboard"}
    rows = graded(tmp_path, files)
    assert [(row["status"], row["total"]) for row in rows.values()] == [("graded", "31")] * 2
    assert "Not notebooks" not in (tmp_path / "out" / "summary.html").read_text("utf-8")


@pytest.mark.parametrize(
    "files",
    [
        {"hw_1_20260001_x.ipynb": "20260001", "hw_1_20260002_x.ipynb": "20260002"},
        {"a_1_2026_x.ipynb": "s1", "b_1_2026_x.ipynb": "s2"},
        {f"hw_1_{n}_x.ipynb": f"s{n}" for n in (1, 2, 3)},
    ],
)
def test_names_that_only_look_like_canvass(tmp_path, files):
    rows = graded(tmp_path, {name: notebook(student) for name, student in files.items()})
    assert [row["status"] for row in rows.values()] == ["graded"] * len(files)


def test_a_pdf_with_an_id_in_its_name_is_on_that_students_row(tmp_path):
    files = {"a.ipynb": notebook("0101"), "hw1_0102.pdf": "%PDF"}
    assert "not a notebook" in graded(tmp_path, files, sheet("blackboard"))["0102"]["status"]


def test_a_written_answer_that_only_the_other_file_has_is_not_lost(tmp_path):
    files = {"a_5_90_one.ipynb": notebook("s", why="Because."), "a_5_91_two.ipynb": notebook("s")}
    assert "one.ipynb has an answer that this lacks" in graded(tmp_path, files)["s"]["status"]
