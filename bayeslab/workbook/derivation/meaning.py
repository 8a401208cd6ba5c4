"""From a tree to a SymPy expression. It is left unevaluated, since 9^9^9^9 would never end."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import sympy as sp

from bayeslab.workbook.derivation.tokens import unknown
from bayeslab.workbook.derivation.tree import Node, Refusal
from bayeslab.workbook.derivation.typeset import plain
from bayeslab.workbook.diagnose import code

SIZE = "size of a vector"
_SIZE = sp.Symbol(SIZE, integer=True, positive=True)
_SHAPES = {"vector": (_SIZE, 1), "matrix": (_SIZE, _SIZE), "covariance": (_SIZE, _SIZE)}
_SHAPES["row"] = (1, _SIZE)  # only an abbreviation can be one
_CONSTANTS = {"e": sp.E, "pi": sp.pi}
_FUNCTIONS = {"ln": sp.log, "exp": sp.exp, "abs": sp.Abs, "N": sp.Function("gaussian")}
NUMBER, COLUMN, ROW, MATRIX = "a number", "a column vector", "a row vector", "a matrix"


class Integral(sp.Function):
    """Of a body, over a variable, between two ends. SymPy's own would evaluate the body."""

    @property
    def free_symbols(self) -> set[Any]:
        body, variable, low, high = self.args
        return set(body.free_symbols - {variable} | low.free_symbols | high.free_symbols)


def symbol(name: str, kind: str) -> Any:
    """What a name of this kind stands for."""
    return sp.MatrixSymbol(name, *_SHAPES[kind]) if kind in _SHAPES else sp.Symbol(name)


def shape(expression: Any) -> str:
    """In words."""
    if not isinstance(expression, sp.MatrixExpr):
        return NUMBER
    rows, columns = expression.shape
    return COLUMN if columns == 1 else ROW if rows == 1 else MATRIX


def meaning(node: Node, names: Mapping[str, Any]) -> Any:
    """The expression for a formula, given those for its names."""
    if node.kind == "number":
        return sp.Rational(*Fraction(node.text).as_integer_ratio())
    if node.text == "inf" and node.text not in names:
        raise Refusal("`inf` can only be an end of an integral, as in `integral(f, x, 0, inf)`.")
    if node.kind == "name":
        identity = {"I": sp.Identity(_SIZE)} if any(v.is_Matrix for v in names.values()) else {}
        if (found := {**_CONSTANTS, **identity, **names}.get(node.text)) is None:
            raise unknown(node.text, names)
        return found
    if node.text == "integral":
        return _integral(node, names)
    parts = [meaning(part, names) for part in node.parts]
    shapes = [shape(part) for part in parts]
    first, numbers = parts[0], set(shapes) == {NUMBER}
    match node.text or node.kind:
        case "brackets":
            return first
        case "minus":
            return _product([sp.S.NegativeOne, first], node)
        case "product":
            return _product(parts, node)
        case "sum" if len(set(shapes)) == 1:
            return (sp.Add if numbers else sp.MatAdd)(*parts, evaluate=False)
        case "sum":
            one, other, *_ = dict.fromkeys(shapes)
            raise _misfit(node, f"adds {one} and {other}")
        case "over" if shapes[1] == NUMBER:
            return _product([first, sp.Pow(parts[1], -1, evaluate=False)], node)
        case "over":
            raise _misfit(node, f"divides by {shapes[1]}")
        case "transpose":
            return first if numbers else sp.Transpose(first)
        case "power" if numbers:
            return sp.Pow(*parts, evaluate=False)
        case "power" if shapes[0] == MATRIX and plain(node.parts[1].bare) in ("-1", "2"):
            return _product([first, first], node) if parts[1] == 2 else sp.Inverse(first)
        case "power":
            raise _misfit(node, f"raises {shapes[0]} to a power that it cannot have")
        case "sqrt" | "inv" if numbers:
            return sp.Pow(first, sp.S.Half if node.text == "sqrt" else -1, evaluate=False)
        case "inv" if shapes == [MATRIX]:
            return sp.Inverse(first)
        case "det" | "abs" if shapes == [MATRIX]:
            return sp.Determinant(first)
        case "trace" if shapes == [MATRIX]:
            return sp.Trace(first)
        case "abs" if not numbers:
            pair = [sp.Transpose(first), first][:: 1 if shapes == [COLUMN] else -1]
            return sp.Pow(_product(pair, node), sp.S.Half, evaluate=False)
        case name if numbers and name in _FUNCTIONS:
            return _FUNCTIONS[name](*parts, evaluate=False)
    raise _misfit(node, f"applies `{node.text}` to {min(set(shapes) - {NUMBER}, default=NUMBER)}")


def _product(factors: list[Any], node: Node) -> Any:
    """A row times a column is a number, and may stand wherever one does."""
    numbers, chain = [], []
    for factor in factors:
        if shape(factor) == NUMBER:
            numbers.append(factor)
            continue
        chain.append(factor)
        rows = [i for i, each in enumerate(chain) if each.shape[0] == 1]
        if rows and factor.shape[1] == 1:
            numbers.append(sp.Trace(_chained(chain[rows[-1] :], node)))
            del chain[rows[-1] :]
    number = sp.Mul(*numbers, evaluate=False)
    return sp.MatMul(number, _chained(chain, node)) if chain else number


def _chained(chain: list[Any], node: Node) -> Any:
    for left, right in zip(chain, chain[1:], strict=False):
        if left.shape[1] != right.shape[0]:
            raise _misfit(node, f"multiplies {shape(left)} by {shape(right)}")
    return sp.MatMul(*chain) if len(chain) > 1 else chain[0]


def _integral(node: Node, names: Mapping[str, Any]) -> Any:
    body, letter, *ends = node.parts
    variable = names.get(letter.text, sp.Symbol(letter.text))
    if letter.kind != "name" or not isinstance(variable, sp.Symbol):
        raise Refusal("An integral runs over one real variable. Write it as `integral(f, x)`.")
    infinite = {"-inf": -sp.oo, "inf": sp.oo}
    limits = [infinite.get(plain(end.bare)) or meaning(end, names) for end in ends]
    parts = [meaning(body, {**names, letter.text: variable}), *(limits or infinite.values())]
    if any(shape(part) != NUMBER or part.has(Integral) for part in parts):
        raise Refusal("An integral cannot hold a vector or another integral. Take that outside.")
    return Integral(parts[0], variable, *parts[1:], evaluate=False)


def _misfit(node: Node, fault: str) -> Refusal:
    advice = "Check the order of the factors, and each `^T` and `^-1`."
    return Refusal(f"{code(plain(node))} {fault}. {advice}")
