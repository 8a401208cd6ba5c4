"""Code with holes. In a pattern such as "sqrt(A) / B", a capital letter stands for any part.

A function's name matches however it is reached, as `np.sqrt` or `math.sqrt`. When a pattern is
filled in, the function is NumPy's.
"""

import ast
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeGuard

Holes = Mapping[str, ast.AST]
NUMPY = "__numpy__"  # the name under which an edited program finds NumPy
_BUILT_IN = ("int", "float", "len", "list", "print", "range", "round", "sorted")
_LINEAR_ALGEBRA = ("cholesky", "det", "inv", "matrix_power", "norm", "solve")
_PLACE = {"lineno": 0, "col_offset": 0, "end_lineno": 0, "end_col_offset": 0}


@lru_cache(maxsize=4096)
def pattern(text: str) -> ast.expr | ast.stmt:
    """The tree of one expression or statement."""
    (statement,) = ast.parse(text).body
    return statement.value if isinstance(statement, ast.Expr) else statement


def is_hole(node: Any) -> TypeGuard[ast.Name]:
    return (
        isinstance(node, ast.Name) and node.id[0].isupper() and not node.id[1:].strip("0123456789")
    )


@lru_cache(maxsize=1024)
def holes(text: str) -> frozenset[str]:
    """The letters in a pattern."""
    return frozenset(node.id for node in ast.walk(pattern(text)) if is_hole(node))


def called(node: ast.AST) -> str | None:
    """The last name of a function, method or attribute: "log" for `np.log`."""
    return getattr(node, "attr", None) or getattr(node, "id", None)


def matches(shape: Any, node: Any, found: Holes) -> Iterator[Holes]:
    """Each way in which a node has the shape. A sum or a product may be in either order.

    >>> [ast.unparse(way["A"]) for way in matches(pattern("2 * A"), pattern("x.y * 2.0"), {})]
    ['x.y']
    """
    if is_hole(shape):
        if shape.id not in found:
            if isinstance(node, ast.expr) and not isinstance(node, ast.Slice | ast.Starred):
                yield {**found, shape.id: node}
        elif ast.unparse(found[shape.id]) == ast.unparse(node):
            yield found
    elif isinstance(shape, list):
        if not shape and not node:
            yield found
        elif len(shape) == len(node):
            for first in matches(shape[0], node[0], found):
                yield from matches(shape[1:], node[1:], first)
    elif not isinstance(shape, ast.AST):
        if shape == node:
            yield found
    elif type(shape) is type(node):
        if (
            isinstance(node, ast.Call)
            and isinstance(shape, ast.Call)
            and not hasattr(shape.func, "attr")
        ):
            if called(shape.func) == called(node.func):
                yield from matches([shape.args, shape.keywords], [node.args, node.keywords], found)
            return
        fields = [name for name in shape._fields if name != "ctx"]
        ours, theirs = ([getattr(one, name, None) for name in fields] for one in (shape, node))
        yield from matches(ours, theirs, found)
        if isinstance(shape, ast.BinOp) and isinstance(shape.op, ast.Add | ast.Mult):
            yield from matches(ours, theirs[::-1], found)


def fill(text: str, found: Holes) -> Any:
    """A pattern with its holes filled. The parts are shared, and not copied.

    >>> ast.unparse(fill("1 - inv(A)", {"A": pattern("x + y")}))
    '1 - __numpy__.linalg.inv(x + y)'
    """
    return _filled(pattern(text), found)


def _filled(shape: Any, found: Holes) -> Any:
    if isinstance(shape, list):
        return [_filled(item, found) for item in shape]
    if not isinstance(shape, ast.AST):
        return shape
    if is_hole(shape):
        node: Any = found[shape.id]
        context = shape.ctx
        same = type(getattr(node, "ctx", context)) is type(context)
        return node if same else changed(node, ctx=context)
    fields = {name: _filled(value, found) for name, value in ast.iter_fields(shape)}
    name = shape.func.id if isinstance(shape, ast.Call) and type(shape.func) is ast.Name else None
    if name and name.islower() and name not in _BUILT_IN and not name.startswith("_"):
        fields["func"] = numpy_function(name)
    return made(type(shape), **fields)


def numpy_function(name: str) -> ast.expr:
    """The expression by which an edited program reaches one of NumPy's functions."""
    return fill(f"{NUMPY}{'.linalg' * (name in _LINEAR_ALGEBRA)}.{name}", {})


def made(node_type: type[ast.AST], /, **fields: Any) -> Any:
    """A new node that can be compiled as it is."""
    return node_type(**fields, **(_PLACE if node_type._attributes else {}))


def changed(node: ast.AST, /, **fields: Any) -> Any:
    """A node like this one, but for some fields."""
    return type(node)(**(vars(node) | fields))
