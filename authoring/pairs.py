"""Notebooks and the percent scripts that they are built from."""

from pathlib import Path

import jupytext
from nbformat import NotebookNode

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def sources() -> list[Path]:
    """The script of every chapter, then of every assignment."""
    return sorted(NOTEBOOKS.glob("src/*.py")) + sorted(NOTEBOOKS.glob("homework/src/*.py"))


def notebook_of(source: Path) -> Path:
    """Where the executed notebook of a script belongs."""
    return source.parent.parent / f"{source.stem}.ipynb"


def read_source(source: Path) -> NotebookNode:
    """A script as a notebook with no outputs."""
    return jupytext.read(source, fmt="py:percent")


def contents(notebook: NotebookNode) -> list[tuple[str, str, dict[str, object]]]:
    """What the two halves of a pair must share: each cell's type, source and metadata."""
    return [(cell.cell_type, cell.source, own_metadata(cell)) for cell in notebook.cells]


def own_metadata(cell: NotebookNode) -> dict[str, object]:
    """The metadata that an author wrote, without what tools add."""
    return {key: cell.metadata[key] for key in ("tags", "given", "after") if key in cell.metadata}
