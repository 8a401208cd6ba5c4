"""The class list, as a registry, Canvas or Moodle exports it."""

import re
import warnings
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bayeslab.data import read_table
from bayeslab.homework.student.draws import canonical_id

# Headings without spaces, punctuation or capitals. The earlier patterns are the likelier.
_ID_HEADINGS = [
    r"student(ids?|number|no|nr)|matri[ck].*",
    r"sisuserid|idnum[bm]er|roll(number|no)?|reg(istration)?(number|no)",
    r"(|s|u|net|user|login|sislogin|campus|university|orgdefined)id|username|login|email(address)?",
]
_NAME_HEADINGS = [
    (r"(first|given|fore|vor)names?", r"(last|family|sur|nach)name|name"),
    (r"(|full|student)name",),
    (r"student",),
]


@dataclass(frozen=True)
class Roster:
    """`candidates` are the columns that might hold the IDs, the likeliest first."""

    file: str
    candidates: dict[str, list[str]]
    names: list[str]

    @classmethod
    def read(cls, path: Path) -> "Roster":
        """Read a table with a column of IDs and, if it has them, names."""
        table = read_table(path, text=True).fillna("")

        def headed(pattern: str) -> list[str]:
            return [c for c in table if re.fullmatch(pattern, re.sub(r"[\W_]", "", c).casefold())]

        columns = [c for pattern in _ID_HEADINGS for c in headed(pattern) if any(table[c])]
        if not columns:
            raise ValueError(
                f"{path.name} has no column of IDs among {', '.join(map(repr, table.columns))}. "
                "Put the heading student_id above the IDs."
            )
        usable = (patterns for patterns in _NAME_HEADINGS if all(map(headed, patterns)))
        parts = [headed(pattern)[0] for pattern in next(usable, ())]
        names = [" ".join(row).strip() for row in table[parts].to_numpy()]
        return cls(path.name, {column: list(table[column]) for column in columns}, names)

    def narrowed(self, typed: Collection[str]) -> "Roster":
        """The same with one column: that which has most of the IDs that were typed."""
        wanted = {canonical_id(self.with_zeros(student_id)) for student_id in typed if student_id}
        hits = {c: len(wanted & set(map(canonical_id, ids))) for c, ids in self.candidates.items()}
        column = max(hits, key=hits.__getitem__)
        return Roster(self.file, {column: self.candidates[column]}, self.names)

    @cached_property
    def students(self) -> dict[str, tuple[str, str]]:
        """{canonical ID: (ID, name)}, by the first column."""
        column = next(iter(self.candidates))
        students: dict[str, tuple[str, str]] = {}
        for student_id, name in zip(self.candidates[column], self.names, strict=True):
            if not student_id:
                if name.casefold() != "points possible":  # a line of Canvas's own
                    self._warn(f"{name or 'A row'} has nothing under {column!r}, and was left out.")
                continue
            _, first = students.setdefault(canonical_id(student_id), (student_id, name))
            if first != name:
                self._warn(f"{first} and {name} share the ID {student_id}. The first was kept.")
        return students

    def with_zeros(self, student_id: str) -> str:
        """The one listed ID that differs only by leading zeros, which spreadsheets drop, if any."""
        alike = self._without_zeros.get(canonical_id(student_id).lstrip("0"), set())
        return min(alike) if len(alike) == 1 else student_id

    @cached_property
    def _without_zeros(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for ids in self.candidates.values():
            for student_id in filter(None, ids):
                found.setdefault(canonical_id(student_id).lstrip("0"), set()).add(student_id)
        return found

    def _warn(self, text: str) -> None:
        warnings.warn(f"{self.file}: {text}", stacklevel=3)
