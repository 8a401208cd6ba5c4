"""Whose each file is, which file counts, and what about that needs a person."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache

from bayeslab.homework.intake.roster import Roster
from bayeslab.homework.judging.result import Work
from bayeslab.homework.student.draws import canonical_id


@dataclass
class Claim:
    """A file, and the student whom it is taken to be from."""

    work: Work
    student_id: str
    name: str
    review: list[str] = field(default_factory=list)
    superseded: bool = False


def settle(claims: Sequence[Claim], roster: Roster | None) -> list[tuple[str, str]]:
    """Complete the claims. Returns the (ID, name) of each student on the roster who has none."""
    by_student, by_account = defaultdict(list), defaultdict(list)
    for claim in claims:
        if roster and claim.student_id:
            claim.student_id = roster.with_zeros(claim.student_id)
        if claim.work.result.ours and claim.student_id:
            by_student[canonical_id(claim.student_id)].append(claim)
            by_account[claim.work.account].append(claim)
    for versions in by_student.values():
        _choose(versions)
    for account, sent in by_account.items():
        if account and len({canonical_id(claim.student_id) for claim in sent}) > 1:
            for claim in sent:
                claim.review.append("its sender also handed in a file under another ID")
    return _check_against(roster, claims) if roster else []


def _choose(versions: list[Claim]) -> None:
    """Among the files with one ID, the latest from each sender counts."""
    latest: dict[tuple[str, str], Claim] = {}
    for claim in sorted(versions, key=lambda c: (c.work.lateness, c.work.file), reverse=True):
        work = claim.work
        last = latest.setdefault((work.origin, "" if work.account else work.name.casefold()), claim)
        if last is not claim:
            claim.superseded = True
            if work.result.points > last.work.result.points:
                last.review.append(f"the earlier file {work.file} scored more")
    if len(latest) > 1:
        for claim in latest.values():
            claim.review.append(
                f"duplicate ID: {len(latest)} files have it, perhaps from different people"
            )


def _check_against(roster: Roster, claims: Sequence[Claim]) -> list[tuple[str, str]]:
    """Take IDs' spellings and names from the roster."""
    typed = {canonical_id(claim.student_id) for claim in claims}
    missing = {key: student for key, student in roster.students.items() if key not in typed}
    for claim in claims:
        key = canonical_id(claim.student_id)
        if key in roster.students:
            claim.student_id, name = roster.students[key]
            claim.name = name or claim.name
        elif key:
            near = _nearest(key, tuple(missing))
            hint = f" (the roster's {missing[near[0]][0]} has no file)" if near else ""
            claim.review.append(f"unknown ID: it is not on the roster{hint}")
    return list(missing.values())


@lru_cache(maxsize=4096)  # it is slow, and asked again after every decision
def _nearest(student_id: str, others: tuple[str, ...]) -> list[str]:
    return get_close_matches(student_id, others, n=1, cutoff=0.75)
