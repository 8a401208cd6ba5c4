"""The checks that a page can make, as data for book/_static/judge.js.

Every tolerance is found by asking the exercise itself, and every message is the exercise's own.
"""

import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from bayeslab.workbook.claim import VERDICT_WAITS, Claim
from bayeslab.workbook.clues import CLOSE, CLOSE_RTOL, IMPOSSIBLE, NOT_IT, WRONG_FACTORS, impossible
from bayeslab.workbook.compare import Match, is_round
from bayeslab.workbook.exercise import (
    MORE_DIGITS,
    Choice,
    Example,
    Exercise,
    Value,
    Values,
    by_variable,
)
from bayeslab.workbook.feedback import Status

Check = dict[str, Any]

_ONE_NUMBER = re.compile(r"(one|a) (\w+ ){0,2}number\b")
# The numbers at which an exercise with many right answers is asked what it says.
_SIZES = [float(f"{m / 2}e{e}") for e in range(-9, 10) for m in range(2, 20)]
_PROBES = sorted({*(k / 100 for k in range(100)), *_SIZES, *(-size for size in _SIZES)})


def exported(exercise: Exercise) -> Check | None:
    """The check of an exercise whose answers are single numbers or choices, or else None."""
    if isinstance(exercise, Value):
        check = _by_targets(exercise)
    elif isinstance(exercise, Example) and _ONE_NUMBER.match(exercise.form):
        check = _by_stretches(exercise)
    else:
        return None
    return check and check | {"headings": [Status.WRONG.value, Status.RIGHT.value]}


def _by_targets(exercise: Value) -> Check | None:
    """For an exercise with one right answer: the numbers that pass for it, or for a mistake."""
    several = isinstance(exercise, Values)

    def targets(answer: Any) -> dict[str, Any]:
        return {name: _target(exercise, one) for name, one in by_variable(exercise, answer).items()}

    expected = by_variable(exercise, exercise.expected)
    if not (isinstance(exercise, Choice) or all(map(_is_scalar, expected.values()))):
        return None
    return {
        "kind": "claim" if isinstance(exercise, Claim) else "values" if several else "value",
        "fields": [_field(exercise, name, one) for name, one in expected.items()],
        "expected": targets(exercise.expected),
        "mistakes": [
            {"answer": targets(mistake.answer), "message": mistake.message}
            for mistake in exercise.mistakes
            if isinstance(exercise, Choice)
            or all(map(_is_scalar, by_variable(exercise, mistake.answer).values()))
        ],
        "praise": exercise.praise,
        "says": {
            "moreDigits": MORE_DIGITS,
            "notIt": NOT_IT,
            "impossible": IMPOSSIBLE,
            "verdictWaits": VERDICT_WAITS,
        },
    }


def _is_scalar(value: Any) -> bool:
    return isinstance(value, int | float | np.number | np.bool_) and math.isfinite(value)


def _field(exercise: Value, name: str, right: Any) -> dict[str, Any]:
    """What the reader fills in, and what a wrong number shows by itself."""
    if isinstance(exercise, Choice):
        return {"name": name, "options": sorted([right, *(m.answer for m in exercise.mistakes)])}
    if isinstance(right, bool | np.bool_):
        return {"name": name, "options": [True, False]}
    slips = [*WRONG_FACTORS, (1.0, CLOSE_RTOL, CLOSE)] if isinstance(right, float) else []
    return {
        "name": name,
        "slips": [
            [factor * right, rtol * abs(factor * right), says] for factor, rtol, says in slips
        ],
        "probability": exercise.probability and not impossible(right),
    }


def _target(exercise: Value, value: Any) -> dict[str, Any]:
    """How near to `value` an answer must be, and which roundings of it also count."""
    if isinstance(value, str | bool | np.bool_):
        return {"value": value if isinstance(value, str) else bool(value)}

    def agreement(judge: Value, answer: float) -> Match:
        return Value.agreement(judge, answer, value)

    def reach(judge: Value) -> float:
        inside, outside = -16.0, 3.0  # powers of ten, times the value's size
        for _ in range(26):
            middle = (inside + outside) / 2
            close = agreement(judge, value + (abs(value) or 1) * 10**middle) is Match.CLOSE
            inside, outside = (middle, outside) if close else (inside, middle)
        return float((abs(value) or 1) * 10**outside)

    return {
        "value": float(value),
        "reach": reach(exercise),
        "exactReach": reach(exercise._exact),
        "roundings": [
            [number, int(match), is_round(number)]
            for number in sorted(set(_roundings(value)))
            if (match := agreement(exercise, number)) in (Match.COARSE, Match.ROUNDED)
        ],
    }


def _roundings(value: float) -> Iterator[float]:
    """The value cut to each number of digits, downward and upward."""
    leading = math.floor(math.log10(abs(value))) if value else 0
    for place in range(leading - 7, leading + 1):
        below = math.floor(value / 10.0**place)
        yield from (float(f"{below + step}e{place}") for step in (0, 1))


def _by_stretches(exercise: Example) -> Check:
    """For an exercise with many right answers: what it says in each stretch of the number line.

    Some messages hold a figure that is computed from the answer. Such a stretch lists the
    message for each of its probes, and the page quotes the nearest.
    """
    whole = "whole number" in exercise.form

    def heard(number: float) -> tuple[bool, str]:
        verdict = exercise.check({exercise.name: number})
        message = re.sub(rf"^`{exercise.name}` is `[^`]*`\.", "", verdict.message)
        return verdict.status is Status.RIGHT, message

    def kind(said: tuple[bool, str]) -> tuple[bool, str]:
        return said[0], re.sub(r"-?\d[\d.,]*(e[-+]\d+)?", "", said[1])

    said = {number: heard(number) for number in _PROBES if not whole or number.is_integer()}
    probes = set(said)
    gaps = list(zip(said, list(said)[1:], strict=False))
    while gaps:  # halve each gap in which the kind of message changes, to the last bit
        low, high = gaps.pop()
        middle = float(round((low + high) / 2)) if whole else (low + high) / 2
        if kind(said[low]) != kind(said[high]) and low < middle < high and high - low > 1e-30:
            said[middle] = heard(middle)
            gaps += [(low, middle), (middle, high)]
    stretches: list[dict[str, Any]] = []
    last = None
    for number, (right, message) in sorted(said.items()):
        if kind((right, message)) != last:
            stretches.append({"from": number, "right": right, "message": message, "probes": []})
        if number in probes:
            stretches[-1]["probes"].append([number, message])
        last = kind((right, message))
    for stretch in stretches:
        if all(message == stretch["message"] for _, message in stretch["probes"]):
            stretch["probes"] = []
    fields = [{"name": exercise.name, "whole": whole}]
    return {"kind": "example", "fields": fields, "stretches": stretches}
