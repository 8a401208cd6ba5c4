"""The pieces of a notebook that a page can show. None of them is to be trusted."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Block:
    """A picture's `text` is a data URI. A note is our own remark on the blocks that follow."""

    kind: Literal["markdown", "code", "output", "picture", "note"]
    text: str
    attachments: dict[str, str] = field(default_factory=dict)  # Markdown's pictures, by name


def png(base64: str) -> Block:
    """A picture."""
    return Block("picture", f"data:image/png;base64,{base64}")
