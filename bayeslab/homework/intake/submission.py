"""A handed-in notebook, read without running it and however it was edited."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from bayeslab.homework.notebook_code import stamps, typed_values

MOST_CELLS = 2000
MOST_CHARACTERS = 1_000_000  # of code and text, outputs apart
LONGEST_ID = 100
LONGEST_ANSWER = 20_000

_ID_IN_JSON = re.compile(rb"""STUDENT_ID *= *(?:\\"|') *([^"'\\\n]{1,100})""")
_CODE_LINE = re.compile(r"^\s*[^#\s]", re.MULTILINE)  # without one, a cell is all comments
_HEADING = re.compile(r"[*_# ]*Your answer *\((\w+)\)[*_: ]*", re.IGNORECASE)


@dataclass(frozen=True)
class Cell:
    kind: str
    text: str
    role: str  # as the handout had it, if the metadata survived


@dataclass(frozen=True)
class Submission:
    """`ids` are those typed, in order. `problem` says why the file cannot be read, if so."""

    cells: list[Cell] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    name: str = ""
    stamps: set[tuple[str, str]] = field(default_factory=set)
    problem: str = ""

    @property
    def student_id(self) -> str:
        """The ID in force once the notebook has run."""
        return self.ids[-1] if self.ids else ""

    def with_id(self, student_id: str) -> "Submission":
        """The same with this ID, if it has none of its own."""
        return self if self.ids or not student_id else replace(self, ids=[student_id])


def read_submission(content: bytes) -> Submission:
    """Read a notebook. It need not pass nbformat's validation, which a duplicated cell fails."""
    try:
        cells = [_cell(cell) for cell in json.loads(content)["cells"]]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        ids = [found.decode("utf-8", "replace").strip() for found in _ID_IN_JSON.findall(content)]
        return Submission(ids=ids[:1], problem="the file is cut short, or is not a notebook")
    if len(cells) > MOST_CELLS or sum(len(cell.text) for cell in cells) > MOST_CHARACTERS:
        return Submission(
            problem=f"it has over {MOST_CELLS:,} cells or {MOST_CHARACTERS:,} typed characters"
        )
    code = [cell.text for cell in cells if cell.kind == "code"]
    ids = [value[:LONGEST_ID] for value in typed_values(code, "STUDENT_ID")]
    names = ["", *typed_values(code, "STUDENT_NAME")]
    return Submission(cells, ids, names[-1][:LONGEST_ID], stamps(code))


def _cell(cell: dict[str, Any]) -> Cell:
    text = "".join(cell.get("source") or "").replace("\r\n", "\n")
    try:
        role = str(cell["metadata"]["bayeslab"]["role"])
    except (KeyError, TypeError):
        role = ""
    return Cell(str(cell.get("cell_type")), text.encode("utf-8", "replace").decode("utf-8"), role)


def written_answers(
    submission: Submission, names: Collection[str], given: Collection[str], placeholder: str
) -> dict[str, str]:
    """{question: text}, from the cell with its heading or metadata and new cells right below.

    For a question with no answer there, any other text that is not among the `given` cells is
    offered, so that nothing a student wrote goes unseen.
    """
    found: dict[str, list[str]] = {name: [] for name in names}
    elsewhere: list[str] = []
    known = {text.strip() for text in given}
    current = elsewhere
    for cell in submission.cells:
        heading, text = _HEADING.search(cell.text), cell.text.strip()
        name = heading[1].lower() if heading else cell.role.removeprefix("written ").lower()
        owner = next((n for n in names if n.lower() == name), None)
        if owner and (heading or cell.role.startswith("written ")):
            current, text = found[owner], _HEADING.sub("", text, count=1)
        elif text in known or (cell.kind == "code" and _CODE_LINE.search(text)):
            current = elsewhere
            continue
        text = text.replace(placeholder, "").strip()
        if text and text not in current:
            current.append(text)
    other = ["[Not in the answer's cell. Text from elsewhere in the notebook:]", *elsewhere]
    answers = {n: "\n\n".join(parts or (other if elsewhere else [])) for n, parts in found.items()}
    cut = "\n[Cut here. The rest is in the notebook.]"
    return {
        n: text[:LONGEST_ANSWER] + cut * (len(text) > LONGEST_ANSWER) for n, text in answers.items()
    }
