import sys

import numpy as np
import pytest

from bayeslab.workbook import Choice, Example, Function, Mistake, Value, Values
from bayeslab.workbook.feedback import Note, Status

THIRD = Value("p", 1 / 3, mistakes=[Mistake(0.5, "odds"), Mistake(0.329, "neighbour")])
DOUBLE = Function(
    "f",
    lambda x: 2 * x,
    [(np.array([2.0]),), (np.array([1.0, 3.0]),), (np.array([0.0]),)],
    mistakes=[Mistake(lambda x: x**2, "squared")],
)


@pytest.mark.parametrize(
    ("namespace", "status", "words"),
    [
        ({}, Status.BLANK, "no `p` yet"),
        ({"p": ...}, Status.BLANK, "Replace"),
        ({"p": 0.333}, Status.RIGHT, "0.333"),
        ({"p": 0.5}, Status.WRONG, "odds"),
        ({"p": 0.33}, Status.WRONG, "three digits"),  # the mistake rounds to this as well
        ({"p": 0.3}, Status.WRONG, "three digits"),
        ({"p": 33.3}, Status.WRONG, "percentage"),
        ({"p": -1 / 3}, Status.WRONG, "signs"),
        ({"p": [1 / 3, 2 / 3]}, Status.WRONG, "single number"),
        ({"p": np.nan}, Status.WRONG, "NaN"),
        ({"p": "1/3"}, Status.WRONG, "A number is wanted"),
        ({"p": np.roots([1, 0, 1])}, Status.WRONG, "complex"),
        ({"p": [1 + 1j]}, Status.WRONG, "complex"),
    ],
)
def test_a_value(namespace, status, words):
    verdict = THIRD.check(namespace)
    assert verdict.status is status and words in verdict.message


def test_a_wrong_value_is_not_told_the_answer():
    assert "0.33" not in THIRD.check({"p": 0.9}).message


def test_several_values_are_judged_one_by_one():
    message = Values("both", {"a": 1.5, "b": 2.5}).check({"a": 1.5, "b": 9}).message
    assert "`a` is right" in message and "`b` is `9`" in message


def test_a_choice_forgives_spelling_and_lists_its_options():
    choice = Choice("c", "b", mistakes=[Mistake("a", "no")])
    assert choice.check({"c": " (B)"}).status is Status.RIGHT
    assert "`'a'`, `'b'`" in choice.check({"c": "z"}).message


def test_canonical_removes_differences_that_do_not_matter():
    assert Value("r", [1.5, 2.5], canonical=sorted).check({"r": {2.5, 1.5}}).status is Status.RIGHT


def broken(x):
    return x[1] + x


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        (lambda x: ..., Status.BLANK, "still returns"),
        (lambda x: [v + v for v in x], Status.RIGHT, "all 3"),
        (lambda x: (v + v for v in x), Status.RIGHT, "all 3"),
        (lambda x: x * x, Status.WRONG, "squared"),
        (lambda x: x + 2, Status.WRONG, "With `x=[0]`, `f` gives `[2]`"),
        (lambda x: None, Status.WRONG, "without `return`"),
        (broken, Status.ERROR, "in the line `return x[1] + x`"),
        (lambda: 1, Status.ERROR, "TypeError"),
        (lambda x: sys.exit(), Status.ERROR, "SystemExit"),
        (4.0, Status.WRONG, "should be a function"),
    ],
)
def test_a_function(answer, status, words):
    verdict = DOUBLE.check({"f": answer})
    assert verdict.status is status and words in verdict.message


def test_a_function_that_changes_its_argument_cannot_spoil_the_cases():
    def in_place(x):
        x *= 2
        return x

    assert [DOUBLE.check({"f": in_place}).status for _ in range(2)] == [Status.RIGHT] * 2
    assert DOUBLE.cases[0][0].tolist() == [2.0]


def test_an_example_accepts_whatever_has_the_property():
    example = Example(
        "v",
        lambda v: None if v @ [1, 1] == 0 else "not at right angles",
        form="two numbers",
        mistakes=[Mistake([0, 0], "zero", when=lambda v: not v.any())],
    )
    assert [example.check({"v": v}).status for v in ([1, -1], (-7, 7))] == [Status.RIGHT] * 2
    assert example.check({"v": [0, 0]}).message.endswith("\nzero")
    assert example.check({"v": [1, 2]}).message.endswith("\nnot at right angles")
    assert "Give two numbers" in example.check({"v": [1, 2, 3]}).message
    assert "Give two numbers" in example.check({"v": [np.nan, 1]}).message


def test_a_readers_text_stays_text():
    html = Note("Not yet.", THIRD.check({"p": "`<img src=x>`"}).message)._repr_html_()
    assert "<img" not in html and "&lt;img" in html


def test_an_impossible_probability_is_called_so():
    chance = Values("both", {"p": 0.25, "length": 2.5}, probability=True)
    message = chance.check({"p": 1.3, "length": 7}).message
    assert message.count("impossible") == 1 and "`1.3`. That is impossible" in message
    assert "impossible" not in THIRD.check({"p": 1.3}).message


@pytest.mark.parametrize(
    ("expected", "answer", "words"),
    [
        ([5.5, 2.5, 1.6], [5.5, 2.0, 1.6], "Only entry `[1]` is wrong"),
        ({"a": 1.5, "b": 2.5}, {"a": 1.5, "b": 9}, "Only entry `'b'` is wrong"),
        ({"x", "y"}, {"X", "z"}, "`'z'` does not belong. One member is missing"),
        ({"x", "y"}, {"x, y"}, "each name its own quotes"),
    ],
)
def test_the_wrong_entries_are_pointed_out(expected, answer, words):
    assert words in Value("v", expected).check({"v": answer}).message


SHARES = Function(
    "f", lambda x: x / x.sum(), [(np.array([1.0, 2.0, 4.0]),), (np.array([1.0, 3.0]),)]
)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda x: 100 * x / x.sum(), "percentage"),
        (lambda x: x / x.max(), "do not add up to 1"),
        (lambda x: x / x.max(), "With `x=[1, 3]`"),  # the smaller input, which comes second
    ],
)
def test_what_a_wrong_function_shows(answer, words):
    assert words in SHARES.check({"f": answer}).message


def test_a_constant_error_is_noticed():
    assert "same factor" in DOUBLE.check({"f": lambda x: 7 * x}).message
    assert "same amount" in DOUBLE.check({"f": lambda x: 2 * x + 7}).message


def test_an_example_is_shown_as_it_was_read():
    example = Example("v", lambda v: "too short", form="a list", mistakes=())
    assert example.check({"v": (1, 2)}).message == "`v` is `(1, 2)`.\ntoo short"
