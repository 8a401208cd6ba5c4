"""The variables that a cell sets, and those that it needs from other cells."""

import ast
import dis
import re
import warnings
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

_WRAPPER = re.compile(r"\A\s*%%(time|timeit|capture)\b.*")  # magics whose body is ordinary code
_MAGIC = re.compile(r"^([ \t]*)[%!]\w.*$", re.MULTILINE)


@dataclass(frozen=True)
class Names:
    """`needs` is in the order of first use."""

    sets: frozenset[str] = frozenset()
    needs: tuple[str, ...] = ()


@lru_cache(maxsize=2048)  # room for every cell of the workbook
def names_in(source: str) -> Names:
    """The global names of a cell, and of the functions in it; none if it is not Python.

    >>> names_in("def f(x): return [x * k + a for k in b]\\nc = c + 1\\na = f(c)").needs
    ('c', 'b')
    """
    try:
        return _names(_compiled(parsed(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Names()


def setting(name: str, source: str) -> list[str]:
    """The statements of a cell that set a name, but for imports, written in a standard way.

    >>> setting("a", "a=(1)  # one\\nprint(a)\\nb = 2")
    ['a = 1']
    """
    kept = (s for s in parsed(source).body if not isinstance(s, ast.Import | ast.ImportFrom))
    return [text for text in map(ast.unparse, kept) if name in names_in(text).sets]


def parsed(source: str) -> ast.Module:
    """A cell's tree, without its magics. Lines keep their numbers."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(_MAGIC.sub(r"\1pass", _WRAPPER.sub("", source)))


def _compiled(tree: ast.Module) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        code: CodeType = compile(tree, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        return code


def _names(code: CodeType) -> Names:
    """Compiled code has the scopes worked out, and its steps are in the order in which they run."""
    sets, needs = set(), []
    for step in dis.get_instructions(code):
        if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            sets.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL", "DELETE_NAME") and step.argval not in sets:
            needs.append(step.argval)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            needs += [name for name in _names(inner).needs if name not in sets]
    return Names(frozenset(sets), tuple(dict.fromkeys(needs)))
