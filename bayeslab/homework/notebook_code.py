"""Reading a notebook's code without running it."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from threading import RLock

ONE_AT_A_TIME = RLock()  # for whatever changes the warning filters, which all threads share
_MAGIC = re.compile(r"^([ \t]*)[%!].*$", re.MULTILINE)
PLACEHOLDER = "*Double-click here, and write your answer in place of this line.*"
_UNQUOTED = re.compile(r"^(STUDENT_ID|STUDENT_NAME)\s*=\s*(0\d+|\d+[^\W\d]\w*)\s*(#.*)?$")


def parse(source: str) -> ast.Module:
    """A cell's syntax tree, without its `%magic` and `!shell` lines."""
    with ONE_AT_A_TIME, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(source)
        except SyntaxError:
            return ast.parse(_MAGIC.sub(r"\1pass", source))


def statements(source: str) -> Iterator[ast.stmt]:
    """A cell's top-level statements; if it has a syntax error, those lines that stand alone."""
    try:
        yield from parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        if "\n" in source:
            for line in source.split("\n"):
                yield from statements(line.strip())
        elif found := _UNQUOTED.match(source):
            yield from parse(f"{found[1]} = {found[2]!r}").body


@lru_cache(maxsize=256)  # the same cells are asked about for each question
def bound_names(source: str) -> frozenset[str]:
    """The names that a cell assigns, defines or imports, outside its functions."""
    names = set()
    pending: list[ast.AST] = list(statements(source))
    while pending:
        node = pending.pop()
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
            continue
        if isinstance(node, ast.alias):
            names.add((node.asname or node.name).split(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        pending.extend(ast.iter_child_nodes(node))
    return frozenset(names)


def assigned_names(source: str) -> set[str]:
    """The names that a cell's own top-level lines set with `=`.

    >>> assigned_names("a = [b for b in c]\\nfor d in a: e = d")
    {'a'}
    """
    targets = (t for n in statements(source) if isinstance(n, ast.Assign) for t in n.targets)
    nodes = (node for target in targets for node in ast.walk(target))
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def used_names(source: str) -> set[str]:
    """The names that a cell's code may read. Words in comments and strings are not among them.

    >>> sorted(used_names("a = b + 'c'  # d\\n%time e"))
    ['b', 'e', 'time']
    """
    nodes = (node for statement in statements(source) for node in ast.walk(statement))
    names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    return names.union(*(re.findall(r"\w+", line[0]) for line in _MAGIC.finditer(source)))


def typed_values(sources: Iterable[str], variable: str) -> list[str]:
    """Each text or whole number that is assigned to `variable`, trimmed, unless it is empty.

    >>> typed_values(['STUDENT_ID = ""', "STUDENT_ID=' 007 '  # me"], "STUDENT_ID")
    ['007']
    """
    values = []
    for node in (n for source in sources if variable in source for n in statements(source)):
        match node:
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant(value=value))
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.Constant(value=value))
            ) if name == variable and (isinstance(value, str) or _is_short_integer(value)):
                values.append(str(value).strip())
    return [value for value in values if value]


def _is_short_integer(value: object) -> bool:
    return type(value) is int and value.bit_length() < 200


def stamps(sources: Iterable[str]) -> set[tuple[str, str]]:
    """The (assignment, salt) of each `Homework(...)` line: which handout this was."""
    found = set()
    for node in (n for source in sources if "Homework" in source for n in statements(source)):
        match node:
            case ast.Assign(
                value=ast.Call(
                    func=ast.Name(id="Homework"),
                    args=[_, ast.Constant(value=str(name))],
                    keywords=[ast.keyword(arg="salt", value=ast.Constant(value=str(salt)))],
                )
            ):
                found.add((name, salt))
    return found


def answer_heading(name: str) -> str:
    """How the Markdown cell for a written answer starts."""
    return f"**Your answer ({name}):**"


def plot_heading(name: str) -> str:
    """How the code cell for a plot starts."""
    return f"# Your plot ({name})"


def checked_names(source: str) -> set[str]:
    """The answers that a cell passes to the self-check.

    >>> checked_names('p = 1 /\\nhw.check(p="number")')
    {'p'}
    """
    names = set()
    for node in statements(source) if ".check(" in source else ():
        match node:
            case ast.Expr(ast.Call(ast.Attribute(attr="check"), keywords=keywords)):
                names |= {keyword.arg for keyword in keywords if keyword.arg}
    return names
