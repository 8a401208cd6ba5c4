"""The result that an edit should lead to, and the chance that one gets there by luck."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from bayeslab._arrays import Floats
from bayeslab._calls import Raised, call
from bayeslab.workbook.compare import Match, Tolerance, last_place, match, numbers, same_shape
from bayeslab.workbook.exercise import Example, Function, Value
from bayeslab.workbook.feedback import Status
from bayeslab.workbook.repair.running import Outcome

Part = tuple[str, int]  # a variable or a test input, and a place in the tuple that it gives
Rival = tuple[float, Any]  # the prior probability of another edit, and its result
_LEAST_DENSITY = 0.15  # of wrong results, on a logarithmic scale
_OF_A_SET, _OF_AN_EXAMPLE = 0.02, 0.004  # the chance that an edit gives one by luck
_WHOLE = ("", 0)


class Goal:
    """`wanted` is the right outcome, or else the reader's own, which may be `rounded`."""

    def __init__(self, exercise: Value | Function, wanted: Outcome, rounded: bool) -> None:
        self._exercise, self.is_function = exercise, isinstance(exercise, Function)
        self.rounded = rounded
        wanted = {key: self._canonical(key, value) for key, value in wanted.items()}
        self._lengths = {
            key: len(value)
            for key, value in wanted.items()
            if self.is_function and isinstance(value, tuple)
        }
        self.parts = dict(self._split(wanted))
        self._numbers = {part: numbers(value) for part, value in self.parts.items()}
        self._slack = {
            part: self._tolerance(array, self.parts[part])
            for part, array in self._numbers.items()
            if array is not None
        }

    def _tolerance(self, array: Floats, value: Any) -> Any:
        size = np.nan_to_num(np.abs(array.ravel()), posinf=0)
        noise = 1e-12 * (size.max(initial=0) or 1)
        if self.is_function:
            return noise + self._exercise.atol + self._exercise.rtol * size
        if np.asarray(value).dtype.kind in "biu":
            return noise
        unit = min(map(last_place, size), default=0) if self.rounded else 0
        # On paper the last of three or more digits is often off by one.
        return noise + np.maximum(2e-3 * size, unit * np.where(size < 100 * unit, 0.5, 1))

    def _canonical(self, key: str, value: Any) -> Any:
        exercise = self._exercise
        if not exercise.canonical or isinstance(value, Raised):
            return value
        case = exercise.cases[int(key)] if isinstance(exercise, Function) else ()
        return call(exercise.canonical, [value, *case])

    def _split(self, outcome: Outcome) -> Iterator[tuple[Part, Any]]:
        for key, value in outcome.items():
            if key not in self._lengths:
                yield (key, 0), value
            elif isinstance(value, tuple | list | np.ndarray) and np.iterable(value):
                items = enumerate(value) if len(value) == self._lengths[key] else []
                yield from (((key, place), item) for place, item in items)

    def values(self, outcome: Outcome) -> dict[Part, Any]:
        """An outcome in the same parts as the goal."""
        return dict(self._split({key: self._canonical(key, v) for key, v in outcome.items()}))

    def reached(self, values: dict[Part, Any]) -> frozenset[Part]:
        """The parts that are as wanted."""
        return frozenset(
            part for part, v in values.items() if call(partial(self._agrees, part, v), []) is True
        )

    @property
    def is_telling(self) -> bool:
        """Whether a function's results are more than labels or NaN, which many slips would give."""
        arrays = [array.ravel() for array in self._numbers.values() if array is not None]
        finite = [x for array in arrays for x in array[np.isfinite(array)][:20]]
        return not self.is_function or any(abs(x) >= 10 * last_place(x) for x in finite)

    def failing(self, outcome: Outcome) -> list[str]:
        """The variables or test inputs that are not as wanted."""
        reached = self.reached(self.values(outcome))
        return list(dict.fromkeys(part[0] for part in self.parts if part not in reached))

    def is_exact(self, part: Part, value: Any) -> bool:
        """Whether a part is as wanted in every digit."""
        return match(value, self.parts[part], Tolerance(1e-9, rounding=False)) is Match.CLOSE

    def _agrees(self, part: Part, value: Any) -> bool:
        wanted = self._numbers[part]
        if isinstance(value, Raised) or isinstance(self.parts[part], Raised):
            return False
        if wanted is None:
            return match(value, self.parts[part], Tolerance(self._exercise.rtol)) is Match.CLOSE
        given = numbers(value)
        if given is None or not same_shape(given, wanted):
            return False
        given, wanted = given.ravel(), wanted.ravel()
        both_nan = np.isnan(given) & np.isnan(wanted)
        return bool(
            ((given == wanted) | both_nan | (abs(given - wanted) <= self._slack[part])).all()
        )

    def chance(self, part: Part, value: Any, before: Any, rivals: Sequence[Rival]) -> float:
        """How likely a slip that no edit stands for is to make an edit match a part so well.

        Entries that were as wanted `before` the edit are no evidence.
        """
        wanted = self._numbers[part]
        if self.is_function:
            return 0
        if wanted is None:
            return _OF_A_SET
        if isinstance(self.parts[part], bool | np.bool_) or not np.isfinite(wanted).all():
            return 1
        given, old, *others = (
            array.ravel()
            if array is not None and same_shape(array, wanted)
            else np.full(wanted.size, np.nan)
            for array in map(numbers, [value, before, *(value for _, value in rivals)])
        )
        results = np.reshape(others, (len(rivals), wanted.size))
        weights, chance = np.array([weight for weight, _ in rivals]), 1.0
        wanted, slack = wanted.ravel(), np.broadcast_to(self._slack[part], wanted.size)
        kept = abs(old - wanted) <= slack
        weights = weights * (abs(results - wanted) <= slack)[:, kept].all(axis=1)
        for i in np.flatnonzero(~kept)[:4]:
            moved = (abs(results[:, i] - wanted[i]) > slack[i]) & (results[:, i] != old[i])
            chance *= _chance(wanted[i], given[i], results[moved, i], weights[moved])
        return chance


class ExampleGoal(Goal):
    """Any answer that has the property. Where many edits give one, none stands out."""

    def __init__(self, exercise: Example) -> None:
        self._example, self.is_function, self.rounded = exercise, False, False
        self.parts = {_WHOLE: None}

    def values(self, outcome: Outcome) -> dict[Part, Any]:
        return {_WHOLE: outcome}

    def failing(self, outcome: Outcome) -> list[str]:
        return [] if self.reached(self.values(outcome)) else list(self._example.variables)

    def is_exact(self, part: Part, value: Any) -> bool:
        return False

    def _agrees(self, part: Part, value: Any) -> bool:
        return self._example.check(value).status is Status.RIGHT

    def chance(self, part: Part, value: Any, before: Any, rivals: Sequence[Rival]) -> float:
        return _OF_AN_EXAMPLE


def _chance(wanted: float, given: float, results: Floats, weights: Floats) -> float:
    """The width of the target, times the density of other edits' results near it."""
    if wanted == 0:
        return 0.2  # many edits give it
    gap, unit = abs(given - wanted), last_place(wanted)
    if gap <= 1e-9 * abs(wanted):  # only a result with as few digits could have done that
        weights = weights * (abs(results / unit - np.round(results / unit)) < 1e-6)
    width = unit if gap <= 0.5 * unit else 8 * gap  # rounding rightly is the usual thing
    reach = max(0.15 * abs(wanted), 3 * unit)
    density = weights[abs(results - wanted) <= reach].sum() / (2 * reach)
    return min(1.0, width * (density + _LEAST_DENSITY / abs(wanted)))
