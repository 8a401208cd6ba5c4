"""What can be wrong with a committed notebook without nbval noticing."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from nbformat import NotebookNode

from authoring.pacing import pacing_faults
from authoring.pairs import contents
from authoring.quoted import stale_numbers
from bayeslab._display import WIDGET_VIEW
from bayeslab.workbook.outline import spoilers
from bayeslab.workbook.sitting.chapter_variables import ChapterVariables
from bayeslab.workbook.sitting.names import names_in
from bayeslab.workbook.sources import checked_name, tags


def faults(notebook: NotebookNode, script: NotebookNode) -> list[str]:
    """Everything to mend in an executed notebook, given the script it should come from."""
    found = [*_out_of_sync(notebook, script), *_bad_cells(notebook), *stale_numbers(notebook)]
    if any(checked_name(cell) for cell in notebook.cells):  # a chapter, and not homework
        found += [*pacing_faults(notebook.cells), *_reused_names(notebook), *_bad_folds(notebook)]
    return found


def _reused_names(notebook: NotebookNode) -> Iterator[str]:
    """A reader who runs everything and then goes back must find each name as she left it."""
    code = [names_in(cell.source) for cell in notebook.cells if cell.cell_type == "code"]
    for name in sorted(ChapterVariables(notebook.cells, {}).lasting):
        if sum(name in names.sets for names in code) > 1:
            yield f"{name} is used by other cells, but set in several: give each meaning a name"


def _bad_folds(notebook: NotebookNode) -> Iterator[str]:
    for position in spoilers(notebook.cells):
        cell = notebook.cells[position]
        if cell.cell_type == "markdown" and re.search("^#+ ", cell.source, re.MULTILINE):
            yield f"cell {position} would fold a heading away: split it"


def _out_of_sync(notebook: NotebookNode, script: NotebookNode) -> Iterator[str]:
    for position, (ours, theirs) in enumerate(zip_longest(contents(notebook), contents(script))):
        if ours != theirs:
            yield f"cell {position} is out of sync with its script: run make notebooks"
            return


def _bad_cells(notebook: NotebookNode) -> Iterator[str]:
    code = [(i, cell) for i, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    for count, (position, cell) in enumerate(code, start=1):
        if cell.execution_count != count:
            yield f"cell {position} was never run, or was run out of order"
        markers = [tag for tag in tags(cell) if tag.startswith(("nbval", "raises-exception"))]
        if markers or "NBVAL_" in cell.source or "PYTEST_VALIDATE" in cell.source:
            yield f"cell {position} is exempted from nbval"
        if cell.source.rstrip().endswith(";"):
            yield f"cell {position} ends in a semicolon, which hides nothing under nbval"
        for output in cell.outputs:
            if problem := _bad_output(output):
                yield f"cell {position} {problem}"


def _bad_output(output: NotebookNode) -> str | None:
    data = output.get("data", {})
    text = data.get("text/plain", "")
    if output.output_type == "error" or output.get("name") == "stderr":
        return f"stores a warning or an error: {output.get('text') or output.evalue}"
    if WIDGET_VIEW in data:
        return "stores a widget: use plots.explore"
    if "image/png" in data and not text.startswith("Figure: "):
        return "has a figure with no digest: make it with plots.subplots"
    if text.startswith("Figure: .\n"):
        return "has a figure with no title"
    if " at 0x" in text or text.startswith(("<Axes", "[Text(", "Text(")):
        return "shows an object's repr: end the cell with plots.title"
    return None
