"""How many points an answer earns: all, none, or some by part, case, mistake or follow-through."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from bayeslab._calls import Raised, call
from bayeslab.homework.judging.result import Mark
from bayeslab.homework.questions import Question
from bayeslab.workbook.compare import Match, numbers, same_shape
from bayeslab.workbook.diagnose import quote
from bayeslab.workbook.exercise import MORE_DIGITS, Exercise, Value, Values, by_variable
from bayeslab.workbook.feedback import Status, Verdict

ROUNDING = (
    "A rounded number earns its marks if it is the exact answer, correctly rounded to at least "
    "two significant digits (three for 100 or more; in an array, its largest entry decides). "
    "Where a question states an accuracy, keep to that."
)


def accepts(exercise: Value, answer: Any, target: Any) -> bool:
    """The rule in ROUNDING. It holds even where a known mistake rounds to the same number."""
    return call(exercise.agreement, [answer, target]) in (Match.ROUNDED, Match.CLOSE)


def judge_function(question: Question, results: Sequence[Any], like: Any = None) -> Mark:
    """Mark a function by its results. `like` has the handout's names for its arguments."""
    exercise: Any = question.exercise
    verdict = exercise.judge_results(results, like)
    agreements = exercise.agreements(results)
    if min(agreements, default=Match.CLOSE) >= Match.ROUNDED:
        return _right(question, verdict, f"`{exercise.name}` passed on all its test inputs.")
    # A constant can be the rounding of one result by luck.
    passed = [agreement == Match.CLOSE for agreement in agreements]
    shares = [1.0 if right else _credit(exercise, verdict) for right in passed]
    count = f"It is right on {sum(passed)} of the {len(passed)} test inputs."
    return _in_part(question, verdict, shares, [count] * bool(question.split and any(passed)))


def judge_values(
    question: Question, answers: Mapping[str, Any], solution: Mapping[str, Any]
) -> Mark:
    """Mark any other question, given all the student's answers and the right ones."""
    exercise = question.exercise
    verdict = exercise.check(answers)
    if verdict.status is Status.RIGHT:
        return _right(question, verdict, "")
    if not isinstance(exercise, Value):
        return _in_part(question, verdict, [_credit(exercise, verdict)], [])
    followed = _followed(question, exercise, answers, solution)
    parts = [_part(exercise, name, answers, followed) for name in exercise.variables]
    shares, lines = [share for share, _ in parts], [line for _, line in parts]
    if min(shares) == 1:
        return _right(question, verdict, "\n".join(lines))
    answered = any(answers.get(name, ...) is not ... for name in exercise.variables)
    if answered and (len(parts) > 1 or verdict.mistake is not None):
        explained = verdict.mistake is None or any(verdict.message in line for line in lines)
        message = "\n".join(lines + [verdict.message] * (not explained))
        verdict = Verdict(Status.WRONG, message, verdict.mistake)
    return _in_part(question, verdict, shares, [])


def _part(
    exercise: Value, name: str, answers: Mapping[str, Any], followed: Mapping[str, Any]
) -> tuple[float, str]:
    """The share of its points that one variable earns, and a line on why."""

    def agrees(targets: Mapping[str, Any]) -> bool:
        if isinstance(exercise, Values):
            given = {key: answers.get(key) for key in targets}
            return name in targets and accepts(exercise, given, targets)
        return name in targets and accepts(exercise, answers[name], targets[name])

    if answers.get(name, ...) is ...:
        return 0, f"`{name}` has no answer."
    echo, expected = (
        f"`{name}` is {quote(answers[name])}.",
        by_variable(exercise, exercise.expected),
    )
    if agrees({name: expected[name]}):
        return 1, f"{echo} That is right."
    if name in followed and agrees({name: followed[name]}):
        return 1, f"{echo} That follows rightly from your earlier answer, so it earns its marks."
    for mistake in exercise.mistakes:
        if agrees(by_variable(exercise, mistake.answer)):
            return mistake.credit, f"{echo} {mistake.message}"
    alone = Value(
        name, expected[name], rtol=exercise.rtol, atol=exercise.atol, rounding=exercise.rounding
    )
    message = alone.check(answers).message
    return 0, f"{echo} {message}" if message == MORE_DIGITS else message


def _followed(
    question: Question, exercise: Value, answers: Mapping[str, Any], solution: Mapping[str, Any]
) -> Mapping[str, Any]:
    """What follows from the student's earlier answers, if those have the right form."""
    if question.follow is None:
        return {}
    earlier = []
    for name in inspect.signature(question.follow).parameters:
        answer = answers.get(name, ...)
        given, wanted = numbers(answer), numbers(solution[name])
        if wanted is not None:
            if given is None or not same_shape(given, wanted) or not np.isfinite(given).all():
                return {}
            answer = given.reshape(wanted.shape)[()]
        earlier.append(answer)
    result = None if any(answer is ... for answer in earlier) else call(question.follow, earlier)
    if result is None or isinstance(result, Raised):
        return {}
    found = by_variable(exercise, result)
    return {k: v for k, v in found.items() if (a := numbers(v)) is None or np.isfinite(a).all()}


def _credit(exercise: Exercise, verdict: Verdict) -> float:
    return 0 if verdict.mistake is None else exercise.mistakes[verdict.mistake].credit


def _right(question: Question, verdict: Verdict, otherwise: str) -> Mark:
    message = verdict.message if verdict.status is Status.RIGHT else otherwise
    return Mark(question.points, Status.RIGHT.name, message)


def _in_part(question: Question, verdict: Verdict, shares: list[float], lines: list[str]) -> Mark:
    split = question.split
    if isinstance(split, Mapping):
        split = [split[name] for name in question.exercise.variables]
    share = min(shares)
    if split and len(shares) > 1:
        share = float(np.average(shares, weights=None if split is True else split))
    points = min(round(question.points * share, 2), question.points)
    if points and _credit(question.exercise, verdict):
        lines = [*lines, "That slip costs only a part of the marks."]
    message = verdict.message.replace(MORE_DIGITS, f"That is rounded too far. {ROUNDING}")
    known = "" if verdict.mistake is None else question.exercise.mistakes[verdict.mistake].message
    return Mark(points, verdict.status.name, "\n".join([message, *lines]), verdict.mistake, known)
