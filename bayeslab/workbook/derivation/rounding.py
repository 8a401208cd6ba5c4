"""Rounded decimals. A line with 0.693 gets a second reading, with ln 2 in its place."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from bayeslab.workbook.derivation.comparison import Line
from bayeslab.workbook.derivation.evaluation import Evaluator
from bayeslab.workbook.derivation.meaning import SIZE
from bayeslab.workbook.derivation.parser import parse
from bayeslab.workbook.derivation.tree import Node, Refusal

FEWEST_DIGITS = 3
_COMMON = ("ln(2)/2", "ln(2 pi)/2", "1/sqrt(2 pi)", "1/sqrt(2)", "e")  # and their parts


class Constants:
    """What a decimal may stand for: a number in these formulas, or a simple fraction."""

    def __init__(self, formulas: Iterable[Node]) -> None:
        self._known: list[tuple[float, Node]] = []
        for formula in [*formulas, *(parse(text, ()) for text in _COMMON)]:
            for node in formula.walk():
                try:
                    value = Line.of(node, {}).formula(Evaluator())({SIZE: 2})
                except Refusal:  # it has a symbol
                    continue
                if value is not None and value > 0 and node.kind != "relation":
                    self._known.append((float(value), node))

    def restored(self, node: Node) -> Node:
        """The formula with each decimal replaced by the constant that rounds to it, if any does."""
        if digits(node) < FEWEST_DIGITS:
            return replace(node, parts=tuple(map(self.restored, node.parts)))
        fraction = Fraction(node.text).limit_denominator(12)
        ratio = Node(
            "over", tuple(Node("number", text=str(n)) for n in fraction.as_integer_ratio())
        )
        half_unit = 0.5 * 10.0 ** int(Decimal(node.text).as_tuple().exponent)
        for value, constant in [*self._known, (float(fraction), ratio)]:
            if abs(value - float(node.text)) <= half_unit + 2e-16 * value:
                return constant
        return node


def digits(node: Node) -> int:
    """The significant digits of a decimal, and 0 for anything else."""
    decimal = node.kind == "number" and "." in node.text
    return len(Decimal(node.text).as_tuple().digits) if decimal else 0
