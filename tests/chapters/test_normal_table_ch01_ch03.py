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
