"""What an assignment asks, and for how many points."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bayeslab.workbook.exercise import Exercise


@dataclass(frozen=True)
class Question:
    """An exercise that the grader marks. It earns all of its `points` or none, unless `split`,
    `follow` or a mistake's `credit` says otherwise.

    Parameters
    ----------
    show_shape : bool
        The handout's self-check knows each answer's kind and shape. Pass False where the shape
        is itself part of the answer, as the number of thresholds is.
    split : bool, dict or list
        True shares the points equally among the parts of a `Values`, or the cases of a
        `Function`. For unequal shares, give {part: weight} or a weight for each case.
    follow : function, optional
        Follow-through credit. Its parameters are named after earlier answers or other parts of
        this one, and it gets the student's own. It returns the answer that follows from them
        ({part: value} for a `Values`), which is then accepted too. It may return None to give
        no such credit, except for the right answers.
    probability : bool or list of str
        Whether the answer, or which of its parts, must lie from 0 to 1. The self-check then
        refuses anything else.
    reread : str
        Where to read more, for the feedback page of a student who lost points.
    """

    exercise: Exercise
    points: float
    show_shape: bool = True
    _: KW_ONLY
    split: bool | Mapping[str, float] | Sequence[float] = False
    follow: Callable[..., Any] | None = None
    probability: bool | Collection[str] = False
    reread: str = ""

    @property
    def name(self) -> str:
        """The exercise's name, which heads its column in the gradebook."""
        return self.exercise.name


@dataclass(frozen=True)
class Written:
    """A question that a person marks. `reread` is as in `Question`.

    It is answered in the Markdown cell that starts `**Your answer (name):**`, or, if it asks
    for a `plot`, in the code cell that starts `# Your plot (name)`.
    """

    name: str
    points: float
    _: KW_ONLY
    plot: bool = False
    reread: str = ""
