"""Markers at work: one with a spreadsheet, and one who sends the marking page's forms."""

import csv

from bayeslab.homework.marking_page import actions
from bayeslab.homework.marking_page.desk import Desk, handle
from bayeslab.homework.marks.results_folder import Results
from tests.homework.quiz import gradebook


class Spreadsheet:
    """A copy of the gradebook, which stays as it was opened but for what is typed in it."""

    def __init__(self, results):
        self.path, self.rows = results / "gradebook.csv", gradebook(results)

    def type(self, row, **cells):
        self.rows.setdefault(row, {}).update(cells)
        return self

    def save(self, encoding="utf-8-sig", separator=",", without=()):
        columns = dict.fromkeys(c for row in self.rows.values() for c in row if c not in without)
        with self.path.open("w", encoding=encoding, errors="replace", newline="") as file:
            writer = csv.DictWriter(file, list(columns), delimiter=separator, extrasaction="ignore")
            writer.writeheader()
            writer.writerows(self.rows.values())
        return self


class Marker:
    """Rows are named by their file, or by the ID of a student who has none."""

    def __init__(self, results, name="marker"):
        self.desk = Desk(Results(results), name)

    def row(self, name):
        return next(row for row in self.desk.rows if (row.file or row.student_id) == name)

    def form(self, action, row, question="", page="submission", **fields):
        """The form as the page would hold it now."""
        row, asked = self.row(row), question if page == "question" else ""
        rows = self.desk.group_of(row, self.desk.task(asked)) if asked else [row]
        where = {"page": page, "row": handle(row.key), "question": question}
        return {"action": action, "state": actions.state(self.desk, rows, asked), **where, **fields}

    def do(self, *arguments, **fields):
        self.desk.refresh()
        actions.act(self.desk, self.form(*arguments, **fields))
        return self

    def undo(self):
        actions.undo(self.desk)
        return self
