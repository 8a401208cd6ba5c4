"""What happens in a student's kernel that would cost her marks without her noticing."""

import time
from collections.abc import Iterator
from typing import Any

from bayeslab.homework.notebook_code import assigned_names

SLOW_SECONDS = 20  # the grader's default allows 30


class Watch:
    """It follows one handout's cells as they run, also across a new `Homework(...)` line."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self._drawn_for: dict[str, str] = {}  # {label: ID}
        self._given: dict[str, str] = {}  # {variable: its repr when its cell had drawn it}
        self._slow: dict[str, str] = {}  # {cell: its first line}
        self._drew, self._started = False, time.monotonic()
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)

    def _before(self, info: Any) -> None:
        self._drew, self._started = False, time.monotonic()

    def _after(self, result: Any) -> None:
        if result is None:
            return
        text, variables = result.info.raw_cell, self.shell.user_ns
        cell = result.info.cell_id or text
        self._slow.pop(cell, None)
        if time.monotonic() - self._started > SLOW_SECONDS:
            self._slow[cell] = text.strip().partition("\n")[0]
        if self._drew:
            self._given |= {n: repr(variables[n]) for n in assigned_names(text) if n in variables}

    def drawing(self, label: str, student_id: str) -> None:
        """Note a draw, and name the ID once in each cell."""
        if not self._drew:
            changed = self._drawn_for.get(label, student_id) != student_id
            advice = " It has changed, so run all the cells again." * changed
            print(f"These numbers are for the ID {student_id}.{advice}")
        self._drew, self._drawn_for[label] = True, student_id

    def wrong_numbers(self, student_id: str) -> Iterator[str]:
        """Why the variables may not hold the numbers that she will be marked against."""
        if others := set(self._drawn_for.values()) - {student_id}:
            yield (
                f"Some of your numbers are still those of the ID {min(others)}. Run all the cells "
                "again, and check any answer that you typed from the old numbers."
            )
        variables = self.shell.user_ns
        for name, then in self._given.items():
            if name in variables and repr(variables[name]) != then:
                yield (
                    f"A cell of yours has changed `{name}`, which holds given numbers. Use another "
                    "name there, and run all the cells again."
                )

    def slow_cells(self) -> Iterator[str]:
        """A sentence on each cell that the grader might stop."""
        for line in self._slow.values():
            yield (
                f"The cell that starts `{line[:60]}` ran for over {SLOW_SECONDS} seconds, and may "
                "be stopped when it is marked. Make it quicker."
            )
