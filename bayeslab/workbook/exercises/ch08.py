"""Chapter 08: Learning from data."""

from functools import cache
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.model_selection import StratifiedKFold, train_test_split

from bayeslab import data
from bayeslab.workbook import Derivation
from bayeslab.workbook.exercise import Choice, Example, Function, Mistake, Values


def _class_covariances(X: Any, y: Any, ddof: int = 0) -> list[Any]:
    return [np.atleast_2d(np.cov(X[y == c].T, ddof=ddof)) for c in np.unique(y)]


def _pooled(X: Any, y: Any, ddof: int = 0) -> Any:
    sizes = np.unique(y, return_counts=True)[1]
    return np.average(_class_covariances(X, y, ddof), axis=0, weights=sizes)


def _posteriors(X: Any, y: Any, new: Any, shared: bool = False, s: float = 0) -> Any:
    """LDA's or QDA's posteriors for the rows `new`."""
    classes, sizes = np.unique(y, return_counts=True)
    covariances = [_pooled(X, y)] * len(classes) if shared else _class_covariances(X, y)
    scores = []
    for c, size, cov in zip(classes, sizes, covariances, strict=True):
        root = np.linalg.cholesky((1 - s) * cov + s * np.diag(X.var(axis=0)))
        white = np.linalg.solve(root, (new - X[y == c].mean(axis=0)).T)
        scores.append(np.log(size) - np.log(root.diagonal()).sum() - (white**2).sum(axis=0) / 2)
    return softmax(np.transpose(scores), axis=1)


@cache
def _contest(d: int, n: int) -> tuple[float, float]:
    """The average errors of QDA and LDA in `world(d)`, on the rows that the chapter draws."""
    rng, gaps = np.random.default_rng(0), 2 / np.sqrt(np.arange(1, d + 1))

    def sample(size: int) -> tuple[Any, Any]:
        a, b = rng.standard_normal((2, size, d))
        return np.vstack([a, gaps + np.sqrt(1.5) * b]), np.repeat([0, 1], size)

    errors = []
    for _ in range(50):
        (X, y), (new, truth) = sample(n), sample(500)
        verdicts = [_posteriors(X, y, new, shared).argmax(axis=1) for shared in (False, True)]
        errors.append(np.mean(verdicts != truth, axis=1))
    qda, lda = np.mean(errors, axis=0)
    return qda, lda


def _lda_wins(d: float, n: float) -> str | None:
    qda, lda = _contest(int(d), int(n))
    if qda - lda >= 0.04:  # allows for a reader who rounds, or simulates with another seed
        return None
    return (
        f"QDA errs about {qda:.2f} of the time and LDA {lda:.2f}, so LDA is not five points "
        "ahead. Give QDA more to estimate, or less to estimate it from."
    )


def _given_to_truth(posteriors: Any, labels: Any) -> Any:
    return np.array([row[label] for row, label in zip(posteriors, labels, strict=True)])


def _log_loss(posteriors: Any, labels: Any) -> float:
    return -np.log(_given_to_truth(posteriors, labels)).mean()


def _normalised(scores: Any) -> Any:
    return scores / scores.sum(axis=1)[:, None]


_CANCER = data.breast_cancer()
_CELLS = _CANCER.drop(columns="diagnosis").to_numpy()
_MALIGNANT = (_CANCER.diagnosis == "malignant").to_numpy().astype(int)


def _confusion() -> Any:
    """Of LDA's test rows: the benign cleared and not, then the malignant cleared and not."""
    X, new, y, truth = train_test_split(
        _CELLS, _MALIGNANT, test_size=0.3, stratify=_MALIGNANT, random_state=0
    )
    verdicts = _posteriors(X, y, new, shared=True).argmax(axis=1)
    return np.bincount(2 * truth + verdicts, minlength=4)


def _cancer_loss(s: float, held_out: bool = True) -> float:
    posteriors = np.empty((len(_CELLS), 2))
    for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(_CELLS, _MALIGNANT):
        rows = train if held_out else slice(None)
        posteriors[test] = _posteriors(_CELLS[rows], _MALIGNANT[rows], _CELLS[test], s=s)
    return _log_loss(posteriors.clip(np.finfo(float).eps), _MALIGNANT)


_CLEARED, _FALSE_ALARMS, _MISSED, _CAUGHT = _confusion()
_LOSSES = {s: _cancer_loss(s) for s in [0.0, 0.01, 0.1, 0.5, 1.0]}
_BEST = min(_LOSSES, key=_LOSSES.__getitem__)
_TRIANGLE = sum(range(65))
_POINTS = np.array([[1.0, 2], [3, 5], [2, 2], [7, 9], [9, 8], [8, 13], [12, 10], [10, 14]])
_CLOUD = np.random.default_rng(0).integers(0, 10, (15, 3)).astype(float)

EXERCISES = [
    Function(
        "pooled_covariance",
        _pooled,
        [
            # Each class has more rows than columns, so that `Gaussian.fit` can be used on it.
            (_POINTS[:6], np.repeat(["hilsa", "tuna"], 3)),
            (_POINTS, np.repeat(["hilsa", "tuna"], [3, 5])),
            (_CLOUD, np.arange(15) % 3),
        ],
        mistakes=[
            Mistake(
                lambda X, y: np.cov(X.T, ddof=0),
                "That is the covariance of all the rows about their common mean, so it includes the distance between the classes. Which mean should each row lose?",
            ),
            Mistake(
                lambda X, y: np.cov(X.T),
                "That is `np.cov` of all the rows, which ignores the classes. Measure each row from the mean of its own class, and divide by N.",
            ),
            Mistake(
                lambda X, y: np.mean(_class_covariances(X, y), axis=0),
                "This works when the classes are the same size. Should a class of three rows count as much as a class of five?",
            ),
            Mistake(
                lambda X, y: _pooled(X, y, ddof=1),
                "The weights are right, but each class's covariance has divisor n - 1, which is `np.cov`'s default. The formula divides by n.",
            ),
            Mistake(
                lambda X, y: _pooled(X, y) * len(y) / (len(y) - 1),
                "The residuals are right, but you have divided by N - 1, as `np.cov` does by default.",
            ),
            Mistake(
                lambda X, y: _pooled(X, y) * len(y) / (len(y) - len(np.unique(y))),
                "That is the unbiased version, with divisor N - K. It is a good estimate, but this exercise asks for divisor N.",
            ),
            Mistake(
                lambda X, y: _pooled(X, y) * len(y),
                "That is the sum of the outer products. A covariance is their average.",
            ),
        ],
        hints=[
            "For each class c, `X[y == c]` holds its rows. Subtract their mean, taken along axis 0.",
            "If R holds residuals in its rows, `R.T @ R` is the sum of their outer products.",
        ],
    ),
    Values(
        "parameter_counts",
        {"qda_parameters": 10 * (1 + 64 + _TRIANGLE) - 1, "lda_parameters": 649 + _TRIANGLE},
        mistakes=[
            Mistake(
                {"qda_parameters": 10 * _TRIANGLE},
                "That counts the covariances alone. What else does the classifier estimate?",
            ),
            Mistake(
                {"qda_parameters": 10 * (64 + _TRIANGLE)},
                "You have the means and the covariances. The priors are estimated too.",
            ),
            Mistake(
                {"qda_parameters": 10 * (1 + 64 + _TRIANGLE)},
                "Very nearly. The priors must sum to 1, so how many of them are free?",
            ),
            Mistake(
                {"qda_parameters": 9 + 10 * (64 + 64**2)},
                "You have counted every entry of each matrix, but a covariance is symmetric.",
            ),
            Mistake(
                {"lda_parameters": 9 + 64 + _TRIANGLE},
                "LDA's classes share a covariance, but each still has its own mean.",
            ),
            Mistake(
                {"qda_parameters": 9 + 10 * (8 + 36)},
                "That is the count for eight features. Every pixel of the image is a feature.",
            ),
        ],
        hints=[
            "Here K = 10 and d = 64. Add three things: priors, means and covariances.",
            "Each class has d numbers in its mean. Once you know all the priors but one, you know that one too.",
        ],
    ),
    Choice(
        "training_error",
        "c",
        mistakes=[
            Mistake(
                "a",
                "That would hold if the classifier had never seen these fish. What was used to place its boundary?",
            ),
            Mistake(
                "b",
                "The Bayes error is a floor for new fish. Does it bind a rule that was made after seeing the answers?",
            ),
            Mistake(
                "d",
                "The Gaussians were placed to suit these very fish. Should they suit strangers better?",
            ),
        ],
        hints=[
            "Go back to the slider with five fish per class. How many lie on the wrong side of the solid line, and how many of the dashed one?",
            "What is the training error of a rule that simply memorises the notebook?",
        ],
    ),
    Values(
        "two_questions",
        {
            "p_missed": _MISSED / (_MISSED + _CAUGHT),
            "p_false_comfort": _MISSED / (_MISSED + _CLEARED),
        },
        rtol=0.005,
        probability=True,
        mistakes=[
            Mistake(
                {"p_missed": _MISSED / (_MISSED + _CLEARED)},
                "Your `p_missed` is a share of the tumours called benign. The first question is conditional on the truth, and the truth is in the rows.",
            ),
            Mistake(
                {"p_missed": _MISSED / 171},
                "You have divided by all the test rows. 'If my tumour is malignant' leaves only some of them.",
            ),
            Mistake(
                {"p_missed": _MISSED / _CAUGHT},
                "Those are the odds of a miss. The missed tumours belong in the denominator too.",
            ),
            Mistake(
                {"p_false_comfort": _MISSED / (_MISSED + _CAUGHT)},
                "P(malignant | called benign) is not P(called benign | malignant). Which tumours does the second patient know that hers is among?",
            ),
            Mistake(
                {"p_false_comfort": _MISSED / _CLEARED},
                "Those are the odds. The tumours called benign include the missed ones, so they belong in the denominator too.",
            ),
            Mistake(
                {"p_false_comfort": _FALSE_ALARMS / (_FALSE_ALARMS + _CAUGHT)},
                "Your `p_false_comfort` is the chance that a tumour called malignant is benign. This patient's was called benign.",
            ),
        ],
        hints=[
            "Both questions are about the same cell: malignant, and called benign.",
            "Divide that cell by the total of what is given: a row for one question, a column for the other.",
        ],
    ),
    Example(
        "lda_wins",
        _lda_wins,
        parts=["my_d", "my_n"],
        form="two whole numbers",
        mistakes=[
            Mistake(
                {"my_d": 2.5, "my_n": 10},
                "Give whole numbers, with `my_d` from 1 to 40.",
                when=lambda d, n: d % 1 or n % 1 or not 1 <= d <= 40,
            ),
            Mistake(
                {"my_d": 10, "my_n": 5},
                "With no more rows than features QDA cannot be fitted at all, as you will soon see. Let it compete: keep `my_n` above `my_d`.",
                when=lambda d, n: n <= d,
            ),
            Mistake(
                {"my_d": 2, "my_n": 1000},
                "With so many rows for each feature, QDA's estimates are good and it does well. When are estimates poor?",
                when=lambda d, n: n >= 20 * d,
            ),
        ],
        hints=[
            'Compare `average_error("full", world(d), n)` with `average_error("shared", world(d), n)`.',
            "QDA suffers most when it has many parameters and few rows. Try n only a little above d.",
        ],
        praise="The true model, badly estimated, loses to a false one.",
    ),
    Values(
        "fewest_rows",
        {"qda_rows": 84, "lda_rows": 24},
        mistakes=[
            Mistake(
                {"qda_rows": 21},
                "That is enough for one class. QDA fits a covariance to each, and the question asks for the total.",
            ),
            Mistake(
                {"qda_rows": 80},
                "With d rows in a class, how many directions do the residuals span, once the mean is subtracted?",
            ),
            Mistake(
                {"lda_rows": 21},
                "That allows for subtracting one mean. How many means does LDA subtract?",
            ),
            Mistake(
                {"lda_rows": 20},
                "Residuals span fewer directions than there are rows, because those of each class sum to zero.",
            ),
            Mistake(
                {"lda_rows": 84},
                "LDA pools the residuals, so no class has to span all the directions by itself.",
            ),
        ],
        hints=[
            "A covariance is invertible when the residuals that went into it span all d directions.",
            "A class with n rows supplies at most n - 1 directions. LDA can add up those of all the classes.",
        ],
    ),
    Function(
        "shrink",
        lambda cov, variances, s: cov + s * (np.eye(len(cov)) * variances - cov),
        [
            (np.array([[1.0, 2], [2, 4]]), np.array([3.0, 5]), 0.25),
            (np.array([[2.0, -1], [-1, 3]]), np.array([4.0, 9]), 0.0),
            (np.array([[1.0, 1, 0], [1, 2, 0], [0, 0, 0]]), np.array([2.0, 6, 0.5]), 0.9),
        ],
        mistakes=[
            Mistake(
                lambda cov, variances, s: (1 - s) * cov + s * variances,
                "Broadcasting has added the variances to every row. They belong on the diagonal only.",
            ),
            Mistake(
                lambda cov, variances, s: cov + s * np.diag(variances),
                "You have added to the estimate without taking anything away. At γ = 1, none of it should be left.",
            ),
            Mistake(
                lambda cov, variances, s: s * cov + (1 - s) * np.diag(variances),
                "The weights are swapped: γ = 0 should leave the estimate as it is.",
            ),
            Mistake(
                lambda cov, variances, s: (1 - s) * cov + s * np.eye(len(cov)),
                "That shrinks toward the identity, which depends on the units. Where do `variances` enter?",
            ),
            Mistake(
                lambda cov, variances, s: (1 - s) * cov + s * np.diag(np.diag(cov)),
                "That shrinks toward the class's own variances, so a variance of zero stays zero. Use `variances`.",
            ),
        ],
        hints=["`np.diag` turns a vector into a diagonal matrix."],
    ),
    Function(
        "my_log_loss",
        _log_loss,
        [
            (np.array([[0.9, 0.1], [0.2, 0.8], [0.4, 0.6]]), np.array([0, 1, 1])),
            (np.array([[0.99, 0.01], [0.3, 0.7]]), np.array([1, 1])),
            (np.array([[0.5, 0.3, 0.2], [0.1, 0.1, 0.8], [0.6, 0.3, 0.1]]), np.array([2, 2, 0])),
        ],
        mistakes=[
            Mistake(
                lambda P, labels: -_log_loss(P, labels),
                "The logarithm of a probability is negative, and a loss should be positive.",
            ),
            Mistake(
                lambda P, labels: _log_loss(P, labels) * len(labels),
                "That is the total, which grows with the test set. The log loss is an average.",
            ),
            Mistake(
                lambda P, labels: _log_loss(P, P.argmax(axis=1)),
                "You have scored the class that the model preferred, so a confident mistake costs nothing. Which class should be scored?",
            ),
            Mistake(
                lambda P, labels: -np.log(P[:, labels]).mean(),
                "`posteriors[:, labels]` takes every label's column from every row. Each row should give one entry.",
            ),
            Mistake(
                lambda P, labels: -np.log(_given_to_truth(P, labels).mean()),
                "You have averaged first and taken the logarithm afterwards, which hides a confident mistake.",
            ),
        ],
        hints=[
            "Row i contributes `posteriors[i, labels[i]]`. A loop will do.",
            "Take the natural logarithm of each, average, and change the sign.",
        ],
    ),
    Derivation(
        "logistic_steps",
        start="ln(p / (1 - p)) = z",
        result="p = 1 / (1 + exp(-z))",
        symbols={"p": "probability", "z": "real"},
        solve_for="p",
        mistakes=[
            Mistake(
                "p = 1 / (1 + exp(z))",
                "That makes the posterior fall as the score rises, so it belongs to the other class. Check the sign of the exponent.",
            ),
            Mistake(
                "p = exp(z)",
                "The exponential of the score is the odds, which can be larger than 1. The odds are not the probability.",
            ),
            Mistake(
                "p = z / (1 + z)",
                "You have treated the score as the odds. It is their logarithm.",
            ),
            Mistake(
                "p = exp(z) / (1 - exp(z))",
                "That makes p negative for a positive score. A term changes its sign when it moves to the other side.",
            ),
        ],
        hints=[
            "Remove the logarithm first: apply `exp` to both sides.",
            "Multiply both sides by 1 - p. Then bring every term that has p to the left.",
        ],
        praise="A score of zero gives one half, so the boundary is where the score changes sign.",
    ),
    Values(
        "humbler_qda",
        {"best_shrinkage": _BEST, "best_loss": _LOSSES[_BEST]},
        rtol=0.03,
        mistakes=[
            Mistake(
                {"best_loss": _cancer_loss(_BEST, held_out=False)},
                "That is the log loss on the rows that the model was fitted to. Each row's probabilities must come from a model that never saw it.",
            ),
            Mistake(
                {"best_shrinkage": 1.0},
                "Full shrinkage throws away every correlation, and has the largest log loss of the five. Smaller is better.",
            ),
            Mistake(
                {"best_shrinkage": 0.0},
                "That is plain QDA, whose log loss you saw above. Are you ranking by the log loss of held-out rows?",
            ),
            Mistake(
                {"best_shrinkage": 0.01},
                "So little shrinkage helps, but leaves QDA too sure. Did you try all five?",
            ),
            Mistake(
                {"best_shrinkage": 0.1},
                "That improves on plain QDA, but another of the five does better. Print all five losses.",
            ),
            Mistake(
                {"best_shrinkage": list(_LOSSES).index(_BEST)},
                "That is a position in the list of five, as `argmin` gives. Which shrinkage stands there?",
            ),
            Mistake(
                {"best_loss": -_LOSSES[_BEST]},
                "scikit-learn's `neg_log_loss` is the log loss with its sign changed. Change it back.",
            ),
        ],
        hints=[
            "The model is `bl.GaussianDiscriminant(shrinkage=s)`.",
            'With `method="predict_proba"`, `cross_val_predict` gives held-out posteriors, which `log_loss` can score.',
        ],
    ),
    Function(
        "reweight",
        lambda posteriors, old_priors, new_priors: softmax(
            np.log(posteriors) + np.log(new_priors) - np.log(old_priors), axis=1
        ),
        [
            (np.array([[0.8, 0.2]]), np.array([0.5, 0.5]), np.array([0.1, 0.9])),
            (np.array([[0.6, 0.4], [0.1, 0.9]]), np.array([0.9, 0.1]), np.array([0.5, 0.5])),
            (
                np.array([[0.2, 0.3, 0.5], [0.7, 0.2, 0.1]]),
                np.array([0.5, 0.3, 0.2]),
                np.array([0.1, 0.1, 0.8]),
            ),
        ],
        mistakes=[
            Mistake(
                lambda P, old, new: _normalised(P * new),
                "This works when the old priors are equal. Otherwise they are still inside the posteriors, and you have counted two markets at once.",
            ),
            Mistake(
                lambda P, old, new: P * new / old,
                "The proportions are right, but the rows do not sum to 1. The evidence changes with the market too.",
            ),
            Mistake(
                lambda P, old, new: _normalised(P * old / new),
                "The ratio is upside down. A class that becomes more common should become more probable.",
            ),
            Mistake(
                lambda P, old, new: P * new / old / np.sum(P * new / old),
                "This works for one row. With several, each row needs its own sum.",
            ),
            Mistake(
                lambda P, old, new: P * new / old / np.sum(P * new / old, axis=1),
                "The row sums have shape (n,), so broadcasting lines them up with the columns. Keep the summed axis, with `keepdims=True`.",
            ),
        ],
        hints=[
            "The old posterior is proportional to the old prior times the likelihood. Solve that for the likelihood.",
            "You get the likelihood only up to a factor, but the factor is the same for every class. Apply Bayes' rule again.",
        ],
        praise="This moves any model whose probabilities you trust.",
    ),
]
