"""The page that lists the claims which the chapters test."""

import re
from collections.abc import Iterator

from docutils.nodes import make_id

from bayeslab.workbook.outline import Entry, chapter_title, entries_in
from bayeslab.workbook.saved_cells import solved_cells
from bayeslab.workbook.sources import chapter_files

_CLAIM = re.compile(r"^> \*\*Claim\.\*\* (.+(?:\n> .+)*)", re.MULTILINE)
_UPHELD = re.compile(r"^\w+_(?:verdict|claim) = True\b", re.MULTILINE)
_INTRODUCTION = """# Claims to test

You may have met these statements in another course. **Most of them are false**, and a few that
sound wrong are true. Decide what you think before you open a verdict. Each claim links to the
exercise in which you can test it, and that exercise's solution gives the reason.
"""


def claims(number: int) -> Iterator[tuple[str, Entry, bool]]:
    """Each claim of a chapter, its exercise, and whether it is true.

    A claim is true if the solution gives that verdict. All others ask for a counterexample.
    """
    cells, start = solved_cells(number), 0
    for position, entry in entries_in(cells):
        for text in _CLAIM.findall("\n\n".join(cell.source for cell in cells[start:position])):
            yield text.replace("\n> ", " "), entry, bool(_UPHELD.search(cells[position].source))
        start = position


def claims_page() -> str:
    """The page, in Markdown."""
    blocks = [_INTRODUCTION]
    for number, path in chapter_files().items():
        found = list(claims(number))
        blocks += [f"## {chapter_title(number)}"] if found else []
        for text, entry, is_true in found:
            anchor = make_id(f"Exercise {entry.number}: {entry.title}")
            link = f'<a href="{path.stem}.html#{anchor}">Exercise {entry.number}</a>'
            verdict = f"<details><summary>Verdict</summary>{is_true}.</details>"
            blocks += [f"> {text}", f'<div class="verdict">{link}{verdict}</div>']
    return "\n\n".join(blocks) + "\n"
