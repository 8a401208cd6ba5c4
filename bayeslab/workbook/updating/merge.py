"""The new edition of a chapter, with all that the reader wrote in the old one."""

import copy
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from nbformat import NotebookNode, from_dict

from bayeslab.workbook.outline import outline
from bayeslab.workbook.saved_cells import checks_in, solved_cells
from bayeslab.workbook.sitting.names import names_in
from bayeslab.workbook.sources import chapter_files, tags
from bayeslab.workbook.stills import with_stills
from bayeslab.workbook.updating.origins import STAMP, digest, issued_digests

_LEAST_LIKENESS = 0.3  # the share of words that two versions of one cell have in common


@dataclass
class Merged:
    """`changed` counts the workbook's cells that are new or corrected."""

    notebook: NotebookNode
    changed: int = 0
    answers: int = 0
    own_cells: int = 0
    warnings: list[str] = field(default_factory=list)


def merge(hers: NotebookNode, edition: NotebookNode, number: int) -> Merged:
    """The edition's cells in its order, with her answers, edits and own cells in their places."""
    return _Merge(hers, edition, number).run()


class _Merge:
    def __init__(self, hers: NotebookNode, edition: NotebookNode, number: int) -> None:
        self.old, self.new, self.entries = hers.cells, edition.cells, outline(number)
        self.issued = issued_digests(self.old, number, self.new)
        self.digests = [digest(cell.source) for cell in self.new]
        others = (cell for n in chapter_files() if n != number for cell in solved_cells(n))
        common = {None, *(digest(cell.source) for cell in others)}  # such as `lab.progress()`
        if sum(issued not in common for issued in self.issued) < 3:
            raise ValueError("it does not hold this chapter's text")
        notebook = copy.deepcopy(edition)
        notebook.metadata = from_dict({**edition.metadata, **hers.metadata})
        notebook.metadata.bayeslab_edition = edition.metadata.bayeslab_edition
        notebook.cells = []
        self.result = Merged(notebook)
        self.partners: dict[int, int] = {}  # {position in the edition: position in her notebook}
        self._pair()

    def run(self) -> Merged:
        cells, following = self.result.notebook.cells, self._unpaired()
        cells += following[-1]
        for i in range(len(self.new)):
            cells += [*self._versions(i), *following[i]]
        taken: set[str] = set()
        spare = (f"kept-{n}" for n in count(1))
        for cell in sorted(cells, key=lambda cell: STAMP not in cell.metadata):
            while not cell.get("id") or cell.id in taken:
                cell.id = next(spare)
            taken.add(cell.id)
            if cell.cell_type == "code":
                cell.outputs = from_dict(with_stills(cell.outputs))
        self._warn_of_lost_names()
        return self.result

    def _pair(self) -> None:
        """Find her version of each cell: by its origin, its exercise, and at last its words."""
        pairs = [(i, j) for i in range(len(self.new)) for j in range(len(self.old))]
        self._take([(i, j) for i, j in pairs if self.digests[i] == self.issued[j]])
        exercises = [self._exercise(i) for i in range(len(self.new))]
        answers = [(i, j) for i, j in pairs if self._is_answer(j, exercises[i])]
        self._take(sorted(answers, key=lambda pair: self.issued[pair[1]] is None))
        new, old = ([set(re.findall(r"\w+", c.source)) for c in cs] for cs in (self.new, self.old))
        likeness = {
            (i, j): len(new[i] & old[j]) / (len(new[i] | old[j]) or 1)
            for i, j in pairs
            if i not in self.partners and self._superseded(j)
            if self.new[i].cell_type == self.old[j].cell_type
        }
        alike = [pair for pair, share in likeness.items() if share >= _LEAST_LIKENESS]
        self._take(sorted(alike, key=lambda pair: -likeness[pair]))

    def _take(self, pairs: list[tuple[int, int]]) -> None:
        for i, j in pairs:
            if i not in self.partners and j not in self.partners.values():
                self.partners[i] = j

    def _exercise(self, i: int) -> str | None:
        return checks_in(self.new[i].source)[0] if "raises-exception" in tags(self.new[i]) else None

    def _is_answer(self, j: int, exercise: str | None) -> bool:
        if not exercise or self.old[j].cell_type != "code":
            return False
        return exercise in checks_in(self.old[j].source)

    def _superseded(self, j: int) -> bool:
        """Whether her cell j came from one that the edition has since changed or dropped."""
        return self.issued[j] is not None and self.issued[j] not in self.digests

    def _edited(self, j: int) -> bool:
        return digest(self.old[j].source) != self.issued[j]

    def _versions(self, i: int) -> Iterator[NotebookNode]:
        """What stands for the edition's cell i: that cell, hers, or both."""
        new, j, exercise = copy.deepcopy(self.new[i]), self.partners.get(i), self._exercise(i)
        if j is None:
            # A blank would wipe out an answer that she has moved into another exercise's cell.
            if not any(self._is_answer(other, exercise) for other in range(len(self.old))):
                self.result.changed += 1
                yield new
            return
        old, corrected = self.old[j], self.issued[j] not in (None, self.digests[i])
        self.result.changed += corrected
        if not self._edited(j):
            yield _in_place_of(new, old) if not corrected and _worth_keeping(old) else new
        elif exercise:
            self.result.answers += 1
            yield _in_place_of(new, old)
            if corrected:
                number = self.entries[exercise].number
                self.result.warnings.append(
                    f"Exercise {number} has new starting code, which is shown below your answer."
                )
                yield _notice(f"This exercise now starts from:\n\n```python\n{new.source}\n```")
        elif not corrected:
            self.result.own_cells += 1
            yield _in_place_of(new, old)
        else:
            yield new
            yield from self._conflict(old)

    def _unpaired(self) -> dict[int, list[NotebookNode]]:
        """{position in the edition: her other cells, which go after it}."""
        places = {j: i for i, j in self.partners.items()}
        following, anchor = defaultdict(list), -1
        for j, cell in enumerate(self.old):
            anchor = places.get(j, anchor)
            if self._superseded(j):  # pass all that took its place
                while anchor + 1 < len(self.new) and anchor + 1 not in self.partners:
                    anchor += 1
            if j in places:
                continue
            if not self._superseded(j):  # her own, or her copy
                self.result.own_cells += 1
                following[anchor].append(_unstamped(cell))
            elif self._edited(j):
                following[anchor] += self._conflict(cell)
            else:
                self.result.changed += 1
        return following

    def _conflict(self, cell: NotebookNode) -> list[NotebookNode]:
        self.result.own_cells += 1
        self.result.warnings.append(
            f"The update changes a cell that you changed too ({_start(cell.source)}). Yours is "
            "kept, under a note that says what to do."
        )
        text = (
            "The next cell is your version of one that the workbook has since changed. The new "
            "version is above. If they are code, both run, and yours runs last. To keep only one, "
            "copy your change into the new version, and then delete yours and this note."
        )
        return [_notice(text), _unstamped(cell)]

    def _warn_of_lost_names(self) -> None:
        before = _unmet_needs(self.old)
        for source, names in _unmet_needs(self.result.notebook.cells).items():
            for name in sorted(names - before.get(source, names)):
                self.result.warnings.append(
                    f"Your cell ({_start(source)}) uses `{name}`, which the chapter no longer "
                    "sets above it. Move the cell down, or set that name in it."
                )


def _unmet_needs(cells: list[NotebookNode]) -> dict[str, set[str]]:
    """{a cell's code: the names that it needs and that no cell above it sets}."""
    unmet, defined = {}, set[str]()
    for cell in cells:
        if cell.cell_type == "code":
            names = names_in(cell.source)
            unmet[cell.source] = set(names.needs) - defined
            defined |= names.sets
    return unmet


def _worth_keeping(cell: NotebookNode) -> bool:
    """Whether an unedited cell holds something of hers: the results of a run that worked."""
    outputs = cell.get("outputs", [])
    return bool(cell.get("execution_count")) and all(o.output_type != "error" for o in outputs)


def _in_place_of(new: NotebookNode, old: NotebookNode) -> NotebookNode:
    cell = copy.deepcopy(old)
    cell.id = new.id
    cell.metadata[STAMP] = new.metadata[STAMP]
    if merged := list(dict.fromkeys([*tags(old), *tags(new)])):
        cell.metadata.tags = merged
    return cell


def _unstamped(old: NotebookNode) -> NotebookNode:
    cell = copy.deepcopy(old)
    cell.metadata.pop(STAMP, None)
    return cell


def _notice(text: str) -> NotebookNode:
    source = f"**Note from the update.** {text}"
    return from_dict({"cell_type": "markdown", "metadata": {}, "source": source})


def _start(source: str) -> str:
    return f'it starts "{" ".join(source.split())[:40]}"'
