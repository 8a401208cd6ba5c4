"""Hiding who wrote an answer, wherever her ID, name or file's name appears as text."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bayeslab.homework.blocks import Block
from bayeslab.homework.marking_page.desk import Desk, handle
from bayeslab.homework.marks.rows import Row

_ID_LINES = r"(?<=^STUDENT_ID).*|(?<=^STUDENT_NAME).*|(?<=the ID )\S+|(?<=the roster's )\S+"


class Mask:
    """For the pages about one row. While names are shown, it changes nothing."""

    def __init__(self, desk: Desk, row: Row) -> None:
        self._hidden, self._row = desk.hide_names, row
        others = desk.rows if self._hidden and row.student_id else []
        hers = [row, *(other for other in others if other.student_id == row.student_id)]
        typed = [row.work.student_id, row.work.name] if row.work else []
        words = {row.student_id, row.name, *typed, *(each.file for each in hers)}
        words.update(re.findall(r"\w+", " ".join([row.name, *typed[1:]])))
        # Shorter ones, and short numbers, are too likely to be part of the answer.
        telling = (word for word in words if len(word) > (3 if word.isdigit() else 2))
        self._words = sorted(telling, key=len, reverse=True)

    @property
    def who(self) -> str:
        """What to call the student."""
        if self._hidden:
            return f"Student {handle(self._row.key)[:4]}"
        return f"{self._row.student_id or 'No ID'} {self._row.name}".strip()

    def text(self, text: str) -> str:
        """Without the words that tell who she is."""
        if not self._hidden:
            return text
        words = (rf"(?<!\w){re.escape(word)}(?!\w)" for word in self._words)
        return re.sub("|".join([_ID_LINES, *words]), " [hidden] ", text, flags=re.MULTILINE)

    def blocks(self, blocks: Sequence[Block]) -> list[Block]:
        """Pictures stay as they are."""
        return [b if b.kind == "picture" else replace(b, text=self.text(b.text)) for b in blocks]
