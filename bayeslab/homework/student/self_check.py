"""The form of an answer, which is all that a handout knows about it.

A form is a word, a shape such as (2, 2), or a list of options. Handouts already issued hold
these, so their meanings are fixed.
"""

import inspect
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from bayeslab.homework.questions import Question
from bayeslab.workbook.compare import Tolerance, match, numbers, same_shape
from bayeslab.workbook.diagnose import quote, wrong_form
from bayeslab.workbook.exercise import Choice, Function, Value, Values
from bayeslab.workbook.feedback import Note, Status

_INSTANCES: dict[str, Any] = {"number": 0.0, "True or False": True, "text": "", "dict": {}}
_LIMIT = "This confirms only the form. It does not say whether an answer is right."


def forms_of(versions: Sequence[Question]) -> dict[str, Any]:
    """{variable: form}, saying only what holds in all these students' versions of a question."""
    found = [_forms(question) for question in versions]
    agreed = {}
    for variable, form in found[0].items():
        all_forms = [forms[variable] for forms in found]
        if all(f in ("number", "numbers") or isinstance(f, tuple) for f in all_forms):
            shown = versions[0].show_shape and all(f == form for f in all_forms)
            agreed[variable] = form if shown else "numbers"
        else:
            agreed[variable] = form if all(f == form for f in all_forms) else "anything"
    return agreed


def _forms(question: Question) -> dict[str, Any]:
    exercise = question.exercise
    if isinstance(exercise, Function):
        return {exercise.name: "function"}
    if isinstance(exercise, Choice) and exercise.mistakes:
        options = {exercise.expected, *(mistake.answer for mistake in exercise.mistakes)}
        if len(options) > 1 and all(isinstance(option, str) for option in options):
            return {exercise.name: sorted(options)}
    if isinstance(exercise, Values):
        return {variable: _form(value) for variable, value in exercise.expected.items()}
    if isinstance(exercise, Value):
        return {exercise.name: _form(exercise.expected)}
    return dict.fromkeys(exercise.variables, "anything")


def _form(expected: Any) -> Any:
    if isinstance(expected, bool | np.bool_):
        return "True or False"
    if isinstance(expected, str):
        return "text"
    if isinstance(expected, Mapping):
        return "dict"
    array = numbers(expected)
    return "anything" if array is None else array.shape or "number"


def self_check(forms: Mapping[str, Any], namespace: Mapping[str, Any]) -> Note:
    """A line on each answer, and a reminder of how little that confirms."""
    lines, statuses, reminder = [], set(), []
    for name, form in forms.items():
        answer = namespace.get(name, ...)
        if answer is ... or _is_stub(answer):
            lines.append(f"`{name}` has no answer yet.")
            statuses.add(Status.BLANK)
            continue
        problem, reminder = _problem(answer, form), [_LIMIT]
        shown = "a function" if callable(answer) else quote(answer)
        lines.append(f"`{name}` is {shown}. {problem or ''}".strip())
        if problem:
            statuses.add(Status.WRONG)
    text = "\n" + "\n".join([*lines, *reminder])
    if Status.WRONG in statuses:
        return Note("Not the form asked for.", text, Status.WRONG)
    return (
        Note("Not answered yet.", text, Status.BLANK) if statuses else Note("The form fits.", text)
    )


def _is_stub(answer: Any) -> bool:
    try:
        return re.findall(r"^\s*return (\S+)", inspect.getsource(answer), re.MULTILINE) == ["..."]
    except (TypeError, OSError):  # not a function, or one with no source
        return False


def _problem(answer: Any, form: Any) -> str | None:
    if form == "function":
        return None if callable(answer) else "A function is wanted, made with `def`."
    if isinstance(form, list):
        text = answer.strip("(). ") if isinstance(answer, str) else answer
        known = any(match(text, option, Tolerance(0)) for option in form)
        return None if known else f"Choose from {', '.join(map(quote, form))}."
    if isinstance(form, tuple):
        given = numbers(answer)
        if given is not None and not same_shape(given, np.zeros(form)):
            return f"Its shape is {given.shape}, where {form} is wanted."
        return wrong_form(answer, np.zeros(form))
    if form == "numbers":
        return "A list or array of numbers is wanted." if numbers(answer) is None else None
    return wrong_form(answer, _INSTANCES.get(form))
