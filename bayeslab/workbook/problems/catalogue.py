"""Every problem of the bank by its name, and the drawing of one."""

import pkgutil
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from bayeslab._messages import no_such, quoted
from bayeslab.workbook import bank
from bayeslab.workbook.draws import Draws
from bayeslab.workbook.problems.draft import Draft, Unfit
from bayeslab.workbook.problems.problem import Problem
from bayeslab.workbook.sources import chapter_files

MOST_ATTEMPTS = 10_000
_ADVICE = 'There are problems for the chapters "1-11, 13-15". Name yours in that way, in quotes.'
_RANGE = re.compile(r"(\d{1,4})(?:-(\d{1,4}))?")


@dataclass(frozen=True)
class Recipe:
    """A problem before its numbers are drawn. Its name is its function's, and never changes."""

    name: str
    chapter: int
    title: str
    write: Callable[[Draft], None]

    def draw(self, salt: str, version: str = "") -> Problem:
        """Versions with one salt ask the same things for the same points, of other numbers."""
        variants, draws = Draws("", self.name, salt=salt), Draws(version, self.name, salt=salt)
        for attempt in range(MOST_ATTEMPTS):
            draft = Draft(variants, draws, attempt)
            try:
                self.write(draft)
                draft.finish()
            except Unfit:
                continue
            written = draft.story, draft.drawing, tuple(draft.parts), tuple(draft.slips)
            return Problem(self.name, self.chapter, self.title, *written)
        raise ValueError(
            f"The problem {self.name} was unfit in {MOST_ATTEMPTS} draws. Widen its ranges, and "
            "see that each of its mistakes gives an answer of its own."
        )


def problem(title: str) -> Callable[[Callable[[Draft], None]], Recipe]:
    """Put a function of a module `bank/chNN.py` into the bank."""
    return lambda write: Recipe(write.__name__, int(write.__module__[-2:]), title, write)


@cache
def recipes() -> dict[str, Recipe]:
    """{name: recipe}, in the order of the chapters."""
    modules = (
        import_module(f"{bank.__name__}.{m.name}") for m in pkgutil.iter_modules(bank.__path__)
    )
    found = (item for module in modules for item in vars(module).values())
    return {item.name: item for item in found if isinstance(item, Recipe)}


def chosen(wishes: Iterable[Any]) -> list[Recipe]:
    """The problems of some chapters, or by name or title, in the order given and each once.

    >>> sorted({recipe.chapter for recipe in chosen(["11 to 13, 02", 4])})
    [2, 4, 11, 13]
    """
    text = ",".join(
        ",".join(map(str, w)) if isinstance(w, list | tuple | set | range) else str(w)
        for w in wishes
    )
    text = re.sub(r"(?<=\d) *(?:[-–—]|\.\.|to) *(?=\d)", "-", text.lower())
    for recipe in recipes().values():  # `bayeslab progress` shows the titles
        text = re.sub(rf"\b{re.escape(recipe.title.lower().rstrip('?'))}\b\??", recipe.name, text)
    words = [word for word in re.split(r"[,;\s]+", text) if word]
    found = {recipe.name: recipe for word in words for recipe in _meant_by(word)}
    if not found:
        raise ValueError(f"No chapter is named. {_ADVICE}")
    return list(found.values())


def _meant_by(word: str) -> list[Recipe]:
    if word == "all":
        return list(recipes().values())
    if word[0].isalpha():
        if (name := word.replace("-", "_")) not in recipes():
            raise no_such("problem", word, list(recipes()))
        return [recipes()[name]]
    if not (ends := _RANGE.fullmatch(word)):
        raise ValueError(f"{quoted(word)} is not a chapter. {_ADVICE}")
    first, last = int(ends[1]), int(ends[2] or ends[1])
    for number in (first, last):
        if number not in chapter_files():
            raise ValueError(f"There is no chapter {number}. {_ADVICE}")
    if last < first:
        raise ValueError(f"The range {word} runs backwards. Write {last}-{first}.")
    if not (found := [r for r in recipes().values() if first <= r.chapter <= last]):
        raise ValueError(f"Chapter {first:02} has no problems. {_ADVICE}")
    return found
