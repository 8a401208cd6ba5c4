"""The last cell of a handout: all that would cost marks for its form alone, by question."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from bayeslab.homework.intake.answers import Layout
from bayeslab.homework.intake.submission import Submission, read_submission
from bayeslab.homework.student.ids import canonical_id
from bayeslab.homework.student.self_check import (
    FITS,
    FUNCTION,
    ONLY_THE_FORM,
    UNANSWERED,
    examine,
    reading,
)
from bayeslab.workbook.diagnose import code
from bayeslab.workbook.feedback import Note, Status

_BY_HAND = {"written": "written answer", "plot": "plot"}
_NOT_SEEN = "If you did answer one of these, look for an error in its cell, or a misspelt name."
_SAVE = "If you have only just typed it, save the notebook and run this cell again."


def last_check(
    questions: Mapping[str, Mapping[str, Any]],
    namespace: Mapping[str, Any],
    student_id: str,
    warnings: list[str],
    stamp: tuple[str, str],
    checked: Mapping[str, str],
) -> Note:
    """`checked` has how each answer read at its own question's check."""
    if not student_id:
        return Note("Your student ID is missing.", warnings[0], Status.WRONG)
    file, saved = _saved_notebook(namespace, stamp)
    layout = Layout.by_roles(saved) if saved else None
    to_do = [*warnings, *_about_her(namespace, student_id, saved)]
    in_order: list[str] = []
    for title, forms in questions.items():
        for name, form in forms.items():
            if isinstance(form, str) and form in _BY_HAND:
                fits, line = _by_hand(name, _BY_HAND[form], layout)
            else:
                fits, line = _automatic(name, form, namespace, checked, layout)
            label = re.split(r"(?<=\d)[:.] ", title)[0]  # its number is enough
            (in_order if fits else to_do).append(f"{label}: {line}")
    who = f"This is the work of the ID {code(student_id)}"
    who += f", and its text cells were read from {code(file)}." if saved else "."
    advice = [_NOT_SEEN] * any(line.endswith("no answer yet.") for line in to_do)
    rest = ["\nThese have the right form:", *in_order] if in_order and to_do else in_order
    text = "\n".join([who, *to_do, *advice, *rest, ONLY_THE_FORM])
    if to_do:
        return Note(f"{len(to_do)} thing{'s' * (len(to_do) > 1)} to look at.", text, Status.WRONG)
    return Note(FITS, text)


def _about_her(
    namespace: Mapping[str, Any], student_id: str, saved: Submission | None
) -> Iterator[str]:
    if not str(namespace.get("STUDENT_NAME", "not asked for")).strip():
        yield "Your name is missing. Type it between the quotes of STUDENT_NAME, at the top."
    if saved and any(cell.role == "given" and cell.kind != "code" for cell in saved.cells):
        yield "One of the given code cells has become a text cell. Make it a code cell again."
    typed = {canonical_id(each) for each in saved.ids} if saved else {student_id}
    if len(typed) > 1:
        yield "Several cells set STUDENT_ID, to different IDs. Keep only one."
    elif typed != {student_id}:
        yield f"The saved notebook does not have this ID between the quotes of STUDENT_ID. {_SAVE}"


def _automatic(
    name: str,
    form: Any,
    namespace: Mapping[str, Any],
    checked: Mapping[str, str],
    layout: Layout | None,
) -> tuple[bool, str]:
    heading, line = examine(name, form, namespace)
    if heading == UNANSWERED and layout and layout.in_text(name) is not None:
        line += " Its code is in a text cell. Make that cell a code cell, so that it runs."
    elif heading != UNANSWERED and name in checked:
        then = checked[name]
        if then not in (reading(namespace[name]), reading(...)):
            was = "another function" if then.startswith(FUNCTION) else then
            advice = "If a later cell uses this name for something else, rename it there."
            return False, f"`{name}` has changed. At its own question it was {was}. {advice}"
    return heading == FITS, line


def _by_hand(name: str, what: str, layout: Layout | None) -> tuple[bool, str]:
    if layout is None:
        return True, f"No saved copy of this notebook was found, so check your {what} yourself."
    if layout.in_place(name):
        return True, f"Your {what} is there."
    return False, f"Your {what} is missing from its cell. {_SAVE}"


def _saved_notebook(
    namespace: Mapping[str, Any], stamp: tuple[str, str]
) -> tuple[str, Submission | None]:
    """The file that this kernel runs, or else the newest copy of this handout in its folder.

    A kernel never sees Markdown cells. JupyterLab and VS Code tell it their file's name.
    """
    told = [Path(str(namespace.get(name))) for name in ("__vsc_ipynb_file__", "__session__")]
    with suppress(OSError):
        here = sorted(Path().glob("*.ipynb"), key=lambda path: -path.stat().st_mtime)
        for path in filter(Path.is_file, [*told, *here]):
            if stamp in (submission := read_submission(path.read_bytes())).stamps:
                return path.name, submission
    return "", None
