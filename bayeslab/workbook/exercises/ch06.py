"""Chapter 06: Distances."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.linalg import det, inv
from scipy.optimize import brentq
from scipy.spatial.distance import cdist, minkowski

from bayeslab import data
from bayeslab.workbook import Derivation
from bayeslab.workbook.exercise import Choice, Example, Function, Mistake, Value

_HILSA_DET, _TUNA_DET = (det(data.FISH[name]["cov"]) for name in ("hilsa", "tuna"))


def _kl(a: Any, b: Any) -> float:
    """KL between two (mean, std) pairs."""
    return np.log(b[1] / a[1]) + (a[1] ** 2 + (a[0] - b[0]) ** 2) / (2 * b[1] ** 2) - 0.5


def _triangle_fault(classes: Any) -> str | None:
    a, b, c = classes
    direct, detour = _kl(a, c), _kl(a, b) + _kl(b, c)
    if direct > detour * (1 + 1e-12):
        return None
    return (
        f"The symmetry is broken, but the direct way is {direct:.4g} and the detour {detour:.4g}, "
        "so the triangle inequality holds here. Put B between A and C, and spread the means out."
    )


def _overlap(std_a: float, std_b: float) -> float:
    """ρ for two Gaussians with the same mean."""
    return np.sqrt(2 * std_a * std_b / (std_a**2 + std_b**2))


def _ratio_for(rho: float) -> float:
    return brentq(lambda r: _overlap(1, r) - rho, 1, 1000)


def _point_fault(std: float) -> str | None:
    distance = -np.log(_overlap(std, 0.5))
    if distance > 5:
        return None
    return (
        f"The distance is {distance:.3g}: no longer zero, but not yet 5. It grows only as a "
        "logarithm, so shrink the point by several powers of ten."
    )


def _parts(mean_a: Any, cov_a: Any, mean_b: Any, cov_b: Any, share: float = 0.5) -> Any:
    """The two terms of the Bhattacharyya distance, with share × (Σa + Σb) as the ruler."""
    delta, ruler = mean_a - mean_b, share * (cov_a + cov_b)
    spreads = np.log(det(ruler) / np.sqrt(det(cov_a) * det(cov_b))) / 2
    return np.array([delta @ inv(ruler) @ delta / 8, spreads])


def _bhattacharyya(mean_a: Any, cov_a: Any, mean_b: Any, cov_b: Any) -> float:
    return _parts(mean_a, cov_a, mean_b, cov_b).sum()


def _birds_wrong() -> dict[str, float]:
    """The mistakes of the nearest-class rule on the penguins, under several rulers."""
    birds = data.penguins().dropna(subset="body_mass_g")
    X = birds.filter(regex="_mm$|_g$").to_numpy()
    y = np.unique(birds.species, return_inverse=True)[1]
    groups = [X[y == k] for k in range(3)]

    def squared(ruler: Any) -> Any:
        distances = [cdist(X, [g.mean(axis=0)], "mahalanobis", VI=inv(ruler(g))) for g in groups]
        return np.hstack(distances) ** 2

    def wrong(scores: Any) -> int:
        return int(np.sum(scores.argmin(axis=1) != y))

    own = squared(lambda g: np.cov(g.T, ddof=0))
    return {
        "own": wrong(own),
        "right": len(X) - wrong(own),
        "share": wrong(own) / len(X),
        "furthest": wrong(-own),
        "handicapped": wrong(own + np.log([det(np.cov(g.T, ddof=0)) for g in groups])),
        "euclidean": wrong(squared(lambda g: np.eye(4))),
        "diagonal": wrong(squared(lambda g: np.diag(g.var(axis=0)))),
    }


def _wine_apart(columns: Any) -> float:
    """The Bhattacharyya distance between cultivars B and C, on the named columns."""
    picked = [_TESTS.index(name) for name in columns]
    u, v = _WINE_B[:, picked], _WINE_C[:, picked]
    cov_u, cov_v = (np.atleast_2d(np.cov(rows.T, ddof=0)) for rows in (u, v))
    return _bhattacharyya(u.mean(axis=0), cov_u, v.mean(axis=0), cov_v)


def _names(pair: Any) -> set[str]:
    return {str(name).strip().lower() for name in pair}


def _pair_fault(pair: Any) -> str | None:
    if _names(pair) == set(max(combinations(_TESTS, 2), key=_wine_apart)):
        return None
    return f"That pair reaches {_wine_apart(_names(pair)):.3g}, and another does better. Have you tried every pair, on cultivars B and C?"


def _wrong_pair(pair: Any, message: str) -> Mistake:
    return Mistake(list(pair), message, when=lambda given: _names(given) == set(pair))


# The two factors of ρ for one feature, as the reader types them.
_SPREADS = "sqrt(2 sigma_A sigma_B / (sigma_A^2 + sigma_B^2))"
_MEANS = "exp(-delta^2 / (4 (sigma_A^2 + sigma_B^2)))"

_BIRDS = _birds_wrong()
_WINE = data.wine().set_index("cultivar")
_TESTS = list(_WINE.columns)
_WINE_B, _WINE_C = _WINE.loc["B"].to_numpy(), _WINE.loc["C"].to_numpy()
_GAUSSIAN_PAIRS = [
    tuple(np.array(part, dtype=float) for part in case)
    for case in [
        ([0, 0], np.eye(2), [3, 0], 4 * np.eye(2)),
        ([1, 2], [[2, 0.6], [0.6, 1]], [0, -1], [[1, -0.3], [-0.3, 3]]),
        ([1.75], [[0.25]], [4.25], [[1.5625]]),
        ([0, 1, 2], [[2, 1, 0], [1, 2, 1], [0, 1, 2]], [1, 1, 0], np.diag([1, 4, 9])),
    ]
]

EXERCISES = [
    Function(
        "minkowski",
        lambda x, y, p: minkowski(x, y, p),
        [
            (np.array([0.0, 0.0]), np.array([3.0, 4.0]), 2),
            (np.array([1.0, 5.0]), np.array([4.0, 1.0]), 1),
            (np.array([2.0, -1.0, 7.0]), np.array([3.0, 1.0, 2.0]), 3),
            (np.array([5.0, 3.0]), np.array([1.0, 2.0]), 0.5),
        ],
        mistakes=[
            Mistake(
                lambda x, y, p: np.sum((x - y) ** p) ** (1 / p),
                "This works for p = 2, but with an odd p a negative difference cancels a positive one. Should the sign of a difference matter?",
            ),
            Mistake(
                lambda x, y, p: np.sum(np.abs(x - y) ** p),
                "That is the sum of the powers. Doubling every difference should only double a distance: what undoes the power?",
            ),
            Mistake(
                lambda x, y, p: np.sqrt(np.sum(np.abs(x - y) ** p)),
                "A square root undoes a square. Which root undoes the power p?",
            ),
            Mistake(
                lambda x, y, p: np.sum(np.abs(x - y) ** p) / p,
                "You have divided by p. Python reads `s ** 1 / p` as `(s ** 1) / p`, so the exponent needs brackets.",
            ),
            Mistake(
                lambda x, y, p: np.sum(np.abs(x - y)),
                "This is the city-block distance whatever p is. The root comes after the sum, or it merely undoes each power.",
            ),
        ],
        hints=[
            "Work from the inside out: differences, absolute values, powers, sum, root.",
            "`np.abs` and `**` act on every entry of an array. A p-th root is the power 1 / p.",
        ],
    ),
    Choice(
        "mixed_features",
        "b",
        mistakes=[
            Mistake(
                "a",
                "That is what happens to Euclidean distances. Her covariances have been stretched along with her offsets: what does that do to the ruler?",
            ),
            Mistake(
                "c",
                "Her correlation is indeed different, but she uses her own covariance matrix, which knows that. What does her cloud look like once it is whitened?",
            ),
            Mistake(
                "d",
                "Her features are odd, but can she get length and weight back from them? If so, has she lost anything?",
            ),
        ],
        hints=[
            "The ellipse through a fish encloses some share of its species. Does relabelling the plane move any fish across it?",
            "In one dimension, what happens to (x - μ) / σ when every measurement is tripled?",
        ],
        praise="The ruler is transformed along with the thing that it measures.",
    ),
    Value(
        "nearest_prior",
        1 / (1 + np.sqrt(_TUNA_DET / _HILSA_DET)),
        probability=True,
        mistakes=[
            Mistake(
                0.5,
                "Equal priors remove one handicap and leave the other, since the covariances differ. The priors must make up for that.",
            ),
            Mistake(
                _HILSA_DET / (_HILSA_DET + _TUNA_DET),
                "You have made the priors proportional to the determinants. Look at the factor in front of ln P(c).",
            ),
            Mistake(
                1 / (1 + np.sqrt(_HILSA_DET / _TUNA_DET)),
                "That is the prior of tuna. Tuna carry the larger handicap for spread, so should they be rare or common to make up for it?",
            ),
            Mistake(
                np.sqrt(_HILSA_DET / _TUNA_DET),
                "Those are the odds, P(hilsa) / P(tuna). Turn them into a probability.",
            ),
            Mistake(
                0.5 / (0.5 + 1.25),
                "That would be right for length alone. These classes have two features.",
            ),
        ],
        hints=[
            "Only the distances are left to decide if ln|Σ| - 2 ln P(c) is the same for both classes.",
            "Solve that for P(hilsa) / P(tuna). `hilsa.log_det` is ln|Σ|.",
        ],
    ),
    Example(
        "three_classes",
        _triangle_fault,
        form="a list of three (mean, std) pairs",
        mistakes=[
            Mistake(
                [0, 1, 2],
                "Each Gaussian needs a mean and a standard deviation: give three pairs.",
                when=lambda classes: np.shape(classes) != (3, 2),
            ),
            Mistake(
                [(0, 1), (1, 0), (2, 1)],
                "The second number of each pair is a standard deviation, and must be positive.",
                when=lambda classes: (classes[:, 1] <= 0).any(),
            ),
            Mistake(
                [(0, 1), (1, 1), (2, 1)],
                "Between your A and B the divergence is the same both ways. Look at the formula: what must differ for the swap to matter?",
                when=lambda c: np.isclose(_kl(c[0], c[1]), _kl(c[1], c[0]), rtol=1e-9, atol=0),
            ),
        ],
        hints=[
            "With equal standard deviations the formula is δ² / (2σ²). Is that symmetric? What does halving δ do to it?",
            "Put B halfway between A and C, and make it somewhat wider than they are.",
        ],
        praise="The divergence is not symmetric, and a detour can be shorter than the direct way.",
    ),
    Derivation(
        "overlap_steps",
        start="integral(sqrt(N(x, mu_A, sigma_A) N(x, mu_B, sigma_B)), x)",
        result=f"{_SPREADS} {_MEANS}",
        symbols={
            "x": "real",
            "mu_A": "real",
            "mu_B": "real",
            "sigma_A": "positive",
            "sigma_B": "positive",
        },
        where={
            "delta": "mu_A - mu_B",
            "u": "1 / (4 sigma_A^2)",
            "v": "1 / (4 sigma_B^2)",
            "m": "(u mu_A + v mu_B) / (u + v)",
        },
        without=["integral", "u", "v", "m"],
        mistakes=[
            Mistake(
                "integral(N(x, mu_A, sigma_A) N(x, mu_B, sigma_B), x)",
                "The square root has been lost. It acts on both constants and on both exponentials.",
            ),
            Mistake(
                "integral(exp(-2 u (x - mu_A)^2 - 2 v (x - mu_B)^2), x) / sqrt(2 pi sigma_A sigma_B)",
                "You have taken the root of the constants only. What does a square root do to an exponent?",
            ),
            Mistake(
                f"{_SPREADS} {_MEANS} / sqrt(2 pi sigma_A sigma_B)",
                "You have taken the root of the exponentials only. The constants in front are under the root too.",
            ),
            Mistake(
                _SPREADS,
                "This does not depend on the means. Completing the square leaves a term without x: where has it gone?",
            ),
            Mistake(
                f"{_MEANS} / sqrt(2 pi sigma_A sigma_B)",
                "You have taken the last integral to be 1. A Gaussian has area 1 only with its constant in front.",
            ),
            Mistake(
                _MEANS,
                "This holds only for equal widths. Classes with the same mean and different widths should not overlap fully.",
            ),
        ],
        hints=[
            "Write out both densities. The root halves each exponent, which is where `u` and `v` come from.",
            "Complete the square: the exponent is `-(u + v) (x - m)^2` plus a term without x. Put x = m to find that term.",
            "`exp(-(u + v) (x - m)^2)` is a Gaussian without its constant. Find its variance, and so its area.",
        ],
        praise="Any two Gaussians overlap by this much.",
    ),
    Value(
        "width_ratio",
        _ratio_for(0.5),
        mistakes=[
            Mistake(
                1 / _ratio_for(0.5),
                "That root describes the narrower class against the wider. The question asks for r > 1.",
            ),
            Mistake(
                _ratio_for(np.sqrt(0.5)),
                "That makes ρ² a half. When you square one side to clear the root, square the other too.",
            ),
            Mistake(
                _ratio_for(np.exp(-0.5)),
                "That makes the distance a half. The question is about the coefficient ρ.",
            ),
            Mistake(
                _ratio_for(0.5) ** 2,
                "That is the ratio of the variances, and r compares standard deviations.",
            ),
            Mistake(
                7 + np.sqrt(48),
                "You have averaged the standard deviations. It is the variances that are averaged.",
            ),
        ],
        hints=[
            "With equal means the exponential is 1. Only the ratio matters, so take the two standard deviations to be 1 and r.",
            "Square the formula for ρ and clear the fraction. You get a quadratic in r.",
        ],
    ),
    Example(
        "point_std",
        _point_fault,
        form="one small positive number",
        mistakes=[
            Mistake(
                (1.75, 1e-6),
                "Give only the standard deviation, as one number. The mean is fixed.",
                when=lambda std: not isinstance(std, float),
            ),
            Mistake(
                0.0,
                "A Gaussian needs a positive standard deviation. Approach zero without reaching it.",
                when=lambda std: std <= 0,
            ),
            Mistake(
                1e6,
                "That is at least as wide as the whole species, so it does not imitate a point. Go the other way.",
                when=lambda std: std >= 0.5,
            ),
        ],
        hints=[
            "The means are equal, so only the second part of the distance is left. What does it do as one σ shrinks?",
            "Try `bl.bhattacharyya_distance(bl.Gaussian(1.75, std=0.01), hilsa_length)`, and keep adding zeros.",
        ],
        praise="The better it imitates a point, the further it is from its own species.",
    ),
    Choice(
        "warped_tape",
        "c",
        mistakes=[
            Mistake(
                "a",
                "The means move apart, but the spreads grow too. Is any fish easier to classify than it was?",
            ),
            Mistake(
                "b",
                "You are right about the divergence. Recall how we simulated ρ: it was an average of what?",
            ),
            Mistake(
                "d",
                "Our closed forms need Gaussians, but the definitions are integrals of any two densities.",
            ),
        ],
        hints=[
            "Where the tape stretches, it thins out both densities. What happens to their ratio?",
            "In both simulations, each fish contributed only through a(x) / b(x).",
        ],
        praise="Relabelling the lengths makes no fish easier or harder to classify.",
    ),
    Function(
        "bhattacharyya",
        _bhattacharyya,
        _GAUSSIAN_PAIRS,
        mistakes=[
            Mistake(
                lambda *pair: _parts(*pair)[0],
                "This is right only when the covariances are equal. The term that compares the spreads is missing.",
            ),
            Mistake(
                lambda ma, ca, mb, cb: _parts(ma, ca, mb, cb, share=1).sum(),
                "You have added the covariances. The formula uses their average.",
            ),
            Mistake(
                lambda ma, ca, mb, cb: _bhattacharyya(
                    ma, np.diag(np.diag(ca)), mb, np.diag(np.diag(cb))
                ),
                "You have added the features' own distances, which ignores their correlations.",
            ),
            Mistake(
                lambda *pair: _parts(*pair) @ [1, 2],
                "The term for the means is right, and the term for the spreads is twice too large.",
            ),
            Mistake(
                lambda *pair: _parts(*pair) @ [4, 1],
                "The term for the spreads is right. Look again at the factor in front of the term for the means: it is not the Gaussian's usual ½.",
            ),
            Mistake(
                lambda ma, ca, mb, cb: (
                    _bhattacharyya(ma, ca, mb, cb) - np.log(det(ca) * det(cb)) / 4
                ),
                "The product of the two determinants has lost its square root. Try two identical classes: do you get zero?",
            ),
            Mistake(
                lambda ma, ca, mb, cb: (
                    (ma - mb) @ (ca + cb) @ (ma - mb) / 16 + _parts(ma, ca, mb, cb)[1]
                ),
                "You have multiplied by the average covariance, so wider classes come out further apart. A ruler divides.",
            ),
            Mistake(
                lambda *pair: np.exp(-_bhattacharyya(*pair)),
                "That is the coefficient ρ, which shrinks as the classes part. The distance grows.",
            ),
        ],
        hints=[
            "Form the difference of the means and the average of the covariances first.",
            "The first term is built like `gap` in the cell above. In the second, ln √(uv) = (ln u + ln v) / 2.",
        ],
    ),
    Value(
        "birds_wrong",
        _BIRDS["own"],
        mistakes=[
            Mistake(
                _BIRDS["euclidean"],
                "That is the Euclidean rule again. Each species must measure with its own covariance.",
            ),
            Mistake(_BIRDS["right"], "That is the number of birds that are right."),
            Mistake(
                _BIRDS["share"], "That is the fraction that are wrong. Give the number of birds."
            ),
            Mistake(
                _BIRDS["furthest"],
                "That is every bird. Have you chosen the furthest class, or compared positions 0, 1 and 2 with the species' names?",
            ),
            Mistake(
                _BIRDS["handicapped"],
                "That is what the MAP rule gets, with its handicap for spread. Use the distances alone.",
            ),
            Mistake(
                _BIRDS["diagonal"],
                "You have divided each feature by its standard deviation, which cures the units but ignores the correlations.",
            ),
        ],
        hints=[
            "`fitted['Adelie'].mahalanobis(X)` gives every bird's distance from that species.",
            "Collect one such array for each species, and find each bird's smallest entry.",
        ],
        praise="Only the ruler has changed.",
    ),
    Example(
        "best_pair",
        _pair_fault,
        form="a list of two column names",
        mistakes=[
            Mistake(
                ["hue"],
                "Give a list of two different column names.",
                when=lambda pair: isinstance(pair, str) or len(pair) != 2 or len(_names(pair)) != 2,
            ),
            Mistake(
                [0, 1],
                "Give the names of two measurements, spelt as in `bl.data.wine().columns`.",
                when=lambda pair: not _names(pair) <= set(_TESTS),
            ),
            _wrong_pair(
                sorted(_TESTS, key=lambda name: _wine_apart([name]))[-2:],
                "Those are the two best tests taken one at a time. Distances need not add when features are dependent within a class: measure each pair together.",
            ),
            _wrong_pair(
                (_WINE.loc["B"].mean() - _WINE.loc["C"].mean()).abs().nlargest(2).index,
                "Those have the largest gaps between the means, which says more about their units than about the wines.",
            ),
            _wrong_pair(
                min(combinations(_TESTS, 2), key=_wine_apart),
                "That pair overlaps the most. A good pair has a small ρ, and so a large distance.",
            ),
        ],
        hints=[
            "`itertools.combinations(columns, 2)` lists every pair. Leave out the column `cultivar`.",
            "For each pair, give `bl.Gaussian.fit` those two columns of one cultivar's rows, and then of the other's.",
        ],
        praise="The best two are not the two best.",
    ),
]
