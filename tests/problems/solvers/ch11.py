"""Chapter 11: Bayesian networks."""

import re
from math import prod

import networkx as nx
import numpy as np

from tests.problems.solvers.ch10 import probability
from tests.problems.solvers.reading import body, numbers, prose, verdict


def network(story):
    return nx.DiGraph(re.findall(r"(\w) → (\w)", story))


def letters(text):
    return re.findall(r"\b[A-F]\b", text)


def d_separation(story, questions):
    graph = network(story)
    return [
        verdict(nx.is_d_separator(graph, {one}, {other}, set(given)))
        for one, other, *given in map(letters, questions)
    ]


def reading_a_network(story, questions):
    graph = network(story)
    large, size = re.search(r"\b([A-F]) has (\d+)", story).groups()
    sizes = dict.fromkeys(graph, 2) | {large: int(size)}
    rows = {node: prod(sizes[parent] for parent in graph.pred[node]) for node in graph}
    free = sum(rows[node] * sizes[node] - rows[node] for node in graph)
    (node,) = set(letters(questions[2]))
    if "blanket" in questions[2]:
        named = set(nx.moral_graph(graph)[node])
    else:
        parents = set(graph.pred[node])
        others = set(graph) - parents - {node}
        named = {other for other in others if nx.is_d_separator(graph, {node}, {other}, parents)}
    return [prod(sizes.values()) - 1, free, named]


def explaining_away(story, questions):
    *_, x, _, y = numbers(prose(story))
    z = np.flip(body(story).reshape(2, 2))
    joint = np.einsum("x,y,zxy->xyz", [1 - x, x], [1 - y, y], [1 - z, z])
    return [probability(joint, question) for question in questions]


def along_a_chain(story, questions):
    x = numbers(prose(story))[-1]
    y, z = body(story)[:, ::-1]
    joint = np.einsum("x,yx,zy->xyz", [1 - x, x], [1 - y, y], [1 - z, z])
    return [probability(joint, question) for question in questions]
