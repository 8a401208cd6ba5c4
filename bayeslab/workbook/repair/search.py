"""Listing a program's edits, and trying them, cheapest first."""

import ast
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from bayeslab._calls import Raised
from bayeslab.workbook.repair import slips
from bayeslab.workbook.repair.edits import Edit, with_repeats
from bayeslab.workbook.repair.goal import Goal
from bayeslab.workbook.repair.program import Program, inlined
from bayeslab.workbook.repair.rewriting import Observed, rearrangements, rewrites
from bayeslab.workbook.repair.running import Outcome, Runner
from bayeslab.workbook.repair.statements import statement_edits
from bayeslab.workbook.repair.substitution import substitutions

Trial = tuple[Edit, Outcome]
LONGEST_SQUARED = 2000  # a table with this many rows and columns takes 32 MB
_LEADS = 2  # edits that help a little, on which a second one is tried
_TRUSTED = 1.5  # the extra cost of editing a part that seems to be right


def edits_of(
    runner: Runner, values: Observed, words: Sequence[ast.AST], undo: bool, trusted: Set[ast.AST]
) -> list[Edit]:
    """All the edits of a program, whose parts have these `values`.

    New `words` come from the question and from the other program. The `trusted` nodes are
    unlikely to hold the slip.
    """
    program = runner.program
    edits = [
        *rewrites(program, values, undo, trusted),
        *rearrangements(program),
        *substitutions(program, values, words, runner.variables),
        *statement_edits(program, undo),
    ]
    if any(seen.length > LONGEST_SQUARED for seen in values.values()):
        edits = [edit for edit in edits if not edit.slip.startswith(slips.SQUARING)]
    return with_repeats(
        (replace(e, cost=e.cost + _TRUSTED) if trusted >= e.changes.keys() else e for e in edits),
        program,
    )


def confirmed(program: Program, values: Observed, others: Observed) -> set[ast.AST]:
    """The parts of each formula whose value is also among another program's."""
    shared = _shared(values, others)
    return {node for node in program.nodes if shared.intersection(program.ancestors(node))}


def unreached(program: Program, values: Observed) -> set[ast.AST]:
    """The parts of each statement that did not run."""
    statements = (node for node in program.nodes if isinstance(node, ast.Assign | ast.Return))
    parts = ({*ast.walk(statement)} for statement in statements)
    return set().union(*(some for some in parts if not some & values.keys()))


def _shared(values: Observed, others: Observed) -> set[ast.AST]:
    """The formulas whose value the other program works out too."""
    worked = (ast.BinOp, ast.Call)
    known = {seen.fingerprint for node, seen in others.items() if isinstance(node, worked)} - {""}
    return {n for n, seen in values.items() if isinstance(n, worked) and seen.fingerprint in known}


def transplants(hers: Program, values: Observed, solution: Program, right: Observed) -> list[Edit]:
    """Her formulas replaced by the solution's, smallest first. That finds a slip of any kind."""
    shared = _shared(values, right) | _shared(right, values)
    pieces = {
        seen: inlined(node, solution)
        for node, seen in right.items()
        if node not in shared and seen.axes >= 0 and not isinstance(node, ast.Constant)
    }
    sizes = {node: _size(node, hers) for node in values if not isinstance(node, ast.Name)}
    has_branches = sum(isinstance(node, ast.Return) for node in hers.nodes) > 1
    most = max(sizes.values(), default=0) + has_branches  # to point at all of it is no help
    return [
        Edit(slips.PIECE, 4 + size / 1000, {node: formula})
        for node, size in sorted(sizes.items(), key=lambda item: item[1])
        if node not in shared and size < most
        for seen, formula in pieces.items()
        if seen.axes == values[node].axes
    ]


def _size(node: ast.AST, program: Program) -> int:
    """How much code a part stands for. A variable that is built up in steps stands for a lot."""
    parts = list(ast.walk(inlined(node, program)))
    return len(parts) + 100 * sum(getattr(part, "id", None) in program.built_up for part in parts)


def trials(runner: Runner, edits: Sequence[Edit], goal: Goal) -> Iterator[Trial]:
    """What each edit gives, while there is time. Edits that help a little are also combined."""
    before, failing = goal.reached(goal.values(runner.unedited)), goal.failing(runner.unedited)
    probe = tuple(failing[:1] if goal.is_function else failing)  # enough to rule out most edits
    crashed = has_failed(runner.unedited)
    idle = {node for statement in runner.idle(probe) for node in ast.walk(statement)}
    edits = [edit for edit in edits if not idle >= edit.changes.keys()]
    edits.sort(key=lambda edit: edit.cost + 0.4 * runner.slowness(edit.changes))
    leads: list[tuple[int, Edit]] = []

    def queue() -> Iterator[Edit]:
        yield from (edit for edit in edits if edit.cost <= 2.5)
        for _, lead in sorted(leads, key=lambda lead: -lead[0])[:_LEADS]:
            others = [edit for _, edit in leads] + [edit for edit in edits if edit.cost <= 2]
            for edit in (edit for edit in others if not edit.changes.keys() & lead.changes.keys()):
                yield replace(lead, cost=lead.cost + edit.cost + 1, also=edit)
        yield from (edit for edit in edits if edit.cost > 2.5)

    for edit in queue():
        if not runner.has_time:
            return
        if has_failed(outcome := runner.run(edit.all_changes, probe)):
            continue
        if crashed and not edit.also and edit.cost <= 0.7:
            leads.append((0, edit))
        if goal.reached(goal.values(outcome)) - before:
            outcome = runner.run(edit.all_changes) if len(probe) < len(runner.keys) else outcome
            reached = goal.reached(goal.values(outcome))
            if goal.is_function and reached > before and not edit.also:
                leads.append((len(reached), edit))
        elif goal.is_function:
            continue
        yield edit, outcome


def has_failed(outcome: Outcome) -> bool:
    """Whether the code raised an error, or never ended."""
    return any(isinstance(value, Raised) for value in outcome.values())
