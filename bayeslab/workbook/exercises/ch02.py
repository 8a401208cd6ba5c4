"""Chapter 02: Gaussians."""

from typing import Any

import numpy as np

from bayeslab import data
from bayeslab.distributions import Gaussian
from bayeslab.workbook import Derivation
from bayeslab.workbook.exercise import Choice, Example, Function, Mistake, Value, Values
from bayeslab.workbook.exercises.properties import is_covariance

LN_2PI = np.log(2 * np.pi)

_CATCHES = [
    (np.array([[1.0, 4.0], [2.0, 7.0], [3.0, 7.5]]), 0),
    (np.array([[1.0, 4.0], [2.0, 7.0], [3.0, 7.5], [1.5, 5.0]]), 1),
    (np.array([[1.0, 9, 2], [2, 7, 2.5], [4, 4, 1], [3, 1, 6], [7, 2, 3]]), 1),
]
_MODELS = [
    (np.array([1.0, 2.0]), np.array([[2.0, 0.6], [0.6, 1.0]])),
    (np.array([-3.0, 0.5]), np.array([[4.0, 3.0], [3.0, 9.0]])),
    (np.array([0.0, 1.0, 5.0]), np.array([[2.0, -0.5, 0.3], [-0.5, 1.0, 0.2], [0.3, 0.2, 3.0]])),
]
_ROUND_CLOUD = np.array([[0.0, 0, 0], [1, 0, 0], [0, 1, 0], [-1, 2, 1], [0.5, -1, 2]])
_POINTS = [np.array([2.0, 0.0]), np.array([0.0, -1.0]), np.array([1.0, -1.0, 2.0])]


def _covariance(X: Any, ddof: int) -> Any:
    return np.cov(X, rowvar=False, ddof=ddof)


def _scatter_about(X: Any, centre: Any, ddof: int) -> Any:
    return (X - centre).T @ (X - centre) / (len(X) - ddof)


def _negative_variance(matrix: Any, u: Any) -> str | None:
    if matrix.shape != (3, 3) or u.size != 3:
        return "`my_matrix` should be 3 × 3, and `my_u` should hold three numbers."
    variance = u.ravel() @ matrix @ u.ravel()
    if variance < -1e-12 * np.sum(u**2):
        return None
    return (
        f"Your matrix is indeed impossible, but these weights give the variance {abs(variance):.3g}. "
        "Choose their signs so that the correlations pull the sum down."
    )


def _make_cloud(Z: Any, mean: Any, cov: Any) -> Any:
    return mean + Z @ np.linalg.cholesky(cov).T


def _moments_of_map(points: Any, Z: Any, mean: Any, cov: Any) -> Any:
    """The shift, M Mᵀ and misfit of the map from Z to the points, whichever M was used."""
    points = np.asarray(points, dtype=float)
    design = np.column_stack([np.ones(len(Z)), Z])
    fitted = np.linalg.pinv(design) @ points
    return np.vstack([fitted[0], fitted[1:].T @ fitted[1:], points - design @ fitted])


def _squared(x: Any, mean: Any, cov: Any) -> Any:
    return Gaussian(mean, cov).mahalanobis(x) ** 2


def _nll(x: Any, mean: Any, cov: Any) -> Any:
    return -Gaussian(mean, cov).logpdf(x)


def _with_squared(squared: Any, x: Any, mean: Any, cov: Any) -> Any:
    """The NLL with something else in the place of D²."""
    return _nll(x, mean, cov) + (squared - _squared(x, mean, cov)) / 2


def _with_log_det(term: Any, x: Any, mean: Any, cov: Any) -> Any:
    """The NLL with something else in the place of ½ ln|Σ|."""
    return _nll(x, mean, cov) + term - np.log(np.linalg.det(cov)) / 2


def _is_power(cov: Any, total: Any, power: float) -> bool:
    """Whether `total` is this power of the constant 2π √|Σ|."""
    return bool(np.isclose(total, (2 * np.pi * np.sqrt(np.linalg.det(cov))) ** power, 0.015, 0))


def _total_fault(cov: Any, total: Any) -> str | None:
    if cov.shape != (2, 2) or total.size != 1:
        return "`my_cov` should be 2 × 2, and `my_total` one number."
    if _is_power(cov, 1.0, 2):
        return "You have found the one determinant for which the slip does no harm. Try another."
    if _is_power(cov, total, 2):
        return None
    return "That is not the integral for your matrix. How many times the true density is the claimed one?"


def _independent(xs: Any, ys: Any) -> bool:
    """Whether every pair of values occurs as often as the product rule says."""
    rows, columns = (np.unique(v.round(9), return_inverse=True)[1].ravel() for v in (xs, ys))
    counts = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(counts, (rows, columns), 1)
    return np.array_equal(counts * len(xs), np.outer(counts.sum(axis=1), counts.sum(axis=0)))


def _correlation_fault(xs: Any, ys: Any) -> str | None:
    if xs.ndim != 1 or xs.shape != ys.shape:
        return "`xs` and `ys` should be flat lists of the same length, one entry for each point."
    rho = np.corrcoef(xs, ys)[0, 1]
    if abs(rho) < 1e-6:
        return None
    return f"The correlation of your points is {rho:.3g}, not 0. Use symmetry to make the products cancel exactly."


_BIRDS = data.penguins().dropna(subset="bill_length_mm")
_BILLS = _BIRDS[["bill_length_mm", "bill_depth_mm"]].to_numpy()
_GENTOOS = _BILLS[_BIRDS.species == "Gentoo"]
_GENTOO = Gaussian.fit(_GENTOOS)

EXERCISES = [
    Choice(
        "in_inches",
        "c",
        mistakes=[
            Mistake(
                "a",
                "The fish have not changed, but the numbers have. What are the units of a length times a weight?",
            ),
            Mistake(
                "b",
                "The correlation divides by the standard deviation of length. What happens to that?",
            ),
            Mistake(
                "d",
                "That is what happens to the variance of length. How many lengths are in each product of the covariance?",
            ),
        ],
        hints=[
            "Every deviation in length is multiplied by twelve. Deviations in weight stay as they are.",
            "Follow that factor into the covariance, then into the top and bottom of the correlation.",
        ],
        praise="The size of a covariance means little until you know the units.",
    ),
    Function(
        "covariance",
        _covariance,
        _CATCHES,
        mistakes=[
            Mistake(
                lambda X, ddof: _covariance(X, 0),
                "You always divide by n. Where does `ddof` enter?",
            ),
            Mistake(
                lambda X, ddof: _covariance(X, 1),
                "You always divide by n - 1. With `ddof=0` the divisor should be n.",
            ),
            Mistake(
                lambda X, ddof: _scatter_about(X, 0, ddof),
                "These are products of the measurements themselves. A covariance multiplies deviations from the mean.",
            ),
            Mistake(
                lambda X, ddof: _scatter_about(X, X.mean(), ddof),
                "You have subtracted one mean of all the numbers, lengths and weights together. Each column needs its own: look at `axis=`.",
            ),
            Mistake(
                lambda X, ddof: (X - X.mean(0)) @ (X - X.mean(0)).T / (len(X) - ddof),
                "Your matrix is n × n, and compares fish with fish. The formula has fish as columns, but `X` has them as rows.",
            ),
            Mistake(
                lambda X, ddof: np.cov(X, ddof=ddof),
                "You have treated each row as a feature, as `np.cov` does by default. Here each row is a fish.",
            ),
            Mistake(
                lambda X, ddof: _covariance(X, 0) * len(X),
                "That is the sum S, which grows with the catch. One step remains.",
            ),
            Mistake(
                lambda X, ddof: _covariance(X, 0) - ddof,
                "You have divided by n and then subtracted `ddof`. Put brackets round the divisor.",
            ),
        ],
        hints=[
            "`X - X.mean(axis=0)` holds the deviations, one fish to a row.",
            "Multiply that array and its transpose, in the order that gives shape (d, d).",
        ],
    ),
    Example(
        "impossible_features",
        _negative_variance,
        parts=["my_matrix", "my_u"],
        form="a 3 × 3 matrix and a list of three numbers",
        mistakes=[
            Mistake(
                {"my_matrix": [[1, 1, 0], [-1, 1, 0], [0, 0, 1]], "my_u": [1, 1, 1]},
                "The claim is about symmetric matrices: entry (i, j) must equal entry (j, i).",
                when=lambda m, u: m.shape == (3, 3) and not np.allclose(m, m.T),
            ),
            Mistake(
                {"my_matrix": [[1, 2, 0], [2, 1, 0], [0, 0, 1]], "my_u": [1, -1, 0]},
                "Keep to the claim's terms: ones on the diagonal, and every other entry between -1 and 1.",
                when=lambda m, u: m.ndim == 2 and (abs(m).max() > 1 or (np.diag(m) != 1).any()),
            ),
            Mistake(
                {"my_matrix": [[1, -0.9, 0], [-0.9, 1, 0], [0, 0, 1]], "my_u": [1, 1, 0]},
                "That matrix is a valid covariance, so no weights will work. A negative entry is no fault in itself. Look for three correlations that contradict one another.",
                when=lambda m, u: m.shape == (3, 3) and np.linalg.eigvalsh(m)[0] > -1e-12,
            ),
        ],
        hints=[
            "If two features both follow a third closely, how can they be related to each other? Write down the opposite.",
            "The variance is u₁² + u₂² + u₃² + 2(u₁u₂Σ₁₂ + u₁u₃Σ₁₃ + u₂u₃Σ₂₃). With weights of 1 and -1, make all three products negative.",
        ],
        praise="Each pair of these features could exist, but not all three together.",
    ),
    Values(
        "long_axis",
        {"half_length": 4.0, "slope": 3.0},
        mistakes=[
            Mistake(
                {"half_length": 16.0},
                "That is the eigenvalue, which is a variance. A length on the plot is a standard deviation.",
            ),
            Mistake(
                {"half_length": np.sqrt(15)},
                "That is the spread along the x₂ axis. The ellipse is tilted, and its long axis has more.",
            ),
            Mistake(
                {"half_length": np.sqrt(6)},
                "That is the shorter axis. Which eigenvalue belongs to the longer?",
            ),
            Mistake({"half_length": 8.0}, "That is the whole axis. Measure from the centre."),
            Mistake(
                {"slope": -1 / 3},
                "That is the slope of the shorter axis. With a positive covariance, does the cloud rise or fall?",
            ),
            Mistake(
                {"slope": 1 / 3},
                "Your slope is upside down. It is the eigenvector's second entry divided by its first.",
            ),
            Mistake(
                {"slope": 3 / 7},
                "That is the slope of the line that predicts x₂ from x₁. The long axis is another line: it lies along an eigenvector.",
            ),
        ],
        hints=[
            "The eigenvalues are the two values of λ for which Σ - λI has determinant 0.",
            "Put the larger λ into the first row of Σv = λv, and solve for v₂ / v₁.",
        ],
    ),
    Function(
        "make_cloud",
        _make_cloud,
        [(_ROUND_CLOUD[:, : len(mean)], mean, cov) for mean, cov in _MODELS],
        atol=1e-8,
        canonical=_moments_of_map,
        mistakes=[
            Mistake(
                lambda Z, mean, cov: mean + Z @ cov,
                "You have multiplied by Σ itself, so your cloud has covariance Σ². In one dimension, would you multiply z by the variance?",
            ),
            Mistake(
                lambda Z, mean, cov: mean + Z @ np.linalg.cholesky(cov),
                "Your cloud has covariance MᵀM, not MMᵀ. What does Mz become when z is written as a row?",
            ),
            Mistake(
                lambda Z, mean, cov: mean + Z * np.sqrt(np.diag(cov)),
                "Each feature has the right spread, but they are uncorrelated. The entries off the diagonal must play a part.",
            ),
            Mistake(
                lambda Z, mean, cov: mean + Z @ np.sqrt(cov),
                "`np.sqrt` takes the root of each entry separately, and that matrix does not satisfy MMᵀ = Σ.",
            ),
            Mistake(
                lambda Z, mean, cov: _make_cloud(Z, 0, cov),
                "The shape is right, but the cloud is still centred on the origin.",
            ),
            Mistake(
                lambda Z, mean, cov: _make_cloud(Z + mean, 0, cov),
                "You have shifted before reshaping, so the mean was multiplied by M too.",
            ),
            Mistake(
                lambda Z, mean, cov: _make_cloud(Z, mean, _MODELS[0][1]),
                "This works only for the example above, whose `M` or `Sigma` you have borrowed. Make M from the argument `cov`.",
            ),
        ],
        hints=[
            "Use the rows of `Z` as they are, with no new random numbers. Any M with MMᵀ = Σ will do.",
            "The transpose of Mz is zᵀMᵀ, and the rows of `Z` are the vectors zᵀ.",
        ],
    ),
    Choice(
        "within_one",
        "d",
        mistakes=[
            Mistake("a", "D² is z₁² + z₂². Can adding a second square bring a point closer?"),
            Mistake(
                "b",
                "Two thirds have z₁ between -1 and 1, whatever their z₂. Do all of those have D ≤ 1?",
            ),
            Mistake(
                "c",
                "That is the share with both z₁ and z₂ between -1 and 1. What is D at the point (0.9, 0.9)?",
            ),
        ],
        hints=[
            "After whitening, the two features are independent, and D is the distance from the origin.",
            "Sketch the region D ≤ 1, and the region where both features lie between -1 and 1.",
        ],
        praise="What holds in one dimension need not hold in two.",
    ),
    Derivation(
        "ring_steps",
        start="integral(exp(-t^2/2) / (2 pi) * 2 pi t, t, 0, r)",
        result="1 - exp(-r^2/2)",
        symbols={"r": "positive", "t": "positive"},
        without=["integral"],
        mistakes=[
            Mistake(
                "-exp(-r^2/2)",
                "That is negative, so it is no probability. Does the lower limit really contribute nothing?",
            ),
            Mistake(
                "exp(-r^2/2) - 1",
                "The sign is reversed. Differentiate your antiderivative: does a minus sign appear?",
            ),
            Mistake(
                "exp(-r^2/2)",
                "That is the share outside the circle: it falls as r grows. Check the sign, and use both limits.",
            ),
            Mistake(
                "1 - exp(-r)",
                "You have changed the variable but kept the old limits. What is the new variable when t = r?",
            ),
            Mistake(
                "r^2 exp(-r^2/2) / 2",
                "That takes the exponential out of the integral, but it changes from ring to ring.",
            ),
        ],
        hints=[
            "Cancel the constants. How is the factor t related to the derivative of the exponent?",
            "Substitute u = t²/2, and change the limits too. Type the new integral as `integral(..., u, ..., ...)`, and any note after a `#`.",
        ],
        praise="The factor t from the ring's area is what makes this integral easy.",
    ),
    Function(
        "nll",
        _nll,
        [(x, *model) for x, model in zip(_POINTS, _MODELS, strict=True)],
        mistakes=[
            Mistake(
                lambda x, m, c: -_nll(x, m, c),
                "That is the log-likelihood. We want its negative, which grows with the distance.",
            ),
            Mistake(
                lambda x, m, c: _squared(x, m, c) - _nll(x, m, c),
                "You have subtracted the last two terms. They come from a denominator, but the logarithm is negated too.",
            ),
            Mistake(
                lambda x, m, c: _with_log_det(0, x, m, c),
                "The determinant is missing, so a vague model would pay nothing for its spread.",
            ),
            Mistake(
                lambda x, m, c: _with_log_det(np.log(np.linalg.det(c)), x, m, c),
                "The density has the square root of the determinant. What does that become in the logarithm?",
            ),
            Mistake(
                lambda x, m, c: _with_log_det(np.linalg.det(c) / 2, x, m, c),
                "You have added the determinant itself, without taking its logarithm.",
            ),
            Mistake(
                lambda x, m, c: _nll(x, m, c) + (2 - len(x)) * LN_2PI / 2,
                "This is right for two features only. Take d from the length of `x`.",
            ),
            Mistake(
                lambda x, m, c: _nll(x, m, c) + (1 - len(x)) * LN_2PI / 2,
                "You have counted ½ ln 2π once. Every feature brings one.",
            ),
            Mistake(
                lambda x, m, c: _with_squared((x - m) @ c @ (x - m), x, m, c),
                "You have multiplied by Σ. A large spread should make a distance smaller, so which matrix belongs in D²?",
            ),
            Mistake(
                lambda x, m, c: _with_squared((x - m) @ (1 / c) @ (x - m), x, m, c),
                "`1 / cov` and `cov ** -1` invert each entry separately. D² needs the inverse of the matrix.",
            ),
            Mistake(
                lambda x, m, c: _with_squared(np.sqrt(_squared(x, m, c)), x, m, c),
                "You have used the distance D. The exponent holds its square.",
            ),
            Mistake(
                lambda x, m, c: _with_squared(2 * _squared(x, m, c), x, m, c),
                "The first term is twice too large. Look at what multiplies D² in the exponent.",
            ),
        ],
        hints=[
            "Find D² first, with `np.linalg.solve`. At the example's point it should be 6.951220.",
            "d is `len(x)`, and `np.log` is the natural logarithm. Each of the three terms has a half.",
        ],
    ),
    Example(
        "wrong_signs",
        _total_fault,
        parts=["my_cov", "my_total"],
        form="a 2 × 2 covariance matrix and a number",
        mistakes=[
            Mistake(
                {"my_cov": [[1, 2], [2, 1]], "my_total": 5},
                "`my_cov` must be symmetric and positive definite. A diagonal matrix is enough.",
                when=lambda cov, total: cov.shape == (2, 2) and not is_covariance(cov),
            ),
            Mistake(
                {"my_cov": np.eye(2), "my_total": 1},
                "The true density integrates to 1. A counterexample needs a claimed one that does not.",
                when=lambda cov, total: total == 1,
            ),
            Mistake(
                {"my_cov": np.eye(2), "my_total": 2 * np.pi},
                "That is the integral of exp(-D²/2) alone. The claim does not just leave out the constant: it multiplies by it.",
                when=lambda cov, total: _is_power(cov, total, 1) and not _is_power(cov, total, 2),
            ),
            Mistake(
                {"my_cov": np.eye(2), "my_total": (2 * np.pi) ** -2},
                "Your ratio is upside down. The claimed density is exp(-NLL), so the subtracted terms come back with plus signs.",
                when=lambda cov, total: _is_power(cov, total, -2) and not _is_power(cov, total, 2),
            ),
        ],
        hints=[
            "Write exp(-NLL) for the claimed NLL as a constant times exp(-D²/2).",
            "Divide it by the true density, which integrates to 1. The ratio does not depend on x.",
        ],
        praise="What does not integrate to 1 is not a density.",
    ),
    Example(
        "uncorrelated",
        _correlation_fault,
        parts=["xs", "ys"],
        form="two lists of numbers, of the same length",
        mistakes=[
            Mistake(
                {"xs": [1, 2, 3], "ys": [5, 5, 5]},
                "A feature that never varies is independent of everything. Let both vary.",
                when=lambda xs, ys: xs.shape == ys.shape and 0 in (np.ptp(xs), np.ptp(ys)),
            ),
            Mistake(
                {"xs": [-1, -1, 1, 1], "ys": [-1, 1, -1, 1]},
                "These are uncorrelated, but independent too: every x comes with the same choice of y. Make that choice depend on x.",
                when=lambda xs, ys: xs.shape == ys.shape and _independent(xs, ys),
            ),
            Mistake(
                {"xs": [1, 2, 3], "ys": [1, 4, 9]},
                "Your points have a strong overall trend, which the covariance detects. Try a shape that falls as much as it rises.",
                when=lambda xs, ys: xs.ndim == 1 and abs(np.corrcoef(xs, ys)[0, 1]) > 0.5,
            ),
        ],
        hints=[
            "The products of deviations must cancel. A shape that is its own mirror image does that.",
            "Three points are enough. Place `xs` symmetrically about 0, and let y ignore the sign of x.",
        ],
        praise="The covariance is zero, and the features are dependent.",
    ),
    Values(
        "length_given_weight",
        {"length_mean": 1.75 + 0.6 / 2.25 * 3, "length_std": np.sqrt(0.25 - 0.6**2 / 2.25)},
        mistakes=[
            Mistake(
                {"length_mean": 3.0},
                "You have run the same line backwards, but it halves vertical slices, and a known weight is a horizontal one. Exchange the features in the formula.",
            ),
            Mistake(
                {"length_mean": 2.75},
                "That makes the fish as unusual in length as in weight, which needs a perfect correlation. Where does ρ enter?",
            ),
            Mistake(
                {"length_mean": 1.75 + 2.4 * 3},
                "Your slope is in pounds per foot. To predict a length you need feet per pound.",
            ),
            Mistake(
                {"length_mean": 1.75 + 0.8 * 3},
                "The correlation is the slope only for standard scores. Convert with the two standard deviations.",
            ),
            Mistake({"length_std": 0.09}, "That is the conditional variance. One step remains."),
            Mistake(
                {"length_std": 0.5},
                "That is the spread of all hilsa. Knowing the weight should narrow it.",
            ),
            Mistake(
                {"length_std": 0.9},
                "That is the spread of weight given length, in pounds. Exchange the features here too.",
            ),
            Mistake(
                {"length_std": 0.18},
                "The factor 1 - ρ² shrinks the variance. What shrinks the standard deviation?",
            ),
        ],
        hints=[
            "Now weight is the known feature, so it plays the part of x₁ in the formula.",
            "Nine pounds is two standard deviations above the mean. How many do you expect in length?",
        ],
        praise="Whichever way you predict, the prediction is pulled towards the mean.",
    ),
    Value(
        "odd_bill",
        _GENTOOS[_GENTOO.logpdf(_GENTOOS).argmin()],
        mistakes=[
            Mistake(
                _GENTOOS[np.linalg.norm(_GENTOOS - _GENTOO.mean, axis=1).argmax()],
                "That bill is the furthest in millimetres, and a close second. But it lies partly along the cloud. Which distance allows for the correlation?",
            ),
            Mistake(
                _GENTOOS[_GENTOO.logpdf(_GENTOOS).argmax()],
                "That is the most typical Gentoo. Surprise means a low density, or a large distance.",
            ),
            Mistake(
                _BILLS[_GENTOO.logpdf(_BILLS).argmin()],
                "That bird is not a Gentoo. Select the species before you search.",
            ),
            Mistake(
                _BILLS[_GENTOO.logpdf(_GENTOOS).argmin()],
                "You found a position among the Gentoos, and looked it up among all the birds.",
            ),
            Mistake(
                _GENTOO.logpdf(_GENTOOS).argmin(),
                "That is the bird's position among the Gentoos. Look up its two measurements.",
            ),
        ],
        hints=[
            '`birds.loc[birds.species == "Gentoo", bill].to_numpy()` holds the bills as rows.',
            "`mahalanobis` takes all the rows at once, and `argmax` gives the position of the largest.",
        ],
        praise="Neither measurement is as far out as the longest bill's length, but the pair is stranger.",
    ),
]
