"""Distances, from their definitions as norms, sums and integrals."""

import numpy as np

from tests.problems.solvers.ch03 import log_normal
from tests.problems.solvers.reading import body, cells, numbers, verdict


def log_masses(classes):
    """Two Gaussians (mean, sd, mean, sd) as the log probabilities of the cells of a grid."""
    grid, step = np.linspace(-40, 60, 401, retstep=True)
    return np.array([log_normal(grid, *classes[:2]), log_normal(grid, *classes[2:])]) + np.log(step)


def three_rulers(story, questions):
    x, y = np.reshape(numbers(story), (2, -1))
    order = numbers(questions[2])
    last = np.linalg.norm(x - y, order[0]) if order else round(np.linalg.norm(x - y, np.inf))
    return [round(np.linalg.norm(x - y, 1)), np.linalg.norm(x - y), last]


def kl_both_ways(story, questions):
    a, b = np.log(body(story)) if cells(story) else log_masses(numbers(story))
    return [np.exp(a) @ (a - b), np.exp(b) @ (b - a)]


def better_feature(story, questions):
    first, second = (np.exp(log_masses(row).mean(axis=0)) for row in body(story))
    alone = [-np.log(first.sum()), -np.log(second.sum())]
    if "which" in questions[2].lower():
        return [*alone, ["first", "second"][np.argmax(alone)]]
    return [*alone, -np.log(np.outer(first, second).sum())]


def two_rulers(story, questions):
    mean_a, mean_b, *covariance, x = np.reshape(numbers(story), (5, 2))
    gaps = np.column_stack([x - mean_a, x - mean_b])
    squared = (np.linalg.solve(np.linalg.cholesky(covariance), gaps) ** 2).sum(axis=0)
    return [*squared, verdict(squared.argmin() == np.linalg.norm(gaps, axis=0).argmin())]
