"""The other ways to bracket a formula."""

import ast
from collections.abc import Iterator
from itertools import combinations

from bayeslab.workbook.repair.patterns import changed, fill

MOST_OPERANDS = 10
_OPERATORS = {
    ast.Add: ("+", 1),
    ast.Sub: ("-", 1),
    ast.Mult: ("*", 2),
    ast.Div: ("/", 2),
    ast.FloorDiv: ("//", 2),
    ast.Mod: ("%", 2),
    ast.MatMult: ("@", 2),
    ast.Pow: ("**", 3),
}
Chain = list[ast.expr | str]  # operands, with an operator between each two


def _rank(node: ast.AST) -> int:
    return _OPERATORS.get(type(node.op), ("", 0))[1] if isinstance(node, ast.BinOp) else 0


def _needs_no_brackets(child: ast.AST, parent: ast.AST) -> bool:
    if not isinstance(parent, ast.BinOp) or not _rank(parent):
        return False
    return _rank(child) > _rank(parent) or (
        _rank(child) == _rank(parent) < 3 and child is parent.left
    )


def _chain(node: ast.expr) -> Chain:
    """A formula as it is written, with whatever is in brackets as one operand."""
    if not isinstance(node, ast.BinOp) or not _rank(node):
        return [node]
    left, right = (
        _chain(n) if _needs_no_brackets(n, node) else [n] for n in (node.left, node.right)
    )
    return [*left, _OPERATORS[type(node.op)][0], *right]


def _joined(chain: Chain, first: int = 0, last: int = 0) -> ast.expr:
    """The formula of a chain, with brackets from one position to another."""
    words = [item if isinstance(item, str) else f"A{i}" for i, item in enumerate(chain)]
    words[first] = f"({words[first]}"
    words[last] += ")"
    operands = {f"A{i}": item for i, item in enumerate(chain) if not isinstance(item, str)}
    formula: ast.expr = fill(" ".join(words), operands)
    return formula


def rebracketed(node: ast.expr, parent: ast.AST | None) -> Iterator[tuple[float, ast.expr]]:
    """(cost, formula) with one pair of brackets added, removed or moved."""
    yield from ((1.5, formula) for formula in _through_one_argument(node))
    chain = _chain(node)
    if (
        len(chain) == 1
        or len(chain) > 2 * MOST_OPERANDS
        or (parent and _needs_no_brackets(node, parent))
    ):
        return
    for first, last in combinations(range(0, len(chain), 2), 2):
        yield 1, _joined(chain, first, last)
    for i, item in enumerate(chain):
        if not isinstance(item, str) and len(inner := _chain(item)) > 1:
            opened = [*chain[:i], *inner, *chain[i + 1 :]]
            yield 0.9, _joined(opened)
            for first, last in combinations(range(0, len(opened), 2), 2):
                if first == i or last == i + len(inner) - 1:  # one of the two brackets stays
                    yield 2, _joined(opened, first, last)


def _through_one_argument(node: ast.expr) -> Iterator[ast.expr]:
    """Move the bracket of a function or of a minus sign: `f(a) + b` and `f(a + b)`."""
    if isinstance(inner := argument(node), ast.BinOp):
        yield changed(inner, left=with_argument(node, inner.left))
        yield changed(inner, right=with_argument(node, inner.right))
    if isinstance(node, ast.BinOp):
        if left := argument(node.left):
            yield with_argument(node.left, changed(node, left=left))
        if right := argument(node.right):
            yield with_argument(node.right, changed(node, right=right))


def argument(node: ast.AST) -> ast.expr | None:
    """What a minus sign, or a function of one argument, is applied to."""
    match node:
        case ast.UnaryOp(ast.USub(), only) | ast.Call(args=[only]):
            return only
        case ast.Call(ast.Attribute(only), args=[]):
            return only
    return None


def with_argument(node: ast.expr, new: ast.expr) -> ast.expr:
    """The same function, applied to something else."""
    if isinstance(node, ast.Call):
        fields = {"args": [new]} if node.args else {"func": changed(node.func, value=new)}
    else:
        fields = {"operand": new}
    result: ast.expr = changed(node, **fields)
    return result
