"""An instructor's notebook, and solving it for one student."""

import io
import json
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib
import nbformat
from nbformat import NotebookNode

from bayeslab.homework.notebook_code import ONE_AT_A_TIME, parse
from bayeslab.homework.questions import Question, Written
from bayeslab.workbook.exercise import Exercise, Values
from bayeslab.workbook.feedback import Status
from bayeslab.workbook.sources import tags

COLUMNS = ("student_id", "name", "status", "total", "out_of", "file")
SAMPLE_IDS = [f"sample{number}" for number in range(1, 21)]

_TEXT = r"""("[^"\n]*"|'[^'\n]*')"""
_ID_LINE = re.compile(rf"^STUDENT_ID *= *{_TEXT}", re.MULTILINE)
_NAME_LINE = re.compile(rf"^STUDENT_NAME *= *{_TEXT}", re.MULTILINE)
_HOMEWORK_LINE = re.compile(r"^(\w+) *= *Homework\( *STUDENT_ID *\)", re.MULTILINE)


@contextmanager
def quietly() -> Iterator[None]:
    """Run the instructor's code unseen. That changes global state, so threads take turns."""
    with ONE_AT_A_TIME, redirect_stdout(io.StringIO()), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        matplotlib.use("agg")  # a figure must open no window
        try:
            yield
        finally:
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close("all")


@dataclass(frozen=True)
class Variant:
    """One student's questions, and the variables that the solutions leave behind."""

    questions: list[Question | Written]
    namespace: dict[str, Any]

    @property
    def exercises(self) -> list[Exercise]:
        """The exercises of the questions that the grader marks."""
        return [q.exercise for q in self.questions if isinstance(q, Question)]

    def confusions(self) -> Iterator[str]:
        """A sentence on each known mistake that would not get its own message."""
        for exercise in self.exercises:
            for index, mistake in enumerate(exercise.mistakes):
                answer = mistake.answer
                if isinstance(exercise, Values):
                    answer = {**exercise.expected, **answer}
                with quietly():
                    verdict = exercise.judge(answer)
                if verdict.mistake != index:
                    other = "the right answer" if verdict.status is Status.RIGHT else "another"
                    yield f"mistake {index + 1} of {exercise.name} is not told apart from {other}"


@dataclass(frozen=True)
class Source:
    """An assignment's notebook with its solutions, under one name and salt."""

    notebook: NotebookNode
    name: str
    salt: str

    @classmethod
    def read(cls, path: Path, name: str, salt: str) -> "Source":
        """Read a notebook, and refuse it if it lacks a part of an assignment."""
        try:
            notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        except (ValueError, AttributeError, nbformat.ValidationError) as error:
            raise ValueError(f"{path} is not a notebook. Save the assignment as .ipynb.") from error
        for cell in notebook.cells:
            cell.source = cell.source.replace("\r\n", "\n")
        source = cls(notebook, name, salt)
        for line, pattern in [
            ('STUDENT_ID = "sample"', _ID_LINE),
            ("hw = Homework(STUDENT_ID)", _HOMEWORK_LINE),
        ]:
            if len(pattern.findall(source._code)) != 1:
                raise ValueError(f"{path} needs exactly one line of code like: {line}")
        if not any("questions" in tags(cell) for cell in notebook.cells):
            raise ValueError(f"{path} needs a cell with the tag 'questions' that sets QUESTIONS.")
        return source

    @property
    def _code(self) -> str:
        return "\n".join(cell.source for cell in self.notebook.cells if cell.cell_type == "code")

    @property
    def homework_variable(self) -> str:
        """What the notebook calls its `Homework` object."""
        return _HOMEWORK_LINE.findall(self._code)[0]

    def personal(self, code: str, student_id: str) -> str:
        """A cell's code with this ID, no student's name, and the assignment's name and salt."""
        stamp = f"{_literal(self.name)}, salt={_literal(self.salt)}"
        code = _ID_LINE.sub(lambda _: f"STUDENT_ID = {_literal(student_id)}", code)
        code = _NAME_LINE.sub('STUDENT_NAME = ""', code)
        return _HOMEWORK_LINE.sub(lambda line: f"{line[1]} = Homework(STUDENT_ID, {stamp})", code)

    def solve(self, student_id: str) -> Variant:
        """Run the notebook for a student, in this process, and check its solutions."""
        namespace: dict[str, Any] = {"__name__": "__main__", "display": lambda *_, **__: None}
        where = f"{self.name}, for the ID {student_id!r}"
        with quietly():
            for number, cell in enumerate(self.notebook.cells, start=1):
                if cell.cell_type != "code" or "figure" in tags(cell):
                    continue
                try:
                    tree = parse(self.personal(cell.source, student_id))
                    exec(compile(tree, f"<cell {number}>", "exec"), namespace)
                except Exception as error:
                    problem = f"{type(error).__name__}: {error}"
                    raise ValueError(f"In {where}, cell {number} fails with {problem}") from error
            variant = Variant(_checked(namespace.get("QUESTIONS")), namespace)
            for exercise in variant.exercises:
                verdict = exercise.check(namespace)
                if verdict.status is not Status.RIGHT:
                    raise ValueError(
                        f"In {where}, the solution of {exercise.name} is not accepted. "
                        f"{verdict.message} Make the solution and its entry in QUESTIONS agree."
                    )
        return variant


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _checked(questions: Any) -> list[Question | Written]:
    listed = list(questions) if isinstance(questions, list | tuple) else []
    if not listed or not all(
        isinstance(q, Written) or (isinstance(q, Question) and isinstance(q.exercise, Exercise))
        for q in listed
    ):
        raise ValueError(
            "QUESTIONS must be a list of Question(exercise, points) and Written(name, points)."
        )
    taken = set(COLUMNS)
    for question in listed:
        if not str(question.name).isidentifier() or question.name in taken:
            raise ValueError(
                f"Rename the question {question.name!r}. Each needs a Python name of its own, "
                f"which is none of {', '.join(COLUMNS)}."
            )
        if not isinstance(question.points, int | float) or not 0 < question.points < float("inf"):
            raise ValueError(f"Give {question.name} a positive number of points.")
        taken.add(question.name)
    return listed
