"""MAP and maximum likelihood."""

from bayeslab.workbook.bank.shared_steps import (
    STD_FOR_VARIANCE,
    equal_variance_threshold,
    gaussians,
    unequal_priors,
)
from bayeslab.workbook.bank.stories import ONE_FEATURE
from bayeslab.workbook.problems.catalogue import problem
from bayeslab.workbook.problems.draft import Draft
from bayeslab.workbook.problems.notation import table
from bayeslab.workbook.problems.problem import POSITION, PROBABILITY
from bayeslab.workbook.problems.terms import Term, exp, given, ln, sqrt

UPSIDE_DOWN = (
    "The ratio of the priors is upside down. The rarer class must bring the stronger evidence."
)


def critical_ratio(w: Draft, prior_a: Term, prior_b: Term) -> Term:
    w.ask(
        r"MAP decides $A$ when $p(x \mid A) / p(x \mid B)$ exceeds a number $\theta$. Find $\theta$.",
        r"Start from $P(A)\,p(x \mid A) > P(B)\,p(x \mid B)$.",
    )
    theta = w.step("Move the priors to the other side.", r"\theta", prior_b / prior_a)
    w.mistake(prior_a / prior_b, UPSIDE_DOWN)
    return theta


@problem("A MAP threshold")
def map_threshold(w: Draft) -> None:
    mean_a, std, (prior_a, prior_b) = w.number(6, 11), w.number(1.5, 3, 0.5), unequal_priors(w)
    mean_b = given(mean_a + w.number(2, 6))
    w.tell(
        f"{w.case(*ONE_FEATURE)} {gaussians(mean_a, mean_b, std, std)} The prior is $P(A) = {prior_a}$."
    )
    theta = critical_ratio(w, prior_a, prior_b)
    w.ask(
        "Find the threshold on $x$ at which MAP changes its decision.",
        "Take logarithms. With equal variances, the terms in $x^2$ cancel.",
        POSITION,
    )
    middle, cut = equal_variance_threshold(w, mean_a, mean_b, std, theta, middle_points=1)
    w.mistake(middle, "That is the threshold of maximum likelihood, which ignores the priors.")
    w.mistake(
        2 * middle - cut,
        "The threshold has moved the wrong way. The commoner class should gain ground.",
    )
    if w.variant(True, False):
        target = given(middle + w.one_of(-2, -1.5, -1, 1, 1.5, 2))
        w.ask(
            f"For which prior $P(A)$ would the threshold be at $x = {target}$?",
            r"At the threshold, the likelihood ratio equals $P(B)/P(A)$.",
            PROBABILITY,
        )
        ratio = w.step(
            r"Find the likelihood ratio there, which must be $\theta$.",
            r"\ell",
            exp((middle - target) * (mean_b - mean_a) / std**2),
        )
        w.mistake(exp((middle - target) * (mean_b - mean_a) / std), STD_FOR_VARIANCE)
        prior = w.step(r"Solve $(1 - P(A)) / P(A) = \ell$.", "P(A)", 1 / (1 + ratio))
        w.mistake(1 - prior, "That is the prior of $B$.")


@problem("Two thresholds")
def two_thresholds(w: Draft) -> None:
    mean_a, (std_a, std_b) = w.number(7, 12), map(given, w.choice([(1, 2), (1, 3), (2, 4), (2, 3)]))
    gap, (prior_a, prior_b) = w.number(1, 4), unequal_priors(w)
    w.tell(
        f"{w.case(*ONE_FEATURE)} {gaussians(mean_a, given(mean_a + gap), std_a, std_b)} The prior is $P(A) = {prior_a}$."
    )
    w.ask(
        r"MAP decides $A$ when $\left(\frac{x - \mu_A}{\sigma_A}\right)^2 - \left(\frac{x - \mu_B}{\sigma_B}\right)^2 < k$. Find $k$.",
        r"Take logarithms of $P(A)\,p(x \mid A) > P(B)\,p(x \mid B)$, and keep the factors $1/\sigma$.",
    )
    k = w.step(
        "Take logarithms of both weighted densities, and multiply by $-2$.",
        "k",
        2 * ln(prior_a * std_b / (prior_b * std_a)),
        points=2,
    )
    w.mistake(
        2 * ln(prior_a / prior_b),
        r"The factors $1/\sigma$ of the densities are left out. They cancel only if they are equal.",
    )
    w.mistake(k / 2, "A factor of 2 is missing. It comes from the half in the exponent.")
    which, sign = w.variant(("upper", "+"), ("lower", "-"))
    w.ask(
        f"There are two thresholds on $x$. Find the {which} one.",
        r"Write $u = x - \mu_A$, and solve a quadratic in $u$.",
        POSITION,
    )
    a = w.step(
        rf"With $u = x - {mean_a}$, the thresholds solve $u^2/{std_a}^2 - (u - {gap})^2/{std_b}^2 = k$. Multiply this out to $a u^2 + b u + c = 0$.",
        "a",
        1 / std_a**2 - 1 / std_b**2,
    )
    b = w.step(
        "The term in $u$ comes from the second square alone.", "b", 2 * gap / std_b**2, points=0
    )
    c = w.step("Collect the constants.", "c", -(gap**2) / std_b**2 - k)
    root = sqrt(b**2 - 4 * a * c)
    roots = {"+": mean_a + (-b + root) / (2 * a), "-": mean_a + (-b - root) / (2 * a)}
    w.require(root / a > 1, roots["-"] > 1)
    cut = w.step(r"Solve for $u$, and add $\mu_A$.", "x^*", roots.pop(sign))
    w.mistake(roots.popitem()[1], "That is the other threshold.")
    w.mistake(
        cut - mean_a, "That is the distance from the mean of $A$, and not yet a value of $x$."
    )
    where, winner = w.case(("between the thresholds", "A"), ("below the lower threshold", "B"))
    w.ask(
        f"Which class does MAP choose {where}?",
        "Which density falls more slowly, far from both means?",
    )
    w.decide("AB", winner, "The wider class, $B$, wins both tails. So $A$ wins in the middle.")


@problem("Three classes")
def three_classes(w: Draft) -> None:
    opening = w.case(
        "A sorter tells three kinds of bean apart by their length $x$, in mm.",
        "A doctor tells three illnesses apart by the level $x$ of a protein, in mg per litre.",
        "A camera tells three kinds of boat apart by their length $x$, in metres.",
    )
    means = [w.number(7, 9), w.number(10, 12), w.number(13, 16)]
    stds, priors, x = [w.one_of(1, 2, 2.5, 4) for _ in means], w.shares(3), w.number(9, 14, 0.5)
    rows = list(zip("ABC", means, stds, priors, strict=True))
    w.tell(
        f"{opening} Each class is Gaussian. A new case has $x = {x}$."
        + table(["Class", "Mean", "Standard deviation", "Prior"], *rows)
    )
    w.require(all(abs(x - mean) / std <= 3 for _, mean, std, _ in rows))
    asked = w.choice("ABC")
    w.ask(
        rf"Find $P({asked} \mid x)$.",
        r"The factor $1/\sqrt{2\pi}$ is the same for all three classes, so you may leave it out.",
        PROBABILITY,
    )
    w.say(r"The factor $1/\sqrt{2\pi}$ cancels, so leave it out.")
    weights = {
        name: w.step(
            f"Weight the density of ${name}$ by its prior.",
            f"w_{name}",
            prior / std * exp(-((x - mean) ** 2) / (2 * std**2)),
        )
        for name, mean, std, prior in rows
    }
    w.step(
        "Divide by the sum.",
        rf"P({asked} \mid x)",
        weights[asked] / (weights["A"] + weights["B"] + weights["C"]),
    )
    likelihoods = {name: weights[name] / prior for name, _, _, prior in rows}
    unscaled = {name: weights[name] * std for name, _, std, _ in rows}
    for wrong, message in [
        (likelihoods, "The priors are left out."),
        (unscaled, r"The factor $1/\sigma$ is left out, although it differs between the classes."),
    ]:
        w.mistake(wrong[asked] / (wrong["A"] + wrong["B"] + wrong["C"]), message)
    by_map, by_ml = w.largest(weights), w.largest(likelihoods)
    if w.variant(True, False):
        w.ask("Which class does MAP choose?", "Compare the three weighted densities.")
        w.decide("ABC", by_map, f"The largest of the three is $w_{by_map}$.")
        w.misreading(by_ml, "That class has the largest likelihood. MAP weighs the priors too.")
    else:
        w.ask("Which class does maximum likelihood choose?", "It treats the priors as equal.")
        w.decide(
            "ABC",
            by_ml,
            f"Divide each $w$ by its prior again. The largest result is that of ${by_ml}$.",
        )
        w.misreading(by_map, "That is the choice of MAP, which weighs the priors too.")


@problem("Waiting times")
def waiting_times(w: Draft) -> None:
    opening = w.case(
        "A help desk notes the length $x$ of a call, in minutes. Class $A$ is a question, and $B$ is a complaint.",
        "A laboratory notes the life $x$ of a battery, in months. Class $A$ is a cheap brand, and $B$ is a good one.",
        "A radiation counter notes the time $x$ to its next click, in seconds. Class $A$ is a strong source, and $B$ is a weak one.",
    )
    mean_a, mean_b, (prior_a, prior_b) = (
        w.one_of(2, 2.5, 4, 5),
        w.one_of(8, 10, 12, 20),
        unequal_priors(w),
    )
    w.tell(
        rf"{opening} Within each class the density is exponential: $p(x) = e^{{-x/\tau}} / \tau$ for $x \ge 0$. "
        rf"Class $A$ has $\tau = {mean_a}$, and $B$ has $\tau = {mean_b}$. The prior is $P(A) = {prior_a}$."
    )
    theta = critical_ratio(w, prior_a, prior_b)
    w.ask(
        "Find the threshold on $x$ at which MAP changes its decision.",
        "The logarithm of the likelihood ratio is a straight line in $x$.",
    )
    words = r"The log-likelihood ratio is $\ln(\tau_B/\tau_A) - x\,(1/\tau_A - 1/\tau_B)$. Set it equal to $\ln\theta$."
    slope = 1 / mean_a - 1 / mean_b
    cut = w.step(words, "x^*", (ln(mean_b / mean_a) - ln(theta)) / slope, points=2)
    w.require(cut > 1)
    w.mistake(
        ln(mean_b / mean_a) / slope,
        "That is the threshold of maximum likelihood, which ignores the priors.",
    )
    w.mistake(-ln(theta) / slope, r"The factors $1/\tau$ of the densities are left out.")
    name = w.variant("A", "B")
    w.ask(
        f"What share of class ${name}$ does MAP get wrong?",
        r"The area to the right of $x$ is $e^{-x/\tau}$.",
        PROBABILITY,
    )
    area = exp(-cut / mean_a) if name == "A" else 1 - exp(-cut / mean_b)
    wrong = w.step(
        r"MAP decides $A$ below the threshold. The area to the right of $x$ is $e^{-x/\tau}$.",
        rf"P(\text{{error}} \mid {name})",
        area,
    )
    w.mistake(1 - wrong, "That is the share that it gets right.")


@problem("Do MAP and ML agree?")
def map_against_ml(w: Draft) -> None:
    mean_a, (std_a, std_b) = w.number(7, 11), (w.one_of(1, 2, 2.5, 4) for _ in "AB")
    mean_b, x, (prior_a, prior_b) = (
        given(mean_a + w.number(3, 6)),
        given(mean_a + w.number(1, 4, 0.5)),
        unequal_priors(w),
    )
    w.tell(
        f"{w.case(*ONE_FEATURE)} {gaussians(mean_a, mean_b, std_a, std_b)} The prior is $P(A) = {prior_a}$. A new case has $x = {x}$."
    )
    w.ask(
        r"Find the likelihood ratio $p(x \mid A) / p(x \mid B)$.",
        r"Each density is $\exp(-z^2/2) / (\sigma\sqrt{2\pi})$, with its own $z$ and $\sigma$.",
    )
    z_a = w.step("Standardise $x$ for $A$.", "z_A", (x - mean_a) / std_a, points=0)
    z_b = w.step("Do the same for $B$.", "z_B", (x - mean_b) / std_b)
    ratio = w.step(
        "Divide the densities.", r"\ell", std_b / std_a * exp((z_b**2 - z_a**2) / 2), points=2
    )
    w.require(0.1 < ratio < 10)
    w.mistake(
        exp((z_b**2 - z_a**2) / 2),
        r"The factors $1/\sigma$ are left out. They cancel only if they are equal.",
    )
    w.mistake(1 / ratio, "The ratio is upside down.")
    w.claim(
        "MAP and maximum likelihood choose the same class for this case.",
        "Each rule compares the likelihood ratio with a number. Which numbers?",
    )
    theta = w.step(
        "Maximum likelihood compares the ratio with 1, and MAP compares it with this.",
        r"\theta",
        prior_b / prior_a,
    )
    by_ml, by_map = ("A" if w.exceeds(ratio, bar) else "B" for bar in (1, theta))
    w.require((by_ml == "A") == (prior_a < prior_b))  # or else there is nothing to work out
    w.verdict(by_ml == by_map, f"Maximum likelihood chooses ${by_ml}$, and MAP chooses ${by_map}$.")
