"""Naming the slips in a submission that no known mistake accounts for. No mark depends on it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bayeslab.homework.assigning.source import Variant
from bayeslab.homework.execution.json_values import decode, encode
from bayeslab.homework.judging.result import Mark
from bayeslab.homework.questions import Question
from bayeslab.workbook.clues import with_slip
from bayeslab.workbook.exercise import Exercise, Function
from bayeslab.workbook.feedback import Status
from bayeslab.workbook.repair import slips
from bayeslab.workbook.repair.edits import Edit
from bayeslab.workbook.repair.explain import Code, explain_reported, is_searchable, right_outcome
from bayeslab.workbook.repair.goal import Goal
from bayeslab.workbook.repair.program import Program, leading_to
from bayeslab.workbook.repair.running import Outcome
from bayeslab.workbook.repair.search import Trial, has_failed

MOST_SEARCHES = 4  # in one submission


def unexplained(variant: Variant, marks: Mapping[str, Mark]) -> Sequence[Exercise]:
    """The first few exercises that lost points for no known reason."""
    return [
        question.exercise
        for question in variant.questions
        if isinstance(question, Question)
        and is_searchable(question.exercise)
        and (mark := marks[question.name]).mistake is None
        and mark.status in (Status.WRONG.name, Status.ERROR.name)
    ][:MOST_SEARCHES]


def suspects(exercises: Sequence[Exercise], cells: Sequence[str]) -> dict[str, Any]:
    """What the kernel needs, to try edits of her own `cells`. A bare number needs no kernel."""
    found = {}
    for exercise in exercises:
        program = leading_to(exercise.variables, cells)
        if not program.is_bare:
            cases = list(map(encode, exercise.cases)) if isinstance(exercise, Function) else None
            used = list(dict.fromkeys(program.cells))
            found[exercise.name] = {"answers": exercise.variables, "cases": cases, "cells": used}
    return found


def with_slip_named(
    mark: Mark,
    exercise: Any,
    hers: Outcome,
    asked: Mapping[str, Any],
    reported: Any,
    solution: Code,
) -> Mark:
    """The same points, with a message that names the slip if one is proved."""
    program = leading_to(exercise.variables, asked.get("cells", []))
    tried = _trials(reported, program, exercise, hers)
    slip = explain_reported(exercise, hers, program, tried, solution)
    return replace(mark, message=with_slip(mark.message, slip)) if slip else mark


def _trials(reported: Any, program: Program, exercise: Any, hers: Outcome) -> Iterator[Trial]:
    """The kernel's report is not trusted: it can only choose among our words and her own code."""
    nodes, keys = list(program.nodes), right_outcome(exercise).keys()
    try:
        (*_, unedited), *others = reported
        if not has_failed(hers) and Goal(exercise, hers, False).failing(decode(unedited)):
            return  # run again, her code does not give the answer that was marked
        for slip, cost, places, results in others:
            outcome, changes = decode(results), {nodes[place]: None for place in places}
            placed = changes and all(hasattr(node, "lineno") for node in changes)
            if slip in slips.ALL and placed and outcome.keys() == keys and 0 < cost < 10:
                yield Edit(slip, cost, changes), outcome
    except (TypeError, ValueError, LookupError, AttributeError):
        return
