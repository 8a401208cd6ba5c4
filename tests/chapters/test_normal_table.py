"""Answers worked with a printed normal table pass: z to two decimals, and entries to four."""

import pytest
from scipy.stats import norm

from bayeslab.workbook.feedback import Status
from bayeslab.workbook.tutor import exercises_of


def area(x, mean, std):
    return round(norm.cdf(round((x - mean) / std, 2)), 4)


def height(x, mean, std):
    return round(norm.pdf(round((x - mean) / std, 2)), 4) / std


def two_areas(tuna_std=1.25):
    return {"type1": area(2.875, 4.25, tuna_std), "type2": 1 - area(2.875, 1.75, 0.5)}


def tipping_prior():
    hilsa, tuna = height(3, 1.75, 0.5), height(3, 4.25, 1.25)
    return tuna / (hilsa + tuna)


def p_adelie(prior):
    adelie, gentoo = prior * height(205, 190, 6.518), (1 - prior) * height(205, 217.2, 6.459)
    return adelie / (adelie + gentoo)


def best_ratio():
    return height(1.274, 1.75, 0.5) / height(1.274, 4.25, 1.25)


def lazy_prior(swapped=False):
    tuna, hilsa = (area(2.675, *c) - area(-0.127, *c) for c in [(4.25, 1.25), (1.75, 0.5)])
    type1, type2 = (1 - hilsa, tuna) if swapped else (tuna, 1 - hilsa)
    return type1 / (1 + type1 - type2)


CASES = [  # chapter, exercise, the right answer and a listed mistake, both from the table
    (1, "two_areas", two_areas(), two_areas(tuna_std=1.25**2)),
    (1, "tipping_prior", tipping_prior(), 1 - tipping_prior()),
    (1, "p_adelie", p_adelie(0.95), p_adelie(0.5)),
    (3, "vanishing_prior", 1 / (1 + best_ratio()), 1 / best_ratio()),
    (3, "lazy_prior", lazy_prior(), lazy_prior(swapped=True)),
]


@pytest.mark.parametrize(
    ("number", "name", "right", "wrong"), CASES, ids=[f"ch{c[0]:02}-{c[1]}" for c in CASES]
)
def test_the_table_gives_a_right_answer_and_excuses_no_mistake(number, name, right, wrong):
    exercise = exercises_of(number)[name]
    assert exercise.judge(right).status is Status.RIGHT
    assert exercise.judge(wrong).status is Status.WRONG


def neighbour(B, type2):
    answer = {"neighbour_B": B, "neighbour_type2": type2}
    return exercises_of(4)["one_threshold_limit"].check(answer)


# z = -2.33 puts B at 0.825 standard deviations below the hilsa's mean, between two rows.
@pytest.mark.parametrize("type2", [0.7939, 0.7953, 0.7967, 0.794, 0.795, 0.797, 0.79])
@pytest.mark.parametrize("B", [4.25 - 2.33 * 1.25, 1.337, 1.338, 1.34, 4.25 - 2.326 * 1.25])
def test_ch04_an_answer_from_a_table_is_right(B, type2):
    assert neighbour(B, type2).status is Status.RIGHT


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
def test_ch04_a_mistake_made_with_a_table_is_named(B, type2, words):
    found = neighbour(B, type2)
    assert found.status is Status.WRONG and words in found.message


def test_ch04_a_threshold_that_breaks_the_limit_is_wrong():
    assert neighbour(4.25 - 2.32 * 1.25, 0.7881).status is Status.WRONG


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
