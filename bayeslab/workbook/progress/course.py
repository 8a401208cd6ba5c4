"""Progress through every chapter, and the place to go on from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path

from bayeslab.workbook.feedback import Status
from bayeslab.workbook.outline import Entry, chapter_title, outline
from bayeslab.workbook.progress.mastery import History
from bayeslab.workbook.progress.record import Record
from bayeslab.workbook.sources import chapter_files


def next_exercise(number: int, outcomes: Mapping[str, Status]) -> Entry | None:
    """The first exercise after the last right one, unless she has passed over a core one."""
    entries = list(outline(number).values())
    right = [i for i, entry in enumerate(entries) if outcomes.get(entry.name) is Status.RIGHT]
    reached = max(right, default=-1)
    return next(
        (e for i, e in enumerate(entries) if i not in right and (e.core or i > reached)), None
    )


class Course:
    """A line for each chapter, as text or as a table with links."""

    def __init__(self, record: Record, history: History) -> None:
        self.practice = _practice(history)
        self.chapters = [_Standing(n, record.outcomes(n)) for n in chapter_files()]
        begun = [chapter.number for chapter in self.chapters if chapter.outcomes]
        worked = [number for number, _ in record.log() if number in begun] or begun
        self.upcoming = self._upcoming(worked[-1] if worked else 0)

    @classmethod
    def of_folder(cls, folder: Path) -> "Course":
        """The course in a reader's folder."""
        if not any((folder / path.name).is_file() for path in chapter_files().values()):
            raise ValueError(
                f"There are no chapters in {folder}. Name the folder that `bayeslab start` wrote."
            )
        return cls(Record(folder), History(folder))

    def _upcoming(self, latest: int) -> tuple[int, Entry] | None:
        """Onward from the chapter that she worked on last, and then whatever is still open."""
        onward = [
            (c.number, entry)
            for c in self.chapters
            if c.number >= latest and (entry := next_exercise(c.number, c.outcomes))
        ]
        return next(iter(onward + [(c.number, e) for c in self.chapters for e in c.open]), None)

    def _advice(self, link: str, text: Callable[[str], str] = str) -> str:
        if not self.upcoming:
            return "Every exercise is right. You have finished the workbook."
        number, entry = self.upcoming
        place = link.format(file=chapter_files()[number].name)
        return f"Go on with exercise {entry.number} ({text(entry.title)}) in {place}."

    def __repr__(self) -> str:
        width = max(len(chapter.title) for chapter in self.chapters)
        lines = [f"{c.title:{width}}  {c.score:>8}  {c.remark}".rstrip() for c in self.chapters]
        for heading, details in self.practice.items():
            lines += ["", heading, *(f"  {detail}" for detail in details)]
        return "\n".join([*lines, "", self._advice("{file}")])

    def _repr_html_(self) -> str:
        cell = '<td style="text-align: left">{}</td>'.format
        rows = [
            cell(f'<a href="{chapter_files()[c.number].name}">{escape(c.title)}</a>')
            + f'<td style="white-space: nowrap">{c.score}</td>{cell(c.remark)}'
            for c in self.chapters
        ]
        advice = self._advice('<a href="{file}">{file}</a>', escape)
        practice = "".join(
            f"<p><strong>{heading}</strong><br>{'<br>'.join(map(escape, details))}</p>"
            for heading, details in self.practice.items()
        )
        return (
            f'<div class="bayeslab-course"><p><strong>{advice}</strong></p>'
            f"<table><tbody>{''.join(f'<tr>{row}</tr>' for row in rows)}</tbody></table>"
            f"{practice}</div>"
        )


def _practice(history: History) -> dict[str, list[str]]:
    """{a heading: the problems in each state}, for the chapters that she has practised."""
    if not history.rounds():
        return {}
    from bayeslab.workbook.problems.catalogue import recipes

    standings, report = history.standings(list(recipes())), {}
    for number in chapter_files():
        own = {r.title: standings[r.name] for r in recipes().values() if r.chapter == number}
        mastered = [title for title, one in own.items() if one.mastered]
        states = {
            "mastered": mastered,
            "right once": [title for title, one in own.items() if one.rights and not one.mastered],
            "to try again": [title for title, one in own.items() if one.misses],
        }
        if details := [f"{state}: {'; '.join(some)}" for state, some in states.items() if some]:
            report[f"Practice on chapter {number:02}: {len(mastered)} of {len(own)} mastered"] = (
                details
            )
    return report


@dataclass(frozen=True)
class _Standing:
    number: int
    outcomes: Mapping[str, Status]

    @property
    def title(self) -> str:
        return chapter_title(self.number)

    @property
    def open(self) -> list[Entry]:
        entries = outline(self.number).values()
        return [entry for entry in entries if self.outcomes.get(entry.name) is not Status.RIGHT]

    @property
    def score(self) -> str:
        count = len(outline(self.number))
        return f"{count - len(self.open)} of {count}"

    @property
    def remark(self) -> str:
        if not self.open:
            return "done"
        if not self.outcomes or not any(entry.core for entry in outline(self.number).values()):
            return ""
        core = [entry.number for entry in self.open if entry.core]
        return f"core exercises left: {', '.join(core)}" if core else "core exercises done"
