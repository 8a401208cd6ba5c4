"""Exercises that tutor, and the student edition of the chapters."""

from typing import TYPE_CHECKING

from bayeslab._lazy import on_first_use
from bayeslab.workbook.exercise import Choice, Example, Function, Mistake, Value, Values

if TYPE_CHECKING:
    from bayeslab.workbook.chapter import open_chapter

__all__ = ["Choice", "Example", "Function", "Mistake", "Value", "Values", "open_chapter"]

# Chapters bring in Matplotlib and IPython, which homework has no time for.
__getattr__, __dir__ = on_first_use(__name__, {"chapter": ["open_chapter"]})
