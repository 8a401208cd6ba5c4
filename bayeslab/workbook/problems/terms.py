"""Arithmetic that remembers how it was done, so that it can be printed and done again wrongly."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property, reduce, total_ordering
from statistics import NormalDist
from typing import Any

DIGITS = 4  # that a step keeps on paper

_EXACT: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "**": math.pow,
    "minus": operator.neg,
    "ln": math.log,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "abs": abs,
    "min": min,
    "max": max,
    "Phi": NormalDist().cdf,
    "quantile": NormalDist().inv_cdf,
    "step": float,
}


def rounded(number: float, decimals: int) -> float:
    """As at school, where a half goes up.

    >>> rounded(1.005, 2), rounded(-0.125, 2)
    (1.01, -0.13)
    """
    return float(Decimal(f"{number:.12g}").quantize(Decimal(10) ** -decimals, ROUND_HALF_UP))


def kept(number: float) -> float:
    """What is written down of a result. One that ends a digit later is not rounded.

    >>> kept(2 / 3), kept(12.125), kept(123456.78)
    (0.6667, 12.125, 123457.0)
    """
    if abs(number) < 1e-12 or not math.isfinite(number):
        return 0.0 * number
    decimals = max(DIGITS - 1 - math.floor(math.log10(abs(number))), 0)
    longer = rounded(number, decimals + 1)
    return longer if math.isclose(longer, number, rel_tol=1e-11) else rounded(number, decimals)


def digits(number: float) -> str:
    """A number with no exponent, and no noise at its end.

    >>> digits(0.1 + 0.2), digits(4e-05), digits(-0.0)
    ('0.3', '0.00004', '0')
    """
    return f"{Decimal(f'{round(number, 12) + 0.0:.11g}'):f}"


_ON_PAPER = _EXACT | {
    "Phi": lambda z: rounded(NormalDist().cdf(rounded(z, 2)), 4),
    "quantile": lambda area: rounded(NormalDist().inv_cdf(area), 2),
    "step": kept,
}


def _apply(rule: Callable[..., Any], values: Iterable[float]) -> float:
    try:
        return float(rule(*values))
    except (ArithmeticError, ValueError):  # a mistake may take the root of a negative number
        return math.nan


def _binary(sign: str, reflected: bool = False) -> Callable[[Term, Term | float], Term]:
    return lambda one, other: Term(sign, other, one) if reflected else Term(sign, one, other)


@total_ordering
class Term:
    """A number, or an operation on other terms. It compares by its `exact` value.

    >>> third = Term("step", given(1) / 3)
    >>> (3 * third).exact, (3 * third).on_paper, f"{third}"
    (1.0, 0.9999, '0.3333')
    """

    def __init__(self, operation: str, *parts: Term | float, value: float = 0.0) -> None:
        self.operation = operation
        self.parts = tuple(part if isinstance(part, Term) else given(part) for part in parts)
        values = (part.exact for part in self.parts)
        self.exact: float = _apply(_EXACT[operation], values) if parts else value

    @cached_property
    def on_paper(self) -> float:
        """The value from a calculator and a normal table, if each step is rounded as printed."""
        values = (part.on_paper for part in self.parts)
        return _apply(_ON_PAPER[self.operation], values) if self.parts else self.exact

    def value_if(self, replaced: Mapping[int, float]) -> float:
        """The value if some terms, known by their `id`, had other values."""
        if id(self) in replaced or not self.parts:
            return replaced.get(id(self), self.exact)
        return _apply(_EXACT[self.operation], [part.value_if(replaced) for part in self.parts])

    def walk(self) -> Iterator[Term]:
        """All that leads to this term, and last the term itself."""
        for part in self.parts:
            yield from part.walk()
        yield self

    __add__, __radd__ = _binary("+"), _binary("+", reflected=True)
    __sub__, __rsub__ = _binary("-"), _binary("-", reflected=True)
    __mul__, __rmul__ = _binary("*"), _binary("*", reflected=True)
    __truediv__, __rtruediv__ = _binary("/"), _binary("/", reflected=True)
    __pow__ = _binary("**")

    def __neg__(self) -> Term:
        return Term("minus", self)

    def __abs__(self) -> Term:
        return Term("abs", self)

    def __float__(self) -> float:
        return self.exact

    def __eq__(self, other: Any) -> bool:
        return math.isclose(self.exact, float(other), abs_tol=1e-12)

    def __lt__(self, other: Term | float) -> bool:
        return self.exact < float(other) and self != other

    def __str__(self) -> str:
        return digits(self.on_paper)


def given(number: Term | float) -> Term:
    """A number of the question, which is printed without the arithmetic that made it."""
    return Term("number", value=round(float(number), 10))


PI = Term("pi", value=math.pi)


def ln(x: Term | float) -> Term:
    return Term("ln", x)


def exp(x: Term | float) -> Term:
    return Term("exp", x)


def sqrt(x: Term | float) -> Term:
    return Term("sqrt", x)


def Phi(z: Term) -> Term:
    """The area to the left of z. On paper, z has two decimals and the area has four."""
    return Term("Phi", z)


def quantile(area: Term) -> Term:
    """The z with this area to its left. On paper it has two decimals."""
    return Term("quantile", area)


def least(*terms: Term) -> Term:
    return Term("min", *terms)


def greatest(*terms: Term) -> Term:
    return Term("max", *terms)


def total(terms: Iterable[Term]) -> Term:
    return reduce(operator.add, terms)


def product(terms: Iterable[Term]) -> Term:
    return reduce(operator.mul, terms)
