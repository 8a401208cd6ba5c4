"""Partial credit, follow-through credit, and the one rule for rounding."""

import numpy as np
import pytest

from bayeslab.homework import Question
from bayeslab.homework.judging.credit import judge_function, judge_values
from bayeslab.workbook import Example, Function, Mistake, Value, Values

SOLUTION = {"p": 0.3125, "a": 0.625, "b": 0.9375}
PARTS = Values(
    "parts",
    {"a": 0.625, "b": 0.9375},
    mistakes=[
        Mistake({"a": 0.15625}, "Halved.", credit=0.5),
        Mistake({"b": 0.0625}, "Other side."),
    ],
)


def judged(question, **answers):
    return judge_values(question, answers, SOLUTION)


@pytest.mark.parametrize(
    ("split", "a", "b", "points"),
    [
        (False, 0.625, 0.1, 0),
        (False, 0.15625, 0.9375, 2),
        (False, 0.15625, 0.1, 0),
        (True, 0.625, 0.1, 2),
        (True, 0.625, ..., 2),
        (True, 0.625, "text", 2),
        (True, 0.15625, 0.0625, 1),
        ({"b": 1, "a": 3}, 0.625, 0.1, 3),
        ({"b": 1, "a": 3}, 0.15625, 0.9375, 2.5),
    ],
)
def test_by_part_and_by_mistake(split, a, b, points):
    assert judged(Question(PARTS, 4, split=split), a=a, b=b).points == points


def test_each_part_gets_its_own_reason():
    lines = judged(Question(PARTS, 4, split=True), a=0.15625, b=0.0625).message.splitlines()
    assert lines[:2] == ["`a` is `0.15625`. Halved.", "`b` is `0.0625`. Other side."]


@pytest.mark.parametrize(
    ("p", "a", "points"),
    [
        (0.21, 0.42, 2),
        ([0.21], 0.42, 2),
        (0.21, 0.625, 2),  # the right answer is always right
        (0.21, 0.5, 0),
        (..., 0.42, 0),
        ("0.21", 0.42, 0),
        (np.inf, np.inf, 0),
        (0, 0, 0),
    ],
)
def test_follow_through(p, a, points):
    question = Question(Value("a", 0.625), 2, follow=lambda p: 2 * p if p else None)
    assert judged(question, p=p, a=a).points == points


def test_a_part_can_follow_from_another():
    found = judged(Question(PARTS, 4, split=True, follow=lambda a: {"b": 1.5 * a}), a=0.5, b=0.75)
    assert found.points == 2 and "follows rightly from your earlier answer" in found.message


@pytest.mark.parametrize(
    ("split", "function", "points"),
    [
        (False, lambda x: x, 0),
        (True, lambda x: x, 2),
        ([0, 1, 3], lambda x: x, 0.75),
        ([0, 1, 3], lambda x: 0.0, 0),
        (True, lambda x: 1.2, 0),  # a rounding of one result
        (True, lambda x: 1 / (x > 0) * x, 1),  # raising on a case costs only that case
        (False, lambda x: x * x + 1, 0.75),
    ],
)
def test_by_test_case(split, function, points):
    slip = Mistake(lambda x: x * x + 1, "A square.", credit=0.25)
    exercise = Function("size", abs, [(0.0,), (1.24,), (-4.5,)], mistakes=[slip])
    question = Question(exercise, 3, split=split)
    assert judge_function(question, exercise.results(function)).points == points


def test_a_named_mistake_in_an_example():
    slip = Mistake(1, "Equal.", when=lambda s: s == 1, credit=0.5)
    exercise = Example("s", lambda s: None if s > 1 else "No.", form="a number", mistakes=[slip])
    assert [judged(Question(exercise, 2), s=s).points for s in (0, 1, 2)] == [0, 1, 2]


def test_feedback_uses_the_handouts_names_for_the_arguments():
    exercise = Function("f", lambda w, k: w * k, [(1.5, 2.0)])
    found = judge_function(Question(exercise, 1), [0.0], lambda weights, factor: ...)
    assert "With `weights=1.5`, `factor=2`" in found.message


@pytest.mark.parametrize(
    ("exact", "typed", "points"),
    [
        (0.1768, 0.18, 1),  # as the mistake does too
        (0.16635, 0.17, 1),
        (0.1768, 0.177, 1),
        (0.1768, 0.17, 0),
        (0.1768, 0.2, 0),
        (0.1768, 0.182, 0),
        (1234.5, 1230, 1),
        (1234.5, 1200, 0),
    ],
)
def test_one_rule_for_rounding(exact, typed, points):
    exercise = Value("p", exact, mistakes=[Mistake(0.1821, "A slip.")])
    assert judged(Question(exercise, 1), p=typed).points == points


def test_a_near_answer_is_not_blamed_on_rounding():
    message = judged(Question(Value("p", 0.24615), 1), p=0.24012345).message
    assert "each number in your formula" in message and "round" not in message
