"""Chapters 10 and 11 put true at index 0. Taking it to be index 1 is harmless, or is named."""

import itertools

import numpy as np
import pytest

from bayeslab.workbook.feedback import Status
from bayeslab.workbook.tutor import exercises_of

CELLS = np.array([[[0.432, 0.160], [0.084, 0.008]], [[0.048, 0.160], [0.036, 0.072]]])


def p_studied(true):
    return {"p_studied": CELLS[true, :, true].sum() / CELLS[true].sum()}


def two_sides(true):
    smart = CELLS[:, true] / CELLS[:, true].sum()
    return {"together": smart[true, true], "apart": smart[true].sum() * smart[:, true].sum()}


@pytest.mark.parametrize("answer", [p_studied, two_sides])
def test_reading_the_students_with_index_1_as_true_is_named(answer):
    exercise = exercises_of(10)[answer.__name__]
    assert exercise.check(answer(true=0)).status is Status.RIGHT
    verdict = exercise.check(answer(true=1))
    assert verdict.status is Status.WRONG and "index 1 to mean true" in verdict.message


@pytest.mark.parametrize(
    ("name", "report", "status"),
    [
        ("my_table", np.logical_or, Status.RIGHT),
        ("my_table", np.logical_and, Status.RIGHT),
        ("my_table", np.logical_xor, Status.RIGHT),
        ("my_table", lambda x, y: x, Status.WRONG),
        ("pairwise_table", np.logical_xor, Status.RIGHT),
        ("pairwise_table", np.logical_or, Status.WRONG),
    ],
)
def test_in_a_table_of_her_own_either_index_may_mean_true(name, report, status):
    for true_at in itertools.product([0, 1], repeat=3):
        table = np.zeros((2, 2, 2))
        for x, y in itertools.product([True, False], repeat=2):
            values = zip([report(x, y), x, y], true_at, strict=True)
            table[tuple(index if value else 1 - index for value, index in values)] = 1
        assert exercises_of(10)[name].check({name: table}).status is status


def day(in_lists, in_squares):
    """Exercise 11.2, given the index that is taken for true in each shape of table."""
    shortage, complaints = [0.8, 0.1][in_lists], [0.7, 0.1][in_lists]
    high = [[0.95, 0.8], [0.7, 0.05]][in_squares][1 - in_squares]
    jam = [[0.9, 0.6], [0.75, 0.1]][in_squares][1 - in_squares]
    return 0.2 * 0.9 * shortage * high * (1 - jam) * (1 - complaints)


@pytest.mark.parametrize("answer", [day(0, 0), 0.0138, 0.014])
def test_ch11_the_day_is_right_with_true_first(answer):
    assert exercises_of(11)["p_day"].check({"p_day": answer}).status is Status.RIGHT


OPPOSITE_DAY = (1 - 0.2) * 0.1 * (1 - 0.1) * (1 - 0.7) * 0.75 * 0.1


@pytest.mark.parametrize("answer", [day(1, 1), 0.0028, day(1, 0), day(0, 1), OPPOSITE_DAY])
def test_ch11_the_day_with_true_at_index_1_is_named(answer):
    verdict = exercises_of(11)["p_day"].check({"p_day": answer})
    assert verdict.status is Status.WRONG and "index 1 to mean true" in verdict.message


@pytest.mark.parametrize(
    ("row", "column", "returned"),
    [(0, 0, 0), (1, 1, 1), (1, 0, 0), (0, 1, 1), (0, 0, 1), (1, 1, 0)],
)
def test_ch11_the_festival_with_true_at_index_1_is_named(row, column, returned):
    def posterior(p_shortage, p_festival, high):
        shortage = np.roll([p_shortage, 1 - p_shortage], row)
        festival = np.roll([p_festival, 1 - p_festival], column)
        joint = shortage @ high * festival
        return joint[returned] / joint.sum()

    verdict = exercises_of(11)["festival_given_price"].check({"festival_given_price": posterior})
    if row or column or returned:
        assert verdict.status is Status.WRONG and "index 1 to mean true" in verdict.message
    else:
        assert verdict.status is Status.RIGHT
