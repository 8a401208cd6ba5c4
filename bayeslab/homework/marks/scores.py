"""One student's points for one question, from the automatic mark and the markers' decisions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from bayeslab.homework.assigning.outline import Task
from bayeslab.homework.judging.result import Mark, Result
from bayeslab.homework.marks.decisions import Deduction, HandMark, Standing, Topic, values

Deductions = Mapping[str, Sequence[Deduction | None]]
_UNATTEMPTED = Mark(0, "BLANK", "No answer was found.")


def shown(points: float) -> str:
    """Points as text, without the noise that adding them leaves."""
    return f"{round(points, 6) + 0:.12g}"


@dataclass(frozen=True)
class Score:
    """`points` is None until someone marks it, and while `text` stands in its place."""

    points: float | None
    automatic: Mark | None = None
    hand: HandMark | None = None
    deductions: tuple[Deduction, ...] = ()
    extra: float = 0  # what a free mark adds to what the deductions leave
    comments: tuple[str, ...] = ()
    text: str = ""  # what was typed that is no number, or the marks that are in dispute
    disputed: bool = False

    @property
    def cell(self) -> str:
        """As the gradebook shows it."""
        return self.text or ("" if self.points is None else shown(self.points))


def score(task: Task, result: Result | None, standing: Standing, deductions: Deductions) -> Score:
    """Markers who give the same points agree, however they came to them."""
    automatic = result.marks.get(task.name) if result else None
    if result and result.written.get(task.name) == "":
        automatic = _UNATTEMPTED
    plain = Score(automatic.points if automatic else None, automatic)
    if not standing:
        return plain
    hands = values(standing.get(Topic("mark", task.name), ()))
    rivals = [found for hand in hands for found in _by_hand(task, plain, hand, deductions)]
    found = max(rivals, key=lambda rival: len(rival.deductions), default=plain)
    if len(cells := dict.fromkeys(rival.cell or "no mark" for rival in rivals)) > 1:
        found = Score(None, automatic, text=" or ".join(cells), disputed=True)
    comments = values(standing.get(Topic("comment", task.name), ()))
    return replace(found, comments=tuple(filter(None, comments))) if comments else found


def _by_hand(
    task: Task, plain: Score, hand: HandMark | None, deductions: Deductions
) -> Iterator[Score]:
    """The score, or one for each wording of its deductions if those are in dispute."""
    if hand is None or hand.text:
        yield replace(plain, points=None, hand=hand, text=hand.text) if hand else plain
        return
    if not deductions.keys() >= set(hand.deductions):
        yield replace(plain, points=None, hand=hand, text="unknown deduction")
        return
    usual = task.points if plain.points is None else plain.points
    for wordings in product(*(deductions[key] for key in hand.deductions)):
        applied = tuple(filter(None, wordings))
        taken = sum(deduction.points for deduction in applied)
        if hand.start is not None:
            points = max(hand.start - taken, 0) if applied else hand.start
            extra = hand.start - usual
            yield Score(points, plain.automatic, hand, applied, round(extra, 6))
        elif applied and hand.only_comments and not taken:
            yield replace(plain, hand=hand, deductions=applied)
        elif applied:
            yield Score(min(max(usual - taken, 0), task.points), plain.automatic, hand, applied)
        else:
            yield plain


def with_deductions(
    hand: HandMark, keys: tuple[str, ...], deductions: Deductions
) -> HandMark | None:
    """The same mark with these deductions."""
    free = not any(
        wording and wording.points for key in keys for wording in deductions.get(key, ())
    )
    return (
        HandMark(hand.start, keys, only_comments=free) if keys or hand.start is not None else None
    )


def free_mark(points: float, earlier: HandMark | None, deductions: Deductions) -> HandMark:
    """A mark of so many points, which keeps the deductions that the answer has."""
    keys = tuple(key for key in (earlier.deductions if earlier else ()) if key in deductions)
    taken = sum(latest.points for key in keys if (latest := deductions[key][-1]))
    return HandMark(points + taken, keys)
