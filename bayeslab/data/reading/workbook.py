"""Workbooks (xlsx, xls and ods): from bytes to the rows of one sheet, as text."""

import io
import warnings

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum, load_workbook

from bayeslab._messages import listed, no_such, quoted
from bayeslab.data.numerals import AMBIGUOUS
from bayeslab.data.reading.grid import Grid, check_size
from bayeslab.data.reading.repacking import NO_RESULT, OVERSIZE, repacked


def read_workbook(data: bytes, sheet: str | None, decimal: str, notes: list[str]) -> Grid:
    """One sheet's cells as text, with `decimal` as the mark in the numbers that it stores."""
    try:
        book = load_workbook(io.BytesIO(repacked(data) if data[:2] == b"PK" else data))
        values = _choose_sheet(book, sheet, notes)
    except (ValueError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in calamine's Rust code is not an Exception.
        reason = f"The workbook is damaged, or has a password ({error})."
        raise ValueError(f"{reason} Open it, and save it anew without a password.") from None
    if values and OVERSIZE in values[0]:
        check_size(*values[0][1:])
    stored: set[str] = set()

    def as_text(value: object, row: int) -> str:
        """The cell as a CSV export would spell it, but at full precision."""
        if isinstance(value, float):
            whole = value.is_integer() and abs(value) < 1e15
            text = str(int(value)) if whole else repr(value).replace(".", decimal)
            if AMBIGUOUS.fullmatch(text):
                stored.add(text)
            return text
        if value == NO_RESULT:
            raise ValueError(f"A formula in row {row} has no result. Save it from a spreadsheet.")
        return str(value).upper() if isinstance(value, bool) else str(value)

    rows = [[as_text(v, n) for v in row] if _filled(row) else [] for n, row in enumerate(values, 1)]
    return Grid(rows, stored=stored)


def _choose_sheet(book: CalamineWorkbook, name: str | None, notes: list[str]) -> list[list]:
    shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    wanted = [s.name for s in book.sheets_metadata if (s.typ, s.visible) == shown]
    if name is not None:
        wanted = [s for s in book.sheet_names if s.strip().lower() == str(name).strip().lower()]
        if not wanted:
            raise no_such("sheet", name, book.sheet_names)
    with warnings.catch_warnings():  # about an option that we do not need, and older releases lack
        warnings.filterwarnings("ignore", "The default load_merged_cells", DeprecationWarning)
        cells = {title: book.get_sheet_by_name(title).to_python(False) for title in wanted}
    used = [title for title in cells if any(map(_filled, cells[title]))]
    if len(used) < 2:
        return cells[used[0]] if used else []
    tables = [title for title in used if max(map(_filled, cells[title])) > 1]
    if len(tables) != 1:
        raise ValueError(
            f"Several sheets hold data: {listed(used, 20, quoted)}. "
            f"Choose one, as in sheet={(tables or used)[0]!r}, or save it as a file of its own."
        )
    others = listed([quoted(title) for title in used if title not in tables])
    notes.append(
        f"The sheet {quoted(tables[0])} was read. What is in {others} has one column, and was "
        "taken for notes. To choose for yourself, pass sheet=."
    )
    return cells[tables[0]]


def _filled(row: list) -> int:
    return len(row) - row.count("")
