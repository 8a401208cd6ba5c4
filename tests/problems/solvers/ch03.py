"""MAP decisions, by root finding on log densities."""

import re

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit, softmax

from tests.problems.solvers.reading import body, numbers, prose, verdict


def log_normal(x, mean, sd):
    return -(((x - mean) / sd) ** 2) / 2 - np.log(sd * np.sqrt(2 * np.pi))


def log_ratio(x, classes):
    """ln p(x | A) / p(x | B), from the mean and standard deviation of A, then those of B."""
    return log_normal(x, *classes[:2]) - log_normal(x, *classes[2:])


def map_threshold(story, questions):
    *classes, prior = numbers(story)
    cut = brentq(lambda x: log_ratio(x, classes) + logit(prior), -200, 200)
    priors = [expit(-log_ratio(numbers(asked)[0], classes)) for asked in questions[2:]]
    return [np.exp(log_ratio(cut, classes)), cut, *priors]


def two_thresholds(story, questions):
    *classes, prior = numbers(story)
    mean_a, sd_a, mean_b, sd_b = classes
    grid = np.arange(20.0)
    odds = np.polyfit(grid, log_ratio(grid, classes) + logit(prior), 2)
    low, high = sorted(np.roots(odds))
    k = ((low - mean_a) / sd_a) ** 2 - ((low - mean_b) / sd_b) ** 2
    x = (low + high) / 2 if "between" in questions[2] else low - 1
    return [k, low if "lower" in questions[1] else high, "A" if np.polyval(odds, x) > 0 else "B"]


def three_classes(story, questions):
    mean, sd, prior = body(story).T
    likelihood = log_normal(numbers(prose(story))[0], mean, sd)
    posterior = softmax(likelihood + np.log(prior))
    asked = "ABC".index(re.search(r"P\((\w)", questions[0])[1])
    return [posterior[asked], "ABC"[np.argmax(posterior if "MAP" in questions[1] else likelihood)]]


def waiting_times(story, questions):
    *taus, prior = numbers(story)[-3:]
    taus = np.array(taus)

    def densities(x):
        return np.exp(-x / taus) / taus

    cut = brentq(lambda x: densities(x) @ [prior, prior - 1], 0, 500)
    nodes, weights = np.polynomial.legendre.leggauss(20)
    called_a = cut / 2 * weights @ densities(cut / 2 * (nodes[:, None] + 1))
    a, b = densities(cut)
    return [a / b, cut, 1 - called_a[0] if "$A$" in questions[2] else called_a[1]]


def map_against_ml(story, questions):
    *classes, prior, x = numbers(story)
    evidence = log_ratio(x, classes)
    return [np.exp(evidence), verdict((evidence > 0) == (evidence + logit(prior) > 0))]
