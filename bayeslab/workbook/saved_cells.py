"""The cells of a saved notebook, read without nbformat, which is slow to import."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from bayeslab.workbook.sources import chapter_files

_CHECK = re.compile(r"""^[ \t]*lab\.check\(\s*["']([\w.]+)["']\s*\)""", re.MULTILINE)


@dataclass(frozen=True)
class Cell:
    """`results` holds the plain text of each output that has any."""

    source: str
    id: str | None = None
    cell_type: str = "code"
    metadata: dict[str, Any] = field(default_factory=dict)
    results: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """What tells this cell from others, also where the notebook's program gives no id."""
        return self.id or self.source


def read_cells(path: Path) -> list[Cell]:
    """A notebook's cells; none if the file is missing or damaged."""
    try:
        return [
            Cell(
                "".join(cell["source"]),
                cell.get("id"),
                cell["cell_type"],
                dict(cell["metadata"]),
                tuple(
                    "".join(output["data"]["text/plain"])
                    for output in cell.get("outputs", [])
                    if "text/plain" in output.get("data", {})
                ),
            )
            for cell in json.loads(path.read_bytes())["cells"]
        ]
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return []


@cache
def solved_cells(number: int) -> list[Cell]:
    """The cells of one of the workbook's own chapters."""
    return read_cells(chapter_files()[number])


def checks_in(source: str) -> list[str]:
    """The exercises that a cell's code passes to `lab.check`.

    >>> checks_in("p = 1\\nlab.check('p')\\n# lab.check('q')")
    ['p']
    """
    return _CHECK.findall(source)
