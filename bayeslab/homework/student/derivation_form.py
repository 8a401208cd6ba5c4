"""The form of a derivation: its kind of line and its names, such as "relations in p, x:vector".

Handouts already issued hold these, so their meanings are fixed.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bayeslab.workbook.derivation.exercise import Derivation
    from bayeslab.workbook.derivation.reading import Reading

_PHRASE = re.compile(r"(relations|formulas) in (.*)")


def derivation_form(exercise: Derivation) -> str:
    """It holds no formula, not even that of an abbreviation."""
    from bayeslab.workbook.derivation.meaning import COLUMN, MATRIX, ROW, shape

    marker, kinds = exercise.marker, {COLUMN: ":vector", ROW: ":row", MATRIX: ":matrix"}
    names = (name + kinds.get(shape(value), "") for name, value in marker.names.items())
    return f"{'relations' if marker.relation else 'formulas'} in {', '.join(names)}"


def read_derivation(answer: Any, form: Any) -> Reading | None:
    """How an answer reads, if the form is that of a derivation. Only then is SymPy loaded."""
    if not (phrase := _PHRASE.fullmatch(str(form))):
        return None
    from bayeslab.workbook.derivation.meaning import symbol
    from bayeslab.workbook.derivation.reading import Reading

    pairs = (item.partition(":") for item in phrase[2].split(", "))
    names = {name: symbol(name, kind) for name, _, kind in pairs if name}
    return Reading.of(answer, names, phrase[1] == "relations")
