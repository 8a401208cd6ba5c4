"""The check under each answer of a handout. It knows forms, and no answer."""

import inspect
import io
import re
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from typing import Any

import numpy as np

from bayeslab._arrays import Floats
from bayeslab._calls import Raised, call
from bayeslab.homework.notebook_code import bound_names
from bayeslab.homework.student.answer_form import NUMERIC, Form
from bayeslab.homework.student.derivation_form import read_derivation
from bayeslab.workbook.clues import wrong_form
from bayeslab.workbook.compare import Tolerance, match, numbers, same_shape
from bayeslab.workbook.diagnose import code, quote
from bayeslab.workbook.feedback import Note, Status

ONLY_THE_FORM = "This confirms only the form. It does not say whether an answer is right."
# What can be said of an answer, the gravest first.
MISSHAPEN, UNANSWERED, SHORT, FITS = HEADINGS = (
    "Not the form asked for.",
    "Not answered yet.",
    "Check the digits.",
    "The form fits.",
)
FUNCTION = "a function"
_STATUSES = {MISSHAPEN: Status.WRONG, UNANSWERED: Status.BLANK, SHORT: Status.WRONG, FITS: None}
_INSTANCES: dict[str, Any] = {"True or False": True, "text": "", "dict": {}}


def self_check(
    forms: Mapping[str, Any], namespace: Mapping[str, Any], warnings: Sequence[str] = ()
) -> Note:
    """A line on each answer, and a reminder of how little that confirms."""
    found = [examine(name, form, namespace) for name, form in forms.items()]
    headings = {heading for heading, _ in found}
    lines = [line for _, line in found] + [ONLY_THE_FORM] * bool(headings - {UNANSWERED})
    heading = min(headings, key=HEADINGS.index, default=FITS)
    derivations = (read_derivation(namespace.get(name), form) for name, form in forms.items())
    steps = tuple(step for each in derivations if each for step in each.steps)
    if warnings:
        return Note("Check your numbers.", "\n".join([*warnings, *lines]), Status.WRONG)
    return Note(heading, "\n" + "\n".join(lines), _STATUSES[heading], steps=steps)


def examine(name: str, described: Any, namespace: Mapping[str, Any]) -> tuple[str, str]:
    """One of the HEADINGS, and a line about the answer."""
    form, answer = Form.read(described), namespace.get(name, ...)
    unanswered = UNANSWERED, f"`{name}` has no answer yet."
    if answer is ... or _is_stub(answer):
        return unanswered
    if derivation := read_derivation(answer, described):
        if derivation.problem:
            return MISSHAPEN, f"`{name}`: {derivation.problem}"
        return (FITS, f"Every line of `{name}` can be read.") if derivation.steps else unanswered
    line = f"`{name}` is {FUNCTION if callable(answer) else quote(answer)}."
    if form.arguments is not None and callable(answer):
        with redirect_stdout(io.StringIO()):
            answer = call(answer, form.inputs())
        line = f"On the inputs in the check, `{name}` "
        if isinstance(answer, Raised):
            where = f" in the line {code(answer.line)}" if answer.line else ""
            return MISSHAPEN, f"{line}raises {code(f'{answer.kind}: {answer.message}')}{where}."
        if answer is ...:
            return unanswered
        line += f"gives {quote(answer)}."
    elif form.arguments is not None:
        form = replace(form, kind="function")
    if problem := _problem(answer, form):
        return MISSHAPEN, f"{line} {problem}"
    if (doubt := _few_digits(answer, form)) and _typed_or_rounded(name, namespace):
        return SHORT, f"{line} {doubt}"
    return FITS, line


def reading(answer: Any) -> str:
    """How an answer reads, to notice later that it has changed."""
    return (
        f"{FUNCTION} {hash(getattr(answer, '__code__', 0))}" if callable(answer) else quote(answer)
    )


def _is_stub(answer: Any) -> bool:
    try:
        return re.findall(r"^\s*return (\S+)", inspect.getsource(answer), re.MULTILINE) == ["..."]
    except (TypeError, OSError):  # not a function, or one with no source
        return False


def _problem(answer: Any, form: Form) -> str | None:
    if form.kind == "function":
        return None if callable(answer) else "A function is wanted, made with `def`."
    if form.options:
        text = answer.strip("(). ") if isinstance(answer, str) else answer
        known = any(match(text, option, Tolerance(0)) for option in form.options)
        return None if known else f"Choose from {', '.join(map(quote, form.options))}."
    if form.kind not in NUMERIC:
        return wrong_form(answer, _INSTANCES.get(form.kind))
    given, several = numbers(answer), form.kind in ("numbers", "probabilities")
    if isinstance(answer, str):
        return "That is text. Give a number, without quotes or a % sign."
    if isinstance(answer, tuple) and len(answer) == 2 and not several:
        return "That is two numbers. Write a decimal point, and not a comma."
    if given is None:
        return wrong_form(answer, np.zeros(2 if several else ()))
    if form.shape is not None and not same_shape(given, np.zeros(form.shape)):
        return f"Its shape is {given.shape}, where {form.shape} is wanted."
    if problem := wrong_form(answer, np.zeros(given.shape if several else ())):
        return problem
    if form.kind.startswith("probabilit") and (np.abs(given - 0.5) > 0.5 + 1e-9).any():
        return "A probability lies from 0 to 1. Give a fraction, and not a percentage."
    if form.kind == "whole number" and not np.isclose(given, given.round(), rtol=1e-9).all():
        return "A whole number is wanted."
    return None


def _few_digits(answer: Any, form: Form) -> str | None:
    """A caution, since only the student knows whether she rounded."""
    given = numbers(answer)
    if given is None or form.kind not in NUMERIC or form.kind == "whole number":
        return None
    given = given[np.isfinite(given) & (given != 0) & (given != 1)]  # these are often computed
    needed = form.digits or (3 if np.abs(given).max(initial=0) >= 100 else 2)
    if not given.size or not _has_at_most(needed - 1, given):
        return None
    return (
        f"A rounded answer needs at least {needed} significant digits here. If you rounded, give "
        "more. If the digits that follow are zeros, leave it as it is."
    )


def _typed_or_rounded(name: str, namespace: Mapping[str, Any]) -> bool:
    """Whether the last cell run that set a numeric answer holds its digits, or rounds."""
    history = namespace.get("In", []) if numbers(namespace[name]) is not None else []
    cell = next((text for text in history[::-1] if name in text and name in bound_names(text)), "")
    typed = {0.0, *map(float, re.findall(r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", cell))}
    return bool(cell) and ("round" in cell or typed >= set(np.abs(np.ravel(namespace[name]))))


def _has_at_most(digits: int, given: Floats) -> bool:
    return digits > 0 and all(float(f"{value:.{digits}g}") == value for value in given)
