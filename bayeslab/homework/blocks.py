"""The pieces of a notebook that a page can show. None of them is to be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from bayeslab.workbook.feedback import Step


@dataclass(frozen=True)
class Block:
    """A picture's `text` is a data URI. A note is our own remark on the blocks that follow."""

    kind: Literal["markdown", "code", "output", "picture", "note"]
    text: str
    attachments: dict[str, str] = field(default_factory=dict)  # Markdown's pictures, by name


def as_read(steps: Sequence[Step]) -> list[Block]:
    """The lines of a derivation, typeset. None of the student's own text is in them."""
    lines = [
        f"{number}. "
        + f"$\\displaystyle {step.latex}$ &emsp; " * bool(step.latex)
        + (f"**{step.remark}**" if step.at_fault else step.remark)
        for number, step in enumerate(steps, start=1)
    ]
    blocks = [
        Block("note", "The lines were read as follows."),
        Block("markdown", "\n\n".join(lines)),
    ]
    return blocks if steps else []


def png(base64: str) -> Block:
    """A picture."""
    return Block("picture", f"data:image/png;base64,{base64}")
