"""Chapter 10: joint tables and independence."""

import re

import numpy as np

from tests.problems.solvers.reading import body, cells, numbers, prose, verdict


def probability(joint, question):
    """The question's P(... | ...), from an array with the axes X, Y, Z and the values 0, 1."""

    def mass(text):
        fixed = {name: int(value) for name, value in re.findall(r"([XYZ]) = ([01])", text)}
        return joint[tuple(fixed.get(name, slice(None)) for name in "XYZ")].sum()

    event = re.search(r"P\((.*?)\)", question)[1]
    return mass(event) / mass(event.partition(r"\mid")[2])


def printed_joint(story):
    """The table lists 1 before 0, and has a row for each value of Z."""
    joint = np.flip(body(story).T.reshape(2, 2, 2))
    assert np.isclose(joint.sum(), 1)
    return joint


def joint_table(story, questions):
    return [probability(printed_joint(story), question) for question in questions]


def independent_given(story, questions):
    joint = printed_joint(story)
    ranks = [np.linalg.matrix_rank(joint[:, :, z], tol=1e-9) for z in (0, 1)]
    return [*(probability(joint, question) for question in questions[:2]), verdict(max(ranks) == 1)]


def common_cause(story, questions):
    z = numbers(prose(story))[-1]
    x, y = body(story)[:, ::-1]
    joint = np.einsum("z,xz,yz->xyz", [1 - z, z], [1 - x, x], [1 - y, y])
    return [probability(joint, question) for question in questions]


def g_test(story, questions):
    counts, (header, *rows) = body(story), cells(story)
    row, column = re.findall(r'"(.+?)"', questions[0])
    shares = counts / counts.sum()
    across, down = shares.sum(axis=1), shares.sum(axis=0)
    expected = across[[r[0] for r in rows].index(row)] * down[header.index(column) - 1]
    entropies = [-np.log(p**p).sum() for p in (across, down, shares)]
    g = 2 * counts.sum() * (entropies[0] + entropies[1] - entropies[2])
    critical = numbers(prose(story))[-3:][(len(across) - 1) * (len(down) - 1) - 1]
    return [expected * counts.sum(), g, "yes" if g > critical else "no"]


def pooled_groups(story, questions):
    successes, tries = body(story)[:, ::2], body(story)[:, 1::2]
    rates = successes / tries
    overall = np.average(rates, weights=tries, axis=1)
    (winner,) = set(rates.argmax(axis=0))
    return [*overall, verdict(overall[winner] > overall[1 - winner])]
