"""Hiding who wrote an answer, wherever her ID, name or file's name appears as text."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from bayeslab.homework.blocks import Block
from bayeslab.homework.marking_page.desk import Desk, handle
from bayeslab.homework.marks.rows import Row

_ID_LINES = r"(?<=^STUDENT_ID).*|(?<=^STUDENT_NAME).*|(?<=the ID )\S+|(?<=the roster's )\S+"


class Mask:
    """For the pages about one row. While names are shown, it changes nothing."""

    def __init__(self, desk: Desk, row: Row) -> None:
        self._desk, self._hidden, self._row = desk, desk.hide_names, row

    @cached_property
    def _telling(self) -> re.Pattern[str]:
        row = self._row
        files = [each.file for each in [row, *self._desk.same_student(row)]]
        typed_id, typed_name = (row.work.student_id, row.work.name) if row.work else ("", "")
        names = [row.name, typed_name, *re.findall(r"\w+", f"{row.name} {typed_name}")]
        words = sorted({row.student_id, typed_id, *names, *files}, key=len, reverse=True)
        # Shorter ones, and short numbers, are too likely to be part of the answer.
        long = (word for word in words if len(word) > (3 if word.isdigit() else 2))
        whole = (rf"(?<!\w){re.escape(word)}(?!\w)" for word in long)
        return re.compile("|".join([_ID_LINES, *whole]), re.MULTILINE)

    @property
    def who(self) -> str:
        """What to call the student."""
        if self._hidden:
            return f"Student {handle(self._row.key)[:4]}"
        return f"{self._row.student_id or 'No ID'} {self._row.name}".strip()

    def text(self, text: str) -> str:
        """Without the words that tell who she is."""
        return self._telling.sub(" (hidden) ", text) if self._hidden else text

    def blocks(self, blocks: Sequence[Block]) -> list[Block]:
        """Pictures stay as they are."""
        return [b if b.kind == "picture" else replace(b, text=self.text(b.text)) for b in blocks]
