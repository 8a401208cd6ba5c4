"""Graphs and the Markov assumption."""

from itertools import combinations, islice

from bayeslab._messages import in_words
from bayeslab.graphical.dag import DAG
from bayeslab.workbook.bank.shared_steps import posterior_of
from bayeslab.workbook.problems.catalogue import problem
from bayeslab.workbook.problems.draft import Draft
from bayeslab.workbook.problems.drawings import Graph
from bayeslab.workbook.problems.notation import table
from bayeslab.workbook.problems.problem import COUNT, PROBABILITY
from bayeslab.workbook.problems.terms import given, product, total

SHAPES = [  # each has seven arrows among six nodes
    "02 12 13 24 34 35 45",
    "01 02 13 23 24 35 45",
    "02 03 13 24 34 15 45",
    "01 02 13 23 34 35 25",
    "02 12 23 24 14 35 45",
]
SYSTEMS = [
    "The nodes of this network are faults and warning lights of an engine.",
    "The nodes of this network are genes, which switch one another on or off.",
    "The nodes of this network are the habits, illnesses and symptoms of a patient.",
]


def drawn_graph(w: Draft) -> DAG:
    """Its shape is the same in each version of an exam, but its letters are not."""
    names = w.shuffled("ABCDEF")
    return DAG([(names[int(a)], names[int(b)]) for a, b in map(list, w.variant(*SHAPES).split())])


def why_blocked(graph: DAG, path: list[str], seen: list[str]) -> str:
    node = graph.blockers(path, seen)[0]
    reason = (
        "it is observed"
        if node in seen
        else "it is a collider, and neither it nor a descendant is observed"
    )
    return f"{graph.format_path(path)} is blocked at {node}: {reason}."


@problem("d-separation")
def d_separation(w: Draft) -> None:
    graph = drawn_graph(w)
    w.tell(f"{w.case(*SYSTEMS)} Judge each claim by the paths between its two nodes.", Graph(graph))
    apart = [pair for pair in combinations("ABCDEF", 2) if not {pair, pair[::-1]} & {*graph.edges}]
    for size, (x, y) in zip((1, 2, 2), islice(w.shuffled(apart), 3), strict=True):
        seen = sorted(w.shuffled(sorted({*"ABCDEF"} - {x, y}))[:size])
        w.claim(
            f"{x} and {y} are d-separated, given {in_words(seen)}.",
            "List every path, along or against the arrows. Observing blocks a chain or a fork, but opens a collider.",
        )
        if path := graph.open_path(x, y, seen):
            opened = [
                n
                for a, n, b in zip(path, path[1:], path[2:], strict=False)
                if {a, b} <= {*graph.parents(n)}
            ]
            reasons = [
                f"The collider {n} is {'observed' if n in seen else 'opened by an observed descendant'}."
                for n in opened
            ]
            because = " ".join(
                [
                    f"The path {graph.format_path(path)} is open. It passes no observed chain or fork.",
                    *reasons,
                ]
            )
        else:
            because = (
                " ".join(why_blocked(graph, [*map(str, one)], seen) for one in graph.paths(x, y))
                + " There is no other path."
            )
        w.verdict(not path, because, points=2)


@problem("Reading a network")
def reading_a_network(w: Draft) -> None:
    graph = drawn_graph(w)
    wide, values = (
        w.choice([node for node in sorted(map(str, graph.nodes)) if graph.children(node)]),
        w.number(3, 5),
    )
    sizes = {node: values if node == wide else given(2) for node in "ABCDEF"}
    w.tell(
        f"{w.case(*SYSTEMS)} The node {wide} has {values} values, and each of the others has two.",
        Graph(graph),
    )
    w.ask(
        "How many free numbers does the full joint table have?",
        "Count the cells. One of them follows from the rest.",
        COUNT,
    )
    full = w.step(
        "The cells add up to 1, so one of them is not free.", "n", values * given(2) ** 5 - 1
    )
    w.mistake(full + 1, "That is the number of cells. They must add up to 1.")
    w.ask(
        "How many free numbers do the network's tables have?",
        "Each node has a distribution for every combination of its parents' values.",
        COUNT,
    )
    rows = {
        node: given(product([given(1), *(sizes[str(p)] for p in graph.parents(node))]))
        for node in sizes
    }
    words = "For each node from A to F, multiply the combinations of its parents by one less than its own values."
    w.step(
        words, "n", total(rows[node] * given(size - 1) for node, size in sizes.items()), points=2
    )
    w.mistake(
        total(rows[node] * size for node, size in sizes.items()),
        "Every entry is counted. In each distribution, one follows from the rest.",
    )
    w.mistake(
        total(2 ** len(graph.parents(node)) * (size - 1) for node, size in sizes.items()),
        f"As a parent, {wide} is counted as having two values.",
    )
    node = w.choice("ABCDEF")
    parents, children = (
        [*map(str, relatives(node))] for relatives in (graph.parents, graph.children)
    )
    if w.variant(True, False):
        blanket = [*map(str, graph.markov_blanket(node))]
        w.require(len(parents + children) < len(blanket) < 5)
        w.ask(f"Name the nodes in the Markov blanket of {node}.", "It has three kinds of relative.")
        w.name_nodes(
            blanket,
            f"It holds the parents of {node}, its children, and its children's other parents: {in_words(sorted(blanket))}.",
        )
        w.misreading(
            parents + children,
            "The other parents of its children are missing. Observing a child opens a path to them.",
        )
    else:
        others = [*map(str, graph.non_descendants(node))]
        rest = sorted({*others} - {*parents})
        w.require(bool(parents), bool(children), bool(rest))
        w.ask(
            f"By the Markov assumption, {node} is independent of some nodes, given its parents. Name all of them, other than the parents.",
            "Find its descendants first.",
        )
        w.name_nodes(
            rest,
            f"Take away {node}, its parents and its descendants. That leaves {in_words(rest)}.",
        )
        w.misreading(
            sorted({*"ABCDEF"} - {node, *parents, *children}),
            "Only the children are taken away. Their descendants are descendants too.",
        )
        w.misreading(others, "The parents are included, although they are given.")


@problem("Explaining away")
def explaining_away(w: Draft) -> None:
    opening = w.case(
        "A burglar ($X$) or a cat ($Y$) can set off an alarm ($Z$).",
        "Rain ($X$) or a sprinkler ($Y$) can make the grass wet ($Z$).",
        "A cold ($X$) or an allergy ($Y$) can make a child sneeze ($Z$).",
    )
    p, q = w.numbers(2, 0.1, 0.4, 0.05)
    effect = {
        (1, 1): w.one_of(0.9, 0.95),
        (1, 0): w.number(0.6, 0.8, 0.1),
        (0, 1): w.number(0.5, 0.8, 0.1),
        (0, 0): w.one_of(0.02, 0.05, 0.1),
    }
    w.tell(
        f"{opening} Each is 1 for yes and 0 for no. The causes are independent, with $P(X = 1) = {p}$ and $P(Y = 1) = {q}$."
        + table(
            ["", *(f"$X = {x}, Y = {y}$" for x, y in effect)],
            [r"$P(Z = 1 \mid X, Y)$", *effect.values()],
        ),
        Graph(DAG([("X", "Z"), ("Y", "Z")])),
    )
    w.ask(r"Find $P(X = 1 \mid Z = 1)$.", "First sum out $Y$, for each value of $X$.", PROBABILITY)
    likelihoods = [
        w.step(
            f"Sum out $Y$, for $X = {x}$.",
            rf"P(Z = 1 \mid X = {x})",
            q * effect[x, 1] + (1 - q) * effect[x, 0],
        )
        for x in (1, 0)
    ]
    before = w.step(
        "Use Bayes' rule.",
        r"P(X = 1 \mid Z = 1)",
        posterior_of(p, *likelihoods),
    )
    w.mistake(likelihoods[0] / total(likelihoods), "The prior of $X$ is left out.")
    w.mistake(
        posterior_of(p, effect[1, 0], effect[0, 0]),
        "$Y$ is taken to be 0. It is unknown, so it must be summed out.",
    )
    y = w.variant(1, 0)
    symbol = rf"P(X = 1 \mid Z = 1, Y = {y})"
    w.ask(f"Find ${symbol}$.", "Only two entries of the table matter now.", PROBABILITY)
    w.step(
        "The causes are independent, so $X$ keeps its prior. Use Bayes' rule again.",
        symbol,
        posterior_of(p, effect[1, y], effect[0, y]),
        points=2,
    )
    w.mistake(
        before,
        "That ignores $Y$. The causes are independent only while their effect is not observed.",
    )
    w.mistake(p, "That is the prior. The effect is still evidence about $X$.")


@problem("Along a chain")
def along_a_chain(w: Draft) -> None:
    opening = w.case(
        "Frost ($X$) can make the road icy ($Y$), and ice can make the bus late ($Z$).",
        "A storm ($X$) can cut the power ($Y$), and a power cut can stop a server ($Z$).",
        "A virus ($X$) can cause a fever ($Y$), and a fever can keep a child at home ($Z$).",
    )
    p = w.number(0.1, 0.5, 0.1)
    ys, zs = ([w.number(0.6, 0.9, 0.1), w.number(0.1, 0.3, 0.05)] for _ in "yz")
    w.tell(
        f"{opening} Each is 1 for yes and 0 for no, and $P(X = 1) = {p}$."
        + table(
            ["Node", "Probability of 1 if its parent is 1", "Probability of 1 if its parent is 0"],
            ["$Y$", *ys],
            ["$Z$", *zs],
        ),
        Graph(DAG([("X", "Y"), ("Y", "Z")])),
    )
    x, y = w.case((1, 0), (0, 1))
    symbol = f"P(X = {x}, Y = {y}, Z = 1)"
    w.ask(f"Find ${symbol}$.", "Multiply one factor for each node, given its parent.", PROBABILITY)
    start = p * (1 - ys[0]) if x else (1 - p) * ys[1]
    w.step("Take one factor from each node's table.", symbol, start * zs[1 - y])
    w.mistake(start * zs[y], "The factor for $Z$ is chosen by the value of $X$. Its parent is $Y$.")
    w.ask(
        r"Find $P(Z = 1 \mid X = 1)$.", "$Y$ is unknown, so sum over its two values.", PROBABILITY
    )
    forward = w.step(
        "Sum over the two values of $Y$.",
        r"P(Z = 1 \mid X = 1)",
        ys[0] * zs[0] + (1 - ys[0]) * zs[1],
    )
    without_x = ys[1] * zs[0] + (1 - ys[1]) * zs[1]
    w.mistake(ys[0] * zs[0], "The case $Y = 0$ is left out.", [(without_x, ys[1] * zs[0])])
    z = w.variant(1, 0)
    w.ask(
        rf"Find $P(X = 1 \mid Z = {z})$.",
        "Do part (b) for $X = 0$ too, and then use Bayes' rule.",
        PROBABILITY,
    )
    other = w.step("Do the same for $X = 0$.", r"P(Z = 1 \mid X = 0)", without_x)
    a, b = (forward, other) if z else (1 - forward, 1 - other)
    w.step("Use Bayes' rule.", rf"P(X = 1 \mid Z = {z})", posterior_of(p, a, b), points=2)
    w.mistake(a / (a + b), "The prior of $X$ is left out.")
    w.mistake(p, "That is the prior. While $Y$ is not observed, $Z$ is evidence about $X$.")
