"""The solved chapters, and the solutions inside them."""

import ast
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

_BLOCK = re.compile(
    r"^(?P<indent>[ \t]*)#+ *BEGIN SOLUTION *\n(?P<body>.*?)^[ \t]*#+ *END SOLUTION *$",
    re.DOTALL | re.MULTILINE,
)
_MARKER = re.compile(r"^[ \t]*#+ *(BEGIN|END) SOLUTION *$\n?", re.MULTILINE)
_CHECK = re.compile(r"""^lab\.check\(["'](\w+)["']\)$""", re.MULTILINE)


class AnyCell(Protocol):
    """A cell as nbformat reads it, or as `saved_cells` does."""

    @property
    def cell_type(self) -> str: ...
    @property
    def source(self) -> str: ...
    @property
    def metadata(self) -> Mapping[str, Any]: ...


def chapter_files() -> dict[int, Path]:
    """{number: solved notebook}, from the wheel's own copy or else from the checkout."""
    here = Path(__file__).parent
    folder = here / "notebooks" if (here / "notebooks").is_dir() else here.parents[1] / "notebooks"
    return {int(path.name[:2]): path for path in sorted(folder.glob("[0-9][0-9]_*.ipynb"))}


def holds_solved_chapters(folder: Path) -> bool:
    """Whether a folder is the workbook's own, and not a reader's."""
    return folder.resolve() == chapter_files()[0].parent.resolve()


def tags(cell: AnyCell) -> list[str]:
    """A cell's tags."""
    return list(cell.metadata.get("tags", []))


def has_solution(cell: AnyCell) -> bool:
    """Whether this is a code cell with a solution block."""
    return cell.cell_type == "code" and _MARKER.search(cell.source) is not None


def without_markers(source: str) -> str:
    """Code with its solutions, and without the lines that mark them."""
    return _MARKER.sub("", source)


def checked_name(cell: AnyCell) -> str | None:
    """The exercise that this cell answers and checks, if it is such a cell."""
    found = _CHECK.search(cell.source) if has_solution(cell) else None
    return found[1] if found else None


def blank(source: str, answers: Collection[str], derivations: Collection[str] = ()) -> str:
    """Code with each solution block replaced by a place to answer.

    An indented block is a function's body. Any other leaves a line for each of the `answers`
    that it assigns, or an empty text for those that are `derivations`.

    >>> print(blank("# BEGIN SOLUTION\\nhalf = 0.5\\np = half**2\\n# END SOLUTION", ["p"]))
    p = ...  # your answer
    """

    def stub(block: re.Match[str]) -> str:
        if _MARKER.search(block["body"]):
            return block[0]  # markers out of step, reported below
        if block["indent"]:
            return f"{block['indent']}return ...  # your code"
        stored = {
            node.name if isinstance(node, ast.FunctionDef) else node.id
            for node in ast.walk(ast.parse(block["body"]))
            if isinstance(node, ast.FunctionDef)
            or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        }
        lines = [
            f'{name} = r"""\n\n"""' if name in derivations else f"{name} = ...  # your answer"
            for name in answers
            if name in stored
        ]
        return "\n".join(lines) or "# your code"

    result = _BLOCK.sub(stub, source)
    if re.search("(BEGIN|END) +SOLUTION", result, re.IGNORECASE):
        raise ValueError(
            "A solution marker has no partner, or is misspelt, in the cell that starts "
            f"{source.strip().splitlines()[0]!r}. Put each solution between a line "
            "'# BEGIN SOLUTION' and a line '# END SOLUTION'."
        )
    return result


def worked_solution(cells: Sequence[AnyCell], name: str) -> str:
    """An exercise's solution code and the explanation that follows it, as Markdown."""
    start = next(i for i, cell in enumerate(cells) if checked_name(cell) == name)
    solution = _CHECK.sub("", without_markers(cells[start].source)).strip()
    parts = [f"```python\n{solution}\n```"]
    for cell in cells[start + 1 :]:
        if "solution" not in tags(cell):
            break
        parts.append(cell.source)
    return "\n\n".join(parts)
