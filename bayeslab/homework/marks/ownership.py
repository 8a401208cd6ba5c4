"""Whose each file is, which file counts, and what about that needs a person."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache

from bayeslab.homework.intake.roster import Roster
from bayeslab.homework.judging.result import Work
from bayeslab.homework.judging.worked_chapter import ANOTHER_CHAPTER
from bayeslab.homework.marks.lateness import Late, taken
from bayeslab.homework.student.ids import canonical_id

NOT_THE_SENDERS = "not its sender's ID"
_LIKE_AN_ID = r"([^\W_]*\d{3}[^\W_]*)"


@dataclass
class Claim:
    """A file, and the student whom it is taken to be from."""

    work: Work
    student_id: str
    name: str
    review: list[str] = field(default_factory=list)
    settled: bool = False  # whether a marker gave the ID
    late: Late | None = None
    position: int | None = None  # on the roster
    anothers: bool = False  # whether it has the ID of a student other than its sender
    superseded: bool = False

    @property
    def points(self) -> float:
        """The automatic marks, less any penalty."""
        marks = self.work.result.points
        return marks - taken(self.late.penalty if self.late else 0, marks)


def presumed_id(work: Work, roster: Roster | None, chapter: str = "", top: str = "") -> str:
    """The ID for a file in which none is typed, if its sender or its name gives one.

    Homework's numbers follow from the ID, so for that only the system's word is good enough.
    `top` is the folder that holds the whole class.
    """
    if roster and len(senders := roster.senders(work.sender)) == 1:
        return roster.ids[min(senders)] if roster.as_typed or chapter or not work.digest else ""
    if work.digest and not chapter:
        return ""
    if roster:
        return "" if (named := roster.named_in(work.file)) is None else roster.ids[named]
    if work.sender:
        return work.sender.account if chapter else ""
    own, inside, _ = work.file.removeprefix(top).partition("/")
    found = re.match(r"(.+?)(?:\.zip)?$", own) if inside else re.search(_LIKE_AN_ID, own)
    return found[1] if found and chapter else ""


def settle(claims: Sequence[Claim], roster: Roster | None) -> list[tuple[str, str]]:
    """Complete the claims. Returns the (ID, name) of each student on the roster who has none."""
    by_student, by_account = defaultdict(list), defaultdict(list)
    for claim in claims:
        if roster:
            find_on(roster, claim)
        if claim.work.result.ours and claim.student_id:
            by_student[canonical_id(claim.student_id)].append(claim)
            by_account[claim.work.account].append(claim)
    for versions in by_student.values():
        _choose(versions)
    for claim in claims:  # a student may hand in her whole workbook
        if any(reason.startswith(ANOTHER_CHAPTER) for reason in claim.review):
            claim.superseded = canonical_id(claim.student_id) in by_student
    for account, sent in by_account.items():
        if account and len({canonical_id(claim.student_id) for claim in sent}) > 1:
            for claim in sent:
                claim.review.append("its sender also handed in a file under another ID")
    return _missing_from(roster, claims) if roster else []


def find_on(roster: Roster, claim: Claim) -> None:
    """Take the ID's spelling and the name from the roster, and check them against the sender."""
    typed = claim.student_id = claim.student_id and roster.with_zeros(claim.student_id)
    claim.position = listed = roster.positions.get(canonical_id(typed))
    senders = set() if claim.settled else roster.senders(claim.work.sender)
    owners = roster.known_as(typed) if listed is None else {listed}
    if len(senders := senders & owners or senders) == 1:
        claim.position = min(senders)
        claim.anothers = bool(owners) and claim.position not in owners
        if claim.anothers or (typed and not owners and roster.as_typed):
            whose = "another student's" if owners else "not on the roster"
            claim.review.append(
                f"{NOT_THE_SENDERS}: it has the ID {typed} ({whose}), and is listed under its "
                f"sender, the roster's {roster.ids[claim.position]}"
            )
    elif listed is not None and (senders or _is_from_a_stranger(claim, roster)):
        claim.review.append(f"{NOT_THE_SENDERS}: somebody else sent it")
    if claim.position is not None:
        claim.name = roster.names[claim.position] or claim.name
        if owners or (typed and roster.as_typed):
            claim.student_id = roster.ids[claim.position]


def _is_from_a_stranger(claim: Claim, roster: Roster) -> bool:
    """Whether the system names a sender whom its own list lacks."""
    sender = claim.work.sender
    return bool(sender and sender.name and roster.numbers(sender) and not claim.settled)


def _choose(versions: list[Claim]) -> None:
    """Among the files with one ID, the latest from each sender counts."""
    latest: dict[tuple[str, str, bool], Claim] = {}
    for claim in sorted(versions, key=lambda c: (c.work.lateness, c.work.file), reverse=True):
        work = claim.work
        source = work.origin, "" if work.account else work.name.casefold(), claim.anothers
        last = latest.setdefault(source, claim)
        if last is not claim:
            claim.superseded = True
            written = last.work.result.written
            if claim.points > last.points:
                last.review.append(f"the earlier file {work.file} scored more")
            elif any(text and not written.get(q) for q, text in work.result.written.items()):
                last.review.append(f"the earlier file {work.file} has an answer that this lacks")
    own = [claim for claim in latest.values() if not claim.anothers]
    for claim in own if len(own) > 1 else ():
        claim.review.append(
            f"duplicate ID: {len(own)} files have it, perhaps from different people"
        )


def _missing_from(roster: Roster, claims: Sequence[Claim]) -> list[tuple[str, str]]:
    present = {claim.position for claim in claims}
    missing = {key: at for key, at in roster.positions.items() if at not in present}
    for claim in claims:
        if claim.position is None and claim.student_id:
            near = _nearest(canonical_id(claim.student_id), tuple(missing))
            hint = f" (the roster's {roster.ids[missing[near[0]]]} has no file)" if near else ""
            claim.review.append(f"unknown ID: it is not on the roster{hint}")
    return [(roster.ids[at], roster.names[at]) for at in missing.values()]


@lru_cache(maxsize=4096)  # it is slow, and asked again after every decision
def _nearest(student_id: str, others: tuple[str, ...]) -> list[str]:
    return get_close_matches(student_id, others, n=1, cutoff=0.75)
