"""Students' IDs, as they are compared. Their numbers depend on this, so it may never change."""

import unicodedata


def canonical_id(student_id: object) -> str:
    """An ID without what does not count: letter case, and spaces around it.

    >>> canonical_id(" 007Ab ")
    '007ab'
    """
    return unicodedata.normalize("NFKC", str(student_id)).strip().casefold()


def id_stem(student_id: str) -> str:
    """The same, and without the leading zeros that a spreadsheet drops."""
    return canonical_id(student_id).lstrip("0")


class NoIdError(ValueError):
    """There is no ID to draw numbers from."""

    def __str__(self) -> str:
        return (
            "Type your student ID between the quotes of STUDENT_ID, at the top of the notebook, "
            "and run all the cells again. Your numbers follow from your ID."
        )

    def _render_traceback_(self) -> list[str]:
        """What Jupyter shows, in place of lines of code that the student need not read."""
        return [str(self)]


def usable_id(student_id: object) -> str:
    """The canonical form of a text or whole number, and "" for anything else."""
    return canonical_id(student_id) if isinstance(student_id, str | int) else ""
