"""Judging a chapter's exercises as they stand in the reader's variables, and remembering."""

import io
import sys
import traceback
from collections.abc import Callable, MutableMapping, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from typing import Any, TextIO

from bayeslab.workbook.clues import with_slip
from bayeslab.workbook.diagnose import code
from bayeslab.workbook.exercise import MORE_DIGITS, Choice, Exercise, Function, Value
from bayeslab.workbook.feedback import Status, Verdict
from bayeslab.workbook.outline import outline
from bayeslab.workbook.progress.record import Record
from bayeslab.workbook.saved_cells import Cell, checks_in, solved_cells
from bayeslab.workbook.sitting.chapter_variables import ChapterVariables
from bayeslab.workbook.sitting.time_limit import Stopped, time_limit
from bayeslab.workbook.sources import chapter_files, checked_name, has_solution

CHECK_SECONDS = 10
MOST_PRINTED = 10_000  # characters, in one check
_TOO_SLOW = (
    "Look for a loop that never ends. If it is only slow, work on whole arrays and not on one "
    "number at a time."
)


def exercises_of(number: int) -> dict[str, Exercise]:
    """{name: exercise} for a chapter, in the order of the text."""
    module = import_module(f"bayeslab.workbook.exercises.ch{_known(number):02}")
    return {exercise.name: exercise for exercise in module.EXERCISES}


def _known(number: int) -> int:
    if not isinstance(number, int) or number not in chapter_files():
        raise ValueError(f"There is no chapter {number!r}. Choose from {list(chapter_files())}.")
    return number


class Tutor:
    """`unsaved` is the reason why the last outcome could not be recorded, if there is one."""

    def __init__(self, number: int, namespace: MutableMapping[str, Any], record: Record) -> None:
        self.number = _known(number)
        self.entries = outline(number)
        self.variables = ChapterVariables(solved_cells(number), namespace)
        self.record = record
        self.unsaved: str | None = None
        self.checked: dict[str, Status] = {}
        self._namespace = namespace
        self._judged: dict[str, tuple[Any, Status]] = {}  # each answer, when it was last judged

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        """The checks, loaded on first use since they compute their expected values."""
        return exercises_of(self.number)

    def check(self, name: str, ran: Sequence[Cell] = ()) -> Verdict:
        """Judge an answer that the reader puts forward, and remember the outcome.

        Her code is looked for in the cells that `ran`.
        """
        verdict = self._judge(name, sys.stdout)
        if _is_worth_a_search(verdict) and (slip := self._slip(name, ran, verdict)):
            verdict = replace(verdict, message=with_slip(verdict.message, slip))
        if verdict.status is not Status.BLANK and not is_name_error(verdict):
            self.checked[name] = verdict.status
            self._log(name, verdict.status)
        return verdict

    def cause(self, name: str, error: Exception, ran: Sequence[Cell]) -> str | None:
        """Why an exercise's cell raised an error before its check, if that can be found."""
        if isinstance(error, NameError) and isinstance(self.exercises[name], Choice):
            return "An option is text, so put it in quotes."
        return self._slip(name, ran, None)

    def _slip(self, name: str, ran: Sequence[Cell], verdict: Verdict | None) -> str | None:
        """What a search for a repair finds. With no verdict, her cell failed before its check."""
        from bayeslab.workbook.repair.explain import Code, explain  # right answers never need it

        cells, exercise = solved_cells(self.number), self.exercises[name]
        others = self.entries.keys() - {name}
        given = {cell.source for cell in cells if not has_solution(cell)}
        given |= {cell.source for cell in ran if others.intersection(checks_in(cell.source))}
        hers = Code([cell.source for cell in ran], self._namespace, given)
        position = next(i for i, cell in enumerate(cells) if checked_name(cell) == name)
        question = next(c.source for c in cells[position::-1] if "### Exercise" in c.source)
        solution = Code([cells[position].source], self._namespace)
        known = verdict is not None and verdict.mistake is not None
        with self.variables.as_in(name):
            return explain(exercise, hers, solution, question, verdict is None, known)

    def glance(self, name: str) -> Status:
        """Judge quietly whatever an answer's name holds now.

        That may be some later use of the name, so only a right answer is remembered.
        """
        status = self._judge(name, io.StringIO()).status
        if status is Status.RIGHT:
            self._log(name, status)
        return status

    def outcomes(self) -> dict[str, Status]:
        """The latest attempt at each exercise, in this sitting or an earlier one."""
        return self.record.outcomes(self.number) | self.checked

    def _log(self, name: str, status: Status) -> None:
        try:
            self.record.add(self.number, name, status)
        except OSError as error:
            self.unsaved = error.strerror or str(error)

    def _judge(self, name: str, printed: TextIO) -> Verdict:
        exercise, answer = self.exercises[name], self._namespace.get(name)
        try:
            with (
                self.variables.as_in(name),
                redirect_stdout(_Capped(printed)),
                time_limit(CHECK_SECONDS, "The check took too long.", Exercise.check.__globals__),
            ):
                verdict = exercise.check(self._namespace)
            if verdict.status is Status.RIGHT and isinstance(exercise, Value):
                verdict = exercise.doubt(self._namespace) or verdict
        except Stopped as stop:
            verdict = Verdict(Status.ERROR, _too_slow(name, answer, stop))
        self._judged[name] = answer, verdict.status
        return verdict

    def attempted(self, number: str) -> bool:
        """Whether the exercise with this number has had an answer, now or in an earlier sitting."""
        tried = self.outcomes()
        return any(entry.number == number and name in tried for name, entry in self.entries.items())

    def function(self, name: str) -> tuple[Callable[..., Any], Status]:
        """The reader's function as it is now, or the workbook's if hers does not run."""
        exercise, answer = self.exercises[name], self._namespace.get(name)
        assert isinstance(exercise, Function)
        if name not in self._judged or self._judged[name][0] is not answer:
            self.glance(name)
        status = self._judged[name][1]
        if status in (Status.BLANK, Status.ERROR) or not callable(answer):
            return exercise.reference, Status.BLANK
        return answer, status


def is_name_error(verdict: Verdict) -> bool:
    """Whether an answer failed for want of a variable, which may only mean a cell not yet run."""
    return verdict.status is Status.ERROR and "raised `NameError" in verdict.message


def _is_worth_a_search(verdict: Verdict) -> bool:
    is_wrong = verdict.status in (Status.WRONG, Status.ERROR)
    return is_wrong and verdict.message != MORE_DIGITS and not verdict.message.endswith(_TOO_SLOW)


def _too_slow(name: str, answer: Any, stop: Stopped) -> str:
    home = getattr(getattr(answer, "__code__", None), "co_filename", None)
    lines = [f.line for f in traceback.extract_tb(stop.__traceback__) if f.filename == home]
    where = f", near the line {code(lines[-1])}" if lines and lines[-1] else ""
    return f"`{name}` was stopped after {CHECK_SECONDS} seconds{where}. {_TOO_SLOW}"


class _Capped(io.StringIO):
    """Passes on what is printed, until there is more than a page can bear."""

    def __init__(self, target: TextIO) -> None:
        super().__init__()
        self._target, self._room = target, MOST_PRINTED

    def write(self, text: str) -> int:
        if self._room > 0:
            self._target.write(text[: self._room])
            self._room -= len(text)
            if self._room <= 0:
                self._target.write("\n… and more, which is left out.\n")
        return len(text)
