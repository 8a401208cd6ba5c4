"""The class as it stands: every total and status, worked out from the run and the decisions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from bayeslab.homework.assigning.source import COLUMNS
from bayeslab.homework.intake.uploads import printable
from bayeslab.homework.judging.notebook import NO_ID
from bayeslab.homework.judging.result import Work
from bayeslab.homework.marks.decisions import (
    SHARED,
    Adjustment,
    Decision,
    Decisions,
    Kind,
    Standing,
    Topic,
    values,
)
from bayeslab.homework.marks.graded_class import GradedClass, student_key
from bayeslab.homework.marks.ownership import Claim, settle
from bayeslab.homework.marks.scores import Deductions, Score, score, shown
from bayeslab.homework.student.draws import canonical_id

State = Literal["graded", "missing", "superseded", "set aside", "gone", "added by hand"]
_WITHOUT_TOTAL = ("superseded", "set aside")
CHANGED = "the file has changed since marks were typed for it"
NOT_RUN = "it has been given an ID, and has not yet been run for it"


@dataclass(frozen=True)
class Row:
    """A file, a student who sent none, or a line that a marker added."""

    key: str
    state: State
    student_id: str
    name: str
    file: str = ""
    work: Work | None = None
    standing: Standing = field(default_factory=dict)
    scores: dict[str, Score] = field(default_factory=dict)
    adjustment: Adjustment | None = None
    total: float | None = None
    total_text: str = ""  # what was typed that is no number, or the totals that are in dispute
    cells: dict[str, str] = field(default_factory=dict)  # the markers' own columns
    disputes: tuple[str, ...] = ()  # reasons for review that only a choice ends
    concerns: tuple[str, ...] = ()  # all other reasons, cleared or not
    cleared: tuple[str, ...] = ()
    typed_status: str = ""

    @property
    def counts(self) -> bool:
        """Whether this is a file that a student is marked on."""
        return self.state == "graded"

    @property
    def review(self) -> list[str]:
        """Why a person should look."""
        if self.state in _WITHOUT_TOTAL:
            return []
        return [*self.disputes, *(reason for reason in self.concerns if reason not in self.cleared)]

    @property
    def status(self) -> str:
        """As the gradebook shows it."""
        if reasons := self.review:
            return "review: " + "; ".join(reasons)
        if self.typed_status or self.state == "added by hand":
            return self.typed_status
        return "no marks" if self.counts and not self.total_cell else self.state

    @property
    def for_review(self) -> bool:
        """Also true if a marker typed such a status herself."""
        return self.status.casefold().startswith("review")

    @property
    def total_cell(self) -> str:
        """As the gradebook shows it."""
        return self.total_text or ("" if self.total is None else shown(self.total))

    @property
    def automatic(self) -> float:
        """The sum of the automatic marks."""
        return self.work.result.points if self.work else 0

    @property
    def comments(self) -> dict[str, str]:
        """Those of the markers' own columns that the student is shown."""
        return {
            c: text for c, text in self.cells.items() if c.casefold() in ("comment", "comments")
        }

    def waits_for(self, question: str) -> bool:
        """Whether there is an answer that a person has still to mark."""
        found = self.scores[question]
        answered = self.work is not None and question in self.work.result.written
        return self.counts and found.points is None and (answered or bool(found.text))

    def decide(self, kind: Kind, name: str, value: Any) -> Decision:
        """A decision in place of those that stand in this row."""
        earlier = tuple(decision.id for decision in self.standing.get(Topic(kind, name), ()))
        about = {"student_id": self.student_id, "name": self.name, "file": self.file}
        digest = self.work.digest if self.work else ""
        return Decision(self.key, kind, name, value, earlier, digest, about)


def plain(reason: str) -> str:
    """A reason for review, as a status shows it."""
    return printable(reason.replace("`", ""))


def given_id(standing: Standing) -> str:
    """The ID that a marker gave a row, unless that is in dispute."""
    given = values(standing.get(Topic("cell", "student_id"), ()))
    return given[0] or "" if len(given) == 1 else ""


def class_rows(graded: GradedClass, decisions: Decisions) -> list[Row]:
    """Every row, in order of ID."""
    standing, deductions = decisions.standing, decisions.deductions
    bare = list(_of_files_and_roster(graded, standing))
    known = {SHARED, *(row.key for row in bare)}
    for key, topics in standing.items():
        if key not in known and _decided(topics):
            about = next(d.about for found in topics.values() for d in found)
            by_hand = given_id(topics) or key.startswith("added ")
            state: State = "added by hand" if by_hand and not key.startswith("file ") else "gone"
            state = "set aside" if _decided(topics, "aside") else state
            who = given_id(topics) or about["student_id"], about["name"], about["file"]
            bare.append(Row(key, state, *who))
    by_student = defaultdict(list)
    for row in bare:
        by_student[canonical_id(row.student_id) or row.key].append(row)
    rows = [
        _completed(row, graded, standing.get(row.key, {}), deductions)
        for hers in by_student.values()
        for row in _with_one_total(hers, standing)
    ]
    last = (*_WITHOUT_TOTAL, "gone")
    return sorted(
        rows,
        key=lambda r: (
            r.state == "added by hand",
            canonical_id(r.student_id),
            r.state in last,
            r.key,
        ),
    )


def _with_one_total(rows: list[Row], standing: dict[str, Standing]) -> Iterator[Row]:
    """One student's rows. A readable file supersedes those that have gone, and is for review."""
    if len(rows) == 1:
        yield from rows
        return
    current = [row for row in rows if row.counts and row.work and row.work.result.ours]
    rows = [replace(r, state="superseded") if r.state == "gone" and current else r for r in rows]
    marked = [row for row in rows if marking(standing.get(row.key, {}))]
    earlier = [row for row in marked if row.state == "superseded"]
    totalled = [r for r in rows if r.state not in _WITHOUT_TOTAL and (r in current or r in marked)]
    for row in rows:
        reasons = [
            plain(f"marks were typed for the earlier {each.file or 'row without a file'}")
            for each in (earlier if row in current else ())
        ]
        if len(totalled) > 1 and row in totalled and row not in current:
            reasons.append("another row has this ID")
        yield replace(row, concerns=(*row.concerns, *reasons))


def marking(standing: Standing) -> list[Decision]:
    """The decisions that are about a student's work, and not about whose it is."""
    found = _decided(standing, "mark", "comment", "adjustment", "cell")
    return [d for d in found if d.kind != "cell" or d.name not in COLUMNS]


def _decided(standing: Standing, *kinds: Kind) -> list[Decision]:
    """The decisions of these kinds, or of any, that give a value."""
    found = (ds for topic, ds in standing.items() if not kinds or topic.kind in kinds)
    return [decision for decisions in found for decision in decisions if decision.value is not None]


def _of_files_and_roster(graded: GradedClass, standing: dict[str, Standing]) -> Iterator[Row]:
    claims = []
    for work in graded.works:
        own = standing.get(work.key, {})
        given = given_id(own)
        claim = Claim(work, given or work.student_id, work.name, list(work.result.review))
        if work.result.ours and not work.student_id and _unlike(given, work.marked_for):
            others = [reason for reason in claim.review if reason != NO_ID]
            claim.review = [NOT_RUN if given else NO_ID, *others]
        if _decided(own, "aside"):
            yield Row(work.key, "set aside", claim.student_id, work.name, work.file, work)
        elif not work.gone:
            claims.append(claim)
        elif _decided(own):
            if graded.roster and claim.student_id:
                claim.student_id = graded.roster.with_zeros(claim.student_id)
            yield Row(work.key, "gone", claim.student_id, work.name, work.file, work)
    missing = settle(claims, graded.roster)
    for claim in claims:
        work, reasons = claim.work, tuple(map(plain, claim.review))
        state: State = "superseded" if claim.superseded else "graded"
        yield Row(work.key, state, claim.student_id, claim.name, work.file, work, concerns=reasons)
    alike = Counter(student_key(student_id) for student_id, _ in missing)
    for student_id, name in missing:
        key = student_key(student_id)
        yield Row(key if alike[key] == 1 else f"{key} as {student_id}", "missing", student_id, name)


def _unlike(given: str, marked_for: str) -> bool:
    """The roster may have put back leading zeros that a spreadsheet dropped."""
    given, marked_for = canonical_id(given), canonical_id(marked_for)
    return marked_for != given.rjust(len(marked_for), "0")


def _completed(row: Row, graded: GradedClass, standing: Standing, deductions: Deductions) -> Row:
    result = row.work.result if row.work else None
    scores = {task.name: score(task, result, standing, deductions) for task in graded.tasks}
    marks = sum(found.points or 0 for found in scores.values())
    marked = bool(result and result.marks) or any(s.hand or s.disputed for s in scores.values())
    total = marks if marked and row.state not in _WITHOUT_TOTAL else None
    if not standing:
        return replace(row, scores=scores, total=total)
    adjustments = values(standing.get(Topic("adjustment"), ()))
    totals = {(a.text or shown(marks + a.points) if a else shown(marks)): a for a in adjustments}
    adjustment, total_text = None, ""
    if len(totals) > 1:
        total, total_text = None, " or ".join(totals)
    elif adjustment := max(filter(None, adjustments), key=lambda a: a.reason, default=None):
        total, total_text = None if adjustment.text else marks + adjustment.points, adjustment.text
    if row.state in _WITHOUT_TOTAL:
        total, total_text = None, ""
    cells = {
        topic.name: " | ".join(filter(None, values(found)))
        for topic, found in standing.items()
        if topic.kind == "cell" and any(values(found))
    }
    cells.pop("student_id", None)
    name, file = cells.pop("name", row.name), cells.pop("file", row.file)
    row = replace(row, name=name, file=file, standing=standing, scores=scores, cells=cells)
    row = replace(row, adjustment=adjustment, total=total, total_text=total_text)
    disputes = tuple(_disputes(row, disputed_total=len(totals) > 1))
    concerns = (*row.concerns, *map(plain, _concerns(row, graded)))
    clearances = _decided(standing, "status")
    return replace(
        row,
        disputes=disputes,
        concerns=concerns,
        cleared=tuple(c for c in concerns if any(_clears(d, c, row) for d in clearances)),
        typed_status=max((decision.value.status for decision in clearances), default=""),
    )


def _disputes(row: Row, disputed_total: bool) -> Iterator[str]:
    def conflict(what: str, rivals: str, standing: Sequence[Decision]) -> str:
        markers = " and ".join(dict.fromkeys(decision.by for decision in standing))
        return plain(f"conflict: {what} is {rivals}, by {markers}")

    for name, found in row.scores.items():
        if found.disputed:
            yield conflict(name, found.text, row.standing[Topic("mark", name)])
    if disputed_total:
        yield conflict("the total", row.total_text, row.standing[Topic("adjustment")])
    if len(ids := values(standing := row.standing.get(Topic("cell", "student_id"), []))) > 1:
        yield conflict("the ID", " or ".join(each or "as typed" for each in ids), standing)


def _concerns(row: Row, graded: GradedClass) -> Iterator[str]:
    if row.state == "gone":
        yield "this row is kept only for what was typed in it"
    marks = _decided(row.standing, "mark", "adjustment")
    if row.counts and row.work and any(decision.digest != row.work.digest for decision in marks):
        yield CHANGED
    for task in graded.tasks:
        found = row.scores[task.name]
        if found.hand and (found.text or not -1e-9 < (found.points or 0) < task.points + 1e-9):
            yield f"the mark typed for {task.name} is not from 0 to {task.points:g} ({found.cell})"
    for decision in marks:
        if decision.kind == "mark" and decision.name not in row.scores:
            was = decision.value.text or decision.value.start or "some deductions"
            yield f"{decision.name} is no longer a question, so its mark does not count ({was})"
    for topic, standing in row.standing.items():
        texts = topic.kind in ("cell", "comment") and topic.name != "student_id"
        if texts and len(kept := values(standing)) > 1:
            what = topic.name if topic.kind == "cell" else f"the comment on {topic.name}"
            yield f"conflict: {what} was changed in {len(kept)} ways, and every text is kept"
    if adjustment := row.adjustment:
        if row.total is None or not -1e-9 < row.total < graded.out_of + 1e-9:
            yield f"the total is not from 0 to {graded.out_of:g} ({row.total_cell})"
        if adjustment.unsure:
            doubt = "the total may be from an old copy, or typed beside an unsettled mark"
            yield f"{doubt} (off by {shown(adjustment.points)})"
        # Points added with no reason may have stood for a mark that has now been given.
        risen = row.automatic - adjustment.automatic
        if not adjustment.reason and row.total is not None:
            risen = row.total - adjustment.points - adjustment.marks
        if adjustment.points > 0 and risen > 1e-4:
            doubt = "the marks have risen since the total was raised, and may count twice"
            yield f"{doubt} (by {shown(risen)})"


def _clears(decision: Decision, reason: str, row: Row) -> bool:
    """A clearance lapses when the file changes. One from format 1 knows no file, nor details."""
    if not decision.digest:
        return reason.split(" (")[0] in decision.value.reasons
    return reason in decision.value.reasons and bool(
        row.work and row.work.digest == decision.digest
    )
