"""What is exported is read back here by the rules of each system's own importer."""

import io
import json
import re
import shutil
import zipfile

import nbformat
import pandas as pd
import pytest

from bayeslab.cli import main
from bayeslab.homework.reports.repackaging import as_notebook
from bayeslab.workbook.rendering import markdown
from tests.homework import eggs
from tests.homework.downloads import file_name, graded, read, save, sheet, without
from tests.homework.markers import Marker, Spreadsheet
from tests.homework.quiz import ODDS, notebook, write_files

pytestmark = pytest.mark.usefixtures("each_notebook_runs_once")


def files(system):
    """Ana's and Ed's marks are final. Bo's answer is unmarked. Cy typed Di's ID."""
    return {
        file_name(system, 0): notebook("0101", why="Since $\\frac{a}{b} < 1$."),
        file_name(system, 1): notebook("0102", why="Unread."),
        file_name(system, 2): notebook("0104"),
        file_name(system, 4): notebook("0105", {ODDS: "odds = 9"}),
    }


@pytest.fixture(scope="module")
def classes(tmp_path_factory):
    """Graded without a roster, so that only the export can catch Cy's ID."""
    homes = {system: tmp_path_factory.mktemp(system) for system in ("canvas", "moodle")}
    for system, home in homes.items():
        graded(home, files(system))
        Marker(home / "out").do("mark", file_name(system, 0), "why", points="4.5")
    return homes


@pytest.fixture
def export(classes, tmp_path):
    """Exports a copy of a class, which is in tmp_path/SYSTEM, into tmp_path/up."""
    for system, home in classes.items():
        shutil.copytree(home / "out", tmp_path / system)

    def export(system, rows=None, *options, **saving):
        given = ["--sheet", save(tmp_path / "sheet.csv", rows, **saving)] if rows else []
        words = ["export", tmp_path / system, *options, *given, "--out", tmp_path / "up"]
        return None if main(list(map(str, words))) else read(tmp_path / "up" / "grades.csv")

    return export


def feedback_in(folder):
    with zipfile.ZipFile(folder / "up" / "feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def left_out(folder):
    return {student: reason for _, student, _, reason in read(folder / "up" / "left_out.csv")[1:]}


FOR_CANVAS = [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz: odds (77)"],
    ["    Points Possible", "", "", "", "", "36"],
    ["O'Neil-Díaz, Ana", "4801", "0101", "ana_o", "A", "35.5"],
    ["Fifth, =Ed", "4805", "0105", "ed5", "A", "30"],
]


@pytest.mark.parametrize(
    "saving",
    [{}, {"separator": ";", "encoding": "cp1252"}, {"separator": "\t", "encoding": "utf-16"}],
)
def test_canvas_gets_only_final_marks_and_only_this_column(export, tmp_path, saving):
    assert export("canvas", [["Week 1"], [], *sheet("canvas"), []], **saving) == FOR_CANVAS
    assert {student: reason[:39] for student, reason in left_out(tmp_path).items()} == {
        "0102": "not yet marked: why",
        "0103": "not its sender's ID: it has the ID 0104",
        "0104": "handed in nothing",
    }


def test_columns_go_back_in_the_order_and_spelling_that_canvas_wants(export):
    headings, *rows = sheet("canvas")
    rows = [[*map(str.upper, headings[:5]), *headings[5:]], *rows]
    rows[3][1] += ".0"
    assert export("canvas", [row[5:] + row[4::-1] for row in rows]) == FOR_CANVAS


def test_canvas_finds_the_student_and_her_file_in_each_feedback_name(export, tmp_path):
    export("canvas", sheet("canvas"))
    found = {}
    for name, text in feedback_in(tmp_path).items():
        user, file, *_ = (piece for piece in name.split("_") if piece.isdigit())
        nbformat.validate(document := nbformat.reads(text, 4))  # it arrives as quiz.ipynb
        found[user, file] = re.search(r"([\d.]+) of 36 points", document.cells[0].source)[1]
    assert found == {("4801", "103801"): "35.5", ("4805", "103805"): "30"}


def test_a_feedback_notebook_has_tex_only_where_the_page_had_mathematics():
    page = markdown("$a < b$ and\n\n    cost = '$5 *or* $6'\n\n\n    <b>\n")
    text = json.loads(as_notebook(f"<style></style>{page}"))["cells"][0]["source"]
    assert re.findall(r"\$.*?\$", text) == ["$a \\lt  b$"]
    assert "\n" not in text and "<b>" not in text and "<math" not in text


def test_moodle_gets_its_worksheet_with_the_grades_filled_in(export, tmp_path):
    before, after = sheet("moodle"), export("moodle", sheet("moodle"))
    assert [row[5] for row in after] == ["Grade", "35.5", "", "", "", "30"]
    kept = "Grade", "Full name", "Online text"
    assert without(after, *kept) == without(before, *kept)
    assert (after[5][1], after[5][8]) == ("'=Ed Fifth", "'=1+1\\ ")
    pages = feedback_in(tmp_path)
    numbers = [re.fullmatch(r"[^_]*_(\d+)_assignsubmission_file/\w+\.html", n)[1] for n in pages]
    assert numbers == ["4801", "4805"] and "35.5 of 36" in next(iter(pages.values()))


@pytest.mark.parametrize("place", [0, 1, 3, 6])
def test_a_row_that_was_added_to_a_worksheet_changes_nothing(export, place):
    rows = sheet("moodle")
    rows.insert(place, ["Mean", "", "", "", "", "12.5"])
    assert [row[5] for row in export("moodle", rows)] == ["Grade", "35.5", "", "", "", "30"]


def test_a_name_that_the_terminal_cannot_show_stops_nothing(export, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    assert export("canvas", sheet("canvas", before={0: "3"}))
    assert b"O'Neil-D\\xedaz" in terminal.buffer.getvalue()


@pytest.mark.parametrize("headings", ["Bewertung", "Arviointi"])
def test_a_worksheet_in_another_language_and_without_student_numbers(export, headings):
    rows = without(sheet("moodle", points="36,00"), "ID number")
    rows[0] = ["ID", "Nimi", "Posti", "Tila", headings, "Max", "Voi", "Teksti", "Koska", "Palaute"]
    for row in rows[1:]:
        row[0] = row[0].replace("Participant ", "Osallistuja")
    after = export("moodle", rows, separator=";")
    assert [row[0] for row in after] == [row[0] for row in rows]
    assert [row[4] for row in after[1:]] == ["35.5", "", "31", "", "30"]  # Cy is the sender


@pytest.mark.parametrize(("system", "column"), [("canvas", 5), ("moodle", 5)])
def test_marks_are_scaled_to_the_systems_points(export, capsys, system, column):
    assert export(system, sheet(system, points="100.00"))[-1][column] == "83.33"
    assert "Scaled from 36 points to the 100" in capsys.readouterr().out


def test_an_excusal_stays_and_a_changed_grade_is_told(export, tmp_path, capsys):
    assert export("canvas", sheet("canvas", before={0: "EX", 4: "12.00"}))[2:] == FOR_CANVAS[3:]
    assert "Fifth, =Ed from 12.00 to 30" in capsys.readouterr().out
    assert "the sheet says EX" in left_out(tmp_path)["0101"]


def test_a_bonus_that_moodle_would_skip_is_listed(export, tmp_path):
    name = file_name("moodle", 0)
    Marker(tmp_path / "moodle").do("adjust", name, points="+2", reason="Fine.").do("clear", name)
    assert export("moodle", sheet("moodle"))[1][5] == ""
    assert "takes no grade of 37.5" in left_out(tmp_path)["0101"]


def test_what_was_just_typed_and_a_markers_word_on_the_sender_count(export, tmp_path):
    Marker(tmp_path / "canvas").do("id", file_name("canvas", 2), student_id="0104")
    Spreadsheet(tmp_path / "canvas").type(file_name("canvas", 1), why="2").save()
    marks = {row[2]: row[5] for row in export("canvas", sheet("canvas"))[2:]}
    assert marks == {"0101": "35.5", "0102": "33", "0104": "31", "0105": "30"}
    assert not [name for name in feedback_in(tmp_path) if "4803" in name]  # not to the sender


def test_a_cleared_mismatch_goes_to_the_sender(tmp_path):
    name = file_name("canvas", 2)
    graded(tmp_path, {name: notebook("0104")}, sheet("canvas"))
    assert exported(tmp_path, rows=sheet("canvas"))[2:] == []
    Marker(tmp_path / "out").do("clear", name)
    assert [row[2::3] for row in exported(tmp_path, rows=sheet("canvas"))[2:]] == [["0103", "31"]]


def exported(home, *folders, rows=None):
    given = ["--sheet", save(home / "sheet.csv", rows)] if rows else []
    words = ["export", *(folders or [home / "out"]), *given, "--out", home / "up"]
    assert main(list(map(str, words))) == 0
    return read(home / "up" / "grades.csv")


def test_a_0_typed_for_a_missing_student_goes_out(tmp_path):
    graded(tmp_path, {file_name("canvas", 0): notebook("0101")}, sheet("canvas"))
    Spreadsheet(tmp_path / "out").type("0102", total="0").save()
    for _ in range(2):
        lines = exported(tmp_path, rows=sheet("canvas"))[2:]
        assert [line[2::3] for line in lines] == [["0101", "31"], ["0102", "0"]]


def test_the_mark_of_one_who_has_left_does_not_go_to_her_namesake(tmp_path):
    left = file_name("canvas", 1).replace("_4802_", "_777_")
    graded(tmp_path, {file_name("canvas", 0): notebook("0101"), left: notebook("0999")})
    assert [line[2] for line in exported(tmp_path, rows=sheet("canvas"))[2:]] == ["0101"]
    assert left_out(tmp_path)["0999"] == "not in the sheet" and len(feedback_in(tmp_path)) == 1


def test_a_fresh_worksheet_tells_of_an_extension_and_of_new_work(tmp_path):
    files = {file_name("moodle", n): notebook(f"010{n + 1}") for n in (0, 1)}
    graded(tmp_path, files, sheet("moodle", late=[0, 1]), "--late-penalty=5")
    fresh = sheet("moodle", late=[0])
    fresh[4][4] = "No submission"
    assert [line[5] for line in exported(tmp_path, rows=fresh)[1:]] == ["26", "", "", "", ""]
    assert [reason.partition(":")[0] for reason in left_out(tmp_path).values()][:3] == [
        "the sheet gives another late penalty",
        "handed in, but has no result",
        "handed in nothing",
    ]


@pytest.mark.parametrize("hidden", [[], ["Full name", "Email address"]], ids=["named", "blind"])
def test_a_student_has_one_line_whatever_each_roster_calls_her(tmp_path, hidden):
    homes = [tmp_path / "first", tmp_path / "second"]
    rosters = [sheet("moodle"), without(sheet("moodle"), "ID number", *hidden)]
    names = [file_name("moodle", 0), file_name("moodle", 1)]
    names[1] = names[1].replace("Bo Second", "Participant") if hidden else names[1]
    for home, roster, name, typed in zip(homes, rosters, names, ["0101", "0102"], strict=True):
        home.mkdir()
        graded(home, {name: notebook(typed)}, roster)
    table = exported(tmp_path, *(home / "out" for home in homes))
    assert [line[::2][:2] for line in table[1:]] == [
        *(["0101", "31"], ["0102", "31"]),
        *([student, ""] for student in ("0103", "0104", "0105")),
    ]


def moodle_folder(home, typed, roster):
    """`typed` is {sender: the ID in her notebook}."""
    home.mkdir()
    graded(home, {file_name("moodle", n): notebook(id_) for n, id_ in typed.items()}, roster)
    return home / "out"


WITHOUT_IDS = without(sheet("moodle"), "ID number")


def test_an_unchecked_id_puts_nobodys_mark_or_page_under_a_classmates(tmp_path):
    first = moodle_folder(tmp_path / "first", {0: "0101"}, sheet("moodle"))
    second = moodle_folder(tmp_path / "second", {1: "0103", 3: "104"}, WITHOUT_IDS)
    alone = {line[0]: line[2] for line in exported(tmp_path, second)[1:] if line[2]}
    assert alone == {"bo2@example.edu": "31", "di4@example.edu": "31"}
    assert sorted(feedback_in(tmp_path)) == [f"quiz/{address}.html" for address in alone]

    def marks():
        return [[line[0], line[2]] for line in exported(tmp_path, second, first)[1:5]]

    assert marks() == [["0101", "31"], ["0102", ""], ["0103", ""], ["0104", "31"]]
    assert "it has the ID 0103, and another roster has 0102" in left_out(tmp_path)["0102"]
    Spreadsheet(second).type(file_name("moodle", 1), student_id="0102").save()
    Marker(second).do("clear", file_name("moodle", 1))
    assert marks()[1:3] == [["0102", "31"], ["0103", ""]]


def test_a_typed_id_joins_rows_that_no_address_links_only_if_the_names_agree(tmp_path):
    registry = [["student_id", "name"], ["0101", "Ana O'Neil-Díaz"], ["0103", "Cy Third"]]
    first = moodle_folder(tmp_path / "first", {2: "0103"}, registry)
    second = moodle_folder(tmp_path / "second", {0: "0101", 1: "0103"}, WITHOUT_IDS)
    marks = {line[0]: line[2] for line in exported(tmp_path, first, second)[1:] if line[2]}
    assert marks == dict.fromkeys(["0101", "0103", "bo2@example.edu"], "31")


def test_a_notebook_supersedes_what_was_typed_under_its_senders_address(tmp_path):
    pdf, files = file_name("moodle", 1, "quiz.pdf"), {file_name("moodle", 0): notebook("0101")}
    graded(tmp_path, files | {pdf: "%PDF"}, WITHOUT_IDS)
    Spreadsheet(tmp_path / "out").type(pdf, total="12").type("cy3@example.edu", total="0").save()
    files |= {file_name("moodle", n): notebook(f"010{n + 1}") for n in (1, 2)}
    graded(tmp_path, files, WITHOUT_IDS)
    marker = Marker(tmp_path / "out")
    for name in list(files)[1:]:
        assert "marks were typed for the earlier" in marker.row(name).status
        assert [row.state for row in marker.desk.same_student(marker.row(name))] == ["superseded"]
        marker.do("clear", name)
    assert [line[4] for line in exported(tmp_path, rows=WITHOUT_IDS)[1:4]] == ["31"] * 3


def test_a_row_can_be_set_aside_by_typing_that_and_other_statuses_are_told(
    export, tmp_path, capsys
):
    ana, ed, results = file_name("canvas", 0), file_name("canvas", 4), tmp_path / "canvas"
    Spreadsheet(results).type(ana, status="Set aside").type(ed, status="hold").save()
    assert export("canvas", sheet("canvas"))[2:] == FOR_CANVAS[3:]
    assert left_out(tmp_path)["0101"] == "set aside"
    assert "count as final: hold." in capsys.readouterr().out
    Marker(results).do("restore", ana)
    assert export("canvas", sheet("canvas")) == FOR_CANVAS


def test_each_of_several_assignments_can_be_given_its_column(export, tmp_path, capsys):
    other = shutil.copytree(eggs.ASSIGNMENT.parent / "class" / "results", tmp_path / "eggs")
    rows = sheet("canvas")
    rows[4][2] = "s002"  # who has 8 of 15 points there
    assert export("canvas", rows, other, "--column=Essay") is None
    assert "in order: quiz, eggs" in capsys.readouterr().err
    table = export("canvas", rows, other, "--column=Quiz", "--column=Essay")
    assert [line[5:] for line in table[2:4]] == [["35.5", "7.00"], ["", "5.33"]]


def test_an_earlier_exports_zip_is_named(export, tmp_path, capsys):
    write_files(tmp_path / "up", {"feedback-eggs.zip": ""})
    export("canvas", sheet("canvas"))
    assert "earlier export left there: feedback-eggs.zip" in capsys.readouterr().out


def test_the_column_is_never_guessed(export, capsys):
    rows = sheet("canvas")
    rows[0][5] = "Week 1 (77)"
    assert export("canvas", rows)[0][5:] == ["quiz"]
    assert "will offer to make a new assignment" in capsys.readouterr().out
    assert export("canvas", rows, "--column", "week 1")[0][5:] == ["Week 1 (77)"]
    rows[0][5:7] = "Quiz 1.5 (77)", "Quiz corrections (78)"
    assert export("canvas", rows)[0][5:] == ["quiz"]
    rows[0][5:7] = "Quiz - A (77)", "Quiz: B (78)"
    assert export("canvas", rows) is None and "Choose with --column" in capsys.readouterr().err


def renumbered(rows):
    return [rows[0], *([row[0] + "0", *row[1:]] for row in rows[1:])]


@pytest.mark.parametrize(
    ("system", "rows", "message"),
    [
        ("canvas", [["student_id", "name"], ["0101", "Ana"]], "not a sheet that Canvas or Moodle"),
        ("canvas", sheet("brightspace"), "leave --sheet out"),
        ("canvas", without(sheet("canvas"), "Section"), "lost its Section column"),
        ("canvas", [*sheet("canvas")[:3], ["Other, An", "1", "x", "y"]], "No student of quiz"),
        ("canvas", sheet("canvas")[:1] + sheet("canvas")[3:], "lost the Points Possible"),
        ("moodle", renumbered(sheet("moodle")), "another assignment's sheet"),
        ("moodle", without(sheet("moodle"), "Grade", "Maximum grade"), "grade in points"),
    ],
)
def test_a_wrong_sheet_is_refused_and_nothing_written(
    export, tmp_path, capsys, system, rows, message
):
    assert export(system, rows) is None
    assert message in capsys.readouterr().err and not (tmp_path / "up").exists()


def test_a_sheet_saved_as_a_workbook(export, tmp_path):
    pd.DataFrame(sheet("canvas")).to_excel(tmp_path / "sheet.xlsx", header=False, index=False)
    assert export("canvas", None, "--sheet", tmp_path / "sheet.xlsx") == FOR_CANVAS


def test_nothing_typed_in_the_folder_is_lost(export, tmp_path, capsys):
    (tmp_path / "up").mkdir()
    given = save(tmp_path / "up" / "grades.csv", sheet("canvas"))
    assert export("canvas", None, "--sheet", given) is None
    assert "would be replaced" in capsys.readouterr().err
    export("canvas")
    assert read(tmp_path / "up" / "backups" / "grades-1.csv") == sheet("canvas")


def test_the_terms_table(export, tmp_path):
    other = shutil.copytree(eggs.ASSIGNMENT.parent / "class" / "results", tmp_path / "eggs")
    Spreadsheet(tmp_path / "canvas").type(file_name("canvas", 4), student_id="s001").save()
    table = export("canvas", None, other, other)
    assert table[0] == ["student_id", "name", "quiz", "eggs", "total", "out_of", "note"]
    assert {row[0]: row[2:5] for row in table[1:]} == {
        "0101": ["35.5", "", "35.5"],
        "0102": ["", "", ""],
        "0104": ["31", "", "31"],
        "s001": ["30", "13.5", "43.5"],
        "s002": ["", "8", "8"],
        "s003": ["", "", ""],
        "s004": ["", "", "0"],
    }
    assert table[6][6] == "quiz: handed in nothing, eggs: review"
    assert sorted(feedback_in(tmp_path))[:3] == [
        "eggs/s001.html",
        "eggs/s002.html",
        "quiz/0101.html",
    ]


def test_moodle_takes_one_assignment_at_a_time(export, tmp_path, capsys):
    other = shutil.copytree(eggs.ASSIGNMENT.parent / "class" / "results", tmp_path / "eggs")
    assert export("moodle", sheet("moodle"), other) is None
    assert "is for one assignment" in capsys.readouterr().err
