"""Chapter 8: fitting a classifier, and judging it."""

import re

import numpy as np
from scipy.optimize import brentq

from tests.problems.solvers.reading import body, cells, numbers, verdict


def training_values(story):
    return [np.array(numbers(run)) for run in re.findall(r"\d+(?:, \d+)+", story)]


def lda_by_hand(story, questions):
    a, b = training_values(story)
    in_a = np.repeat([1.0, 0.0], [len(a), len(b)])
    means, squares, *_ = np.linalg.lstsq(np.c_[in_a, 1 - in_a], np.r_[a, b], rcond=None)
    variance = squares[0] / len(in_a)

    def log_odds(x):
        scores = np.log([len(a), len(b)]) - (x - means) ** 2 / (2 * variance)
        return scores[0] - scores[1]

    at = numbers(questions[1])
    return [variance, log_odds(at[-1]) if at else brentq(log_odds, -1000, 1000)]


def count_parameters(story, questions):
    classes, features = map(int, numbers(story))
    means = classes * features
    triangle = len(np.triu_indices(features)[0])
    second = classes * features if "diagonal" in questions[1] else triangle
    # Deal rows to the classes in turn. Each but a class's first adds one to the rank.
    rank = sum if "pooled" in questions[2] else min
    sizes = [1] * classes
    while rank(size - 1 for size in sizes) < features:
        sizes[sum(sizes) % classes] += 1
    return [means + classes * triangle, means + second, sum(sizes)]


def confusion_matrix(story, questions):
    counts = body(story)
    wrong = np.repeat([0, 1, 1, 0], counts.ravel().astype(int))
    share = numbers(questions[2])[0]
    there = counts / counts.sum(axis=1, keepdims=True) * [[share], [1 - share]]
    last = 1 - there.trace() if "error" in questions[2] else there[0, 0] / there[:, 0].sum()
    return [wrong.mean(), wrong.std() / np.sqrt(len(wrong)), last]


def log_loss(story, questions):
    happened = np.array(cells(story)[0][1:]) == "yes"
    on_truth = np.where(happened, body(story), 1 - body(story))
    losses = -np.log(on_truth.prod(axis=1)) / len(happened)
    hits = (on_truth > 0.5).sum(axis=1)
    assert hits[0] != hits[1]
    return [*losses, verdict(hits.argmax() == losses.argmin())]
