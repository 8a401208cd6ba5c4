"""What can be wrong with a committed notebook without nbval noticing."""

from collections.abc import Iterator
from itertools import zip_longest

from nbformat import NotebookNode

from authoring.pairs import contents
from authoring.quoted import stale_numbers
from bayeslab._display import WIDGET_VIEW
from bayeslab.workbook.sources import tags


def faults(notebook: NotebookNode, script: NotebookNode) -> list[str]:
    """Everything to mend in an executed notebook, given the script it should come from."""
    return [*_out_of_sync(notebook, script), *_bad_cells(notebook), *stale_numbers(notebook)]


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
