"""Seeded values for the symbols, each within the range of its kind."""

import math
from collections.abc import Callable, Mapping
from random import Random
from typing import Any

import numpy as np

from bayeslab.workbook.derivation.arithmetic import mp
from bayeslab.workbook.derivation.evaluation import Point
from bayeslab.workbook.derivation.meaning import SIZE


def _positive(t: float) -> float:
    return math.exp(math.asinh(t))


# For each kind of number: a map from the real line onto its range, and where ordinary values lie.
_RANGES: dict[str, tuple[Callable[[float], float], float, float]] = {
    "real": (float, -3, 3),
    "positive": (_positive, -0.75, 1.3),
    "probability": (lambda t: 1 / (1 + _positive(-t)), -3, 3),
    "correlation": (lambda t: t / math.hypot(1, t), -1.5, 1.5),
}
KINDS = (*_RANGES, "binary", "vector", "matrix", "covariance")


def sample(symbols: Mapping[str, str], index: int, wide: bool = False, tidy: bool = False) -> Point:
    """Point number `index`. Its values may be `wide` of the ordinary, or `tidy` enough to quote.

    Each odd point mirrors the one before, so any two symbols of a kind come in both orders.
    """
    random, size, bits = Random(index // 2), 2 + index // 2 % 2, index
    entries = Random(f"entries {index}")
    point: dict[str, Any] = {SIZE: size}
    for name, kind in sorted(symbols.items()):
        if kind == "binary":  # consecutive points go through every combination of the first five
            point[name], bits = mp.mpf(bits % 2), bits // 2 + 16 * (entries.random() < 0.5)
        elif kind in _RANGES:
            onto, low, high = _RANGES[kind]
            share = abs(index % 2 - random.random())
            value = onto(math.sinh(10 * share - 5) if wide else low + share * (high - low))
            point[name] = mp.mpf(f"{value:.2g}" if tidy else value)
        else:
            columns = range(1 if kind == "vector" else size)
            A = np.array([[mp.mpf(entries.uniform(-2, 2)) for _ in columns] for _ in range(size)])
            point[name] = A @ A.T / 4 + np.eye(size) / 2 if kind == "covariance" else A
    return point


def moved(point: Point, name: str, kind: str, t: float) -> Point:
    """The point with one symbol changed. It goes through its range as `t` goes through all."""
    if kind in _RANGES:
        return {**point, name: mp.mpf(_RANGES[kind][0](t))}
    if kind == "vector":
        return {**point, name: point[name] + np.array([[1], [0.6], [-0.3]])[: point[SIZE]] * t}
    return {**point, name: point[name] * _positive(t)}
