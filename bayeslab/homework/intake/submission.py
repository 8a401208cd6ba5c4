"""A handed-in notebook, read without running it and however it was edited."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from bayeslab.homework.blocks import Block
from bayeslab.homework.notebook_code import stamps, typed_values

MOST_CELLS = 2000
MOST_CHARACTERS = 1_000_000  # of code and text, pictures and outputs apart
MOST_OUTPUTS = 20  # that are shown of one cell
LONGEST_OUTPUT = 5000
LONGEST_ID = 100

_ID_IN_JSON = re.compile(rb"""STUDENT_ID *= *(?:\\"|') *([^"'\\\n]{1,100})""")
_PASTED = re.compile(r"data:image/[\w+.-]{1,20};base64,[A-Za-z0-9+/=]+")  # as Colab keeps them
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")


@dataclass(frozen=True)
class Cell:
    kind: str
    text: str
    role: str = ""  # as the handout had it, if the metadata survived
    attachments: dict[str, str] = field(default_factory=dict)
    outputs: list[Block] = field(default_factory=list)  # as saved, so they earn nothing
    tags: tuple[str, ...] = ()

    def block(self) -> Block:
        """What was typed in it."""
        return Block("code" if self.kind == "code" else "markdown", self.text, self.attachments)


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
        cells = [read_cell(cell) for cell in json.loads(content)["cells"]]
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


def read_cell(cell: dict[str, Any]) -> Cell:
    """One cell of a notebook's JSON. Its pasted pictures all become attachments."""
    kind, text = str(cell.get("cell_type")), _text(cell.get("source") or "")
    try:
        role = str(cell["metadata"]["bayeslab"]["role"])
    except (KeyError, TypeError):
        role = ""
    try:
        attachments = {name: _picture(data) for name, data in cell.get("attachments", {}).items()}
        outputs = list(_outputs(cell.get("outputs", [])[:MOST_OUTPUTS]))
        tags = tuple(cell.get("metadata", {}).get("tags", ()))
    except (TypeError, AttributeError):  # these are only shown, so the work is marked without
        attachments, outputs, tags = {}, [], ()

    def attach(found: re.Match[str]) -> str:
        name = f"pasted-{len(attachments)}"
        attachments[name] = found[0]
        return f"attachment:{name}"

    text = text if kind == "code" else _PASTED.sub(attach, text)
    return Cell(kind, text, role, attachments, outputs, tags)


def _text(lines: Any) -> str:
    return "".join(lines).replace("\r\n", "\n").encode("utf-8", "replace").decode("utf-8")


def _picture(data: dict[str, Any]) -> str:
    """A data URI, or "" if the bundle holds no picture."""
    kind = next((kind for kind in _PICTURES if kind in data), None)
    if kind is None:
        return ""
    content = _text(data[kind])
    if content.lstrip().startswith("<"):  # an output keeps its SVG as text
        content = b64encode(content.encode("utf-8")).decode("ascii")
    return f"data:{kind};base64,{''.join(content.split())}"


def _outputs(outputs: list[dict[str, Any]]) -> Iterator[Block]:
    for output in outputs:
        data = output.get("data", {})
        error = f"{output['ename']}: {output.get('evalue')}" if "ename" in output else ""
        if picture := _picture(data):
            yield Block("picture", picture)
        elif text := _text(output.get("text") or data.get("text/plain") or error).strip("\n"):
            yield Block("output", text[:LONGEST_OUTPUT] + "…" * (len(text) > LONGEST_OUTPUT))
