"""Each question as a page shows it: its title, its wording and its model answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from bayeslab.homework.assigning.source import Source, is_solved
from bayeslab.homework.blocks import Block
from bayeslab.homework.intake.answers import Handout, answer_places
from bayeslab.homework.notebook_code import answer_heading, bound_names, plot_heading
from bayeslab.homework.questions import Question, Written
from bayeslab.workbook.sources import without_markers

_HEADING = re.compile(r"^#{2,} +(.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Task:
    """A question without any one student's numbers."""

    name: str
    title: str
    points: float
    by_hand: bool
    reread: str
    background: list[Block]  # the handout's text between the question before and this one
    wording: list[Block]
    model: list[Block]
    givens: int  # how many of the handout's given cells come before its answer


def first_variable(question: Question | Written) -> str:
    """The name by which a question's answer cell is found."""
    return question.exercise.variables[0] if isinstance(question, Question) else question.name


def titles(handout: Handout, questions: Sequence[Question | Written]) -> dict[str, str]:
    """{question: the heading that it alone stands under in the handout, or else its name}."""
    places, found = answer_places(handout), {}
    for question in questions:
        before = handout[: places.get(first_variable(question), 0)]
        headings = ["", *(h for r, text in before if r == "text" for h in _HEADING.findall(text))]
        found[question.name] = re.sub(r" *\([\d.]+ points?\) *$", "", headings[-1])
    shared = list(found.values())
    return {name: t if t and shared.count(t) == 1 else name for name, t in found.items()}


def outline(
    source: Source, handout: Handout, questions: Sequence[Question | Written]
) -> list[Task]:
    """A task for each question."""
    places, named = answer_places(handout), titles(handout, questions)
    with_pictures = {cell.text: cell.block() for cell in source.cells}
    tasks = []
    for question in questions:
        place = places.get(first_variable(question), 0)
        start = max((other + 1 for other in places.values() if other < place), default=0)
        texts = [text for role, text in handout[start:place] if role == "text"]
        blocks = [with_pictures.get(text, Block("markdown", text)) for text in texts]
        title = named[question.name]
        background, wording = _split_at(title, blocks)
        tasks.append(
            Task(
                question.name,
                title,
                question.points,
                isinstance(question, Written),
                question.reread,
                background,
                wording,
                list(_model(source, first_variable(question))),
                givens=sum(role == "given" for role, _ in handout[:place]),
            )
        )
    return tasks


def _split_at(title: str, blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """The text before a question's heading, and after it."""
    for position, block in reversed(list(enumerate(blocks))):
        found = [h for h in _HEADING.finditer(block.text) if h[1].startswith(title)]
        if found:
            before = replace(block, text=block.text[: found[-1].start()])
            after = replace(block, text=block.text[found[-1].end() :])
            sides = [*blocks[:position], before], [after, *blocks[position + 1 :]]
            background, wording = ([b for b in side if b.text.strip()] for side in sides)
            return background, wording
    return [], blocks


def _model(source: Source, name: str) -> Iterator[Block]:
    """The author's answer, and the explanations and marking notes under it."""
    cells = source.cells
    for position, cell in enumerate(cells):
        headed = cell.text.startswith((answer_heading(name), plot_heading(name)))
        if headed or (is_solved(cell) and name in bound_names(cell.text)):
            block = cell.block()
            text = block.text.removeprefix(answer_heading(name)).removeprefix(plot_heading(name))
            yield replace(block, text=without_markers(text).strip())
            notes = takewhile(lambda later: "solution" in later.tags, cells[position + 1 :])
            yield from (note.block() for note in notes if note.kind == "markdown")
            return
