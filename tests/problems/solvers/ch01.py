"""Bayes' rule, by joint tables and areas."""

import numpy as np
from scipy.special import ndtr

from tests.problems.solvers.reading import body, numbers, verdict


def positive_test(story, questions):
    prior, *rates = numbers(story)
    result = np.array([[rate, 1 - rate] for rate in rates])
    joint = np.einsum("c,ci,cj->cij", [prior, 1 - prior], result, result)
    once = joint[:, 0].sum(axis=1)
    twice = joint[:, 0, int("negative" in questions[2])]
    return [once.sum(), once[0] / once.sum(), twice[0] / twice.sum()]


def three_sources(story, questions):
    share, rate = body(story).T
    joint = share * (1 - rate if " not " in questions[0] else rate)
    asked = "ABC".index(questions[1].rstrip("?.")[-1])
    return [joint.sum(), joint[asked] / joint.sum(), "ABC"[joint.argmax()]]


def two_errors(story, questions):
    mean_a, sd_a, mean_b, sd_b, prior, cut = numbers(story)
    called_a = ndtr([(cut - mean_a) / sd_a, (cut - mean_b) / sd_b])
    joint = np.array([called_a, 1 - called_a]) * [prior, 1 - prior]  # decision by truth
    last = 1 - joint.trace() if "error" in questions[2] else joint[0, 1] / joint[0].sum()
    return [called_a[1], 1 - called_a[0], last]


def two_triangles(story, questions):
    *ends, prior = numbers(story)[:5]

    def density(low, high, x):
        corners = [low, (low + high) / 2, high]
        grid = np.linspace(low, high, 101)
        area = np.interp(grid, corners, [0, 1, 0]).sum() * (grid[1] - grid[0])
        return np.interp(x, corners, [0, 1, 0]) / area

    a = density(*ends[:2], numbers(questions[0])[0])
    b = density(*ends[2:], numbers(questions[1])[0])
    return [a, b, verdict((a > b) == (prior * a > (1 - prior) * b))]
