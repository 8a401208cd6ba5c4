"""`bayeslab grade`: from a folder or zip of submissions to a gradebook and its reports."""

import math
from collections.abc import Iterator
from pathlib import Path

import psutil
from joblib import cpu_count

from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.assigning.source import SAMPLE_IDS
from bayeslab.homework.execution.runner import Limits
from bayeslab.homework.intake.roster import Roster
from bayeslab.homework.intake.uploads import uploads
from bayeslab.homework.judging.batch import mark_all, write_whole
from bayeslab.homework.marks.ownership import Row, class_rows
from bayeslab.homework.reports.feedback import write_pages
from bayeslab.homework.reports.gradebook import STATE, Gradebook
from bayeslab.homework.reports.markup import titles
from bayeslab.homework.reports.summary import Summary, tally


def grade(
    folder: Path,
    submissions: Path,
    results: Path,
    limits: Limits,
    roster_file: Path | None = None,
    jobs: int | None = None,
) -> list[str]:
    """Grade a class into `results`, reusing what an earlier run left. Returns lines to print."""
    if not 0 < limits.seconds < math.inf or limits.megabytes < 1 or (jobs is not None and jobs < 1):
        raise ValueError("--timeout, --memory and --jobs must each be a number above 0.")
    _require_ours(results)
    assignment = Assignment.load(folder)
    name, questions = assignment.source.name, assignment.source.solve(SAMPLE_IDS[0]).questions
    roster = Roster.read(roster_file) if roster_file else None
    book = Gradebook(results, name)
    with uploads(submissions, apart_from=[folder, results]) as (files, left_out):
        given = {file.name: typed for file in files if (typed := book.given_id(file.name))}
        if roster:
            given = {file: roster.with_zeros(typed) for file, typed in given.items()}
        jobs = jobs or _affordable_jobs(limits)
        marked = mark_all(assignment, files, given, limits, jobs, results / STATE / "marked")
    rows = class_rows(marked, given, roster)
    points, headings = {q.name: q.points for q in questions}, titles(assignment, questions)
    book = Gradebook(results, name, roster_file)  # again, for what was typed while the kernels ran
    lines = book.write(rows, points)
    pages = write_pages(results / "feedback", name, rows, points, headings)
    summary = Summary(name, rows, lines, points, headings, pages, left_out)
    write_whole(results / "summary.html", summary.html())
    return [tally(lines), *_remarks(rows, book), f"Open {results / 'summary.html'} and {book.path}"]


def _require_ours(results: Path) -> None:
    """Refuse a folder in which grading would replace somebody else's files."""
    if results.exists() and not results.is_dir():
        raise ValueError(f"{results} is a file. Name a folder for the results.")
    for name in ("feedback", "summary.html"):
        if (results / name).exists() and not (results / STATE).exists():
            raise ValueError(f"{results} already has a {name}. Name a new folder for the results.")


def _affordable_jobs(limits: Limits) -> int:
    """One for each core, if there is memory for each to reach its limit."""
    return max(1, min(cpu_count(), psutil.virtual_memory().total // (limits.megabytes * 2**20)))


def _remarks(rows: list[Row], book: Gradebook) -> Iterator[str]:
    if reused := sum(not row.work.fresh for row in rows if row.work):
        yield f"{reused} unchanged file(s) were not run again."
    if typed := sum(map(len, book.typed.values())):
        yield f"Kept {typed} cell(s) that you typed in the gradebook."
    waiting = sum(
        not row.cells.get(name)
        for row in rows
        if row.work and not row.superseded_by
        for name in row.work.result.written
    )
    if waiting:
        yield f"{waiting} written answer(s) await your marks, and are not yet in the totals."
