"""Chapter 15: Parzen windows and nearest neighbours."""

import re
from math import dist
from statistics import NormalDist

import numpy as np
from scipy.optimize import brentq

from tests.problems.solvers.ch08 import training_values
from tests.problems.solvers.reading import body, numbers, verdict


def parzen_windows(story, questions):
    *_, width, prior = numbers(story)
    x = numbers(questions[0])[-1]

    def window(value):
        if "box" in story:
            return (abs(value - x) < width / 2) / width
        return NormalDist(x, width).pdf(value)

    a, b = (np.mean([window(value) for value in values]) for values in training_values(story))
    return [a, b, prior * a / (prior * a + (1 - prior) * b)]


def nearest_neighbours(story, questions):
    text, figure = story.rsplit("\n\n", 1)
    k = int(numbers(text)[-1])
    runs = re.findall(r"(?:\(\d+, \d+\)(?:, )?)+", figure)
    a, b, (new,) = (np.reshape(numbers(run), (-1, 2)) for run in runs)
    away = [np.array([dist(point, new) for point in points]) for points in (a, b)]
    radius = np.sort(np.concatenate(away))[k - 1]
    inside = np.array([(distances <= radius + 1e-9).sum() for distances in away])
    assert inside.sum() == k
    prior = numbers(questions[2])[-1]
    joint = inside / [len(a), len(b)] / (np.pi * radius**2) * [prior, 1 - prior]
    return [radius, inside[0] / k, joint[0] / joint.sum()]


def cover_hart(story, questions):
    shares, a = body(story)
    posteriors = np.array([a, 1 - a])
    bayes = 1 - shares @ posteriors.max(axis=0)
    agreement = np.einsum("r,cr,cr", shares, posteriors, posteriors)

    def worst(error):
        return 1 - error**2 - (1 - error) ** 2

    seen = numbers(questions[2])
    last = brentq(lambda error: worst(error) - seen[0], 0, 0.5) if seen else worst(bayes)
    return [bayes, 1 - agreement, last]


def neighbours_and_units(story, questions):
    new, *cases, deviations = body(story)
    raw = [dist(new, case) for case in cases]
    scaled = [dist(new / deviations, case / deviations) for case in cases]
    return [*scaled, verdict(np.argmin(raw) == np.argmin(scaled))]
