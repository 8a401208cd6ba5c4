"""Real arithmetic to 120 digits, in which no operation can take long."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import mpmath
import numpy as np

mp = mpmath.MPContext()  # our own, since threads share the precision of mpmath's
mp.prec = 400
_HUGE = mp.mpf(10) ** 30


class Undefined(ArithmeticError):
    """There is no real value here, as for the logarithm of a negative number."""


class Unsure(ArithmeticError):
    """The value here proves nothing: it is at a pole, or beyond the digits that are kept."""


def add(terms: Sequence[Any], careful: bool = False) -> Any:
    """Terms that cancel give exactly 0. If `careful`, no term may vanish beside another."""
    total, sizes = mp.fsum(terms), [mp.mag(term) for term in terms if term] or [0]
    if careful and max(sizes) - min(sizes) > 200:
        raise Unsure
    return total if total and mp.mag(total) > max(sizes) - 330 else mp.zero


def exp(x: Any) -> Any:
    if abs(x) < _HUGE:
        return mp.exp(x)
    if x > 0:
        raise Unsure
    return mp.zero


def ln(x: Any) -> Any:
    if x <= 0:
        raise Undefined if x else Unsure
    return mp.ln(x)


def power(base: Any, exponent: Any) -> Any:
    if not base and exponent < 0:
        raise Unsure
    if not base or (abs(exponent) <= 1000 and mp.isint(exponent)):
        return base ** (int(exponent) if base else int(bool(exponent)))
    return mp.sqrt(base) if exponent == 0.5 and base > 0 else exp(exponent * ln(base))


def gaussian(x: Any, mean: Any, sigma: Any) -> Any:
    if sigma <= 0:
        raise Undefined
    return exp(-(((x - mean) / sigma) ** 2) / 2) / (sigma * mp.sqrt(2 * mp.pi))


def determinant(matrix: Any) -> Any:
    return add([entry * _cofactor(matrix, 0, j) for j, entry in enumerate(matrix[0])])


def inverse(matrix: Any) -> Any:
    indices = range(len(matrix))
    adjugate = np.array([[_cofactor(matrix, j, i) for j in indices] for i in indices])
    return adjugate * power(determinant(matrix), -mp.one)


def _cofactor(A: Any, i: int, j: int) -> Any:
    """Of a matrix with two rows or three."""
    if len(A) == 2:
        return A[1 - i, 1 - j] if i == j else -A[1 - i, 1 - j]
    return A[i - 2, j - 2] * A[i - 1, j - 1] - A[i - 2, j - 1] * A[i - 1, j - 2]


def integrate(f: Callable[[Any], Any], low: Any, high: Any) -> Any:
    """Double exponential quadrature, which halves its step until nine digits stay the same."""
    if low >= high:
        return -integrate(f, high, low) if low > high else mp.zero
    ends, terms, before = int(mp.isfinite(low)) + int(mp.isfinite(high)), [], mp.inf
    origin, scale = (low, 1) if mp.isfinite(low) else (high, -1) if ends else (0, 1)
    scale = high - low if ends == 2 else scale
    for level in range(3, 9):
        terms += [f(origin + scale * x) * weight for x, weight in _nodes(ends, level)]
        step = abs(scale) / mp.mpf(2) ** level
        total, slack = mp.fsum(terms) * step, mp.fsum(terms, absolute=True) * step * 1e-9
        if abs(total - before) <= slack:
            return total if abs(total) > slack else mp.zero
        before = total
    raise Unsure


@cache
def _nodes(ends: int, level: int) -> list[tuple[Any, Any]]:
    """The places and weights that a level adds, for a range with so many finite ends."""
    nodes, count = [], 4 * 2**level
    for k in range(-count, count + 1) if level == 3 else range(1 - count, count, 2):
        t = mp.mpf(k) / 2**level
        u, slope = mp.sinh(t), mp.cosh(t)
        if ends == 0:
            nodes.append((3 * mp.sinh(u), 3 * mp.cosh(u) * slope))
        else:
            x = mp.exp(2 * u) if ends == 1 else 1 / (1 + mp.exp(-2 * u))
            nodes.append((x, 2 * slope * x * (1 if ends == 1 else 1 - x)))
    return nodes
