"""The outcomes of checks, kept in a log in the reader's folder."""

from dataclasses import dataclass
from pathlib import Path

from bayeslab.workbook.feedback import Status
from bayeslab.workbook.progress import json_lines
from bayeslab.workbook.saved_cells import checks_in, read_cells

FORMAT = 1
RECORD = Path(".bayeslab", "progress.jsonl")
ATTEMPTS = {"right": Status.RIGHT, "wrong": Status.WRONG, "error": Status.ERROR}
_WORDS = {status: word for word, status in ATTEMPTS.items()}


@dataclass(frozen=True)
class Record:
    """The record of a folder. With no folder it holds nothing and keeps nothing."""

    folder: Path | None

    def outcomes(self, chapter: int) -> dict[str, Status]:
        """{exercise: the outcome of its latest attempt}.

        For an exercise that the log lacks, the verdict saved in the notebook counts.
        """
        logged = {name: status for (n, name), status in self.log().items() if n == chapter}
        return self._saved(chapter) | logged

    def log(self) -> dict[tuple[int, str], Status]:
        """{(chapter, exercise): latest outcome}, with the most recent change last."""
        fields = {"chapter": int, "exercise": str, "outcome": str}
        log: dict[tuple[int, str], Status] = {}
        for entry in (
            json_lines.entries(self.folder / RECORD, FORMAT, **fields) if self.folder else ()
        ):
            if status := ATTEMPTS.get(entry["outcome"]):
                key = entry["chapter"], entry["exercise"]
                log.pop(key, None)
                log[key] = status
        return log

    def add(self, chapter: int, exercise: str, status: Status) -> None:
        """Log an attempt, if its outcome is new. Raises `OSError` if that cannot be done."""
        if not self.folder or status not in _WORDS or self.log().get((chapter, exercise)) is status:
            return
        entry = {"chapter": chapter, "exercise": exercise, "outcome": _WORDS[status]}
        json_lines.append(self.folder / RECORD, FORMAT, **entry)

    def _saved(self, chapter: int) -> dict[str, Status]:
        files = list(self.folder.glob(f"{chapter:02}*.ipynb")) if self.folder else []  # renamed too
        files = sorted(filter(Path.is_file, files), key=lambda path: path.stat().st_mtime)
        cells = [cell for path in files for cell in read_cells(path)]
        return {
            checks[-1]: status
            for cell in cells
            if (checks := checks_in(cell.source))
            for result in cell.results
            for status in _WORDS
            if result.startswith(status.value)
        }
