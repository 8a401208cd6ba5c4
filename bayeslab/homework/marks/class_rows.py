"""The class as it stands: every total and status, worked out from the run and the decisions."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from bayeslab.homework.judging.notebook import NO_ID
from bayeslab.homework.judging.result import Work
from bayeslab.homework.marks.decisions import (
    SHARED,
    Decisions,
    Standing,
    Topic,
    values,
)
from bayeslab.homework.marks.graded_class import GradedClass, student_key
from bayeslab.homework.marks.lateness import PENALTY, taken
from bayeslab.homework.marks.ownership import Claim, find_on, presumed_id, settle
from bayeslab.homework.marks.review_reasons import clears, concerns_in, disputes_in
from bayeslab.homework.marks.rows import (
    NOT_RUN,
    WITHOUT_TOTAL,
    Row,
    State,
    asides,
    decided,
    given_id,
    marking,
    reason_text,
)
from bayeslab.homework.marks.scores import Deductions, score, shown
from bayeslab.homework.spreadsheet_text import number
from bayeslab.homework.student.ids import canonical_id

Known = dict[str, tuple[object, Row]]  # {key: (all that a row followed from, the row)}


def class_rows(graded: GradedClass, decisions: Decisions, known: Known) -> list[Row]:
    """Every row, in order of ID. Those that are `known` are not worked out again."""
    standing, deductions = decisions.standing, decisions.deductions
    bare = list(_of_files_and_roster(graded, standing))
    listed = {SHARED, *(row.key for row in bare)}
    for key, topics in standing.items():
        if key not in listed and decided(topics):
            about = next(d.about for found in topics.values() for d in found)
            by_hand = given_id(topics) or key.startswith("added ")
            state: State = "added by hand" if by_hand and not key.startswith("file ") else "gone"
            state = "set aside" if asides(topics) else state
            who = given_id(topics) or about["student_id"], about["name"], about["file"]
            bare.append(Row(key, state, *who))
    # A roster may call her by her address, and a notebook of hers by her number.
    typed = {r.listed_as: r.student_id for r in bare if r.listed_as and r.counts and _is_read(r)}
    by_student = defaultdict(list)
    for row in bare:
        student_id = typed.get(row.listed_as or row.student_id) or row.student_id
        student = canonical_id(student_id) or row.key
        by_student[student].append(replace(row, student=student))
    rows = []
    for row in (row for hers in by_student.values() for row in _with_one_total(hers, standing)):
        own = standing.get(row.key, {})
        inputs = row, graded.tasks, own, deductions if own else None
        if row.key not in known or known[row.key][0] != inputs:
            known[row.key] = inputs, _completed(row, graded, own, deductions)
        rows.append(known[row.key][1])
    last = (*WITHOUT_TOTAL, "gone")
    return sorted(
        rows,
        key=lambda r: (
            r.state == "added by hand",
            canonical_id(r.student_id),
            r.state in last,
            r.key,
        ),
    )


def _of_files_and_roster(graded: GradedClass, standing: dict[str, Standing]) -> Iterator[Row]:
    claims, roster = [], graded.roster

    def row_of(claim: Claim, state: State) -> Row:
        work, at = claim.work, claim.position
        listed = roster.ids[at] if roster and at is not None else ""
        return Row(work.key, state, claim.student_id, claim.name, work.file, work, listed_as=listed)

    for work in graded.works:
        own = standing.get(work.key, {})
        claim = _claim(work, graded, given_id(own))
        if not (work.gone or asides(own)):
            claims.append(claim)
        elif decided(own):
            if roster:
                find_on(roster, claim)
            yield row_of(claim, "set aside" if asides(own) else "gone")
    missing = settle(claims, roster)
    for claim in claims:
        row = row_of(claim, "superseded" if claim.superseded else "graded")
        yield replace(row, concerns=tuple(map(reason_text, claim.review)), late=claim.late)
    alike = Counter(student_key(student_id) for student_id, _ in missing)
    for student_id, name in missing:
        key = student_key(student_id)
        key = key if alike[key] == 1 else f"{key} as {student_id}"
        state: State = "set aside" if asides(standing.get(key, {})) else "missing"
        yield Row(key, state, student_id, name, listed_as=student_id)


def _is_read(row: Row) -> bool:
    return bool(row.work and row.work.result.ours)


def _claim(work: Work, graded: GradedClass, given: str) -> Claim:
    roster, rule = graded.roster, graded.late_rule
    student_id = (
        given or work.student_id or presumed_id(work, roster, graded.chapter, graded.top_folder)
    )
    late = rule.applied(work.sender, roster, graded.out_of)
    review = list(work.result.review)
    unmarked = not student_id if graded.chapter else _unlike(student_id, work.marked_for)
    if work.result.ours and not work.student_id and unmarked:
        review = [NOT_RUN if student_id else NO_ID, *(r for r in review if r != NO_ID)]
    if work.result.ours and rule.amount and rule.seconds_late(work.sender, roster) is None:
        review.append("nothing says whether it was late, so it has no penalty")
    return Claim(work, student_id, work.name, review, bool(given), late)


def _unlike(given: str, marked_for: str) -> bool:
    """The roster may have put back leading zeros that a spreadsheet dropped."""
    given, marked_for = canonical_id(given), canonical_id(marked_for)
    return marked_for != given.rjust(len(marked_for), "0")


def _with_one_total(rows: list[Row], standing: dict[str, Standing]) -> Iterator[Row]:
    """One student's rows. A readable file supersedes those that have gone, and is for review."""
    if len(rows) == 1:
        yield from rows
        return
    current = [row for row in rows if row.counts and _is_read(row)]
    rows = [replace(r, state="superseded") if r.state == "gone" and current else r for r in rows]
    marked = [row for row in rows if marking(standing.get(row.key, {}))]
    earlier = [row for row in marked if row.state == "superseded"]
    totalled = [r for r in rows if r.state not in WITHOUT_TOTAL and (r in current or r in marked)]
    for row in rows:
        reasons = [
            reason_text(f"marks were typed for the earlier {each.file or 'row without a file'}")
            for each in (earlier if row in current else ())
        ]
        if len(totalled) > 1 and row in totalled and row not in current:
            reasons.append("another row has this ID")
        yield replace(row, concerns=(*row.concerns, *reasons))


def _completed(row: Row, graded: GradedClass, standing: Standing, deductions: Deductions) -> Row:
    result = row.work.result if row.work else None
    scores = {task.name: score(task, result, standing, deductions) for task in graded.tasks}
    marks = sum(found.points or 0 for found in scores.values())
    cells = {
        topic.name: " | ".join(filter(None, values(found)))
        for topic, found in standing.items()
        if topic.kind == "cell" and any(values(found))
    }
    typed = number(cells.get(PENALTY, ""))
    penalty = taken((row.late.penalty if row.late else 0) if typed is None else typed, marks)
    row, marks = replace(row, penalty=penalty), marks - penalty
    marked = bool(result and result.marks) or any(s.hand or s.disputed for s in scores.values())
    total = marks if marked and row.state not in WITHOUT_TOTAL else None
    if not standing and not row.late:
        return replace(row, scores=scores, total=total)
    adjustments = values(standing.get(Topic("adjustment"), ()))
    totals = {(a.text or shown(marks + a.points) if a else shown(marks)): a for a in adjustments}
    adjustment, total_text = None, ""
    if len(totals) > 1:
        total, total_text = None, " or ".join(totals)
    elif adjustment := max(filter(None, adjustments), key=lambda a: a.reason, default=None):
        total, total_text = None if adjustment.text else marks + adjustment.points, adjustment.text
    if row.state in WITHOUT_TOTAL:
        total, total_text = None, ""
    cells.pop("student_id", None)
    name, file = cells.pop("name", row.name), cells.pop("file", row.file)
    row = replace(row, name=name, file=file, standing=standing, scores=scores, cells=cells)
    row = replace(row, adjustment=adjustment, total=total, total_text=total_text)
    disputes = tuple(disputes_in(row, disputed_total=len(totals) > 1))
    concerns = (*row.concerns, *map(reason_text, concerns_in(row, graded)))
    clearances = decided(standing, "status")
    return replace(
        row,
        disputes=disputes,
        concerns=concerns,
        cleared=tuple(c for c in concerns if any(clears(d, c, row) for d in clearances)),
        typed_status=max((decision.value.status for decision in clearances), default=""),
    )
