"""Choosing the edits that can be believed, by Bayes' rule.

Among hundreds of edits, some will match a number of three digits by luck. So each edit is a
hypothesis, with a prior that falls with its cost, and so is "a slip that no edit stands for".
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from bayeslab.workbook.compare import Match, Tolerance, match
from bayeslab.workbook.repair.edits import Edit
from bayeslab.workbook.repair.goal import Goal, Part
from bayeslab.workbook.repair.running import Outcome
from bayeslab.workbook.repair.search import Trial

LEAST_POSTERIOR = {True: 0.55, False: 0.8}  # for an exact match, and for any other
_PRIOR_ODDS = {True: 2.0, False: 0.7}  # that some edit accounts for all that is wrong, or a part
_LEAST_TOTAL = 1  # so that the few edits of a short program do not each seem likely
_CLOSE_RIVAL = 0.3
_STEEPNESS = 2  # the prior of an edit is proportional to exp(-_STEEPNESS * cost)
_CERTAIN = 1e-6  # a match with less chance than this needs no weighing
_MOST_HITS = 30


@dataclass(frozen=True)
class Finding:
    """An edit, and the parts of the answer that it accounts for; `whole` if that is all."""

    edit: Edit
    parts: frozenset[Part]
    whole: bool
    values: dict[Part, Any]
    rival: Edit | None = None  # another slip that gives the same result, and is nearly as likely


def believed(tried: Iterable[Trial], goal: Goal, unedited: Outcome) -> list[Finding]:
    """An edit that accounts for all that is wrong, or else one for each part that has one."""
    old = goal.values(unedited)
    wrong = goal.parts.keys() - goal.reached(old)
    results: list[tuple[Edit, dict[Part, Any]]] = []
    hits: list[Finding] = []

    def chance(hit: Finding, total: float = 1) -> float:
        return math.prod(
            goal.chance(
                part,
                hit.values[part],
                old.get(part),
                [(_weight(edit) / total, values.get(part)) for edit, values in results],
            )
            for part in hit.parts
        )

    for edit, outcome in tried:
        values = goal.values(outcome)
        reached = goal.reached(values)
        if (parts := _settled(reached, goal) & wrong) and reached >= goal.parts.keys() - wrong:
            hits.append(Finding(edit, parts, parts == wrong, values))
            if hits[-1].whole and len(hits) <= _MOST_HITS and chance(hits[-1]) < _CERTAIN:
                return hits[-1:]
        results.append((edit, values))
    total = _LEAST_TOTAL + sum(_weight(edit) for edit, _ in results)
    scored = [
        (_PRIOR_ODDS[hit.whole] * _weight(hit.edit) / total / max(chance(hit, total), 1e-30), hit)
        for hit in hits[:_MOST_HITS]
    ]
    scored.sort(key=lambda pair: (not pair[1].whole, -pair[0]))
    findings: list[Finding] = []
    for odds, hit in scored:
        if any(hit.parts & finding.parts for finding in findings):
            continue
        rivals = [(o, other) for o, other in scored if other.parts >= hit.parts]
        close = (other for o, other in rivals if odds >= o >= _CLOSE_RIVAL * odds)
        second = next((other for other in close if other.edit.slip != hit.edit.slip), None)
        support = sum(o for o, other in rivals if _same_account(other, hit, second or hit))
        is_exact = all(goal.is_exact(part, hit.values[part]) for part in hit.parts)
        if support / (1 + sum(o for o, _ in rivals)) >= LEAST_POSTERIOR[is_exact]:
            findings.append(replace(hit, rival=second.edit if second else None))
    return findings


def _weight(edit: Edit) -> float:
    return math.exp(-_STEEPNESS * edit.cost)


def _same_account(one: Finding, *told: Finding) -> bool:
    """Edits that give the very same numbers are, as a rule, one slip told in two ways."""
    exactly = Tolerance(1e-9, rounding=False)
    return any(
        one.edit.slip == other.edit.slip
        or all(match(one.values[p], other.values[p], exactly) is Match.CLOSE for p in other.parts)
        for other in told
    )


def _settled(reached: frozenset[Part], goal: Goal) -> frozenset[Part]:
    """A place in a function's result only counts if it is right on every input."""
    if not goal.is_function:
        return reached
    unsettled = {place for key, place in goal.parts if (key, place) not in reached}
    return frozenset(part for part in reached if part[1] not in unsettled)
