"""Chapter 13: estimating parameters."""

import re
from math import factorial

import numpy as np
from scipy.optimize import brentq

from tests.problems.solvers.reading import body, cells, numbers, verdict

# Gauss-Legendre points on (0, 1), on which the sum of a polynomial is its integral.
NODES, WIDTHS = np.polynomial.legendre.leggauss(64)
GRID, WIDTHS = (NODES + 1) / 2, WIDTHS / 2


def normalised(heights):
    return heights * WIDTHS / (heights @ WIDTHS)


def peak(log_density, top):
    """Where the slope is zero, between 0 and top."""
    return brentq(lambda t: log_density(t + 1e-7) - log_density(t - 1e-7), 1e-4, top - 1e-4)


def beta_posterior(story, questions):
    tries, successes, a, b = numbers(story)

    def density(q):
        return q ** (a - 1) * (1 - q) ** (b - 1) * q**successes * (1 - q) ** (tries - successes)

    weights = normalised(density(GRID))
    mean = weights @ GRID
    spread = np.sqrt(weights @ (GRID - mean) ** 2)
    last = spread if "deviation" in questions[2] else weights @ GRID**2
    return [peak(lambda q: np.log(density(q)), 1), mean, last]


def mean_posterior(story, questions):
    noise, centre, width, readings, average = numbers(story)
    mu = centre + width * np.linspace(-20, 20, 2001)
    weights = np.exp(-(((mu - centre) / width) ** 2 + readings * ((average - mu) / noise) ** 2) / 2)
    mean = np.average(mu, weights=weights)
    variance = np.average((mu - mean) ** 2, weights=weights)
    if "predictive" in questions[2]:
        return [mean, variance, np.average(mu**2 + noise**2, weights=weights) - mean**2]
    return [mean, variance, mean + numbers(questions[2])[-1] * np.sqrt(variance)]


def ml_estimate(story, questions):
    data = numbers(re.search(r"\d+(?:, \d+)+", story)[0])
    limit = int(numbers(questions[1])[-1])
    points, widths, top = range(limit + 1), np.ones(limit + 1), 20
    if "x!" in story:
        model = poisson
    elif "lambda" in story:
        model, points, widths = exponential, limit * GRID, limit * WIDTHS
    else:
        model, top = geometric, 1
    best = peak(lambda t: sum(np.log(model(x, t)) for x in data), top)
    below = widths @ [model(x, best) for x in points]
    return [best, 1 - below if ">" in questions[1] else below]


def poisson(x, rate):
    return rate**x * np.exp(-rate) / factorial(int(x))


def exponential(x, rate):
    return rate * np.exp(-rate * x)


def geometric(x, q):
    return (1 - q) ** (x - 1) * q if x else 0


def dirichlet_prior(story, questions):
    asked = np.array([f'"{name}"' in questions[0] for name in cells(story)[0][1:]])
    (seen, a), (unseen, b) = (body(story)[:, side].sum(axis=1) for side in (asked, ~asked))
    prior = GRID ** (a - 1) * (1 - GRID) ** (b - 1)
    before = normalised(prior) @ GRID
    after = normalised(prior * GRID**seen * (1 - GRID) ** unseen) @ GRID
    share = seen / (seen + unseen)
    return [share, after, verdict(abs(after - share) < abs(after - before))]
