"""Gaussians."""

from bayeslab.workbook.bank.shared_steps import Covariance
from bayeslab.workbook.problems.catalogue import problem
from bayeslab.workbook.problems.draft import Draft
from bayeslab.workbook.problems.notation import matrix, point, table
from bayeslab.workbook.problems.problem import POSITION, PROBABILITY
from bayeslab.workbook.problems.terms import PI, Phi, exp, given, ln, sqrt, total

PAIRS = [  # for values of about 5 to 20, with the sign of their correlation
    ("A botanist measures the length $x_1$ and the width $x_2$ of a leaf, in cm.", 1),
    ("A station records the temperature at noon, $x_1$, and at midnight, $x_2$, in °C.", 1),
    ("A student gets a score $x_1$ for theory and a score $x_2$ for laboratory work.", 1),
    ("A student notes her weekly hours of study, $x_1$, and of paid work, $x_2$.", -1),
    ("A café counts the hot drinks, $x_1$, and the cold drinks, $x_2$, sold in an hour.", -1),
]


@problem("A Gaussian's density")
def gaussian_density(w: Draft) -> None:
    opening, sign = w.case(*PAIRS)
    cov, mean = Covariance(w, sign), [w.number(11, 16), w.number(6, 10)]
    u, v = (w.one_of(-3, -2, -1, 1, 2, 3) for _ in mean)
    x = point([mean[0] + u, mean[1] + v])
    w.tell(
        rf"{opening} The pair is Gaussian, with mean $\mu = {point(mean)}$ and covariance $\Sigma = {cov}$."
    )
    w.ask(
        f"Find the squared Mahalanobis distance of $x = {x}$ from the mean.",
        r"$D^2 = (x - \mu)^\top \Sigma^{-1} (x - \mu)$.",
    )
    det = cov.determinant(w)
    squared = cov.squared_distance(w, "D^2", [u, v], det)
    w.require(squared < 7)
    if w.variant(True, False):
        w.ask(
            r"Find the negative log-likelihood $-\ln p(x)$ there.",
            r"It has three terms: one from $D^2$, one from $2\pi$ and one from $\lvert\Sigma\rvert$.",
        )
        w.step(
            r"With two features, $\frac{d}{2} \ln 2\pi$ is $\ln 2\pi$.",
            r"-\ln p(x)",
            squared / 2 + ln(2 * PI) + ln(det) / 2,
            points=2,
        )
        w.mistake(
            squared / 2 - ln(2 * PI) - ln(det) / 2,
            "The last two terms are subtracted, where they should be added.",
        )
        w.mistake(
            squared / 2 + ln(2 * PI) / 2 + ln(det) / 2,
            "The constant is that of one feature. There are two.",
        )
    else:
        w.ask(
            "Find the density $p(x)$ there.",
            r"The density falls as $\exp(-D^2/2)$ from its peak. The peak depends on $\lvert\Sigma\rvert$.",
        )
        w.step(
            r"With two features, the peak is $1 / (2\pi \sqrt{\lvert\Sigma\rvert})$.",
            "p(x)",
            exp(-squared / 2) / (2 * PI * sqrt(det)),
            points=2,
        )
        w.mistake(
            exp(-squared / 2) / (2 * PI * det), "The square root of the determinant is missing."
        )
        w.mistake(
            exp(-squared / 2) / sqrt(2 * PI * det),
            "The constant is that of one feature. There are two.",
        )


@problem("The axes of an ellipse")
def ellipse_axes(w: Draft) -> None:
    opening, sign = w.case(*PAIRS)
    cov, reach = Covariance(w, sign), w.number(2, 3)
    w.tell(rf"{opening} The pair is Gaussian, with covariance $\Sigma = {cov}$.")
    w.ask(
        r"Find the larger eigenvalue of $\Sigma$.",
        "The two eigenvalues add up to the trace, and their product is the determinant.",
    )
    det = cov.determinant(w)
    half = w.step("The eigenvalues' average is half of the trace.", "m", (cov.a + cov.c) / 2)
    large = w.step(
        r"Solve $\lambda^2 - 2m\lambda + \lvert\Sigma\rvert = 0$.",
        r"\lambda_1",
        half + sqrt(half**2 - det),
    )
    w.mistake(
        max(cov.a, cov.c),
        "That is a variance. The diagonal holds the eigenvalues only if the covariance is 0.",
    )
    w.mistake(half - sqrt(half**2 - det), "That is the smaller eigenvalue.")
    w.ask(
        f"The points at Mahalanobis distance ${reach}$ form an ellipse. How far is its farthest point from the mean?",
        "An eigenvalue is the variance along an axis of the ellipse.",
    )
    w.step(
        f"That point is ${reach}$ standard deviations along the long axis.",
        "r",
        reach * sqrt(large),
    )
    w.mistake(reach * large, "The square root is missing. An eigenvalue is a variance.")
    if w.variant(True, False):
        w.ask(
            "What is the slope of the long axis, with $x_1$ across and $x_2$ up?",
            r"Solve $\Sigma v = \lambda_1 v$ for $v = (1, s)$.",
        )
        w.step(
            r"For $v = (1, s)$, use the first row of $\Sigma v = \lambda_1 v$.",
            "s",
            (large - cov.a) / cov.b,
        )
        w.mistake(-cov.b / (large - cov.a), "That is the slope of the short axis.")
        w.mistake(
            cov.b / cov.a,
            "That is the slope of the line that predicts $x_2$ from $x_1$, which is not an axis.",
        )
    else:
        w.ask(
            "What is the correlation between the two features?",
            "Divide the covariance by both standard deviations.",
        )
        w.step(
            "Divide the covariance by both standard deviations.",
            r"\rho",
            cov.b / sqrt(cov.a * cov.c),
        )
        w.mistake(
            cov.b / (cov.a * cov.c),
            "The covariance is divided by the variances, and not by their roots.",
        )


@problem("One feature, given the other")
def conditional_gaussian(w: Draft) -> None:
    opening, sign = w.case(*PAIRS)
    cov, means = Covariance(w, sign), [w.number(10, 13), w.number(6, 9)]
    seen = w.case(0, 1)
    known, unknown = f"x_{seen + 1}", f"x_{2 - seen}"
    var_seen, var_other = (cov.c, cov.a) if seen else (cov.a, cov.c)
    value = given(means[seen] + w.one_of(-3, -2, 2, 3))
    w.tell(
        rf"{opening} The pair is Gaussian, with mean $\mu = {point(means)}$ and covariance "
        rf"$\Sigma = {cov}$. On one occasion ${known} = {value}$, and ${unknown}$ was not recorded."
    )
    w.ask(
        f"Find the mean of ${unknown}$, given ${known}$.",
        f"Start from its own mean. Move by the covariance over the variance of ${known}$, for each unit that ${known}$ is off.",
        POSITION,
    )
    mean = w.step(
        rf"The conditional mean is $\mu_{2 - seen} + (\Sigma_{{12}} / \Sigma_{{{seen + 1}{seen + 1}}})({known} - \mu_{seen + 1})$.",
        "m",
        means[1 - seen] + cov.b / var_seen * (value - means[seen]),
        points=2,
    )
    w.mistake(means[1 - seen], "That is the marginal mean, which ignores what was seen.")
    w.mistake(
        means[1 - seen] + cov.b / var_other * (value - means[seen]),
        "The covariance is divided by the variance of the wrong feature.",
    )
    w.ask(
        f"Find the variance of ${unknown}$, given ${known}$.",
        "What was seen explains a part of the variance.",
    )
    variance = w.step(
        rf"Subtract the part that is explained, which is $\Sigma_{{12}}^2 / \Sigma_{{{seen + 1}{seen + 1}}}$.",
        "v",
        var_other - cov.b**2 / var_seen,
    )
    w.mistake(
        var_other, "That is the marginal variance. Seeing a correlated feature makes it smaller."
    )
    limit, above = given(round(mean.exact) + w.one_of(-2, -1, 1, 2)), w.variant(True, False)
    side = ">" if above else "<"
    w.ask(
        f"Find the probability that ${unknown} {side} {limit}$, given ${known}$.",
        "The conditional distribution is Gaussian too.",
        PROBABILITY,
    )
    z = w.step(
        "Standardise with the conditional mean and standard deviation.",
        "z",
        (limit - mean) / sqrt(variance),
    )
    area = w.step(
        "Use the normal table.",
        rf"P({unknown} {side} {limit} \mid {known})",
        1 - Phi(z) if above else Phi(z),
    )
    w.mistake(1 - area, "That is the area on the other side.")


@problem("A covariance from five points")
def estimate_covariance(w: Draft) -> None:
    opening, sign = w.case(*PAIRS)
    xs, ys = w.numbers(4, 10, 16), w.numbers(4, 5, 10)
    xs.append(given(5 * w.number(12, 14) - total(xs)))  # so that the means are whole numbers
    ys.append(given(5 * w.number(7, 8) - total(ys)))
    w.require(9 <= xs[-1] <= 17, 4 <= ys[-1] <= 11)
    kind, divisor, other = w.variant(("maximum-likelihood", 5, 4), ("unbiased", 4, 5))
    w.tell(
        f"{opening} Here are five such pairs."
        + table(["Pair", *"abcde"], ["$x_1$", *xs], ["$x_2$", *ys])
    )
    divisors = "Maximum likelihood divides by $n$, and the unbiased estimate by $n - 1$."
    w.ask(
        f"Find the {kind} estimate of the variance of $x_1$.",
        "Subtract the mean from each value before you square it.",
    )
    mean_x = w.step("Find the mean.", r"\bar x_1", total(xs) / 5)
    us = [given(x - mean_x) for x in xs]
    w.step(
        f"Square the offsets from it, and divide their sum by {divisor}.",
        r"\hat\Sigma_{11}",
        total(u**2 for u in us) / divisor,
    )
    w.mistake(total(u**2 for u in us) / other, f"That is the other divisor. {divisors}")
    w.ask(
        f"Find the {kind} estimate of the covariance of $x_1$ and $x_2$.",
        "Multiply the two offsets of each pair, and keep their signs.",
    )
    mean_y = w.step("Find the other mean.", r"\bar x_2", total(ys) / 5)
    scatter = total(u * given(y - mean_y) for u, y in zip(us, ys, strict=True))
    scatter = w.step("Multiply the two offsets of each pair, and add.", "S_{12}", scatter)
    w.require(scatter * sign > 0)
    w.step("Use the same divisor.", r"\hat\Sigma_{12}", scatter / divisor)
    w.mistake(scatter / other, f"That is the other divisor. {divisors}")
    w.mistake(scatter, "That is the sum of the products. It must still be divided.")
    w.mistake(
        total(x * y for x, y in zip(xs, ys, strict=True)) / divisor,
        "The means were not subtracted.",
    )


@problem("Is it a covariance?")
def possible_covariance(w: Draft) -> None:
    opening, sign = w.case(*PAIRS)
    (a, c), b = w.numbers(2, 2, 9), given(sign * w.number(3, 7))
    p, q = w.number(1, 3), w.one_of(-3, -2, 2, 3)
    w.tell(
        rf"{opening} A report gives their covariance matrix as $\Sigma = {matrix([a, b], [b, c])}$."
    )
    weighted = f"{p if p > 1 else ''} x_1 {'+' if q > 0 else '-'} {abs(q)} x_2".strip()
    w.ask(
        f"What variance does this matrix give to ${weighted}$?",
        r"A weighted sum $u^\top x$ has the variance $u^\top \Sigma u$.",
    )
    variance = w.step(
        rf"Multiply out $u^\top \Sigma u$ for $u = {point([p, q])}$.",
        "v",
        p**2 * a + 2 * p * q * b + q**2 * c,
        points=2,
    )
    w.require(variance > 0)
    w.mistake(
        p**2 * a + q**2 * c, "The covariance is left out, as if the features were uncorrelated."
    )
    w.mistake(
        p**2 * a + p * q * b + q**2 * c,
        "The covariance is counted only once, although it stands twice in the matrix.",
    )
    w.claim(
        "This is a valid covariance matrix.",
        "One positive variance is not enough. Every weighted sum needs one. What does that say of the correlation?",
    )
    correlation = w.step("Find the correlation that the report implies.", r"\rho", b / sqrt(a * c))
    holds = w.exceeds(1, abs(correlation))
    w.verdict(
        holds,
        f"With positive variances, a symmetric 2 by 2 matrix is a covariance exactly when this lies between $-1$ and $1$. It does{'' if holds else ' not'}.",
    )
