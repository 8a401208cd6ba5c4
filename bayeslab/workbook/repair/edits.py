"""Every small edit of a program, each with the slip that it stands for."""

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations
from typing import Any

from bayeslab.workbook.repair.patterns import called
from bayeslab.workbook.repair.program import Program

MOST_ALIKE = 6  # places among which every pair is tried


@dataclass(frozen=True)
class Edit:
    """`changes` maps each node to another, or to a list of statements.

    Edits with one `rule` are the same slip in different places. `about` is the part of a worked
    solution to name, where that is not all of the changed node.
    """

    slip: str
    cost: float
    changes: Mapping[Any, Any]
    rule: Hashable = None
    about: ast.AST | None = None
    also: "Edit | None" = None  # a second slip, of another kind

    def each(self) -> list["Edit"]:
        """The one slip, or the two."""
        return [self, self.also] if self.also else [self]

    @property
    def all_changes(self) -> Mapping[Any, Any]:
        return {node: new for edit in self.each() for node, new in edit.changes.items()}


def with_repeats(edits: Iterable[Edit], program: Program) -> list[Edit]:
    """The edits, and each made at several like places at once; the cheapest first."""
    edits = list(edits)
    same_text: dict[Any, list[Edit]] = defaultdict(list)
    same_role: dict[Any, list[Edit]] = defaultdict(list)
    text, role = cache(ast.unparse), cache(partial(_role, program=program))
    for edit in edits:
        if edit.rule is not None:
            (node,) = edit.changes
            same_text[edit.rule, text(node)].append(edit)
            same_role[edit.rule, role(node)].append(edit)
    repeats: dict[Hashable, Edit] = {}
    for extra, groups in [(0.3, same_text), (1, same_role)]:
        for group in groups.values():
            for some in _selections(group):
                changes = {node: new for edit in some for node, new in edit.changes.items()}
                if len(changes) == len(some):
                    cost = max(edit.cost for edit in some) + extra + 0.5 * (len(some) < len(group))
                    repeat = replace(some[0], cost=cost, changes=changes, rule=None)
                    repeats.setdefault(frozenset(map(id, some)), repeat)
    return sorted([*edits, *repeats.values()], key=lambda edit: edit.cost)


def _selections(group: list[Edit]) -> Iterator[Any]:
    if len(group) > 1:
        yield group
    if 2 < len(group) <= MOST_ALIKE:
        yield from combinations(group, 2)


def _role(node: ast.AST, program: Program) -> tuple[Any, ...]:
    """What two places share if one misunderstanding would spoil both, such as being a `scale`."""
    parent = program.parents.get(node)
    if isinstance(parent, ast.Call) and node in parent.args:
        return called(parent.func), parent.args.index(node)
    outer = [type(getattr(n, "op", n)) for n in (node, parent)]
    return *outer, called(getattr(node, "func", node)), getattr(parent, "left", None) is node
