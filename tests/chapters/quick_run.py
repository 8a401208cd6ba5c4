"""Running a chapter without turning its figures into pixels, which nbval's run does already."""

from nbformat.v4 import new_code_cell

from authoring.build import execute

NO_PIXELS = """from bayeslab.plots.figure import BookFigure
BookFigure.savefig = lambda *arguments, **options: None
del BookFigure"""


def run_without_pixels(notebook, folder):
    """Each figure is still made, and shows the digest of its data."""
    notebook.cells.insert(0, new_code_cell(NO_PIXELS))
    execute(notebook, folder).cells.pop(0)
    return notebook
