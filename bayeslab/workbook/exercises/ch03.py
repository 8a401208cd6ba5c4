"""Chapter 03: MAP and maximum likelihood."""

from typing import Any

import numpy as np
from scipy.optimize import brentq
from scipy.special import log_softmax, softmax
from scipy.stats import gamma, norm

from bayeslab import data
from bayeslab.decision import BayesClassifier, thresholds
from bayeslab.distributions import Gaussian
from bayeslab.workbook import Derivation
from bayeslab.workbook.exercise import Choice, Example, Function, Mistake, Value, Values

HILSA, TUNA = norm(1.75, 0.5), norm(4.25, 1.25)


def _shifted(scores: Any, shift: float) -> Any:
    weights = np.exp(scores - shift)
    return weights / weights.sum()


def _thresholds(mean_a: float, std_a: float, mean_b: float, std_b: float, prior: float) -> Any:
    classes = {"A": Gaussian(mean_a, std=std_a), "B": Gaussian(mean_b, std=std_b)}
    return thresholds(BayesClassifier(classes, [prior, 1 - prior]))


def _with_odds(ma: float, sa: float, mb: float, sb: float, odds: float) -> Any:
    """The thresholds at these odds on A. Every slip in the handicap amounts to other odds."""
    return _thresholds(ma, sa, mb, sb, odds / (1 + odds))


def _all_roots(ma: float, sa: float, mb: float, sb: float, prior: float) -> Any:
    z_a, z_b = np.poly1d([1 / sa, -ma / sa]), np.poly1d([1 / sb, -mb / sb])
    return np.sort((z_b**2 - z_a**2 - 2 * np.log(sa * (1 - prior) / (sb * prior))).roots)


def _threshold_fault(mean: float, std: float, prior: float) -> str | None:
    cuts = _thresholds(1.75, 0.5, mean, std, prior)
    if not cuts.size:
        return None
    where = " and ".join(f"{cut:.3g}" for cut in cuts)
    return (
        f"The verdict still changes at {where} ft. The narrower species wins between those "
        "lengths. What would lift the wider one's curve over its peak?"
    )


def _ratio(x: Any) -> Any:
    return HILSA.pdf(x) / TUNA.pdf(x)


def _gamma_threshold(odds: float) -> float:
    def lead(x: float) -> float:
        return odds * gamma.pdf(x, 12, scale=1.75 / 12) - gamma.pdf(x, 12, scale=4.25 / 12)

    return brentq(lead, 1, 5)


def _map_rule(x: Any, means: Any, stds: Any, priors: Any) -> Any:
    classes = {k: Gaussian(means[k], std=stds[k]) for k in range(len(means))}
    return BayesClassifier(classes, priors).predict(x)


def _chinstraps(column: str) -> dict[str, int]:
    """How many Chinstraps each rule finds, and how many birds ML calls Chinstrap."""
    birds = data.penguins().dropna(subset=column)
    x, groups = birds[column].to_numpy()[:, None], birds.groupby("species")[column]
    density = norm.pdf(x, groups.mean(), groups.std(ddof=0))
    by_map, by_ml = (density * groups.size().to_numpy()).argmax(1) == 1, density.argmax(1) == 1
    truth = (birds.species == "Chinstrap").to_numpy()
    return {"map": sum(by_map & truth), "ml": sum(by_ml & truth), "called": sum(by_ml)}


_BEST_RATIO = 1.25 / 0.5 * np.exp((4.25 - 1.75) ** 2 / (2 * (1.25**2 - 0.5**2)))
_LOW, _HIGH = _thresholds(1.75, 0.5, 4.25, 1.25, 0.5)
_TYPE1, _TYPE2 = TUNA.cdf(_HIGH) - TUNA.cdf(_LOW), HILSA.cdf(_LOW) + HILSA.sf(_HIGH)
_BY_MASS, _BY_FLIPPER = _chinstraps("body_mass_g"), _chinstraps("flipper_length_mm")
_THREE = np.array([1.75, 4.25, 7.0]), np.array([0.5, 1.25, 1.5])
_SQUARES = "((x - mu_B)^2 / sigma_B^2 - (x - mu_A)^2 / sigma_A^2)"
_LOG_SPREADS = "ln(sigma_B / sigma_A)"

EXERCISES = [
    Value(
        "ratio_bar",
        4.0,
        mistakes=[
            Mistake(
                0.25,
                "That is P(hilsa) / P(tuna). Hilsa are the rare species here: should they need weak evidence or strong?",
            ),
            Mistake(
                5.0,
                "That compares hilsa with all the fish. The critical ratio compares the two species.",
            ),
            Mistake(0.2, "That is the prior of hilsa. θ is a ratio of two priors."),
            Mistake(0.8, "That is the prior of tuna. θ is a ratio of two priors."),
            Mistake(1.0, "A ratio of 1 is enough only where the species are equally common."),
            Mistake(np.log(4), "That is ln θ, which the logarithm of the ratio must exceed."),
        ],
        hints=[
            "Write down the two priors. Hilsa is class A.",
            "Start from P(A) p(x | A) > P(B) p(x | B), and divide until only densities are on the left.",
        ],
    ),
    Choice(
        "unsafe_change",
        "c",
        mistakes=[
            Mistake(
                "a",
                "Every score rises by the same amount. Can that change which of them is highest?",
            ),
            Mistake("b", "If one number is larger than another, is twice the first still larger?"),
            Mistake(
                "d",
                "Every density becomes twelve times smaller, in every class. What does that do to a ratio of two of them?",
            ),
        ],
        hints=[
            "Only the order of the scores matters.",
            "Picture a fish whose likelihood mildly favours tuna, and whose prior just outweighs that.",
        ],
        praise="You may transform the whole score, but not one part of it.",
    ),
    Function(
        "posterior_from_logs",
        lambda scores: softmax(scores),
        [
            (np.array([-1.0, -2.0]),),
            (np.array([-2.5, -0.5, -1.5]),),
            (np.array([-3001.0, -3000.0]),),
            (np.array([-9000.0, -4000.0, -4002.0]),),
            (np.array([900.0, 901.5, 899.0]),),
        ],
        atol=1e-12,
        mistakes=[
            Mistake(
                lambda scores: _shifted(scores, 0),
                "This is right on paper, but for very low scores every exponential underflows, and you divide 0 by 0. Shift the scores first.",
            ),
            Mistake(
                lambda scores: _shifted(scores, scores.min()),
                "Shifting by the lowest score (or the mean) fails when the scores are far apart: the winner overflows. Which shift leaves no exponent above 0?",
            ),
            Mistake(
                lambda scores: scores / scores.sum(),
                "You have normalised the logarithms themselves. Posteriors are proportional to their exponentials.",
            ),
            Mistake(
                lambda scores: np.exp(scores - scores.max()),
                "These are in the right proportions, but they do not sum to 1 yet.",
            ),
            Mistake(log_softmax, "These are the logarithms of the posteriors. One step remains."),
        ],
        hints=[
            "`np.exp` gives 0 below about -745, and infinity above about 709. A 0 is harmless unless every class gets one.",
            "Choose m so that the winning class has an exponent of exactly 0.",
        ],
    ),
    Derivation(
        "log_ratio_steps",
        start="ln(N(x, mu_A, sigma_A) / N(x, mu_B, sigma_B))",
        result=f"{_SQUARES} / 2 + {_LOG_SPREADS}",
        symbols={
            "x": "real",
            "mu_A": "real",
            "mu_B": "real",
            "sigma_A": "positive",
            "sigma_B": "positive",
        },
        without=["N", "exp", "pi"],
        mistakes=[
            Mistake(
                f"{_SQUARES} / 2",
                "The factors in front of the exponentials have gone. They cancel only if the two spreads are equal.",
            ),
            Mistake(
                f"{_SQUARES} / 2 - {_LOG_SPREADS}",
                "The logarithms of the spreads have the wrong signs. Is a narrow density taller than a wide one, or lower?",
            ),
            Mistake(
                f"-{_SQUARES} / 2 + {_LOG_SPREADS}",
                "The squares have the wrong signs. Should a length far from A's mean count for A, or against it?",
            ),
            Mistake(
                f"-{_SQUARES} / 2 - {_LOG_SPREADS}",
                "That is the logarithm of the ratio turned over. Class A is on top.",
            ),
            Mistake(
                f"{_SQUARES} + {_LOG_SPREADS}",
                "The squares have lost a factor. Look again at the denominator in the exponent.",
            ),
            Mistake(
                f"{_SQUARES} / 2 + {_LOG_SPREADS} / 2",
                "You have halved the logarithm of σ. In the density, only 2π is under the square root.",
            ),
        ],
        hints=[
            "The logarithm of a quotient is a difference. Take one density at a time.",
            "Each log-density has three terms: the exponent, one from σ, and one from √(2π).",
            "Subtract all three of B's terms from A's. Which term is the same in both classes?",
        ],
        praise="The highest power of x that is left is its square.",
    ),
    Function(
        "gaussian_thresholds",
        _thresholds,
        [
            (1.75, 0.5, 4.25, 1.25, 0.5),
            (1.75, 0.5, 4.25, 1.25, 0.9),
            (1.75, 0.5, 4.25, 1.25, 0.05),
            (5.0, 2.0, 1.0, 0.8, 0.3),
            (1.0, 1.5, 4.0, 1.5, 0.8),
            (1.75, 0.5, 4.25, 1.25, 0.01),
        ],
        mistakes=[
            Mistake(
                lambda *case: _thresholds(*case)[-1:],
                "You have kept only the larger root. The verdict changes at the other one too.",
            ),
            Mistake(
                lambda *case: [cut for cut in _thresholds(*case) if cut > 0],
                "You have dropped the negative roots. A Gaussian allows negative values, so they count too.",
            ),
            Mistake(
                lambda *case: _thresholds(*case)[::-1],
                "The thresholds are right. Return them in increasing order.",
            ),
            Mistake(
                lambda *case: _all_roots(*case).real,
                "When the roots are complex, you keep their real parts. Does the parabola cross zero at all in that case?",
            ),
            Mistake(
                lambda ma, sa, mb, sb, p: _thresholds(ma, sa, mb, sb, 0.5),
                "Your thresholds are where the densities cross, which is right only in London. Where does `prior` enter?",
            ),
            Mistake(
                lambda ma, sa, mb, sb, p: _thresholds(ma, sa, mb, sb, 1 - p),
                "The priors are swapped: `prior` belongs to A, and a common class should gain ground.",
            ),
            Mistake(
                lambda ma, sa, mb, sb, p: _with_odds(ma, sa, mb, sb, p / (1 - p) * sa / sb),
                "The standard deviations are missing from the logarithm. A narrow density is also a tall one, and that counts in its favour.",
            ),
            Mistake(
                lambda ma, sa, mb, sb, p: _with_odds(
                    ma, sa, mb, sb, (p / (1 - p) * sa / sb) ** 0.5
                ),
                "The logarithm has lost a factor. When the halves were cleared from the squares, what happened to the other side?",
            ),
            Mistake(
                lambda ma, sa, mb, sb, p: _thresholds(ma, sa**0.5, mb, sb**0.5, p),
                "You have treated `std_a` and `std_b` as variances. They are σ, not σ².",
            ),
        ],
        hints=[
            "Compute the three coefficients as in the discussion of exercise 3.A, with P(B) = `1 - prior`.",
            "`np.roots` takes the coefficients with the highest power first, and copes if that one is 0.",
            "`np.isreal(roots)` is an array of True and False that can pick out roots. Take `.real` of those, and sort.",
        ],
    ),
    Example(
        "no_threshold",
        _threshold_fault,
        parts=["my_mean", "my_std", "my_prior"],
        form="three numbers",
        mistakes=[
            Mistake(
                {"my_mean": 2.0, "my_std": 0.0, "my_prior": 0.3},
                "A standard deviation is positive.",
                when=lambda mean, std, prior: std <= 0,
            ),
            Mistake(
                {"my_mean": 4.25, "my_std": 1.25, "my_prior": 0.01},
                "Your friend has already excused very rare classes. Keep `my_prior` between 0.2 and 0.8.",
                when=lambda mean, std, prior: abs(prior - 0.5) > 0.3 + 1e-9,
            ),
            Mistake(
                {"my_mean": 1.75, "my_std": 0.5, "my_prior": 0.3},
                "That rival is exactly like a hilsa. Make its density different.",
                when=lambda mean, std, prior: (mean, std) == (1.75, 0.5),
            ),
            Mistake(
                {"my_mean": 2.0, "my_std": 0.5, "my_prior": 0.2},
                "With equal spreads the log-odds is a sloping line, which crosses zero somewhere, even if that is out of the picture.",
                when=lambda mean, std, prior: std == 0.5,
            ),
            Mistake(
                {"my_mean": 2.0, "my_std": 0.75, "my_prior": 0.6},
                "The wider species wins the tails whatever you do, so it is the one that must win everywhere. Is it the more common one in your market?",
                when=lambda mean, std, prior: (std - 0.5) * (prior - 0.5) >= 0,
            ),
        ],
        hints=[
            "No threshold means that one log score is above the other at every length. Try the sliders.",
            "Give the rival nearly the hilsa's mean and a slightly larger spread. Then change the prior.",
        ],
        praise="One species is the more probable at every length.",
    ),
    Value(
        "vanishing_prior",
        1 / (1 + _BEST_RATIO),
        probability=True,
        mistakes=[
            Mistake(
                1 / (1 + _ratio(1.75)),
                "That is where hilsa loses at its own mean. The ratio has the tuna's density in its denominator, so its peak lies elsewhere.",
            ),
            Mistake(
                1 / _BEST_RATIO,
                "Close, but those are the odds, P(hilsa) / P(tuna). Turn them into a probability.",
            ),
            Mistake(
                _BEST_RATIO,
                "That is the critical ratio θ at which the roots meet. Which prior sets it?",
            ),
            Mistake(_BEST_RATIO / (1 + _BEST_RATIO), "That is the prior of tuna."),
            Mistake(
                8.56 / (2 * 3.36),
                "That is the length at which the roots meet. How high is the ratio there?",
            ),
        ],
        hints=[
            "Look again at the figure of the likelihood ratio. How high can θ go and still touch the curve?",
            "The prior changes only the constant term, so the parabola's peak stays at the same length. Find the ratio there.",
            "Set that ratio equal to θ = P(tuna) / P(hilsa), and use the fact that the priors sum to 1.",
        ],
    ),
    Value(
        "gamma_threshold",
        _gamma_threshold(9),
        mistakes=[
            Mistake(
                _gamma_threshold(1),
                "That is where the two densities cross. In Calcutta, ln θ is not 0.",
            ),
            Mistake(
                _gamma_threshold(1 / 9),
                "The prior has pushed your threshold towards the hilsa, although they are the common species. Check the sign of ln θ.",
            ),
            Mistake(
                _thresholds(1.75, 0.5, 4.25, 1.25, 0.9)[1],
                "That is the upper root for the Gaussians. The Gammas have a threshold of their own.",
            ),
            Mistake(
                np.log(9 * 4.25 / 1.75) / (12 / 1.75 - 12 / 4.25),
                "The shape has gone missing. What does the logarithm make of τ to the power k?",
            ),
            Mistake(
                _gamma_threshold(9 * 1.75 / 4.25),
                "The scale is raised to the power k, and only x to the power k - 1. Check the factor in front of ln τ.",
            ),
        ],
        hints=[
            "Subtract the tuna's log-density from the hilsa's. Only the terms that contain τ survive.",
            "Set the difference equal to ln θ, with θ = P(tuna) / P(hilsa). The scales are 1.75 / 12 and 4.25 / 12.",
        ],
    ),
    Value(
        "lazy_prior",
        brentq(lambda p: (1 - p) * _TYPE1 + p * _TYPE2 - p, 0, 1),
        probability=True,
        mistakes=[
            Mistake(
                _TYPE2 / (1 + _TYPE2 - _TYPE1),
                "Each rate has the other species' prior. Which species suffers a type 1 error?",
            ),
            Mistake(
                (_TYPE1 + _TYPE2) / 2,
                "That is ML's error in London. Its two rates stay fixed, but their weights change with the market.",
            ),
            Mistake(
                _TYPE1,
                "That is ML's error in a market with no hilsa at all. It changes as hilsa appear.",
            ),
            Mistake(
                (1 - _TYPE1) / (1 - _TYPE1 + _TYPE2),
                "That is for a trader who calls every fish a hilsa. Which fish does ours get wrong?",
            ),
        ],
        hints=[
            "Call the prior of hilsa π. How often is the lazy trader wrong?",
            "Write ML's error in terms of π, `ml.type1` and `ml.type2`, and set the two errors equal.",
        ],
    ),
    Function(
        "map_rule",
        _map_rule,
        [
            (np.array([1.5, 2.7, 2.79, 3.0, 5.7, 6.0, 7.0]), *_THREE, np.array([0.6, 0.3, 0.1])),
            (np.array([0.5, 1.25, 2.0]), _THREE[0][:2], _THREE[1][:2], np.array([0.05, 0.95])),
            (np.array([2.6, 2.7, 5.5, 5.8]), *_THREE, np.full(3, 1 / 3)),
            (np.array([2.0, 100.0]), *_THREE, np.array([0.6, 0.3, 0.1])),
        ],
        mistakes=[
            Mistake(
                lambda x, m, s, p: norm.logpdf(x[:, None], m, s).argmax(1),
                "That is maximum likelihood. MAP has one more term.",
            ),
            Mistake(
                lambda x, m, s, p: (p * norm.pdf(x[:, None], m, s)).argmax(1),
                "This is right until every density underflows to 0, and then class 0 wins the tie. Work with logarithms from the start.",
            ),
            Mistake(
                lambda x, m, s, p: (p * norm.logpdf(x[:, None], m, s)).argmax(1),
                "You have multiplied a log-likelihood by a prior. What does a product become under the logarithm?",
            ),
            Mistake(
                lambda x, m, s, p: (p + norm.logpdf(x[:, None], m, s)).argmax(1),
                "You have added the priors as they are. Both parts of the score must be logarithms.",
            ),
            Mistake(
                lambda x, m, s, p: (np.log(p) - ((x[:, None] - m) / s) ** 2 / 2).argmax(1),
                "The term -ln σ is missing. It differs between classes, so it cannot be dropped.",
            ),
            Mistake(
                lambda x, m, s, p: (np.log(p) + norm.logpdf(x[:, None], m, s)).argmax(0),
                "You have found the best fish for each class. Which axis should disappear?",
            ),
        ],
        hints=[
            "Build a table of log scores with a row for each fish and a column for each class.",
            "`x[:, None]` has shape (n, 1), and broadcasts against shape (K,) to give (n, K).",
        ],
    ),
    Values(
        "chinstraps_found",
        {"found_by_map": _BY_MASS["map"], "found_by_ml": _BY_MASS["ml"]},
        mistakes=[
            Mistake(
                {"found_by_map": _BY_MASS["ml"], "found_by_ml": _BY_MASS["map"]},
                "The two counts are swapped. Which rule holds a species' rarity against it?",
            ),
            Mistake(
                {"found_by_map": _BY_MASS["ml"], "found_by_ml": _BY_MASS["ml"]},
                "Your two rules agree, as they do when the priors are equal. Did you give the classifier the shares?",
            ),
            Mistake(
                {"found_by_ml": _BY_MASS["called"]},
                "That counts every bird that ML calls a Chinstrap. How many of them really are?",
            ),
            Mistake(
                {"found_by_map": _BY_FLIPPER["map"], "found_by_ml": _BY_FLIPPER["ml"]},
                "Those are the counts for flippers. Both the fit and the predictions need the new column.",
            ),
        ],
        hints=[
            "Fit a Gaussian to each species' `body_mass_g`, and use `shares` as the priors.",
            "Predict for the Chinstraps alone, once with each rule. Do not be alarmed by a very small count.",
        ],
        praise="A class can be a fifth of the data and never be the most probable.",
    ),
]
