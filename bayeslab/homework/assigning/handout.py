"""The two notebooks that are derived from an assignment: the handout, and a student's key."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from nbformat import NotebookNode, from_dict, reads
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from bayeslab.homework.assigning.answer_forms import forms_of
from bayeslab.homework.assigning.outline import titles
from bayeslab.homework.assigning.source import Source, Variant
from bayeslab.homework.judging.credit import ROUNDING
from bayeslab.homework.notebook_code import (
    PLACEHOLDER,
    answer_heading,
    bound_names,
    parse,
    plot_heading,
)
from bayeslab.homework.questions import Question, Written
from bayeslab.workbook.derivation.exercise import Derivation
from bayeslab.workbook.sources import blank, has_solution, tags, without_markers

_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_HANDING_IN = """## Before you hand in

Save, and choose *Kernel → Restart Kernel and Run All Cells*. That is how your notebook will be
marked: from top to bottom, with each answer as it stands at the end. The next cell lists those
answers, and anything that is missing."""
# Run All scrolls to the last cell before any output arrives. A check's output there would be
# below the window, so this text comes after it.
_LAST_WORDS = f"""Deal with all that the list above points out. If there is no list, a cell stopped
the run: look for the first red error from the top.

{ROUNDING}

Then save again, and hand in this `.ipynb` file."""


def handout(source: Source, variants: Sequence[Variant]) -> NotebookNode:
    """The notebook for the whole class. Each cell's metadata says what `role` it has."""
    forms: dict[str, Any] = {}
    for versions in zip(*(variant.questions for variant in variants), strict=True):
        if isinstance(versions[0], Question):
            forms |= forms_of(versions)
    questions = variants[0].questions
    by_hand = [question for question in questions if isinstance(question, Written)]
    derivations = [e.name for e in variants[0].exercises if isinstance(e, Derivation)]
    unasked = {*forms, *(question.name for question in by_hand)}
    cells = []
    for cell in _cells(source, "", without={"questions", "solution"}):
        role = "text"
        if has_solution(cell):
            role, code = "answer", blank(cell.source, list(forms), derivations)
            _require_valid(code)
            asked = {name: form for name, form in forms.items() if name in bound_names(code)}
            unasked -= set(asked)
            cell.source = f"{code}\n\n{_self_check(source, asked)}" if asked else code
        elif cell.cell_type == "code":
            role = "figure" if "figure" in tags(cell) else "given"
        for question in by_hand:
            name = question.name
            if question.plot and role == "answer" and cell.source.startswith(plot_heading(name)):
                role = f"plot {name}"
                unasked.discard(name)
            elif (
                not question.plot
                and role == "text"
                and cell.source.startswith(answer_heading(name))
            ):
                role, cell.source = f"written {name}", f"{answer_heading(name)}\n\n{PLACEHOLDER}"
                cell.pop("attachments", None)
                unasked.discard(name)
        _require_no_solution(cell.source, role)
        cells.append(_with_role(cell, role))
    if unasked:
        raise ValueError(
            f"The handout has no place to answer {', '.join(sorted(unasked))}. Assign each answer "
            "between '# BEGIN SOLUTION' and '# END SOLUTION'. Start the Markdown cell of a written "
            f"answer with {answer_heading('name')}, and the code cell of a plot with "
            f"{plot_heading('name')} and a solution block."
        )
    last = _last_check(source, questions, forms, titles(roles_and_texts(cells), questions))
    cells.append(_with_role(new_markdown_cell(_HANDING_IN), "text"))
    cells.append(_with_role(new_code_cell(last), "check"))
    cells[-1].metadata.jupyter = {"source_hidden": True}  # only its output is worth reading
    cells.append(_with_role(new_markdown_cell(_LAST_WORDS), "text"))
    return _notebook(cells)


def roles_and_texts(cells: Sequence[NotebookNode]) -> list[tuple[str, str]]:
    """A handout's cells, as the assignment folder keeps them."""
    return [(cell.metadata.bayeslab.role, cell.source) for cell in cells]


def solved(source: Source, student_id: str) -> NotebookNode:
    """A student's notebook with every solution and explanation, not yet run."""
    cells = _cells(source, student_id, without={"questions"})
    for cell in cells:
        cell.metadata = from_dict({})
        cell.source = without_markers(cell.source).rstrip()
    return _notebook(cells)


def _cells(source: Source, student_id: str, without: set[str]) -> list[NotebookNode]:
    cells = [cell for cell in reads(source.text, 4).cells if not without & set(tags(cell))]
    for cell in cells:
        cell.source = cell.source.replace("\r\n", "\n")
        if cell.cell_type == "code":
            cell.source = source.personal(cell.source, student_id)
            cell.outputs, cell.execution_count = [], None
    return cells


def _with_role(cell: NotebookNode, role: str) -> NotebookNode:
    # Run All carries on to the last check, which is in view and says what is wrong.
    passable = {"tags": ["raises-exception"]} if cell.cell_type == "code" else {}
    cell.metadata = from_dict({"bayeslab": {"role": role}, **passable})
    return cell


def _notebook(cells: Sequence[NotebookNode]) -> NotebookNode:
    for position, cell in enumerate(cells):
        cell.id = f"cell-{position}"
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    return new_notebook(cells=list(cells), metadata=metadata)


def _typed(form: Any) -> str:
    return str(form) if isinstance(form, tuple) else json.dumps(form, ensure_ascii=False)


def _self_check(source: Source, forms: Mapping[str, Any]) -> str:
    arguments = [f"{name}={_typed(form)}" for name, form in forms.items()]
    inside = ", ".join(arguments)
    if len(inside) > 70:
        inside = "\n" + "".join(f"    {argument},\n" for argument in arguments)
    return f"{source.homework_variable}.check({inside})"


def _last_check(
    source: Source,
    questions: Sequence[Question | Written],
    forms: Mapping[str, Any],
    headings: Mapping[str, str],
) -> str:
    lines = []
    for number, question in enumerate(questions, start=1):
        if isinstance(question, Question):
            asked = {name: forms[name] for name in question.exercise.variables}
        else:
            asked = {question.name: "plot" if question.plot else "written"}
        title = headings[question.name]
        title = f"Question {number}" if title == question.name else title
        inside = ", ".join(f"{_typed(name)}: {_typed(form)}" for name, form in asked.items())
        lines.append(f"    {_typed(title)}: {{{inside}}},\n")
    return f"{source.homework_variable}.before_handing_in({{\n{''.join(lines)}}})"


def _require_valid(code: str) -> None:
    try:
        compile(parse(code), "<handout>", "exec")
    except SyntaxError as error:
        raise ValueError(
            f"Without its solution, the cell that starts {code.splitlines()[0]!r} is not valid "
            "Python. Indent a solution block only where it is the body of a function."
        ) from error


def _require_no_solution(text: str, role: str) -> None:
    stray_answer = role == "text" and re.match(r"\W*Your answer \(", text, re.IGNORECASE)
    if stray_answer or re.search(r"(BEGIN|END)[ _]+SOLUTION|^QUESTIONS\b", text, re.I | re.M):
        raise ValueError(
            f"The cell that starts {text.strip().splitlines()[0]!r} would give a solution away. "
            "Mend its markers, declare it in QUESTIONS as Written, or tag it 'solution'."
        )
