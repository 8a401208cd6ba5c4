"""The steps that IPython takes for the workbook before and after each cell."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from IPython.core.error import InputRejected
from IPython.display import display

from bayeslab.workbook.feedback import Note, Status
from bayeslab.workbook.folds import spoiled_exercise
from bayeslab.workbook.saved_cells import Cell, checks_in, read_cells, solved_cells
from bayeslab.workbook.sitting.folded_output import folded_output
from bayeslab.workbook.sitting.time_limit import time_limit
from bayeslab.workbook.sitting.unrun_cells import position_of, starting, undefined, what_to_run
from bayeslab.workbook.sources import chapter_files

if TYPE_CHECKING:
    from bayeslab.workbook.tutor import Tutor

CELL_SECONDS = 30


class RunEarlierCells(InputRejected):
    """Shown in place of a `NameError` that is not the reader's mistake."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Sitting:
    """One kernel's life. `tutor` is set once a chapter's first cell has run."""

    def __init__(self, shell: Any) -> None:
        self.tutor: Tutor | None = None
        self._shell = shell
        self._ran: dict[str, Cell] = {}
        self._running: list[tuple[Cell, ExitStack]] = []  # a magic can run a cell within a cell
        self._refusal: str | None = None
        self._runs = 0
        self._told: dict[tuple[str, ...], int] = {}  # the count of runs when a cell was refused
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)
        shell.ast_transformers.append(self)

    @classmethod
    def of(cls, shell: Any) -> Sitting:
        """The shell's sitting, which begins now if it has none."""
        return next((t for t in shell.ast_transformers if isinstance(t, cls)), None) or cls(shell)

    @property
    def folder(self) -> Path:
        """Where the kernel started, which is the notebook's folder, unless that has moved."""
        started = Path(self._shell.starting_dir)
        return started if started.is_dir() else Path.cwd()

    def begin(self, tutor: Tutor) -> None:
        """Watch over a chapter's exercises from here on."""
        self.tutor = tutor
        self._shell.user_ns.update(exit=_no_exit, quit=_no_exit)

    def visit(self, tree: ast.AST) -> ast.AST:
        """IPython's last call before it runs a cell, and the only one that can refuse it."""
        refusal, self._refusal = self._refusal, None
        if refusal:
            raise RunEarlierCells(refusal)
        return tree

    @property
    def source(self) -> str:
        """The code of the cell that is running."""
        return self._running[0][0].source if self._running else ""

    @property
    def history(self) -> list[Cell]:
        """Each cell that has run or is running, in the order of their latest runs."""
        running = {cell.key: cell for cell, _ in self._running}
        return [*(cell for key, cell in self._ran.items() if key not in running), *running.values()]

    def _before(self, info: Any) -> None:
        cell, steps = Cell(info.raw_cell, getattr(info, "cell_id", None)), ExitStack()
        self._running.append((cell, steps))
        if missing := undefined(cell, self._shell.user_ns):
            again = self._told.get((cell.key, *missing), self._runs) < self._runs - 1
            self._told.setdefault((cell.key, *missing), self._runs)
            notebook = self._notebook(cell)
            self._refusal = what_to_run(cell, missing, notebook, self._ran.values(), again)
        if self.tutor and not self._refusal:
            exercise = any(name in self.tutor.entries for name in checks_in(cell.source))
            steps.enter_context((self._exercise if exercise else self._ordinary)(cell, self.tutor))

    def _after(self, result: Any) -> None:
        """This also follows an empty cell, and the cell that begins the sitting."""
        self._refusal = None
        if not self._running or (result and result.info.raw_cell != self._running[-1][0].source):
            return
        cell, steps = self._running[-1]
        with steps:
            steps.callback(self._running.pop)
            if result and isinstance(result.error_in_exec, Exception) and self.tutor:
                self._explain_error(cell, result.error_in_exec, self.tutor)
        error = result and (result.error_before_exec or result.error_in_exec)
        if result and not isinstance(error, RunEarlierCells | KeyboardInterrupt):
            self._ran.pop(cell.key, None)
            self._ran[cell.key] = cell
            self._runs += 1

    def _explain_error(self, cell: Cell, error: Exception, tutor: Tutor) -> None:
        """An exercise's cell has failed before it reached its check."""
        name = next((name for name in checks_in(cell.source) if name in tutor.entries), None)
        if name and "..." not in cell.source and (text := tutor.cause(name, error, self.history)):
            display(Note(Status.ERROR.value, text, Status.ERROR))

    @contextmanager
    def _exercise(self, cell: Cell, tutor: Tutor) -> Iterator[None]:
        message = (
            f"This cell was stopped after {CELL_SECONDS} seconds.\n"
            "Look for a loop that never ends. If your code only needs more time,\n"
            "run it in a cell without `lab.check`."
        )
        limit = time_limit(CELL_SECONDS, message, within=self._shell.user_ns)
        with tutor.variables.lent_to(cell.source) as restored, limit:
            yield
        if restored:
            text = (
                "Your value counts in this exercise only, and other cells see the chapter's. "
                "To use yours elsewhere, give it another name."
            )
            display(Note(f"The chapter has its own {' and '.join(restored)}.", text))

    @contextmanager
    def _ordinary(self, cell: Cell, tutor: Tutor) -> Iterator[None]:
        number = spoiled_exercise(cell.source)
        early = number and not tutor.attempted(number)
        with folded_output(self._shell, str(number)) if early else nullcontext():
            yield
        for name, origin in tutor.variables.set_by(cell).items():
            text = (
                "Later cells will use your value, so they may not agree with the text. If you did "
                f"not mean that, use another name here, and run {starting(origin)} again."
            )
            display(Note(f"This cell sets {name}, which the chapter uses too.", text))

    def _notebook(self, cell: Cell) -> list[Cell]:
        """The saved notebook that a running cell belongs to, as far as that can be told."""
        variables = self._shell.user_ns
        named = variables.get("__session__") or variables.get("__vsc_ipynb_file__") or ""
        if cells := read_cells(self.folder / Path(named).name):  # as JupyterLab or VS Code name it
            return cells
        if self.tutor:
            own = chapter_files()[self.tutor.number].name
            return read_cells(self.folder / own) or solved_cells(self.tutor.number)
        chapters = (read_cells(self.folder / path.name) for path in chapter_files().values())
        return next((cells for cells in chapters if position_of(cell, cells) is not None), [])


def _no_exit(*_: object) -> NoReturn:
    raise RuntimeError(
        "exit() would shut down the kernel (use return to leave a function, or break for a loop)"
    )


def load_ipython_extension(shell: Any) -> None:
    """Begin a sitting as the kernel starts, so that even its first cell is looked after."""
    Sitting.of(shell)
