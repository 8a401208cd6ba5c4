"""Bringing every report of a results folder up to date."""

from collections.abc import Sequence

from bayeslab._files import write_whole
from bayeslab.homework.marks.graded_class import GradedClass
from bayeslab.homework.marks.results_folder import Results
from bayeslab.homework.marks.rows import Row
from bayeslab.homework.reports.feedback import feedback_page, page_names
from bayeslab.homework.reports.gradebook import write_gradebook
from bayeslab.homework.reports.summary import summary_page


class Publisher:
    """It remembers what it wrote, so that one decision rewrites only the pages that it changes."""

    def __init__(self, results: Results) -> None:
        self._results = results
        self._graded: GradedClass | None = None
        self._written: dict[str, Row] = {}

    def everything(self) -> list[Row]:
        """Write the gradebook and the pages, and return the rows that they show."""
        while True:  # until nobody saves the gradebook between its reading and its writing
            self._results.refresh()
            rows = self._results.rows()
            if write_gradebook(self._results, rows):
                self.pages(self._results.graded, rows)
                return rows

    def pages(self, graded: GradedClass, rows: Sequence[Row]) -> None:
        """Write the feedback pages and the summary, and remove pages that are no longer wanted."""
        folder, names = self._results.folder / "feedback", page_names(rows)
        folder.mkdir(exist_ok=True)
        if graded is not self._graded:
            self._graded, self._written = graded, {}
        for row in rows:
            name = names.get(row.key)
            if name and row.work and self._written.get(name) != row:
                exhibits = self._results.archive.exhibits(row.work)
                write_whole(folder / name, feedback_page(graded, row, exhibits))
                self._written[name] = row
        for stale in {path.name for path in folder.glob("*.html")} - set(names.values()):
            (folder / stale).unlink(missing_ok=True)
            self._written.pop(stale, None)
        write_whole(self._results.folder / "summary.html", summary_page(graded, rows, names))
