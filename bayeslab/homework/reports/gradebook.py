"""gradebook.csv, which both the grader and the instructor write in.

The grader notes what it worked out for each cell. Whatever differs from that on the next run
was typed by the instructor, and is carried into the new gradebook.
"""

import csv
import hashlib
import io
import json
import math
import re
import shutil
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from bayeslab.data import read_table
from bayeslab.homework.assigning.source import COLUMNS
from bayeslab.homework.intake.uploads import printable
from bayeslab.homework.judging.batch import write_whole
from bayeslab.homework.marks.ownership import Row
from bayeslab.homework.student.draws import canonical_id

Cells = dict[str, str]

STATE = ".grader"
# By the file's separator. A spreadsheet that expects the other one starts a cell there too.
_FORMULA = {
    ",": re.compile(r"(^|; ?)(?=[=+\-@])"),
    ";": re.compile(r"(^|[;,] ?)(?=[=+\-@])"),
}
_GUARDED = re.compile(r"(^|[;,] ?)'+(?=[=+\-@])")


def number(text: str) -> float | None:
    """A mark as it may be typed, with a decimal point or comma."""
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


class Gradebook:
    """The gradebook in a results folder, with what has been `typed` in it, by row and column.

    It keeps the separator that it was last saved with. A new one takes that of the file `like`.
    """

    def __init__(self, folder: Path, assignment: str, like: Path | None = None) -> None:
        self.path = folder / "gradebook.csv"
        self._separator = _separator(self.path if self.path.exists() else like)
        self._state = folder / STATE / "gradebook.json"
        self._last: dict[str, Any] = {
            "format": 1,
            "assignment": assignment,
            "rows": {},
            "typed": {},
            "digests": {},
        }
        if self._state.exists():
            self._last = json.loads(self._state.read_text(encoding="utf-8"))
        elif self.path.exists():
            raise ValueError(
                f"{self.path} has no {STATE} folder beside it, so typed marks cannot be told from "
                "computed ones. Name a new folder for the results."
            )
        if self._last["assignment"] != assignment:
            raise ValueError(
                f"{folder} holds the results of {self._last['assignment']}, not {assignment}. "
                "Name a new folder."
            )
        self._extra: list[str] = []
        self.typed: dict[str, Cells] = self._read_typed() if self.path.exists() else {}

    def given_id(self, file: str) -> str:
        """The ID that the instructor typed for a file, if any."""
        return self.typed.get(_key(file, ""), {}).get("student_id", "")

    def _read_typed(self) -> dict[str, Cells]:
        table = read_table(self.path, text=True).fillna("")
        if not {"student_id", "file"} <= set(table.columns):
            raise ValueError(
                f"{self.path} has lost its student_id or file column, so its marks cannot be "
                "matched to files. Put the column back, or name a new folder for the results."
            )
        computed = self._last["rows"]
        ours = {column for cells in computed.values() for column in cells}
        self._extra = [column for column in table.columns if column not in ours]
        typed: dict[str, Cells] = {}
        for record in table.to_dict("records"):
            cells = {column: _plain(text) for column, text in record.items()}
            key = _key(cells["file"], cells["student_id"])
            before = computed.get(key, {})
            changes = {c: t for c, t in cells.items() if t and not _same(t, before.get(c, ""))}
            if cells["student_id"].startswith("0") and before.get("student_id", "0")[:1] != "0":
                changes["student_id"] = cells["student_id"]  # no spreadsheet adds a zero
            earlier = self._last["typed"].get(key, {})
            changes |= {c: t for c, t in earlier.items() if _same(cells.get(c, ""), t)}
            marks = [cells.get(column, "") for column in before if column not in COLUMNS]
            if before and "total" not in earlier and _same(changes.get("total", ""), _sum(marks)):
                del changes["total"]  # brought up to date by hand, and no mark in itself
            if changes:
                typed.setdefault(key, {}).update(changes)
        return typed

    def write(self, rows: Sequence[Row], points: Mapping[str, float]) -> list[Cells]:
        """Write a line for each row, and return the lines. Sets each row's `cells`."""
        computed, digests, lines = {}, {}, []
        self._follow_renamed(rows)
        for row in rows:
            if row.superseded_by and self._marks_typed(_key(row.file, "")):
                row.superseded_by.review.append(f"marks were typed for the earlier {row.file}")
        for row in rows:
            key = _key(row.file, row.student_id)
            typed = self.typed.get(key, {})
            if row.work:
                then = self._last["digests"].get(key) if self._marks_typed(key) else None
                digests[key] = then or row.work.digest
                if digests[key] != row.work.digest:
                    row.review.append("the file has changed since marks were typed for it")
            computed[key] = _computed(row, points, typed)
            row.cells = computed[key] | typed | {"student_id": row.student_id}
            status, before = computed[key]["status"], self._last["rows"].get(key, {})
            if row.review and status != before.get("status"):
                row.cells["status"] = status  # a typed status does not hide a new reason
                typed.pop("status", None)
            lines.append(row.cells)
        for key in [key for key in self.typed if key not in computed]:
            computed[key] = before = self._last["rows"].get(key, {})
            if before:
                before["status"] = "review: this row is kept only for what was typed in it"
                digests[key] = self._last["digests"].get(key)
            lines.append(before | self.typed[key])
        typed_columns = [column for cells in self.typed.values() for column in cells]
        shown = [self._localized(line, ["total", "out_of", *points]) for line in lines]
        self._save([*COLUMNS, *points, *self._extra, *typed_columns], shown, computed, digests)
        return lines

    def _localized(self, line: Cells, numeric: Sequence[str]) -> Cells:
        """With decimal commas beside semicolons, where a spreadsheet reads 23.5 as a day in May."""
        if self._separator == ",":
            return line
        return line | {c: line[c].replace(".", ",") for c in numeric if number(line.get(c, ""))}

    def _follow_renamed(self, rows: Sequence[Row]) -> None:
        """Move what was typed for a file that has gone to a new file with the same content."""
        now = {_key(row.file, ""): row.work.digest for row in rows if row.work}
        new = {d: key for key, d in now.items() if d and key not in self._last["rows"]}
        for key in [k for k in self.typed if k not in now and "student_id" not in self.typed[k]]:
            if target := new.pop(self._last["digests"].get(key), None):
                self.typed[target] = self.typed.pop(key)

    def _marks_typed(self, key: str) -> bool:
        typed = self.typed.get(key, {})
        return "total" in typed or any(c not in COLUMNS and c not in self._extra for c in typed)

    def _save(
        self,
        columns: list[str],
        lines: list[Cells],
        computed: dict[str, Cells],
        digests: Mapping[str, str | None],
    ) -> None:
        output, columns = io.StringIO(), list(dict.fromkeys(columns))
        table = [columns, *([line.get(column, "") for column in columns] for line in lines)]
        writer = csv.writer(output, delimiter=self._separator)
        writer.writerows([_as_text(cell, self._separator) for cell in cells] for cells in table)
        text = output.getvalue()
        text = text if text.isascii() else f"\ufeff{text}"  # or Excel garbles accented names
        if self.path.exists() and _digest(self.path) != self._last.get("written"):
            copies = (self.path.parent / "backups" / f"gradebook-{n}.csv" for n in count(1))
            copy = next(path for path in copies if not path.exists())
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(self.path, copy)
        try:
            write_whole(self.path, text)
        except PermissionError as error:
            raise ValueError(
                f"{self.path} cannot be replaced. Close it in your spreadsheet, and run this again."
            ) from error
        now = {
            "rows": computed,
            "typed": self.typed,
            "digests": digests,
            "written": _digest(self.path),
        }
        write_whole(self._state, json.dumps(self._last | now))


def _computed(row: Row, points: Mapping[str, float], typed: Cells) -> Cells:
    """The row's cells before anything typed is laid over them, but with a total that counts it."""
    marks = dict.fromkeys(points, "")
    if row.work:
        marks |= {name: "0" for name, text in row.work.result.written.items() if not text}
        marks |= {name: f"{mark.points:g}" for name, mark in row.work.result.marks.items()}
    marks = {name: marks[name] for name in points}
    for name in [name for name in points if name in typed]:
        value = number(typed[name])
        if value is None or not 0 <= value <= points[name]:
            row.review.append(f"the mark typed for {name} is not from 0 to {points[name]:g}")
    total = _sum([typed.get(name, mark) for name, mark in marks.items()])
    counted = (row.work and row.work.result.marks) or points.keys() & typed.keys()
    return {
        "student_id": row.student_id,
        "name": row.name,
        "status": printable(row.status),
        "total": total if counted and not row.superseded_by else "",
        "out_of": f"{sum(points.values()):g}",
        "file": row.file,
        **marks,
    }


def _sum(marks: Sequence[str]) -> str:
    return f"{sum(number(mark) or 0 for mark in marks):g}"


def _key(file: str, student_id: str) -> str:
    """What identifies a row, even after a spreadsheet has dropped an ID's leading zeros."""
    return f"file {_plain(file)}" if file else f"id {canonical_id(_plain(student_id)).lstrip('0')}"


def _same(seen: str, written: str) -> bool:
    """Whether a cell is as it was written, but for what a spreadsheet does to numbers."""
    a, b = number(seen), number(written)
    if a is None or b is None:
        return canonical_id(seen) == canonical_id(_plain(written))
    return math.isclose(a, b, rel_tol=1e-2 if "E+" in seen.upper() else 1e-14)


def _separator(path: Path | None) -> str:
    """A semicolon if the first lines of a CSV file have more of those than commas."""
    if path is None or path.suffix.casefold() != ".csv":
        return ","
    start = b"".join(path.read_bytes().splitlines()[:5])
    return ";" if start.count(b";") > start.count(b",") else ","


def _as_text(cell: str, separator: str) -> str:
    """A cell that no spreadsheet takes for a formula."""
    return _FORMULA[separator].sub(r"\1'", printable(cell))


def _plain(cell: str) -> str:
    return _GUARDED.sub(r"\1", printable(cell))


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
