"""Boundaries in the plane, by fitting a polynomial to the log-odds."""

import re

import numpy as np
from scipy.optimize import brentq
from scipy.special import logit

from tests.problems.solvers.ch02 import log_density
from tests.problems.solvers.reading import numbers, verdict


def log_odds(a, b, prior):
    """The log-odds of A as a function of x. Each class is a mean and a covariance."""
    return lambda x: log_density(x, *a) - log_density(x, *b) + logit(prior)


def fitted(odds):
    """The coefficients of x1², x2², x1, x2 and 1."""
    points = np.mgrid[-2:3, -2:3].reshape(2, -1).T
    return np.linalg.lstsq(np.c_[points**2, points, np.ones(25)], odds(points), rcond=None)[0]


def straight_boundary(story, questions):
    given = numbers(story)
    odds = log_odds((given[:2], given[4:8]), (given[2:4], given[4:8]), given[8])
    x = numbers(questions[3])
    if len(x) == 2:
        return [*fitted(odds)[2:], "A" if odds(x) > 0 else "B"]
    return [*fitted(odds)[2:], brentq(lambda up: odds([x[0], up]), -500, 500)]


def circular_boundary(story, questions):
    means = [numbers(pair) for pair in re.findall(r"\(-?[\d.]+, -?[\d.]+\)", story)]
    spreads = [float(size or 1) * np.eye(2) for size in re.findall(r"([\d.]*) ?I\$", story)]
    odds = log_odds(*zip(means, spreads, strict=True), numbers(story)[-1])
    axis = int("x_2" in questions[0])
    low, high = sorted(np.roots(fitted(odds)[[axis, axis + 2, 4]]))
    x = np.eye(2)[axis] * ((low + high) / 2 if "inside" in questions[2] else high + 1)
    return [(low + high) / 2, (high - low) / 2, "A" if odds(x) > 0 else "B"]


def which_conic(story, questions):
    given = numbers(story)
    terms = -2 * fitted(log_odds((given[:2], given[2:6]), (given[6:8], given[8:12]), given[12]))
    a1, a2, b1, b2, c = terms
    signs = np.sign(np.round([a1, a2], 9))
    kind = {0: "line", 1: "parabola", 2: "ellipse" if signs.sum() else "hyperbola"}
    curve = kind[np.count_nonzero(signs)]
    whole = np.linalg.det([[a1, 0, b1 / 2], [0, a2, b2 / 2], [b1 / 2, b2 / 2, c]])
    if (curve != "line" and abs(whole) < 1e-9) or (curve == "ellipse" and whole * a1 > 0):
        curve = "degenerate or empty"
    return [b1 if "b_1" in questions[0] else b2, c, curve]


def nearer_mean(story, questions):
    *means, sd, prior = numbers(story)
    a, b = np.reshape(means, (2, 2))
    odds = log_odds((a, sd**2 * np.eye(2)), (b, sd**2 * np.eye(2)), prior)
    step = brentq(lambda t: odds(a + t * (b - a)), -100, 100)
    x = numbers(questions[1])
    nearer_a = np.linalg.norm(x - a) < np.linalg.norm(x - b)
    return [np.linalg.norm(step * (b - a)), verdict(nearer_a == (odds(x) > 0))]
