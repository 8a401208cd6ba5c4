"""Chapter 01: Bayes' rule."""

from typing import Any

import numpy as np
from scipy.stats import norm

from bayeslab import data
from bayeslab.workbook import Derivation
from bayeslab.workbook.exercise import Choice, Example, Function, Mistake, Value, Values

HILSA, TUNA = norm(1.75, 0.5), norm(4.25, 1.25)
_CATCH = data.fish(1000, rng=0)


def _counted(lengths: Any, is_hilsa: Any, B: float) -> tuple[float, float]:
    return np.mean(lengths[~is_hilsa] <= B), np.mean(lengths[is_hilsa] > B)


def _counted_in_catch(B: float) -> tuple[float, float]:
    return _counted(_CATCH.length_ft.to_numpy(), (_CATCH.species == "hilsa").to_numpy(), B)


def _total_error(B: Any, prior: float) -> Any:
    return (1 - prior) * TUNA.cdf(B) + prior * HILSA.sf(B)


def _posterior(x: Any, prior: float) -> Any:
    joint = prior * HILSA.pdf(x)
    return joint / (joint + (1 - prior) * TUNA.pdf(x))


def _density_fault(std: float) -> str | None:
    if norm(0, std).pdf(0) > 10:
        return None
    return "The peak is above 1, but not yet above 10. How does the height change with the width?"


def _saves_errors(prior: float, B: float) -> str | None:
    error, crossing = _total_error(B, prior), _total_error(2.675, prior)
    if error <= crossing / 4:
        return None
    within_reach = _total_error(np.linspace(-2, 6, 801), prior).min() <= crossing / 4
    advice = (
        "This market will do: look for a better threshold."
        if within_reach
        else "No threshold gains so much in this market. Try more unequal priors."
    )
    return (
        f"Your threshold errs {error:.4f} of the time and the crossing point {crossing:.4f}. "
        f"That is better, but not yet a quarter. {advice}"
    )


def _flipper_posterior(prior: float) -> float:
    birds = data.penguins().dropna(subset="flipper_length_mm")
    adelie, gentoo = (
        norm(flippers.mean(), flippers.std()).pdf(205)
        for name in ("Adelie", "Gentoo")
        for flippers in [birds.flipper_length_mm[birds.species == name].to_numpy()]
    )
    return prior * adelie / (prior * adelie + (1 - prior) * gentoo)


_CATCHES = [
    (np.array([1.0, 2.0, 3.0, 2.2, 4.0, 5.0, 6.0]), np.arange(7) < 3, 2.5),
    (np.array([4.0, 1.5, 2.0, 2.0, 3.5]), np.array([False, True, True, False, True]), 2.0),
    (np.array([1.0, 2.8, 2.9, 1.2, 4.4]), np.array([True, False, False, True, False]), 3.0),
    # Each kind of error comes once first and once last, where a loop may skip it.
    (np.array([3.2, 1.0, 2.0, 4.0, 5.0, 3.6, 2.4]), np.arange(7) < 3, 2.5),
    (np.array([2.1, 4.5, 3.9, 1.6, 2.2, 1.9, 3.3]), np.arange(7) > 2, 3.0),
]

EXERCISES = [
    Choice(
        "longer_threshold",
        "b",
        mistakes=[
            Mistake(
                "a",
                "Type 1 is a tuna called hilsa. Does a larger B call more fish hilsa, or fewer?",
            ),
            Mistake(
                "c",
                "Some fish change from 'tuna' to 'hilsa'. For the hilsa among them that puts a mistake right; is the same true for the tuna?",
            ),
            Mistake(
                "d",
                "A larger B only ever changes a verdict from 'tuna' to 'hilsa'. Can that make a hilsa wrong?",
            ),
        ],
        hints=[
            "Picture the fish whose lengths lie between the old B and the new one.",
            "They were called tuna and are now called hilsa. Some of them really are tuna.",
        ],
        praise="One threshold cannot shrink both errors; it can only trade them.",
    ),
    Function(
        "count_errors",
        _counted,
        _CATCHES,
        mistakes=[
            Mistake(
                lambda x, h, B: _counted(x, h, B)[::-1],
                "The two rates are right but swapped. Type 1 is a tuna called hilsa.",
            ),
            Mistake(
                lambda x, h, B: (np.mean(~h & (x <= B)), np.mean(h & (x > B))),
                "These are fractions of the whole catch. Each rate is conditional on a species: out of how many fish should type 1 be counted?",
            ),
            Mistake(
                lambda x, h, B: (np.sum(~h & (x <= B)), np.sum(h & (x > B))),
                "These are numbers of fish. A rate is a fraction of the species.",
            ),
            Mistake(
                lambda x, h, B: (np.mean(x[~h] < B), np.mean(x[h] >= B)),
                "Nearly. What does the rule call a fish whose length is exactly B?",
            ),
            Mistake(
                lambda x, h, B: (np.mean(~h[x <= B]), np.mean(h[x > B])),
                "You have conditioned on the verdict: the share of tuna among fish called hilsa. Type 1 goes the other way round, and conditions on the species.",
            ),
        ],
        hints=[
            "`lengths[is_hilsa]` holds the lengths of the hilsa, and `~is_hilsa` marks the tuna.",
            "The mean of an array of True and False is the fraction that is True.",
        ],
    ),
    Values(
        "two_areas",
        {"type1": TUNA.cdf(2.875), "type2": HILSA.sf(2.875)},
        probability=True,
        mistakes=[
            Mistake(
                {"type1": HILSA.sf(2.875), "type2": TUNA.cdf(2.875)},
                "The two areas are right but swapped. Type 1 is an area under the tuna's curve.",
            ),
            Mistake(
                {"type2": HILSA.cdf(2.875)},
                "Your type 2 is the share of hilsa that the rule gets right. `cdf` gives the area on the left; on which side of B do the hilsa go wrong?",
            ),
            Mistake(
                {"type1": TUNA.sf(2.875)},
                "Your type 1 is the share of tuna that the rule gets right. On which side of B is a tuna called hilsa?",
            ),
            Mistake(
                {"type1": norm(4.25, 1.25**2).cdf(2.875)},
                "You have divided by the variance σ². A standard score divides by σ.",
            ),
            Mistake(
                {"type1": TUNA.pdf(2.875)},
                "That is the height of the curve at B. An error rate is an area under it.",
            ),
            Mistake(
                {"type1": _counted_in_catch(2.875)[0]},
                "That is the count in one catch. The question asks for the area, which is the rate in the long run.",
            ),
        ],
        hints=[
            "`norm.cdf(z)` is Φ(z), the area to the left of the standard score z = (B - μ) / σ.",
            "Type 1 is the tuna's area to the left of B. Type 2 is the hilsa's area to the right.",
        ],
    ),
    Example(
        "narrow_std",
        _density_fault,
        form="one positive number",
        mistakes=[
            Mistake(-0.01, "A standard deviation is positive.", when=lambda std: std <= 0),
            Mistake(
                20.0,
                "A wider curve is lower, because the area under it stays 1. Try the other way.",
                when=lambda std: std >= 0.5,
            ),
            Mistake(
                0.45,
                "The peak is still below 1. Nothing stops it at 1: go much narrower.",
                when=lambda std: norm(0, std).pdf(0) <= 1,
            ),
        ],
        hints=[
            "At x = μ the exponential in the Gaussian's formula equals 1. What is left?",
            "The peak is 1 / (σ √(2π)). Solve for the σ that makes it 10, and go below that.",
        ],
        praise="No probability can exceed 1, so a density is not one.",
    ),
    Function(
        "total_error",
        _total_error,
        [(2.5, 0.5), (3.0, 0.9), (2.0, 0.05), (1.0, 0.3)],
        mistakes=[
            Mistake(
                lambda B, prior: TUNA.cdf(B) + HILSA.sf(B),
                "You have added the two rates as they are. Type 1 can only happen to a tuna: how often is the fish a tuna?",
            ),
            Mistake(
                lambda B, prior: _total_error(B, 0.5),
                "Your result is right in London and wrong in Calcutta. Where does `prior` enter?",
            ),
            Mistake(
                lambda B, prior: _total_error(B, 1 - prior),
                "Each rate has the other species' prior. Which species suffers a type 1 error?",
            ),
            Mistake(
                lambda B, prior: 1 - _total_error(B, prior),
                "That is the probability of being right. Look at which side of B each area is on.",
            ),
            Mistake(
                lambda B, prior: (1 - prior) * TUNA.cdf(B) + prior * HILSA.cdf(B),
                "Both of your areas lie to the left of B. On which side do the hilsa go wrong?",
            ),
            Mistake(
                lambda B, prior: _total_error(2.875, prior),
                "Your result does not change with B. Compute the two areas again inside the function.",
            ),
            Mistake(
                lambda B, prior: np.dot([1 - prior, prior], _counted_in_catch(B)),
                "The weights are right, but these rates are counted in one catch. Use the areas under the two Gaussians.",
            ),
        ],
        hints=[
            "Find the two areas as in the exercise `two_areas`, but at any B.",
            "Weight each area by the prior of the species whose curve it lies under.",
        ],
    ),
    Example(
        "beat_the_crossing",
        _saves_errors,
        parts=["my_prior", "my_B"],
        form="two numbers",
        mistakes=[
            Mistake(
                {"my_prior": 90, "my_B": 3.0},
                "Both species must occur, so `my_prior` lies strictly between 0 and 1.",
                when=lambda prior, B: not 0 < prior < 1,
            ),
            Mistake(
                {"my_prior": 0.5, "my_B": 2.5},
                "With equal priors the claim is true, and nothing beats the crossing. Change the market.",
                when=lambda prior, B: prior == 0.5,
            ),
            Mistake(
                {"my_prior": 0.95, "my_B": 2.2},
                "You have moved the threshold towards the common species, which shrinks its territory. Whose errors count for more in your market?",
                when=lambda prior, B: (prior - 0.5) * (B - 2.675) < 0,
            ),
            Mistake(
                {"my_prior": 0.6, "my_B": 5.0},
                "That threshold does no better than the crossing in your market. Use the slider figure to find the bottom of the curve.",
                when=lambda prior, B: _total_error(B, prior) >= _total_error(2.675, prior),
            ),
        ],
        hints=[
            "The more unequal the priors, the further the best threshold is from the crossing.",
            "Move the slider above almost to its right-hand end, and read off the best threshold.",
        ],
        praise="The crossing of the densities ignores how common each species is.",
    ),
    Value(
        "long_and_heavy",
        0.1 * 0.8 * 0.75,
        probability=True,
        mistakes=[
            Mistake(
                0.8 * 0.75,
                "That is the probability given a tuna. The fish in question is any fish in the market.",
            ),
            Mistake(
                0.1 * 0.8 * 0.65,
                "You have multiplied as if weight were independent of length. Once you know that the tuna is long, which figure for 'heavy' applies?",
            ),
            Mistake(
                0.8 * 0.65,
                "Two things are missing: how common tuna are, and that long tuna are heavy more often than tuna in general.",
            ),
            Mistake(
                0.1 * 0.75,
                "The figure of three quarters is for long tuna only. How many tuna are long?",
            ),
            Mistake(
                0.1 * 0.8 * 0.65 * 0.75,
                "'Heavy' has entered twice. Each event gets one factor, conditional on the events before it.",
            ),
            Mistake(0.1 * 0.65, "That is the probability of a heavy tuna, long or not."),
            Mistake(
                0.1 * 0.65 * 0.75,
                "Three quarters is the share of long tuna that are heavy, not the share of heavy tuna that are long.",
            ),
        ],
        hints=[
            "Start with a thousand fish. How many are tuna? How many of those are long?",
            "P(tuna, long, heavy) = P(tuna) P(long | tuna) P(heavy | long, tuna). One of the figures is not needed.",
        ],
    ),
    Function(
        "posterior_hilsa",
        _posterior,
        [(2.0, 0.5), (3.0, 0.9), (2.0, 0.05), (np.array([1.0, 2.5, 3.5]), 0.7)],
        mistakes=[
            Mistake(
                lambda x, prior: _posterior(x, 0.5),
                "That function ignores the market: it divides each likelihood by the sum of the two, as if hilsa and tuna were equally common everywhere. What should weight each likelihood?",
            ),
            Mistake(
                lambda x, prior: prior * HILSA.pdf(x),
                "That is the top of the fraction, prior times likelihood. What makes the two posteriors sum to 1?",
            ),
            Mistake(
                lambda x, prior: prior * HILSA.pdf(x) / (HILSA.pdf(x) + TUNA.pdf(x)),
                "The priors are in the numerator but not in the evidence. The evidence is the sum of the numerators of both species.",
            ),
            Mistake(lambda x, prior: 1 - _posterior(x, prior), "That is the posterior of tuna."),
            Mistake(
                lambda x, prior: _posterior(x, 1 - prior),
                "The priors are swapped: `prior` belongs to hilsa.",
            ),
            Mistake(
                lambda x, prior: (
                    prior * HILSA.pdf(x) / np.sum(prior * HILSA.pdf(x) + (1 - prior) * TUNA.pdf(x))
                ),
                "This works for one fish. With an array, your evidence is summed over all the fish, and each should have its own.",
            ),
            Mistake(
                lambda x, prior: HILSA.pdf(x) ** 2 + (1 - prior) * TUNA.pdf(x),
                "Python has divided by the first factor alone. Put brackets round the whole denominator.",
            ),
        ],
        hints=[
            "Compute prior times likelihood for each species. The prior of tuna is `1 - prior`.",
            "Divide the hilsa's product by the sum of the two products.",
        ],
    ),
    Derivation(
        "odds_steps",
        start="q / (1 - q)",
        result="a h / (b t)",
        symbols={"a": "probability", "h": "positive", "t": "positive"},
        where={"b": "1 - a", "q": "a h / (a h + (1 - a) t)"},
        powers_of="h",
        without=["q"],
        mistakes=[
            Mistake(
                "a h / (a h + b t)",
                "That is the posterior itself. The odds compare hilsa with tuna, not with all the fish.",
            ),
            Mistake(
                "a h / (1 - a h)",
                "The evidence does not cancel from the 1. First turn the denominator into one fraction.",
            ),
            Mistake(
                "b t / (a h)",
                "Those are the odds on tuna. When you divide by a fraction, which one is turned over?",
            ),
            Mistake(
                "h / t",
                "The priors have gone. They cancel only in a market where they are equal.",
            ),
            Mistake(
                "a h t / b",
                "A factor has moved from the bottom to the top. Put brackets round the whole denominator.",
            ),
        ],
        hints=[
            "Keep the whole of `q / (1 - q)` on each line. First turn its denominator into one fraction.",
            "Write out the `q` on top as well. What do the two fractions share?",
        ],
        praise="To compare two classes, you never need the evidence.",
    ),
    Value(
        "tipping_prior",
        TUNA.pdf(3) / (HILSA.pdf(3) + TUNA.pdf(3)),
        probability=True,
        mistakes=[
            Mistake(
                HILSA.pdf(3) / (HILSA.pdf(3) + TUNA.pdf(3)),
                "That is the prior of tuna at the tipping point. The length favours tuna, so should hilsa need a small prior or a large one?",
            ),
            Mistake(
                TUNA.pdf(3) / HILSA.pdf(3),
                "Those are the odds, P(hilsa) / P(tuna). Turn them into a probability.",
            ),
            Mistake(
                HILSA.pdf(3) / TUNA.pdf(3),
                "That is the ratio of the likelihoods. Which prior makes up for it exactly?",
            ),
            Mistake(
                0.5, "Equal priors give equal posteriors only where the likelihoods are equal too."
            ),
        ],
        hints=[
            "Equal posteriors have equal numerators, so the evidence plays no part.",
            "With π for the prior of hilsa, solve π p(3 | hilsa) = (1 - π) p(3 | tuna).",
        ],
    ),
    Value(
        "p_adelie",
        _flipper_posterior(0.95),
        rtol=0.005,
        probability=True,
        mistakes=[
            Mistake(
                _flipper_posterior(0.5),
                "That uses the likelihoods alone. What do you know about this colony?",
            ),
            Mistake(
                _flipper_posterior(151 / 274),
                "That uses the proportions in the data, which reflect where the researchers worked. Your colony has priors of its own.",
            ),
            Mistake(1 - _flipper_posterior(0.95), "That is the posterior of Gentoo."),
            Mistake(
                _flipper_posterior(0.05),
                "The priors are swapped: Adelie is the common species here.",
            ),
            Mistake(
                0.95,
                "That is the prior, before you measured the flipper. Which species does the measurement favour?",
            ),
            Mistake(
                _flipper_posterior(0.95 * 151 / (0.95 * 151 + 0.05 * 123)),
                "You have used the earlier posterior as a likelihood, but it already contains the researchers' priors. Go back to the densities.",
            ),
        ],
        hints=[
            "The likelihoods are `adelie.pdf(205)` and `gentoo.pdf(205)`, wherever the colony is.",
            "Multiply each by its prior in the colony, and divide by the sum.",
        ],
        praise="The same bird, with the same flipper, gets another verdict in another colony.",
    ),
]
