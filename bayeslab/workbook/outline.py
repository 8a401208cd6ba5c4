"""What a chapter's text says of its exercises: their numbers, titles and levels."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from bayeslab.workbook.saved_cells import solved_cells
from bayeslab.workbook.sources import AnyCell, checked_name, tags

_HEADING = re.compile(
    r"^### Exercise (\d+\.(?:\d+|[A-Z])): (.+)\n\n\*.+ · ([\w-]+)\*$", re.MULTILINE
)


@dataclass(frozen=True)
class Entry:
    """One exercise. `number` is the one that the reader sees, such as "1.4" or "1.A"."""

    name: str
    number: str
    title: str
    level: str

    @property
    def core(self) -> bool:
        return self.level == "core"


def entries_in(cells: Sequence[AnyCell]) -> Iterator[tuple[int, Entry]]:
    """Each exercise of a solved chapter, with the position of its code cell."""
    headings: list[tuple[str, str, str]] = []
    for position, cell in enumerate(cells):
        headings += _HEADING.findall(cell.source) if cell.cell_type == "markdown" else []
        if name := checked_name(cell):
            yield position, Entry(name, *headings[-1])


@cache
def outline(number: int) -> dict[str, Entry]:
    """{name: entry} for a chapter's exercises, in order."""
    return {entry.name: entry for _, entry in entries_in(solved_cells(number))}


def chapter_title(number: int) -> str:
    """A chapter's heading, such as "01 Bayes' rule"."""
    return solved_cells(number)[0].source.partition("\n")[0].lstrip("# ")


def spoilers(cells: Sequence[AnyCell]) -> dict[int, Entry]:
    """{position: the exercise that it discusses} for the cells tagged `spoiler`."""
    exercises = list(entries_in(cells))
    found = {}
    for position, cell in enumerate(cells):
        if "spoiler" in tags(cell):
            meant = cell.metadata.get("after")
            above = [e for at, e in exercises if at < position and meant in (None, e.name)]
            if not above:
                raise ValueError(f"Cell {position} is a spoiler. Move it below its exercise.")
            found[position] = above[-1]
    return found
