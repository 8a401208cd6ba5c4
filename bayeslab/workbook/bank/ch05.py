"""Decision boundaries."""

from bayeslab.workbook.bank.shared_steps import (
    NOT_INVERTED,
    SIGN_KEPT,
    STD_FOR_VARIANCE,
    UNCORRELATED,
    Covariance,
    unequal_priors,
)
from bayeslab.workbook.bank.stories import TWO_FEATURES
from bayeslab.workbook.problems.catalogue import problem
from bayeslab.workbook.problems.draft import Draft
from bayeslab.workbook.problems.notation import matrix, point
from bayeslab.workbook.problems.terms import Term, given, ln, sqrt, total

CONICS = {
    "line": "Both squares drop out, and what is left is linear.",
    "ellipse": "The squares have the same sign, and completing them leaves a constant of the other sign.",
    "hyperbola": "The squares have opposite signs, and completing them leaves a constant that is not 0.",
    "parabola": "One square drops out, and that feature still has a linear term.",
}


@problem("A straight boundary")
def straight_boundary(w: Draft) -> None:
    cov, mean_a, mean_b = Covariance(w), w.numbers(2, -2, 4), w.numbers(2, -2, 4)
    prior_a, prior_b = unequal_priors(w)
    u, v = (given(a - b) for a, b in zip(mean_a, mean_b, strict=True))
    w.tell(
        rf"{w.case(*TWO_FEATURES)} The classes are Gaussian, with $\mu_A = {point(mean_a)}$, $\mu_B = {point(mean_b)}$ and a "
        rf"shared covariance $\Sigma = {cov}$. The prior is $P(A) = {prior_a}$. The log-odds of $A$ have the form "
        r"$\ln \frac{P(A \mid x)}{P(B \mid x)} = w_1 x_1 + w_2 x_2 + w_0$."
    )

    def inverse_mistakes(variance: Term, other_variance: Term, own: Term, other: Term) -> None:
        w.mistake(variance * own + cov.b * other, NOT_INVERTED)
        w.mistake(own / variance, UNCORRELATED)
        w.mistake((other_variance * own + cov.b * other) / det, SIGN_KEPT)

    w.ask("Find $w_1$.", r"$w = \Sigma^{-1}(\mu_A - \mu_B)$.")
    det = cov.determinant(w)
    w1 = w.step(
        rf"Multiply $\mu_A - \mu_B = {point([u, v])}$ by the first row of $\Sigma^{{-1}}$.",
        "w_1",
        (cov.c * u - cov.b * v) / det,
    )
    inverse_mistakes(cov.a, cov.c, u, v)
    w.ask("Find $w_2$.", r"Use the second row of $\Sigma^{-1}$.")
    w2 = w.step("Use the second row.", "w_2", (cov.a * v - cov.b * u) / det)
    inverse_mistakes(cov.c, cov.a, v, u)
    w.ask(
        "Find $w_0$.",
        "Halfway between the means, the likelihoods are equal. What are the log-odds there?",
    )
    middle = [given((a + b) / 2) for a, b in zip(mean_a, mean_b, strict=True)]
    at_middle = w1 * middle[0] + w2 * middle[1]
    w0 = w.step(
        f"At the midpoint ${point(middle)}$, the log-odds are those of the priors.",
        "w_0",
        ln(prior_a / prior_b) - at_middle,
        points=2,
    )
    w.mistake(-at_middle, "The priors are left out.")
    w.mistake(ln(prior_b / prior_a) - at_middle, "The ratio of the priors is upside down.")
    x = w.numbers(2, -2, 4)
    if w.variant(True, False):
        w.ask(
            f"Which class does MAP choose at $x = {point(x)}$?", "Look at the sign of the log-odds."
        )
        score = w.step("Find the log-odds there.", "g", w1 * x[0] + w2 * x[1] + w0, points=0)
        name = w.case("A", "B")
        w.require(score > 0.3 if name == "A" else score < -0.3)
        w.decide(
            "AB",
            name,
            f"They are {'positive' if name == 'A' else 'negative'}, so MAP chooses ${name}$.",
        )
    else:
        w.ask(
            f"At which $x_2$ does the boundary cross the line $x_1 = {x[0]}$?",
            "On the boundary, the log-odds are 0.",
        )
        crossing = w.step("Set the log-odds to 0, and solve.", "x_2", -(w1 * x[0] + w0) / w2)
        w.require(abs(crossing) < 10)
        w.mistake(-crossing, "A sign was lost when the terms moved to the other side.")


@problem("A circular boundary")
def circular_boundary(w: Draft) -> None:
    small, large = map(given, w.choice([(1, 2), (1, 3), (1, 4), (2, 4), (1, 5), (2, 6)]))
    gap, (prior_a, prior_b), axis = w.one_of(-4, -3, -2, 2, 3, 4), unequal_priors(w), w.case(1, 2)
    mean_b = point([gap, given(0)] if axis == 1 else [given(0), gap])
    w.tell(
        rf"{w.case(*TWO_FEATURES)} The classes are Gaussian. Class $A$ has mean $(0, 0)$ and covariance ${small if small > 1 else ''}I$. "
        rf"Class $B$ has mean ${mean_b}$ and covariance ${large}I$. The prior is $P(A) = {prior_a}$. The MAP boundary is a circle."
    )
    w.ask(
        f"The circle's centre lies on the $x_{axis}$ axis. Find its $x_{axis}$ coordinate.",
        "Set the two log scores equal, multiply out, and complete the square.",
    )
    w.say(
        rf"Set the log scores equal, and multiply by $-2$: $\dfrac{{\lVert x \rVert^2}}{{{small}}} - \dfrac{{\lVert x - \mu_B \rVert^2}}{{{large}}} = k$, "
        "where $k$ holds the priors and the determinants.",
        points=1,
    )
    q = w.step(r"Collect the terms in $\lVert x \rVert^2$.", "q", 1 / small - 1 / large)
    centre = w.step(f"Complete the square in $x_{axis}$.", "c", -gap / (large * q))
    w.mistake(-centre, "The sign is wrong. The circle is pushed away from the wider class.")
    w.mistake(
        2 * centre, "In completing the square, the coefficient of the linear term was not halved."
    )
    w.ask("Find the circle's radius.", r"In two dimensions, the determinant of $vI$ is $v^2$.")
    k = w.step(
        r"The determinant of $vI$ is $v^2$.",
        "k",
        2 * ln(prior_a / prior_b) + 2 * ln(large / small),
        points=2,
    )
    w.mistake(
        2 * ln(prior_a / prior_b),
        "The determinants are left out. They cancel only if they are equal.",
    )
    w.mistake(
        2 * ln(prior_a / prior_b) + ln(large / small),
        r"The determinant of $vI$ is taken to be $v$. With two features it is $v^2$.",
    )
    w.mistake(2 * ln(large / small), "The priors are left out.")
    radius = w.step(
        "Move the constants to the right, and take the root.",
        "r",
        sqrt(centre**2 + (k + gap**2 / large) / q),
    )
    w.require(radius > 1)
    where = w.case("inside", "outside")
    w.ask(
        f"Which class does MAP choose {where} the circle?",
        "Which density falls more slowly, far from both means?",
    )
    w.decide(
        "AB",
        "A" if where == "inside" else "B",
        "The wider class, $B$, wins far away. So $A$ wins inside, and $B$ outside.",
    )


@problem("Which conic?")
def which_conic(w: Draft) -> None:
    kind = w.case(*w.variant(("line", "parabola"), ("ellipse", "hyperbola")))
    var_a, var_b = ([w.one_of(1, 2, 4) for _ in "12"] for _ in "AB")
    mean = [w.one_of(-3, -2, -1, 1, 2, 3) for _ in "12"]
    first, second = (1 / a - 1 / b for a, b in zip(var_a, var_b, strict=True))
    zeros = [first, second].count(given(0))
    w.require(
        kind
        == {2: "line", 1: "parabola", 0: "ellipse" if first * second > 0 else "hyperbola"}[zeros]
    )
    prior_a, prior_b = unequal_priors(w)
    w.tell(
        rf"{w.case(*TWO_FEATURES)} The classes are Gaussian, with $\mu_A = (0, 0)$, $\Sigma_A = {matrix([var_a[0], 0], [0, var_a[1]])}$, "
        rf"$\mu_B = {point(mean)}$ and $\Sigma_B = {matrix([var_b[0], 0], [0, var_b[1]])}$. The prior is $P(A) = {prior_a}$. "
        r"Write $-2 \ln \frac{P(A \mid x)}{P(B \mid x)}$ as $a_1 x_1^2 + a_2 x_2^2 + b_1 x_1 + b_2 x_2 + c$. On the MAP boundary, this is 0."
    )
    j = w.variant(0, 1)
    w.ask(
        f"Find $b_{j + 1}$.",
        r"Multiply out $D_A^2 - D_B^2$. Only class $B$ gives linear terms, since $\mu_A$ is 0.",
    )
    b = w.step(
        rf"Multiply out $-(x_{j + 1} - \mu)^2 / \sigma^2$ for class $B$.",
        f"b_{j + 1}",
        2 * mean[j] / var_b[j],
    )
    w.mistake(b / 2, "The factor 2 of the cross term is missing.")
    w.mistake(-b, "The sign is wrong. The squared distance from $B$ is subtracted.")
    w.ask(
        "Find $c$.",
        "It has three parts: from the means, from the priors and from the determinants.",
    )
    means = -(mean[0] ** 2) / var_b[0] - mean[1] ** 2 / var_b[1]
    priors, spreads = ln(prior_b / prior_a), ln(var_a[0] * var_a[1] / (var_b[0] * var_b[1]))
    c = w.step(
        "Add the parts from the means, the priors and the determinants.",
        "c",
        means + 2 * priors + spreads,
        points=2,
    )
    w.mistake(means + spreads, "The priors are left out.")
    w.mistake(
        means + priors + spreads,
        "The priors' term lacks its factor of 2.",
    )
    w.ask("What kind of curve is the boundary?", "Find $a_1$ and $a_2$, and look at their signs.")
    squares = [
        w.step("Subtract the inverse variances.", "a_1", first),
        w.step("Do the same for $x_2$.", "a_2", second, points=0),
    ]
    if not zeros:
        linear = [given(2 * m / v) for m, v in zip(mean, var_b, strict=True)]
        rest = c - total(one**2 / (4 * a) for one, a in zip(linear, squares, strict=True))
        rest = w.step("Complete both squares, and see what constant is left.", "c'", rest, points=0)
        w.require(abs(rest) > 0.5, kind == "hyperbola" or rest * first < 0)
    w.decide(
        list(CONICS), kind, f"{CONICS[kind]} It is {'an' if kind == 'ellipse' else 'a'} {kind}."
    )
    w.misreading(
        "parabola",
        "Any quadratic is taken for a parabola. It is one only if exactly one square drops out.",
    )
    w.misreading(
        "line",
        "The squares are overlooked. The boundary is straight only if both squares drop out.",
    )


@problem("The nearer mean")
def nearer_mean(w: Draft) -> None:
    mean_a, x, std = w.numbers(2, -2, 2), w.numbers(2, -2, 5), w.one_of(1.5, 2, 3)
    offset = w.choice([(3, 4), (4, 3), (-3, 4), (4, -3), (0, 4), (6, 0)])
    mean_b, (prior_a, prior_b) = (
        [given(a + d) for a, d in zip(mean_a, offset, strict=True)],
        unequal_priors(w),
    )
    w.tell(
        rf"{w.case(*TWO_FEATURES)} The classes are Gaussian, with $\mu_A = {point(mean_a)}$ and $\mu_B = {point(mean_b)}$. In both, "
        rf"the features are independent and have the standard deviation ${std}$. The prior is $P(A) = {prior_a}$."
    )
    w.ask(
        r"The MAP boundary crosses the line through the two means. How far from $\mu_A$ does it cross?",
        "Along that line, this is a problem with one feature.",
    )
    apart = w.step(
        "Find the distance between the means.", "s", sqrt(total(given(d) ** 2 for d in offset))
    )
    shift = std**2 * ln(prior_a / prior_b) / apart
    crossing = w.step(
        "Start halfway. The priors push the boundary towards the rarer class.",
        "t",
        apart / 2 + shift,
        points=2,
    )
    w.require(crossing > 0.3)
    w.mistake(apart / 2, "That is the bisector, which is the boundary only for equal priors.")
    w.mistake(
        apart / 2 - shift,
        "The boundary has moved the wrong way. The commoner class should gain ground.",
    )
    w.mistake(apart / 2 + shift / std, STD_FOR_VARIANCE)
    w.claim(
        f"At $x = {point(x)}$, MAP chooses the class whose mean is nearer.",
        "MAP adds a handicap for rarity to each squared distance.",
    )
    squares = {
        name: w.step(
            rf"Find the squared distance from $\mu_{name}$.",
            f"s_{name}",
            total(given(p - m) ** 2 for p, m in zip(x, mean, strict=True)),
            points=int(name == "B"),
        )
        for name, mean in [("A", mean_a), ("B", mean_b)]
    }
    score = w.step(
        "Find the log-odds of $A$.",
        "g",
        (squares["B"] - squares["A"]) / (2 * std**2) + ln(prior_a / prior_b),
    )
    w.require(abs(score) > 0.2)
    nearer, chosen = w.smallest(squares), "A" if score > 0 else "B"
    w.require((nearer == "A") == (prior_a < prior_b))  # or else there is nothing to work out
    w.verdict(nearer == chosen, f"The mean of ${nearer}$ is nearer, and MAP chooses ${chosen}$.")
