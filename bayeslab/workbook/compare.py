"""How well an answer agrees with a value, whatever container or rounding it comes in."""

import math
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np

from bayeslab._arrays import Floats

_TRUTH_WORDS = {"true": True, "yes": True, "false": False, "no": False}
_DIGITS = np.arange(8, 0, -1)  # that a rounded number may have kept


class Match(IntEnum):
    NONE = 0
    COARSE = 1  # rounded to a single digit, which could be a guess
    ROUNDED = 2
    CLOSE = 3


@dataclass(frozen=True)
class Tolerance:
    rtol: float
    atol: float = 0.0
    rounding: bool = True


def match(answer: Any, target: Any, tolerance: Tolerance) -> Match:
    """Compare by the kind of the target: dict, set, text, truth value, numbers or sequence.

    >>> match([0.99, 0.01], np.array([0.990132, 0.009868]), Tolerance(1e-4)).name
    'ROUNDED'
    """
    if isinstance(answer, float) and isinstance(target, float):  # most need no arrays
        gap, size = abs(float(answer) - float(target)), abs(float(target))
        if gap <= tolerance.atol + tolerance.rtol * size < math.inf:
            return Match.CLOSE
        if size and gap > tolerance.atol + (tolerance.rtol + 0.51) * size:  # beyond any rounding
            return Match.NONE
    if isinstance(target, Mapping):
        if not hasattr(answer, "items"):
            return Match.NONE
        given = {_key(key): value for key, value in answer.items()}
        if given.keys() != {_key(key) for key in target}:
            return Match.NONE
        return worst(match(given[_key(key)], value, tolerance) for key, value in target.items())
    if isinstance(target, Set):
        items = answer if _is_collection(answer) else [answer]
        unordered = any(isinstance(item, Set) for item in target)
        keys = {_key(set(i) if unordered and _is_collection(i) else i) for i in items}
        return _exactly(keys == {_key(item) for item in target})
    if (wanted := numbers(target)) is not None:
        if isinstance(target, bool | np.bool_) and isinstance(answer, str):
            answer = _TRUTH_WORDS.get(_key(answer))
        given_numbers = numbers(answer)
        if given_numbers is None or not same_shape(given_numbers, wanted):
            return Match.NONE
        if np.asarray(target).dtype.kind in "biu":  # counts and truth values are never rounded
            tolerance = Tolerance(1e-9, tolerance.atol, rounding=False)
        return _match_numbers(given_numbers.ravel(), wanted.ravel(), tolerance)
    ours, theirs = _as_list(target), _as_list(answer)
    if not _is_collection(target):
        return _exactly(len(theirs) == 1 and _key(theirs[0]) == _key(target))
    if len(ours) != len(theirs) or isinstance(answer, Set | Mapping):
        return Match.NONE
    return worst(match(a, t, tolerance) for a, t in zip(theirs, ours, strict=True))


def worst(matches: Iterable[Match]) -> Match:
    """The least of the matches. None is asked for after one that fails."""
    least = Match.CLOSE
    for one in matches:
        if not (least := min(least, one)):
            break
    return least


def numbers(value: Any) -> Floats | None:
    """The value as an array of real numbers, or None if it is anything else."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "c":
            array = np.real_if_close(array)
        if array.dtype.kind == "O":  # Fractions and Decimals count; None and text do not
            real = all(hasattr(item, "__float__") for item in array.flat)
        else:
            real = array.dtype.kind in "biuf"
        return array.astype(float) if real else None
    except (TypeError, ValueError, OverflowError):
        return None


def same_shape(a: Floats, b: Floats) -> bool:
    """Whether the shapes agree, apart from axes of length 1."""
    return a.squeeze().shape == b.squeeze().shape or a.size == b.size == 0


def last_place(number: float) -> float:
    """The place of a number's last digit, of at most ten.

    >>> last_place(0.245), last_place(1200), last_place(1 / 3)
    (0.001, 1.0, 1e-10)
    """
    digits, exponent = f"{abs(number):.9e}".split("e")
    return float(f"1e{min(int(exponent) - len(digits.rstrip('0')) + 2, 0)}")


def is_round(value: Any) -> bool:
    """Whether this is one number of two digits that ends in 5, as a guess often is."""
    array = numbers(value)
    if array is None or array.size != 1 or not np.isfinite(array).all():
        return False
    return round(abs(array.item()) / last_place(array.item())) in range(15, 100, 10)


def _match_numbers(answer: Floats, target: Floats, tolerance: Tolerance) -> Match:
    scale = np.abs(target[np.isfinite(target)]).max(initial=0.0)
    noise = 1e-12 * (scale or 1.0)  # what rounding error leaves of an entry that should be 0
    close = np.isclose(answer, target, tolerance.rtol, tolerance.atol + noise, equal_nan=True)
    if close.all():
        return Match.CLOSE
    if not tolerance.rounding or not scale:
        return Match.NONE
    a, t = answer[~close], target[~close]
    with np.errstate(all="ignore"):
        # Rounded to some number of decimals, judged by the digits left in the largest entry;
        # or each entry rounded to some number of significant digits.
        leading = np.floor(np.log10([np.full_like(t, scale), np.abs(t)]))
        units = 10.0 ** (leading - _DIGITS[:, None, None] + 1)
        on_grid = np.abs(a / units - np.round(a / units)) < 1e-6
        fits = (on_grid & (np.abs(a - t) <= 0.500001 * units)).all(axis=2)
    if not fits.any():
        return Match.NONE
    row, way = np.argwhere(fits)[0]
    if _DIGITS[row] > 2 or (_DIGITS[row] == 2 and np.all(units[row, way] <= 1)):
        return Match.ROUNDED
    is_short = all(abs(one) < 100 * last_place(one) for one in t)
    return Match.NONE if is_short else Match.COARSE  # nobody rounds 0.25


def _is_collection(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _as_list(value: Any) -> list[Any]:
    if hasattr(value, "to_numpy"):  # iterating a DataFrame would give its column names
        value = value.to_numpy()
    return list(value) if _is_collection(value) else [value]


def _key(value: Any) -> Any:
    """A hashable form in which letter case, spaces and the kind of sequence do not count."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, str):
        return " ".join(value.split()).casefold()
    if isinstance(value, Set):
        return frozenset(map(_key, value))
    return tuple(map(_key, value)) if _is_collection(value) else value


def _exactly(equal: bool) -> Match:
    return Match.CLOSE if equal else Match.NONE
