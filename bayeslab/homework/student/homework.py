"""The `hw` object of a handout."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from bayeslab.homework.student.ids import NoIdError, usable_id
from bayeslab.homework.student.watch import Watch
from bayeslab.workbook.draws import Draws

if TYPE_CHECKING:
    from bayeslab.workbook.feedback import Note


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
    _watch: ClassVar[Watch]

    def __init__(self, student_id: str, assignment: str = "", *, salt: str = "") -> None:
        super().__init__(usable_id(student_id), assignment, salt=salt)
        self._checked: dict[str, str] = {}  # {answer: how it read when last checked}
        shell: Any = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
        if salt and shell and shell.user_ns.get("STUDENT_ID", ...) is student_id:
            self._join(shell)
        elif not self._id:
            raise NoIdError

    def _join(self, shell: Any) -> None:
        """Become the notebook's own, in place of any that was made before."""
        if Homework._of_the_notebook is None:
            Homework._watch = Watch(shell)
        Homework._of_the_notebook = self

    def check(self, /, **forms: Any) -> Note:
        """Say whether each named answer has the form asked for, but not whether it is right."""
        # These are slow to import, and grading skips them.
        from bayeslab.homework.student.self_check import reading, self_check

        namespace = sys._getframe(1).f_globals
        self._checked |= {name: reading(namespace.get(name, ...)) for name in forms}
        return self_check(forms, namespace, self._wrong_numbers())

    def before_handing_in(self, questions: Mapping[str, Mapping[str, Any]]) -> Note:
        """List all that is missing or misshapen, given {question's title: {answer: form}}."""
        from bayeslab.homework.student.last_check import last_check

        warnings, stamp = self._wrong_numbers(), (self._assignment, self._salt)
        if self is Homework._of_the_notebook:
            warnings += self._watch.slow_cells()
        namespace = sys._getframe(1).f_globals
        return last_check(questions, namespace, self._id, warnings, stamp, self._checked)

    def _follows_the_id(self) -> bool:
        """If this is the notebook's own, take its ID as it now stands."""
        if follows := self is Homework._of_the_notebook:
            self._id = usable_id(self._watch.shell.user_ns.get("STUDENT_ID", self._id))
        return follows

    def _wrong_numbers(self) -> list[str]:
        if not self._follows_the_id():
            return []
        return list(self._watch.wrong_numbers(self._id)) if self._id else [str(NoIdError())]

    def _digest(self, *path: str | int) -> bytes:
        if self._follows_the_id() and self._id:
            self._watch.drawing(str(path[0]), self._id)
        if not self._id:
            raise NoIdError
        return super()._digest(*path)

    def __repr__(self) -> str:
        return f"<homework of student {self._id}>"
