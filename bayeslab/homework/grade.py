"""`bayeslab grade`: from a folder or zip of submissions to a results folder and its reports."""

import math
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

import psutil
from joblib import cpu_count

from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.assigning.outline import outline
from bayeslab.homework.assigning.source import SAMPLE_IDS
from bayeslab.homework.execution.runner import Limits
from bayeslab.homework.intake.roster import Roster
from bayeslab.homework.intake.uploads import uploads
from bayeslab.homework.judging.batch import mark_all
from bayeslab.homework.judging.result import Work
from bayeslab.homework.marks.graded_class import GradedClass, with_keys
from bayeslab.homework.marks.results_folder import Results
from bayeslab.homework.marks.rows import Row
from bayeslab.homework.marks.spreadsheet_text import separator_of
from bayeslab.homework.reports.publishing import Publisher
from bayeslab.homework.reports.summary import tally


def grade(
    folder: Path,
    submissions: Path,
    out: Path,
    limits: Limits,
    roster_file: Path | None = None,
    jobs: int | None = None,
) -> list[str]:
    """Grade a class into `out`, reusing what an earlier run left. Returns lines to print."""
    if not 0 < limits.seconds < math.inf or limits.megabytes < 1 or (jobs is not None and jobs < 1):
        raise ValueError("--timeout, --memory and --jobs must each be a number above 0.")
    assignment = Assignment.load(folder)
    source = assignment.source
    tasks = outline(source, assignment.handout, source.solve(SAMPLE_IDS[0]).questions)
    roster = Roster.read(roster_file) if roster_file else None
    results = Results(out, source.name)
    present = {work.key for work in results.works if not work.gone}
    with uploads(submissions, apart_from=[folder, out]) as (files, left_out):
        works, gone = with_keys(list(map(results.archive.take_in, files)), results.works)
    roster = roster and roster.narrowed([results.given_id(w) or w.student_id for w in works])

    def mark_one(work: Work) -> Work:
        return results.archive.marked(assignment, work, results.given_id(work, roster), limits)

    works = mark_all(works, mark_one, limits, jobs or _affordable_jobs(limits))
    results.refresh()  # for what was typed while the kernels ran
    assignment.save(results.assignment_copy)
    allowance = limits.seconds, limits.megabytes
    results.save(
        GradedClass(
            source.name,
            tasks,
            [*works, *gone],
            roster,
            left_out,
            *allowance,
            separator_of(roster_file),
        )
    )
    rows = Publisher(results).everything()
    return [tally(rows), *_remarks(results, rows, out, len(present & {w.key for w in gone}))]


def _affordable_jobs(limits: Limits) -> int:
    """One for each core, if there is memory for each to reach its limit."""
    return max(1, min(cpu_count(), psutil.virtual_memory().total // (limits.megabytes * 2**20)))


def _remarks(results: Results, rows: Sequence[Row], out: Path, gone: int) -> Iterator[str]:
    if gone:
        yield (
            f"{gone} file(s) of the last run are not in this one. If they should count, run this "
            "again on the whole class: their marks are kept."
        )
    if reused := len(results.archive.reused):
        yield f"{reused} unchanged file(s) were not run again."
    if results.edits:
        yield f"Recorded {results.edits} cell(s) that were typed in the gradebook."
    waiting = sum(row.waits_for(task.name) for row in rows for task in results.graded.tasks)
    if waiting:
        yield f"{waiting} answer(s) await your marks, and are not yet in the totals."
    if waiting or any(row.for_review for row in rows):
        yield f"Next: bayeslab mark {shlex.quote(str(out))}"
    yield f"Wrote gradebook.csv, summary.html and feedback/ in {out}"
