"""Telling a cell that was run too early from one that has a mistake in it."""

import builtins
from collections.abc import Collection, Iterable, Sequence

from bayeslab.workbook.saved_cells import Cell, checks_in
from bayeslab.workbook.sitting.names import names_in

_RUN_ABOVE = "choose Run ▸ Run All Above Selected Cell"


def undefined(cell: Cell, variables: Collection[str]) -> list[str]:
    """The names that a cell needs and that do not exist."""
    return [
        n for n in names_in(cell.source).needs if n not in variables and n not in vars(builtins)
    ]


def position_of(cell: Cell, notebook: Sequence[Cell]) -> int | None:
    """Where a running cell is in the saved notebook, which may be a few edits behind."""
    checks = checks_in(cell.source)
    tests = [
        lambda saved: cell.id and saved.id == cell.id,
        lambda saved: saved.source.strip() == cell.source.strip(),
        lambda saved: checks and checks_in(saved.source) == checks,
    ]
    return next((i for test in tests for i, saved in enumerate(notebook) if test(saved)), None)


def starting(cell: Cell) -> str:
    """Words by which a reader can find a cell."""
    return f"the cell that starts `{cell.source.strip().splitlines()[0][:50]}`"


def what_to_run(
    cell: Cell, missing: Sequence[str], notebook: Sequence[Cell], ran: Iterable[Cell], again: bool
) -> str | None:
    """One sentence, if a `missing` name comes from a cell of the notebook that has not run.

    If she is told `again`, the saved notebook may hold a cell that hers no longer has.
    """
    position = position_of(cell, notebook)
    done = {position_of(earlier, notebook) for earlier in ran}
    waiting = {
        name: saved
        for i, saved in reversed(list(enumerate(notebook[:position])))
        if saved.cell_type == "code" and i not in done
        for name in names_in(saved.source).sets
    }
    name = next((name for name in missing if name in waiting), None)
    if name is None:
        return None
    cause = f"This cell needs `{name}` from a cell that has not run since the kernel started:\n"
    source = starting(waiting[name])
    if position is None:  # a new cell, which may stand above the one that it needs
        advice = f"{cause}click on {source},\n{_RUN_ABOVE}, and run that cell too."
    else:
        advice = f"{cause}{_RUN_ABOVE}, and then run this cell again."
    deleted = (
        f"\n\nIf that did not help, {source} may be gone.\n"
        "Undo its deletion, or save and get it back with `bayeslab start FOLDER --update`."
    )
    return advice + deleted * again
