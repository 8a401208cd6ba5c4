"""Chapter 12: the project. No check depends on the file that the reader has chosen."""

from math import comb
from typing import Any

import numpy as np
import pandas as pd
from scipy import special, stats

from bayeslab import data
from bayeslab.decision import BayesClassifier, bayes_error
from bayeslab.distributions import Gaussian
from bayeslab.workbook.exercise import Choice, Example, Function, Mistake, Value, Values

_PENGUINS = data.penguins()
_BIRDS = _PENGUINS.dropna()
_LUCKY = sum(comb(100, k) for k in range(41)) / 2**100


def _sizes_fault(sizes: Any) -> str | None:
    if np.shape(sizes) != (3,) or (sizes % 1).any():
        return "Give three whole numbers, one for each class."
    if sizes.sum() != 1000:
        return f"Your classes have {sizes.sum():g} rows in all, and the table has 1,000."
    if sizes.max() < 950:
        return f"The best rule that ignores the features is right {sizes.max() / 1000:.1%} of the time on your table. Go further."
    return None


def _gap(a: Any, b: Any) -> tuple[float, float]:
    return a.mean() - b.mean(), stats.sem(a - b)


def _models_fault(m: float) -> str | None:
    if m % 1 or m < 1:
        return "A number of models is a whole number, 1 or more."
    if (chance := 1 - (1 - _LUCKY) ** m) <= 0.5:
        return f"The best of {m:g} does that well with probability {chance:.4f}. That is not yet more than a half."
    return None


def _g(*given: str) -> float:
    """G for island against heavy, summed over the groups of birds."""
    groups = [group for _, group in _BIRDS.groupby(list(given))] if given else [_BIRDS]
    tables = [stats.contingency.crosstab(g.island, g.body_mass_g > 4000).count for g in groups]
    return sum(2 * special.rel_entr(t, stats.contingency.expected_freq(t)).sum() for t in tables)


def _are_classes(*classes: Any) -> bool:
    return all(np.shape(values) == (10,) for values in classes)


def _floor_fault(a: Any, b: Any) -> str | None:
    if not _are_classes(a, b):
        return "Give each class as a list of ten numbers."
    fitted = BayesClassifier({"A": Gaussian.fit(a), "B": Gaussian.fit(b)})
    if (error := bayes_error(fitted).value) <= 0.25:
        return f"The fitted Gaussians have a Bayes error of {error:.1%}. Make both of them wider, compared with the gap between their means."
    return None


def _cost(N: Any, priors: Any, L: Any) -> Any:
    return np.einsum("i,ij,ij", priors / N.sum(axis=1), N, L)


def _clean_sheet_fault(error: float) -> str | None:
    if (chance := (1 - error) ** 84) < 0.05:
        return f"At that rate a perfect score has probability {chance:.3g}, which is below 5%. Try a smaller one."
    return None


def _p_female() -> pd.Series:
    """LDA's posterior for the birds of unknown sex, from the linear form of its log-odds."""
    names = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
    unsexed = _PENGUINS.loc[_PENGUINS.sex.isna(), names].dropna()
    f, m = (_BIRDS.loc[_BIRDS.sex == sex, names].to_numpy() for sex in ("female", "male"))
    residuals = np.vstack([f - f.mean(axis=0), m - m.mean(axis=0)])
    w = np.linalg.solve(np.cov(residuals.T, ddof=0), f.mean(axis=0) - m.mean(axis=0))
    middle = (f.mean(axis=0) + m.mean(axis=0)) / 2
    return special.expit((unsexed - middle) @ w + np.log(len(f) / len(m)))


_Q = _p_female()


def _birds(chosen: pd.Series) -> set[int]:
    return set(chosen.index[chosen].tolist())


_DOUBTFUL = np.minimum(_Q, 4 * (1 - _Q)) > 0.25

EXERCISES = [
    Choice(
        "row_number",
        "b",
        mistakes=[
            Mistake(
                "a",
                "Next season's numbers follow the order of capture. Will a low number still mean an Adelie?",
            ),
            Mistake(
                "c",
                "The test rows come from the same sorted file, and keep their numbers. Does the pattern hold among them?",
            ),
            Mistake(
                "d",
                "A model does not know what a column means. In this file, do the species have different row numbers?",
            ),
        ],
        hints=[
            "Picture a histogram of the row number for each species.",
            "Ask twice whether the number predicts the species: for a test row, and for next season's bird.",
        ],
        praise="A test drawn from the same file shares the file's accidents.",
    ),
    Example(
        "class_sizes",
        _sizes_fault,
        form="a list of three whole numbers",
        mistakes=[
            Mistake(
                [0.96, 0.02, 0.02],
                "Those are shares. Give numbers of rows.",
                when=lambda sizes: len(sizes) == 3 and np.isclose(sizes.sum(), 1),
            ),
            Mistake(
                [998, 1, 1],
                "The audit would drop a class that small. Give each at least eight rows.",
                when=lambda sizes: len(sizes) == 3 and sizes.min() < 8,
            ),
            Mistake(
                [480, 480, 40],
                "A rule that sees no feature cannot tell your large classes apart. How many classes can it get right?",
                when=lambda sizes: len(sizes) == 3 and np.median(sizes) >= 200,
            ),
        ],
        hints=[
            "With nothing to measure, the posterior is the prior. What does the MAP rule say?",
            "It gives the same answer for every row. How often is that answer right?",
        ],
        praise="A high score can come from the prior alone.",
    ),
    Function(
        "paired_gap",
        _gap,
        [
            (np.array([0.3, 1.2, 0.1, 2.5]), np.array([0.2, 0.9, 0.2, 1.9])),
            (np.array([0.1, 0.4, 0.2]), np.array([0.7, 0.5, 1.6])),
            (np.array([1.0, 0.0, 1.0, 1.0, 0.0, 0.0]), np.array([1.0, 0.0, 0.0, 0.0, 1.0, 0.0])),
        ],
        mistakes=[
            Mistake(
                lambda a, b: (np.mean(a - b), np.hypot(stats.sem(a), stats.sem(b))),
                "That standard error treats the two models as if they were scored on different rows. It leaves out the covariance: subtract first.",
            ),
            Mistake(
                lambda a, b: (np.mean(a - b), np.std(a - b, ddof=1)),
                "That is the spread of one row's difference. A mean of n rows varies less.",
            ),
            Mistake(
                lambda a, b: (np.mean(a - b), stats.sem(a - b, ddof=0)),
                "Nearly. NumPy's `std` divides by n unless you tell it otherwise; look at the formula for s².",
            ),
            Mistake(
                lambda a, b: (np.mean(a - b), np.std(a - b, ddof=1) / len(a)),
                "It is the variance that falls as 1/n. How does the standard deviation fall?",
            ),
            Mistake(
                lambda a, b: _gap(b, a),
                "The sign is reversed. The gap is positive when `a` is the worse model.",
            ),
        ],
        hints=[
            "Make one array of differences, and forget `a` and `b`.",
            "`std(ddof=1)` gives s, and `len` gives n.",
        ],
    ),
    Example(
        "n_models",
        _models_fault,
        form="one whole number",
        mistakes=[
            Mistake(
                1000,
                "With that many, luck is no surprise. Show that 50 or fewer are enough.",
                when=lambda m: m > 50,
            ),
            Mistake(
                18,
                "That is what you get by adding the models' chances, but two can be lucky at once. What is the chance that none is?",
                when=lambda m: m == 18,
            ),
            Mistake(
                1,
                "With one model there is no choice, and the claim is true. The trouble comes from picking a winner.",
                when=lambda m: m == 1,
            ),
        ],
        hints=[
            "Find the probability that one coin makes at most 40 mistakes.",
            "The winner fails to do that well only if every model fails, and the coins are independent.",
        ],
        praise="The winner looks better than a coin, and it is a coin.",
    ),
    Values(
        "close_the_fork",
        {"fork_G": _g("sex", "species"), "fork_rejected": False},
        mistakes=[
            Mistake(
                {"fork_G": _g("sex")}, "That is the test given sex alone, with the fork still open."
            ),
            Mistake(
                {"fork_G": _g("species")},
                "That is the test given species alone. Keep sex as well: `given` takes a list.",
            ),
            Mistake({"fork_G": _g()}, "That test is given nothing, so it pools all the birds."),
            Mistake(
                {"fork_G": stats.chi2.sf(_g("sex", "species"), 2)},
                "That is the p-value. G is the result's `statistic`.",
            ),
            Mistake(
                {"fork_G": _g("sex", "species"), "fork_rejected": True},
                "G is right. The test rejects independence when chance would seldom give so large a G. Is that a small p-value or a large one?",
            ),
        ],
        hints=[
            "`given` can be a list of names.",
            "The result has a `statistic` and a `pvalue`.",
        ],
        praise="With the common cause observed, the test finds no dependence.",
    ),
    Example(
        "under_the_floor",
        _floor_fault,
        parts=["class_a", "class_b"],
        form="two lists of ten numbers",
        mistakes=[
            Mistake(
                {"class_a": list(range(10)), "class_b": list(range(2, 12))},
                "Your classes overlap, or are the wrong way round. The largest number in `class_a` must be below the smallest in `class_b`.",
                when=lambda a, b: _are_classes(a, b) and a.max() >= b.min(),
            ),
            Mistake(
                {"class_a": [0] * 10, "class_b": [1] * 10},
                "A class whose numbers are all the same has no variance, so no Gaussian fits it.",
                when=lambda a, b: _are_classes(a, b) and min(np.ptp(a), np.ptp(b)) == 0,
            ),
            Mistake(
                {"class_a": list(range(10)), "class_b": list(range(10, 20))},
                "Evenly spread classes are too like Gaussians to fool them, however close they come. Try a lopsided shape.",
                when=lambda a, b: (
                    _are_classes(a, b) and np.allclose(np.diff(np.sort([a, b]), 2), 0)
                ),
            ),
        ],
        hints=[
            "A fitted Gaussian knows only a mean and a variance. What raises the variance a lot, and moves the mean only a little?",
            "Keep most of each class close to the threshold, and send one value far out on its own side.",
        ],
        praise="The Bayes error of a model is a fact about the model.",
    ),
    Value(
        "q_threshold",
        7 / 19,
        probability=True,
        mistakes=[
            Mistake(
                1 / 5,
                "That allows for the costs, but `q` still assumes equal priors. Move it to the beach first.",
            ),
            Mistake(0.7, "That allows for the priors, but treats the two mistakes as equally bad."),
            Mistake(
                28 / 31,
                "The costs are swapped. If missing a female is the costly mistake, should it make them say 'female' more readily, or less?",
            ),
            Mistake(3 / 31, "The priors are swapped. Females are the rarer sex on this beach."),
            Mistake(12 / 19, "That is the threshold for 1 - q, the model's probability of male."),
        ],
        hints=[
            "On the beach, the posteriors are proportional to q and 1 - q, each times its new prior.",
            "Each decision risks the posterior of the other sex, times the cost of that mistake. Set the two risks equal.",
        ],
    ),
    Function(
        "expected_cost",
        _cost,
        [
            (np.array([[18, 2], [5, 15]]), np.array([0.5, 0.5]), np.array([[0.0, 4], [1, 0]])),
            (np.array([[40, 10], [3, 7]]), np.array([0.2, 0.8]), np.array([[0.0, 1], [6, 0]])),
            (
                np.array([[8, 1, 1], [2, 15, 3], [0, 4, 26]]),
                np.array([0.6, 0.3, 0.1]),
                np.array([[0.5, 2, 9], [1, 0, 3], [5, 1, 0]]),
            ),
        ],
        mistakes=[
            Mistake(
                lambda N, priors, L: (N * L).sum() / N.sum(),
                "That is the mean cost of the test rows, in the file's own proportions. Where do the priors enter?",
            ),
            Mistake(
                lambda N, priors, L: _cost(N, priors, L.T),
                "The loss is transposed. Like the counts, it has a row for each truth.",
            ),
            Mistake(
                lambda N, priors, L: priors @ (N * L).sum(axis=1) / N.sum(),
                "Each class is weighted twice, by its prior and by its share of the test rows. Out of how many rows is each rate counted?",
            ),
            Mistake(
                lambda N, priors, L: priors @ (N / N.sum(axis=1) * L).sum(axis=1),
                "The class sizes are lined up with the columns. Each row needs its own: see `keepdims`.",
            ),
            Mistake(
                lambda N, priors, L: priors @ (N / N.sum(axis=0) * L).sum(axis=1),
                "Your rates are conditional on the decision. They should be conditional on the truth.",
            ),
            Mistake(
                lambda N, priors, L: priors @ (N * L).sum(axis=1),
                "This grows with the size of the test set. Turn the counts into rates.",
            ),
        ],
        hints=[
            "Divide each row of `N` by its sum.",
            "Multiply by `L` entry by entry, sum each row, and weight the rows by the priors.",
        ],
    ),
    Example(
        "hidden_error",
        _clean_sheet_fault,
        form="one number between 0 and 1",
        mistakes=[
            Mistake(
                3.3, "Give the rate as a fraction of 1, not as a percentage.", when=lambda e: e > 1
            ),
            Mistake(
                0.965,
                "That looks like the chance of being right on one row. Give the chance of being wrong.",
                when=lambda e: e > 0.9,
            ),
            Mistake(
                1 / 84,
                "A perfect score is quite likely at so low a rate. Find a rate above 3%.",
                when=lambda e: e <= 0.03,
            ),
        ],
        hints=[
            "With error rate e, one row is right with probability 1 - e. What about all 84?",
            "Solve (1 - e)⁸⁴ = 0.05, and stay just below that e.",
        ],
        praise="A perfect score on a small test leaves room for one mistake in thirty.",
    ),
    Value(
        "to_laboratory",
        _birds(_DOUBTFUL),
        mistakes=[
            Mistake(
                _birds(np.minimum(_Q, 1 - _Q) > 0.25),
                "That bird is one of them. You get it alone if the costs are equal or swapped. How much does it risk to say 'female' of a bird that is only probably female?",
            ),
            Mistake(
                _birds(~_DOUBTFUL),
                "Those are the birds for which a guess is cheaper than the test.",
            ),
            Mistake(
                _birds(np.maximum(_Q, 4 * (1 - _Q)) > 0.25),
                "That is every bird. Without a test you would make the better guess, so compare the price with the smaller risk.",
            ),
            Mistake(
                set(np.flatnonzero(_DOUBTFUL).tolist()),
                "Those are the right birds, but by position. Give their labels in `unsexed.index`.",
            ),
        ],
        hints=[
            '`bl.GaussianDiscriminant("shared")` is LDA. Its `predict_proba` has columns for female and male, in that order.',
            "Find the risk of each guess for each bird. The test is a third action, whose risk is always 0.25.",
        ],
        praise="The model decides the easy cases, and knows which ones to pass on.",
    ),
]
