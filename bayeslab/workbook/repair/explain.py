"""From a wrong answer and its code, to a few sentences on the slip."""

import ast
import re
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeGuard

from bayeslab.workbook.exercise import Choice, Example, Exercise, Function, Value, Values
from bayeslab.workbook.repair.belief import Finding, believed
from bayeslab.workbook.repair.edits import Edit
from bayeslab.workbook.repair.goal import ExampleGoal, Goal
from bayeslab.workbook.repair.program import Program, leading_to
from bayeslab.workbook.repair.running import Outcome, Runner
from bayeslab.workbook.repair.scratch import Refused, apart
from bayeslab.workbook.repair.search import (
    Trial,
    confirmed,
    edits_of,
    has_failed,
    transplants,
    trials,
    unreached,
)
from bayeslab.workbook.repair.slips import SPREAD
from bayeslab.workbook.repair.telling import in_her_code, in_the_solution, never_used

SECONDS = 1.5  # for a search
_PATIENCE = SECONDS + 0.3  # if one call into a library holds it up


@dataclass(frozen=True)
class Code:
    """Cells in the order in which they ran, and the variables that they may use."""

    cells: Sequence[str]
    variables: Mapping[str, Any]
    given: Collection[str] = ()  # the cells that are not to be edited

    def runner(self, exercise: Exercise, deadline: float) -> Runner:
        cases = exercise.cases if isinstance(exercise, Function) else None
        program = leading_to(exercise.variables, self.cells, self.given)
        return Runner(program, self.variables, exercise.variables, cases, deadline)

    def checked(self, exercise: Exercise, deadline: float) -> Runner | None:
        """As `runner`; but with no code, if run again it does not give the answer that stands.

        It is None if the answer fails here for a reason that may not be hers.
        """
        own = self.runner(exercise, deadline)
        stands = Code([], self.variables).runner(exercise, deadline)
        if has_failed(stands.unedited):
            errors = [[getattr(v, "kind", "") for v in r.unedited.values()] for r in (own, stands)]
            is_hers = errors[0] == errors[1] and Refused.__name__ not in errors[0]
            return own if is_hers or not has_failed(own.unedited) else None
        measure = exercise if is_searchable(exercise) else Value(exercise.name, None)
        differs = Goal(measure, stands.unedited, rounded=False).failing(own.unedited)
        return stands if differs else own


def right_outcome(exercise: Value | Function) -> Outcome:
    """What a right answer gives."""
    if isinstance(exercise, Function):
        return {str(i): result for i, result in enumerate(exercise.results(exercise.reference))}
    return (
        dict(exercise.expected)
        if isinstance(exercise, Values)
        else {exercise.name: exercise.expected}
    )


def is_searchable(exercise: Exercise) -> TypeGuard[Value | Function]:
    """Whether there is one right result to search for, and it is not one of a few options."""
    return isinstance(exercise, Value | Function) and not isinstance(exercise, Choice)


def explain(
    exercise: Exercise,
    hers: Code,
    solution: Code,
    question: str = "",
    stopped: bool = False,
    known: bool = False,
) -> str | None:
    """Name the slip in her answer, if an edit of her code or of the solution proves one.

    If her cell `stopped` with an error, the variables do not hold her answer. If it matches a
    `known` mistake, only a common slip is looked for, which may be the true cause.
    """

    def search() -> str | None:
        deadline = time.monotonic() + SECONDS
        own = hers.runner(exercise, deadline) if stopped else hers.checked(exercise, deadline)
        if own is None or (stopped and not has_failed(own.unedited)):
            return None
        if isinstance(exercise, Example):
            # A square or a root moves a number so far that it often meets a loose demand by luck.
            slip = _common_slip(own, ExampleGoal(exercise), dearest=2.3)
            return None if slip and SPREAD in slip else slip
        assert is_searchable(exercise)
        if known:
            own.deadline -= SECONDS / 2
            goal = Goal(exercise, right_outcome(exercise), rounded=False)
            return _common_slip(own, goal, dearest=1.5) or never_used(own.program)
        return _explain(exercise, own, solution.runner(exercise, deadline), _words(question))

    is_worth_it = is_searchable(exercise) or isinstance(exercise, Example)
    return apart(search, _PATIENCE) if is_worth_it else None


def _common_slip(own: Runner, goal: Goal, dearest: float) -> str | None:
    if own.program.is_bare:
        return None
    edits = [edit for edit in edits_of(own, own.observe(), (), True, set()) if edit.cost <= dearest]
    found = believed(trials(own, edits, goal), goal, own.unedited)
    is_sure = _is_whole(found) and not found[0].rival and not found[0].edit.also
    return in_her_code(found[0], own.program) if is_sure else None


def _explain(
    exercise: Value | Function, own: Runner, model: Runner, words: list[ast.AST]
) -> str | None:
    goal, deadline = Goal(exercise, right_outcome(exercise), rounded=False), own.deadline
    hers, crashed = own.program, has_failed(own.unedited)
    bare, sound = hers.is_bare and not crashed, not goal.failing(model.unedited)
    failing = goal.failing(own.unedited)[: 1 if goal.is_function else None]
    values = {} if bare else own.observe(failing)
    right = model.observe(failing) if sound else {}

    def repairs(edits: Sequence[Edit], share_of_time: float) -> list[Finding]:
        own.deadline = deadline - (1 - share_of_time) * SECONDS
        return believed(trials(own, edits, goal), goal, own.unedited)

    placed, undone, made = [], [], []
    if not bare:
        placed = repairs(transplants(hers, values, model.program, right), 0.3)
        trusted = confirmed(hers, values, right) | (set() if crashed else unreached(hers, values))
        if _is_whole(placed):  # look there first
            (node, *_) = placed[0].edit.changes
            trusted |= hers.nodes.keys() - hers.feeding(node) - {*hers.ancestors(node)}
        edits = edits_of(own, values, [*model.program.nodes, *words], True, trusted)
        undone = repairs(edits, 1 if crashed else 0.75)
    if not undone and (unused := never_used(hers)):
        return "\n".join([unused, *(in_her_code(finding, hers) for finding in placed)])
    if sound and not crashed and not _is_whole(undone):
        known = words if bare else [*hers.nodes, *words]
        edits = edits_of(model, right, known, False, confirmed(model.program, right, values))
        made = _imitations(exercise, own.unedited, model, edits, undone)
    return _told(undone or placed, hers, made, model)


def explain_reported(
    exercise: Value | Function,
    hers: Outcome,
    program: Program,
    tried: Iterable[Trial],
    solution: Code,
) -> str | None:
    """As `explain`, where her `program` and its edits were run in another process."""

    def search() -> str | None:
        goal = Goal(exercise, right_outcome(exercise), rounded=False)
        undone, made = believed(tried, goal, hers), []
        model = solution.runner(exercise, time.monotonic() + SECONDS / 2)
        if not _is_whole(undone) and not has_failed(hers) and not goal.failing(model.unedited):
            edits = edits_of(model, model.observe(), list(program.nodes), False, set())
            made = _imitations(exercise, hers, model, edits, undone)
        return _told(undone, program, made, model)

    return apart(search, _PATIENCE)


def _is_whole(findings: Sequence[Finding]) -> bool:
    return any(finding.whole for finding in findings)


def _imitations(
    exercise: Value | Function,
    hers: Outcome,
    model: Runner,
    edits: Sequence[Edit],
    known: Sequence[Finding],
) -> list[Finding]:
    """The edits that make the worked solution give those of her results that are not `known`."""
    goal = Goal(exercise, hers, rounded=True)
    found = believed(trials(model, edits, goal), goal, model.unedited) if goal.is_telling else []
    return [one for one in found if not any(one.parts & other.parts for other in known)]


def _told(undone: list[Finding], hers: Program, made: list[Finding], model: Runner) -> str | None:
    lines = [in_her_code(finding, hers) for finding in undone]
    return "\n".join([*lines, *(in_the_solution(finding, model) for finding in made)]) or None


def _words(question: str) -> list[ast.AST]:
    """The numbers and names that a question mentions."""
    found = re.findall(r"(?<![\w.])(\d+(?:\.\d+)?)(\\?%)?", question.partition("*\n")[2])
    return [
        *(
            ast.Constant(float(n) / 100 if percent else ast.literal_eval(n.lstrip("0") or "0"))
            for n, percent in found
        ),
        *(ast.Name(name) for name in re.findall(r"`(\w+)", question)),
    ]
