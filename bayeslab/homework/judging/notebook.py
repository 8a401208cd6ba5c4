"""Marking one submission. Its code runs in a kernel, and is judged here, outside it."""

import re
from dataclasses import dataclass, field
from typing import Any

from bayeslab._calls import Raised
from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.assigning.handout import PLACEHOLDER
from bayeslab.homework.assigning.source import quietly
from bayeslab.homework.execution.json_values import decode, encode
from bayeslab.homework.execution.runner import Limits, Run, run
from bayeslab.homework.intake.submission import Submission, written_answers
from bayeslab.homework.notebook_code import bound_names, used_names
from bayeslab.homework.questions import Question
from bayeslab.homework.student.draws import canonical_id
from bayeslab.workbook.diagnose import code
from bayeslab.workbook.exercise import Exercise, Function
from bayeslab.workbook.feedback import Status, Verdict

MOST_NOTES = 10
_RESTORED = "the handout's own cell"
_EMPTY_ID = re.compile(r"""^STUDENT_ID *= *(" *"|' *')""", re.MULTILINE)
_UNDEFINED = re.compile(r"NameError: name '(\w+)'")


@dataclass(frozen=True)
class Mark:
    """The points for one question. `status` names a `Status`; the rest is as in `Verdict`."""

    points: float
    status: str
    message: str
    mistake: int | None = None


@dataclass
class Result:
    """All that grading found in one file. With no `marks`, it could not be marked."""

    marks: dict[str, Mark] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    review: list[str] = field(default_factory=list)  # why the instructor should look
    notes: list[str] = field(default_factory=list)  # what went wrong as it ran
    ours: bool = False  # whether it is a readable answer to this assignment
    hindered: bool = False  # whether other limits might give another result

    @property
    def points(self) -> float:
        """The sum of the marks."""
        return sum(mark.points for mark in self.marks.values())


def mark(assignment: Assignment, submission: Submission, limits: Limits) -> Result:
    """Mark a submission against the numbers of the ID that is typed in it."""
    if problem := submission.problem or _foreign(assignment, submission):
        return Result(review=[problem])
    names = [role.split()[1] for role, _ in assignment.handout if role.startswith("written ")]
    written = written_answers(submission, names, assignment.texts("text"), PLACEHOLDER)
    result = Result(written=written, review=_doubts(assignment, submission), ours=True)
    if not submission.student_id:
        return result
    try:
        variant = assignment.source.solve(submission.student_id)
    except ValueError as error:
        result.review.append(f"the assignment itself fails ({code(str(error))})")
        return result
    wanted = {
        name: [encode(case) for case in exercise.cases] if isinstance(exercise, Function) else None
        for exercise in variant.exercises
        for name in exercise.variables
    }
    cells = cells_to_run(assignment, submission)
    outcome = run(cells, wanted, limits)
    result.hindered = bool(outcome.obstacles)
    questions = [question for question in variant.questions if isinstance(question, Question)]
    for question in questions:
        with quietly():
            verdict = _judge(question.exercise, outcome)
        points = question.points if verdict.status is Status.RIGHT else 0
        result.marks[question.name] = Mark(
            points, verdict.status.name, verdict.message, verdict.mistake
        )
    obstacles = [f"in {place}, {code(what)}" for place, what in outcome.obstacles.items()]
    errors = [f"in {p}, {code(e)}" for p, e in outcome.errors.items() if _RESTORED not in p]
    result.notes = [f"I{note[1:]}." for note in [*obstacles, *errors][:MOST_NOTES]]
    if not all(m.points for m in result.marks.values()):
        result.review += [*obstacles, *_out_of_order(cells, outcome.errors)][:MOST_NOTES]
    return result


def _foreign(assignment: Assignment, submission: Submission) -> str | None:
    """Why this is not an answer to the assignment, if it is not."""
    name, names = assignment.source.name, {name for name, _ in submission.stamps}
    if names and name not in names:
        return f"wrong assignment: this is {code(min(names))}, not {name}"
    asked = set().union(*map(bound_names, assignment.texts("answer")))
    code_cells = (cell.text for cell in submission.cells if cell.kind == "code")
    if not names and not any(asked & bound_names(text) for text in code_cells):
        return f"wrong assignment: it has none of the answer cells of {name}"
    return None


def _doubts(assignment: Assignment, submission: Submission) -> list[str]:
    doubts = []
    if not submission.ids:
        doubts.append("missing ID: STUDENT_ID is empty")
    if len(set(map(canonical_id, submission.ids))) > 1:
        doubts.append("it holds several student IDs, and was marked for the last")
    if submission.stamps - {(assignment.source.name, assignment.source.salt)}:
        doubts.append(
            "its salt is not this handout's (an earlier year's, or edited), "
            "and it was marked against this handout's numbers"
        )
    return doubts


def cells_to_run(assignment: Assignment, submission: Submission) -> list[tuple[str, str]]:
    """(label, code) for the student's cells, after any of the handout's that went missing."""
    own = [
        (f"cell {number}", cell.text.strip("\n"))
        for number, cell in enumerate(submission.cells, start=1)
        if cell.kind == "code"
    ]
    present = {text.strip() for _, text in own}
    given = assignment.texts("given")
    lacking = [i for i, text in enumerate(given, start=1) if text.strip() not in present]
    cells = [
        (f"{_RESTORED} {i}", assignment.source.personal(text, submission.student_id))
        for i, text in enumerate(given[: max(lacking, default=0)], start=1)
    ]
    figures = {text.strip() for text in assignment.texts("figure")}
    used = {name for _, t in own if t.strip() not in figures for name in used_names(t)}
    filled = f"STUDENT_ID = {submission.student_id!r}"
    for label, text in own:
        if text.strip() not in figures or bound_names(text) & used:
            cells.append((label, _EMPTY_ID.sub(lambda _: filled, text)))
    return cells


def _out_of_order(cells: list[tuple[str, str]], errors: dict[str, str]) -> list[str]:
    """Cells that need a later one, and so may have worked in the order the student ran them."""
    first = {name: i for i, (_, text) in [*enumerate(cells)][::-1] for name in bound_names(text)}
    return [
        f"{label} uses `{found[1]}`, which only a later cell sets"
        for i, (label, _) in enumerate(cells)
        if (found := _UNDEFINED.match(errors.get(label, ""))) and first.get(found[1], -1) > i
    ]


def _judge(exercise: Exercise, outcome: Run) -> Verdict:
    if isinstance(exercise, Function) and exercise.name in outcome.results:
        try:
            return exercise.judge_results([_result(r) for r in outcome.results[exercise.name]])
        except Exception:  # results so odd that even comparing them fails
            return Verdict(Status.WRONG, f"`{exercise.name}` gives the wrong kind of result.")
    for name in exercise.variables:
        if problem := outcome.obstacles.get(f"`{name}`"):
            return Verdict(Status.ERROR, f"`{name}` could not be tested: {code(problem)}.")
        if name not in outcome.values:
            status = Status.ERROR if outcome.errors or outcome.obstacles else Status.BLANK
            return Verdict(status, f"Run from top to bottom, the notebook never sets `{name}`.")
    return exercise.check({name: decode(outcome.values[name]) for name in exercise.variables})


def _result(data: dict[str, Any]) -> Any:
    return Raised(*map(str, data["raised"])) if "raised" in data else decode(data["value"])
