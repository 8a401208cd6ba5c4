"""Edits of a formula's shape: the table of slips, brackets, and the order of things."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import cache
from itertools import combinations

from bayeslab.workbook.repair import slips
from bayeslab.workbook.repair.brackets import argument, rebracketed, with_argument
from bayeslab.workbook.repair.edits import Edit
from bayeslab.workbook.repair.patterns import called, changed, fill, holes, matches, pattern
from bayeslab.workbook.repair.program import Program, loaded, stored
from bayeslab.workbook.repair.running import Seen

Observed = Mapping[ast.AST, Seen]
_NEEDS_KIND = {
    **dict.fromkeys(["A + 1", "A - 1", "asarray(A, float)"], "count"),
    **dict.fromkeys(["1 - A", "A / (1 - A)"], "fraction"),
    "~A": "truth",
}
_NEEDS_AXES = {
    2: (".T", "inv(", "det(", "axis=", "[:, B]"),
    1: ("sum(", "sort(", "diag(", "[", "asarray(", "@", "dot(", "outer(", "matrix_power("),
}


@cache
def _rules(undo: bool) -> dict[type, list[tuple[slips.Rewrite, str, str, int]]]:
    """By the kind of node that it fits: each rewrite, from which shape, to which, and its axes."""
    rules = defaultdict(list)
    for rewrite in slips.REWRITES + slips.ONLY_IN_CODE * undo:
        old, new = (rewrite.wrong, rewrite.right)[:: 1 if undo else -1]
        needs = (n for n, signs in _NEEDS_AXES.items() if any(sign in new for sign in signs))
        rules[type(pattern(old))].append((rewrite, old, new, next(needs, 0)))
    return rules


def rewrites(
    program: Program, values: Observed, undo: bool, trusted: Set[ast.AST]
) -> Iterator[Edit]:
    """Edits that `undo` a slip in the reader's code, or else make one in a worked solution."""
    everything = ast.Module(program.statements, [])
    unused = [pattern(name) for name in sorted(stored(everything) - loaded(everything))]
    every = [pattern(name) for name in sorted(stored(everything))]
    for node in program.nodes:
        shaped = [] if isinstance(node, ast.Name) else _rules(undo).get(type(node), [])
        anywhere = [
            rule
            for rule in (
                _rules(undo)[ast.Name] if program.is_value(node) and node not in trusted else []
            )
            if _may_wrap(node, program, values.get(node), *rule[2:])
        ]
        for rewrite, old, new, axes in [*shaped, *anywhere]:
            # A step that fits anywhere is less likely at any one place, least of all at a number.
            cost = rewrite.cost + (old == "A") * (1.1 if isinstance(node, ast.Constant) else 0.7)
            for found in matches(pattern(old), node, {}):
                if axes and all(
                    part in values and values[part].axes < 1 for part in found.values()
                ):
                    continue
                about = found.get("A" if holes(old) - holes(new) else "B")  # never what is missing
                extras = (unused if old == "A" else every) if holes(new) - holes(old) else [node]
                for extra in extras:
                    filled = fill(new, {"B": extra, **found})
                    yield Edit(rewrite.slip, cost, {node: filled}, (old, new), about)


def _may_wrap(node: ast.AST, program: Program, seen: Seen | None, new: str, axes: int) -> bool:
    """Whether a part makes sense as the A of a new shape. It is not `seen` if it never ran."""
    parent = program.parents[node]
    is_option = getattr(parent, "arg", None) in slips.KEYWORDS
    if (
        is_option
        or called(getattr(parent, "func", parent)) == "len"
        or (isinstance(node, ast.Constant) and program.is_index(node))
    ):
        return False
    if seen is None:
        return not (axes and isinstance(node, ast.Constant))
    if new in _NEEDS_KIND:
        return seen.axes >= axes and seen.kind == _NEEDS_KIND[new]
    return seen.axes >= axes and seen.kind != "truth"


def rearrangements(program: Program) -> Iterator[Edit]:
    """Edits that move parts about. They serve in both directions."""
    for node in program.nodes:
        if not isinstance(node, ast.expr):
            yield from _carets(node, program)
            continue
        ways = enumerate(rebracketed(node, program.parents.get(node)))
        for way, (cost, formula) in ways:  # formulas of one shape have the same ways
            yield Edit(slips.BRACKETS, cost, {node: formula}, (slips.BRACKETS, way))
        if (inner := argument(node)) and (innermost := argument(inner)):
            turned = with_argument(inner, with_argument(node, innermost))
            yield Edit(slips.ORDER, 1.5, {node: turned}, slips.ORDER)
        field = "args" if isinstance(node, ast.Call) else "elts"
        items = getattr(node, field, [])
        for i, j in combinations(range(len(items) if len(items) <= 5 else 0), 2):
            swapped = [items[{i: j, j: i}.get(k, k)] for k in range(len(items))]
            slip = slips.ARGUMENTS if field == "args" else slips.ITEMS
            yield Edit(slip, 1.5, {node: changed(node, **{field: swapped})}, (slip, i, j))


def _carets(node: ast.AST, program: Program) -> Iterator[Edit]:
    """`^` binds more loosely than `**`, so the formula has to be read again from its text."""
    value = getattr(node, "value", None)
    if isinstance(value, ast.expr) and any(isinstance(n, ast.BitXor) for n in ast.walk(value)):
        formula = ast.parse(f"({program.text(value).replace('^', '**')})", mode="eval").body
        yield Edit(slips.CARET, 0.3, {value: formula}, slips.CARET)
