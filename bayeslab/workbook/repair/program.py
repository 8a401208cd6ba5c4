"""The statements that lead to an answer, picked out of the cells that were run."""

import ast
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bayeslab.workbook.repair.patterns import changed
from bayeslab.workbook.sitting.names import names_in, parsed

MOST_NODES = 2000  # about 150 lines
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_VALUES = (
    *(ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Call, ast.BinOp, ast.UnaryOp),
    *(ast.Compare, ast.BoolOp, ast.IfExp, ast.List, ast.ListComp),
)


@dataclass(frozen=True)
class Program:
    """`cells` has the text of the cell that each of the `statements` comes from."""

    statements: list[ast.stmt]
    cells: list[str]

    @cached_property
    def nodes(self) -> dict[ast.AST, str]:
        """Every node, with the text of its cell."""
        pairs = zip(self.statements, self.cells, strict=True)
        return {node: cell for statement, cell in pairs for node in ast.walk(statement)}

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    @cached_property
    def formulas(self) -> dict[str, ast.expr]:
        """{variable: formula} for those that are assigned once, and in a plain way."""
        names = [n for n in self.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        times, found = Counter(name.id for name in names), {}
        for name in (name for name in names if times[name.id] == 1):
            match list(self.ancestors(name)):
                case [ast.Assign(value=value), *_]:
                    found[name.id] = value
                case [ast.Tuple(targets), ast.Assign(value=ast.Tuple(values)), *_]:
                    found[name.id] = dict(zip(targets, values, strict=False)).get(name, name)
        return found

    @cached_property
    def built_up(self) -> set[str]:
        """The variables that are changed by `+=` and the like."""
        return {
            name for n in self.nodes if isinstance(n, ast.AugAssign) for name in stored(n.target)
        }

    @cached_property
    def own_names(self) -> set[str]:
        """The variables that it sets before it reads them, whose old values play no part."""
        names = names_in("\n".join(map(ast.unparse, self.statements)))
        return set(names.sets) - set(names.needs)

    @property
    def is_bare(self) -> bool:
        """Whether it only states its answer, as one worked on paper does."""
        working = (ast.BinOp, ast.FunctionDef, ast.Lambda, ast.Subscript, ast.Call, ast.Attribute)
        return not any(isinstance(node, working) for node in self.nodes)

    def feeding(self, node: ast.AST) -> set[ast.AST]:
        """A node's parts, and those of every statement that sets a variable which it depends on."""
        found, names = set(ast.walk(node)), loaded(node)
        statements = [n for n in self.nodes if isinstance(n, ast.stmt)]
        while more := [s for s in statements if s not in found and names & {*_touched(s)}]:
            found.update(*map(ast.walk, more))
            names.update(*map(loaded, more))
        return found

    def only_for(self, others: Collection[str], answers: Collection[str]) -> set[ast.stmt]:
        """The statements that some `others` depend on, and the `answers` do not."""
        theirs, ours = ({*_backwards(self.statements, {*names})} for names in (others, answers))
        return theirs - ours

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes that hold this one, from the inside out."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    def position(self, node: ast.AST) -> int:
        """Which of the statements holds a node."""
        statement: Any = [node, *self.ancestors(node)][-1]
        return self.statements.index(statement)

    def is_value(self, node: ast.AST) -> bool:
        """Whether a node is an expression whose value is used as data."""
        parent = self.parents.get(node)
        return (
            isinstance(node, _VALUES)
            and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            and getattr(parent, "func", None) is not node
            and not isinstance(parent, ast.Expr | ast.JoinedStr | ast.MatchValue)
        )

    def is_index(self, node: ast.AST) -> bool:
        """Whether a node stands in square brackets after an array."""
        while isinstance(parent := self.parents.get(node), ast.Tuple | ast.Slice):
            node = parent
        return isinstance(parent, ast.Subscript) and parent.slice is node

    def text(self, node: ast.AST) -> str:
        """A node as it was typed."""
        return ast.get_source_segment(self.nodes[node], node) or ast.unparse(node)

    def line(self, node: ast.expr | ast.stmt) -> str:
        """The line in which a node starts."""
        return self.nodes[node].split("\n")[node.lineno - 1].strip()


def leading_to(
    answers: Collection[str], cells: Sequence[str], given: Collection[str] = ()
) -> Program:
    """The statements of `cells`, which ran in this order, on which the answers depend.

    Cells that are `given` are not hers to mend, so what they set is taken as it stands.

    >>> program = leading_to(["b"], ["a = 1\\nc = 2", "a = 3\\nprint(a)\\nb = a + 1"])
    >>> [ast.unparse(statement) for statement in program.statements]
    ['a = 3', 'b = a + 1']
    """
    needed = set(answers)
    kept: list[tuple[ast.stmt, str]] = []
    for cell in reversed(cells):
        if cell in given:
            needed -= names_in(cell).sets
            continue
        statements = _statements(cell)
        if needed & {name for statement in statements for name in _touched(statement)}:
            whole = ast.Module([s for s in statements if isinstance(s, ast.Assign)], [])
            needed |= stored(whole) - loaded(ast.Module(statements, []))  # perhaps meant for use
        kept += [(statement, cell) for statement in _backwards(statements, needed)]
        if not needed:
            break
    program = Program([s for s, _ in reversed(kept)], [cell for _, cell in reversed(kept)])
    return program if len(program.nodes) <= MOST_NODES else Program([], [])


def _backwards(statements: Sequence[ast.stmt], needed: set[str]) -> Iterator[ast.stmt]:
    """Those that bear on the `needed` names, last first. The set follows what is needed above."""
    for statement in reversed(statements):
        if needed & set(_touched(statement)):
            yield statement
            needed -= set(_replaced(statement))
            needed |= _read(statement)


def inlined(node: ast.AST, program: Program) -> ast.expr:
    """A part of a program, with each variable that is assigned once replaced by its formula."""

    def expand(node: Any, formulas: Mapping[str, ast.expr]) -> Any:
        if isinstance(node, list):
            return [expand(item, formulas) for item in node]
        if isinstance(node, ast.Name) and node.id in formulas:
            return expand(formulas[node.id], {k: v for k, v in formulas.items() if k != node.id})
        if not isinstance(node, ast.AST):
            return node
        return changed(node, **{k: expand(v, formulas) for k, v in ast.iter_fields(node)})

    return expand(node, program.formulas)


def stored(node: ast.AST) -> set[str]:
    """The names that are assigned, or are parameters, anywhere in a node."""
    return {
        inner.arg if isinstance(inner, ast.arg) else inner.id
        for inner in ast.walk(node)
        if isinstance(inner, ast.arg)
        or (isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store))
    }


def loaded(node: ast.AST) -> set[str]:
    """The names that are read anywhere in a node."""
    names = (inner for inner in ast.walk(node) if isinstance(inner, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def _statements(cell: str) -> list[ast.stmt]:
    try:
        return parsed(cell).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _read(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef):
        return loaded(statement) - stored(statement)
    changed = {*_touched(statement)} - {*_replaced(statement)}
    return loaded(statement) | changed


def _replaced(statement: ast.stmt) -> Iterator[str]:
    """The names whose earlier values no longer matter after a statement."""
    if isinstance(statement, _DEFINITIONS):
        yield statement.name
    elif isinstance(statement, ast.Import | ast.ImportFrom):
        yield from ((alias.asname or alias.name).split(".")[0] for alias in statement.names)
    elif isinstance(statement, ast.Assign):
        yield from (name for target in statement.targets for name in stored(target))


def _touched(node: ast.AST) -> Iterator[str]:
    """The names that a statement sets, or may change in place."""
    match node:
        case ast.FunctionDef() | ast.ClassDef() | ast.Import() | ast.ImportFrom():
            yield from _replaced(node)
        case ast.Name(ctx=ast.Store()):
            yield node.id
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            yield from loaded(node.value)
        case ast.Expr(ast.Call(ast.Attribute(owner), arguments)):  # x.sort(), np.fill_diagonal(x)
            yield from loaded(owner).union(*map(loaded, arguments[:1])) - {"np", "lab"}
        case ast.comprehension():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _touched(child)
