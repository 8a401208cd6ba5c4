"""Whether a line says the same as another, decided at seeded points.

Formulas must have the same value. Inequalities must agree far and near, and just to each side of
the boundary. Of two equations, each must hold at the other's roots.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice, pairwise
from typing import Any

import numpy as np

from bayeslab.workbook.derivation.arithmetic import Undefined, Unsure, add, mp
from bayeslab.workbook.derivation.evaluation import Evaluator, Formula, Point
from bayeslab.workbook.derivation.meaning import NUMBER, Integral, meaning, shape
from bayeslab.workbook.derivation.points import moved, sample
from bayeslab.workbook.derivation.tree import Node, Refusal

Path = Callable[[float], Point]
_GRID = [math.sinh(k / 2 + 0.0371) for k in (-15, -10, *range(-7, 8), 10, 15)]
_SQUARE = ("matrix", "covariance")  # slow to move, since each move needs a new inverse
_UNDECIDED = (
    "Its value cannot be computed reliably. Look for a division by zero, a huge power, or an "
    "integral that is infinite or has a corner."
)


@dataclass(frozen=True)
class Line:
    """A formula, or the sides of a relation. The `sign` is "", "=" or ">"."""

    sides: tuple[Any, ...]
    sign: str

    @classmethod
    def of(cls, node: Node, names: Mapping[str, Any]) -> "Line":
        if node.kind != "relation":
            return cls((meaning(node, names),), "")
        sides = tuple(meaning(side, names) for side in node.parts)
        if other := {shape(side) for side in sides} - {NUMBER}:
            raise Refusal(f"One side is {min(other)}. Both must be numbers, as `w^T x` is.")
        return cls(sides[::-1] if "<" in node.text else sides, "=" if node.text == "=" else ">")

    @property
    def has_integral(self) -> bool:
        return any(side.has(Integral) for side in self.sides)

    @property
    def symbols(self) -> set[str]:
        return {symbol.name for side in self.sides for symbol in side.free_symbols}

    def formula(self, evaluator: Evaluator) -> Formula:
        """Its value, or the gap between its sides: NaN if it has none, and None if unsure."""
        left, *right = map(evaluator.formula, self.sides)

        def value(point: Point) -> Any:
            try:
                if not right:
                    return left(point)
                return add([left(point), -right[0](point)])
            except Undefined:
                return mp.nan
            except Unsure:
                return None

        return value


@dataclass(frozen=True)
class Difference:
    """How a line departs from the target, and the place that shows it."""

    kind: str
    point: Point | None = None
    values: tuple[Any, Any] = (None, None)  # the line's and the target's


class Target:
    """A line that others are compared with. An equation is solved for the `unknowns`, so that a
    step may divide by a constant such as mu_1 - mu_2.
    """

    def __init__(
        self, line: Line, symbols: Mapping[str, str], unknowns: Sequence[str], evaluator: Evaluator
    ) -> None:
        self.line, value = line, line.formula(evaluator)
        count = 6 if line.has_integral else 32
        points = (sample(symbols, i, tidy=i < 3 and line.sign != "=") for i in range(8 * count))
        self.ordinary = list(islice(_known(value, points), count))
        if len(self.ordinary) < count:
            raise Refusal(_UNDECIDED)
        wide = range(0 if line.has_integral else 32)
        self.further = list(_known(value, (sample(symbols, i, wide=True) for i in wide)))
        self.paths: list[tuple[Path, list[float]]] = []  # each with where it meets the boundary
        movable = [name for name in sorted(line.symbols & {*symbols}) if symbols[name] != "binary"]
        movable = [name for name in movable if symbols[name] not in _SQUARE] or movable
        solved = [name for name in movable if name in unknowns]
        order = (solved or movable) if line.sign == "=" else solved + movable
        for (point, _), name in zip(self.ordinary, cycle(order if line.sign else []), strict=False):
            path = partial(moved, point, name, symbols[name])
            crossings = list(_crossings(value, path, _GRID))
            if line.sign == "=":
                crossings = [t for t in crossings if _is_root(value, path, t)]
            if crossings or len(self.paths) < 2:
                self.paths.append((path, crossings))
                if line.sign == ">":
                    self.further += _known(value, map(path, _beside(crossings)))
            if len(self.paths) >= (2 if line.has_integral else 10):
                break

    @property
    def tells_cases_apart(self) -> bool:
        """Whether a relation was seen both to hold and to fail."""
        truths = {self._holds(value) for _, value in self.ordinary + self.further}
        return len(truths) > 1 or any(crossings for _, crossings in self.paths)

    @property
    def always_holds(self) -> bool:
        return not self.tells_cases_apart and self._holds(self.ordinary[0][1])

    def difference(self, line: Line, evaluator: Evaluator) -> Difference | None:
        """None if the line says the same."""
        if line.sign != self.line.sign or shape(line.sides[0]) != shape(self.line.sides[0]):
            return Difference("kind")
        value, rough = line.formula(evaluator), line.has_integral or self.line.has_integral
        ordinary = self.ordinary[:6] if rough and not line.sign else self.ordinary
        found: list[tuple[Point, Any, Any]] = []
        for point, wanted in ordinary:
            found.append((point, value(point), wanted))
            if sum(given is None for _, given, _ in found) > min(len(ordinary) / 3, 4):
                raise Refusal(_UNDECIDED)
        if line.sign != "=" and not (rough and not line.sign):
            found += [(point, value(point), wanted) for point, wanted in self.further]
        found = [each for each in found if each[1] is not None]
        if not line.sign:
            return _formula_difference(found, 1e-7 if rough else 1e-15)
        if line.sign == ">":  # on the boundary itself, < and <= count alike
            if not any(given for _, given, _ in found):
                return Difference("trivial")
            found = [each for each in found if each[1] and each[2]]
        wrong = [each for each in found if self._holds(each[1]) != self._holds(each[2])]
        if line.sign == ">" and all(given * wanted < 0 for _, given, wanted in found):
            return Difference("reversed")
        if wrong:
            point, given, _ = wrong[0]
            kind = "undefined" if _is_nan(given) else "holds" if self._holds(given) else "fails"
            return Difference(kind, point)
        return self._root_difference(value, evaluator) if line.sign == "=" else None

    def _holds(self, gap: Any) -> bool:
        return bool(gap == 0 if self.line.sign == "=" else gap > 0)

    def _root_difference(self, value: Formula, evaluator: Evaluator) -> Difference | None:
        own = self.line.formula(evaluator)
        for path, roots in self.paths:
            for t in roots:
                if _is_root(value, path, t) is False:
                    return Difference("fails", path(t))
        for path, roots in self.paths:
            for t in _crossings(value, path, _beside(roots), known=roots):
                extra = _is_root(value, path, t) and _is_root(own, path, t) is False
                if extra and not _is_nan(own(path(t))):
                    return Difference("holds", path(t))
        return None


def _formula_difference(found: list[tuple[Point, Any, Any]], rtol: float) -> Difference | None:
    wrong = [each for each in found if not _close(each[1], each[2], rtol)]
    if not wrong:
        return None
    point, given, wanted = wrong[0]
    if _is_nan(given):
        return Difference("undefined", point)
    if all(_close(a, -b, rtol) for _, a, b in found):
        return Difference("sign")
    a0, b0 = np.ravel(given)[0], np.ravel(wanted)[0]
    if a0 and b0 and all(_close(a * b0, b * a0, rtol) for _, a, b in found):
        return Difference("factor")
    return Difference("value", point, (given, wanted))


def _close(given: Any, wanted: Any, rtol: float) -> bool:
    if _is_nan(given):
        return False
    error, size = (max(map(abs, np.ravel(each))) for each in (given - wanted, wanted))
    return bool(error <= rtol * size or (not size and error <= rtol**2 * 1e4))


def _is_nan(value: Any) -> bool:
    return isinstance(value, mp.mpf) and mp.isnan(value)


def _known(value: Formula, points: Iterator[Point]) -> Iterator[tuple[Point, Any]]:
    """The points at which there is a value, each with it."""
    for point in points:
        if (found := value(point)) is not None and not _is_nan(found):
            yield point, found


def _beside(crossings: Sequence[float]) -> list[float]:
    """The grid, and a place just to each side of each crossing."""
    return sorted(_GRID + [t + side * 1e-8 * (1 + abs(t)) for t in crossings for side in (-1, 1)])


def _crossings(
    gap: Formula, path: Path, grid: Sequence[float], known: Sequence[float] = ()
) -> Iterator[float]:
    """Where a gap changes sign along a path, by bisection."""

    def sign(t: float) -> int:
        value = gap(path(t))
        return 0 if value is None else (value > 0) - (value < 0)

    for (low, below), (high, above) in pairwise((t, s) for t in grid if (s := sign(t))):
        if below != above and not any(low < t < high for t in known):
            while high - low > 1e-10 * (1 + abs(low)):
                middle = (low + high) / 2
                low, high = (middle, high) if sign(middle) == below else (low, middle)
            yield low


def _is_root(gap: Formula, path: Path, t: float) -> bool | None:
    """Whether the gap is far smaller here than close by. None if that cannot be told."""
    here, *near = (gap(path(t + side * 1e-5 * (1 + abs(t)))) for side in (0, -1, 1))
    if here is None or None in near:
        return None
    return bool(abs(here) <= 1e-3 * min((abs(v) for v in near if not _is_nan(v)), default=0))
