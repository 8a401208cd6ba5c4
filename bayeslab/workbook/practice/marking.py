"""Judging each part of a practice problem, with the chapters' checks and their search for slips."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.stats import norm

from bayeslab.workbook.compare import Match
from bayeslab.workbook.diagnose import quote
from bayeslab.workbook.exercise import MORE_DIGITS
from bayeslab.workbook.feedback import Status, Verdict
from bayeslab.workbook.practice.typed_answers import Unreadable, read
from bayeslab.workbook.problems.notation import python
from bayeslab.workbook.problems.problem import OPTION, Part, Problem
from bayeslab.workbook.repair.explain import Code, explain
from bayeslab.workbook.repair.telling import RIVAL

FOLLOWS = "Your method is right here, but it starts from a wrong answer above. Correct that first."
WAITING = "This choice is checked when your numbers above it are right."


def marks(problem: Problem, typed: Mapping[str, Any]) -> dict[str, Verdict]:
    """{letter: verdict} for the parts that she answered. One that cannot be judged is blank."""
    verdicts: dict[str, Verdict] = {}
    hers: dict[int, float] = {}  # her wrong numbers, by the terms that they stand for
    numbers_are_right = True
    for part in problem.parts:
        entry, verdict = typed.get(part.letter), Verdict(Status.BLANK, "")
        if entry is not None and entry is not ... and str(entry).strip():
            try:
                answer = read(part, entry)
            except Unreadable as reason:
                verdict = Verdict(Status.BLANK, str(reason))
            else:
                waits = part.kind == OPTION and not numbers_are_right  # so that guessing is no use
                verdict = (
                    Verdict(Status.BLANK, WAITING)
                    if waits
                    else _judged(problem, part, answer, hers)
                )
                if part.is_numeric and verdict.status is Status.WRONG:
                    hers[id(part.expected)] = answer
            verdicts[part.letter] = verdict
        numbers_are_right &= not part.is_numeric or verdict.status is Status.RIGHT
    return verdicts


def _judged(problem: Problem, part: Part, answer: Any, hers: Mapping[int, float]) -> Verdict:
    exercise, namespace = part.exercise, {part.letter: answer}
    verdict = exercise.check(namespace)
    is_rounded = (
        verdict.status is Status.RIGHT
        and exercise.agreement(answer, exercise.expected) < Match.CLOSE
    )
    if is_rounded or verdict.message == MORE_DIGITS:
        return Verdict(Status.BLANK, MORE_DIGITS)
    echo = f"`{part.letter}` is {quote(answer)}."
    said = f"You gave {quote(answer)}." * part.is_numeric
    verdict = replace(verdict, message=verdict.message.replace(echo, said).strip())
    if verdict.status is Status.RIGHT or not part.is_numeric:
        return verdict
    if hers and exercise.agreement(answer, part.expected.value_if(hers)) is Match.CLOSE:
        return Verdict(Status.WRONG, FOLLOWS)
    if verdict.mistake is None and not hers:  # one search, for the first wrong number
        solution = Code([python(part.expected, part.letter)], {"np": np, "norm": norm})
        question = f"*\n{problem.story} {part.question}"
        slip = explain(exercise, Code([], namespace), solution, question)
        if slip and RIVAL not in slip:  # with small, round numbers, many slips match by luck
            guess = slip.replace(
                f"gives your `{part.letter}`.", "would give it, though that may be a coincidence."
            )
            return replace(verdict, message=f"{verdict.message} {guess}")
    return verdict
