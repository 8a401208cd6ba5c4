"""Drawn numbers, the same on every platform and with every NumPy.

Each comes from SHA-256 by integer arithmetic and the floating-point operations that IEEE 754
fixes to the last bit. Handouts already issued rely on every step, so none may ever change.
"""

import hashlib
import json
import math
import re
import secrets
import struct
from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

T = TypeVar("T")


def usable_salt(salt: str | None) -> str:
    """The salt that an instructor gave, or a random one if she gave none."""
    if salt is not None and not re.fullmatch(r"[ -~]{1,64}", salt):
        raise ValueError("A salt is 1 to 64 ASCII characters, such as autumn-2027.")
    return salt or secrets.token_hex(6)


class Draws:
    """Values that depend on `whose` they are, the assignment, its salt and a `label`.

    A label always gives the same value, whatever was drawn before it, so cells can be run
    twice or in any order. Give each quantity a label of its own.
    """

    def __init__(self, whose: str, assignment: str = "", *, salt: str = "") -> None:
        self._assignment, self._salt, self._id = assignment, salt, whose

    def number(self, label: str, low: float, high: float, step: float = 1) -> Any:
        """One of low, low + step, ... up to high: an int if `low` and `step` are ints.

        >>> Draws("s1").number("prior", 0.1, 0.4, 0.05) in [0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4]
        True
        """
        start, stride, count = _grid(str(low), str(high), str(step))
        if count < 1:
            raise ValueError(f"{label!r} needs low <= high and step > 0, not {low, high, step}.")
        value = start + stride * (self._integer(label) % count)
        return int(value) if isinstance(low, int) and isinstance(step, int) else float(value)

    def choice(self, label: str, options: Sequence[T]) -> T:
        """One of the `options`, each as likely as another."""
        return self.choices(label, options, 1)[0]

    def choices(
        self, label: str, options: Sequence[T], n: int, weights: Sequence[float] | None = None
    ) -> list[T]:
        """`n` independent picks from the `options`, in proportion to their `weights`."""
        shares = [1.0] * len(options) if weights is None else [float(w) for w in weights]
        if len(shares) != len(options) or not any(shares) or not all(w >= 0 for w in shares):
            raise ValueError(f"{label!r} needs options, and a weight of 0 or more for each.")
        if isinstance(options, set | frozenset):
            raise ValueError(f"The options of {label!r} are a set, in no fixed order. Give a list.")
        edges = list(accumulate(map(Fraction, shares)))
        points = (edges[-1] * Fraction(self._integer(label, i), 2**256) for i in range(n))
        return [options[bisect_right(edges, point)] for point in points]

    def shuffled(self, label: str, items: Sequence[T]) -> list[T]:
        """The `items` in an order of the student's own."""
        return [items[i] for i in sorted(range(len(items)), key=lambda i: self._integer(label, i))]

    def sample(
        self,
        label: str,
        n: int,
        mean: ArrayLike,
        cov: ArrayLike | None = None,
        *,
        std: float | None = None,
        decimals: int = 2,
    ) -> NDArray[np.float64]:
        """A simulated data set: (n,) given a number and `std`, (n, d) given a vector and `cov`.

        Each deviate is a sum of 16 uniform numbers, which is close to Gaussian and needs no
        logarithm or cosine, whose last digits differ between platforms.

        >>> Draws("s1").sample("fish", 30, [2.0, 5.0], [[1.0, 0.5], [0.5, 2.0]]).shape
        (30, 2)
        """
        centre = np.asarray(mean, dtype=float).ravel().tolist()
        spread = np.asarray(cov if std is None else [[std * std]], dtype=float)
        if (cov is None) == (std is None) or spread.shape != (len(centre), len(centre)):
            raise ValueError(f"{label!r} needs a number and std=, or d means and a d by d cov.")
        factor = _cholesky(spread.tolist(), label)
        rows = []
        for i in range(n):
            z = [self._deviate(label, i, j) for j in range(len(centre))]
            pairs = zip(centre, factor, strict=True)
            rows.append([round(m + _dot(row, z), decimals) + 0.0 for m, row in pairs])
        return np.array(rows).reshape((n,) if cov is None else (n, len(centre)))

    def _digest(self, *path: str | int) -> bytes:
        seed = [self._assignment, self._salt, self._id]
        return hashlib.sha256(json.dumps([*seed, *path]).encode("ascii")).digest()

    def _integer(self, *path: str | int) -> int:
        return int.from_bytes(self._digest(*path), "big")

    def _deviate(self, *path: str | int) -> float:
        total = sum(struct.unpack(">16H", self._digest(*path)))
        return (total - 8 * 65535) / math.sqrt(16 * (65536**2 - 1) / 12)


@lru_cache(maxsize=1024)
def _grid(low: str, high: str, step: str) -> tuple[Fraction, Fraction, int]:
    """The first value, the step, and how many values there are."""
    start, stop, stride = map(Fraction, (low, high, step))
    return start, stride, (stop - start) // stride + 1 if stride > 0 else 0


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    return math.fsum(x * y for x, y in zip(a, b, strict=False))


def _cholesky(cov: list[list[float]], label: str) -> list[list[float]]:
    """The rows of the lower factor. LAPACK's last digits depend on the processor."""
    factor: list[list[float]] = []
    for i, entries in enumerate(cov):
        row: list[float] = []
        for j in range(i):
            row.append((entries[j] - _dot(row, factor[j])) / factor[j][j])
        rest = entries[i] - _dot(row, row)
        if not rest > 0 or not all(math.isclose(entries[j], cov[j][i]) for j in range(i)):
            raise ValueError(f"The covariance of {label!r} must be symmetric positive definite.")
        factor.append([*row, math.sqrt(rest)])
    return factor
