"""What markers decided, as records that are only ever added.

Each action of a marker is one file, which never changes. So markers merge their work by copying
files, in any order and any number of times.

A decision names those that it replaces: the ones that its marker had before her. Decisions that
nothing replaces *stand*. If two stand on one topic and differ, their markers did not know of each
other, and a person must choose.
"""

import re
import secrets
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from bayeslab.homework.storage import read_record, rebuilt, records_in, write_record

Kind = Literal["mark", "comment", "adjustment", "status", "aside", "cell", "deduction"]
SHARED = ""  # the row of decisions that are about no one student
SHEET = "gradebook.csv"  # the marker of whatever was typed there


@dataclass(frozen=True)
class HandMark:
    """`start` less the deductions with these IDs, or `text` that is not a number.

    Without a `start`, they are taken from the automatic mark, or else from the full points.
    `only_comments` means that none took a point off when it was given, so it was not yet a mark.
    """

    start: float | None = None
    deductions: tuple[str, ...] = ()
    text: str = ""
    only_comments: bool = False


@dataclass(frozen=True)
class Adjustment:
    """Points added to a total, or `text` typed in its place."""

    points: float = 0
    reason: str = ""
    text: str = ""
    marks: float = 0  # their sum at the time
    automatic: float = 0  # the same of the automatic marks alone
    unsure: bool = False  # whether the marks beside the typed total may not be those it meant


@dataclass(frozen=True)
class Clearance:
    """A person has dealt with the reasons for review that are in the text `reasons`."""

    reasons: str
    status: str = ""


@dataclass(frozen=True)
class Deduction:
    """An entry in a question's shared list. With 0 points it is only a comment."""

    points: float
    text: str


_VALUES = {"mark": HandMark, "adjustment": Adjustment, "status": Clearance, "deduction": Deduction}


class Topic(NamedTuple):
    """`name` is a mark's or comment's question, a cell's column, or a deduction's ID."""

    kind: Kind
    name: str = ""


@dataclass(frozen=True)
class Decision:
    """A `value` of None withdraws what was decided before."""

    row: str
    kind: Kind
    name: str
    value: Any
    replaces: tuple[str, ...] = ()
    digest: str = ""  # of the file that the marker had before her
    about: dict[str, str] = field(default_factory=dict)  # the row's student_id, name and file
    id: str = ""
    by: str = ""


@dataclass(frozen=True)
class Action:
    """One file. `typed` has {edit: the marks typed with it}, so that no edit is taken twice."""

    id: str
    assignment: str
    by: str
    at: str
    what: str
    decisions: list[Decision]
    undoes: str = ""
    typed: dict[str, list[str]] = field(default_factory=dict)


Standing = dict[Topic, list[Decision]]


class Decisions:
    """All the actions in a folder. `standing` has each row's decisions, the oldest first."""

    def __init__(self, folder: Path, assignment: str) -> None:
        self.folder, self.assignment = folder, assignment
        self._files: dict[str, Action] = {}
        self._settle()

    def refresh(self) -> bool:
        """Read the files that are new, and say whether there were any."""
        new = {
            name: self._read(name) for name in records_in(self.folder) if name not in self._files
        }
        if new:
            self._files |= new
            self._settle()
        return bool(new)

    def _read(self, name: str) -> Action:
        path = self.folder / name
        remedy = "Put back a good copy, or move it out of the folder to go on without it."
        action = read_record(path, Action, remedy)
        if action.assignment != self.assignment:
            raise ValueError(
                f"{path} holds marks for {action.assignment}, not {self.assignment}. "
                "Move it out of the folder."
            )
        typed = [replace(d, value=rebuilt(_VALUES.get(d.kind), d.value)) for d in action.decisions]
        return replace(action, decisions=typed)

    def record(
        self,
        by: str,
        what: str,
        decisions: Sequence[Decision] = (),
        *,
        undoes: str = "",
        typed: dict[str, list[str]] | None = None,
    ) -> None:
        """Put one action on the disk, whole or not at all."""
        now, who = datetime.now(UTC), re.sub("[^a-z0-9]+", "_", by.casefold())[:20]
        name = f"{now:%Y%m%d-%H%M%S}-{who}-{secrets.token_hex(4)}"
        signed = [replace(d, id=f"{name}:{i}", by=by) for i, d in enumerate(decisions)]
        at = now.isoformat(timespec="microseconds")
        action = Action(name, self.assignment, by, at, what, signed, undoes, typed or {})
        write_record(self.folder / f"{name}.json", action)
        self._files[f"{name}.json"] = action
        self._settle()

    def last_of(self, marker: str) -> Action | None:
        """The action that an undo by this marker would take back."""
        return next((a for a in reversed(self._live) if a.by == marker and a.decisions), None)

    def _settle(self) -> None:
        actions = sorted({a.id: a for a in self._files.values()}.values(), key=lambda a: a.at)
        undone = {action.undoes for action in actions}
        self._live = [action for action in actions if action.id not in undone]
        self.by_id = {d.id: d for action in actions for d in action.decisions}
        self.typed: dict[str, list[list[str]]] = defaultdict(list)
        for action in actions:
            for edit, marks in action.typed.items():
                self.typed[edit].append(marks)
        live = [decision for action in self._live for decision in action.decisions]
        replaced: set[str] = set()
        pending = [earlier for decision in live for earlier in decision.replaces]
        while pending:  # through undone decisions too, if a live one was built on them
            if (earlier := pending.pop()) not in replaced:
                replaced.add(earlier)
                pending += self.by_id[earlier].replaces if earlier in self.by_id else ()
        self.standing: dict[str, Standing] = {}
        for decision in live:
            topics = self.standing.setdefault(decision.row, {})
            standing = topics.setdefault(Topic(decision.kind, decision.name), [])
            standing += [decision] * (decision.id not in replaced)
        # {ID: its wording, or its rival wordings}, in the order they were made. None: removed.
        self.deductions: dict[str, list[Deduction | None]] = {
            d.name: values(self.standing.get(SHARED, {}).get(Topic(d.kind, d.name), ())) or [None]
            for d in self.by_id.values()
            if d.kind == "deduction"
        }


def values(standing: Sequence[Decision]) -> list[Any]:
    """The different values among these decisions."""
    return list(dict.fromkeys(decision.value for decision in standing))
