"""The assignment folder, which freezes all that grading needs.

Format 1 is `assignment.json` (format, name, salt, and the role and text of each cell of the
handout), `source.ipynb` (the instructor's notebook) and `handout/NAME.ipynb`.
"""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from bayeslab import __version__
from bayeslab.homework.assigning.source import Source

FORMAT = 1


@dataclass(frozen=True)
class Assignment:
    """An issued assignment. `handout` is (role, text) for each cell that students were given."""

    source: Source
    handout: list[tuple[str, str]]

    @classmethod
    def of(cls, source: Source, handout: NotebookNode) -> "Assignment":
        """The assignment that a source and its handout make."""
        return cls(source, [(cell.metadata.bayeslab.role, cell.source) for cell in handout.cells])

    @classmethod
    def load(cls, folder: Path) -> "Assignment":
        """Read a folder written by `bayeslab assign`."""
        try:
            facts = json.loads((folder / "assignment.json").read_text(encoding="utf-8"))
            if facts["format"] == FORMAT:
                name, salt = facts["name"], facts["salt"]
                cells = [(cell["role"], cell["text"]) for cell in facts["handout"]]
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ValueError(
                f"{folder} has no readable assignment.json. "
                "Name the folder that `bayeslab assign` wrote."
            ) from error
        if facts["format"] != FORMAT:
            raise ValueError(
                f"{folder} has format {facts['format']}, and bayeslab {__version__} reads "
                f"format {FORMAT}. Upgrade bayeslab."
            )
        return cls(Source.read(folder / "source.ipynb", name, salt), cells)

    def save(self, folder: Path, handout: NotebookNode) -> Path:
        """Write the folder, and return the path of the handout."""
        facts = {
            "format": FORMAT,
            "written_by": f"bayeslab {__version__}",
            "name": self.source.name,
            "salt": self.source.salt,
            "handout": [{"role": role, "text": text} for role, text in self.handout],
        }
        target = folder / "handout" / f"{self.source.name}.ipynb"
        target.parent.mkdir(parents=True)
        for path, text in [
            (target, nbformat.writes(handout)),
            (folder / "source.ipynb", nbformat.writes(self.source.notebook)),
            (folder / "assignment.json", json.dumps(facts, indent=1)),
        ]:
            path.write_text(text + "\n", encoding="utf-8", newline="\n")
        return target

    def texts(self, *roles: str) -> list[str]:
        """The handout's cells that have one of these roles."""
        return [text for role, text in self.handout if role in roles]

    def digest(self) -> str:
        """A fingerprint of everything here that can change a mark."""
        cells = [(cell.source, cell.metadata.get("tags")) for cell in self.source.notebook.cells]
        parts = [self.source.name, self.source.salt, cells, self.handout]
        return hashlib.sha256(json.dumps(parts).encode("ascii")).hexdigest()
