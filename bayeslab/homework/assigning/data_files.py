"""The files that an assignment ships, and the refusal of any other that it reads."""

import ast
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from bayeslab.homework.notebook_code import statements

MOST_BYTES = 50 * 2**20
HOW_TO_SHIP = (
    'Put the file beside the notebook, read it by its bare name, and add FILES = ["its name"] '
    "to the cell tagged 'questions'."
)
_LIBRARIES = (sys.prefix, sys.base_prefix, Path(__file__).parents[2])
_watchers: list[list[str]] = []


def declared_files(code: Sequence[str], folder: Path) -> list[Path]:
    """The files in `folder` that the line `FILES = [...]` names."""
    names: Any = []
    for node in (node for text in code if "FILES" in text for node in statements(text)):
        match node:
            case ast.Assign(targets=[ast.Name(id="FILES")], value=value):
                names = [getattr(item, "value", None) for item in getattr(value, "elts", [None])]
    for name in names:
        if not isinstance(name, str) or Path(name).name != name or "\\" in name:
            raise ValueError('FILES must list bare names in quotes, as in FILES = ["coins.csv"].')
        if name.casefold().endswith(".ipynb"):
            raise ValueError(f"FILES lists the notebook {name}. Only data can be shipped.")
        if not (folder / name).is_file():
            raise ValueError(f"FILES lists {name}, which is not in {folder}. Put it there.")
    files = [folder.resolve() / name for name in dict.fromkeys(names)]
    if sum(file.stat().st_size for file in files) > MOST_BYTES:
        raise ValueError(f"FILES come to over {MOST_BYTES // 2**20} MB. Ship a sample of the data.")
    return files


@contextmanager
def only_shipped_files(code: Sequence[str]) -> Iterator[None]:
    """Refuse code that names, or is seen to open, a file outside the folder where it runs.

    An opened file counts if the code has its name, since libraries open files of their own.
    """
    nodes = (n for text in code for statement in statements(text) for n in ast.walk(statement))
    texts = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    for text in texts:
        path = os.path.expanduser(text)
        if os.path.isabs(path) and os.path.isfile(path):
            raise _not_shipped(text)
    _watch_opening()
    opened: list[str] = []
    _watchers.append(opened)
    try:
        yield
    finally:
        _watchers.pop()
    for path in opened:
        ours = any(Path(path).is_relative_to(place) for place in _LIBRARIES)
        if not ours and any(os.path.basename(path) in text for text in texts):
            raise _not_shipped(path)


def _not_shipped(path: str) -> ValueError:
    return ValueError(f"The assignment reads {path}, which students will not have. {HOW_TO_SHIP}")


@cache  # an audit hook cannot be removed, so there is only ever one
def _watch_opening() -> None:
    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if _watchers and event == "open" and isinstance(arguments[0], str | os.PathLike):
            path = os.path.abspath(arguments[0])
            if not Path(path).is_relative_to(os.getcwd()) and os.path.isfile(path):
                _watchers[-1].append(path)

    sys.addaudithook(note)
