"""A run of practice: the problem that is open, what she has done with it, and the next one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from bayeslab.workbook.feedback import Solution, Status, Verdict
from bayeslab.workbook.practice.marking import marks
from bayeslab.workbook.problems.catalogue import Recipe
from bayeslab.workbook.problems.problem import Part
from bayeslab.workbook.progress.mastery import HELPED, RIGHT, SKIPPED, WRONG, History
from bayeslab.workbook.stills import SPEAKS_FOR_ITSELF

if TYPE_CHECKING:
    from bayeslab.workbook.practice.panel import Panel

_ASLEEP = "To go on with your practice, run the chapter's first cell, and then this one."


class Round:
    """One problem with one set of numbers. Only what happens first is recorded."""

    def __init__(self, recipes: Sequence[Recipe], history: History) -> None:
        self._history, self._names = history, [recipe.name for recipe in recipes]
        name = history.upcoming({recipe.name: recipe.chapter for recipe in recipes})
        self.before = history.standings([name])[name]
        self.problem = recipes[self._names.index(name)].draw(f"practice {self.before.next_round}")
        self._right: set[str] = set()
        self._hinted: set[str] = set()

    def check(self, typed: Mapping[str, Any]) -> tuple[dict[str, Verdict], str]:
        """The verdict on each part, and a sentence on what follows."""
        verdicts = marks(self.problem, typed)
        self._right = {letter for letter, one in verdicts.items() if one.status is Status.RIGHT}
        if any(one.status is Status.WRONG for one in verdicts.values()):
            self.record(WRONG)
            return verdicts, "Correct it and check again, or take a hint."
        if left := [part.letter for part in self.problem.parts if part.letter not in self._right]:
            return verdicts, f"Go on with part ({left[0]})."
        self.record(RIGHT)
        now = self._history.standings([self.problem.name])[self.problem.name]
        if now.mastered:
            return verdicts, "All right. You have mastered this problem."
        if now.rights:
            return verdicts, "All right. Solve it once more, with new numbers, to master it."
        return verdicts, "All right now. This problem will come back soon, with new numbers."

    def hint(self) -> Part:
        """The first part that is not yet right and has had no hint, or else the last such part."""
        left = [part for part in self.problem.parts if part.letter not in self._right]
        left = left or list(self.problem.parts)
        part = next((part for part in left if part.letter not in self._hinted), left[-1])
        self._hinted.add(part.letter)
        self.record(HELPED)
        return part

    def record(self, outcome: str) -> None:
        self._history.add(self.problem.name, self.before.next_round, outcome)

    @property
    def status(self) -> str:
        """How far she is with the problems that this run is drawn from."""
        mastered = sum(one.mastered for one in self._history.standings(self._names).values())
        text = f"Mastered: {mastered} of {len(self._names)}."
        if reason := self._history.unsaved:
            text += f" It cannot be recorded in this folder ({reason}), so it will be forgotten."
        return text


class Practice:
    """In a notebook this is a panel with boxes and buttons. Each method does what a button does."""

    def __init__(self, recipes: Sequence[Recipe], history: History) -> None:
        self._recipes, self._history = recipes, history
        self._round = Round(recipes, history)
        self._panel: Panel | None = None

    def check(self, **answers: Any) -> Solution:
        """Judge some or all of the parts, as in `check(a=0.25, b="true")`."""
        letters = [part.letter for part in self._round.problem.parts]
        if unknown := sorted(answers.keys() - set(letters)):
            raise ValueError(
                f"There is no part {unknown[0]!r}. The parts are {', '.join(letters)}."
            )
        verdicts, outlook = self._round.check(answers)
        lines = [
            f"({letter}) {one.status.value * (one.status is not Status.BLANK)} {one.message}"
            for letter, one in verdicts.items()
        ]
        return Solution("\n\n".join([*lines, outlook]))

    def hint(self) -> Solution:
        """A hint for the next part. The problem then counts as missed, and will come back."""
        part = self._round.hint()
        return Solution(f"Hint for ({part.letter}): {part.hint}")

    def solution(self) -> Solution:
        """The worked solution. If you had not solved the problem, it will come back."""
        self._round.record(HELPED)
        paragraphs = []
        for part in self._round.problem.parts:
            paragraphs.append(f"**({part.letter})** The answer is {part.answer}.")
            paragraphs += [f"{line.words} {line.equation}".strip() for line in part.lines]
        return Solution("\n\n".join(paragraphs))

    def another(self) -> Practice:
        """Go on to the next problem."""
        self._round.record(SKIPPED)
        self._round = Round(self._recipes, self._history)
        if self._panel:
            self._panel.show(self._round)
        return self

    def __repr__(self) -> str:
        problem = self._round.problem
        return f"{problem.title} (chapter {problem.chapter:02})\n\n{problem.text}"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from bayeslab.workbook.practice.panel import Panel  # ipywidgets is slow to import

        self._panel = self._panel or Panel(self._round, self.another)
        saved = {"text/plain": repr(self), "text/html": f"<p><em>{_ASLEEP}</em></p>"}
        return self._panel.view | saved, {SPEAKS_FOR_ITSELF: True}
