"""What the marking page's forms decide, on a class with partial credit, plots and pictures."""

import json
import shutil

import pytest

from bayeslab.homework.marking_page import actions, views
from tests.homework import eggs, quiz
from tests.homework.markers import Marker, Spreadsheet
from tests.homework.quiz import again, feedback, grade, write_files

pytestmark = pytest.mark.usefixtures("each_notebook_runs_once")
WORDS = "drift_effect"
CLASS = {
    "a.ipynb": eggs.notebook(
        "s001",
        name="Student Alpha",
        plot="plt.hist(masses)\nplt.show()\nplt.plot(masses)",
        text=f"Alpha says $\\sigma^2$ stays. ![](data:image/png;base64,{eggs.picture()})",
    ),
    "b.ipynb": eggs.notebook(
        "s002",
        {"mean_mass = ...": "mean_mass = sum(masses) / 5", "return ...": "return weights / 4"},
        text="It  grows.",
    ),
    "c.ipynb": eggs.notebook("s003", text="It grows.\n"),
    "c2.ipynb": eggs.notebook("s003", right={}),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    home = tmp_path_factory.mktemp("eggs")
    assert grade(write_files(home / "in", CLASS), home / "out", assignment=eggs.ASSIGNMENT) == 0
    return home


@pytest.fixture
def home(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "copy")


@pytest.fixture
def marker(home):
    return Marker(home / "out")


def on_words(marker, action, file, **fields):
    return marker.do(action, file, WORDS, page="question", **fields)


def words(marker):
    marker.desk.refresh()
    return [marker.row(f"{name}.ipynb").scores[WORDS].cell for name in "abc"]


def deduction(marker):
    return next(iter(marker.desk.results.decisions.deductions))


def test_partial_credit_from_a_kernel_to_the_page(home, marker):
    assert [score.cell for score in marker.row("b.ipynb").scores.values()] == [
        "1",
        "4",
        "1",
        "0",
        "",
    ]
    page = feedback(home, "s002")
    for expected in ["Find the mean <math", "sum(masses) / 5", "divides by n - 1", "Chapter 02<"]:
        assert expected in page
    assert "follows rightly" in page and "1 of the 3 test inputs" in page
    assert "Two points for the claim" not in page  # the marking notes


def test_plots_are_drawn_by_the_grader_and_await_a_mark(home, marker):
    row, task = marker.row("a.ipynb"), marker.desk.task("histogram")
    view = views.question(marker.desk, task, row)
    assert [block.kind for block in view["answer"]] == ["code", "picture", "picture"]
    assert [block.kind for block in view["model_plots"]] == ["picture"]
    assert row.waits_for("histogram") and feedback(home, "s001").count("<img") == 3


def test_a_plot_beside_an_untouched_text_cell_awaits_a_mark(tmp_path):
    drawn = quiz.cell("import matplotlib.pyplot as plt\nplt.plot([1, 2])")
    text = quiz.notebook("p", edit=lambda cells: [*cells[:-3], drawn, *cells[-3:]])
    assert "Your answer" in json.loads(text)["cells"][-3]["source"]
    assert again(write_files(tmp_path, {"in/p.ipynb": text}))["p.ipynb"]["why"] == ""
    assert "<img" in feedback(tmp_path, "p") and "Not attempted" not in feedback(tmp_path, "p")


def test_a_changed_deduction_changes_everyone_who_has_it(home, marker):
    on_words(marker, "add", "b.ipynb", points="-2", text="It does *not* grow.")
    assert words(marker) == ["", "1", "1"]  # identical answers
    on_words(marker, "toggle", "a.ipynb", deduction=deduction(marker))
    on_words(marker, "mark", "a.ipynb", points="1.5", comment="Nearly.")
    on_words(marker, "reword", "a.ipynb", deduction=deduction(marker), points="1", text="Why?")
    assert words(marker) == ["2.5", "2", "2"]
    Marker(home / "out")
    page = feedback(home, "s001")
    assert all(part in page for part in ["−1</span>", "Why?", "+0.5</span>", "Nearly."])
    on_words(marker, "remove", "a.ipynb", deduction=deduction(marker), points="1", text="Why?")
    assert words(marker)[1:] == ["", ""]
    steps = [words(Marker(home / "out").undo()) for _ in range(5)]  # each in a new sitting
    assert steps == [
        ["2.5", "2", "2"],
        ["1.5", "1", "1"],
        ["1", "1", "1"],
        ["", "1", "1"],
        [""] * 3,
    ]


def test_an_answer_marked_alone_is_not_marked_with_its_twins(marker):
    marker.do("mark", "b.ipynb", WORDS, points="1")
    on_words(marker, "full", "c.ipynb")
    assert words(marker) == ["", "1", "3"]


def test_a_page_that_is_out_of_date_overwrites_nothing(home, marker):
    form = marker.form("full", "a.ipynb", WORDS, "question")
    Spreadsheet(home / "out").type("a.ipynb", drift_effect="1").save()
    marker.desk.refresh()
    with pytest.raises(actions.OutOfDate):
        actions.act(marker.desk, form)
    assert words(marker)[0] == "1"


@pytest.mark.parametrize(
    ("action", "question", "fields", "message"),
    [
        ("mark", WORDS, {"points": "4"}, "from 0 to 3"),
        ("mark", WORDS, {"points": "nan"}, "from 0 to 3"),
        ("mark", "mean_mass", {"points": "2"}, "Give a reason"),
        ("adjust", "", {"points": "-2"}, "Give a reason"),
        ("adjust", "", {"points": "2", "reason": "Late."}, "with their sign"),
        ("add", WORDS, {"points": "1"}, "what the deduction is for"),
    ],
)
def test_refusals(home, marker, action, question, fields, message):
    with pytest.raises(ValueError, match=message):
        marker.do(action, "b.ipynb", question, **fields)
    assert not list((home / "out" / "decisions").iterdir())


def test_markers_merge_by_copying_files_and_settle_a_conflict(home, marker):
    on_words(marker, "add", "b.ipynb", points="2", text="Wrong.")
    second = Marker(shutil.copytree(home / "out", home / "away"), "second")
    on_words(marker, "full", "a.ipynb")
    on_words(second, "mark", "a.ipynb", points="2")
    for each, points in [(marker, "1"), (second, "3")]:
        on_words(each, "reword", "b.ipynb", deduction=deduction(marker), points=points, text="No.")
    for _ in range(2):
        shutil.copytree(home / "away" / "decisions", home / "out" / "decisions", dirs_exist_ok=True)
    assert words(marker) == ["3 or 2", "2 or 0", "2 or 0"]
    assert "by marker and second" in marker.row("a.ipynb").status
    with pytest.raises(ValueError, match="First choose"):
        marker.do("clear", "a.ipynb")
    ((_, rivals),) = views.submission(marker.desk, marker.row("a.ipynb"))["conflicts"]
    marker.do("choose", "a.ipynb", decision=rivals[1][0].id)
    on_words(marker, "reword", "b.ipynb", deduction=deduction(marker), points="3", text="No.")
    assert words(marker) == ["2", "0", "0"] and marker.row("a.ipynb").status == "graded"


def test_setting_one_of_two_files_aside_ends_their_review(marker):
    assert "duplicate ID" in marker.row("c.ipynb").status
    marker.do("aside", "c2.ipynb")
    found = [(marker.row(f).status, marker.row(f).total) for f in ("c.ipynb", "c2.ipynb")]
    assert found == [("graded", 9), ("set aside", None)]


def test_two_totals_for_one_id_cannot_be_cleared(marker):
    with pytest.raises(ValueError, match="Another row has this ID"):
        marker.do("clear", "c.ipynb")


def test_a_clearance_lapses_when_the_file_changes(home, marker):
    on_words(marker, "full", "a.ipynb")
    for text in ("New.", "Newer."):
        write_files(home / "in", {"a.ipynb": eggs.notebook("s001", text=text)})
        assert "has changed" in again(home, assignment=eggs.ASSIGNMENT)["a.ipynb"]["status"]
        assert marker.do("clear", "a.ipynb").row("a.ipynb").status == "graded"


def test_a_shared_comment_marks_nothing_but_a_pardoned_deduction_does(marker):
    on_words(marker, "add", "b.ipynb", points="1", text="Wrong.")
    on_words(marker, "reword", "b.ipynb", deduction=deduction(marker), points="0", text="Fine.")
    on_words(marker, "toggle", "a.ipynb", deduction=deduction(marker))
    assert words(marker) == ["", "3", "3"] and marker.row("a.ipynb").status == "graded"


def test_feedback_says_beside_the_question_why_right_code_lost_its_marks(tmp_path):
    changes = {"mean_mass = ...": "masses = masses + 9\nmean_mass = sum(masses) / 6"}
    text = eggs.notebook("s1", changes, plot="plt.plot(lenght)")
    text = text.replace("do to the variance", "do, I say: nothing, to the variance")
    again(write_files(tmp_path, {"in/a.ipynb": text}), assignment=eggs.ASSIGNMENT)
    sections = feedback(tmp_path, "s1").split("<section")
    assert "changes the given <code>masses</code>" in sections[1]
    assert "did not run through: <code>NameError" in sections[4]
    assert "I say" in sections[5] and "I say" not in sections[4]  # typed in the question itself


def test_hidden_names_are_hidden_in_the_notebook_too(marker):
    marker.desk.hide_names = True
    view = views.submission(marker.desk, marker.row("a.ipynb"))
    text = view["mask"].who + "".join(block.text for cell in view["cells"] for block in cell)
    assert "stays" in text and "Alpha" not in text and "s001" not in text


def test_undoing_a_new_deduction_removes_it_from_those_to_whom_others_gave_it(home, marker):
    on_words(marker, "add", "b.ipynb", points="2", text="Wrong.")
    on_words(Marker(home / "out", "second"), "toggle", "a.ipynb", deduction=deduction(marker))
    assert words(marker) == ["1", "1", "1"] and words(marker.undo()) == ["", "", ""]
