"""A reader's folder of chapters. Each file is replaced in one step, after a copy of it is safe."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from bayeslab._files import write_whole
from bayeslab.workbook.edition import student_edition
from bayeslab.workbook.saved_cells import read_cells
from bayeslab.workbook.sources import chapter_files, holds_solved_chapters
from bayeslab.workbook.updating.merge import Merged, merge
from bayeslab.workbook.updating.origins import EDITION

COPIES = "before_update"


@dataclass(frozen=True)
class Outcome:
    """What happened to one chapter, in words. `failed` means that its file was left as it was."""

    text: str
    failed: bool = False


def add_chapters(folder: Path) -> tuple[list[Path], list[Path]]:
    """Write the chapters that `folder` lacks. Returns those added and those left alone."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the workbook.")
    added, kept = [], []
    for number, source in chapter_files().items():
        target = folder / source.name
        if target.exists():
            kept.append(target)
        else:
            _write(target, _edition(number))
            added.append(target)
    return added, kept


def outdated_chapters(folder: Path) -> list[Path]:
    """The chapters to which an update would bring something."""
    found = []
    for number, source in chapter_files().items():
        try:
            if _merged((folder / source.name).read_bytes(), number).changed:
                found.append(folder / source.name)
        except (ValueError, OSError):
            continue
    return found


def update_chapters(folder: Path) -> Iterator[Outcome]:
    """Bring each chapter of a folder up to date, one after another."""
    if holds_solved_chapters(folder):
        raise ValueError(f"{folder} holds the solved chapters. Name your own folder.")
    copies = _new_folder(folder / COPIES)
    for number, source in chapter_files().items():
        target = folder / source.name
        try:
            yield from _update(target, number, copies / source.name)
        except (ValueError, OSError) as error:
            yield Outcome(f"{target.name}: left as it was, because {_reason(error)}.", failed=True)
    own = {path.name for path in chapter_files().values()}
    for path in sorted(folder.glob("*.ipynb")):
        if path.name not in own and any("open_chapter(" in c.source for c in read_cells(path)):
            yield Outcome(f"{path.name}: not updated. For that, give it its chapter's file name.")
    if copies.is_dir() and any(copies.iterdir()):
        yield Outcome(
            f"\nEach file was first copied into {copies.parent}, this time as {copies.name}.\n"
            "Any of the workbook's cells that you deleted or moved are back in their places.\n"
            "Run a chapter again to refresh its results. If it is open in JupyterLab, first\n"
            "choose File > Reload Notebook from Disk."
        )


def _update(target: Path, number: int, copy: Path) -> Iterator[Outcome]:
    before = target.read_bytes()
    merged = _merged(before, number)
    if not merged.changed:
        return
    write_whole(copy, before, durable=True)
    if target.read_bytes() != before:
        raise ValueError("it was saved during the update. Close it, and update again")
    _write(target.resolve(), merged.notebook)
    kept = [_counted(merged.answers, "answer"), _counted(merged.own_cells, "other cell")]
    hers = f" Kept your {' and '.join(filter(None, kept))}." if any(kept) else ""
    yield Outcome(f"{target.name}: {_counted(merged.changed, 'cell')} brought up to date.{hers}")
    yield from (Outcome(f"  {warning}") for warning in merged.warnings)


def _merged(content: bytes, number: int) -> Merged:
    remedy = "For a fresh chapter, rename this file and start again"
    try:
        hers = nbformat.v4.to_notebook(json.loads(content))
        later = hers.metadata.get("bayeslab_edition", 1) > EDITION
        merged = None if later else merge(hers, _edition(number), number)
    except (json.JSONDecodeError, UnicodeError, KeyError, TypeError, AttributeError):
        raise ValueError(f"it cannot be read as a notebook. {remedy}") from None
    except ValueError as error:
        raise ValueError(f"{error}. {remedy}") from None
    if not merged:
        raise ValueError("a later release wrote it. Upgrade bayeslab")
    return merged


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}" if number else ""


def _reason(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"of a problem with the disk ({error.strerror}). Mend that, and update again"
    return str(error)


def _edition(number: int) -> NotebookNode:
    solved = nbformat.v4.reads(chapter_files()[number].read_text(encoding="utf-8"))
    return student_edition(solved, number)


def _write(path: Path, notebook: NotebookNode) -> None:
    write_whole(path, nbformat.v4.writes(notebook) + "\n", durable=True)


def _new_folder(parent: Path) -> Path:
    """A name that no earlier update has used."""
    stem = f"{datetime.now():%Y-%m-%d_%H%M}"
    names = (parent / (stem if n == 1 else f"{stem}_{n}") for n in count(1))
    return next(path for path in names if not path.exists())
