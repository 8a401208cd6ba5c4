"""Chapter 07: Bayes error and its bounds."""

from itertools import count
from typing import Any

import numpy as np
from numpy.linalg import slogdet, solve
from scipy.optimize import brentq
from scipy.stats import norm, uniform

from bayeslab import data
from bayeslab.workbook import Derivation
from bayeslab.workbook.exercise import Choice, Example, Function, Mistake, Value, Values


def _interval(wrong: int, n: int, reach: float = 1.96) -> Any:
    return wrong / n + np.array([-reach, reach]) * np.sqrt(wrong * (n - wrong) / n**3)


def _against_hilsa(species: Any) -> tuple[float, float]:
    """The Bayes error and the Bhattacharyya bound of hilsa and (mean, std), equally common."""
    gap, r = (species[0] - 1.75) / 0.5, species[1] / 0.5  # in the hilsa's standard scores
    bound = np.sqrt(2 * r / (1 + r**2)) * np.exp(-(gap**2) / (4 * (1 + r**2))) / 2
    if abs(r - 1) < 1e-8:
        return norm.cdf(-abs(gap) / 2), bound
    crossings = np.roots([1 - r**2, -2 * gap, gap**2 + 2 * r**2 * np.log(r)]).real
    hilsa_between, other_between = np.ptp(norm.cdf(crossings)), np.ptp(norm.cdf(crossings, gap, r))
    return (1 - abs(hilsa_between - other_between)) / 2, bound


_LONDON_ERROR, _LONDON_BOUND = _against_hilsa((4.25, 1.25))
_NOT_A_SPECIES = [
    Mistake(
        3.0,
        "A species needs a mean and a standard deviation: give a pair of numbers.",
        when=lambda species: np.shape(species) != (2,),
    ),
    Mistake(
        (3.0, 0.0),
        "The second number is a standard deviation, and must be positive.",
        when=lambda species: species[1] <= 0,
    ),
]


def _lookalike_fault(species: Any) -> str | None:
    error = _against_hilsa(species)[0]
    if error > 0.25:
        return None
    return (
        f"A well-trained classifier would get {error:.3g} of these wrong, which is not more than "
        "a quarter. Make the two densities overlap more."
    )


def _misleading_fault(species: Any) -> str | None:
    error, bound = _against_hilsa(species)
    if bound < _LONDON_BOUND and error > _LONDON_ERROR:
        return None
    advice = (
        "The bound is not smaller: move the species a little further from the hilsa."
        if bound >= _LONDON_BOUND
        else "The error is not larger: move the species nearer, or make its spread more like the hilsa's."
    )
    return (
        f"Your bound is {bound:.4f} and your error {error:.4f}, against London's "
        f"{_LONDON_BOUND:.4f} and {_LONDON_ERROR:.4f}. {advice}"
    )


def _least_features(error_with: Any) -> int:
    return next(d for d in count(1) if error_with(d) < 0.001)


def _chernoff(
    s: float, prior_a: float, mean_a: float, std_a: float, mean_b: float, std_b: float
) -> float:
    u, v = s / (2 * std_a**2), (1 - s) / (2 * std_b**2)
    height = (prior_a / std_a) ** s * ((1 - prior_a) / std_b) ** (1 - s)
    return height / np.sqrt(2 * (u + v)) * np.exp(-u * v / (u + v) * (mean_a - mean_b) ** 2)


def _floor_fault(a: Any, b: Any) -> str | None:
    a, b = a / a.sum(), b / b.sum()
    error, rho = np.minimum(a, b).sum() / 2, np.sqrt(a * b).sum()
    floor = (1 - np.sqrt(max(0, 1 - rho**2))) / 2
    # Any two nearly identical classes come close to the floor, so test the condition for equality.
    certainty = abs(a - b)[a + b > 0] / (a + b)[a + b > 0]
    if np.isclose(error, floor, rtol=1e-4, atol=0) and certainty.min() > 0.99 * certainty.max():
        return None
    return (
        f"Your Bayes error is {error:.5g}, which is {error - floor:.2g} above the bound. Some of your "
        "values leave more doubt than others. When is the Cauchy-Schwarz step an equality?"
    )


def _screening() -> dict[str, Any]:
    """The overlap of the two fitted diagnoses, their priors, and the patients misclassified."""
    table = data.breast_cancer()
    ill = (table.diagnosis == "malignant").to_numpy()
    X = table.drop(columns="diagnosis").to_numpy()
    X = X / X.std(axis=0)
    means = [X[rows].mean(axis=0) for rows in (~ill, ill)]
    covs = [np.cov(X[rows].T, ddof=0) for rows in (~ill, ill)]
    delta, average = means[0] - means[1], (covs[0] + covs[1]) / 2
    spreads = slogdet(average)[1] / 2 - (slogdet(covs[0])[1] + slogdet(covs[1])[1]) / 4
    benign, malignant = (
        np.sum((X - mean).T * solve(cov, (X - mean).T), axis=0) + slogdet(cov)[1]
        for mean, cov in zip(means, covs, strict=True)
    )
    share, distance = ill.mean(), delta @ solve(average, delta) / 8 + spreads
    wrong = int(np.sum((benign - malignant > 2 * np.log((1 - share) / share)) != ill))
    bound = np.sqrt(share * (1 - share)) * np.exp(-distance)
    return {"distance": distance, "bound": bound, "wrong": wrong, "n": len(X)}


_CANCER = _screening()

EXERCISES = [
    Function(
        "conditional_error",
        lambda posteriors: np.sort(posteriors, axis=1)[:, :-1].sum(axis=1),
        [
            (np.array([[0.9, 0.1], [0.3, 0.7], [0.5, 0.5]]),),
            (np.array([[0.5, 0.3, 0.2], [0.1, 0.1, 0.8]]),),
            (np.array([[0.1, 0.2, 0.3, 0.4]]),),
        ],
        mistakes=[
            Mistake(
                lambda posteriors: posteriors.min(axis=1),
                "The smallest posterior is right for two classes. With three, in how many ways can the verdict be wrong?",
            ),
            Mistake(
                lambda posteriors: posteriors.max(axis=1),
                "That is the probability that the verdict is right.",
            ),
            Mistake(
                lambda posteriors: 1 - posteriors.max(axis=0),
                "You have one number for each class, and need one for each row. Which axis should disappear?",
            ),
            Mistake(
                lambda posteriors: 1 - posteriors.max(),
                "You have taken the largest entry of the whole table. Each row gets its own verdict.",
            ),
        ],
        hints=[
            "For each row, find the probability that the best verdict is right.",
            "An array's `max` method takes an `axis`: the one that disappears.",
        ],
    ),
    Value(
        "flat_error",
        0.6 * uniform(1, 4).cdf(2),
        rounding=False,
        probability=True,
        mistakes=[
            Mistake(
                0.25,
                "That is the area under the lower of the plain densities. Weight each by its prior first.",
            ),
            Mistake(0.125, "That is the error for equal priors, and these are not equal."),
            Mistake(
                0.2,
                "That is the area under the higher curve in the overlap. Those items are the ones that the rule gets right.",
            ),
            Mistake(
                0.35,
                "You have counted everything in the overlap as a mistake. The rule is right about one of the two classes there.",
            ),
            Mistake(0.1, "The priors are swapped: two fifths belongs to A."),
            Mistake(
                0.4,
                "That is the error of always answering B. A uniform density has area 1, so how high is each rectangle?",
            ),
        ],
        hints=[
            "A uniform density has height 1 / width. Multiply each height by its prior.",
            "Outside the overlap the lower curve is zero. Inside it, the area is a rectangle.",
        ],
    ),
    Value(
        "needed_gap",
        brentq(lambda gap: norm.cdf(-gap / 2) - 0.01, 0, 10),
        atol=0.015,  # a printed table puts Δ/2 between 2.32 and 2.33
        mistakes=[
            Mistake(
                norm.isf(0.01),
                "That is the distance from one mean to the boundary. Where is the other mean?",
            ),
            Mistake(
                2 * norm.isf(0.005),
                "You have split the error between two tails. Each tail is already weighted by its prior of one half.",
            ),
            Mistake(-2 * norm.isf(0.01), "A distance is positive. Notice the minus sign inside Φ."),
            Mistake(norm.ppf(0.01), "That is -Δ/2, the number inside Φ. Now solve for Δ."),
        ],
        hints=[
            "Set Φ(-Δ/2) equal to one hundredth.",
            "Apply `norm.ppf` to both sides, and solve for Δ.",
        ],
    ),
    Function(
        "error_interval",
        lambda wrong, n: _interval(wrong, n),
        [(50, 100), (68, 1000), (120, 400), (30, 200)],
        rtol=2e-3,
        mistakes=[
            Mistake(
                lambda wrong, n: _interval(wrong, n, 1),
                "That reaches one standard error each way, and holds the truth only about two times in three.",
            ),
            Mistake(
                lambda wrong, n: _interval(wrong, n, 2),
                "Two standard errors is a good approximation. Here, use the more exact multiplier from the text.",
            ),
            Mistake(
                lambda wrong, n: _interval(wrong, n, norm.ppf(0.95)),
                "That leaves 5% in each tail, so it is a 90% interval. The two tails share the 5%.",
            ),
            Mistake(
                lambda wrong, n: _interval(wrong, n, 1.96 * np.sqrt(n)),
                "That is the spread of a single score. An average of n scores varies less.",
            ),
            Mistake(
                lambda wrong, n: _interval(wrong, n, 1.96 / np.sqrt(n)),
                "You have divided the standard deviation by n. It is the variance that is divided by n.",
            ),
            Mistake(
                lambda wrong, n: _interval(wrong, n, 1.96 * np.sqrt(wrong * (n - wrong) / n**3)),
                "You have used the variance of the estimate. A standard error is its square root.",
            ),
            Mistake(
                lambda wrong, n: n * _interval(wrong, n),
                "That is an interval for the number of mistakes. The error is a fraction of n.",
            ),
        ],
        hints=[
            "The estimate is the fraction of trials that went wrong.",
            "Put the estimate into the formula for the standard error, then go 1.96 of those down and up.",
        ],
    ),
    Example(
        "lookalike",
        _lookalike_fault,
        form="a pair (mean, std)",
        mistakes=[
            *_NOT_A_SPECIES,
            Mistake(
                (1.75, 0.5),
                "Keep the mean at least half a foot from the hilsa's, so that the species plainly differ.",
                when=lambda species: abs(species[0] - 1.75) < 0.5 - 1e-9,
            ),
            Mistake(
                (2.25, 5.0),
                "A very different spread is itself a clue to the species, and the classifier will use it. Make the spreads more alike.",
                when=lambda species: not 0.25 < species[1] < 1 and _lookalike_fault(species),
            ),
        ],
        hints=[
            "No amount of training beats the Bayes error, so make that more than a quarter.",
            "With equal spreads the Bayes error is Φ(-Δ/2). How small are you allowed to make Δ?",
        ],
        praise="A billion fish would do no better: the overlap belongs to the species.",
    ),
    Value(
        "features_needed",
        _least_features(lambda d: np.exp(-1 / 8) ** d / 2),
        mistakes=[
            Mistake(
                _least_features(lambda d: np.exp(-d / 8)),
                "That makes ρ itself small enough. The bound has a factor for the priors as well.",
            ),
            Mistake(
                _least_features(lambda d: norm.cdf(-np.sqrt(d) / 2)),
                "That is how many the exact error needs. The bound is more cautious: how many does it ask for?",
            ),
            Mistake(
                _least_features(lambda d: (np.exp(-1 / 8) / 2) ** d),
                "You have multiplied the bounds, and so counted the priors once for every feature. Only the overlaps multiply.",
            ),
            Mistake(
                _least_features(lambda d: np.exp(-(d**2) / 8) / 2),
                "The gaps do not add: they lie along different axes. It is the Bhattacharyya distances that add.",
            ),
            Mistake(
                _least_features(lambda d: np.exp(-d / 2) / 2),
                "You have given each feature δ² / (2σ²), which is its Kullback-Leibler divergence. The Bhattacharyya distance is smaller.",
            ),
            Mistake(
                8 * np.log(500),
                "That is where the bound equals the target. Features come in whole numbers: which way must you round?",
            ),
            Mistake(
                int(8 * np.log(500)),
                "You have rounded down, which leaves the bound just above the target.",
            ),
        ],
        hints=[
            "With equal spreads, one feature's Bhattacharyya distance is δ² / (8σ²). The features' distances add.",
            "Write the bound as ½ exp(-distance), solve for d, and round to a whole number of features.",
        ],
    ),
    Derivation(
        "chernoff_steps",
        start="-ln(exp(-u v delta^2 / (u + v)) / (sigma_A^s sigma_B^(1-s) sqrt(2(u + v))))",
        result="s (1-s) delta^2 / (2 sigma_s^2) + ln(sigma_s / (sigma_A^(1-s) sigma_B^s))",
        symbols={
            "s": "probability",
            "delta": "real",
            "mu_B": "real",
            "sigma_A": "positive",
            "sigma_B": "positive",
        },
        where={
            "mu_A": "mu_B + delta",
            "u": "s / (2 sigma_A^2)",
            "v": "(1 - s) / (2 sigma_B^2)",
            "sigma_s": "sqrt((1 - s) sigma_A^2 + s sigma_B^2)",
        },
        powers_of="delta",
        without=["u", "v", "exp"],
        mistakes=[
            Mistake(
                "u v delta^2 / (u + v) - ln(sigma_A^s sigma_B^(1-s) sqrt(2(u + v)))",
                "The logarithm has the wrong sign. It comes from a denominator, and there is also a minus sign in front of the whole formula.",
            ),
            Mistake(
                "-u v delta^2 / (u + v) + ln(sigma_A^s sigma_B^(1-s) sqrt(2(u + v)))",
                "Your distance falls as the means move apart. The minus sign in front applies to the exponent too.",
            ),
            Mistake(
                "s (1-s) delta^2 / (sigma_s^2) + ln(sigma_s / (sigma_A^(1-s) sigma_B^s))",
                "The term for the means is twice too large. Both u and v have a 2 in the denominator: what has their product?",
            ),
            Mistake(
                "s (1-s) delta^2 / (2 sigma_s^2) + ln(sigma_s / (sigma_A^s sigma_B^(1-s)))",
                "The two standard deviations have each other's exponents. Dividing a power of σ by σ lowers its exponent by 1.",
            ),
            Mistake(
                "s (1-s) delta^2 / (2 sigma_s^2)",
                "That is right only for equal spreads. The denominator of the starting formula gives a term too.",
            ),
            Mistake(
                "s (1-s) delta^2 / (2 (s sigma_A^2 + (1-s) sigma_B^2)) + ln(sqrt(s sigma_A^2 + (1-s) sigma_B^2) / (sigma_A^(1-s) sigma_B^s))",
                "The two variances have each other's weights. Over a common denominator, each numerator is multiplied by the other fraction's denominator.",
            ),
        ],
        hints=[
            "The logarithm of a fraction is a difference of logarithms, and `ln` undoes `exp`.",
            "Add u and v over a common denominator, and look for `sigma_s^2` in the numerator.",
            "Use that sum twice: under the square root, and below the product of u and v.",
        ],
        praise="The bound now needs no integral.",
    ),
    Choice(
        "best_exponent",
        "b",
        mistakes=[
            Mistake(
                "a",
                "At either end k(s) is zero, and the bound is just a prior. Do we want k(s) small or large?",
            ),
            Mistake(
                "c",
                "The gap multiplies the whole of k(s) by a constant. Does that move its peak?",
            ),
            Mistake(
                "d",
                "The factor for the priors and the logarithm no longer depend on s. Does the term for the means?",
            ),
        ],
        hints=[
            "When the two covariances are equal, what is their weighted average?",
            "Strike out everything in the bound that does not depend on s, and see what is left.",
        ],
        praise="For such classes the Chernoff bound is the Bhattacharyya bound.",
    ),
    Function(
        "chernoff_at",
        _chernoff,
        [
            (0.3, 0.5, 1.75, 0.5, 4.25, 1.25),
            (0.5, 0.9, 1.75, 0.5, 4.25, 1.25),
            (0.8, 0.2, 0.0, 2.0, 3.0, 1.0),
            (0.1, 0.7, 1.0, 1.5, -1.0, 1.5),
        ],
        mistakes=[
            Mistake(
                lambda s, p, ma, sa, mb, sb: _chernoff(s, p, mb, sb, ma, sa),
                "This is right at s = ½ and for equal spreads. Otherwise the weights on the two spreads are swapped: which variance does s multiply?",
            ),
            Mistake(
                lambda s, p, *classes: 2 * _chernoff(s, 0.5, *classes),
                "That is the integral alone. The priors stand in front of it.",
            ),
            Mistake(
                lambda s, p, *classes: 2 * np.sqrt(p * (1 - p)) * _chernoff(s, 0.5, *classes),
                "You have kept Bhattacharyya's square root for the priors. They take the same exponents as their densities.",
            ),
            Mistake(
                lambda s, p, *classes: _chernoff(s, 1 - p, *classes),
                "The priors have each other's exponents. At s = 1 the bound should be the prior of A.",
            ),
            Mistake(
                lambda s, p, ma, sa, mb, sb: (
                    _chernoff(s, p, ma, sa, mb, sb) / (2 * _chernoff(s, 0.5, 0, sa, 0, sb))
                ),
                "This is right only for equal spreads. The logarithmic term of k(s) is missing.",
            ),
            Mistake(
                lambda s, p, ma, sa, mb, sb: (
                    _chernoff(s, p, ma, sa, mb, sb) * (sa / sb) ** (2 * s - 1)
                ),
                "The two standard deviations under the logarithm have each other's exponents. At s = 1, k(s) should be zero.",
            ),
            Mistake(
                lambda s, p, *classes: (
                    _chernoff(s, p, *classes) / (2 * _chernoff(s, 0.5, *classes)) ** 2
                ),
                "Your bound grows as the classes move apart. Look at the sign in front of k(s).",
            ),
            Mistake(
                lambda s, p, *classes: -np.log(2 * _chernoff(s, 0.5, *classes)),
                "That is the distance k(s). Turn it back into the integral, and bring in the priors.",
            ),
        ],
        hints=[
            "Compute the mixed variance first, then the two terms of k(s).",
            "The bound is P(A)^s P(B)^(1-s) exp(-k). As a test, s = 1 should give `prior_a`.",
        ],
    ),
    Example(
        "touch_the_floor",
        _floor_fault,
        parts=["chances_a", "chances_b"],
        form="two lists of probabilities, of the same length",
        mistakes=[
            Mistake(
                {"chances_a": [0.5, 0.5], "chances_b": [0.2, 0.3, 0.5]},
                "Give two flat lists of the same length, with one entry for each value of the feature.",
                when=lambda a, b: np.ndim(a) != 1 or np.shape(a) != np.shape(b),
            ),
            Mistake(
                {"chances_a": [0.4, 0.1], "chances_b": [0.1, 0.4]},
                "Each list is one class's own distribution, before the priors: no entry is negative, and it sums to 1.",
                when=lambda a, b: any(min(p) < 0 or abs(sum(p) - 1) > 2e-3 for p in (a, b)),
            ),
            Mistake(
                {"chances_a": [0.5, 0.5], "chances_b": [0.5, 0.5]},
                "Identical classes do meet the bound, at one half. Find a pair that differ.",
                when=lambda a, b: np.allclose(a, b),
            ),
            Mistake(
                {"chances_a": [1, 0], "chances_b": [0, 1]},
                "Classes that never overlap do meet the bound, at zero. Find a pair that can be confused.",
                when=lambda a, b: not np.any(a * b),
            ),
            Mistake(
                {"chances_a": [0.5, 0.5, 0], "chances_b": [0, 0.5, 0.5]},
                "Each of your values is either certain or equally likely in both classes, so the error equals the upper bound. The lower bound needs the opposite.",
                when=lambda a, b: np.allclose(np.minimum(a, b), np.sqrt(a * b)),
            ),
        ],
        hints=[
            "The derivation has only one inequality. It is exact when |√α - √β| is a constant multiple of √α + √β.",
            "So the larger probability must be the same multiple of the smaller at every value. Two values are enough.",
        ],
        praise="The bound is reached, so ρ alone can promise no higher floor.",
    ),
    Example(
        "misleading",
        _misleading_fault,
        form="a pair (mean, std)",
        mistakes=[
            *_NOT_A_SPECIES,
            Mistake(
                (4.25, 1.25),
                "That is the tuna itself. Along with the mean, try changing the spread.",
                when=lambda species: np.allclose(species, (4.25, 1.25)),
            ),
            Mistake(
                (5.0, 1.25),
                "Moving the tuna without changing its spread sends the bound and the error the same way. The gap between them depends on the shapes: try another spread.",
                when=lambda species: species[1] == 1.25,
            ),
        ],
        hints=[
            "Give the newcomer the hilsa's standard deviation, so that both numbers are simple functions of Δ.",
            "Find the Δ at which ½ exp(-Δ²/8) is London's bound, and the Δ at which Φ(-Δ/2) is London's error. Go between them.",
            "Δ counts standard deviations, so the mean is 1.75 + 0.5 Δ.",
        ],
        praise="The bound went down and the error went up.",
    ),
    Values(
        "too_good",
        {"cancer_bound": _CANCER["bound"], "cancer_mistakes": _CANCER["wrong"]},
        rtol=0.015,
        probability=True,
        mistakes=[
            Mistake(
                {"cancer_bound": np.exp(-_CANCER["distance"]) / 2},
                "That is ρ/2, the bound for equal priors. Give the classifier the shares in the data.",
            ),
            Mistake(
                {"cancer_bound": _CANCER["distance"]},
                "That is the Bhattacharyya distance. The bound is a probability made from it.",
            ),
            Mistake(
                {"cancer_mistakes": _CANCER["wrong"] / _CANCER["n"]},
                "That is the fraction misclassified. Give the number of patients.",
            ),
            Mistake(
                {"cancer_mistakes": _CANCER["n"] - _CANCER["wrong"]},
                "That is the number of patients classified correctly.",
            ),
        ],
        hints=[
            "`measurements[cancer.diagnosis == 'benign']` holds one class's rows.",
            "Build a `bl.BayesClassifier` with `priors=`. Give it to `bl.bhattacharyya_bound`, and compare its predictions with `cancer.diagnosis`.",
        ],
        praise="The share of mistakes is over a hundred times the model's upper bound.",
    ),
]
