"""The `hw` object of a handout."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from bayeslab.homework.student.draws import Draws

if TYPE_CHECKING:
    from bayeslab.workbook.feedback import Note


class Homework(Draws):
    """One student's version of an assignment: draws the numbers, and checks answers' form.

    An assignment has the line `hw = Homework(STUDENT_ID)`, to which `bayeslab assign` adds the
    assignment's name and salt. The methods `number`, `choice`, `choices`, `shuffled` and
    `sample` draw from all three.

    Examples
    --------
    >>> Homework(" AB007 ").number("age", 20, 90) == Homework("ab007").number("age", 20, 90)
    True
    """

    def check(self, /, **forms: Any) -> Note:
        """Say whether each named answer has the form asked for, but not whether it is right."""
        from bayeslab.homework.student.self_check import (
            self_check,  # slow to import, and grading skips it
        )

        return self_check(forms, sys._getframe(1).f_globals)

    def __repr__(self) -> str:
        return f"<homework of student {self._seed[-1]}>"
