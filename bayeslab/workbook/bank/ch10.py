"""Conditional independence."""

from itertools import product

from bayeslab.workbook.problems.catalogue import problem
from bayeslab.workbook.problems.draft import Draft
from bayeslab.workbook.problems.notation import table
from bayeslab.workbook.problems.problem import PROBABILITY
from bayeslab.workbook.problems.terms import Term, given, ln, total

EVENTS = [
    "$X$ says whether the bus is late, $Y$ whether the train is late, and $Z$ whether it snows.",
    "$X$ says whether a patient coughs, $Y$ whether she has a fever, and $Z$ whether she has influenza.",
    "$X$ says whether a student passes algebra, $Y$ whether she passes physics, and $Z$ whether she attends lectures.",
    "$X$ says whether a customer buys bread, $Y$ whether she buys cheese, and $Z$ whether she comes by car.",
]
CODING = "Each is 1 for yes and 0 for no."
Joint = dict[tuple[int, ...], Term]


def told_joint(w: Draft, joint: Joint) -> None:
    pairs = list(product((1, 0), repeat=2))
    header = ["", *(f"$X = {x}, Y = {y}$" for x, y in pairs)]
    rows = ([f"$Z = {z}$", *(joint[x, y, z] for x, y in pairs)] for z in (1, 0))
    w.tell(
        f"{w.case(*EVENTS)} {CODING} The table gives their joint probabilities.{table(header, *rows)}"
    )


def cells(joint: Joint, *wanted: int | None) -> Term:
    """The sum of the cells that have these values, where None stands for any."""
    return total(
        p
        for key, p in joint.items()
        if all(v in (None, k) for v, k in zip(wanted, key, strict=True))
    )


@problem("Questions to a joint table")
def joint_table(w: Draft) -> None:
    joint: Joint = dict(zip(product((1, 0), repeat=3), w.shares(8, 0.02), strict=True))
    told_joint(w, joint)
    x, y, z = (w.choice((0, 1)) for _ in "xyz")
    w.ask(f"Find $P(X = {x})$.", "Sum over the variables that you ignore.", PROBABILITY)
    margin = w.step("Add its four cells.", f"P(X = {x})", cells(joint, x, None, None))
    w.mistake(cells(joint, x, None, 1), "Only the first row is counted.")
    symbol = rf"P(Y = {y} \mid X = {x})"
    w.ask(
        f"Find ${symbol}$.",
        "Keep the cells that agree with what you know, and rescale them.",
        PROBABILITY,
    )
    both = cells(joint, x, y, None)
    w.step("Sum over $Z$, and divide by the probability of what is known.", symbol, both / margin)
    w.mistake(both, "That is the joint probability. It must be rescaled.")
    w.mistake(both / cells(joint, None, y, None), "The condition is the wrong way round.")
    symbol, known = w.variant(
        (rf"P(Z = {z} \mid X = {x}, Y = {y})", both),
        (rf"P(X = {x}, Y = {y} \mid Z = {z})", cells(joint, None, None, z)),
    )
    w.ask(f"Find ${symbol}$.", "Which cells agree with all that stands after the bar?", PROBABILITY)
    w.step(
        "Divide one cell by the cells that agree with what is known.",
        symbol,
        joint[x, y, z] / known,
        points=2,
    )
    w.mistake(
        joint[x, y, z] / (cells(joint, None, None, z) if known is both else both),
        "The condition is the wrong way round.",
    )


@problem("Independent, given a third?")
def independent_given(w: Draft) -> None:
    share = w.one_of(0.2, 0.4, 0.5, 0.6, 0.8)
    bent = w.choice([(), (), (0,), (0,), (1,)])  # the values of Z for which independence fails
    joint: Joint = {}
    for z, weight in [(1, share), (0, 1 - share)]:
        p, q = w.numbers(2, 0.2, 0.8, 0.1)
        bend = w.one_of(-0.1, -0.05, 0.05, 0.1) if z in bent else given(0)
        for x, y in product((1, 0), repeat=2):
            joint[x, y, z] = given(
                weight * ((p if x else 1 - p) * (q if y else 1 - q) + (bend if x == y else -bend))
            )
    w.require(min(joint.values()) >= 0.01)
    told_joint(w, joint)
    y, found = w.variant(1, 0), {}
    for z in (1, 0):
        alone, with_y = rf"P(X = 1 \mid Z = {z})", rf"P(X = 1 \mid Y = {y}, Z = {z})"
        if z:
            w.ask(f"Find ${alone}$.", "Keep one row, and rescale it.", PROBABILITY)
        else:
            w.claim(
                r"$X \;\perp\; Y \mid Z$.",
                "It must hold for every value of $Z$, and you have looked at only one.",
            )
        before = w.step(
            f"Use the row for $Z = {z}$.",
            alone,
            cells(joint, 1, None, z) / cells(joint, None, None, z),
        )
        if z:
            w.mistake(
                cells(joint, 1, None, z), "That is the joint probability. It must be rescaled."
            )
            w.ask(f"Find ${with_y}$.", "Only two cells agree with what is known.", PROBABILITY)
        after = w.step(
            f"Keep only its cells with $Y = {y}$.",
            with_y,
            joint[1, y, z] / cells(joint, None, y, z),
        )
        if z:
            w.mistake(
                joint[1, y, z] / cells(joint, None, None, z),
                "That is divided by the whole row, as if $Y$ were not known.",
            )
        if z in bent:
            w.exceeds(before, after)
        found[z] = before == after
    same = "In both rows, knowing $Y$ changes nothing. With two values each, that settles all the other cases too."
    w.verdict(
        all(found.values()),
        same
        if not bent
        else f"For $Z = {bent[0]}$, knowing $Y$ changes the probability. One such case refutes it.",
    )


@problem("A common cause")
def common_cause(w: Draft) -> None:
    share = w.number(0.1, 0.6, 0.1)
    xs, ys = ([w.number(0.6, 0.9, 0.1), w.number(0.1, 0.4, 0.1)] for _ in "xy")
    rows = [r"$P(X = 1 \mid Z)$", *xs], [r"$P(Y = 1 \mid Z)$", *ys]
    w.tell(
        rf"{w.case(*EVENTS)} {CODING} Assume that $X \;\perp\; Y \mid Z$, and that $P(Z = 1) = {share}$."
        + table(["", "$Z = 1$", "$Z = 0$"], *rows)
    )
    y = w.variant(1, 0)
    if_cause, if_not = ys if y else [1 - p for p in ys]
    w.ask(f"Find $P(Y = {y})$.", "Average over the two values of $Z$.", PROBABILITY)
    margin = w.step("Average over $Z$.", f"P(Y = {y})", share * if_cause + (1 - share) * if_not)
    w.mistake(
        (1 - share) * if_cause + share * if_not,
        "The weights of the two values of $Z$ have changed places.",
    )
    w.ask(
        f"Find $P(X = 1, Y = {y})$.", "You may multiply only within one value of $Z$.", PROBABILITY
    )
    both = w.step(
        "Multiply within each value of $Z$, and then average.",
        f"P(X = 1, Y = {y})",
        share * xs[0] * if_cause + (1 - share) * xs[1] * if_not,
        points=2,
    )
    w.mistake(
        (share * xs[0] + (1 - share) * xs[1]) * margin,
        "The two marginals are multiplied. The variables are independent only when $Z$ is known.",
    )
    w.ask(rf"Find $P(X = 1 \mid Y = {y})$.", "You have both parts of the fraction.", PROBABILITY)
    w.step("Divide the joint by the marginal.", rf"P(X = 1 \mid Y = {y})", both / margin)
    w.mistake(both / (share * xs[0] + (1 - share) * xs[1]), "The condition is the wrong way round.")


@problem("A G-test")
def g_test(w: Draft) -> None:
    opening, rows, columns = w.case(
        ("A gardener counts her seedlings.", ["in sun", "in shade"], ["lived", "died"]),
        (
            "A shop counts the visitors to two versions of a page.",
            ["old page", "new page"],
            ["bought", "left"],
        ),
        (
            "A school counts its driving students.",
            ["morning class", "evening class"],
            ["passed", "failed"],
        ),
    )
    sizes, n = [top := w.one_of(30, 40, 60, 70), given(100 - top)], given(100)
    left = w.one_of(30, 40, 60, 70)
    corner = given(top * left / n + w.one_of(-8, -7, -6, -4, -3, 3, 4, 6, 7, 8))
    counts = [[corner, given(top - corner)], [given(left - corner), given(n - top - left + corner)]]
    w.require(min(*counts[0], *counts[1]) >= 5)
    widths = [left, given(n - left)]
    w.tell(
        f"{opening} At the 5% level, the critical value of $G$ is 3.84 for one degree of freedom, 5.99 for two, and 7.81 for three."
        + table(["", *columns], *([name, *row] for name, row in zip(rows, counts, strict=True)))
    )
    i, j = w.variant(*product((0, 1), repeat=2))
    w.ask(
        f'If rows and columns are independent, what count is expected for "{rows[i]}" and "{columns[j]}"?',
        "Use the totals of that row and that column.",
    )
    w.step(
        "Multiply the totals of the row and the column, and divide by the whole count.",
        "E",
        sizes[i] * widths[j] / n,
    )
    w.mistake(
        n / 4,
        "That shares the cases equally. Independence keeps the totals of the rows and columns.",
    )
    w.ask("Find the statistic $G$.", r"$G = 2 \sum O \ln(O/E)$, over all four cells.")
    pairs = [(counts[r][c], given(sizes[r] * widths[c] / n)) for r, c in product((0, 1), repeat=2)]
    w.say(
        f"In the same way, the four expected counts are {', '.join(str(e) for _, e in pairs)}.",
        points=1,
    )
    g = w.step(
        "Compare each observed count with its expected one.",
        "G",
        2 * total(o * ln(o / e) for o, e in pairs),
        points=2,
    )
    w.mistake(g / 2, "The factor of 2 is missing.")
    w.mistake(g / ln(10), "That comes from logarithms to base 10. Use the key marked ln.")
    w.ask(
        "Does the test reject independence at the 5% level?",
        "A table of $r$ rows and $c$ columns has $(r - 1)(c - 1)$ degrees of freedom.",
    )
    rejects = w.exceeds(g, 3.84)
    w.require(rejects == w.case(True, False))
    w.decide(
        ["yes", "no"],
        "yes" if rejects else "no",
        f"There is one degree of freedom, and $G$ is {'above' if rejects else 'below'} 3.84.",
    )


@problem("Pooling two groups")
def pooled_groups(w: Draft) -> None:
    opening, groups = w.case(
        ("Two treatments, $A$ and $B$, are tried on mild and on severe cases.", ["mild", "severe"]),
        ("Two players, $A$ and $B$, take shots from near and from far.", ["near", "far"]),
        ("Two salespeople, $A$ and $B$, call existing and new customers.", ["existing", "new"]),
    )
    rates = {"B": [w.number(0.6, 0.8, 0.1), w.number(0.2, 0.4, 0.1)]}
    rates["A"] = [rate + 0.1 for rate in rates["B"]]
    tries = {name: w.numbers(2, 10, 90, 10) for name in "AB"}
    wins = {
        name: [given(n * rate) for n, rate in zip(tries[name], rates[name], strict=True)]
        for name in "AB"
    }
    rows = (
        [f"${name}$", *(f"{k} of {n}" for k, n in zip(wins[name], tries[name], strict=True))]
        for name in "AB"
    )
    w.tell(f"{opening} The table counts the successes." + table(["", *groups], *rows))
    pooled = {}
    for name in "AB":
        w.ask(
            f"Find the rate of success of ${name}$, over both columns together.",
            "Add the successes, and add the tries.",
            PROBABILITY,
        )
        pooled[name] = w.step(
            "Divide all the successes by all the tries.",
            f"r_{name}",
            total(wins[name]) / total(tries[name]),
        )
        w.mistake(
            total(rates[name]) / 2,
            "The two rates are averaged equally, although they come from different numbers of tries.",
        )
    w.claim(
        "The one with the higher rate in each column also has the higher rate overall.",
        "Find the four rates within the columns.",
    )
    w.say(
        f"Within the columns, $A$ has {' and '.join(map(str, rates['A']))}, against {' and '.join(map(str, rates['B']))} for $B$.",
        points=1,
    )
    holds = w.exceeds(pooled["A"], pooled["B"])
    w.verdict(
        holds,
        "$A$ leads overall too."
        if holds
        else "Yet $B$ leads overall, because more of its tries are in the easy column. This is Simpson's paradox.",
    )
