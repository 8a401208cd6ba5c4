"""Exercises that tutor, and the student edition of the chapters."""

from typing import TYPE_CHECKING, Any

from bayeslab.workbook.exercise import Choice, Example, Function, Mistake, Value, Values

if TYPE_CHECKING:
    from bayeslab.workbook.chapter import open_chapter

__all__ = ["Choice", "Example", "Function", "Mistake", "Value", "Values", "open_chapter"]


def __getattr__(name: str) -> Any:
    """Chapters bring in the plots and nbformat, which homework has no time for."""
    if name != "open_chapter":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from bayeslab.workbook.chapter import open_chapter

    return open_chapter
