"""A student's feedback page. It names no other student and no other student's file."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from pathlib import Path

from bayeslab.homework.judging.batch import write_whole
from bayeslab.homework.judging.notebook import Mark, Result
from bayeslab.homework.marks.ownership import Row
from bayeslab.homework.reports.gradebook import number
from bayeslab.homework.reports.markup import page
from bayeslab.homework.student.draws import canonical_id
from bayeslab.workbook.feedback import Note, Status, as_html

_HEADINGS = {Status.WRONG: "Not right."}  # in a chapter there is another try
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)\b")  # no file on Windows may have these names


def write_pages(
    folder: Path,
    assignment: str,
    rows: Sequence[Row],
    points: Mapping[str, float],
    titles: Mapping[str, str],
) -> dict[str, str]:
    """Write a page for each file that counts, in place of the last run's. Returns their names."""
    folder.mkdir(exist_ok=True)
    counting = [(row, row.work.result) for row in rows if row.work and not row.superseded_by]
    claims = Counter(canonical_id(row.student_id) for row, result in counting if result.ours)
    names = {}
    for row, result in counting:
        alone = result.ours and claims[canonical_id(row.student_id)] == 1
        names[row.file] = _file_name(row, alone)
        title = f"{assignment}: feedback for {row.cells['name'] or row.student_id or row.file}"
        write_whole(folder / names[row.file], page(title, _body(row, result, points, titles)))
    for stale in {path.name for path in folder.glob("*.html")} - set(names.values()):
        (folder / stale).unlink()
    return names


def _file_name(row: Row, alone: bool) -> str:
    """The ID if that is safe and no other page has it, or else something like it."""
    student = canonical_id(row.student_id)
    stem = re.sub(r"[^a-z0-9_.@-]+", "_", student).strip("._-")[:60] or "no-id"
    if alone and stem == student and not _DEVICE.match(stem):
        return f"{stem}.html"
    return f"{stem.replace('.', '_')}+{hashlib.sha256(row.file.encode()).hexdigest()[:10]}.html"


def _note(heading: str, text: str, status: Status | None = None) -> str:
    return Note(heading, text, status)._repr_html_()


def _body(
    row: Row, result: Result, points: Mapping[str, float], titles: Mapping[str, str]
) -> Iterator[str]:
    cells = row.cells
    yield f'<p class="quiet">ID {escape(row.student_id or "not given")} · {escape(row.file)}</p>'
    if cells["total"]:
        waiting = sum(points.get(name, 0) for name in result.written if not cells.get(name))
        rest = f", with {waiting:g} still to be marked" if waiting else ""
        score = escape(f"{cells['total']} of {cells['out_of']} points")
        yield f"<p><strong>{score}</strong>{rest}.</p>"
    if cells["status"].startswith("review"):
        reasons = "".join(f"\n{reason[0].upper()}{reason[1:]}." for reason in result.review)
        yield _note("Your instructor will look at this submission.", reasons)
    for column, text in cells.items():
        if column.casefold() in ("comment", "comments") and column not in points:
            yield f"<h3>From your instructor</h3><blockquote>{escape(text)}</blockquote>"
    for name, most in points.items():
        if name in result.marks or name in result.written:
            score = f"{escape(cells[name])} of {most:g}" if cells[name] else "not marked yet"
            yield f"<h3>{escape(titles[name])} <small>· {score}</small></h3>"
        if name in result.marks:
            yield _verdict(result.marks[name], number(cells[name]))
        elif text := result.written.get(name, ""):
            yield f"<blockquote>{escape(text)}</blockquote>"
        elif name in result.written:
            yield _note(Status.BLANK.value, "No written answer was found.", Status.BLANK)
    if result.notes:
        yield "<h2>When your notebook ran</h2><p>Cells are counted from the top, text included.</p>"
        yield "<ul>" + "".join(f"<li>{as_html(note)}</li>" for note in result.notes) + "</ul>"


def _verdict(mark: Mark, awarded: float | None) -> str:
    status = Status[mark.status]
    changed = "" if awarded == mark.points else "\nYour instructor set this mark by hand."
    return _note(_HEADINGS.get(status, status.value), mark.message + changed, status)
