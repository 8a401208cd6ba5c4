"""The steps that IPython takes for the workbook before and after each cell."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from IPython.core.error import InputRejected
from IPython.display import display

from bayeslab.workbook.feedback import Note
from bayeslab.workbook.folds import spoiled_exercise
from bayeslab.workbook.saved_cells import Cell, checks_in, read_cells, solved_cells
from bayeslab.workbook.sitting.folded_output import folded_output
from bayeslab.workbook.sitting.names import names_in
from bayeslab.workbook.sitting.time_limit import time_limit
from bayeslab.workbook.sitting.unrun_cells import position_of, undefined, what_to_run
from bayeslab.workbook.sources import chapter_files, without_markers
from bayeslab.workbook.updating.origins import digest, issued_digests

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
        self._setters: dict[str, Cell] = {}  # outside exercises, the cell that last set each name
        self._running: list[tuple[Any, ExitStack]] = []  # a magic can run a cell within a cell
        self._refusal: str | None = None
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

    def changed_by_reader(self) -> list[str]:
        """The chapter's variables that the running cell uses, and that a cell of her own set."""
        if not self._running or not self.tutor:
            return []
        cell = Cell(self._running[0][0].raw_cell)
        names = [n for n in names_in(cell.source).needs if n in self.tutor.variables.lasting]
        return [n for n in names if n in self._setters and not self._is_issued(self._setters[n])]

    def _before(self, info: Any) -> None:
        cell = Cell(info.raw_cell, getattr(info, "cell_id", None))
        steps = ExitStack()
        self._running.append((info, steps))
        if missing := undefined(cell, self._shell.user_ns):
            self._refusal = what_to_run(cell, missing, self._notebook(cell), self._ran.values())
            if self._refusal:
                return
        self._ran[cell.id or cell.source] = cell
        if not self.tutor or not any(name in self.tutor.entries for name in checks_in(cell.source)):
            steps.enter_context(self._ordinary(cell))
        else:
            steps.enter_context(self._exercise(cell, self.tutor))

    def _after(self, result: Any) -> None:
        self._refusal = None
        if self._running and (
            result is None or result.info.raw_cell == self._running[-1][0].raw_cell
        ):
            self._running.pop()[1].close()

    @contextmanager
    def _exercise(self, cell: Cell, tutor: Tutor) -> Iterator[None]:
        message = (
            f"This cell was stopped after {CELL_SECONDS} seconds. Look for a loop that never ends. "
            "If your code only needs more time, run it in a cell without `lab.check`."
        )
        with tutor.variables.lent_to(cell.source) as restored, time_limit(CELL_SECONDS, message):
            yield
        if restored:
            text = (
                "Your value counts in this exercise only, and other cells see the chapter's. "
                "To use yours elsewhere, give it another name."
            )
            display(Note("", f"The chapter also uses {_listed(restored)}. {text}"))

    @contextmanager
    def _ordinary(self, cell: Cell) -> Iterator[None]:
        number = spoiled_exercise(cell.source)
        variables, sets = self._shell.user_ns, names_in(cell.source).sets
        before = {name: variables[name] for name in sets if name in variables}
        with ExitStack() as steps:
            if number and self.tutor and not self.tutor.attempted(number):
                steps.enter_context(folded_output(self._shell, number))
            yield
        kept = {name for name, value in before.items() if variables.get(name) is value}
        earlier = {name: self._setters.get(name, cell) for name in before.keys() - kept}
        self._setters.update(dict.fromkeys(sets - kept, cell))
        replaced = [
            n for n, by in earlier.items() if (by.id or by.source) != (cell.id or cell.source)
        ]
        lost = sorted(self.tutor.variables.lasting & {*replaced}) if replaced and self.tutor else []
        lost = [name for name in lost if self._is_issued(earlier[name])]
        if lost and not self._is_issued(cell):
            text = (
                "Later cells will use your value, so they may not agree with the text. To undo "
                "this, choose another name here, and then Run ▸ Run All Above Selected Cell."
            )
            display(Note("", f"This cell replaced the chapter's {_listed(lost)}. {text}"))

    def _is_issued(self, cell: Cell) -> bool:
        """Whether a cell is the chapter's own, unchanged."""
        assert self.tutor
        book = {digest(without_markers(c.source)) for c in solved_cells(self.tutor.number)}
        saved = issued_digests(self._notebook(cell), self.tutor.number)
        return digest(cell.source) in book.union(saved)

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


def _listed(names: list[str]) -> str:
    return " and ".join(f"`{name}`" for name in names)


def _no_exit(*_: object) -> NoReturn:
    raise RuntimeError(
        "exit() would shut down the kernel. Leave a function with `return`, and a loop with `break`"
    )


def load_ipython_extension(shell: Any) -> None:
    """Begin a sitting as the kernel starts, so that even its first cell is looked after."""
    Sitting.of(shell)
