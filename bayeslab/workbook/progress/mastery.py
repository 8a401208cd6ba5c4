"""How each practice problem has gone for a reader, and which one she should meet next."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from bayeslab.workbook.progress import json_lines

FORMAT = 1
PRACTICE = Path(".bayeslab", "practice.jsonl")
RIGHT, WRONG, HELPED, SKIPPED = OUTCOMES = "right", "wrong", "helped", "skipped"
TO_MASTER = 2  # right in a row, at the first check and with no help
GAP = 2  # other problems before a missed one returns, for each miss in a row


@dataclass(frozen=True)
class Standing:
    """`outcomes` are one problem's, latest first. `next_round` picks its next numbers."""

    outcomes: tuple[str, ...]
    next_round: int

    def _in_a_row(self, *kinds: str) -> int:
        tried = (outcome for outcome in self.outcomes if outcome != SKIPPED)
        return len(list(takewhile(kinds.__contains__, tried)))

    @property
    def rights(self) -> int:
        return self._in_a_row(RIGHT)

    @property
    def misses(self) -> int:
        return self._in_a_row(WRONG, HELPED)

    @property
    def mastered(self) -> bool:
        return self.rights >= TO_MASTER


class History:
    """The first outcome of each round of each problem. With no folder it lasts one sitting.

    `unsaved` is the reason why an outcome could not be written, if there is one.
    """

    def __init__(self, folder: Path | None) -> None:
        self.unsaved: str | None = None
        self._file = folder / PRACTICE if folder else None
        self._in_memory: list[tuple[str, int, str]] = []

    def rounds(self) -> dict[tuple[str, int], str]:
        """{(problem, round): outcome}, oldest first."""
        fields = {"problem": str, "round": int, "outcome": str}
        saved = json_lines.entries(self._file, FORMAT, **fields) if self._file else ()
        found: dict[tuple[str, int], str] = {}
        for name, number, outcome in [
            *(map(e.__getitem__, fields) for e in saved),
            *self._in_memory,
        ]:
            if outcome in OUTCOMES and found.get((name, number), SKIPPED) == SKIPPED:
                found[name, number] = outcome
        return found

    def add(self, name: str, number: int, outcome: str) -> None:
        """Note how a round went, unless that is already settled."""
        if self.rounds().get((name, number), SKIPPED) != SKIPPED:
            return
        try:
            if self._file:
                json_lines.append(self._file, FORMAT, problem=name, round=number, outcome=outcome)
                return
        except OSError as error:
            self.unsaved = error.strerror or str(error)
        self._in_memory.append((name, number, outcome))

    def standings(self, names: Sequence[str]) -> dict[str, Standing]:
        own: dict[str, dict[int, str]] = {name: {} for name in names}
        for (name, number), outcome in self.rounds().items():
            own.get(name, {})[number] = outcome
        return {
            name: Standing(tuple(reversed(rounds.values())), max(rounds, default=-1) + 1)
            for name, rounds in own.items()
        }

    def upcoming(self, chapters: dict[str, int]) -> str:
        """Among {problem: chapter}: a missed one that is due, a new one, or the longest unseen.

        Until all are mastered, the mastered ones only keep the others from coming twice in a row.
        """
        met = [name for name, _ in self.rounds() if name in chapters]
        last = {name: position for position, name in enumerate(met)}
        standings, begun = self.standings(list(chapters)), Counter(chapters[name] for name in last)

        def urgency(name: str) -> tuple[int, float]:
            one, since = standings[name], len(met) - 1 - last.get(name, -math.inf)
            if name not in last:
                return 1, begun[chapters[name]]  # so the chapters take turns
            if one.misses and since >= GAP * one.misses and one.outcomes[0] != SKIPPED:
                return 0, -since
            return (4 if since == 0 else 3 if one.mastered else 2), -since

        return min(chapters, key=urgency)
