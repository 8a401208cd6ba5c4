"""The Gaussian, by linear algebra and sums on a grid."""

import re

import numpy as np
from scipy.special import ndtr

from tests.problems.solvers.reading import body, numbers, verdict


def log_density(x, mean, covariance):
    """A Gaussian's log density at each row of x, as a product along its principal axes."""
    variances, axes = np.linalg.eigh(np.reshape(covariance, (2, 2)))
    along = (np.asarray(x) - mean) @ axes
    return -(along**2 / variances + np.log(2 * np.pi * variances)).sum(axis=-1) / 2


def gaussian_density(story, questions):
    given = numbers(story)
    peak, there = log_density([given[:2], numbers(questions[0])], given[:2], given[2:])
    return [2 * (peak - there), -there if r"\ln" in questions[1] else np.exp(there)]


def ellipse_axes(story, questions):
    root = np.linalg.cholesky(np.reshape(numbers(story), (2, 2)))
    axes, lengths, _ = np.linalg.svd(root)
    rows = root / np.linalg.norm(root, axis=1, keepdims=True)
    last = axes[1, 0] / axes[0, 0] if "slope" in questions[2] else rows[0] @ rows[1]
    return [lengths[0] ** 2, numbers(questions[1])[0] * lengths[0], last]


def conditional_gaussian(story, questions):
    *given, seen = numbers(story)
    grid = np.linspace(-40, 60, 1001)
    points = np.column_stack([grid, grid])
    points[:, int(re.search(r"x_(\d) = ", story)[1]) - 1] = seen
    weights = np.exp(log_density(points, given[:2], given[2:]))
    mean = np.average(grid, weights=weights)
    variance = np.average((grid - mean) ** 2, weights=weights)
    below = ndtr((numbers(questions[2])[0] - mean) / np.sqrt(variance))
    return [mean, variance, below if "<" in questions[2] else 1 - below]


def estimate_covariance(story, questions):
    first, second = (np.cov(body(story), bias="unbiased" not in asked) for asked in questions)
    return [first[0, 0], second[0, 1]]


def possible_covariance(story, questions):
    covariance = np.reshape(numbers(story), (2, 2))
    terms = re.findall(r"(-?)\s*(\d*)\s*x_\d", questions[0])
    weights = np.array([float(sign + (size or "1")) for sign, size in terms])
    possible = np.allclose(covariance, covariance.T) and np.linalg.eigvalsh(covariance)[0] > -1e-9
    return [weights @ covariance @ weights, verdict(possible)]
