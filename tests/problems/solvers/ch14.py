"""Chapter 14: classifying text."""

import re

import numpy as np

from tests.problems.solvers.ch09 import named_class
from tests.problems.solvers.reading import body, cells, numbers, prose, verdict


def quoted(text):
    return re.findall(r'"(.+?)"', text)


def multinomial_text(story, questions):
    alpha, prior = numbers(prose(story))
    padded = body(story) + alpha
    shares = dict(zip(cells(story)[0][1:], padded.T / padded.sum(axis=1), strict=True))
    belief = np.array([prior, 1 - prior])
    for word in quoted(story)[-1].split():
        belief = belief * shares[word] / (belief @ shares[word])
    word = quoted(questions[0])[0]
    return [shares[word][named_class(questions[0])], belief[named_class(questions[1])]]


def bernoulli_text(story, questions):
    (alpha,) = numbers(prose(story))
    texts, holding = np.hsplit(body(story), [1])
    present = np.isin(cells(story)[0][2:], quoted(story)[-1].split())
    agreeing = np.where(present, holding, texts - holding) + alpha
    differing = np.where(present, texts - holding, holding) + alpha
    likelihood = (agreeing / (agreeing + differing)).prod(axis=1)
    joint = texts.ravel() * likelihood
    return [likelihood[named_class(questions[0])], joint[named_class(questions[1])] / joint.sum()]


def word_weights(story, questions):
    prior, *uses = numbers(prose(story))
    shares = dict(zip(cells(story)[0][1:], body(story).T / 1000, strict=True))
    joint = np.array([prior, 1 - prior])
    for word, times in zip(quoted(story), uses, strict=True):
        joint *= shares[word] ** times
    asked, log_odds = named_class(questions[1]), np.log(joint[0] / joint[1])
    if "temperature" in questions[1]:
        softened = joint ** (1 / numbers(questions[1])[0])
        return [log_odds, softened[asked] / softened.sum()]
    share = shares[quoted(questions[1])[0]]
    for more in range(100):
        longer = joint * share**more
        if longer[asked] > longer[1 - asked] * (1 + 1e-9):
            return [log_odds, more]


def telling_word(story, questions):
    size, alpha = numbers(prose(story))
    lengths, uses = body(story).T
    others = lengths - uses + (size - 1) * alpha
    shares = (uses + alpha) / (uses + alpha + others)
    return [*shares, verdict(shares.argmax() == uses.argmax())]
