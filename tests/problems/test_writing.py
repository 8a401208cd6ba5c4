"""What an author of problems relies on."""

import re
from pathlib import Path

import pytest

from bayeslab.workbook.bank import ch01
from bayeslab.workbook.problems.catalogue import Recipe, chosen
from bayeslab.workbook.problems.terms import given
from tests.problems.solvers.reading import numbers


def test_the_example_in_the_docs():
    page = (Path(__file__).parents[2] / "docs" / "problems.md").read_text(encoding="utf-8")
    names = dict(vars(ch01))
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    problem = names["crate"].draw("any")
    prior, hilsa, tuna = numbers(problem.story)
    odds = prior / (1 - prior) * hilsa / tuna
    assert problem.parts[0].expected.exact == pytest.approx(odds / (1 + odds))
    assert (problem.chapter, problem.points) == (1, 2)


def test_a_mistake_is_carried_into_the_later_parts():
    def write(w):
        w.ask("The side?", "")
        side = w.step("", "s", given(1) + 2)
        w.mistake(2, "One short.")
        w.ask("The area?", "")
        w.step("", "a", side**2)

    problem = Recipe("square", 1, "", write).draw("")
    side, area = problem.parts
    assert area.exercise.check({"b": 4}).message == "One short."
    assert problem.consequences(side, side.mistakes[0]) == ["(b)&nbsp;$4$"]


def test_a_problem_whose_mistake_is_always_right_says_so():
    def write(w):
        w.ask("Two and two?", "")
        w.step("", "s", given(2) + 2)
        w.mistake(given(2) * 2, "Multiplied.")

    with pytest.raises(ValueError, match="four was unfit.*answer of its own"):
        Recipe("four", 1, "", write).draw("")


@pytest.mark.parametrize(
    "wishes",
    [
        ["1-3"],
        ["01 – 03"],
        ["1 to 3"],
        ["1,2;3,"],
        ["1", "2", "3"],
        [range(1, 4)],
        [[1, 2], 3, 3],
        ["0-3"],
        ["1..3"],
    ],
)
def test_chapters_as_people_write_them(wishes):
    assert chosen(wishes) == chosen([1]) + chosen([2]) + chosen([3])


@pytest.mark.parametrize(
    ("wish", "message"),
    [
        (16, "no chapter 16"),
        ("1-99", "no chapter 99"),
        (12, "12 has no problems"),
        ("4-1", "Write 1-4"),
        (1 - 4, "in quotes"),
        (1.4, "not a chapter"),
        ("", "No chapter is named"),
        ("gtest", "Did you mean 'g_test'"),
    ],
)
def test_a_wish_that_cannot_be_met(wish, message):
    with pytest.raises(ValueError, match=message):
        chosen([wish])


def test_a_problem_can_be_named_by_the_title_that_progress_shows():
    every = chosen(["all"])
    assert len(every) == 60 and chosen(["; ".join(one.title for one in every)]) == every


def test_a_mistake_that_is_made_in_both_classes_can_cancel():
    problem = chosen(["parzen_windows"])[0].draw("")
    first = problem.parts[0]
    assert "width" in first.mistakes[0].message
    assert [text[:3] for text in problem.consequences(first, first.mistakes[0])] == ["(b)"]
