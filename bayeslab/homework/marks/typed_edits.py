"""What was typed in gradebook.csv, as decisions."""

from collections.abc import Collection, Iterator
from typing import Any

from bayeslab.homework.marks.decisions import (
    SHEET,
    Adjustment,
    Clearance,
    Decision,
    Decisions,
    HandMark,
    Kind,
    Topic,
)
from bayeslab.homework.marks.lateness import PENALTY, taken
from bayeslab.homework.marks.row_versions import STAMP, Versions
from bayeslab.homework.marks.scores import free_mark
from bayeslab.homework.marks.sheet_lines import Line, Sheet, traced
from bayeslab.homework.spreadsheet_text import number, same
from bayeslab.homework.storage import fingerprint
from bayeslab.homework.student.ids import canonical_id


def topic_of(column: str, questions: Collection[str]) -> Topic:
    """What a cell of the gradebook decides."""
    kinds: dict[str, Kind] = {"total": "adjustment", "status": "status"}
    if column in kinds:
        return Topic(kinds[column])
    return Topic("mark" if column in questions else "cell", column)


def take_edits(
    sheet: Sheet, versions: Versions, decisions: Decisions, questions: Collection[str]
) -> int:
    """Record each edit that has not been seen before, and return how many decisions they make.

    A sheet that stays open shows its old edits again each time that it is saved.
    """
    new, typed, unicode = [], {}, sheet.unicode
    for line in traced(sheet, versions):
        changed = dict(_changes(line, unicode))
        marks = [column for column in changed if column in questions or column == PENALTY]
        for column, text in changed.items():
            meant = number(text) if column == "total" or column in questions else None
            edit = fingerprint([line.base, column, text if meant is None else meant])
            # A total means something only beside the marks that were typed with it.
            company = marks if column == "total" else []
            if not any(set(then) <= set(company) for then in decisions.typed.get(edit, ())):
                typed[edit] = company
                new += _decided(line, column, text, decisions, questions)
    if typed:
        decisions.record(SHEET, f"{len(new)} cell(s) typed in {SHEET}", new, typed=typed)
    return len(new)


def _changes(line: Line, unicode: bool) -> Iterator[tuple[str, str]]:
    base = line.base
    for column, text in line.cells.items():
        before = base.cells.get(column, "")
        if column == STAMP or (column == "file" and not base.added):
            continue
        if not text:  # emptying a cell withdraws a decision, if it is sure to have been there
            edited = bool(before) and line.stamped and column in base.showing
        elif column == "student_id":  # a spreadsheet drops leading zeros, and adds none
            padded = text.startswith("0") and len(text) > len(before)
            edited = padded or not same(canonical_id(text), canonical_id(before), unicode)
        else:
            edited = not same(text, before, unicode)
        if edited:
            yield column, text


def _decided(
    line: Line, column: str, text: str, decisions: Decisions, questions: Collection[str]
) -> list[Decision]:
    base, topic = line.base, topic_of(column, questions)
    replaces = base.showing.get(column, ())
    earlier = [decisions.by_id[each].value for each in replaces if each in decisions.by_id]
    only = earlier[0] if len(set(earlier)) == 1 else None
    value: Any = text or None
    if text and topic.kind == "mark":
        points = number(text)
        value = (
            HandMark(text=text) if points is None else free_mark(points, only, decisions.deductions)
        )
    elif text and topic.kind == "status":
        value = Clearance(base.concerns, text)
    elif text and topic.kind == "adjustment":
        value = _adjustment(line, text, questions)
        if (value is None and not replaces) or (
            only and value and (value.points, value.text) == (only.points, only.text)
        ):
            return []  # it was only brought up to date
    about = {column: base.cells.get(column, "") for column in ("student_id", "name", "file")}
    digest = "" if base.format1 and topic.kind == "status" else base.digest
    return [Decision(base.row, topic.kind, topic.name, value, replaces, digest, about)]


def _adjustment(line: Line, text: str, questions: Collection[str]) -> Adjustment | None:
    """How far a typed total is from the marks beside it."""
    total, base = number(text), line.base
    if total is None:
        return Adjustment(text=text)
    cells = [line.cells.get(name, base.cells.get(name)) for name in questions]
    marks = [number(cell or "0") for cell in cells]
    earned = sum(mark or 0 for mark in marks)
    penalty = number(line.cells.get(PENALTY) or base.cells.get(PENALTY, "")) or 0
    points = round(total - earned + taken(penalty, earned), 4)
    # Format 1 took the total of a sheet that had stayed open for one that was typed.
    unsure = not line.sure or None in marks or (base.format1 and total == base.automatic)
    found = Adjustment(points, marks=total - points, automatic=base.automatic, unsure=unsure)
    # A total of 0 beside no marks at all is a decision too.
    return found if points or not any(cells) else None
