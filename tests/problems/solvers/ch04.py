"""Costs, by comparing the risk of every action."""

import re

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit, ndtr

from tests.problems.solvers.ch03 import log_ratio
from tests.problems.solvers.reading import body, cells, numbers, prose, verdict


def least_risk(story, questions):
    names = [heading.split()[-1] for heading in cells(story)[0][2:]]
    table = body(story)
    risks = table[:, 0] @ table[:, 1:]
    asked = next(i for i, name in enumerate(names) if name in questions[0])
    best = risks.argmin()
    return [risks[asked], names[best], np.delete(table[:, 0], best).sum()][: len(questions)]


def cost_threshold(story, questions):
    *classes, prior = numbers(prose(story))
    extra = body(story) @ [1, -1]  # what deciding A costs more than deciding B, by truth

    def posterior(x):
        return expit(log_ratio(x, classes) + logit(prior))

    cut = brentq(lambda x: extra @ [posterior(x), 1 - posterior(x)], -200, 200)
    return [posterior(cut), np.exp(log_ratio(cut, classes)), cut][-len(questions) :]


def reject_option(story, questions):
    prior, rate_bad, rate_good, miss, alarm, fee = numbers(story)
    bad, good = re.findall(r"% of the (\w+)", story)
    losses = np.array([[0, alarm], [miss, 0], [fee, fee]])
    joint = np.array([prior * rate_bad, (1 - prior) * rate_good])
    risks = losses @ joint / joint.sum()
    if "posterior" in questions[2]:
        last = brentq(lambda p: losses[1] @ [p, 1 - p] - min(losses[::2] @ [p, 1 - p]), 0, 1)
    else:
        last = risks[:2].min()
    return [joint[0] / joint.sum(), [bad, good, "refer"][risks.argmin()], last]


def neyman_pearson(story, questions):
    mean_a, sd_a, mean_b, sd_b, limit = numbers(story)
    held = "AB".index(re.search(r"%[^$]*\$([AB])\$", story)[1])

    def errors(cut):
        return ndtr([(mean_a - cut) / sd_a, (cut - mean_b) / sd_b])

    cut = brentq(lambda x: errors(x)[held] - limit, -200, 200)
    return [cut, errors(cut)[1 - held]]


def two_settings(story, questions):
    *rates, prior, miss, alarm = numbers(story)[:7]
    false_alarms, hits = np.reshape(rates, (2, 2)).T
    mistakes = np.array([prior * (1 - hits), (1 - prior) * false_alarms])
    costs = [miss, alarm] @ mistakes
    return [*costs, verdict(mistakes.sum(axis=0).argmin() == costs.argmin())]
