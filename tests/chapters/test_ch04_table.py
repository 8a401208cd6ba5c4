"""Exercise 4.8 can be worked with a printed normal table."""

import pytest

from bayeslab.workbook.feedback import Status
from bayeslab.workbook.tutor import exercises_of


def verdict(B, type2):
    answer = {"neighbour_B": B, "neighbour_type2": type2}
    return exercises_of(4)["one_threshold_limit"].check(answer)


# z = -2.33 puts B at 0.825 standard deviations below the hilsa's mean, between two rows.
@pytest.mark.parametrize("type2", [0.7939, 0.7953, 0.7967, 0.794, 0.795, 0.797, 0.79])
@pytest.mark.parametrize("B", [4.25 - 2.33 * 1.25, 1.337, 1.338, 1.34, 4.25 - 2.326 * 1.25])
def test_an_answer_from_a_table_is_right(B, type2):
    assert verdict(B, type2).status is Status.RIGHT


@pytest.mark.parametrize(
    ("B", "type2", "words"),
    [
        (1.75 + 2.33 * 0.5, 0.01, "the other error"),
        (4.25 + 2.33 * 1.25, 0.0, "On which side"),
        (-2.33, 1.0, "the standard score"),
        (4.25 - 2.33 * 1.25**2, 0.9887, "by the variance"),
        (1.3375, 0.7396, "your own type 2"),
        (1.3375, 0.2061, "true-positive rate"),
        (1.3375, 0.2033, "true-positive rate"),
    ],
)
def test_a_mistake_made_with_a_table_is_named(B, type2, words):
    found = verdict(B, type2)
    assert found.status is Status.WRONG and words in found.message


def test_a_threshold_that_breaks_the_limit_is_wrong():
    assert verdict(4.25 - 2.32 * 1.25, 0.7881).status is Status.WRONG
