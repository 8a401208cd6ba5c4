"""The student edition, derived from the solved chapters."""

import copy
import re

from nbformat import NotebookNode, from_dict

from bayeslab.workbook.derivation.exercise import Derivation
from bayeslab.workbook.folds import folded_text, spoiler_line
from bayeslab.workbook.outline import spoilers
from bayeslab.workbook.sources import blank, has_solution, tags
from bayeslab.workbook.stills import with_stills
from bayeslab.workbook.tutor import exercises_of
from bayeslab.workbook.updating.origins import EDITION, STAMP, stamp

_TUTOR_CALL = re.compile(r"\blab\.(check|hint|solution|progress|course|practice)\(")


def student_edition(solved: NotebookNode, number: int) -> NotebookNode:
    """A chapter without its solutions, in which whatever discusses an answer is folded."""
    notebook = copy.deepcopy(solved)
    notebook.metadata.bayeslab_edition = EDITION
    for position, exercise in spoilers(notebook.cells).items():
        _fold(notebook.cells[position], exercise.number)
    notebook.cells = [cell for cell in notebook.cells if "solution" not in tags(cell)]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            _unsolve(cell, number)
        cell.metadata[STAMP] = stamp(cell.source, number)
    return notebook


def blanked(source: str, number: int) -> str:
    """A code cell of a chapter, with a place for each answer where its solution was."""
    exercises = exercises_of(number).values()
    answers = [name for exercise in exercises for name in exercise.variables]
    return blank(source, answers, [e.name for e in exercises if isinstance(e, Derivation)])


def _fold(cell: NotebookNode, exercise: str) -> None:
    if cell.cell_type == "code":
        cell.source = f"{spoiler_line(exercise)}\n{cell.source}"
        cell.metadata.jupyter = {"source_hidden": True}
        cell.outputs = []
    else:
        cell.source = folded_text(cell.source, exercise)


def _unsolve(cell: NotebookNode, number: int) -> None:
    """Take out the solution and anything that the tutor said. Teaching outputs stay."""
    if has_solution(cell) or _TUTOR_CALL.search(cell.source):
        cell.outputs = []
    elif "lab.yours(" in cell.source:  # its note says whose function is drawn
        cell.outputs = [output for output in cell.outputs if output.output_type != "stream"]
    if has_solution(cell):
        cell.source = blanked(cell.source, number)
        cell.metadata.tags = [*tags(cell), "raises-exception"]  # Run All passes a broken answer
    cell.outputs = from_dict(with_stills(cell.outputs))
    for numbered in [cell, *cell.outputs]:
        if "execution_count" in numbered:
            numbered.execution_count = None
