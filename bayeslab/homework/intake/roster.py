"""The class list, as a registry or a course system exports it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from bayeslab.data import read_table
from bayeslab.data.spelling import tidy
from bayeslab.homework.course_systems import systems
from bayeslab.homework.course_systems.system import Listing, Sender, Table, bare
from bayeslab.homework.intake.personal_names import letters, spellings, words
from bayeslab.homework.intake.sheets import read_system_sheet
from bayeslab.homework.student.ids import canonical_id, id_stem

# Headings as `bare` leaves them. The earlier patterns are the likelier.
_STUDENT_NUMBERS = [
    r"student(ids?|number|no|nr)|matri[ck].*",
    r"sisuserid|orgdefinedid|idnum[bm]er|roll(number|no)?|reg(istration)?(number|no)",
]
_LOGINS = r"(|s|u|net|user|login|sislogin|campus|university)id|username|login|email(address)?"
_NAME_HEADINGS = [
    (r"(first|given|fore|vor)names?", r"(last|family|sur|nach)name|name"),
    (r"(|full|student)name",),
    (r"student",),
]


@dataclass(frozen=True)
class Roster:
    """`candidates` are the columns that might hold the IDs, the likeliest first.

    A student is known by her position. Every list has an entry for each student, or is empty.
    """

    file: str
    candidates: dict[str, list[str]]
    names: list[str]
    aliases: list[list[str]] = field(default_factory=list)  # her cells in all those columns
    system: str = ""  # whose export it is
    accounts: list[str] = field(default_factory=list)
    seconds_late: list[float | None] = field(default_factory=list)
    as_typed: bool = True  # false if it lacks the kind of ID that students type

    @classmethod
    def read(cls, path: Path) -> "Roster":
        """Read a table with a column of IDs and, if it has them, names."""
        if sheet := read_system_sheet(path):
            return cls.of(path.name, sheet.listing, sheet.system.name)
        table = read_table(path, text=True).fillna("")
        return cls.of(path.name, Listing(Table(list(table.columns), table.to_numpy().tolist())))

    @classmethod
    def of(cls, file: str, listing: Listing, system: str = "") -> "Roster":
        """The students that are listed."""
        table = listing.students
        headed = [i for pattern in [*_STUDENT_NUMBERS, _LOGINS] for i in table.headed(pattern)]
        columns = {
            tidy(table.headings[i]): list(map(tidy, table.column(i)))
            for i in [*(i for i in headed if i or not listing.id_columns), *listing.id_columns]
            if any(table.column(i))
        }
        if not columns:
            raise ValueError(
                f"{file} has no column of IDs among {', '.join(map(repr, table.headings))}. "
                "Put the heading student_id above the IDs."
            )
        for heading, cells in list(columns.items()):
            if all("@" in cell for cell in cells if cell):
                columns[f"{heading}, before the @"] = [cell.partition("@")[0] for cell in cells]
        usable = (patterns for patterns in _NAME_HEADINGS if all(map(table.headed, patterns)))
        parts = [table.headed(pattern)[0] for pattern in next(usable, ())] or listing.name_columns
        names = [tidy(" ".join(row[i] for i in parts)) for row in table.rows]
        aliases = [list(filter(None, cells)) for cells in zip(*columns.values(), strict=True)]
        return cls(file, columns, names, aliases, system, listing.accounts, listing.seconds_late)

    def narrowed(self, typed: Collection[str]) -> "Roster":
        """The same with one column: that which has most of the IDs that were typed."""
        wanted = {canonical_id(self.with_zeros(student_id)) for student_id in typed if student_id}
        hits = {c: len(wanted & set(map(canonical_id, ids))) for c, ids in self.candidates.items()}
        column = max(hits, key=hits.__getitem__)
        numbered = any(re.fullmatch(pattern, bare(column)) for pattern in _STUDENT_NUMBERS)
        as_typed = numbered or 2 * hits[column] >= len(wanted)
        ids = self.candidates[column]
        if self.accounts:  # everyone in a system's own list is a student, with or without this ID
            ids = [cell or others[0] for cell, others in zip(ids, self.aliases, strict=True)]
        return replace(self, candidates={column: ids}, as_typed=as_typed)

    @property
    def ids(self) -> list[str]:
        """The first column."""
        return next(iter(self.candidates.values()))

    @cached_property
    def positions(self) -> dict[str, int]:
        """By canonical ID."""
        positions: dict[str, int] = {}
        for position, student_id in enumerate(self.ids):
            if student_id:
                positions.setdefault(canonical_id(student_id), position)
        return positions

    def left_out(self) -> Iterator[str]:
        """A sentence on each row that `positions` lacks, unless it only repeats another."""
        column = next(iter(self.candidates))
        for student_id, name in zip(self.ids, self.names, strict=True):
            if not student_id:
                yield f"{name or 'A row'} has nothing under {column!r}, and was left out."
            elif (first := self.names[self.positions[canonical_id(student_id)]]) != name:
                yield f"{first} and {name} share the ID {student_id}. The first was kept."

    def with_zeros(self, student_id: str) -> str:
        """The one listed ID that differs only by leading zeros, which spreadsheets drop, if any."""
        alike = self._without_zeros.get(id_stem(student_id), set())
        return min(alike) if len(alike) == 1 else student_id

    def known_as(self, student_id: str) -> set[int]:
        """Those who have this ID in any column."""
        return self._by_alias.get(id_stem(student_id), set()) if student_id else set()

    def named_in(self, path: str) -> int | None:
        """The one student whose ID is a part of a file's path, or a word in it."""
        words = {*re.split(r"/|\.\w+$", path), *re.findall(r"[^\W_]{3,}", path)}
        found = {self.positions.get(canonical_id(word)) for word in words} - {None}
        return found.pop() if len(found) == 1 else None

    def with_account(self, sender: Sender) -> int | None:
        """The student whom the system's own list gives this account."""
        position = self._by_account.get(sender.account) if sender.system == self.system else None
        if position is None or not self._for_one_assignment:
            return position
        # The same number is someone else's in another assignment's sheet, or may be a group's.
        hers, sent = self.names[position], letters(sender.name)
        hidden = any(letters(alias) == sent + sender.account for alias in self.aliases[position])
        alike = letters(hers) in sent or words(hers) & words(sender.name)  # names can change
        return position if hidden or alike or position in self._named(sender.name) else None

    def numbers(self, sender: Sender) -> bool:
        """Whether this is the own list of the sender's system, with its accounts."""
        return bool(self.accounts) and sender.system == self.system

    def require_own(self, senders: Iterable[Sender | None], assignment: str) -> None:
        """Refuse another assignment's sheet, from a system that numbers students anew for each."""
        own = [sender for sender in senders if sender and self.numbers(sender)]
        if not (own and self._for_one_assignment):
            return
        known = sum(self.with_account(sender) is not None for sender in own)
        if 2 * known < sum(bool(self._named(sender.name)) for sender in own):
            raise ValueError(
                f"{self.file} numbers the students differently from the files of {assignment}, so "
                "it is another assignment's sheet. Download this assignment's own."
            )

    def lasting_ids(self, position: int) -> list[str]:
        """All that she is called here and may be called in another assignment's roster."""
        own = self.aliases[position] if self.aliases else [self.ids[position]]
        if self._for_one_assignment:
            own = [alias for alias in own if re.sub(r"^\D+", "", alias) != self.accounts[position]]
        return list(map(canonical_id, own))

    def senders(self, sender: Sender | None) -> set[int]:
        """Who may have sent a file: by account, or else by login, or else by name."""
        if sender is None:
            return set()
        if self.numbers(sender):  # one whom it lacks has left the class, and may have a namesake
            return set() if (position := self.with_account(sender)) is None else {position}
        by_login = next(filter(None, map(self.known_as, sender.logins)), set())
        named = self._named(sender.name)
        return named & by_login or named or by_login

    @property
    def _for_one_assignment(self) -> bool:
        back = systems()[self.system].back if self.system else None
        return bool(back and back.one_assignment)

    def _named(self, name: str) -> set[int]:
        return {each for key in spellings(name) for each in self._by_name.get(key, ())}

    @cached_property
    def _by_account(self) -> dict[str, int]:
        return {account: position for position, account in enumerate(self.accounts)}

    @cached_property
    def _by_name(self) -> dict[str, set[int]]:
        found = defaultdict(set)
        for position in self.positions.values():
            for key in spellings(self.names[position]):
                found[key].add(position)
        return found

    @cached_property
    def _by_alias(self) -> dict[str, set[int]]:
        found = defaultdict(set)
        for position in self.positions.values():
            for alias in self.aliases[position] if self.aliases else [self.ids[position]]:
                found[id_stem(alias)].add(position)
        return found

    @cached_property
    def _without_zeros(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for ids in self.candidates.values():
            for student_id in filter(None, ids):
                found[id_stem(student_id)].add(student_id)
        return found
