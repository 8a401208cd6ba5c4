"""A student's feedback page. It names no other student and no other student's file."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence

from bayeslab.homework.assigning.outline import Task
from bayeslab.homework.judging.result import Exhibits
from bayeslab.homework.marks.graded_class import GradedClass
from bayeslab.homework.marks.rows import Row, reason_text
from bayeslab.homework.marks.scores import Score
from bayeslab.homework.reports.templating import render
from bayeslab.homework.student.ids import canonical_id

_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)\b")  # no file on Windows may have these names


def page_names(rows: Sequence[Row]) -> dict[str, str]:
    """{row: the name of its page}, for each file that counts."""
    counting = [(row, row.work.result.ours) for row in rows if row.work and row.counts]
    # Among the files with one ID, a readable notebook comes first.
    claims = Counter((canonical_id(row.student_id), ours) for row, ours in counting)
    names = {}
    for row, ours in counting:
        student = canonical_id(row.student_id)
        names[row.key] = _file_name(
            row, claims[student, ours] == 1 and (ours or not claims[student, True])
        )
    return names


def _file_name(row: Row, alone: bool) -> str:
    """The ID if that is safe and no other page has it, or else something like it."""
    student = canonical_id(row.student_id)
    stem = re.sub(r"[^a-z0-9_.@-]+", "_", student).strip("._-")[:60] or "no-id"
    if alone and stem == student and not _DEVICE.match(stem):
        return f"{stem}.html"
    return f"{stem.replace('.', '_')}+{hashlib.sha256(row.file.encode()).hexdigest()[:10]}.html"


def outcome(task: Task, score: Score) -> str:
    """How an answer fared, going by the points that count, whoever gave them."""
    if score.points is None:
        return "not marked"
    if score.points > 0:
        return "full marks" if score.points >= task.points else "part marks"
    found = score.automatic
    if found and found.points == 0 and found.status in ("BLANK", "ERROR"):
        return found.status.lower()
    return "known mistake" if found and found.mistake is not None else "other wrong answer"


def feedback_page(graded: GradedClass, row: Row, exhibits: Exhibits) -> str:
    """The page of a row that has a file."""
    assert row.work is not None
    result, starts = row.work.result, [0, *(task.givens for task in graded.tasks)]
    questions = [
        {
            "task": task,
            "score": row.scores[task.name],
            "outcome": outcome(task, row.scores[task.name]),
            "answer": exhibits.answers.get(task.name, []),
            "troubles": exhibits.troubles.get(task.name, []),
            "numbers": list(filter(None, exhibits.numbers[start : task.givens])),
        }
        for task, start in zip(graded.tasks, starts, strict=False)
        if result.ours or row.scores[task.name].hand or row.scores[task.name].comments
    ]
    return render(
        "feedback.html",
        title=f"{graded.assignment}: feedback for {row.name or row.student_id or row.file}",
        row=row,
        out_of=row.cells.get("out_of") or f"{graded.out_of:g}",
        waiting=sum(task.points for task in graded.tasks if row.waits_for(task.name)),
        reasons=[reason for reason in result.review if reason_text(reason) in row.review],
        questions=questions,
        notes=result.notes,
    )
