"""All that the last run of `bayeslab grade` found, apart from any marker's decision."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from os.path import commonprefix

from bayeslab.homework.assigning.outline import Task
from bayeslab.homework.intake.roster import Roster
from bayeslab.homework.judging.result import Work
from bayeslab.homework.marks.lateness import LateRule
from bayeslab.homework.student.ids import canonical_id, id_stem


@dataclass(frozen=True)
class GradedClass:
    """`works` also has the files that have gone, since marks may still arrive for them."""

    assignment: str
    tasks: list[Task]
    works: list[Work]
    roster: Roster | None
    left_out: list[str]
    seconds: float
    megabytes: int
    separator: str  # for a new gradebook
    why_no_sandbox: str = "the class was graded by a release that had none"  # empty if it was on
    late_rule: LateRule = field(default_factory=LateRule)
    chapter: str = ""  # its name, if the assignment is one

    @property
    def out_of(self) -> float:
        """The points of all the questions."""
        return sum(task.points for task in self.tasks)

    @cached_property
    def top_folder(self) -> str:
        """The folder that holds all of several files, with its slash."""
        files = [work.file for work in self.works if not work.gone]
        return "".join(commonprefix(files).rpartition("/")[:2]) if len(files) > 1 else ""


def student_key(student_id: str) -> str:
    """The key of a row without a file, even after a spreadsheet has dropped leading zeros."""
    return f"id {id_stem(student_id)}"


def numbered(key: str) -> Iterator[str]:
    """A key, and then others to use if it is taken."""
    return (f"{key} #{number}" if number > 1 else key for number in count(1))


def with_keys(now: Sequence[Work], before: Sequence[Work]) -> tuple[list[Work], list[Work]]:
    """Give each file the key that it had before, or a new one. Also returns the files now gone.

    A file is known by its content, or else by its name if the same student seems to be in it.
    """
    keys: dict[int, str] = {}
    unclaimed = {work.key: work for work in sorted(before, key=lambda work: work.gone)}
    marks: list[Callable[[Work], Hashable]] = [
        lambda work: (work.file, work.digest),
        lambda work: work.digest,
        lambda work: work.file,
    ]
    for mark in marks:
        alike = defaultdict(list)
        for old in unclaimed.values():
            alike[mark(old)].append(old)
        for position, work in enumerate(now):
            candidates = alike[mark(work)] if mark(work) and position not in keys else []
            for old in candidates:
                if old.key in unclaimed and _same_student(work, old):
                    keys[position] = unclaimed.pop(old.key).key
                    break
    taken = {work.key for work in before}
    for position, work in enumerate(now):
        if position not in keys:
            keys[position] = next(key for key in numbered(f"file {work.file}") if key not in taken)
            taken.add(keys[position])
    keyed = [replace(work, key=keys[position]) for position, work in enumerate(now)]
    return keyed, [replace(work, gone=True) for work in unclaimed.values()]


def _same_student(work: Work, old: Work) -> bool:
    ids = {canonical_id(work.student_id), canonical_id(old.student_id)} - {""}
    return len(ids) < 2 or (work.name == old.name != "") or (work.account == old.account != "")
