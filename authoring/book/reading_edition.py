"""A chapter as a page of the book."""

import re
from collections.abc import Iterator
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from authoring.book.checks import exported
from authoring.book.frames import Figure
from bayeslab.workbook.edition import blanked
from bayeslab.workbook.exercise import Choice
from bayeslab.workbook.folds import hint_folds
from bayeslab.workbook.sources import (
    chapter_files,
    checked_name,
    has_solution,
    tags,
    without_markers,
)
from bayeslab.workbook.stills import had_controls
from bayeslab.workbook.tutor import exercises_of

_CHECK = re.compile(r"^lab\.check\(.*\)$", re.MULTILINE)
_LONE_GAP = re.compile(r"(\w+ = \.\.\.  )?# your (answer|code)|\w+ = r\"{3}\s*\"{3}")
_ANSWER_GAP = re.compile(r"^\w+ = \.\.\.  # your answer$\n?", re.MULTILINE)
# Advice that holds only in a notebook, and what a page says in its place.
_REWORDED = {
    r"\n> When you come back, .*": "",
    r"\s*Answer with a letter in quotes[^.]*\.": "",
    r"Run the cell to get a slider, and move": "Use the slider to move",
    r"Run the folded cell below to (open|see)": "Open the result below to see",
    r"Run the next cell, and\spredict": "Predict",
    r"Type one step on each line": "In the notebook, type one step on each line",
}
_NOT_YOURS = (
    '<p class="notebook">In the notebook, this figure uses the function that you wrote. '
    "Here it uses the solution.</p>"
)
_TOUR = """```{note}
This chapter is a tour of the workbook in JupyterLab. On these pages the cells have already been
run. You can move the sliders, and check answers that are numbers or choices. For code, derivations,
practice and a record of your progress, [install the workbook](index.md#work-through-it).
```"""


def reading_edition(solved: NotebookNode, number: int, figures: list[Figure]) -> NotebookNode:
    """A chapter to read: answers are folded away, and what the tutor said is left out."""
    tour = number == 0  # its subject is the tutor, so the calls stay in view
    upcoming = iter(figures)
    cells: list[NotebookNode] = []
    for cell, *explanation in _with_explanations(solved.cells):
        if cell.cell_type != "code":
            text = new_markdown_cell(_reworded(cell.source))
            cells += _fold("Discussion", [text]) if "spoiler" in tags(cell) else [text]
            cells += _fold("Solution", explanation) if explanation else []
            continue
        if cell.source.startswith(("lab.progress(", "lab.course(", "lab.practice(")):
            if tour:
                cells.append(new_code_cell(cell.source))
            elif cell.source.startswith("lab.practice("):
                cells.append(new_markdown_cell(_way_to_notebook("For practice", number)))
            continue
        shown = list(_outputs(cell, upcoming))
        if has_solution(cell):
            code = _CHECK.sub("", cell.source).strip()
            cells += _place_to_answer(cell, blanked(cell.source if tour else code, number), number)
            solution = new_code_cell(without_markers(code).strip())
            cells += _fold("Solution", [solution, *shown, *explanation])
            continue
        teaching = new_code_cell(cell.source)
        if "spoiler" in tags(cell):
            cells += _fold("Result", [teaching, *shown])
        elif "lab.solution(" in cell.source:
            cells += [teaching, *_fold("Result", shown)]
        else:
            cells += [teaching, *shown]
        cells += _fold("Solution", explanation) if explanation else []
    if tour:
        cells.insert(1, new_markdown_cell(_TOUR))
    return new_notebook(cells=cells, metadata=solved.metadata)


def _reworded(text: str) -> str:
    for pattern, words in _REWORDED.items():
        text = re.sub(pattern, words, text)
    return text


def _place_to_answer(cell: NotebookNode, stub: str, number: int) -> Iterator[NotebookNode]:
    """The code that an exercise gives, its check or the way to the notebook, and its hints."""
    exercise = exercises_of(number)[checked_name(cell) or ""]
    check = exported(exercise)
    if check and number > 0 and not _ANSWER_GAP.sub("", stub).strip():
        stub = ""
    if stub and not _LONE_GAP.fullmatch(stub):
        yield new_code_cell(stub)
    words = "To work it out in Python" if check else "To have this answer checked"
    parts = [_for_script("check", check)] if check else []
    parts += [] if isinstance(exercise, Choice) else [_way_to_notebook(words, number)]
    yield new_markdown_cell(
        f'<div class="answer">{"".join(parts)}{hint_folds(exercise.hints)}</div>'
    )


def _way_to_notebook(purpose: str, number: int) -> str:
    name = chapter_files()[number].name
    return (
        f'<p class="notebook">{purpose}, <a href="index.html#work-through-it">install the '
        f'workbook</a> and open <a href="downloads/{name}" download>{name}</a>.</p>'
    )


def _for_script(role: str, data: dict[str, Any]) -> str:
    """A place that one of the site's scripts fills with controls."""
    script = f'<script type="application/json">{htmlsafe_json_dumps(data)}</script>'
    return f'<div class="{role}">{script}<noscript>The controls need JavaScript.</noscript></div>'


def _outputs(cell: NotebookNode, figures: Iterator[Figure]) -> Iterator[NotebookNode]:
    for output in cell.outputs:
        if not _is_chatter(output, cell):
            yield _output_cell(output)
        if had_controls(output):
            note = _NOT_YOURS * ("lab.yours(" in cell.source)
            yield new_markdown_cell(_for_script("sliders", next(figures)) + note)


def _with_explanations(cells: list[NotebookNode]) -> list[list[NotebookNode]]:
    """Each cell, with the cells tagged `solution` that follow it."""
    groups: list[list[NotebookNode]] = []
    for cell in cells:
        if "solution" in tags(cell):
            groups[-1].append(cell)
        else:
            groups.append([cell])
    return groups


def _output_cell(output: NotebookNode) -> NotebookNode:
    """One output alone, since myst-nb takes a picture's alt text and width from its cell."""
    picture = output.get("metadata", {}).get("image/png", {})
    options = {name: str(value) for name, value in picture.items()}
    metadata = {"tags": ["remove-input"], "mystnb": {"image": options}}
    return new_code_cell("...", outputs=[output], metadata=metadata)  # it skips an empty cell


def _fold(label: str, cells: list[NotebookNode]) -> list[NotebookNode]:
    opening = f'<details class="fold {label.lower()}"><summary>{label}</summary>'
    return [new_markdown_cell(opening), *cells, new_markdown_cell("</details>")]


def _is_chatter(output: NotebookNode, cell: NotebookNode) -> bool:
    """Whether this is a check's verdict, or the note on whose function a figure draws."""
    if output.output_type == "stream":
        return output.text.startswith("This uses your ")
    return output.output_type == "execute_result" and _CHECK.search(cell.source) is not None
