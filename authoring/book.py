"""Build the static site from the executed chapters: python -m authoring.book.

Nothing is executed or downloaded. The pages are staged in build/book-source, and Sphinx turns
them into build/book.
"""

import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from bayeslab.workbook.edition import blanked
from bayeslab.workbook.sources import chapter_files, has_solution, tags, without_markers
from bayeslab.workbook.stills import had_controls

ROOT = Path(__file__).parents[1]
GUIDES = ["data.md", "estimators.md", "error.md", "graphical.md"]  # the pages taken from docs/

_CHECK = re.compile(r"^lab\.check\(.*\)$", re.MULTILINE)
_LONE_GAP = re.compile(r"(\w+ = \.\.\.  )?# your (answer|code)|\w+ = r\"{3}\s*\"{3}")
_COMING_BACK = re.compile(r"\n> When you come back, .*")  # advice about the kernel
_LINK = re.compile(r"\[([^\]]+)\]\(([\w./-]+)(?:#[^)]*)?\)")
_STILL = (
    "{.still}\nThis is a still. In JupyterLab the figure has controls, and moves as you use them."
)
_TOUR = """```{note}
This chapter is a tour of the workbook in JupyterLab. On these pages the cells have already been
run, and each solution is folded away under its exercise. To have your own answers checked,
[install the workbook](index.md#work-through-it).
```"""


def reading_edition(solved: NotebookNode, number: int) -> NotebookNode:
    """A chapter to read: answers are folded away, and what the tutor said is left out."""
    tour = number == 0  # its subject is the tutor, so the calls stay in view
    cells: list[NotebookNode] = []
    for cell, *explanation in _with_explanations(solved.cells):
        if cell.cell_type != "code":
            if "spoiler" in tags(cell):
                cells += _fold("Discussion", [cell])
            else:
                cells.append(new_markdown_cell(_COMING_BACK.sub("", cell.source)))
            cells += _fold("Solution", explanation) if explanation else []
            continue
        if cell.source.startswith(("lab.progress(", "lab.course(", "lab.practice(")):
            cells += [new_code_cell(cell.source)] if tour else []
            continue
        shown = [_output_cell(output) for output in cell.outputs if not _is_chatter(output, cell)]
        if any(map(had_controls, cell.outputs)):
            shown.append(new_markdown_cell(_STILL))
        if has_solution(cell):
            code = _CHECK.sub("", cell.source).strip()
            stub = blanked(cell.source if tour else code, number)
            cells += [] if _LONE_GAP.fullmatch(stub) else [new_code_cell(stub)]
            solution = new_code_cell(without_markers(code).strip())
            cells += _fold("Solution", [solution, *shown, *explanation])
            continue
        teaching = new_code_cell(cell.source)
        if "spoiler" in tags(cell):
            cells += _fold("Result", [teaching, *shown])
        elif "lab.solution(" in cell.source:
            cells += [teaching, *_fold("Result", shown)]
        else:
            cells += [teaching, *shown]
        cells += _fold("Solution", explanation) if explanation else []
    if tour:
        cells.insert(1, new_markdown_cell(_TOUR))
    return new_notebook(cells=cells, metadata=solved.metadata)


def _with_explanations(cells: list[NotebookNode]) -> list[list[NotebookNode]]:
    """Each cell, with the cells tagged `solution` that follow it."""
    groups: list[list[NotebookNode]] = []
    for cell in cells:
        if "solution" in tags(cell):
            groups[-1].append(cell)
        else:
            groups.append([cell])
    return groups


def _output_cell(output: NotebookNode) -> NotebookNode:
    """One output alone, since myst-nb takes a picture's alt text and width from its cell."""
    picture = output.get("metadata", {}).get("image/png", {})
    options = {name: str(value) for name, value in picture.items()}
    metadata = {"tags": ["remove-input"], "mystnb": {"image": options}}
    return new_code_cell("...", outputs=[output], metadata=metadata)  # it skips an empty cell


def _fold(label: str, cells: list[NotebookNode]) -> list[NotebookNode]:
    opening = f'<details class="fold {label.lower()}"><summary>{label}</summary>'
    return [new_markdown_cell(opening), *cells, new_markdown_cell("</details>")]


def _is_chatter(output: NotebookNode, cell: NotebookNode) -> bool:
    """Whether this is a check's verdict, or the note on whose function a figure draws."""
    if output.output_type == "stream":
        return output.text.startswith("This uses your ")
    return output.output_type == "execute_result" and _CHECK.search(cell.source) is not None


def guide(name: str) -> str:
    """A page of docs/, in which a link to a file outside the book gives that file's path."""

    def replace(link: re.Match[str]) -> str:
        target = (ROOT / "docs" / link[2]).resolve()
        if link[2] in GUIDES or not target.exists():  # Sphinx reports one that is broken
            return link[0]
        path = target.relative_to(ROOT.resolve()).as_posix()
        return f"`{path}`" if link[1].strip("`") in (link[2], path) else f"{link[1]} (`{path}`)"

    return _LINK.sub(replace, (ROOT / "docs" / name).read_text(encoding="utf-8"))


def stage(source: Path) -> None:
    """Write everything that Sphinx reads into a new folder."""
    shutil.copytree(ROOT / "book", source, ignore=shutil.ignore_patterns("*.py", "__pycache__"))
    for number, path in chapter_files().items():
        chapter = reading_edition(nbformat.read(path, as_version=4), number)
        nbformat.write(chapter, source / path.name)
    (source / "guide").mkdir()
    for name in GUIDES:
        (source / "guide" / name).write_text(guide(name), encoding="utf-8")


def main() -> int:
    if find_spec("myst_nb") is None:
        sys.exit("The book needs Sphinx and myst-nb. Run: pip install -r requirements-book.txt")
    source, site = ROOT / "build" / "book-source", ROOT / "build" / "book"
    for folder in (source, site):
        if folder.exists():
            shutil.rmtree(folder)
    stage(source / "pages")
    options = ["--quiet", "--fail-on-warning", "-c", ROOT / "book", "-d", source / "doctrees"]
    command = [sys.executable, "-m", "sphinx", *options, source / "pages", site]
    status = subprocess.run(list(map(str, command))).returncode
    if status == 0:
        print(f"Built the book. Open {site / 'index.html'}")
    return status


if __name__ == "__main__":
    raise SystemExit(main())
