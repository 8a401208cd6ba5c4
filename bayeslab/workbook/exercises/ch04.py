"""Chapter 04: Risk."""

from typing import Any

import numpy as np
from scipy.optimize import brentq
from scipy.stats import norm, rankdata

from bayeslab import data
from bayeslab.workbook import Derivation
from bayeslab.workbook.exercise import Choice, Example, Function, Mistake, Value, Values

HILSA, TUNA = norm(1.75, 0.5), norm(4.25, 1.25)


def _risks(posteriors: Any, L: Any) -> Any:
    return np.einsum("...i,ij->...j", posteriors, L)


def _slip_fault(L: Any, posterior: float) -> str | None:
    first, second = _risks([posterior, 1 - posterior], L)
    if first < second and not np.isclose(first, second, rtol=1e-9, atol=0):
        return None
    return (
        f"Here deciding class 1 has risk {first:.3g} and deciding class 2 has risk {second:.3g}. "
        "The claimed rule decides class 2, and loses nothing by it. When would that be a bad idea?"
    )


def _cutoff(L: Any) -> float:
    return brentq(lambda q: np.diff(_risks([q, 1 - q], L))[0], 0, 1)


def _auc(positives: Any, negatives: Any) -> float:
    """By the rank sum of Mann and Whitney."""
    m, n = len(positives), len(negatives)
    ranks = rankdata(np.concatenate([positives, negatives]))
    return (ranks[:m].sum() - m * (m + 1) / 2) / (m * n)


def _counts(miss: float, alarm: float = 1, priors: bool = True) -> dict[str, int]:
    """The mistakes of the minimum-risk rule on the lumps, at these costs."""
    says = _cost_of("malignant", miss, priors) > _cost_of("benign", alarm, priors)
    return {"her_misses": np.sum(_MALIGNANT & ~says), "her_alarms": np.sum(~_MALIGNANT & says)}


def _cost_of(diagnosis: str, cost: float, priors: bool) -> Any:
    own = _RADIUS[_LUMPS.diagnosis == diagnosis]
    return cost * (len(own) if priors else 1) * norm.pdf(_RADIUS, own.mean(), own.std())


def _flagged_share(prior: float, found: float, alarms: float) -> float:
    return 1 / (1 + (1 - prior) / prior * alarms / found)


_LUMPS = data.breast_cancer()
_RADIUS, _MALIGNANT = _LUMPS.worst_radius.to_numpy(), (_LUMPS.diagnosis == "malignant").to_numpy()
_HERS, _CAREFUL = _counts(20), _counts(5)
_MISSED = _CAREFUL["her_misses"] / _MALIGNANT.sum()
_ALARMED = _CAREFUL["her_alarms"] / (~_MALIGNANT).sum()

_BELIEF = np.array([0.5, 0.3, 0.2])
_FINES = np.array([[0, 1, 2], [5, 0, 2], [20, 10, 0]])
_BELIEFS = np.array([[0.95, 0.05], [0.7, 0.3], [0.4, 0.6], [0.02, 0.98]])


def _error_gap(upper: float) -> float:
    """Type 1 minus type 2, with a second threshold as far below the likelihood ratio's peak."""
    peak = (1.75 / 0.5**2 - 4.25 / 1.25**2) / (1 / 0.5**2 - 1 / 1.25**2)
    tuna, hilsa = (fish.cdf(upper) - fish.cdf(2 * peak - upper) for fish in (TUNA, HILSA))
    return float(tuna - (1 - hilsa))


EXERCISES = [
    Value(
        "three_risks",
        _risks(_BELIEF, _FINES).astype(float),
        mistakes=[
            Mistake(
                _risks(_BELIEF, _FINES.T),
                "You have summed along the rows. A decision is a column: it is the truth that is uncertain.",
            ),
            Mistake(
                _BELIEF * _FINES.sum(axis=0),
                "Each cost has the probability of the class that you decide. It should have the probability of the truth in its row.",
            ),
            Mistake(
                _FINES.sum(axis=0),
                "Those are the plain totals of the columns. How likely are you to pay each cost?",
            ),
            Mistake(
                1 - _BELIEF,
                "Those are the probabilities of being wrong, which are the risks only if every mistake costs 1.",
            ),
        ],
        hints=[
            "Suppose that you decide hilsa. What do you pay if it is a hilsa, a tuna, a shark?",
            "Weight those three costs by their probabilities and add. Then do the other two columns.",
        ],
        praise="The cheapest decision here is the least probable class.",
    ),
    Function(
        "least_risk",
        lambda posteriors, L: _risks(posteriors, L).argmin(axis=1),
        [
            (_BELIEFS, np.array([[0, 1], [5, 0]])),
            (_BELIEFS, np.array([[0, 1], [1, 0]])),
            (np.array([_BELIEF, [0.96, 0.03, 0.01], [0.3, 0.68, 0.02]]), _FINES),
            (_BELIEFS, np.array([[0, 1, 0.2], [1, 0, 0.2]])),
        ],
        mistakes=[
            Mistake(
                lambda P, L: (P @ L.T).argmin(1),
                "Your loss matrix is transposed. The posteriors are about the truth, and the truth is the row of L.",
            ),
            Mistake(
                lambda P, L: (P @ L).argmax(1),
                "You have chosen the most expensive decision. Posteriors are maximised, but risks are not.",
            ),
            Mistake(lambda P, L: P.argmax(1), "That is MAP. Where do the costs enter?"),
            Mistake(
                lambda P, L: (P @ L).min(1),
                "That is what the best decision costs. Return which decision it is.",
            ),
            Mistake(
                lambda P, L: (P @ L).argmin(0),
                "You have found the cheapest fish for each decision. Which axis should disappear?",
            ),
        ],
        hints=[
            "First make a table of risks, with a row for each fish and a column for each decision.",
            "One matrix product makes that table. `argmin` finds the position of a minimum.",
        ],
    ),
    Choice(
        "costly_stretch",
        "b",
        mistakes=[
            Mistake(
                "a",
                "The costly mistake is a tuna sold as hilsa. Does that make you more willing to say hilsa, or less?",
            ),
            Mistake(
                "c",
                "That is right for the upper threshold. But if the lower one fell, you would start saying hilsa for fish that are probably tuna.",
            ),
            Mistake(
                "d",
                "The posteriors are indeed the same. But think of the parcel of two and a half feet: did the decision stay the same?",
            ),
        ],
        hints=[
            "At each of MAP's thresholds, the two species are equally probable.",
            "Work out both risks for a fish whose two posteriors are equal.",
        ],
    ),
    Derivation(
        "threshold_steps",
        start="L_11 f_1 P_1 + L_21 f_2 P_2 < L_12 f_1 P_1 + L_22 f_2 P_2",
        result="l > (L_21 - L_22) P_2 / ((L_12 - L_11) P_1)",
        symbols={
            "l": "positive",
            "f_2": "positive",
            "P_1": "probability",
            "L_11": "real",
            "L_22": "real",
            "R_1": "positive",
            "R_2": "positive",
        },
        # A mistake costs the right decision plus a positive regret, so she may divide by that.
        where={"f_1": "l f_2", "P_2": "1 - P_1", "L_12": "L_11 + R_1", "L_21": "L_22 + R_2"},
        solve_for="l",
        mistakes=[
            Mistake(
                "l < (L_21 - L_22) P_2 / ((L_12 - L_11) P_1)",
                "The inequality points the wrong way. Did you divide by something negative? A large ratio should favour class 1.",
            ),
            Mistake(
                "l > (L_21 - L_22) P_2 / ((L_11 - L_12) P_1)",
                "One difference of costs has the wrong sign. Try zero-one loss in your line: does MAP come out?",
            ),
            Mistake(
                "l > (L_12 - L_11) P_2 / ((L_21 - L_22) P_1)",
                "Each class has the other's costs. The first index of a loss is the truth, so which prior does it stay with?",
            ),
            Mistake(
                "l > (L_21 - L_22) P_1 / ((L_12 - L_11) P_2)",
                "The priors are upside down. Should a common class 1 need more evidence, or less?",
            ),
            Mistake(
                "l > (L_12 - L_11) P_1 / ((L_21 - L_22) P_2)",
                "Your threshold is upside down. Divide both sides by whatever multiplies `l`.",
            ),
            Mistake(
                "l > L_21 P_2 / (L_12 P_1)",
                "That holds only when right decisions are free. Keep `L_11` and `L_22`.",
            ),
            Mistake(
                "l > (L_21 - L_22) / (L_12 - L_11)",
                "That is the threshold for the ratio of the posteriors. What has become of the priors?",
            ),
        ],
        hints=[
            "Move the terms with `f_1` to one side and those with `f_2` to the other. Take out the common factors.",
            "Divide by `f_2`, and write `l` for `f_1 / f_2`. Before you divide by a difference of costs, ask what sign it has.",
        ],
        praise="Four costs and two priors come down to one threshold.",
    ),
    Example(
        "sign_slip",
        _slip_fault,
        parts=["my_loss", "my_posterior"],
        form="a 2 by 2 matrix and one number",
        mistakes=[
            Mistake(
                {"my_loss": [1, 5], "my_posterior": 0.9},
                "`my_loss` needs two rows of two costs: a row for each truth.",
                when=lambda L, q: np.shape(L) != (2, 2),
            ),
            Mistake(
                {"my_loss": [[0, 1], [1, 0]], "my_posterior": 90},
                "`my_posterior` is one probability, that of class 1, from 0 to 1.",
                when=lambda L, q: np.ndim(q) > 0 or not 0 <= q <= 1,
            ),
            Mistake(
                {"my_loss": [[1, 0], [0, 1]], "my_posterior": 0.9},
                "In one of your rows, the mistake costs no more than the right decision. The right decisions are on the diagonal.",
                when=lambda L, q: L[0, 1] <= L[0, 0] or L[1, 0] <= L[1, 1],
            ),
        ],
        hints=[
            "Try the simplest loss that you know. What sign does each side of the claim have?",
            "The claimed rule always gives the same answer. Find a fish for which that answer is absurd.",
        ],
        praise="Class 1 is the cheaper decision, and the claimed rule picks class 2.",
    ),
    Function(
        "posterior_cutoff",
        lambda L: _cutoff(L),
        [
            (np.array([[0.0, 1.0], [1.0, 0.0]]),),
            (np.array([[0.0, 1.0], [5.0, 0.0]]),),
            (np.array([[0.0, 9.0], [2.0, 0.0]]),),
            (np.array([[-3.0, 1.0], [5.0, -2.0]]),),
            (np.array([[2.0, 10.0], [4.0, 1.0]]),),
        ],
        mistakes=[
            Mistake(
                lambda L: 1 - _cutoff(L),
                "That is the cutoff for the second class. If wrongly deciding the first class is costly, should its cutoff be high or low?",
            ),
            Mistake(
                lambda L: L[1, 0] / (L[0, 1] + L[1, 0]),
                "This is right only when right decisions are free. What matters is how much more a mistake costs than the right decision.",
            ),
            Mistake(
                lambda L: L[0, 1] / (L[0, 1] + L[1, 0]),
                "Two things to check: which mistake is made by deciding the first class, and what becomes of the diagonal.",
            ),
            Mistake(
                lambda L: _cutoff(L) / (1 - _cutoff(L)),
                "That is the cutoff for the odds. The question asks for a probability.",
            ),
            Mistake(
                lambda L: (L[1, 0] - L[0, 0]) / (L[1, 0] - L[0, 0] + L[0, 1] - L[1, 1]),
                "You have subtracted within columns. A regret compares two decisions for the same truth.",
            ),
        ],
        hints=[
            "Write out the two conditional risks, and collect the terms in each posterior.",
            "Write q for the first posterior and 1 - q for the second. Make the two sides equal, and solve for q.",
        ],
    ),
    Value(
        "highest_fee",
        2 * brentq(lambda q: 5 * (1 - q) - 2 * q, 0, 1),
        mistakes=[
            Mistake(
                0.5,
                "That is the limit when both mistakes cost 1. With these costs, the hardest parcel does not have equal posteriors.",
            ),
            Mistake(
                2.0,
                "Saying tuna never costs more than that, true. But where it costs that much, you would say hilsa. How bad can the better decision be?",
            ),
            Mistake(
                2.5,
                "That is the risk of saying hilsa when the posteriors are equal. Is that what you would say?",
            ),
            Mistake(
                1.0,
                "That is the risk of saying tuna when the posteriors are equal. With unequal costs, is that the hardest parcel?",
            ),
            Mistake(
                5 / 7,
                "That is the probability of hilsa for the hardest parcel. What does that parcel cost you?",
            ),
            Mistake(
                5 / 6, "That is the answer at the old prices. A hilsa sold as tuna now costs £2."
            ),
            Mistake(5.0, "That is the cost of the worst mistake. Compare the fee with a risk."),
            Mistake(
                2 / 7,
                "That is the probability of tuna for the hardest parcel. What does that parcel cost you?",
            ),
        ],
        hints=[
            "You use him when his fee is below both of your own risks. Write them in terms of the posterior of hilsa.",
            "Sketch the two risks against that posterior. Where is the lower of the two lines at its highest?",
        ],
    ),
    Function(
        "auc_by_pairs",
        _auc,
        [
            (np.array([3.0, 5.0, 1.0]), np.array([0.0, 2.0, 4.0])),
            (np.array([0.9, 0.8]), np.array([0.1, 0.85, 0.3, 0.2])),
            (np.array([2.0, 2.0, 3.0]), np.array([2.0, 1.0])),
            (np.array([-4.0, -1.0]), np.array([-2.0, 0.0, -1.0])),
        ],
        mistakes=[
            Mistake(
                lambda a, b: np.mean(a[:, None] > b),
                "Nearly. You count a tie as a loss, and it should be half a win.",
            ),
            Mistake(
                lambda a, b: np.mean(a[:, None] >= b),
                "Nearly. You count a tie as a whole win, so a score that never varies would look perfect.",
            ),
            Mistake(
                lambda a, b: _auc(b, a),
                "That is how often the negative scores higher, which is the area above the curve.",
            ),
            Mistake(
                lambda a, b: _auc(a, b) * len(a) * len(b),
                "That is the number of wins. Out of how many pairs?",
            ),
            Mistake(
                lambda a, b: np.mean(a > b) + 0.5 * np.mean(a == b),
                "You compare the first with the first, the second with the second, and so on. Every positive must meet every negative.",
            ),
        ],
        hints=[
            "There are m times n pairs. Two loops will do, or broadcasting.",
            "Comparing `positives[:, None]` with `negatives` gives a table of shape (m, n).",
        ],
    ),
    Values(
        "one_threshold_limit",
        {"neighbour_B": TUNA.ppf(0.01), "neighbour_type2": HILSA.sf(TUNA.ppf(0.01))},
        atol=0.0055,  # a printed table gives z = -2.33, and then an area of 0.7939 or 0.7967
        probability=True,
        mistakes=[
            Mistake(
                {"neighbour_B": HILSA.isf(0.01)},
                "That threshold limits the hilsa that are called tuna. The inspector's limit is on the other error.",
            ),
            Mistake(
                {"neighbour_B": TUNA.isf(0.01)},
                "That leaves 1% of tuna on the right of B. On which side is a tuna called hilsa?",
            ),
            Mistake(
                {"neighbour_B": norm.ppf(0.01)},
                "That is the standard score. Turn it back into feet.",
            ),
            Mistake(
                {"neighbour_B": norm(4.25, 1.25**2).ppf(0.01)},
                "You have multiplied the standard score by the variance. It counts standard deviations.",
            ),
            Mistake(
                {"neighbour_type2": 0.7396},
                "That is your own type 2, with two thresholds. His is the hilsa's area to the right of B.",
            ),
            Mistake(
                {"neighbour_type2": HILSA.cdf(TUNA.ppf(0.01))},
                "That is the share of hilsa that he gets right, his true-positive rate.",
            ),
        ],
        hints=[
            "Type 1 is the tuna's area to the left of B, and it must be 0.01. Tuna have mean 4.25 and σ = 1.25.",
            "A standard score z is the length μ + σz. Then type 2 is the hilsa's area to the right of B.",
        ],
    ),
    Value(
        "minimax_B",
        brentq(lambda B: TUNA.cdf(B) - HILSA.sf(B), 1, 5),
        mistakes=[
            Mistake(
                3.0,
                "That is halfway between the means. The tuna's tail is the longer, so are the two errors equal there?",
            ),
            Mistake(
                brentq(lambda B: TUNA.pdf(B) - HILSA.pdf(B), 2, 4),
                "There the two densities have equal heights, which is ML. Minimax needs equal areas.",
            ),
            Mistake(
                (1.75 * 0.5 + 4.25 * 1.25) / 1.75,
                "Each mean has the wrong weight. Should B be nearer the narrow species or the wide one?",
            ),
            Mistake(
                (1.75 * 1.25**2 + 4.25 * 0.5**2) / (1.25**2 + 0.5**2),
                "You have used the variances. A standard score divides by σ.",
            ),
            Mistake(
                brentq(_error_gap, 2, 3),
                "That is the upper of the two thresholds above. It is very near, but with only one threshold the errors are not quite equal there.",
            ),
        ],
        hints=[
            "The worst case is least when type 1 equals type 2.",
            "The two tails are equal when B is as many standard deviations above one mean as it is below the other.",
        ],
    ),
    Values(
        "dearer_miss",
        _HERS,
        mistakes=[
            Mistake(
                _counts(1, 20),
                "Your loss is transposed, so it is the false alarm that costs 20. The row, or outer key, is the truth.",
            ),
            Mistake(
                {"her_misses": _HERS["her_alarms"], "her_alarms": _HERS["her_misses"]},
                "The counts are swapped. A miss is a malignant lump that is called benign.",
            ),
            Mistake(
                _counts(1),
                "Those are MAP's counts. `with_loss` returns a new classifier, and leaves `clinic` as it was.",
            ),
            Mistake(
                _CAREFUL, "Those are the counts for a cost of 5. Predict again, with her rule."
            ),
            Mistake(
                _counts(20, priors=False),
                "That rule uses her costs with equal priors. Keep the clinic's priors.",
            ),
        ],
        hints=[
            "Start from `clinic`, and give it her costs with `with_loss`.",
            "Predict for every `radius`, and compare the result with `malignant`.",
        ],
        praise="The last few cancers cost many false alarms each.",
    ),
    Value(
        "share_malignant",
        _flagged_share(0.01, 1 - _MISSED, _ALARMED),
        rtol=0.01,
        probability=True,
        mistakes=[
            Mistake(
                1 - _MISSED,
                "That is P(flagged | malignant). The question conditions the other way round.",
            ),
            Mistake(
                _flagged_share(_MALIGNANT.mean(), 1 - _MISSED, _ALARMED),
                "That is the fraction in the clinic's data, where cancer is common. The new population has another prior.",
            ),
            Mistake(
                _flagged_share(0.5, 1 - _MISSED, _ALARMED),
                "You have compared the two rates as if the classes were equally common. Where does the 1% enter?",
            ),
            Mistake(
                0.01 * (1 - _MISSED),
                "That is the fraction of everybody who is malignant and flagged. Divide by the fraction who are flagged.",
            ),
            Mistake(
                _flagged_share(0.01, _MISSED, _ALARMED),
                "You have used the rate of misses. The cancers that are flagged are the ones that were not missed.",
            ),
        ],
        hints=[
            "From the counts, find the fraction of malignant lumps that are flagged, and the fraction of benign ones.",
            "Picture 10,000 people. How many have cancer and are flagged? How many are healthy and flagged?",
        ],
        praise="Where a disease is rare, most alarms can be false, even from a good test.",
    ),
]
