"""Editing gradebook.csv as people do. The quiz has 31 automatic points, and `why` is worth 5."""

import shutil

import pytest

from bayeslab.homework.marking_page.desk import handle
from tests.homework.markers import Marker, Spreadsheet
from tests.homework.quiz import ODDS, again, feedback, notebook, write_files

pytestmark = pytest.mark.usefixtures("each_notebook_runs_once")


def cells(rows, file, *columns):
    return tuple(rows[file][column] for column in columns)


def test_a_sheet_that_stays_open_is_saved_again(home):
    sheet = Spreadsheet(home / "out").type("a.ipynb", why="3").save()
    again(home)
    sheet.type("b.ipynb", why="4").save()
    rows = again(home)
    assert cells(rows, "a.ipynb", "total", "status") == ("34", "graded")
    assert cells(rows, "b.ipynb", "total", "status") == ("34", "graded")


def test_an_old_edit_does_not_come_back_over_a_later_decision(home):
    sheet = Spreadsheet(home / "out").type("a.ipynb", why="3").save()
    Marker(home / "out").do("mark", "a.ipynb", "why", points="1")
    sheet.save()
    assert cells(again(home), "a.ipynb", "why", "status") == ("1", "graded")


def test_a_total_that_was_once_added_up_by_hand_does_not_become_an_adjustment(home):
    sheet = Spreadsheet(home / "out").type("a.ipynb", why="3", total="34").save()
    again(home)
    sheet.type("a.ipynb", spread="10").save()
    assert cells(again(home), "a.ipynb", "total", "status") == ("28", "graded")


def test_a_penalty_that_equals_another_markers_sum_is_still_taken(home):
    first, second = Spreadsheet(home / "out"), Spreadsheet(home / "out")
    first.type("a.ipynb", summary="0", total="29").save()
    again(home)
    second.type("a.ipynb", total="29").save()
    assert again(home)["a.ipynb"]["total"] == "27"


def test_two_markers_fill_in_their_own_copies(home):
    first, second = Spreadsheet(home / "out"), Spreadsheet(home / "out")
    first.type("a.ipynb", why="3", comment="Clear.").save()
    again(home)
    del second.rows["a.ipynb"]  # not her section
    second.type("b.ipynb", odds="0.5", section="B").save(separator=";")
    rows = again(home)
    assert cells(rows, "a.ipynb", "total", "comment", "status") == ("34", "Clear.", "graded")
    assert cells(rows, "b.ipynb", "total", "section", "status") == ("30,5", "B", "graded")


def test_a_true_conflict_keeps_both_values_until_one_is_typed(home):
    for sheet, mark in [(Spreadsheet(home / "out"), mark) for mark in "32"]:
        sheet.type("a.ipynb", why=mark).type("b.ipynb", why="4").save()
        rows = again(home)
    assert cells(rows, "a.ipynb", "why", "total") == ("3 or 2", "31")
    assert rows["a.ipynb"]["status"].startswith("review: conflict: why is 3 or 2")
    assert cells(rows, "b.ipynb", "why", "status") == ("4", "graded")
    Spreadsheet(home / "out").type("a.ipynb", status="checked").save()
    assert again(home)["a.ipynb"]["status"].startswith("review")
    Spreadsheet(home / "out").type("a.ipynb", why="3").save()
    assert cells(again(home), "a.ipynb", "total", "status") == ("34", "checked")


def test_a_total_typed_beside_a_mark_that_is_no_number_is_for_review(home):
    for typed in ({"why": "2 or 3", "total": "33"}, {"why": "2"}):
        Spreadsheet(home / "out").type("a.ipynb", **typed).save()
        row = again(home)["a.ipynb"]
    assert "typed beside an unsettled mark (off by 2)" in row["status"]


def test_a_late_penalty_outlasts_a_raised_mark_and_is_explained(home):
    Spreadsheet(home / "out").type("a.ipynb", total="29").save()
    again(home)
    Spreadsheet(home / "out").type("a.ipynb", why="3").save()
    assert cells(again(home), "a.ipynb", "total", "status") == ("32", "graded")
    assert "adjusted your total by −2.</strong> Your marks add up to 34" in feedback(home, "007")


@pytest.mark.parametrize("order", [1, -1])
def test_a_mark_added_to_the_total_and_to_its_column_is_not_counted_twice_unseen(home, order):
    copies = [
        Spreadsheet(home / "out").type("a.ipynb", **c) for c in ({"total": "32"}, {"why": "1"})
    ]
    for sheet in copies[::order]:
        sheet.save()
        row = again(home)["a.ipynb"]
    assert row["status"].startswith("review") and "may count twice (by 1)" in row["status"]


def test_a_total_beyond_the_points_is_for_review(home):
    Spreadsheet(home / "out").type("a.ipynb", total="310").save()
    assert again(home)["a.ipynb"]["status"] == "review: the total is not from 0 to 36 (310)"


@pytest.mark.parametrize("earlier", ["no file", "a file that goes", "a file that stays"])
def test_a_student_never_has_two_totals_and_her_marks_can_follow_her(home, earlier):
    roster = "--roster", write_files(home, {"roster.csv": "id\n007\nb\nz\n"}) / "roster.csv"
    if earlier != "no file":
        write_files(home / "in", {"z.ipynb": notebook("z", why="Mine.")})
    old = "z" if earlier == "no file" else "z.ipynb"
    again(home, *roster)
    Marker(home / "out").do("mark", old, "why", points="4").do(
        "adjust", old, points="-1", reason="Late."
    )
    if earlier == "a file that goes":
        (home / "in" / old).unlink()
    write_files(home / "in", {"z-1.ipynb": notebook("z", why="Mine, again.")})
    rows = again(home, *roster)
    assert cells(rows, old, "why", "total", "status") == ("4", "", "superseded")
    assert rows["z-1.ipynb"]["status"].startswith("review: marks were typed for the earlier")
    marker = Marker(home / "out")
    marker.do("bring", "z-1.ipynb", source=handle(marker.row(old).key)).do("clear", "z-1.ipynb")
    assert cells(again(home, *roster), "z-1.ipynb", "total", "status") == ("34", "graded")


@pytest.mark.parametrize("encoding", ["cp1252", "cp1250", "mac_roman", "ascii"])
@pytest.mark.parametrize("without", [(), ["row-stamp"]])
def test_another_code_page_leaves_one_row_with_its_own_name(home, encoding, without):
    (home / "in" / "b.ipynb").rename(home / "in" / "Łukasz é.ipynb")
    again(home)
    Spreadsheet(home / "out").type("Łukasz é.ipynb", why="2").save(encoding, without=without)
    rows = again(home)
    assert len(rows) == 3
    assert cells(rows, "Łukasz é.ipynb", "total", "name") == ("32", "'=Zoë; '-1")


def test_a_change_in_only_accented_letters_is_an_edit(home):
    for comment in ("很好", "不好"):
        Spreadsheet(home / "out").type("a.ipynb", comment=comment).save()
        assert again(home)["a.ipynb"]["comment"] == comment


def test_rows_added_by_hand_are_each_kept_once(home):
    sheet = Spreadsheet(home / "out").type(1, name="Guest", why="1").type(2, name="Guest", why="2")
    sheet.type(3, why="3").type(4, why="4")
    for _ in range(2):
        sheet.save()
        again(home)
        again(home)
        lines = (home / "out" / "gradebook.csv").read_text("utf-8").splitlines()[4:]
        assert sorted(line.split(",")[3] for line in lines) == ["1", "2", "3", "4"]


def test_a_row_copied_for_another_student_leaves_the_first_alone(home):
    sheet = Spreadsheet(home / "out")
    sheet.type("new", **sheet.rows["a.ipynb"] | {"student_id": "z", "file": "", "why": "2"}).save()
    rows = again(home)
    assert cells(rows, "a.ipynb", "student_id", "total") == ("007", "31")
    assert rows["z"]["why"] == "2"


def test_stamps_left_behind_by_a_sort_move_no_marks(home):
    sheet = Spreadsheet(home / "out")
    a, b = (sheet.rows[file]["row-stamp"] for file in ("a.ipynb", "b.ipynb"))
    sheet.type("a.ipynb", why="2", **{"row-stamp": b}).type("b.ipynb", **{"row-stamp": a}).save()
    rows = again(home)
    assert cells(rows, "a.ipynb", "student_id", "total") == ("007", "33")
    assert cells(rows, "b.ipynb", "student_id", "total") == ("b", "30")


def test_a_gradebook_from_a_copy_of_the_folder_brings_its_marks(home):
    away = shutil.copytree(home, home / "away")
    Spreadsheet(away / "out").type("a.ipynb", why="2").type("b.ipynb", why="2").save()
    again(away)
    Spreadsheet(away / "out").type("b.ipynb", why="3").save()  # its total is now out of date
    shutil.copy(away / "out" / "gradebook.csv", home / "out")
    rows = again(home)
    assert cells(rows, "a.ipynb", "total", "status") == ("33", "graded")
    assert rows["b.ipynb"]["why"] == "3" and "old copy" in rows["b.ipynb"]["status"]


def test_headings_in_capitals_and_an_empty_column_of_ones_own(home):
    path = Spreadsheet(home / "out").type("a.ipynb", why="２．０", section="").save().path
    heading, rest = path.read_text("utf-8-sig").split("\n", 1)
    path.write_text(
        f"Marks for the quiz\n\n{heading.upper().replace('_', ' ')}\n{rest}", encoding="utf-8"
    )
    assert cells(again(home), "a.ipynb", "total", "SECTION") == ("33", "")


def test_another_students_file_under_the_same_name_does_not_inherit_marks(home):
    Spreadsheet(home / "out").type("a.ipynb", why="5").save()
    write_files(home / "in", {"a.ipynb": notebook("other", why="Mine.")})
    again(home)
    found = {row.student_id: row.total for row in Marker(home / "out").desk.rows if row.work}
    assert (found["007"], found["other"]) == (36, 31)


def test_the_reports_agree_with_a_changed_automatic_mark(home):
    write_files(home / "in", {"b.ipynb": notebook("b", {ODDS: "odds = (1 - prior) / prior"})})
    again(home)
    summary = home / "out" / "summary.html"
    assert "<td>odds</td><td>50%</td><td>1</td><td>0</td><td>1</td>" in summary.read_text("utf-8")
    Spreadsheet(home / "out").type("b.ipynb", odds="1").save()
    again(home)
    assert "<td>odds</td><td>100%</td><td>2</td><td>0</td><td>0</td>" in summary.read_text("utf-8")
    assert "odds against" not in summary.read_text("utf-8") + feedback(home, "b")
    assert "Not right" not in feedback(home, "b") and "set this mark by hand" in feedback(home, "b")
