"""Logs in the reader's folder, with one JSON object to a line.

A log is only ever added to, so several kernels can share it, and damage costs no more than the
lines that it touches.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any


def entries(path: Path, version: int, **fields: type) -> Iterator[dict[str, Any]]:
    """The whole lines of this format's `version`, which have these fields of these types."""
    try:
        lines = path.read_bytes().splitlines()
    except OSError:
        return
    for line in lines:
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            entry = json.loads(line)
            if entry["format"] == version and all(type(entry[f]) is t for f, t in fields.items()):
                yield entry


def append(path: Path, version: int, **fields: Any) -> None:
    """Add a line, with the time. Raises `OSError` if that cannot be done."""
    entry = {"format": version, **fields, "time": datetime.now(UTC).isoformat(timespec="seconds")}
    path.parent.mkdir(exist_ok=True)
    with path.open("ab") as file:
        # The line end comes first, to close a line that was cut short.
        file.write(b"\n" + json.dumps(entry).encode())
