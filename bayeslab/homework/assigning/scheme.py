"""Faults in an author's marking scheme, found before any student meets them."""

import inspect
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from bayeslab._calls import Raised, call
from bayeslab.homework.assigning.answer_forms import forms_of
from bayeslab.homework.assigning.source import Variant, quietly
from bayeslab.homework.judging.credit import accepts, judge_function, judge_values
from bayeslab.homework.questions import Question
from bayeslab.homework.student.self_check import MISSHAPEN, examine
from bayeslab.workbook.exercise import Function, Value, Values


def require_sound_scheme(variant: Variant) -> None:
    """Refuse partial credit that cannot work as written, and a form that the solution lacks."""
    asked: list[str] = []
    for question in variant.questions:
        if isinstance(question, Question):
            with quietly():
                problem = next(_problems(question, asked, variant.namespace), None)
            if problem:
                raise ValueError(f"In the question {question.name}, {problem}")
            if not isinstance(question.exercise, Function):
                asked += question.exercise.variables


def _problems(question: Question, asked: list[str], solution: Mapping[str, Any]) -> Iterator[str]:
    exercise = question.exercise
    if not all(0 <= mistake.credit < 1 for mistake in exercise.mistakes):
        yield "a mistake's credit is a fraction of the points. Give a number from 0 to below 1."
    if question.split:
        yield from _split_problems(question)
    if question.follow:
        yield from _follow_problems(question, question.follow, asked, solution)
    if question.probability:
        named = () if question.probability is True else question.probability
        if not set(named) <= set(exercise.variables):
            yield f"probability= must be True, or a list from {', '.join(exercise.variables)}."
        for name, form in forms_of([question]).items():
            heading, line = examine(name, form, solution)
            if heading == MISSHAPEN:
                yield f"the solution is no probability. {line} Leave probability= out."


def _split_problems(question: Question) -> Iterator[str]:
    exercise, split = question.exercise, question.split
    if isinstance(exercise, Values):
        fits = isinstance(split, Mapping) and split.keys() == set(exercise.variables)
        wanted = f"a dict with a weight for each of {', '.join(exercise.variables)}"
    elif isinstance(exercise, Function):
        fits = isinstance(split, list | tuple) and len(split) == len(exercise.cases)
        wanted = f"a list of {len(exercise.cases)} weights, one for each case"
    else:
        yield "there are no parts or cases to split the points among. Use Values or Function."
        return
    if not isinstance(split, bool):
        weights = list(split.values() if isinstance(split, Mapping) else split)
        numeric = all(isinstance(w, int | float) and 0 <= w < np.inf for w in weights)
        if not (fits and numeric and any(weights)):
            yield f"split= must be True, or {wanted}. No weight may be negative."


def _follow_problems(
    question: Question, follow: Any, asked: list[str], solution: Mapping[str, Any]
) -> Iterator[str]:
    exercise, names = question.exercise, list(inspect.signature(follow).parameters)
    if not isinstance(exercise, Value):
        yield "follow= needs a Value, Values or Choice. Leave it out."
        return
    known = [*asked, *(exercise.variables if isinstance(exercise, Values) else ())]
    if not names or not set(names) <= set(known):
        yield f"name the parameters of follow= after earlier answers: {', '.join(known)}."
        return
    result = call(follow, [solution[name] for name in names])
    if isinstance(result, Raised):
        yield f"follow= fails on the right answers, with {result.kind}: {result.message}."
    elif isinstance(exercise, Values) and not (
        isinstance(result, Mapping) and result and result.keys() <= {*exercise.variables} - {*names}
    ):
        yield "follow= must return a dict of the parts that follow, without those that it uses."
    elif not accepts(exercise, exercise.expected, result):
        yield "follow= must turn the right earlier answers into the right answer. Make them agree."


def confusions(variant: Variant) -> Iterator[str]:
    """A sentence on each known mistake that would not get its own message."""
    for question in (q for q in variant.questions if isinstance(q, Question)):
        exercise = question.exercise
        for index, mistake in enumerate(exercise.mistakes):
            with quietly():
                if isinstance(exercise, Function):
                    found = judge_function(question, exercise.results(mistake.answer))
                else:
                    several = exercise.variables != (exercise.name,)
                    wrong = mistake.answer if several else {exercise.name: mistake.answer}
                    found = judge_values(question, variant.namespace | wrong, variant.namespace)
            if found.mistake != index:
                other = "the right answer" if found.status == "RIGHT" else "another"
                yield f"mistake {index + 1} of {exercise.name} is not told apart from {other}"
