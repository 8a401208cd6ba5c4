"""Marking many files at once, and remembering each result so that a run can resume."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from threading import Semaphore
from uuid import uuid4

from joblib import Parallel, delayed
from tqdm import tqdm

from bayeslab import __version__
from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.execution.runner import Cancelled, Limits
from bayeslab.homework.intake.submission import read_submission
from bayeslab.homework.intake.uploads import Upload, printable
from bayeslab.homework.judging.notebook import Mark, Result, mark
from bayeslab.workbook.diagnose import code


@dataclass(frozen=True)
class Marked:
    """A file with its result. `digest` is of its content; `fresh` is false for a saved result."""

    upload: Upload
    result: Result
    student_id: str = ""
    name: str = ""
    digest: str = ""
    fresh: bool = True


def write_whole(path: Path, text: str) -> None:
    """Replace a file in one step, so that an interruption never leaves half of it."""
    draft = path.with_name(f".{uuid4().hex}.tmp")
    try:
        draft.write_text(text, encoding="utf-8", errors="replace", newline="")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def mark_all(
    assignment: Assignment,
    uploads: Sequence[Upload],
    given_ids: Mapping[str, str],
    limits: Limits,
    jobs: int,
    saved: Path,
) -> list[Marked]:
    """Mark each upload. `given_ids` has, by file name, the ID to use if a notebook has none."""
    saved.mkdir(parents=True, exist_ok=True)
    slots = Semaphore(jobs)

    def task(upload: Upload) -> Marked | None:
        with slots:
            if limits.cancelled.is_set():
                return None
            return _mark_one(assignment, upload, given_ids.get(upload.name, ""), limits, saved)

    # Threads are enough, since each only waits for a kernel in a process of its own.
    pool = Parallel(jobs, backend="threading", return_as="generator_unordered", batch_size=1)
    try:
        finished = pool(map(delayed(task), uploads))
        marked = list(tqdm(finished, "Grading", len(uploads), unit="file", smoothing=0))
    except BaseException:
        limits.cancelled.set()
        for _ in range(jobs):  # wait until every kernel has been cleared away
            slots.acquire()
        slots.release(jobs)
        raise
    return sorted(marked, key=lambda m: m.upload.name)


def _mark_one(
    assignment: Assignment, upload: Upload, given_id: str, limits: Limits, saved: Path
) -> Marked:
    if not upload.is_notebook:
        return Marked(upload, Result(review=["it is not a notebook (.ipynb)"]))
    try:
        content = upload.read()
    except (OSError, ValueError) as error:
        return Marked(upload, Result(review=[f"it cannot be read: {error}"]))
    submission, digest = read_submission(content), hashlib.sha256(content).hexdigest()
    del content
    who = printable(submission.student_id), printable(submission.name), digest
    submission = submission.with_id(given_id)
    inputs = json.dumps([__version__, assignment.digest(), digest, submission.student_id])
    record = saved / f"{hashlib.sha256(inputs.encode('ascii')).hexdigest()[:32]}.json"
    allowance = [limits.seconds, limits.megabytes]
    if result := _recall(record, allowance):
        return Marked(upload, result, *who, fresh=False)
    try:
        result = mark(assignment, submission, limits)
    except (Cancelled, ChildProcessError):
        raise
    except Exception as error:  # no one file may stop the class
        problem = code(f"{type(error).__name__}: {error}")
        return Marked(upload, Result(review=[f"the grader failed on it ({problem})"]), *who)
    write_whole(record, json.dumps([allowance, asdict(result)]))
    return Marked(upload, result, *who)


def _recall(record: Path, allowance: list[float]) -> Result | None:
    """A saved result, unless it met an obstacle under other limits than these."""
    try:
        then, fields = json.loads(record.read_text(encoding="utf-8"))
        marks = {name: Mark(**values) for name, values in fields["marks"].items()}
        result = Result(**{**fields, "marks": marks})
    except (OSError, ValueError, TypeError, KeyError):
        return None
    return None if result.hindered and then != allowance else result
