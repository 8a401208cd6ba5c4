"""The `lab` object of a chapter: checks, hints, solutions, practice and progress."""

import re
import sys
from collections import Counter
from collections.abc import Callable, MutableMapping
from functools import wraps
from typing import TYPE_CHECKING, Any

from IPython.core.getipython import get_ipython

from bayeslab.plots.style import use_style
from bayeslab.workbook.exercise import Function
from bayeslab.workbook.feedback import Note, Solution, Status
from bayeslab.workbook.folds import hints_then_solution
from bayeslab.workbook.outline import Entry
from bayeslab.workbook.progress.course import Course, next_exercise
from bayeslab.workbook.progress.mastery import History
from bayeslab.workbook.progress.record import Record
from bayeslab.workbook.saved_cells import read_cells, solved_cells
from bayeslab.workbook.sitting.hooks import Sitting
from bayeslab.workbook.sources import chapter_files, holds_solved_chapters, worked_solution
from bayeslab.workbook.tutor import Tutor, is_name_error

if TYPE_CHECKING:
    from bayeslab.workbook.practice.session import Practice

_MARKS = {
    Status.RIGHT: ("✓", "right"),
    Status.WRONG: ("✗", "not yet"),
    Status.ERROR: ("✗", "raises an error"),
    Status.BLANK: ("○", "not attempted"),
}
_NUMBER = re.compile(
    r"(?:ex[a-z]*\.? *)?(?:0*(\d{1,3})(?:[.,]| ?(?=[a-z])))?(?:0*(\d{1,3})|(?<![a-z])([a-z]))[.:]?"
)


class Chapter:
    """Looks at the reader's variables and responds. A mistake never raises an exception.

    An exercise is named by its number, as in "1.4" or "1.A", or by the name in its check.
    """

    def __init__(
        self, number: int, namespace: MutableMapping[str, Any], sitting: Sitting | None = None
    ) -> None:
        folder = sitting.folder if sitting else None
        if folder and holds_solved_chapters(folder):
            folder = None  # the solved chapters are nobody's progress
        self._tutor = Tutor(number, namespace, Record(folder))
        self._folder, self._sitting = folder, sitting
        self._history = History(folder)
        self._hints_given: Counter[str] = Counter()
        self._last_checked: Entry | None = None
        if sitting:
            sitting.begin(self._tutor)

    def check(self, name: str | float) -> Note:
        """Say whether the answer to an exercise is right and, if not, what went wrong."""
        entry = self._find(name)
        if isinstance(entry, Note):
            return entry
        self._last_checked = entry
        verdict = self._tutor.check(entry.name, self._sitting.history if self._sitting else ())
        text = verdict.message
        if verdict.status is Status.RIGHT:
            return Note(verdict.status.value, text, verdict.status, steps=verdict.steps)
        if verdict.status is Status.BLANK:
            if self._tutor.outcomes().get(entry.name) is Status.RIGHT:
                text += " You had this one right before, and that still counts."
        elif is_name_error(verdict):
            text += " If another cell defines that name, run that cell first."
        elif self._sitting and (changed := self._tutor.variables.changed(self._sitting.source)):
            text += (
                f"\nA cell that you added or changed has set `{changed[0]}`. The check expects the "
                "chapter's own value, so your method may be right."
            )
        hints = self._tutor.exercises[entry.name].hints
        folds = hints_then_solution(hints, self._solution(entry))
        plain = f'For a hint, run `lab.hint("{entry.number}")`.'
        return Note(verdict.status.value, text, verdict.status, (folds, plain), verdict.steps)

    def hint(self, name: str | float | None = None) -> Note:
        """Give one more hint each time; with no name, for the exercise that was checked last."""
        entry = self._find(name)
        if isinstance(entry, Note):
            return entry
        hints = self._tutor.exercises[entry.name].hints
        count = self._hints_given[entry.name] = min(self._hints_given[entry.name] + 1, len(hints))
        lines = [f"{i}. {hint}" for i, hint in enumerate(hints[:count], start=1)]
        if count < len(hints):
            lines.append("Run this again for the next hint.")
        else:
            lines.append(f'For the worked solution, run `lab.solution("{entry.number}")`.')
        heading = f"Hint {count} of {len(hints)} for exercise {entry.number}."
        return Note(heading, "\n" + "\n".join(lines))

    def solution(self, name: str | float | None = None) -> Note | Solution:
        """Show the worked solution. It leaves your own answer as it is."""
        entry = self._find(name)
        return entry if isinstance(entry, Note) else Solution(self._solution(entry))

    def progress(self) -> Note:
        """Show how each exercise stands. A right answer counts until it is checked again."""
        found, lines, entries = self._tutor.outcomes(), [], self._tutor.entries
        newer = self._newer_than_her_copy()
        for name, entry in entries.items():
            now = Status.BLANK if found.get(name) is Status.RIGHT else self._tutor.glance(name)
            found[name] = found.get(name, now) if now is Status.BLANK else now
            mark, words = _MARKS[found[name]]
            if name in newer and found[name] is Status.BLANK:
                words = "not in your copy"
            core = " (core)" if entry.core and found[name] is not Status.RIGHT else ""
            lines.append(f"{mark} {entry.number} `{name}`{core}: {words}")
        left = [entry for name, entry in entries.items() if found[name] is not Status.RIGHT]
        absent = [entry.number for entry in left if entry.name in newer]
        if present := [entry for entry in left if entry.name not in newer]:
            upcoming = next_exercise(self._tutor.number, found)
            upcoming = upcoming if upcoming and upcoming in present else present[0]
            lines.append(f"Go on with exercise {upcoming.number} ({upcoming.title}).")
        if absent:
            which = "Exercises {} are" if absent[1:] else "Exercise {} is"
            lines.append(
                f"{which.format(' and '.join(absent))} newer than your copy of this chapter. "
                f"To get {'them' if absent[1:] else 'it'}, close the chapter and run "
                "`bayeslab start FOLDER --update` in a terminal, with your folder's name. "
                "Your answers are kept."
            )
        if left:
            lines.append("To see every chapter, run `lab.course()`.")
        if self._tutor.unsaved:
            lines.append(
                f"Progress cannot be recorded in this folder ({self._tutor.unsaved}). "
                "To keep it, work in a folder that you can write to."
            )
        heading = f"{len(entries) - len(left)} of {len(entries)} right."
        return Note(heading, "\n" + "\n".join(lines), None if left else Status.RIGHT)

    def course(self) -> Course:
        """Show how far you are in every chapter, and where to go on."""
        return Course(self._tutor.record, self._history)

    def practice(self, *chapters: Any) -> "Practice":
        """Set a pencil problem with new numbers, from this chapter or from the `chapters` named.

        For mixed revision, write `lab.practice("1-4")` or `lab.practice(3, 7)`. A problem's name
        sets only that problem. Chapters 00 and 12 have none of their own, and mix 01 to 11.
        """
        from bayeslab.workbook.practice.session import Practice  # the first cell need not wait
        from bayeslab.workbook.problems.catalogue import chosen, recipes

        own = [one for one in recipes().values() if one.chapter == self._tutor.number]
        return Practice(chosen(chapters) if chapters else own or chosen(["1-11"]), self._history)

    def yours(self, name: str) -> Callable[..., Any]:
        """Your function, for a slider figure to use; until it runs, the workbook's own.

        The choice is made at each call, so the figure follows your changes.
        """
        exercise = self._tutor.exercises.get(name)
        if not isinstance(exercise, Function):
            raise ValueError(f"{name!r} is not a function exercise. Use a name in lab.progress().")
        self._tutor.glance(name)
        print(
            {
                Status.RIGHT: f"This uses your {name}.",
                Status.WRONG: f"This uses your {name}. If you correct it, move a slider to redraw.",
                Status.BLANK: f"This uses the workbook's {name} until yours runs without an error.",
            }[self._tutor.function(name)[1]]
        )

        @wraps(exercise.reference)
        def latest(*arguments: Any, **options: Any) -> Any:
            with self._tutor.variables.as_in(name):
                return self._tutor.function(name)[0](*arguments, **options)

        return latest

    def _newer_than_her_copy(self) -> set[str]:
        """The exercises that her saved notebook does not mention."""
        file = chapter_files()[self._tutor.number].name
        cells = read_cells(self._folder / file) if self._folder else []
        text = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
        return {name for name in self._tutor.entries if text and name not in text}

    def _solution(self, entry: Entry) -> str:
        return worked_solution(solved_cells(self._tutor.number), entry.name)

    def _find(self, name: Any) -> Entry | Note:
        chapter, entries = self._tutor.number, self._tutor.entries
        numbered = {entry.number: entry for entry in entries.values()}
        if name is None:
            upcoming = self._last_checked or next_exercise(chapter, self._tutor.outcomes())
            return upcoming or list(entries.values())[-1]
        if isinstance(name, float) and f"{name}0" in numbered:
            quoted = f'`"{name}"` or `"{name}0"`'
            text = f"Python reads {name} and {name}0 as one number. Use quotes: {quoted}."
            return Note("Which exercise?", text)
        text = str(getattr(name, "__name__", name)).strip()  # a function knows its name
        if text not in entries and (parts := _NUMBER.fullmatch(text.lower())):
            text = f"{parts[1] or chapter}.{parts[2] or parts[3].upper()}"
        if entry := entries.get(text) or numbered.get(text):
            return entry
        listed = ", ".join(f'{entry.number} `"{entry.name}"`' for entry in entries.values())
        advice = f'Give a number in quotes, such as `"{chapter}.1"`, or a name.'
        return Note("No such exercise.", f"{advice} This chapter has {listed}.")

    def __repr__(self) -> str:
        return (
            f"<chapter {self._tutor.number:02}: check, hint, solution, practice, progress, course>"
        )


def open_chapter(number: int) -> Chapter:
    """Set the book's figure style, and return the tutor for a chapter of this notebook."""
    use_style()
    namespace, shell = sys._getframe(1).f_globals, get_ipython()
    in_notebook = shell is not None and namespace is shell.user_ns
    return Chapter(number, namespace, Sitting.of(shell) if in_notebook else None)
