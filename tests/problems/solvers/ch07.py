"""The Bayes error and its bounds, by enumerating rules and summing on a grid."""

from itertools import product

import numpy as np
from scipy.special import ndtr

from tests.problems.solvers.ch06 import log_masses
from tests.problems.solvers.reading import body, cells, numbers, prose, verdict


def bounds(overlap, prior):
    """The Bhattacharyya bounds. The lower is the error e that has e (1 - e) = upper²."""
    upper = np.sqrt(prior * (1 - prior)) * overlap
    return upper, np.roots([1, -1, upper**2]).min()


def gaussian_error(story, questions):
    mean_a, mean_b, *covariance = np.reshape(numbers(story), (4, 2))
    gap, covariance = mean_b - mean_a, np.array(covariance)

    def separation(direction):
        return abs(direction @ gap) / np.sqrt(direction @ covariance @ direction)

    best = separation(np.linalg.solve(covariance, gap))
    if "bound" in questions[2]:
        last = bounds(np.exp(log_masses([0, 1, best, 1]).mean(axis=0)).sum(), 0.5)[0]
    else:
        last = ndtr(-separation(np.eye(2)[int("x_2" in questions[2])]) / 2)
    return [best, ndtr(-best / 2), last]


def table_error(story, questions):
    prior, table = numbers(prose(story))[0], body(story)
    joint = table * [[prior], [1 - prior]]

    def error(rule):
        return 1 - sum(joint[decision, grade] for grade, decision in enumerate(rule))

    best = min(product([0, 1], repeat=table.shape[1]), key=error)
    seen = next(i for i, grade in enumerate(cells(story)[0][1:]) if grade in questions[0])
    wrong = 1 - joint[best[seen], seen] / joint[:, seen].sum()
    return [wrong, error(best), error(table.argmax(axis=0))][: len(questions)]


def bhattacharyya_bound(story, questions):
    *classes, prior = numbers(story)
    overlap = np.exp(log_masses(classes).mean(axis=0)).sum()
    upper, lower = bounds(overlap, prior)
    if "lower" in questions[2]:
        return [overlap, upper, lower]
    times = numbers(questions[2])[0]
    return [overlap, upper, bounds(overlap**times, prior)[0]]


def advertised_error(story, questions):
    prior, claimed = numbers(prose(story))
    overlap = np.dot(*np.sqrt(body(story)))
    upper, lower = bounds(overlap, prior)
    return [overlap, upper, lower, verdict(claimed < lower)]
