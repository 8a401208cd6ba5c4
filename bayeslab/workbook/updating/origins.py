"""Which of a reader's cells came from the workbook, and what they held when they did.

Edition 2 stamps each cell with its chapter and a digest of its text. Edition 1 has no stamps, but
its cells are numbered, and edition1.json lists their digests.
"""

import hashlib
import json
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from bayeslab.workbook.sources import AnyCell

EDITION = 2
STAMP = "bayeslab_issued"


@lru_cache(maxsize=4096)  # each merge asks about every cell of the workbook
def digest(source: str) -> str:
    """A short hash of a cell's text, in which spacing at the ends of lines does not count."""
    text = "\n".join(line.rstrip() for line in source.strip().splitlines())
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:10]


def stamp(source: str, number: int) -> str:
    """What a cell of a chapter holds under `STAMP` in its metadata."""
    return f"{number:02}-{digest(source)}"


def issued_digests(
    cells: Sequence[AnyCell], number: int, current: Sequence[AnyCell] = ()
) -> list[str | None]:
    """For each cell, the digest that it had when it was issued; None if it is the reader's own.

    Where a tool has dropped both stamps and numbers, a cell is known by its text alone, if that is
    in edition 1 or among the `current` cells.
    """
    stamps = [str(cell.metadata.get(STAMP, "")) for cell in cells]
    ours = f"{number:02}-"  # a cell that she pasted from another chapter is her own
    if any(text.startswith(ours) for text in stamps):
        return [text.removeprefix(ours) if text.startswith(ours) else None for text in stamps]
    first = _edition1().get(str(number), {})
    listed = [first.get(getattr(cell, "id", None) or "") for cell in cells]
    present = [digest(cell.source) for cell in cells]
    known = {*first.values(), *(digest(cell.source) for cell in current)}
    agreeing = sum(a == b for a, b in zip(listed, present, strict=True))
    if agreeing > max(3, 0.9 * sum(text in known for text in present)):
        return listed
    return [text if text in known else None for text in present]


@cache
def _edition1() -> dict[str, dict[str, str]]:
    return dict(json.loads(Path(__file__).with_name("edition1.json").read_bytes()))
