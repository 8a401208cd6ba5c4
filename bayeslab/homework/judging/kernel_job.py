"""What a kernel is asked to run for a submission."""

import re
from collections import defaultdict

from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.assigning.source import Variant
from bayeslab.homework.execution.json_values import encode
from bayeslab.homework.execution.runner import Job
from bayeslab.homework.intake.answers import Layout
from bayeslab.homework.intake.submission import Submission
from bayeslab.homework.notebook_code import bound_names, used_names
from bayeslab.workbook.exercise import Function

RESTORED = "the handout's own cell"
_EMPTY_ID = re.compile(r"""^STUDENT_ID *= *(" *"|' *')""", re.MULTILINE)


def label(position: int) -> str:
    """What messages call a cell. They count from 1, text cells included."""
    return f"cell {position + 1}"


def kernel_job(
    assignment: Assignment, submission: Submission, layout: Layout, variant: Variant
) -> Job:
    """The cells, the answers to collect, and where each answer's own question ends."""
    cells = cells_to_run(assignment, submission)
    answers = {
        name: [encode(case) for case in exercise.cases] if isinstance(exercise, Function) else None
        for exercise in variant.exercises
        for name in exercise.variables
    }
    running, remember = dict(cells), defaultdict(list)
    for name in answers:
        own = [position for position in layout.stretch(name) if label(position) in running]
        if own and any(name in later.text for later in submission.cells[own[-1] + 1 :]):
            remember[label(own[-1])].append(name)
    return Job(cells, answers, dict(remember), [label(position) for position in layout.drawing()])


def cells_to_run(assignment: Assignment, submission: Submission) -> list[tuple[str, str]]:
    """(label, code) for the student's cells, after any of the handout's that went missing."""
    own = [
        (label(position), cell.text.strip("\n"))
        for position, cell in enumerate(submission.cells)
        if cell.kind == "code"
    ]
    present = {text.strip() for _, text in own}
    given = assignment.texts("given")
    lacking = [i for i, text in enumerate(given, start=1) if text.strip() not in present]
    cells = [
        (f"{RESTORED} {i}", assignment.source.personal(text, submission.student_id))
        for i, text in enumerate(given[: max(lacking, default=0)], start=1)
    ]
    figures = {text.strip() for text in assignment.texts("figure")}
    used = {name for _, t in own if t.strip() not in figures for name in used_names(t)}
    filled = f"STUDENT_ID = {submission.student_id!r}"
    for place, text in own:
        if text.strip() not in figures or bound_names(text) & used:
            cells.append((place, _EMPTY_ID.sub(lambda _: filled, text)))
    return cells
