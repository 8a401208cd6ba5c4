"""An instructor's notebook, and solving it for one student."""

import ast
import io
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

import matplotlib

from bayeslab.homework.assigning.data_files import HOW_TO_SHIP
from bayeslab.homework.execution import figures
from bayeslab.homework.intake.submission import Cell, read_cell
from bayeslab.homework.notebook_code import ONE_AT_A_TIME, parse, plot_heading
from bayeslab.homework.questions import Question, Written
from bayeslab.workbook.exercise import Exercise
from bayeslab.workbook.feedback import Status
from bayeslab.workbook.sources import without_markers

COLUMNS = ("student_id", "name", "status", "total", "out_of", "file")
SAMPLE_IDS = [f"sample{number}" for number in range(1, 21)]

_TEXT = r"""("[^"\n]*"|'[^'\n]*')"""
_ID_LINE = re.compile(rf"^STUDENT_ID *= *{_TEXT}", re.MULTILINE)
_NAME_LINE = re.compile(rf"^STUDENT_NAME *= *{_TEXT}", re.MULTILINE)
_HOMEWORK_LINE = re.compile(r"^(\w+) *= *Homework\( *STUDENT_ID *\)", re.MULTILINE)


@contextmanager
def quietly() -> Iterator[io.StringIO]:
    """Run the instructor's code unseen. That changes global state, so threads take turns."""
    with ONE_AT_A_TIME, redirect_stdout(io.StringIO()) as output, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        matplotlib.use("agg")  # a figure must open no window
        try:
            yield output
        finally:
            figures.take()


@dataclass(frozen=True)
class Variant:
    """One student's questions, and the variables that the solutions leave behind."""

    questions: list[Question | Written]
    namespace: dict[str, Any]
    printed: list[str]  # by each of the given cells, in order
    plots: dict[str, list[Any]]  # the figures of the model answers, by question

    @property
    def exercises(self) -> list[Exercise]:
        """The exercises of the questions that the grader marks."""
        return [q.exercise for q in self.questions if isinstance(q, Question)]


@dataclass(frozen=True)
class Source:
    """An assignment's notebook with its solutions, under one name and salt.

    The data `files` that it reads are all in one folder. It is read without nbformat, which
    takes seconds to import.
    """

    text: str  # the notebook's JSON
    cells: list[Cell]
    name: str
    salt: str
    files: list[Path] = field(default_factory=list)

    @classmethod
    def read(cls, path: Path, name: str, salt: str) -> "Source":
        """Read a notebook, and refuse it if it lacks a part of an assignment."""
        try:
            text = path.read_text(encoding="utf-8-sig")
            source = cls(text, [read_cell(cell) for cell in json.loads(text)["cells"]], name, salt)
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise ValueError(f"{path} is not a notebook. Save the assignment as .ipynb.") from error
        for line, pattern in [
            ('STUDENT_ID = "sample"', _ID_LINE),
            ("hw = Homework(STUDENT_ID)", _HOMEWORK_LINE),
        ]:
            if len(pattern.findall("\n".join(source.code()))) != 1:
                raise ValueError(f"{path} needs exactly one line of code like: {line}")
        if not source.code("questions"):
            raise ValueError(f"{path} needs a cell with the tag 'questions' that sets QUESTIONS.")
        return source

    def code(self, tag: str | None = None) -> list[str]:
        """The text of the code cells, or of those with a tag."""
        cells = (cell for cell in self.cells if tag is None or tag in cell.tags)
        return [cell.text for cell in cells if cell.kind == "code"]

    @property
    def homework_variable(self) -> str:
        """What the notebook calls its `Homework` object."""
        return _HOMEWORK_LINE.findall("\n".join(self.code()))[0]

    def personal(self, code: str, student_id: str) -> str:
        """A cell's code with this ID, no student's name, and the assignment's name and salt."""
        stamp = f"{_literal(self.name)}, salt={_literal(self.salt)}"
        code = _ID_LINE.sub(lambda _: f"STUDENT_ID = {_literal(student_id)}", code)
        code = _NAME_LINE.sub('STUDENT_NAME = ""', code)
        return _HOMEWORK_LINE.sub(lambda line: f"{line[1]} = Homework(STUDENT_ID, {stamp})", code)

    def solve(self, student_id: str, with_figures: bool = False) -> Variant:
        """Run the notebook for a student, in this process, and check its solutions.

        Cells tagged `figure` are only run on request, to see which files they read.
        """
        namespace: dict[str, Any] = {"__name__": "__main__", "display": _display}
        where, printed, drawn = f"{self.name}, for the ID {student_id!r}", [], {}
        with quietly() as output, chdir(self.files[0].parent) if self.files else nullcontext():
            for number, cell in enumerate(self.cells, start=1):
                is_figure = "figure" in cell.tags
                if cell.kind != "code" or (is_figure and not with_figures):
                    continue
                start = output.tell()
                try:
                    code = self.personal(cell.text, student_id)
                    _run(code, f"<cell {number}>", dict(namespace) if is_figure else namespace)
                except Exception as error:
                    unread = isinstance(error, FileNotFoundError)
                    if is_figure and not unread:
                        continue  # it may need Jupyter, or another figure's names
                    problem = f"{type(error).__name__}: {error}" + f". {HOW_TO_SHIP}" * unread
                    raise ValueError(f"In {where}, cell {number} fails with {problem}") from error
                drawn[cell.text] = figures.take()
                if not is_solved(cell) and not {"figure", "solution", "questions"} & {*cell.tags}:
                    printed.append(output.getvalue()[start:].strip("\n"))
            questions = _checked(namespace.get("QUESTIONS"))
            plots = {
                question.name: found
                for code, found in drawn.items()
                for question in questions
                if code.startswith(plot_heading(question.name))
            }
            variant = Variant(questions, namespace, printed, plots)
            for exercise in variant.exercises:
                verdict = exercise.check(namespace)
                if verdict.status is not Status.RIGHT:
                    raise ValueError(
                        f"In {where}, the solution of {exercise.name} is not accepted. "
                        f"{verdict.message} Make the solution and its entry in QUESTIONS agree."
                    )
        return variant


def is_solved(cell: Cell) -> bool:
    """Whether this is a code cell with a solution block."""
    return cell.kind == "code" and without_markers(cell.text) != cell.text


def _display(*values: Any, **_: Any) -> None:
    print(*(value for value in values if value is not None), sep="\n")


def _run(code: str, file: str, namespace: dict[str, Any]) -> None:
    """Run a cell, and print the value of its last line, as a notebook shows it."""
    body, last = _compiled(code, file)
    exec(body, namespace)
    if last:
        _display(eval(last, namespace))


@lru_cache(maxsize=256)  # all but one or two cells are the same for every student
def _compiled(code: str, file: str) -> tuple[CodeType, CodeType | None]:
    """A cell's statements, and apart from them the expression that ends it, if one does."""
    tree, shown = parse(code), None
    if tree.body and isinstance(last := tree.body[-1], ast.Expr):
        tree.body.pop()
        shown = compile(ast.Expression(last.value), file, "eval")
    return compile(tree, file, "exec"), shown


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
