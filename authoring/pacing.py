"""How long a chapter takes, by one rule for all. Its first cell must say so in these words."""

from collections.abc import Iterator, Sequence

from bayeslab._messages import in_words
from bayeslab.workbook.outline import entries_in
from bayeslab.workbook.sources import AnyCell, has_solution, tags

WORDS_A_MINUTE = 100  # of text with formulas, read with care
MINUTES_A_CELL = 0.5  # to read a cell's code and its output
MINUTES = {"warm-up": 4, "core": 10, "practice": 10, "hard": 20}


def reading_minutes(cells: Sequence[AnyCell]) -> int:
    """The time for all after the first cell but the exercises' answers and solutions."""
    read = [cell for cell in cells[1:] if "solution" not in tags(cell) and not has_solution(cell)]
    words = sum(len(cell.source.split()) for cell in read if cell.cell_type == "markdown")
    code = sum(cell.cell_type == "code" for cell in read)
    return _rounded(words / WORDS_A_MINUTE + code * MINUTES_A_CELL)


def exercise_minutes(cells: Sequence[AnyCell]) -> int:
    """The time for all the exercises."""
    return _rounded(sum(MINUTES[entry.level] for _, entry in entries_in(cells)))


def time_paragraph(cells: Sequence[AnyCell]) -> str:
    """What a chapter with one cell tagged `pause` tells the reader about time."""
    pause = next(i for i, cell in enumerate(cells) if "pause" in tags(cell))
    before = [entry.number for position, entry in entries_in(cells) if position < pause]
    numbers = [entry.number for _, entry in entries_in(cells) if entry.core]
    core = f"exercise{'s' * (len(numbers) > 1)} {in_words(numbers)}"
    return (
        f"**Time:** about {reading_minutes(cells)} minutes to read, and about "
        f"{exercise_minutes(cells)} minutes more for the exercises. A good place to stop is marked "
        f"after exercise {before[-1]}. If you are in a hurry, do only the core {core}."
    )


def pacing_faults(cells: Sequence[AnyCell]) -> Iterator[str]:
    """What is missing or out of date in a chapter's advice on time."""
    if sum("pause" in tags(cell) for cell in cells) != 1:
        yield "the chapter needs exactly one cell tagged pause"
    elif not any(entry.core for _, entry in entries_in(cells)):
        yield "the chapter needs a core exercise"
    elif time_paragraph(cells) not in " ".join(cells[0].source.split()):
        yield f"the first cell should say: {time_paragraph(cells)}"


def _rounded(minutes: float) -> int:
    return 5 * round(minutes / 5)
