"""Answers worked from a printed normal table, or with Python's habit that index 1 is true."""

import numpy as np
import pytest

from bayeslab.workbook.feedback import Status
from bayeslab.workbook.tutor import exercises_of


def check(number, name, answer):
    return exercises_of(number)[name].check({name: answer})


@pytest.mark.parametrize("z", [2.32, 2.325, 2.33])
def test_ch07_the_gap_may_come_from_a_table(z):
    assert check(7, "needed_gap", 2 * z).status is Status.RIGHT


@pytest.mark.parametrize(
    ("gap", "named"),
    [
        (2.33, "one mean to the boundary"),
        (2 * 2.57, "two tails"),
        (2 * 2.58, "two tails"),
        (-2 * 2.33, "is positive"),
        (-2.33, "solve for Δ"),
        (2 * 2.30, "keep all digits"),
        (2 * 2.34, "keep all digits"),
    ],
)
def test_ch07_a_wrong_gap_from_a_table_is_refused(gap, named):
    verdict = check(7, "needed_gap", gap)
    assert verdict.status is Status.WRONG and named in verdict.message


@pytest.mark.parametrize(
    ("name", "inside", "outside"), [("lookalike", 0.67, 0.68), ("misleading", 1.49, 1.50)]
)
def test_ch07_a_species_may_be_placed_with_a_table(name, inside, outside):
    # With the hilsa's spread of half a foot, the error is Φ(-z) when the means are z feet apart.
    assert check(7, name, (1.75 + inside, 0.5)).status is Status.RIGHT
    assert check(7, name, (1.75 + outside, 0.5)).status is Status.WRONG


def test_ch09_the_audit_may_use_a_table_of_densities():
    honest = 4 / 7 * 2 / 7 * 0.3429 / 54.54  # z = -0.55
    evading = 2 / 3 * 0.0540 / 5  # z = -2.00
    right = 0.3 * evading / (0.3 * evading + 0.7 * honest)
    assert check(9, "p_evaded", right).status is Status.RIGHT
    assert "likelihoods alone" in check(9, "p_evaded", evading / (evading + honest)).message


def day(in_lists, in_squares):
    """Exercise 11.2, given the index that is taken for true in each shape of table."""
    shortage, complaints = [0.8, 0.1][in_lists], [0.7, 0.1][in_lists]
    high = [[0.95, 0.8], [0.7, 0.05]][in_squares][1 - in_squares]
    jam = [[0.9, 0.6], [0.75, 0.1]][in_squares][1 - in_squares]
    return 0.2 * 0.9 * shortage * high * (1 - jam) * (1 - complaints)


@pytest.mark.parametrize("answer", [day(0, 0), 0.0138, 0.014])
def test_ch11_the_day_is_right_with_true_first(answer):
    assert check(11, "p_day", answer).status is Status.RIGHT


OPPOSITE_DAY = (1 - 0.2) * 0.1 * (1 - 0.1) * (1 - 0.7) * 0.75 * 0.1


@pytest.mark.parametrize("answer", [day(1, 1), 0.0028, day(1, 0), day(0, 1), OPPOSITE_DAY])
def test_ch11_the_day_with_true_at_index_1_is_named(answer):
    verdict = check(11, "p_day", answer)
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

    verdict = check(11, "festival_given_price", posterior)
    if row or column or returned:
        assert verdict.status is Status.WRONG and "index 1 to mean true" in verdict.message
    else:
        assert verdict.status is Status.RIGHT
