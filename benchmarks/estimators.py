"""The estimators beside scikit-learn's, on the same simulated data and threads.

    python benchmarks/estimators.py                      everything, in a few minutes
    python benchmarks/estimators.py --only speed --models lda qda --shapes 1e6,2,2

Results are checked equal before anything is timed. The contenders take turns, and each
figure is the least time of its turns.
"""

import argparse
import time
import tracemalloc
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as LDA
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as QDA
from sklearn.naive_bayes import CategoricalNB, GaussianNB

import bayeslab as bl

Shape = tuple[int, int, int]  # rows, features, classes
SHAPES: list[Shape] = [(10**6, 2, 2), (10**6, 16, 10), (10**5, 128, 10)]


class Contest(NamedTuple):
    title: str
    ours: Callable[[], Any]
    theirs: dict[str, Callable[[], Any]]  # by solver, the default first


def solvers(kind: Any, *names: str) -> dict[str, Callable[[], Any]]:
    """The default, and the other solvers if the installed scikit-learn has them."""
    others = names if "solver" in kind().get_params() else ()
    return {"default": kind, **{name: partial(kind, solver=name) for name in others}}


CONTESTS = {
    "qda": Contest("QDA", bl.GaussianDiscriminant, solvers(QDA, "eigen")),
    "lda": Contest(
        "LDA", partial(bl.GaussianDiscriminant, "shared"), solvers(LDA, "lsqr", "eigen")
    ),
    "gaussian": Contest("Gaussian naive Bayes", bl.NaiveBayes, solvers(GaussianNB)),
    "categorical": Contest(
        "Categorical naive Bayes", partial(bl.NaiveBayes, categorical="all"), solvers(CategoricalNB)
    ),
}


def simulate(model: str, shape: Shape) -> tuple[Any, Any]:
    """Overlapping classes: Gaussian columns, or for the categorical model five values each."""
    n, d, n_classes = shape
    rng = np.random.default_rng(0)
    y = rng.permutation(n) % n_classes
    X = rng.standard_normal((n, d))
    X *= rng.uniform(0.8, 1.25, (n_classes, d))[y]
    X += rng.normal(0, 1.5 / np.sqrt(d), (n_classes, d))[y]
    return (np.digitize(X, [-0.8, -0.25, 0.25, 0.8]) if model == "categorical" else X), y


def fit_and_compare(contest: Contest, X: Any, y: Any) -> list[Any]:
    """Every contender fitted, ours first, once their posteriors are seen to agree."""
    fitted = [make().fit(X, y) for make in (contest.ours, *contest.theirs.values())]
    rows = X[:: max(len(X) // 20_000, 1)]
    expected = [fitted[0].predict_proba(rows)]
    if isinstance(fitted[0], bl.GaussianDiscriminant):  # divisors vary by solver and release
        expected.append(contest.ours().set_params(ddof=1).fit(X, y).predict_proba(rows))
    for other in fitted[1:]:
        gap = min(np.abs(other.predict_proba(rows) - ours).max() for ours in expected)
        if not gap < 1e-6:
            raise SystemExit(f"{contest.title}: posteriors differ from {other}'s by {gap:.2g}.")
    return fitted


def race(jobs: Sequence[Callable[[], Any]], turns: int, rest: float = 0.15) -> list[float]:
    """Each job's least time in seconds. The rest lets the last job's BLAS threads stop spinning."""
    best = [np.inf] * len(jobs)
    for _ in range(turns):
        for i, job in enumerate(jobs):
            time.sleep(rest)
            start = time.perf_counter()
            job()
            best[i] = min(best[i], time.perf_counter() - start)
    return best


def one_pass(X: Any, outputs: int) -> None:
    """The floor: one thread reads the input once and writes a new output once."""
    X.max()
    np.full((len(X), outputs), 0.5)


def speed(models: Sequence[str], shapes: Sequence[Shape], turns: int) -> None:
    header(
        "Large jobs",
        "job | rows, features, classes | bayeslab (ms) | scikit-learn (ms) | speed-up "
        "| against its fastest solver | times one pass",
    )
    for model in models:
        contest = CONTESTS[model]
        for shape in shapes:
            X, y = simulate(model, shape)
            fitted = fit_and_compare(contest, X, y)
            for method, data, outputs in [("fit", (X, y), 0), ("predict_proba", (X,), shape[2])]:
                jobs = [partial(getattr(estimator, method), *data) for estimator in fitted]
                ours, *theirs, floor = race([*jobs, partial(one_pass, X, outputs)], turns)
                fastest = list(contest.theirs)[int(np.argmin(theirs))]
                row(
                    [f"{contest.title} {method}", described(shape)]
                    + [f"{ours * 1e3:.1f}", f"{theirs[0] * 1e3:.1f}", f"{theirs[0] / ours:.1f}"]
                    + [f"{min(theirs) / ours:.1f} ({fastest})", f"{ours / floor:.1f}"]
                )


def small(models: Sequence[str], shapes: Sequence[Shape], turns: int) -> None:
    header(
        "Small jobs: fit 100 rows of 4 features and 3 classes, predict one row",
        "job | bayeslab (µs) | scikit-learn (µs) | speed-up",
    )
    for model in models:
        contest = CONTESTS[model]
        X, y = simulate(model, (100, 4, 3))
        fitted = fit_and_compare(contest, X, y)[:2]
        for method, data in [("fit", (X, y)), ("predict_proba", (X[:1],)), ("predict", (X[:1],))]:
            jobs = [partial(getattr(estimator, method), *data) for estimator in fitted]
            ours, theirs = race(jobs, 50 * turns, rest=0)
            row(
                [f"{contest.title} {method}", f"{ours * 1e6:.0f}", f"{theirs * 1e6:.0f}"]
                + [f"{theirs / ours:.1f}"]
            )


def memory(models: Sequence[str], shapes: Sequence[Shape], turns: int) -> None:
    header(
        "Peak memory of predict_proba beyond its input and output, by tracemalloc",
        "model | rows, features, classes | bayeslab (MB) | scikit-learn (MB)",
    )
    for model in models:
        for shape in shapes:
            X, y = simulate(model, shape)
            fitted = fit_and_compare(CONTESTS[model], X[:20_000], y[:20_000])
            ours, theirs = (extra_megabytes(estimator, X) for estimator in fitted[:2])
            row([CONTESTS[model].title, described(shape), f"{ours:.1f}", f"{theirs:.1f}"])


def extra_megabytes(estimator: Any, X: Any) -> float:
    tracemalloc.start()
    try:
        result = estimator.predict_proba(X)
        return (tracemalloc.get_traced_memory()[1] - result.nbytes) / 1e6
    finally:
        tracemalloc.stop()


def scaling(models: Sequence[str], shapes: Sequence[Shape], turns: int) -> None:
    header(
        "Ten times the rows, with 16 features and 10 classes",
        "job | 200,000 rows (ms) | 2,000,000 rows (ms) | ratio",
    )
    for model in models:
        X, y = simulate(model, (2 * 10**6, 16, 10))
        estimator = CONTESTS[model].ours()
        for method, data in [("fit", (X, y)), ("predict_proba", (X,))]:
            job = getattr(estimator, method)
            tenth = [part[: len(X) // 10] for part in data]
            short, long = race([partial(job, *tenth), partial(job, *data)], turns)
            times = [f"{short * 1e3:.1f}", f"{long * 1e3:.1f}", f"{long / short:.1f}"]
            row([f"{CONTESTS[model].title} {method}", *times])


def header(title: str, names: str) -> None:
    print(f"\n### {title}\n")
    row(names.split(" | "))
    row("---" for _ in names.split(" | "))


def row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def described(shape: Shape) -> str:
    return " × ".join(f"{size:,}" for size in shape)


def read_shape(text: str) -> Shape:
    rows, features, classes = (int(float(part)) for part in text.split(","))
    return rows, features, classes


def main(argv: Sequence[str] | None = None) -> None:
    """Print a Markdown table for each chosen measurement."""
    parts = {part.__name__: part for part in (speed, small, memory, scaling)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--models", nargs="+", choices=CONTESTS, default=list(CONTESTS))
    parser.add_argument("--shapes", nargs="+", type=read_shape, default=SHAPES, metavar="N,D,K")
    parser.add_argument("--turns", type=int, default=3, help="timings of each job (default 3)")
    options = parser.parse_args(argv)
    for name in options.only:
        parts[name](options.models, options.shapes, options.turns)


if __name__ == "__main__":
    main()
