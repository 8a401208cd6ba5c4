"""Marking one submission. Its code runs in a kernel, and is judged here, outside it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.assigning.source import Variant, is_solved, quietly
from bayeslab.homework.blocks import as_read, png
from bayeslab.homework.execution import figures
from bayeslab.homework.execution.json_values import decode, function_result
from bayeslab.homework.execution.protocol import EARLIER
from bayeslab.homework.execution.runner import Job, Limits, Run, run
from bayeslab.homework.intake.answers import Layout
from bayeslab.homework.intake.submission import LONGEST_OUTPUT, Submission
from bayeslab.homework.judging import troubles
from bayeslab.homework.judging.credit import judge_function, judge_values
from bayeslab.homework.judging.kernel_job import RESTORED, kernel_job, label
from bayeslab.homework.judging.result import Exhibits, Mark, Result, answer_print
from bayeslab.homework.judging.slips import suspects, unexplained, with_slip_named
from bayeslab.homework.notebook_code import bound_names
from bayeslab.homework.questions import Question
from bayeslab.homework.student.ids import canonical_id
from bayeslab.workbook.derivation.exercise import Derivation
from bayeslab.workbook.diagnose import code, quote
from bayeslab.workbook.exercise import Exercise, Function
from bayeslab.workbook.feedback import Status
from bayeslab.workbook.repair.explain import Code

NO_ID = "missing ID: STUDENT_ID is empty"


def mark(assignment: Assignment, submission: Submission, limits: Limits) -> tuple[Result, Exhibits]:
    """Mark a submission against the numbers of the ID that is typed in it."""
    if problem := submission.problem or _foreign(assignment, submission):
        return Result(review=[problem]), Exhibits()
    layout = Layout(submission, assignment.handout)
    result, exhibits = Result(review=_doubts(assignment, submission), ours=True), Exhibits()
    outcome, variant = Run(), None
    try:
        variant = assignment.source.solve(submission.student_id) if submission.student_id else None
    except ValueError as error:
        result.review.append(f"the assignment itself fails ({code(str(error))})")
    if variant:
        job = kernel_job(assignment, submission, layout, variant)
        outcome = _run_and_judge(assignment, variant, layout, job, limits, result)
        with quietly():
            exhibits = _exhibits(variant, layout, outcome)
    drawn = {
        i: outcome.pictures[label(i)] for i in layout.drawing() if label(i) in outcome.pictures
    }
    for name in layout.by_hand_names:
        exhibits.troubles[name] = troubles.failures_in(name, layout, outcome)
        exhibits.answers[name] = blocks = layout.by_hand(name, drawn)
        result.written[name] = "\n\n".join(
            "[a picture]" if block.kind == "picture" else block.text for block in blocks
        )
    for name, blocks in exhibits.answers.items():
        result.prints[name] = answer_print(blocks, result.marks.get(name))
    return result, exhibits


def _run_and_judge(
    assignment: Assignment,
    variant: Variant,
    layout: Layout,
    job: Job,
    limits: Limits,
    result: Result,
) -> Run:
    """The marks are settled before the kernel is told which answers to look into."""
    given = {text.strip() for text in assignment.texts("given")}
    own = [text for place, text in job.cells if text.strip() not in given and RESTORED not in place]
    asked: dict[str, Any] = {}

    def settle(outcome: Run) -> dict[str, Any]:
        with quietly():
            _judge_all(variant, layout, job.cells, outcome, result)
            with suppress(RecursionError):  # code too deep to search still keeps its marks
                asked.update(suspects(unexplained(variant, result.marks), own))
        return asked

    outcome = run(job, assignment.source.files, limits, settle)
    if not result.marks:  # no attempt ran to its end
        settle(outcome)
    solved = [cell.text for cell in assignment.source.cells if is_solved(cell)]
    with quietly():
        for exercise in unexplained(variant, result.marks):
            if hers := _answer(exercise, outcome):
                name = exercise.name
                cells = [text for text in solved if bound_names(text) & {*exercise.variables}]
                result.marks[name] = with_slip_named(
                    result.marks[name],
                    exercise,
                    hers,
                    asked.get(name, {}),
                    outcome.trials.get(name),
                    Code(cells, variant.namespace),
                )
    return outcome


def _answer(exercise: Exercise, outcome: Run) -> dict[str, Any] | None:
    """Her answer by variable, or by test input; None if it did not come back whole."""
    try:
        if isinstance(exercise, Function):
            results = outcome.results[exercise.name]
            return {str(i): function_result(results[i]) for i in range(len(exercise.cases))}
        return {name: decode(outcome.values[name]) for name in exercise.variables}
    except (LookupError, TypeError):
        return None


def _judge_all(
    variant: Variant, layout: Layout, cells: list[tuple[str, str]], outcome: Run, result: Result
) -> None:
    """Fill in the marks, and what the student and the instructor should know about them."""
    final = {name: decode(value) for name, value in outcome.values.items()}
    doubts, lost = [], False
    for question in (q for q in variant.questions if isinstance(q, Question)):
        found = _judge(question, variant, layout, outcome, final)
        if found.points < question.points:
            sooner = _judge(question, variant, layout, outcome, final, EARLIER)
            if sooner.points > found.points:
                names = " or ".join(map(code, question.exercise.variables))
                doubts.append(f"a later cell changes {names}, which was marked as it stood before")
                remark = "A later cell changes this answer. It was marked as it stood before."
                found = replace(sooner, message=f"{sooner.message}\n{remark}")
        if found.points < question.points:
            lost = True
            doubts += _never_run(question, found, layout)
        result.marks[question.name] = found
    result.hindered, result.notes = bool(outcome.obstacles), troubles.notes(outcome)
    if lost:
        doubts += troubles.doubts(cells, outcome)
    result.review += doubts[: troubles.MOST_NOTES]


def _judge(
    question: Question,
    variant: Variant,
    layout: Layout,
    outcome: Run,
    final: dict[str, Any],
    when: str = "",
) -> Mark:
    """Mark the answer as it stands at the end, or as it stood EARLIER."""
    exercise = question.exercise
    if isinstance(exercise, Function) and when + exercise.name in outcome.results:
        try:
            results = [function_result(data) for data in outcome.results[when + exercise.name]]
            return judge_function(question, results, variant.namespace[exercise.name])
        except Exception:  # results so odd that even comparing them fails
            return Mark(0, Status.WRONG.name, f"`{exercise.name}` gives the wrong kind of result.")
    own = {name: final[when + name] for name in exercise.variables if when + name in final}
    if own:
        return judge_values(question, final | own, variant.namespace)
    name = exercise.variables[0]
    if problem := outcome.obstacles.get(f"`{name}`"):
        return Mark(0, Status.ERROR.name, f"`{name}` could not be tested: {code(problem)}.")
    status = Status.ERROR if troubles.failures_in(name, layout, outcome) else Status.BLANK
    return Mark(0, status.name, f"Run from top to bottom, the notebook never sets `{name}`.")


def _never_run(question: Question, found: Mark, layout: Layout) -> Iterator[str]:
    for name in question.exercise.variables:
        if found.mistake is None and (position := layout.in_text(name)) is not None:
            yield f"{label(position)} sets `{name}`, but is a text cell and was not run"
            return


def _exhibits(variant: Variant, layout: Layout, outcome: Run) -> Exhibits:
    exhibits = Exhibits(numbers=[text[:LONGEST_OUTPUT] for text in variant.printed])
    for exercise in variant.exercises:
        exhibits.answers[exercise.name] = layout.code_for(exercise.variables)
        exhibits.troubles[exercise.name] = troubles.explanations(
            exercise.variables[0], layout, outcome
        )
        for name in () if isinstance(exercise, Function) else exercise.variables:
            hers = decode(outcome.values[name]) if name in outcome.values else ...
            right = quote(variant.namespace[name])
            exhibits.values[name] = ["none" if hers is ... else quote(hers), right]
            if isinstance(exercise, Derivation):
                exhibits.answers[name] += as_read(exercise.check({name: hers}).steps)
    for name, picture in figures.pictures(variant.plots):
        exhibits.model_plots.setdefault(name, []).append(png(picture))
    return exhibits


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
        doubts.append(NO_ID)
    if len(set(map(canonical_id, submission.ids))) > 1:
        doubts.append("it holds several student IDs, and was marked for the last")
    if submission.stamps - {(assignment.source.name, assignment.source.salt)}:
        doubts.append(
            "its salt is not this handout's (an earlier year's, or edited), "
            "and it was marked against this handout's numbers"
        )
    return doubts
