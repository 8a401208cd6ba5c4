"""The Bayes error and its bounds."""

from bayeslab.workbook.bank.shared_steps import (
    VARIANCE_FOR_STD,
    bhattacharyya,
    gaussians,
    grade_table,
    graded_likelihoods,
    unequal_priors,
)
from bayeslab.workbook.bank.stories import GRADES, LEVELS, ONE_FEATURE, TWO_FEATURES
from bayeslab.workbook.problems.catalogue import problem
from bayeslab.workbook.problems.draft import Draft
from bayeslab.workbook.problems.notation import matrix, percent, point, times
from bayeslab.workbook.problems.problem import PROBABILITY
from bayeslab.workbook.problems.terms import Phi, Term, exp, given, greatest, least, sqrt, total


def upper_bound(w: Draft, prior_a: Term, prior_b: Term, overlap: Term) -> Term:
    w.ask(
        "Find the Bhattacharyya upper bound on the Bayes error.",
        r"It comes from $\min(a, b) \le \sqrt{ab}$, where $a$ and $b$ are the two weighted likelihoods.",
        PROBABILITY,
    )
    bound = w.step(
        r"The bound is $\sqrt{P(A)\,P(B)}\,\rho$.", "U", sqrt(prior_a * prior_b) * overlap
    )
    w.require(bound < min(prior_a, prior_b))  # or else it says nothing
    w.mistake(overlap / 2, "That is the looser bound, which takes the priors to be equal.")
    w.mistake(prior_a * prior_b * overlap, "The square root of the priors' product is missing.")
    return bound


def lower_bound(w: Draft, upper: Term) -> Term:
    w.ask(
        "Find the Bhattacharyya lower bound on the Bayes error.",
        r"It is $\frac12 \left(1 - \sqrt{1 - 4 P(A)\,P(B)\,\rho^2}\right)$.",
        PROBABILITY,
    )
    bound = w.step(
        r"Under the root, $P(A)\,P(B)\,\rho^2$ is the square of the upper bound.",
        "L",
        (1 - sqrt(1 - 4 * upper**2)) / 2,
    )
    w.mistake(2 * bound, "The factor of a half is missing.")
    return bound


@problem("The Bayes error of two Gaussians")
def gaussian_error(w: Draft) -> None:
    variances, mean = (
        [w.one_of(2, 4, 5, 9) for _ in "12"],
        [w.one_of(-4, -3, -2, 2, 3, 4, 5) for _ in "12"],
    )
    w.tell(
        rf"{w.case(*TWO_FEATURES)} The classes are Gaussian and equally common, with $\mu_A = (0, 0)$, $\mu_B = {point(mean)}$ "
        rf"and a shared covariance $\Sigma = {matrix([variances[0], 0], [0, variances[1]])}$."
    )
    w.ask(
        r"Find the Mahalanobis distance $\Delta$ between the means.",
        "Measure each difference in standard deviations.",
    )
    delta = w.step(
        "Divide each squared difference by its variance.",
        r"\Delta",
        sqrt(total(m**2 / v for m, v in zip(mean, variances, strict=True))),
    )
    w.mistake(delta**2, "That is the squared distance.")
    w.mistake(
        sqrt(total(m**2 for m in mean)),
        "That is the Euclidean distance, which ignores the variances.",
    )
    w.ask(
        "Find the Bayes error.",
        "The boundary is halfway between the means. How many standard deviations is that from each?",
        PROBABILITY,
    )
    error = w.step(
        r"Each class errs beyond the halfway point, which is $\Delta/2$ from its mean.",
        "E",
        1 - Phi(delta / 2),
        points=2,
    )
    w.mistake(1 - Phi(delta), "The whole distance is used. The boundary is only halfway.")
    w.mistake(2 * error, "The two classes' errors are added. Each should be weighted by its prior.")
    if w.variant(True, False):
        j = w.case(0, 1)
        w.ask(
            f"Find the Bayes error if only $x_{j + 1}$ is measured.",
            r"Find $\Delta$ again, for that feature alone.",
            PROBABILITY,
        )
        z = w.step(
            "Find half of the distance, for that feature alone.",
            "z",
            abs(mean[j]) / (2 * sqrt(variances[j])),
        )
        w.mistake(abs(mean[j]) / (2 * variances[j]), VARIANCE_FOR_STD)
        w.step("Take the tail beyond it.", f"E_{j + 1}", 1 - Phi(z))
    else:
        w.ask(
            "Find the Bhattacharyya upper bound on that error.",
            r"With a shared covariance, the Bhattacharyya distance is $\Delta^2/8$.",
            PROBABILITY,
        )
        bound = w.step(
            r"With a shared covariance and equal priors, the bound is $\frac12 e^{-\Delta^2/8}$.",
            "U",
            exp(-(delta**2) / 8) / 2,
            points=2,
        )
        w.mistake(2 * bound, r"That is the overlap $\rho$. The priors are still to come.")


@problem("The Bayes error from a table")
def table_error(w: Draft) -> None:
    (p, q), (prior_a, prior_b) = graded_likelihoods(w), unequal_priors(w)
    w.tell(f"{w.case(*GRADES)} The prior is $P(A) = {prior_a}$." + grade_table(p, q))
    joints = [(given(prior_a * a), given(prior_b * b)) for a, b in zip(p, q, strict=True)]
    w.require(len({w.exceeds(*pair) for pair in joints}) == 2)
    k = w.choice(range(3))
    w.ask(
        f"A case's grade is {LEVELS[k]}. What is the probability that MAP is wrong about it?",
        "MAP takes the larger posterior. What is left over?",
        PROBABILITY,
    )
    a, b = prior_a * p[k], prior_b * q[k]
    local = w.step(
        "The smaller weighted likelihood loses. Divide it by the sum.",
        rf"P(\text{{error}} \mid \text{{{LEVELS[k]}}})",
        min(a, b) / (a + b),
        points=2,
    )
    w.mistake(1 - local, "That is the probability that MAP is right.")
    w.mistake(min(a, b), "That is a joint probability. It must be divided by the evidence.")
    w.ask(
        "Find the Bayes error.",
        "At each grade, MAP loses the smaller of the two weighted likelihoods.",
        PROBABILITY,
    )
    best = w.step(
        "Weight each likelihood by its prior, and add the smaller of each pair.",
        "E",
        total(least(*pair) for pair in joints),
        points=2,
    )
    w.mistake(total(greatest(*pair) for pair in joints), "That is the probability of being right.")
    w.mistake(total(map(least, p, q)) / 2, "The priors are taken to be equal.")
    if w.variant(True, False):
        w.ask(
            "The maximum-likelihood rule is used in place of MAP. Find its probability of error.",
            "This rule ignores the priors when it decides. They still count in its error.",
            PROBABILITY,
        )
        lost = [
            b if w.exceeds(one, other) else a
            for (a, b), one, other in zip(joints, p, q, strict=True)
        ]
        w.step(
            "At each grade, the class with the smaller likelihood loses its weighted likelihood.",
            r"E_{\text{ML}}",
            total(lost),
            points=2,
        )
        w.mistake(best, "That is the error of MAP, and the two rules disagree at some grade.")
        w.mistake(
            total(map(least, p, q)) / 2,
            "That would be its error if the classes were equally common.",
        )


@problem("A Bhattacharyya bound")
def bhattacharyya_bound(w: Draft) -> None:
    mean_a, (std_a, std_b) = (
        w.number(7, 12),
        w.shuffled([w.number(1, 2, 0.5), w.number(2.5, 4, 0.5)]),
    )
    mean_b, (prior_a, prior_b) = given(mean_a + w.number(3, 8)), unequal_priors(w)
    w.tell(
        f"{w.case(*ONE_FEATURE)} {gaussians(mean_a, mean_b, std_a, std_b)} The prior is $P(A) = {prior_a}$."
    )
    w.ask(
        r"Find the overlap $\rho = \int \sqrt{p(x \mid A)\,p(x \mid B)}\,dx$.",
        r"First find the Bhattacharyya distance, which is $-\ln\rho$.",
        PROBABILITY,
    )
    distance = bhattacharyya(w, r"D_{\text{Bh}}", mean_b - mean_a, std_a, std_b)
    overlap = w.step(r"The distance is $-\ln\rho$.", r"\rho", exp(-distance))
    w.mistake(distance, "That is the Bhattacharyya distance. One step remains.")
    upper = upper_bound(w, prior_a, prior_b, overlap)
    if w.variant(True, False):
        lower_bound(w, upper)
    else:
        n = w.number(2, 4)
        w.ask(
            f"Each case is now measured {times(n)}, independently given its class. Find the new upper bound.",
            "The overlaps of independent measurements multiply.",
            PROBABILITY,
        )
        w.step(
            "The overlaps multiply, and the priors count once.",
            "U'",
            sqrt(prior_a * prior_b) * overlap**n,
        )
        w.mistake(upper**n, "The priors are raised to the power too. They count only once.")
        w.mistake(
            upper / n, "The bound is divided by the number of measurements. It falls exponentially."
        )


@problem("Too good to be true?")
def advertised_error(w: Draft) -> None:
    (p, q), prior_a = graded_likelihoods(w), w.one_of(0.25, 0.3, 0.7, 0.75)
    prior_b, offer = given(1 - prior_a), w.number(0.02, 0.2, 0.01)
    w.tell(
        f"{w.case(*GRADES)} The prior is $P(A) = {prior_a}$. A seller offers a classifier that uses only $x$, and says that its error rate is {percent(offer)}."
        + grade_table(p, q)
    )
    w.ask(
        r"Find the Bhattacharyya overlap $\rho$ of the two classes.",
        "Take the geometric mean of the two likelihoods at each grade.",
        PROBABILITY,
    )
    products = [a * b for a, b in zip(p, q, strict=True)]
    overlap = w.step("Add the roots of the products.", r"\rho", total(map(sqrt, products)))
    w.mistake(sqrt(total(products)), "The root is taken of the sum. It belongs to each term.")
    lower = lower_bound(w, upper := upper_bound(w, prior_a, prior_b, overlap))
    w.claim(
        "These two bounds alone prove that the seller is wrong.",
        "No classifier beats the Bayes error. Which bound says how small that can be?",
    )
    holds = w.exceeds(lower, offer)
    w.require(w.exceeds(upper, offer))
    w.verdict(
        holds,
        f"No classifier errs less than the lower bound, and only that bound can rule an offer out. The offer of ${offer}$ is {'below it' if holds else 'above it, so the bounds cannot tell whether it is honest'}.",
    )
