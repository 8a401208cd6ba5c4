"""The `hw` object of a handout."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from bayeslab.homework.student.draws import Draws, NoIdError, usable_id

if TYPE_CHECKING:
    from bayeslab.workbook.feedback import Note


def _shell() -> Any:
    """The notebook's IPython shell, if there is one."""
    return "IPython" in sys.modules and sys.modules["IPython"].get_ipython()


class Homework(Draws):
    """One student's version of an assignment: draws the numbers, and checks answers' form.

    An assignment has the line `hw = Homework(STUDENT_ID)`, to which `bayeslab assign` adds the
    assignment's name and salt. The methods `number`, `choice`, `choices`, `shuffled` and
    `sample` draw from all three. In a handout, it follows `STUDENT_ID` if that is corrected,
    and each cell that draws says whose numbers they are.

    Examples
    --------
    >>> Homework(" AB007 ").number("age", 20, 90) == Homework("ab007").number("age", 20, 90)
    True
    """

    _of_the_notebook: ClassVar[Homework | None] = None

    def __init__(self, student_id: str, assignment: str = "", *, salt: str = "") -> None:
        super().__init__(student_id, assignment, salt=salt)
        self._drawn_for: dict[str, str] = {}  # {label: ID}
        self._checked: dict[str, str] = {}  # {answer: how it read when last checked}
        self._announced: tuple[int, str] | None = None
        if salt and _shell() and _shell().user_ns.get("STUDENT_ID", ...) is student_id:
            Homework._of_the_notebook = self
        elif not self._id:
            raise NoIdError

    def check(self, /, **forms: Any) -> Note:
        """Say whether each named answer has the form asked for, but not whether it is right."""
        # These are slow to import, and grading skips them.
        from bayeslab.homework.student.self_check import reading, self_check

        namespace = sys._getframe(1).f_globals
        self._checked |= {name: reading(namespace.get(name, ...)) for name in forms}
        return self_check(forms, namespace, self._id_problem())

    def before_handing_in(self, questions: Mapping[str, Mapping[str, Any]]) -> Note:
        """List all that is missing or misshapen, given {question's title: {answer: form}}."""
        from bayeslab.homework.student.last_check import last_check

        problem, stamp = self._id_problem(), (self._assignment, self._salt)
        namespace = sys._getframe(1).f_globals
        return last_check(questions, namespace, self._id, problem, stamp, self._checked)

    def _follow_the_id(self) -> None:
        if self is Homework._of_the_notebook:
            self._id = usable_id(_shell().user_ns.get("STUDENT_ID", self._id))

    def _id_problem(self) -> str:
        self._follow_the_id()
        if not self._id:
            return str(NoIdError())
        if others := set(self._drawn_for.values()) - {self._id}:
            return (
                f"Some of your numbers are still those of the ID {min(others)}. Run all the cells "
                "again, and check any answer that you typed from the old numbers."
            )
        return ""

    def _keep_up(self, label: str) -> None:
        """Draw for the ID as it now stands, and name it once in each cell."""
        self._follow_the_id()
        if self is not Homework._of_the_notebook or not self._id:
            return
        if self._announced != (now := (_shell().execution_count, self._id)):
            self._announced = now
            changed = self._drawn_for.get(label, self._id) != self._id
            advice = " It has changed, so run all the cells again." * changed
            print(f"These numbers are for the ID {self._id}.{advice}")
        self._drawn_for[label] = self._id

    def _digest(self, *path: str | int) -> bytes:
        self._keep_up(str(path[0]))
        if not self._id:
            raise NoIdError
        return super()._digest(*path)

    def __repr__(self) -> str:
        return f"<homework of student {self._id}>"
