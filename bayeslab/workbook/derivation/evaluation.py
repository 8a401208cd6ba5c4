"""The value of a SymPy expression at a point, for a limited amount of work."""

import operator
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np
import sympy as sp

from bayeslab.workbook.derivation import arithmetic
from bayeslab.workbook.derivation.arithmetic import mp
from bayeslab.workbook.derivation.meaning import SIZE, Integral
from bayeslab.workbook.derivation.tree import Refusal

MOST_WORK = 600_000  # operations for one answer. They are counted, so no verdict rests on a clock.

Point = Mapping[str, Any]  # each symbol's value, and the SIZE
Formula = Callable[[Point], Any]

_CONSTANTS = {sp.E: +mp.e, sp.pi: +mp.pi, sp.oo: mp.inf, -sp.oo: mp.ninf}
_ADD_EACH = np.vectorize(lambda *terms: arithmetic.add(terms), otypes=[object])


def _times(left: Any, right: Any) -> Any:
    if isinstance(right, np.ndarray):
        return left @ right if isinstance(left, np.ndarray) else right * left
    return left * right


# What each kind of expression does, and about how many simple operations that costs.
_OPERATIONS: dict[str, tuple[Callable[..., Any], int]] = {
    "Mul": (lambda *factors: reduce(operator.mul, factors), 1),
    "Pow": (arithmetic.power, 3),
    "exp": (arithmetic.exp, 3),
    "log": (arithmetic.ln, 3),
    "gaussian": (arithmetic.gaussian, 8),
    "Abs": (abs, 1),
    "MatAdd": (_ADD_EACH, 8),
    "MatMul": (lambda *factors: reduce(_times, factors), 4),
    "Transpose": (np.transpose, 1),
    "Trace": (np.trace, 2),
    "Determinant": (arithmetic.determinant, 12),
    "Inverse": (arithmetic.inverse, 40),
}


class Evaluator:
    """Turns expressions into functions of a point, which share one allowance of work."""

    def __init__(self) -> None:
        self._left = MOST_WORK

    def formula(self, expression: Any, careful: bool = True) -> Formula:
        """Each part keeps its last value, since most symbols stay put from point to point."""
        if isinstance(expression, sp.Symbol | sp.MatrixSymbol):
            return operator.itemgetter(expression.name)
        if isinstance(expression, sp.Identity):
            return lambda point: np.eye(point[SIZE], dtype=object) * mp.one
        if not expression.args:
            number = _CONSTANTS.get(expression) or mp.mpf(expression.p) / expression.q
            return lambda point: number
        compute, cost = self._operation(expression, careful)
        names = [SIZE, *(symbol.name for symbol in expression.free_symbols)]
        last: tuple[list[Any], Any] | None = None

        def value(point: Point) -> Any:
            nonlocal last
            inputs = [point[name] for name in names]
            fresh = last is None or not all(map(operator.is_, inputs, last[0]))
            self._left -= cost if fresh else 1
            if self._left < 0:
                raise Refusal("It takes too much work to check. Use fewer or shorter lines.")
            if fresh or last is None:
                last = inputs, compute(point)
            return last[1]

        return value

    def _operation(self, expression: Any, careful: bool) -> tuple[Formula, int]:
        if isinstance(expression, Integral):
            integrand, variable, *limits = expression.args
            low, high = map(self.formula, limits)
            body = self.formula(integrand, careful=False)  # its tails do vanish

            def integral(point: Point) -> Any:
                def f(x: Any) -> Any:
                    self._left -= 2
                    return body({**point, variable.name: x})

                return arithmetic.integrate(f, low(point), high(point))

            return integral, 100
        name = type(expression).__name__
        arguments = [expression.arg] if name == "Inverse" else expression.args
        parts = [self.formula(argument, careful) for argument in arguments]
        if name == "Add":
            return lambda point: arithmetic.add([p(point) for p in parts], careful), len(parts)
        operation, cost = _OPERATIONS[name]
        return lambda point: operation(*[p(point) for p in parts]), cost * max(1, len(parts) - 1)
