"""Edits that put one word in place of another: a variable, number, label, function or option."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from types import ModuleType
from typing import Any

from bayeslab.workbook.repair import slips
from bayeslab.workbook.repair.edits import Edit
from bayeslab.workbook.repair.patterns import called, changed, fill, made, numpy_function
from bayeslab.workbook.repair.program import Program, stored
from bayeslab.workbook.repair.rewriting import Observed
from bayeslab.workbook.repair.running import Seen

MOST_WORDS = 16  # of each kind
_MODULES = ("np", "numpy", "math", "linalg")


def substitutions(
    program: Program, values: Observed, elsewhere: Sequence[ast.AST], variables: Mapping[str, Any]
) -> Iterator[Edit]:
    """The new words come from the program itself, and from the nodes `elsewhere`."""
    known = [*program.nodes, *elsewhere]
    yield from _constants(program, known)
    yield from _variables(program, values, elsewhere, variables)
    for node in program.nodes:
        yield from _functions(node, program, elsewhere)
        if isinstance(node, ast.Call):
            yield from _options(node, elsewhere)


def _constant(value: Any) -> ast.expr:
    return made(ast.Constant, value=value)


def _constants(program: Program, known: Sequence[ast.AST]) -> Iterator[Edit]:
    for kinds, slip in [
        ((int, float), slips.NUMBER),
        ((str,), slips.TEXT),
        ((bool,), slips.OPTION),
    ]:
        pool = [n.value for n in known if isinstance(n, ast.Constant) and type(n.value) in kinds]
        pool = [v for v in dict.fromkeys(pool) if len(str(v)) < 30][:MOST_WORDS]  # no docstrings
        places = defaultdict(list)
        for node in program.nodes:
            if isinstance(node, ast.Constant) and type(node.value) in kinds and node.value in pool:
                parent = program.parents[node]
                if getattr(parent, "arg", None) in slips.KEYWORDS:
                    continue
                if type(node.value) is int and program.is_index(node):
                    for index in {node.value - 1, node.value + 1, 0, -1} - {node.value}:
                        yield Edit(slips.INDEX, 1.3, {node: _constant(index)}, (node.value, index))
                places[node.value].append(node)
                for value in [not node.value] if kinds == (bool,) else pool:
                    if value != node.value:
                        new = _constant(value)
                        yield Edit(slip, 1.9, {node: new}, (slip, node.value, value), new)
        yield from _exchanges(places, 2.2, program)


def _exchanges(places: Mapping[Any, list[Any]], cost: float, program: Program) -> Iterator[Edit]:
    """Two words taken for each other, throughout or in one line."""
    for ones, others in combinations(places.values(), 2):
        changes = dict.fromkeys(ones, changed(others[0])) | dict.fromkeys(others, changed(ones[0]))
        yield Edit(slips.NAMES, cost, changes)
        lines = {node: program.line(node) for node in changes}
        for line in sorted({lines[node] for node in ones} & {lines[node] for node in others}):
            part = {node: new for node, new in changes.items() if lines[node] == line}
            if len(part) < len(changes):
                yield Edit(slips.NAMES, cost + 0.1, part)


def _name(name: str) -> ast.Name:
    return made(ast.Name, id=name, ctx=ast.Load())


def _variables(
    program: Program, values: Observed, elsewhere: Sequence[ast.AST], variables: Mapping[str, Any]
) -> Iterator[Edit]:
    own, uses = stored(ast.Module(program.statements, [])), defaultdict(list)
    for node in program.nodes:
        if isinstance(node, ast.Name) and program.is_value(node):
            uses[node.id].append(node)
    mentioned = {*uses, *(node.id for node in elsewhere if isinstance(node, ast.Name))}
    given = {name for name in mentioned - own if is_data(variables.get(name, ast))}
    names = [*sorted(own), *sorted(given)][: 2 * MOST_WORDS]
    kinds: dict[str, Any] = {name: Seen.of(variables[name]).axes for name in given}
    kinds |= {name: values[n].axes for name in names for n in uses.get(name, []) if n in values}
    kinds |= {name: type(variables[name]) for name in given if kinds[name] < 0}
    unused = own - uses.keys()
    for name, nodes in uses.items():
        is_unknown = name not in own and name not in variables and name not in vars(builtins)
        if is_unknown:
            yield Edit(slips.QUOTES, 0.5, dict.fromkeys(nodes, _constant(name)))
        for other in names if is_unknown or name in names else ():
            if other != name and _could_be_alike(kinds.get(name), kinds.get(other)):
                cost, new = 0.7 if other in unused or is_unknown else 2, _name(other)
                yield from (Edit(slips.NAME, cost, {n: new}, (name, other), new) for n in nodes)
    for kind in dict.fromkeys(kinds.values()):
        alike = {name: uses[name] for name in names if name in uses and kinds.get(name) == kind}
        yield from _exchanges(alike, 2, program)
    parameters = {node.arg for node in program.nodes if isinstance(node, ast.arg)}
    for node in program.nodes:
        if isinstance(node, ast.Constant) and type(node.value) in (int, float):
            for name in (name for name in names if kinds.get(name, 0) == 0):
                cost = 1 if name in unused & parameters else 2.8
                yield Edit(slips.FIXED, cost, {node: _name(name)}, name)


def _could_be_alike(one: Any, other: Any) -> bool:
    """Of two numbers of axes, or types. -1 is something other than numbers, and None is unknown."""
    pair = (one, other)
    return one == other or None in pair or (-1 in pair and type in map(type, pair))


def is_data(value: Any) -> bool:
    """Whether a variable holds something other than a module or a function."""
    return not callable(value) and not isinstance(value, ModuleType)


def _functions(node: ast.AST, program: Program, elsewhere: Sequence[ast.AST]) -> Iterator[Edit]:
    if not isinstance(node, ast.Attribute | ast.Name) or not isinstance(node.ctx, ast.Load):
        return
    name, is_called = called(node), getattr(program.parents[node], "func", None) is node
    relatives: dict[str, tuple[str, float]] = {}
    for slip, family in reversed(slips.FAMILIES.items()):  # the first family that has both
        relatives |= {other: (slip, 1.0) for other in family if name in family}
    if isinstance(node, ast.Name):
        for other, (slip, cost) in relatives.items() if is_called else ():
            yield Edit(slip, cost, {node: numpy_function(other)}, (name, other))
        return
    if relatives and not is_called:
        yield Edit(slips.CALL, 0.5, {node: fill("A()", {"A": node})}, slips.CALL)
    if called(node.value) not in _MODULES:
        for known in [*program.nodes, *elsewhere]:
            if isinstance(known, ast.Attribute) and called(known.value) not in _MODULES:
                relatives.setdefault(known.attr, (slips.FUNCTION, 2.4))
    for other, (slip, cost) in relatives.items():
        if other != name:
            about = _constant(other) if slip == slips.FUNCTION else None
            yield Edit(slip, cost, {node: changed(node, attr=other)}, (name, other), about)


def _options(call: ast.Call, elsewhere: Sequence[ast.AST]) -> Iterator[Edit]:
    name, given = called(call.func), [keyword.arg for keyword in call.keywords if keyword.arg]
    tried: list[tuple[str, ast.expr | None]] = [(option, None) for option in given]
    for option, (functions, values, _) in slips.KEYWORDS.items():
        if name in functions or option in given:
            tried += [(option, _constant(value)) for value in values]
    for other in elsewhere:
        if isinstance(other, ast.Call) and called(other.func) == name:
            tried += [(keyword.arg, keyword.value) for keyword in other.keywords if keyword.arg]
    is_pythons = isinstance(call.func, ast.Name) and name in slips.REDUCTIONS  # it has no axis
    function = numpy_function(str(name)) if is_pythons else call.func
    for option, value in tried:
        keywords = [keyword for keyword in call.keywords if keyword.arg != option]
        keywords += [made(ast.keyword, arg=option, value=value)] if value else []
        changes = {call: changed(call, func=function, keywords=keywords)}
        rule = (option, value and ast.unparse(value))
        if option in slips.KEYWORDS:
            yield Edit(slips.KEYWORDS[option][2], 1, changes, rule)
        else:
            yield Edit(slips.OPTION, 1.5, changes, rule, _constant(option))
