"""Whose each file is, which file counts, and what the instructor should look at."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from bayeslab.homework.intake.roster import Roster
from bayeslab.homework.judging.batch import Marked
from bayeslab.homework.student.draws import canonical_id


@dataclass
class Row:
    """A line of the gradebook. A student who handed in nothing has no `work`."""

    student_id: str
    name: str
    work: Marked | None = None
    review: list[str] = field(default_factory=list)
    superseded_by: "Row | None" = None
    cells: dict[str, str] = field(default_factory=dict)  # as they stand in the gradebook

    @property
    def file(self) -> str:
        """The name of the file, as it was handed over."""
        return self.work.upload.name if self.work else ""

    @property
    def status(self) -> str:
        """graded, superseded, missing, or review with the reasons."""
        if self.superseded_by:
            return "superseded"
        if self.review:
            return "review: " + "; ".join(self.review).replace("`", "")
        return "graded" if self.work else "missing"


def class_rows(
    marked: Sequence[Marked], given_ids: Mapping[str, str], roster: Roster | None
) -> list[Row]:
    """A row for each file and each missing student, in order of ID."""
    pairs = [
        (work, Row(given_ids.get(work.upload.name, work.student_id), work.name, work))
        for work in marked
    ]
    if roster:
        for _, row in pairs:
            row.student_id = row.student_id and roster.with_zeros(row.student_id)
    by_student, by_account = defaultdict(list), defaultdict(list)
    for work, row in pairs:
        row.review += work.result.review
        if work.result.ours and row.student_id:
            by_student[canonical_id(row.student_id)].append((work, row))
            by_account[work.upload.account].append(row)
    for versions in by_student.values():
        _choose(versions)
    for account, sent in by_account.items():
        if account and len({canonical_id(row.student_id) for row in sent}) > 1:
            for row in sent:
                row.review.append("its sender also handed in a file under another ID")
    rows = [row for _, row in pairs]
    if roster:
        rows += _check_against(roster, rows)
    return sorted(rows, key=lambda r: (canonical_id(r.student_id), bool(r.superseded_by), r.file))


def _choose(versions: list[tuple[Marked, Row]]) -> None:
    """Among the files with one ID, the latest from each sender counts."""
    latest: dict[tuple[str, str], tuple[Marked, Row]] = {}
    for work, row in sorted(versions, key=lambda pair: pair[0].upload.lateness, reverse=True):
        sender = work.upload.origin, "" if work.upload.account else work.name.casefold()
        last_work, last_row = latest.setdefault(sender, (work, row))
        if last_row is not row:
            row.superseded_by = last_row
            if work.result.points > last_work.result.points:
                last_row.review.append(f"the earlier file {row.file} scored more")
    if len(latest) > 1:
        for _, row in latest.values():
            row.review.append(
                f"duplicate ID: {len(latest)} files have it, perhaps from different people"
            )


def _check_against(roster: Roster, rows: Sequence[Row]) -> list[Row]:
    """Take IDs' spellings and names from the roster. Returns the rows of missing students."""
    typed = {canonical_id(row.student_id) for row in rows}
    students = roster.students(typed)
    missing = {key: student for key, student in students.items() if key not in typed}
    for row in rows:
        key = canonical_id(row.student_id)
        if key in students:
            row.student_id, row.name = students[key][0], students[key][1] or row.name
        elif key:
            near = get_close_matches(key, missing, n=1, cutoff=0.75)
            hint = f" (the roster's {missing[near[0]][0]} has no file)" if near else ""
            row.review.append(f"unknown ID: it is not on the roster{hint}")
    return [Row(student_id, name) for student_id, name in missing.values()]
