"""Without a model."""

from itertools import product

from bayeslab.workbook.bank.shared_steps import BAYES_HINT, bayes_rule, unequal_priors
from bayeslab.workbook.bank.stories import ONE_FEATURE
from bayeslab.workbook.problems.catalogue import problem
from bayeslab.workbook.problems.draft import Draft
from bayeslab.workbook.problems.drawings import Chart
from bayeslab.workbook.problems.notation import percent, table
from bayeslab.workbook.problems.problem import PROBABILITY
from bayeslab.workbook.problems.terms import PI, Term, exp, given, sqrt, total


@problem("Parzen windows")
def parzen_windows(w: Draft) -> None:
    boxes, priors, x = w.variant(True, False), unequal_priors(w), w.number(10, 12)
    sizes = (6, 5) if boxes else (3, 2)
    samples = {
        c: sorted(map(given, w.shuffled(range(low, low + 8))[:n]))
        for c, low, n in zip("AB", (6, 9), sizes, strict=True)
    }
    h = w.one_of(3, 5) if boxes else w.one_of(1.5, 2, 2.5)
    listed = {c: ", ".join(map(str, values)) for c, values in samples.items()}
    window = (
        f"a box of total width ${h}$" if boxes else f"a Gaussian with the standard deviation ${h}$"
    )
    w.tell(
        f"{w.case(*ONE_FEATURE)} The training values are {listed['A']} for $A$, and {listed['B']} for $B$. Estimate each density "
        f"with Parzen windows: {window}, centred on each value. The prior is $P(A) = {priors[0]}$."
    )

    def density(c: str) -> Term:
        n = len(samples[c])
        if boxes:
            inside = given(sum(abs(x - value) < h / 2 for value in samples[c]))
            words = f"Count the values within ${h / 2}$ of ${x}$. Each adds a height of $1/{h}$, and we average over all {n}."
            return w.step(words, rf"\hat p({x} \mid {c})", inside / (n * h), points=2)
        bells = total(exp(-(given(abs(x - value)) ** 2) / (2 * h**2)) for value in samples[c])
        return w.step(
            f"Average the {n} bells at ${x}$.",
            rf"\hat p({x} \mid {c})",
            bells / (n * h * sqrt(2 * PI)),
            points=2,
        )

    densities = []
    for c in "AB":
        w.ask(
            rf"Find $\hat p(x \mid {c})$ at $x = {x}$.",
            "Each window has the area 1. Average their heights at $x$.",
        )
        densities.append(density(c))
        w.mistake(
            densities[-1] * h,
            "The division by the window's width is missing, so its area is not 1.",
        )
        w.mistake(densities[-1] * len(samples[c]), "The windows are added, and not averaged.")
    w.ask("Find the posterior of $A$ there.", BAYES_HINT, PROBABILITY)
    bayes_rule(w, r"P(A \mid x)", priors, densities)


@problem("Ask the neighbours")
def nearest_neighbours(w: Draft) -> None:
    opening = w.case(
        "A clinic gives two scores to each patient with disorder $A$ or disorder $B$.",
        "A taster gives two scores to each cheese from dairy $A$ or dairy $B$.",
        "A forester maps the places of trees of species $A$ and species $B$.",
    )
    x, k, sizes = (
        (w.choice([3, 4, 5]), w.choice([3, 4, 5])),
        w.variant(3, 5),
        dict(zip("AB", w.case((4, 6), (6, 4)), strict=True)),
    )
    places = [place for place in product(range(1, 8), repeat=2) if place != x]
    picked = [places.pop(w.choice(range(len(places)))) for _ in range(10)]
    points = {"A": sorted(picked[: sizes["A"]]), "B": sorted(picked[sizes["A"] :])}
    ranked = sorted(
        ((u - x[0]) ** 2 + (v - x[1]) ** 2, (u, v), c) for c in "AB" for u, v in points[c]
    )
    w.require(ranked[k][0] > ranked[k - 1][0] + 1)
    votes = {c: given(sum(label == c for _, _, label in ranked[:k])) for c in "AB"}
    chart = Chart(
        ("first feature", range(9)),
        ("second feature", range(9)),
        marks={**points, "new point": [x]},
        size=(184, 184),
    )
    w.tell(
        f"{opening} The figure shows all ten training points, which lie on the grid. The new point is ${x}$. Use its {k} nearest neighbours, by Euclidean distance.",
        chart,
    )
    w.ask(
        "How far away is the farthest of those neighbours?",
        "Compare squared distances, and take one root at the end.",
    )
    w.say(
        "The neighbours are "
        + "; ".join(f"${place}$ of class ${c}$" for _, place, c in ranked[:k])
        + ".",
        points=1,
    )
    u, v = (given(abs(p - q)) for p, q in zip(ranked[k - 1][1], x, strict=True))
    reach = w.step("Measure to the last of them.", "r", sqrt(u**2 + v**2))
    w.mistake(reach**2, "That is the squared distance.")
    w.ask(
        "Estimate the posterior of $A$, if the priors are the classes' shares of the training points.",
        "Let the neighbours vote.",
        PROBABILITY,
    )
    vote = w.step(
        "Take the share of the neighbours that are of class $A$.",
        r"\hat P(A \mid x)",
        votes["A"] / k,
    )
    w.mistake(1 - vote, "That is the posterior of $B$.")
    prior_a, prior_b = unequal_priors(w)
    w.ask(
        f"Estimate it again, with the new prior $P(A) = {prior_a}$.",
        "A class's likelihood is proportional to the share of its own points that are neighbours.",
        PROBABILITY,
    )
    a, b = prior_a * (votes["A"] / sizes["A"]), prior_b * (votes["B"] / sizes["B"])
    w.step(
        "Each likelihood is proportional to the share of that class's points among the neighbours. Use Bayes' rule.",
        r"\hat P(A \mid x)",
        a / (a + b),
        points=2,
    )
    w.mistake(vote, "That still has the priors of the training set.")
    w.mistake(
        prior_a * votes["A"] / (prior_a * votes["A"] + prior_b * votes["B"]),
        "The new priors are multiplied in, but the old ones are not divided out.",
    )


@problem("The bounds of Cover and Hart")
def cover_hart(w: Draft) -> None:
    task = w.case(
        "good welds ($A$) from cracked ones",
        "ripe melons ($A$) from unripe ones",
        "a cough ($A$) from a sneeze",
    )
    shares, posteriors = (
        w.shares(3),
        w.shuffled([w.number(0.05, 0.3, 0.05), w.number(0.6, 0.95, 0.05), w.number(0.1, 0.9, 0.1)]),
    )
    w.require(all(p != 0.5 for p in posteriors))
    w.tell(
        f"A classifier must tell {task}. Its feature space has three regions, and within each the posterior of class $A$ is constant. The training data are unlimited."
        + table(
            ["Region", "a", "b", "c"],
            ["Share of all cases", *shares],
            [r"$P(A \mid x)$", *posteriors],
        )
    )
    pairs = list(zip(shares, posteriors, strict=True))
    w.ask(
        "Find the Bayes error.",
        "In each region, MAP is wrong as often as the smaller posterior says.",
        PROBABILITY,
    )
    error = w.step(
        "Average the smaller posterior over the regions.",
        "E",
        total(s * given(min(p, 1 - p)) for s, p in pairs),
    )
    w.mistake(
        total(s * p for s, p in pairs),
        "That is the prior of $A$. The error takes the smaller posterior in each region.",
    )
    w.ask(
        "Find the error of the nearest-neighbour rule.",
        "A case and its neighbour get their classes independently, from the same posterior.",
        PROBABILITY,
    )
    nearest = w.step(
        "The rule errs if the case and its neighbour differ, which can happen in two ways.",
        r"E_{\text{NN}}",
        2 * total(s * p * given(1 - p) for s, p in pairs),
        points=2,
    )
    w.mistake(2 * error, "That is twice the Bayes error, which is only a bound.")
    w.mistake(nearest / 2, "Only one of the two ways to differ is counted.")
    w.mistake(
        2 * error * (1 - error),
        "That is the upper bound of Cover and Hart. Here you can find the error itself.",
    )
    if w.variant(True, False):
        w.ask(
            "What upper bound do Cover and Hart give for that error, from the Bayes error alone?",
            "It is reached when the smaller posterior is the same everywhere.",
            PROBABILITY,
        )
        w.step("Use the bound for two classes.", "U", 2 * error * (1 - error), points=2)
        w.mistake(2 * error, "That is the simpler and looser bound.")
    else:
        seen = w.number(0.15, 0.45, 0.01)
        w.ask(
            f"On another task with two classes and unlimited data, the nearest neighbour errs {percent(seen)} of the time. What is the smallest possible Bayes error of that task?",
            r"Solve $E_{\text{NN}} = 2E(1 - E)$ for $E$.",
            PROBABILITY,
        )
        w.step(
            r"Solve $E_{\text{NN}} = 2E(1 - E)$, and take the root below a half.",
            "L",
            (1 - sqrt(1 - 2 * seen)) / 2,
            points=2,
        )
        w.mistake(seen / 2, "That comes from the simpler and looser bound.")


@problem("Neighbours and units")
def neighbours_and_units(w: Draft) -> None:
    opening, first, second = w.case(
        ("A clinic compares patients.", "age in years", "days ill"),
        ("A dealer compares used cars.", "power in kW", "age in years"),
        ("A grower compares trees.", "girth in cm", "height in m"),
    )
    x, stds = [w.number(50, 70, 5), w.number(7, 10)], [w.one_of(10, 20), w.one_of(2, 2.5)]
    offsets = {
        c: [w.one_of(-15, -12, -8, -5, -2, 2, 4, 6, 10, 16), w.one_of(-5, -4, -3, -1, 1, 2, 3, 5)]
        for c in "AB"
    }
    (u_a, v_a), (u_b, v_b) = offsets.values()
    w.require((abs(u_a) - abs(u_b)) * (abs(v_a) - abs(v_b)) < 0)  # each is nearer in one feature
    by_raw = w.smallest({c: u**2 + v**2 for c, (u, v) in offsets.items()})
    rows = ([f"Training case of class ${c}$", x[0] + u, x[1] + v] for c, (u, v) in offsets.items())
    w.tell(
        f"{opening} Only two training cases are anywhere near the new one."
        + table(
            ["", first, second],
            ["New case", *x],
            *rows,
            ["Standard deviation of the feature", *stds],
        )
    )
    scaled = {}
    for c, (u, v) in offsets.items():
        w.ask(
            f"Measure each feature in its standard deviations. Find the Euclidean distance from the new case to the training case of class ${c}$.",
            "Divide each difference by that feature's standard deviation, before you square it.",
        )
        scaled[c] = w.step(
            "Scale each difference, and use Pythagoras' theorem.",
            f"r_{c}",
            sqrt((u / stds[0]) ** 2 + (v / stds[1]) ** 2),
        )
        w.mistake(sqrt(u**2 + v**2), "That is the distance in the raw units.")
        w.mistake(
            sqrt(u**2 / stds[0] + v**2 / stds[1]),
            "The squares are divided by the standard deviations. Scale first, and then square.",
        )
    w.claim(
        "The nearest-neighbour rule gives the same class with and without this scaling.",
        "Find the two distances in the raw units as well.",
    )
    for c, (u, v) in offsets.items():
        w.step(
            f"Find the raw distance to the case of ${c}$.",
            f"s_{c}",
            sqrt(u**2 + v**2),
            points=int(c == "B"),
        )
    by_scaled = w.smallest(scaled)
    w.verdict(
        by_raw == by_scaled,
        f"In raw units the rule gives ${by_raw}$, and after scaling it gives ${by_scaled}$.",
    )
