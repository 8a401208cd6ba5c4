"""Chapter 11: graphs and the Markov assumption."""

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from numpy.linalg import matrix_power

from bayeslab import data
from bayeslab.graphical import DAG
from bayeslab.workbook.exercise import Choice, Example, Function, Mistake, Value

_BANDS = [3500, 4000, 4500, 5000]


def _count(rows: Callable[[list[int]], int], fixed: int) -> Callable[[Any, Any], int]:
    """A count of parameters, from a table's number of rows and the fixed entries in each."""
    return lambda sizes, parents: sum(
        rows([sizes[parent] for parent in parents[node]]) * (size - fixed)
        for node, size in sizes.items()
    )


def _price_and_festival(p_shortage: float, p_festival: float, high: Any) -> Any:
    """P(high price, festival) and P(high price, no festival)."""
    return (p_shortage * high[0] + (1 - p_shortage) * high[1]) * [p_festival, 1 - p_festival]


def _festival(p_shortage: float, p_festival: float, high: Any) -> Any:
    return _normalised(_price_and_festival(p_shortage, p_festival, high))[0]


def _normalised(weights: Any) -> Any:
    return weights / weights.sum()


def _first_given_last(prior: Any, step: Any, n: int, last: int) -> Any:
    return _normalised(prior * matrix_power(step, n)[:, last])


def _nodes(names: Any) -> set[str]:
    """A set of names, in which `High_price` is `high price`."""
    listed = [names] if isinstance(names, str) else names
    return {" ".join(name.lower().replace("_", " ").split()) for name in listed}


def _without_extras(names: Any) -> set[str]:
    """The names that matter: the price is observed already, and complaints lie on no path."""
    return _nodes(names) - {"high price", "complaints"}


def _graph(edges: Any) -> DAG:
    return edges if isinstance(edges, DAG) else DAG(edges)


def _opening_fault(edges: Any) -> str | None:
    graph = _graph(edges)
    if absent := [name for name in "XYZ" if name not in graph.nodes]:
        return f'The graph has no node `"{absent[0]}"`. Use capital letters for X, Y and Z.'
    if graph.d_separated("X", "Y", "Z"):
        return (
            "X and Y are still d-separated given Z. Which nodes open a collider when you "
            "observe them?"
        )
    return None


def _touches(edges: Any) -> bool:
    return any(set(edge) in ({"X", "Z"}, {"Y", "Z"}) for edge in _graph(edges).edges)


def _sexing_errors(group: list[str], fit_on: str, test_on: str) -> int:
    """The errors of calling each bird by P(sex) P(mass | group), with Laplace smoothing."""
    birds = data.penguins().dropna(subset=["sex", "body_mass_g"])
    birds["mass"] = np.digitize(birds.body_mass_g, _BANDS)
    fitted, tested = birds.query(fit_on), birds.query(test_on)
    scores = []
    for sex in ("female", "male"):
        own = fitted[fitted.sex == sex]
        alike = (tested[group].to_numpy()[:, None] == own[group].to_numpy()).all(axis=2)
        as_heavy = alike & (tested.mass.to_numpy()[:, None] == own.mass.to_numpy())
        scores.append((len(own) + 1) * (as_heavy.sum(axis=1) + 1) / (alike.sum(axis=1) + 5))
    return int(((scores[1] > scores[0]) != (tested.sex == "male")).sum())


_EARLY, _LATE = "year < 2009", "year == 2009"
_LATE_BIRDS = len(data.penguins().dropna(subset="sex").query(_LATE))
_HIGH = np.array([[0.95, 0.8], [0.7, 0.05]])
_TWO_STATES = np.array([[0.6, 0.4], [0.1, 0.9]])
_THREE_STATES = np.array([[0.7, 0.2, 0.1], [0.3, 0.4, 0.3], [0.05, 0.15, 0.8]])

EXERCISES = [
    Value(
        "not_below",
        {"storm", "festival", "jam"},
        canonical=_nodes,
        mistakes=[
            Mistake(
                {"storm"},
                "That is its only ancestor. A node can be a non-descendant without being an ancestor.",
            ),
            Mistake(
                {"festival", "jam"},
                "A parent is a non-descendant too: no arrow leads from `shortage` back to it.",
            ),
            Mistake(
                {"storm", "festival", "jam", "complaints"},
                "You have left out only its child. A child's children are descendants too.",
            ),
            Mistake(
                {"storm", "festival"},
                "One is missing. Sharing a parent does not make a node a descendant: only a route along the arrows does.",
            ),
            Mistake(
                {"storm", "festival", "jam", "shortage"},
                "Nearly. We count only the other nodes, and not the node itself.",
            ),
            Mistake({"high price", "complaints"}, "Those are its descendants."),
        ],
        hints=["Cross out `shortage`, and every node that you can reach from it along the arrows."],
    ),
    Value(
        "p_day",
        2 * 9 * 8 * 8 * 4 * 3 / 10**6,
        probability=True,
        mistakes=[
            Mistake(
                0.2 * 0.9 * 0.8 * 0.8,
                "You have left out `jam` and `complaints`. That they did not happen is part of the day, and has a probability too.",
            ),
            Mistake(
                0.2 * 0.8 * 0.8 * 0.4 * 0.3,
                "One factor is missing. The absence of a festival has a probability of its own.",
            ),
            Mistake(
                0.2 * 0.9 * 0.8 * 0.8 * 0.6 * 0.7,
                "That is a day with a jam and with complaints. `p_true` gives the probability of true.",
            ),
            Mistake(
                0.2 * 0.9 * 0.8 * 0.7 * 0.25 * 0.3,
                "You have swapped rows and columns, or taken index 1 to mean true. In both square tables, the column is chosen by the festival, and true comes first.",
            ),
            Mistake(
                0.9 * 0.8 * 0.8 * 0.4 * 0.3,
                "That is the probability given a storm. The storm needs its own factor.",
            ),
            Mistake(
                0.2 * 0.8 * 0.8,
                "That has factors only for what happens. A node that is false has a probability too.",
            ),
            Mistake(
                0.2 * 0.9 * 0.1 * 0.7 * 0.25 * 0.9,
                "You have taken index 1 to mean true, as Python does. In `p_true`, true comes first, at index 0.",
            ),
            Mistake(
                0.2 * 0.9 * 0.1 * 0.8 * 0.4 * 0.9,
                "For `shortage` and `complaints`, you have taken index 1 to mean true. In those lists too, true comes first.",
            ),
            Mistake(
                0.8 * 0.1 * 0.9 * 0.3 * 0.75 * 0.1,
                "That is the opposite day, with true and false exchanged at every node. Have you taken index 1 to mean true? In the network's tables, true comes first.",
            ),
        ],
        hints=[
            "You need six factors, one for each node, whether the node is true or false.",
            "With a storm and no festival, P(jam) is in row 0 and column 1. You want its complement.",
        ],
    ),
    Function(
        "count_parameters",
        _count(prod, 1),
        [
            ({"a": 2, "b": 2, "c": 2}, {"a": [], "b": ["a"], "c": ["b"]}),
            ({"a": 3, "b": 4, "c": 5}, {"a": [], "b": [], "c": ["a", "b"]}),
            ({"c": 3, "x": 2, "y": 4, "z": 2}, {"c": [], "x": ["c"], "y": ["c", "x"], "z": []}),
        ],
        mistakes=[
            Mistake(
                _count(prod, 0),
                "That counts every entry. Each row sums to 1, so how many of its entries can you choose freely?",
            ),
            Mistake(
                lambda sizes, parents: _count(prod, 0)(sizes, parents) - len(sizes),
                "You have taken 1 from each table. A conditional table sums to 1 in every row.",
            ),
            Mistake(
                _count(lambda own: sum(own) or 1, 1),
                "You have added the parents' numbers of states. The table needs a row for every combination of them.",
            ),
            Mistake(
                _count(lambda own: prod(own) if own else 0, 1),
                "A node with no parents still has a table, with one row.",
            ),
            Mistake(
                lambda sizes, parents: sum(2 ** len(own) for own in parents.values()),
                "That is right when every node has two states. Use `sizes`.",
            ),
            Mistake(
                lambda sizes, parents: prod(sizes.values()) - 1,
                "That is the count for the whole joint table. A network has one small table for each node.",
            ),
        ],
        hints=[
            "For one node: how many rows has its table, and how many free numbers are in a row?",
            "The rows number the product of the parents' sizes. `np.prod([])` is 1.",
        ],
    ),
    Choice(
        "traders_news",
        "c",
        mistakes=[
            Mistake(
                "a",
                "Both raise the price, but that does not make them go together. With a shortage known, do you still need a festival to account for the price?",
            ),
            Mistake(
                "b",
                "They are independent while the price is unknown. But you have seen the price. What kind of node is it?",
            ),
            Mistake(
                "d", "Does anything in the tables prevent a shortage on the day of a festival?"
            ),
        ],
        hints=[
            "Why did you suspect a festival in the first place?",
            "In a shortage, the price is likely to be high with or without a festival.",
        ],
    ),
    Function(
        "festival_given_price",
        _festival,
        [
            (0.24, 0.1, _HIGH),
            (1.0, 0.1, _HIGH),
            (0.0, 0.3, _HIGH),
            (0.6, 0.45, np.array([[0.9, 0.2], [0.5, 0.3]])),
        ],
        mistakes=[
            Mistake(
                lambda s, f, high: _price_and_festival(s, f, high)[0],
                "That is P(festival, high price). Divide by the probability of what you have seen.",
            ),
            Mistake(
                lambda s, f, high: _festival(s, f, high.T),
                "You have read `high` transposed. Its rows are the shortage, and its columns the festival.",
            ),
            Mistake(
                lambda s, f, high: _festival(f, s, high.T),
                "That is the posterior of the shortage. Which axis should be summed out?",
            ),
            Mistake(
                lambda s, f, high: _festival(0.5, f, high),
                "You have summed over the shortage without weighting its two values. Where does `p_shortage` enter?",
            ),
            Mistake(
                lambda s, f, high: _festival(s, f, high[::-1, ::-1]),
                "You have taken index 1 to mean true. In these tables true comes first.",
            ),
            Mistake(
                lambda s, f, high: _festival(s, f, high[::-1]),
                "For the shortage, you have taken index 1 to mean true. A shortage is row 0 of `high`.",
            ),
            Mistake(
                lambda s, f, high: _festival(s, f, high[:, ::-1]),
                "For the festival, you have taken index 1 to mean true. A festival is column 0 of `high`.",
            ),
            Mistake(
                lambda s, f, high: 1 - _festival(s, f, high),
                "That is the probability of no festival. Have you taken index 1 to mean true in the last step?",
            ),
            Mistake(
                lambda s, f, high: _festival(1 - s, 1 - f, high),
                "In the probabilities of the two causes, you have taken index 1 to mean true. Put true first, as `high` does.",
            ),
            Mistake(
                lambda s, f, high: s * high[0, 0] + (1 - s) * high[1, 0],
                "That is the likelihood, P(high price | festival). Bayes' rule turns it round.",
            ),
        ],
        hints=[
            "For each of the four pairs (s, f), the joint with a high price is P(s) P(f) high[s, f].",
            "Add the two that have a festival, and divide by the sum of all four.",
        ],
    ),
    Value(
        "also_observe",
        {"storm", "festival"},
        canonical=_without_extras,
        mistakes=[
            Mistake(
                {"storm"},
                "That would do if the price were unknown. But `high price` is a collider on the other path, and you have observed it.",
            ),
            Mistake(
                {"festival"},
                "That blocks the path through the price. There is a shorter one, through a common cause.",
            ),
            Mistake(
                {"jam"},
                "`jam` is one of the two nodes in question. Choose among the nodes on the paths between them.",
            ),
            Mistake(
                set(),
                "Both paths are still open. Observing a collider, or its descendant, does not block the path at that collider.",
            ),
        ],
        hints=[
            "Write out both paths from `shortage` to `jam`, with their arrows.",
            "A path is blocked if any one node blocks it. Look for a fork on each.",
        ],
    ),
    Example(
        "my_edges",
        _opening_fault,
        form='a list of (parent, child) pairs with no cycle, such as `[("X", "W"), ("W", "Y")]`',
        mistakes=[
            Mistake(
                [("X", "Z"), ("Y", "Z")],
                "An edge joins Z to X or to Y. The claim has retreated from that case: put another node between them.",
                when=_touches,
            ),
            Mistake(
                [("X", "W"), ("W", "Y"), ("W", "Z")],
                "A path between X and Y is open before anything is observed. What kind of node blocks a path while it is unobserved?",
                when=lambda edges: not _graph(edges).d_separated("X", "Y"),
            ),
            Mistake(
                [("X", "W"), ("Y", "W"), ("Z", "W")],
                "Z has no parents, so it is neither a collider nor below one. Observing another cause of a collider does not open it.",
                when=lambda edges: not _graph(edges).parents("Z"),
            ),
        ],
        hints=[
            "Start with a collider between X and Y, and give it another name than Z.",
            "Read the second rule of blocking again, to its end.",
        ],
        praise="Observing Z opens a path between two nodes that it does not touch.",
    ),
    Value(
        "festival_blanket",
        {"high price", "jam", "shortage", "storm"},
        canonical=_nodes,
        mistakes=[
            Mistake(
                {"high price", "jam"},
                "Those are its children. Each is a collider: what else could account for it?",
            ),
            Mistake(
                {"high price", "jam", "shortage"},
                "You have the other parent of one child. What about the other child?",
            ),
            Mistake(
                {"high price", "jam", "storm"},
                "You have the other cause of a jam. The price has another cause too.",
            ),
            Mistake(
                {"high price", "jam", "complaints"},
                "Those are its descendants. A blanket stops at the children, and takes in their other parents.",
            ),
            Mistake(
                {"high price", "jam", "shortage", "storm", "complaints"},
                "One of those is not needed. Which one tells you nothing more, once you know its parent?",
            ),
            Mistake(
                {"high price", "jam", "shortage", "storm", "festival"},
                "Nearly. A node is not part of its own blanket.",
            ),
        ],
        hints=["Find the factors that mention `festival`, and list the other variables in them."],
    ),
    Function(
        "first_given_last",
        _first_given_last,
        [
            (np.array([0.3, 0.7]), _TWO_STATES, 1, 0),
            (np.array([0.5, 0.5]), _TWO_STATES, 3, 1),
            (np.array([0.2, 0.5, 0.3]), _THREE_STATES, 2, 2),
            (np.array([0.6, 0.1, 0.3]), _THREE_STATES, 8, 0),
        ],
        mistakes=[
            Mistake(
                lambda prior, step, n, last: prior @ matrix_power(step, n),
                "That is the forecast for day n. You have seen day n, and the question is about day 0.",
            ),
            Mistake(
                lambda prior, step, n, last: _first_given_last(prior, step.T, n, last),
                "You have used `step` transposed. Its rows are today, and its columns tomorrow.",
            ),
            Mistake(
                lambda prior, step, n, last: _first_given_last(prior, step, n + 1, last),
                "You have taken one step too many. With n = 1 there is no day in between to sum out.",
            ),
            Mistake(
                lambda prior, step, n, last: _first_given_last(prior, step, n - 1, last),
                "You have taken one step too few. There are n edges between day 0 and day n.",
            ),
            Mistake(
                lambda prior, step, n, last: _normalised(matrix_power(step, n)[:, last]),
                "You have normalised the likelihood alone. Where does the prior enter?",
            ),
            Mistake(
                lambda prior, step, n, last: prior * matrix_power(step, n)[:, last],
                "That is the joint probability with the observation. A posterior sums to 1.",
            ),
            Mistake(
                lambda prior, step, n, last: _normalised(prior * step[:, last] ** n),
                "`**` works entry by entry. Summing over a day in between is a matrix product.",
            ),
        ],
        hints=[
            "For n = 1 the likelihood of each state of day 0 is `step[:, last]`.",
            "If v[j] is the likelihood given state j tomorrow, then given state i today it is Σ_j step[i, j] v[j].",
            "When you reach day 0, multiply by the prior and normalise.",
        ],
        praise="Try a large n. If `step` has no zeros, the chain forgets, and the posterior returns to the prior.",
    ),
    Choice(
        "small_catch",
        "c",
        mistakes=[
            Mistake(
                "a",
                "A true graph does not give true tables: they must be estimated. Which model has more of them to fill?",
            ),
            Mistake(
                "b",
                "The lead does shrink, but look at how far. The linked model has about two parameters for every fish. What is in a row of its table that no fish has reached?",
            ),
        ],
        hints=[
            "Compare the numbers of parameters with the number of fish.",
            "The linked table of weight has 14 rows. How many fish will each row get?",
        ],
    ),
    Value(
        "collider_errors",
        _sexing_errors(["species"], _EARLY, _LATE),
        mistakes=[
            Mistake(
                _sexing_errors([], _EARLY, _LATE),
                "That is what mass alone achieves. In the collider, both `species` and `sex` are parents of `mass`.",
            ),
            Mistake(
                _sexing_errors(["species"], _EARLY, _EARLY),
                "That counts mistakes on the birds that you fitted. Test on `late`.",
            ),
            Mistake(
                _sexing_errors(["species"], _EARLY, _LATE) / _LATE_BIRDS,
                "That is the error rate. Give the number of birds.",
            ),
            Mistake(
                _LATE_BIRDS - _sexing_errors(["species"], _EARLY, _LATE),
                "That is the number of birds that it gets right.",
            ),
        ],
        hints=[
            "Each edge is a pair (parent, child), and both arrows point at `mass`.",
            "Only the list of edges differs from the cell above.",
        ],
    ),
]
