"""Answers that were once accepted, refused or explained wrongly."""

import numpy as np
import pytest

from bayeslab.workbook.chapter import Chapter
from bayeslab.workbook.exercise import MORE_DIGITS
from bayeslab.workbook.feedback import Status
from bayeslab.workbook.tutor import exercises_of


def note(number, name, answer):
    return Chapter(number, {name: answer, "np": np}).check(name)


@pytest.mark.parametrize(
    ("number", "name", "answer", "words"),
    [
        (4, "minimax_B", 2.5, MORE_DIGITS),  # the answer is 69/28, and 2.5 is the usual threshold
        (4, "minimax_B", 2.46639828, "two thresholds"),
        (3, "lazy_prior", 0.1, MORE_DIGITS),
        (1, "tipping_prior", 1.3, "impossible"),
        (0, "p_tuna", 0.2, "That is not it"),  # nobody rounds a quarter
        (9, "my_counts", [[1, 0], [0, 2]], "Give a"),
        (9, "my_counts", [[1, 0, 0], [2]], "Give a"),
    ],
)
def test_a_wrong_answer(number, name, answer, words):
    said = note(number, name, answer)
    assert said.status is Status.WRONG and words in said.text and "attribute" not in said.text


@pytest.mark.parametrize(("name", "answer"), [("minimax_B", 2.46), ("highest_fee", 1.4)])
def test_other_roundings_are_still_right(name, answer):
    assert note(4, name, answer).status is Status.RIGHT


def test_only_the_wrong_part_of_a_rule_is_blamed():
    def rule(mean_a, mean_b, cov, prior_a):
        return np.linalg.solve(cov, mean_a - mean_b), 7.0

    assert "Only entry `[1]`" in exercises_of(5)["linear_rule"].judge(rule).message


def test_a_shift_by_the_lowest_score_overflows():
    def posterior(priors, factors):
        scores = np.log(priors) + np.log(factors).sum(axis=1)
        return np.exp(scores - scores.min()) / np.exp(scores - scores.min()).sum()

    assert exercises_of(9)["naive_posterior"].judge(posterior).status is Status.WRONG


def test_an_empty_cell_does_not_end_its_row():
    def g(observed):
        expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
        kept = np.cumprod(observed > 0, axis=1).astype(bool)
        return 2 * np.sum(observed[kept] * np.log(observed[kept] / expected[kept]))

    assert exercises_of(10)["g_statistic"].judge(g).status is Status.WRONG


def summed_rates(keep1, keep2):
    def rates(lengths, is_hilsa, B):
        type1, type2 = ~is_hilsa & (lengths <= B), is_hilsa & (lengths > B)
        return type1[keep1].sum() / (~is_hilsa).sum(), type2[keep2].sum() / is_hilsa.sum()

    return rates


def summed_auc(keep1, keep2):
    def auc(positives, negatives):
        gaps = np.subtract.outer(positives, negatives)
        return ((gaps > 0) + (gaps == 0) / 2)[keep1, keep2].sum() / gaps.size

    return auc


@pytest.mark.parametrize("short", [slice(1, None), slice(-1)], ids=["first", "last"])
@pytest.mark.parametrize(
    ("number", "name", "summed"),
    [(1, "count_errors", summed_rates), (4, "auc_by_pairs", summed_auc)],
)
def test_a_count_that_skips_one_end_is_wrong(number, name, summed, short):
    exercise, whole = exercises_of(number)[name], slice(None)
    loops = [(whole, whole), (short, whole), (whole, short)]
    statuses = [exercise.judge(summed(*loop)).status for loop in loops]
    assert statuses == [Status.RIGHT, Status.WRONG, Status.WRONG]


@pytest.mark.parametrize(
    ("number", "name", "text"),
    [
        (4, "threshold_steps", "R_1 > 0\nL_21 > L_22\n" r"\ell > \frac{R_2 P_2}{R_1 P_1}"),
        (
            7,
            "chernoff_steps",
            "s (1-s) (mu_A - mu_B)^2 / (2 sigma_s^2) + ln(sigma_s / (sigma_A^(1-s) sigma_B^s))",
        ),
        (8, "logistic_steps", "1 - p > 0\np = e^z (1 - p)\np = e^z / (1 + e^z)"),
    ],
)
def test_a_derivation_may_use_what_its_chapter_says(number, name, text):
    assert note(number, name, text).status is Status.RIGHT
