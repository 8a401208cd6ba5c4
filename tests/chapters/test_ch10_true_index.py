"""Chapter 10 puts true at index 0. Taking it to be index 1 is either harmless or named."""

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
