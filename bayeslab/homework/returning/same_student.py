"""Which rows of several results folders are one student's, whatever their rosters call her."""

from dataclasses import dataclass, field

from bayeslab.homework.intake.personal_names import words
from bayeslab.homework.marks.ownership import NOT_THE_SENDERS
from bayeslab.homework.marks.results_folder import Results
from bayeslab.homework.marks.rows import Row
from bayeslab.homework.student.ids import canonical_id, id_stem

Rows = list[tuple[Results, Row]]


@dataclass
class Student:
    """`id` is the one that she types, or her address if no folder can vouch for such an ID."""

    id: str
    rows: Rows = field(default_factory=list)

    def doubt(self, results: Results, row: Row) -> str:
        """Why not to trust a row whose own roster could not check the ID that was typed."""
        checked = any(hers.listed_as and not _by_sender(folder) for folder, hers in self.rows)
        own = {id_stem(each) for each in [self.id, *_other_ids(results, row)]}
        if not (checked and row.student_id) or id_stem(row.student_id) in own:
            return ""
        return (
            f"{NOT_THE_SENDERS}: it has the ID {row.student_id}, and another roster has "
            f"{self.id}. If the work is hers, give its row that ID and clear it"
        )

    def may_have(self, row: Row) -> bool:
        """Whether a row with her ID can be taken for hers, though no address links the two."""
        if any(_by_sender(folder) and hers.listed_as for folder, hers in self.rows):
            return False  # such a roster has already called her something else
        name, known = words(row.name), words(self.rows[0][1].name)
        return name <= known or known <= name


def students_in(rows: Rows) -> list[Student]:
    """A roster without the IDs that students type knows her by others, and those join her rows."""
    found: dict[str, Student] = {}
    known: dict[str, Student] = {}  # by any other ID
    for results, row in sorted(rows, key=lambda pair: (_by_sender(pair[0]), not pair[1].work)):
        others, typed = _other_ids(results, row), canonical_id(row.student_id)
        if _by_sender(results) and others:
            student = next((known[other] for other in others if other in known), None)
            if not student and typed in found and found[typed].may_have(row):
                student = found[typed]
            student = student or found.setdefault(others[0], Student(others[0]))
        elif _by_sender(results) and row.state == "missing" and not row.total_cell:
            continue  # blind marking: she has only a number, which means nothing elsewhere
        else:
            key = typed or f"{results.folder} {row.key}"
            student = found.setdefault(key, Student(row.student_id))
        known |= {other: student for other in others if other not in known}
        student.rows.append((results, row))
    return [found[key] for key in sorted(found)]


def _by_sender(results: Results) -> bool:
    roster = results.graded.roster
    return bool(roster and not roster.as_typed)


def _other_ids(results: Results, row: Row) -> list[str]:
    if not (roster := results.graded.roster):
        return []
    position = roster.positions.get(canonical_id(row.listed_as or row.student_id))
    return [] if position is None else roster.lasting_ids(position)
