"""What a handout may say about the form of each answer, without giving it away."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from bayeslab.homework.questions import Question
from bayeslab.homework.student.answer_form import NUMERIC, Form
from bayeslab.homework.student.derivation_form import derivation_form
from bayeslab.workbook.compare import numbers
from bayeslab.workbook.derivation.exercise import Derivation
from bayeslab.workbook.exercise import Choice, Function, Value, Values

LONGEST_INPUTS = 400  # characters, of the inputs on which the self-check tries a function


def forms_of(versions: Sequence[Question]) -> dict[str, Any]:
    """{variable: form}, saying only what holds in all these students' versions of a question."""
    question, found = versions[0], [_forms(version) for version in versions]
    named = question.probability
    return {
        variable: _agreed(
            [forms[variable] for forms in found],
            question.show_shape,
            named if isinstance(named, bool) else variable in named,
        ).written()
        for variable in found[0]
    }


def _agreed(forms: list[Form], show_shape: bool, probability: bool) -> Form:
    first = forms[0]
    same = all(
        (f.kind, f.shape, f.options) == (first.kind, first.shape, first.options) for f in forms
    )
    if not all(form.kind in NUMERIC for form in forms):
        return first if same else Form("anything", arguments=first.arguments)
    if show_shape and not any(form.shape for form in forms):
        kind = "probability" if probability else first.kind if same else "number"
    else:
        kind = "probabilities" if probability else "numbers"
    digits = max(form.digits or 0 for form in forms) or None
    return replace(
        first, kind=kind, shape=first.shape if same and show_shape else None, digits=digits
    )


def _forms(question: Question) -> dict[str, Form]:
    exercise = question.exercise
    if isinstance(exercise, Function):
        return {exercise.name: _function_form(exercise)}
    if isinstance(exercise, Derivation):
        return {exercise.name: Form(derivation_form(exercise))}
    if isinstance(exercise, Choice) and exercise.mistakes:
        options = {exercise.expected, *(mistake.answer for mistake in exercise.mistakes)}
        if len(options) > 1 and all(isinstance(option, str) for option in options):
            return {exercise.name: Form("text", options=tuple(sorted(options)))}
    if isinstance(exercise, Value):
        parts = (
            exercise.expected
            if isinstance(exercise, Values)
            else {exercise.name: exercise.expected}
        )
        return {
            variable: replace(_form(value), digits=_digits(value, exercise))
            for variable, value in parts.items()
        }
    return dict.fromkeys(exercise.variables, Form("anything"))


def _function_form(exercise: Function) -> Form:
    """With the largest test case that can be typed on a few lines."""
    found = []
    for case, result in zip(exercise.cases, exercise.results(exercise.reference), strict=True):
        typed = (
            f"array({v.tolist()})" if isinstance(v, np.ndarray) else repr(_plain(v)) for v in case
        )
        form = Form("anything") if exercise.canonical else _form(result)
        form = replace(form, arguments=", ".join(typed))
        try:
            kept = [np.shape(v) for v in form.inputs() if isinstance(v, np.ndarray)]
        except (ValueError, SyntaxError, IndexError):  # a table, say
            continue
        faithful = kept == [v.shape for v in case if isinstance(v, np.ndarray)]
        if faithful and len(str(form.arguments)) <= LONGEST_INPUTS:
            found.append(form)
    return max(found, key=lambda form: len(str(form.arguments)), default=Form("function"))


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value


def _form(expected: Any) -> Form:
    if isinstance(expected, bool | np.bool_):
        return Form("True or False")
    if isinstance(expected, str):
        return Form("text")
    if isinstance(expected, Mapping):
        return Form("dict")
    array = numbers(expected)
    if array is None or np.isnan(array).any():
        return Form("anything")
    if array.shape:
        return Form("numbers", array.shape)
    return Form("whole number" if isinstance(expected, int | np.integer) else "number")


def _digits(expected: Any, exercise: Value) -> int | None:
    """How many significant digits keep rounding within the tolerance, if it must stay there."""
    array = numbers(expected)
    if exercise.rounding or array is None or np.asarray(expected).dtype.kind != "f":
        return None
    sizes = np.abs(array[np.isfinite(array) & (array != 0)])
    allowed = np.maximum(exercise.atol + exercise.rtol * sizes, 1e-15 * sizes)
    needed = np.floor(np.log10(sizes)) + 1 + np.log10(0.5 / allowed)
    return math.ceil(needed.max(initial=1))
