"""Edits of whole lines: their indentation, what they keep, and whether they are there."""

import ast
from collections.abc import Iterator
from itertools import combinations, pairwise

from bayeslab.workbook.repair import slips
from bayeslab.workbook.repair.edits import Edit
from bayeslab.workbook.repair.patterns import called, changed, fill, made
from bayeslab.workbook.repair.program import Program

_LOOPS = (ast.For, ast.While)


def statement_edits(program: Program, undo: bool) -> Iterator[Edit]:
    """As for `rewrites`. A worked solution is only made to leave out a step."""
    blocks = [program.statements]
    for node in program.nodes:
        if isinstance(node, ast.stmt):
            blocks += [getattr(node, field, []) for field in ("body", "orelse")]
    for block in blocks:
        for statement in block:
            if isinstance(statement, ast.Assign | ast.AugAssign | ast.If):
                slip = slips.EXTRA if undo else slips.LEFT_OUT
                yield Edit(slip, 2.5, {statement: made(ast.Pass)})
            if undo:
                yield from _in_place(statement)
        for first, second in pairwise(block) if undo else ():
            yield Edit(slips.ORDER, 2.5, {second: [], first: [changed(second), first]})
            if isinstance(first, _LOOPS):
                last = first.body[-1]
                yield Edit(slips.OUTSIDE, 1.5, {second: [], last: [last, changed(second)]})
        for earlier, later in combinations(block, 2) if undo else ():
            if isinstance(earlier, ast.Assign) and isinstance(later, _LOOPS):
                top = later.body[0]
                yield Edit(slips.OUTSIDE, 1.5, {earlier: [], top: [changed(earlier), top]})


def _in_place(statement: ast.stmt) -> Iterator[Edit]:
    match statement:
        case ast.For(body=body) | ast.While(body=body) | ast.If(body=body):
            nothing = made(ast.Pass)
            yield Edit(
                slips.INSIDE, 0.8, {body[-1]: nothing, statement: [statement, changed(body[-1])]}
            )
            yield Edit(
                slips.INSIDE, 1.5, {body[0]: nothing, statement: [changed(body[0]), statement]}
            )
        case ast.Break():
            yield Edit(slips.LEAVING, 1, {statement: made(ast.Continue)})
        case ast.Continue():
            yield Edit(slips.LEAVING, 1, {statement: made(ast.Break)})
        case ast.FunctionDef(body=[*_, ast.Expr(value) | ast.Assign(value=value) as last]):
            printed = isinstance(value, ast.Call) and called(value.func) == "print" and value.args
            results = [value, *value.args[-1:]] if printed else [value]  # type: ignore[attr-defined]
            for result in results:
                yield Edit(slips.RETURN, 0.5, {last: made(ast.Return, value=result)})
        case ast.Expr(value):
            for name in ast.walk(value):
                if isinstance(name, ast.Name):
                    yield Edit(
                        slips.DROPPED, 1, {statement: fill("A = B", {"A": name, "B": value})}
                    )
