"""The last cell of a handout: all that would cost marks for its form alone, by question."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from bayeslab.homework.intake.answers import Layout
from bayeslab.homework.intake.submission import Submission, read_submission
from bayeslab.homework.student.draws import canonical_id
from bayeslab.homework.student.self_check import FITS, ONLY_THE_FORM, UNANSWERED, examine, reading
from bayeslab.workbook.diagnose import code
from bayeslab.workbook.feedback import Note, Status

_BY_HAND = {"written": "written answer", "plot": "plot"}
_SAVE = "If you have only just typed it, save the notebook and run this cell again."


def last_check(
    questions: Mapping[str, Mapping[str, Any]],
    namespace: Mapping[str, Any],
    student_id: str,
    id_problem: str,
    stamp: tuple[str, str],
    checked: Mapping[str, str],
) -> Note:
    """`checked` has how each answer read at its own question's check."""
    if not student_id:
        return Note("Your student ID is missing.", id_problem, Status.WRONG)
    saved = _saved_notebook(namespace, stamp)
    layout = Layout.by_roles(saved) if saved else None
    to_do = [id_problem] * bool(id_problem) + list(_about_her(namespace, student_id, saved))
    in_order: list[str] = []
    for title, forms in questions.items():
        for name, form in forms.items():
            if isinstance(form, str) and form in _BY_HAND:
                fits, line = _by_hand(name, _BY_HAND[form], layout)
            else:
                fits, line = _automatic(name, form, namespace, checked, layout)
            label = re.split(r"(?<=\d)[:.] ", title)[0]  # its number is enough
            (in_order if fits else to_do).append(f"{label}: {line}")
    who = f"This is the work of the ID {code(student_id)}."
    rest = ["\nIn order:", *in_order] if in_order and to_do else in_order
    text = "\n".join([who, *to_do, *rest, ONLY_THE_FORM])
    if to_do:
        return Note(f"{len(to_do)} thing{'s' * (len(to_do) > 1)} to look at.", text, Status.WRONG)
    return Note(FITS, text)


def _about_her(
    namespace: Mapping[str, Any], student_id: str, saved: Submission | None
) -> Iterator[str]:
    if not str(namespace.get("STUDENT_NAME", "not asked for")).strip():
        yield "Your name is missing. Type it between the quotes of STUDENT_NAME, at the top."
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
            was = "another function" if callable(namespace[name]) else then
            advice = "If a later cell uses this name for something else, rename it there."
            return False, f"{line} At its own question it was {was}. {advice}"
    return heading == FITS, line


def _by_hand(name: str, what: str, layout: Layout | None) -> tuple[bool, str]:
    if layout is None:
        return True, f"No saved copy of this notebook was found, so check your {what} yourself."
    if layout.in_place(name):
        return True, f"Your {what} is there."
    return False, f"Your {what} is missing from its cell. {_SAVE}"


def _saved_notebook(namespace: Mapping[str, Any], stamp: tuple[str, str]) -> Submission | None:
    """The file that this kernel runs, or else the newest copy of this handout in its folder.

    A kernel never sees Markdown cells. JupyterLab and VS Code tell it their file's name.
    """
    told = [Path(str(namespace.get(name))) for name in ("__vsc_ipynb_file__", "__session__")]
    try:
        here = sorted(Path().glob("*.ipynb"), key=lambda path: -path.stat().st_mtime)
        found = (read_submission(path.read_bytes()) for path in [*told, *here] if path.is_file())
        return next((submission for submission in found if stamp in submission.stamps), None)
    except OSError:
        return None
