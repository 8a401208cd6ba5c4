"""Every row of gradebook.csv as it was ever written, so that any copy can be read against its own.

A row's last cell is a stamp that names its version. What differs from that version was typed.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bayeslab.homework.storage import fingerprint, read_record, records_in, write_record

STAMP = "row-stamp"  # no question can have this name


@dataclass(frozen=True)
class Version:
    """A row as a marker saw it."""

    row: str
    cells: dict[str, str] = field(default_factory=dict)  # those that are not empty
    showing: dict[str, tuple[str, ...]] = field(default_factory=dict)  # decisions' IDs, by column
    digest: str = ""
    concerns: str = ""
    automatic: float = 0
    added: bool = False  # by hand
    format1: bool = False


class Versions:
    """A folder with a record for each gradebook written, of the versions that were new in it."""

    def __init__(self, folder: Path, assignment: str) -> None:
        self.folder = folder
        self.prefix = "s" + fingerprint(assignment, 4)  # a letter first, or it may become a number
        self.by_stamp: dict[str, Version] = {}
        self._read: set[str] = set()

    def refresh(self) -> None:
        """Read the records that are new."""
        remedy = "Put back a good copy, or delete it and run this again. No decision is in it."
        for name in records_in(self.folder):
            if name not in self._read:
                self.by_stamp |= read_record(self.folder / name, dict[str, Version], remedy)
                self._read.add(name)

    def stamp(self, version: Version) -> str:
        """The same for the same row in any copy of the results folder."""
        return self.prefix + fingerprint(version, 12)

    def keep(self, sheet: bytes, versions: Sequence[tuple[str, Version]]) -> None:
        """Note the (stamp, version) pairs of a gradebook, before it is written."""
        new = {stamp: version for stamp, version in versions if stamp not in self.by_stamp}
        if not self.wrote(sheet):
            write_record(self.folder / _name(sheet), new)
            self._read.add(_name(sheet))
            self.by_stamp |= new

    def wrote(self, sheet: bytes) -> bool:
        """Whether a gradebook is one that bayeslab wrote, byte for byte."""
        return _name(sheet) in self._read


def _name(sheet: bytes) -> str:
    return f"{hashlib.sha256(sheet).hexdigest()[:32]}.json"
