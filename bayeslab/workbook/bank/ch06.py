"""Distances."""

from bayeslab.workbook.bank.shared_steps import (
    Covariance,
    bhattacharyya,
    gaussians,
    grade_table,
    graded_likelihoods,
)
from bayeslab.workbook.bank.stories import GRADES, ONE_FEATURE, TWO_FEATURES
from bayeslab.workbook.problems.catalogue import problem
from bayeslab.workbook.problems.draft import Draft
from bayeslab.workbook.problems.notation import point, table
from bayeslab.workbook.problems.problem import COUNT
from bayeslab.workbook.problems.terms import Term, given, greatest, ln, sqrt, total

OTHER_DIRECTION = (
    "That is the divergence in the other direction. The first class gives the weights."
)


@problem("Three rulers")
def three_rulers(w: Draft) -> None:
    opening = w.case(
        "Two viewers each give marks to the same four films.",
        "Two wines each get marks for colour, smell, taste and finish.",
        "Two shops each report their sales of four kinds of bicycle.",
    )
    x, y = w.numbers(4, 1, 10), w.numbers(4, 1, 10)
    gaps = [given(a - b) for a, b in zip(x, y, strict=True)]
    sizes = [given(abs(gap)) for gap in gaps]
    w.require(min(gaps) < 0 < max(gaps), min(sizes) > 0)
    w.tell(f"{opening} The results are $x = {point(x)}$ and $y = {point(y)}$.")
    w.ask(
        "Find the city-block distance between $x$ and $y$.",
        "Add up how far apart they are in each feature.",
        COUNT,
    )
    w.step(
        f"The differences are ${point(gaps)}$. Add their sizes.",
        r"\lVert x - y \rVert_1",
        total(sizes),
    )
    w.mistake(abs(total(gaps)), "The differences kept their signs, so some of them cancelled.")
    w.ask("Find their Euclidean distance.", "This is Pythagoras' theorem, in four dimensions.")
    length = w.step(
        "Add the squares, and take the root.",
        r"\lVert x - y \rVert_2",
        sqrt(total(size**2 for size in sizes)),
    )
    w.mistake(length**2, "That is the squared distance.")
    if w.variant(True, False):
        w.ask(
            "Find their Minkowski distance with $p = 3$.",
            "Use cubes in place of squares, and the matching root.",
        )
        cubes = total(size**3 for size in sizes)
        w.step(
            "Add the cubes of the sizes, and take the cube root.",
            r"\lVert x - y \rVert_3",
            cubes ** (given(1) / 3),
        )
        w.mistake(sqrt(cubes), "The square root is taken, where the cube root belongs.")
    else:
        w.ask(
            "What does their Minkowski distance approach, as $p$ grows without limit?",
            "Which term of the sum wins when $p$ is very large?",
            COUNT,
        )
        w.step(
            "The largest difference outweighs all the others.",
            r"\lVert x - y \rVert_\infty",
            greatest(*sizes),
        )
        w.mistake(min(sizes), "That is the smallest difference. High powers favour large numbers.")


@problem("KL in both directions")
def kl_both_ways(w: Draft) -> None:
    if tabled := w.variant(True, False):
        p, q = graded_likelihoods(w)
        w.tell(w.case(*GRADES) + grade_table(p, q))
        classes = {"A": p, "B": q}
        words = (
            "Average the logarithm of the ratio, with the first class's probabilities as weights."
        )
        hint = r"$\mathrm{KL}(P \,\Vert\, Q) = \sum_x P(x) \ln (P(x) / Q(x))$."
    else:
        mean, (std_a, std_b) = (
            w.number(7, 12),
            w.shuffled([w.number(1, 2, 0.5), w.number(2.5, 4, 0.5)]),
        )
        other = given(mean + w.number(1, 5))
        w.tell(f"{w.case(*ONE_FEATURE)} {gaussians(mean, other, std_a, std_b)}")
        classes = {"A": [mean, std_a], "B": [other, std_b]}
        words = r"For Gaussians, $\mathrm{KL}(1 \,\Vert\, 2) = \ln \frac{\sigma_2}{\sigma_1} + \frac{\sigma_1^2 + (\mu_1 - \mu_2)^2}{2\sigma_2^2} - \frac12$."
        hint = "Write out the logarithm of the ratio of the densities, and average it over the first class."

    def divergence(one: list[Term], two: list[Term]) -> Term:
        if tabled:
            return total(a * ln(a / b) for a, b in zip(one, two, strict=True))
        return (
            ln(two[1] / one[1]) + (one[1] ** 2 + (one[0] - two[0]) ** 2) / (2 * two[1] ** 2) - 0.5
        )

    for first, second in [("A", "B"), ("B", "A")]:
        symbol = rf"\mathrm{{KL}}({first} \,\Vert\, {second})"
        w.ask(f"Find ${symbol}$, with natural logarithms.", hint)
        result = w.step(
            words if first == "A" else "Let the classes change places.",
            symbol,
            divergence(classes[first], classes[second]),
            points=2,
        )
        w.require(result > 0.05)
        w.mistake(divergence(classes[second], classes[first]), OTHER_DIRECTION)
        if tabled:
            w.mistake(
                result / ln(10), "That comes from logarithms to base 10. Use the key marked ln."
            )
        else:
            w.mistake(
                result + 0.5,
                "The constant term is missing. Without it, equal Gaussians would not give 0.",
            )


@problem("Which feature is better?")
def better_feature(w: Draft) -> None:
    opening = w.case(
        "A sorter can measure the length $x_1$ or the width $x_2$ of a seed, to tell variety $A$ from variety $B$.",
        "A clinic can measure protein $x_1$ or protein $x_2$, to tell illness $A$ from illness $B$.",
        "A factory can measure the hum $x_1$ or the heat $x_2$ of a motor, to tell fault $A$ from fault $B$.",
    )
    features = {
        name: (w.number(8, 11), w.number(11, 16), w.number(1, 4), w.number(1, 4))
        for name in ("x_1", "x_2")
    }
    w.require(
        all(
            std_a != std_b and mean_a != mean_b
            for mean_a, mean_b, std_a, std_b in features.values()
        )
    )
    rows = (
        [f"${name}$", f"$N({m}, {s}^2)$", f"$N({n}, {t}^2)$"]
        for name, (m, n, s, t) in features.items()
    )
    w.tell(
        f"{opening} Within each class, the features are Gaussian and independent.{table(['Feature', 'Class $A$', 'Class $B$'], *rows)}"
    )
    distances = []
    for j, (name, (mean_a, mean_b, std_a, std_b)) in enumerate(features.items(), start=1):
        w.ask(
            f"Find the Bhattacharyya distance between the classes, for ${name}$ alone.",
            "It has one term for the means and one for the spreads. Both use the average of the two variances.",
        )
        distances.append(bhattacharyya(w, f"D_{j}", mean_b - mean_a, std_a, std_b))
    if w.variant(True, False):
        w.ask(
            "By this measure, which feature separates the classes better: the first or the second?",
            "A larger distance means less overlap.",
        )
        w.decide(
            ["first", "second"],
            "first" if w.exceeds(*distances) else "second",
            "The feature with the larger distance has less overlap.",
        )
    else:
        w.ask(
            "Find the Bhattacharyya distance for both features together.",
            "The overlaps of independent features multiply.",
        )
        w.step("The features are independent, so the distances add.", "D", total(distances))
        w.mistake(
            sqrt(total(one**2 for one in distances)),
            "The distances are combined by Pythagoras' theorem, which does not apply to them.",
        )


@problem("Near by which ruler?")
def two_rulers(w: Draft) -> None:
    cov, x = Covariance(w), w.numbers(2, -1, 3)
    offsets = {name: [w.one_of(-3, -2, -1, 1, 2, 3) for _ in x] for name in "AB"}
    means = {
        name: point(p - d for p, d in zip(x, offset, strict=True))
        for name, offset in offsets.items()
    }
    plain = {name: u**2 + v**2 for name, (u, v) in offsets.items()}
    by_euclid = w.smallest(plain)
    w.tell(
        rf"{w.case(*TWO_FEATURES)} The classes have the means $\mu_A = {means['A']}$ and $\mu_B = {means['B']}$, and share the covariance $\Sigma = {cov}$. A new case has $x = {point(x)}$."
    )
    hint = r"$D^2 = (x - \mu)^\top \Sigma^{-1} (x - \mu)$."
    w.ask("Find its squared Mahalanobis distance from the mean of $A$.", hint)
    det = cov.determinant(w)
    squares = {"A": cov.squared_distance(w, "D_A^2", offsets["A"], det)}
    w.ask("Find its squared Mahalanobis distance from the mean of $B$.", hint)
    squares["B"] = cov.squared_distance(w, "D_B^2", offsets["B"], det)
    w.claim(
        "The Euclidean and the Mahalanobis distances agree on which class is nearer.",
        "Find the two Euclidean distances as well.",
    )
    by_mahalanobis = w.smallest(squares)
    w.verdict(
        by_euclid == by_mahalanobis,
        f"The squared Euclidean distances are ${plain['A']}$ from $A$ and ${plain['B']}$ from $B$. That ruler chooses ${by_euclid}$, and the other chooses ${by_mahalanobis}$.",
    )
