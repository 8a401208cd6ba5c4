"""Steps that many solutions share."""

from collections.abc import Sequence

from bayeslab.workbook.bank.stories import LEVELS
from bayeslab.workbook.problems.draft import Draft
from bayeslab.workbook.problems.notation import matrix, table
from bayeslab.workbook.problems.terms import Term, given, ln, total

NO_PRIORS = "The priors are left out, as if the classes were equally common."
NOT_NORMALISED = (
    "Prior times likelihood is not yet a posterior. It must be divided by the evidence."
)
VARIANCE_FOR_STD = "A variance is used where the standard deviation belongs."
STD_FOR_VARIANCE = "A standard deviation is used where the variance belongs."
OTHER_TAIL = "That is the area on the other side of the threshold."
NOT_INVERTED = "The covariance is used in place of its inverse."
UNCORRELATED = "The covariance between the two features is ignored."
SIGN_KEPT = "In the inverse, the entries off the diagonal have kept their sign."
BAYES_HINT = "Multiply each likelihood by its prior. Then divide by the sum of the products."


def gaussians(mean_a: Term, mean_b: Term, std_a: Term, std_b: Term) -> str:
    """The sentence that states two classes of one feature."""
    return (
        rf"Within each class, $x$ is Gaussian: $N({mean_a}, {std_a}^2)$ for $A$, "
        rf"and $N({mean_b}, {std_b}^2)$ for $B$."
    )


def unequal_priors(w: Draft) -> tuple[Term, Term]:
    prior = w.one_of(0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9)
    return prior, given(1 - prior)


def graded_likelihoods(w: Draft) -> tuple[list[Term], list[Term]]:
    """Of a low, medium and high grade, for class A and then B, which tends to be higher."""
    return sorted(w.shares(3, 0.05), reverse=True), sorted(w.shares(3, 0.05))


def grade_table(p: Sequence[Term], q: Sequence[Term]) -> str:
    return table(["$x$", *LEVELS], [r"$P(x \mid A)$", *p], [r"$P(x \mid B)$", *q])


def posterior_of(prior: Term, if_so: Term, if_not: Term) -> Term:
    """Bayes' rule as a formula, for an event and its opposite."""
    return prior * if_so / (prior * if_so + (1 - prior) * if_not)


def bayes_rule(w: Draft, symbol: str, priors: Sequence[Term], likelihoods: Sequence[Term]) -> Term:
    """The posterior of the first of two classes, with the two usual mistakes."""
    joints = [prior * one for prior, one in zip(priors, likelihoods, strict=True)]
    words = "Weight each likelihood by its prior, and divide by the sum."
    posterior = w.step(words, symbol, joints[0] / total(joints), points=2)
    w.mistake(likelihoods[0] / total(likelihoods), NO_PRIORS)
    w.mistake(joints[0], NOT_NORMALISED)
    return posterior


def equal_variance_threshold(
    w: Draft, mean_a: Term, mean_b: Term, std: Term, theta: Term, *, middle_points: int
) -> tuple[Term, Term]:
    """The middle of the means, and the place where the likelihood ratio is `theta`."""
    words = "The likelihoods are equal halfway between the means."
    middle = w.step(words, "m", (mean_a + mean_b) / 2, middle_points)
    words = r"The log-likelihood ratio is $(m - x)(\mu_B - \mu_A) / \sigma^2$. Set it equal to $\ln\theta$."
    cut = w.step(words, "x^*", middle - std**2 * ln(theta) / (mean_b - mean_a), points=2)
    w.require(mean_a - std < cut < mean_b + std)
    return middle, cut


def bhattacharyya(w: Draft, symbol: str, gap: Term, std_a: Term, std_b: Term) -> Term:
    """The distance between two Gaussians whose means are `gap` apart."""
    variance = w.step(
        "Average the two variances.", r"\bar\sigma^2", (std_a**2 + std_b**2) / 2, points=0
    )
    means, spreads = gap**2 / (8 * variance), ln(variance / (std_a * std_b)) / 2
    words = r"The Bhattacharyya distance is $(\mu_B - \mu_A)^2 / (8\bar\sigma^2) + \frac12 \ln(\bar\sigma^2 / (\sigma_A \sigma_B))$."
    distance = w.step(words, symbol, means + spreads, points=2)
    w.mistake(means, "The term for the spreads is left out. It is 0 only if they are equal.")
    w.mistake(4 * means + spreads, "The term for the means is divided by 2, where 8 belongs.")
    return distance


class Covariance:
    """A drawn 2 by 2 covariance with small whole entries, and a correlation that matters."""

    def __init__(self, w: Draft, sign: int | None = None) -> None:
        self.a, self.c = w.numbers(2, 1, 6)
        self.b = given(w.number(1, 3) * (sign or w.choice([-1, 1])))
        w.require(self.a != self.c, 0.1 <= self.b**2 / (self.a * self.c) <= 0.8)

    def __str__(self) -> str:
        return matrix([self.a, self.b], [self.b, self.c])

    def determinant(self, w: Draft) -> Term:
        formula = self.a * self.c - self.b**2
        return w.step("Find the determinant.", r"\lvert\Sigma\rvert", formula)

    def squared_distance(self, w: Draft, symbol: str, offset: Sequence[Term], det: Term) -> Term:
        """The step for an offset from the mean, with the usual mistakes."""
        (u, v), a, b, c = offset, self.a, self.b, self.c
        words = (
            rf"The offset is $\delta = ({u}, {v})$, and $\Sigma^{{-1}}$ is "
            rf"${matrix([c, given(-b)], [given(-b), a])}$ divided by ${det}$. "
            r"Multiply out $\delta^\top \Sigma^{-1} \delta$."
        )
        squared = w.step(words, symbol, (c * u**2 - 2 * b * u * v + a * v**2) / det, points=2)
        w.mistake(a * u**2 + 2 * b * u * v + c * v**2, NOT_INVERTED)
        w.mistake(u**2 / a + v**2 / c, UNCORRELATED)
        w.mistake((c * u**2 + 2 * b * u * v + a * v**2) / det, SIGN_KEPT)
        return squared
