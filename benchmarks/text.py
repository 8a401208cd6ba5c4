"""The text models beside scikit-learn's, on the same simulated documents and threads.

    python benchmarks/text.py                everything, in about three minutes
    OMP_NUM_THREADS=1 python benchmarks/text.py

Posteriors are checked equal before anything is timed. The contenders take turns, and each
figure is the least time of its turns.
"""

import argparse
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from estimators import header, race, row
from scipy import sparse
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

import bayeslab as bl

LENGTH, WORDS, CLASSES = 50, 50_000, 10
MODELS = {
    "Multinomial": (bl.MultinomialBayes, MultinomialNB),
    "Bernoulli": (bl.BernoulliBayes, BernoulliNB),
}


def simulate(n: int, usage: str) -> tuple[Any, Any]:
    """Whole-number counts, as from CountVectorizer. Each class favours some words a little."""
    rng = np.random.default_rng(0)
    y = rng.permutation(n) % CLASSES
    base = rng.permutation(1 / np.arange(1, WORDS + 1)) if usage != "even" else np.ones(WORDS)
    words = np.empty((n, LENGTH), np.int32)
    for k in range(CLASSES):
        shares = base * rng.uniform(0.7, 1.3, WORDS)
        words[y == k] = rng.choice(WORDS, ((y == k).sum(), LENGTH), p=shares / shares.sum())
    starts = np.arange(0, words.size + 1, LENGTH)
    X = sparse.csr_matrix((np.ones(words.size, np.int64), words.ravel(), starts), (n, WORDS))
    X.sum_duplicates()
    if usage == "unsorted":  # as fit_transform leaves them, when it puts its words in order
        X = X[:, rng.permutation(WORDS)]
    return X, y


def peak_megabytes(job: Callable[[], Any]) -> float:
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def main(argv: Sequence[str] | None = None) -> None:
    """Print a Markdown table of times and memory."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--documents", type=int, default=200_000)
    parser.add_argument("--turns", type=int, default=15, help="timings of each job (default 15)")
    options = parser.parse_args(argv)
    header(
        f"{options.documents:,} documents of {LENGTH} words, {WORDS:,} words, {CLASSES} classes",
        "job | words | bayeslab (ms) | scikit-learn (ms) | speed-up "
        "| bayeslab (MB) | scikit-learn (MB)",
    )
    for usage in ["Zipf", "even", "unsorted"]:
        X, y = simulate(options.documents, usage)
        for title, kinds in MODELS.items():
            fitted = [kind().fit(X, y) for kind in kinds]
            gap = np.abs(fitted[0].predict_proba(X) - fitted[1].predict_proba(X)).max()
            if not gap < 1e-9:
                raise SystemExit(f"{title}: posteriors differ from scikit-learn's by {gap:.2g}.")
            for method, data in [("fit", (X, y)), ("predict", (X,)), ("predict_proba", (X,))]:
                jobs = [partial(getattr(estimator, method), *data) for estimator in fitted]
                ours, theirs = race(jobs, options.turns)
                memory = [peak_megabytes(job) for job in jobs]
                row(
                    [f"{title} {method}", usage, f"{ours * 1e3:.1f}", f"{theirs * 1e3:.1f}"]
                    + [f"{theirs / ours:.1f}"]
                    + [f"{size:.1f}" for size in memory]
                )


if __name__ == "__main__":
    main()
