"""Reading gradebook.csv, and finding the version that each of its lines was edited from."""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from bayeslab.data import read_table
from bayeslab.homework.assigning.source import COLUMNS
from bayeslab.homework.marks.graded_class import numbered, student_key
from bayeslab.homework.marks.row_versions import STAMP, Version, Versions
from bayeslab.homework.spreadsheet_text import same, skeleton, unguarded
from bayeslab.homework.storage import fingerprint
from bayeslab.homework.student.ids import canonical_id

Cells = dict[str, str]


@dataclass(frozen=True)
class Sheet:
    """The file's bytes, and its cells under our own spelling of our own headings."""

    content: bytes
    columns: list[str]
    lines: list[Cells]

    @classmethod
    def read(cls, path: Path, content: bytes, known: Sequence[str]) -> "Sheet":
        """`known` are the headings that it may have had when it was written."""
        table = read_table(path, text=True).fillna("")
        found = [unguarded(column) for column in table.columns]
        lacking = [name for name in [*COLUMNS, STAMP, *known] if name not in found]
        ours = {_bare(name): name for name in lacking if _bare(name)}
        columns = [c if c in known else ours.pop(_bare(c), c) for c in found]
        if not {"student_id", "file"} <= set(columns):
            raise ValueError(
                f"{path} has lost its student_id or file column, so its marks cannot be "
                "matched to files. Put the column back, or name a new folder for the results."
            )
        lines = [dict(zip(columns, map(unguarded, row), strict=True)) for row in table.to_numpy()]
        return cls(content, columns, lines)

    @property
    def unicode(self) -> bool:
        """Whether it was saved in a way that keeps every letter."""
        if self.content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return True
        return "\ufffd" not in self.content.decode("utf-8", "replace")


@dataclass(frozen=True)
class Line:
    """A line, and what it was made from. `sure` is false where that had to be guessed."""

    cells: Cells
    base: Version
    stamped: bool
    sure: bool


def traced(sheet: Sheet, versions: Versions) -> Iterator[Line]:
    """Each line with its version: by its stamp, or else the likeliest, or else an empty one."""
    by_name, by_row = defaultdict(list), defaultdict(list)
    for version in versions.by_stamp.values():
        by_name[skeleton(version.cells.get("file", ""))].append(version)
        by_row[version.row].append(version)
    names = {_name(version.cells) for version in versions.by_stamp.values()}
    bases = [versions.by_stamp.get(cells.get(STAMP, "")) for cells in sheet.lines]
    intact = {b.row for c, b in zip(sheet.lines, bases, strict=True) if b and _is_hers(c, b)}
    added = {base.row for base in bases if base and base.added}
    for cells, base in zip(sheet.lines, bases, strict=True):
        # Sorting some columns without the rest moves a stamp, and copying a row doubles it.
        moved = base and _name(cells) != _name(base.cells) and _name(cells) in names
        copied = base and base.row in intact and not _is_hers(cells, base)
        if base and not copied and not (moved and (cells["file"] or not base.added)):
            yield Line(cells, base, stamped=True, sure=True)
            continue
        candidates = [
            version
            for version in (by_name[skeleton(cells["file"])] if cells["file"] else ())
            if (cells["file"] == version.cells.get("file") and not copied)
            or _is_hers(cells, version)
        ]
        if not candidates:
            key = next(key for key in numbered(_new_key(cells)) if key not in added)
            candidates = by_row[key] or [Version(key, added=True)]
            added |= {key} if candidates[0].added else set()
        nearest = min(candidates, key=lambda v: (_distance(cells, v), len(v.showing)))
        yield Line(
            cells, nearest, stamped=False, sure=len(candidates) == 1 and not cells.get(STAMP)
        )


def _bare(heading: str) -> str:
    return re.sub("[^a-z0-9]", "", heading.lower())


def _name(cells: Cells) -> str:
    return cells.get("file") or student_key(cells.get("student_id", ""))


def _is_hers(cells: Cells, version: Version) -> bool:
    """Whether a line has the ID of a version, or its name if neither has an ID."""
    column = "student_id" if cells["student_id"] or "student_id" in version.cells else "name"
    seen, written = (canonical_id(each.get(column, "")) for each in (cells, version.cells))
    return same(seen, written, unicode=False)


def _new_key(cells: Cells) -> str:
    if cells["student_id"]:
        return student_key(cells["student_id"])
    filled = {column: text for column, text in cells.items() if text}
    return f"added {canonical_id(cells.get('name', '')) or fingerprint(filled, 8)}"


def _distance(cells: Cells, version: Version) -> int:
    """How many cells differ. A version from format 1 lacks those that had been typed."""
    columns = cells.keys() & version.cells.keys() if version.format1 else cells
    return sum(not same(cells[c], version.cells.get(c, ""), unicode=False) for c in columns)
