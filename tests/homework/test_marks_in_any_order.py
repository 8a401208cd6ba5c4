"""Marking, editing old copies, resubmitting, regrading and interrupting, against a simple model.

The model is a list of what people wrote, each with what its writer had seen. A value counts
unless somebody wrote over it knowingly, and two values that count are a conflict. No notebook is
run here: a file earns the point for `odds` if it says so, and 30 more.
"""

import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from bayeslab.homework.execution.runner import Limits
from bayeslab.homework.grade import grade
from bayeslab.homework.judging import batch
from bayeslab.homework.judging.result import Exhibits, Mark, Result
from tests.homework.markers import Marker, Spreadsheet
from tests.homework.quiz import ASSIGNMENT, ODDS, gradebook, notebook

STUDENTS = st.sampled_from(["007", "b"])
COLUMNS = st.sampled_from(["why", "odds", "total", "comment"])
OTHERS = {"summary": 2, "normalise": 4, "exceeds": 8, "spread": 16}


def without_a_kernel(assignment, submission, limits):
    earned = any(ODDS in cell.text for cell in submission.cells)
    marks = {name: Mark(points, "RIGHT", "") for name, points in OTHERS.items()}
    return Result(
        marks | {"odds": Mark(int(earned), "RIGHT", "")}, {"why": "."}, ours=True
    ), Exhibits()


@dataclass(eq=False)
class Written:
    student: str
    column: str
    value: object  # None if emptied; for the total, its distance from the marks
    seen: list
    version: int  # of the file that its writer had before her


@dataclass
class Copy:
    sheet: Spreadsheet
    seen: list
    versions: dict
    unread: dict  # {(student, column): text}, typed since the grader last saw this copy


class Course(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp())
        self.out, self.fresh = self.home / "out", count(1)
        (self.home / "in").mkdir()
        self.handed_in, self.graded = {}, {}  # {student: (version, point, file)}
        self.written, self.undoable, self.copies, self.away = [], [], [], []
        self.in_place, self.emptied = None, set()
        for student in ("007", "b"):
            self.hand_in(student, 0, 1, f"{student}-é.ipynb")
        self.open_a_copy()
        self.mark_on_the_page("007", "why")  # so that there is always an old copy, and a mark

    def teardown(self):
        self.regrade()
        shutil.rmtree(self.home)

    def new_value(self, column):
        """Each differs from all before it, so that a lost one cannot hide behind another."""
        number = next(self.fresh)
        return f"note {number}" if column == "comment" else number / 1000

    def counting(self, student, column, among=None):
        among = self.written if among is None else among
        own = [w for w in among if (w.student, w.column) == (student, column)]
        return [w for w in own if not any(w in other.seen for other in own)]

    def hand_in(self, student, version, point, file):
        if student in self.handed_in:
            (self.home / "in" / self.handed_in[student][2]).unlink()
        text = notebook(student, {} if point else {ODDS: "odds = 0"}, why=f"Try {version}.")
        (self.home / "in" / file).write_text(text, encoding="utf-8")
        self.handed_in[student] = version, point, file

    @rule(student=STUDENTS, point=st.integers(0, 1))
    def resubmit(self, student, point):
        if self.graded[student][2] == self.handed_in[student][2]:  # renamed too, it is a new file
            self.hand_in(student, next(self.fresh), point, self.handed_in[student][2])

    @rule(student=STUDENTS)
    def rename(self, student):
        if self.graded[student][0] == self.handed_in[student][0]:
            self.hand_in(student, *self.handed_in[student][:2], f"{next(self.fresh)}é.ipynb")

    @rule()
    def open_a_copy(self):
        self.regrade()
        versions = {student: version for student, (version, *_) in self.graded.items()}
        self.copies.append(Copy(Spreadsheet(self.out), list(self.written), versions, {}))

    @rule(data=st.data(), student=STUDENTS, column=COLUMNS, empty=st.booleans(), read=st.booleans())
    def type_in_a_copy_and_save_it(self, data, student, column, empty, read):
        copy = data.draw(st.sampled_from(self.copies))
        row = next(row for row in copy.sheet.rows.values() if row["student_id"] == student)
        if column == "total" and " or " in row["why"] + row["odds"]:
            return  # nobody can say what that total means
        shown = self.counting(student, column, copy.seen)
        if empty and any(w.value for w in shown) and not self.emptied & set(shown):
            self.emptied |= set(shown)
            text = ""
        else:
            value = self.new_value(column)
            text = f"{29 - value:.3f}" if column == "total" else str(value)
        row[column] = copy.unread[student, column] = text
        encoding = data.draw(st.sampled_from(["utf-8-sig", "cp1252", "cp1251", "utf-16"]))
        copy.sheet.save(encoding, data.draw(st.sampled_from(",;")))
        self.in_place = copy
        if read:
            self.regrade()

    def the_sheet_is_read(self):
        copy, self.in_place = self.in_place, None
        for (student, column), text in copy.unread.items() if copy else ():
            value = text if column == "comment" or not text else float(text)
            if column == "total" and text:
                row = next(row for row in copy.sheet.rows.values() if row["student_id"] == student)
                value -= sum(map(number, [row["why"], row["odds"], "30"]))
            written = Written(student, column, value or None, copy.seen, copy.versions[student])
            self.written.append(written)
        if copy:
            copy.unread = {}

    def on_the_page(self, marker, student, column, among):
        value, file = self.new_value(column), self.graded[student][2]
        if column == "comment":
            marker.do("comment", file, text=value)
        elif column == "total":
            marker.do("adjust", file, points=str(value := -value), reason="Late.")
        else:
            marker.do("mark", file, column, points=str(value), comment="Because.")
        return Written(student, column, value, list(among), self.graded[student][0])

    @rule(student=STUDENTS, column=COLUMNS)
    def mark_on_the_page(self, student, column):
        marker = Marker(self.out)
        self.the_sheet_is_read()
        self.written.append(self.on_the_page(marker, student, column, self.written))
        self.undoable.append(self.written[-1])

    @precondition(lambda self: self.undoable)
    @rule()
    def undo(self):
        Marker(self.out).undo()
        self.the_sheet_is_read()
        self.written.remove(self.undoable.pop())

    @rule(student=STUDENTS, column=COLUMNS)
    def mark_in_a_copy_of_the_folder(self, student, column):
        self.regrade()
        folder = shutil.copytree(self.out, self.home / f"away{next(self.fresh)}")
        written = self.on_the_page(Marker(folder, "second"), student, column, self.written)
        self.away.append((folder, written))

    @precondition(lambda self: self.away)
    @rule()
    def copy_her_decisions_back(self):
        folder, written = self.away.pop(0)
        shutil.copytree(folder / "decisions", self.out / "decisions", dirs_exist_ok=True)
        self.written.append(written)

    def run_grade(self):
        grade(ASSIGNMENT, self.home / "in", self.out, Limits(), jobs=1)

    @rule(allowed=st.integers(0, 9))
    def interrupt_a_run(self, allowed):
        """It dies just before one of its files is put in place."""
        done = []

        def replace(draft, target):
            if len(done) == allowed:
                raise KeyboardInterrupt
            done.append(os.replace(draft, target) or target)

        with pytest.MonkeyPatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(Path, "replace", replace)
            self.run_grade()
        if any(path.parent.name == "decisions" for path in done):
            self.the_sheet_is_read()
        if any(path.name == "class.json" for path in done):
            self.graded = dict(self.handed_in)

    @rule()
    def regrade(self):
        self.run_grade()
        self.the_sheet_is_read()
        self.graded = dict(self.handed_in)
        rows = gradebook(self.out)
        assert sorted(rows) == sorted(file for *_, file in self.graded.values())
        for student, (version, point, file) in self.graded.items():
            self.compare(rows[file], student, version, point)

    def compare(self, row, student, version, point):
        found = {c: self.counting(student, c) for c in ("why", "odds", "total", "comment")}
        values = {column: {w.value for w in ws} or {None} for column, ws in found.items()}
        total = 30
        for column, usual in [("why", 0), ("odds", point)]:
            marks = sorted(usual if value is None else value for value in values[column])
            assert sorted(map(number, row[column].split(" or "))) == marks
            total += marks[0] if len(marks) == 1 else 0
        totals = sorted(total + (value or 0) for value in values["total"])
        assert sorted(map(number, row["total"].split(" or "))) == pytest.approx(totals)
        assert {*row.get("comment", "").split(" | ")} - {""} == values["comment"] - {None}
        marks = [w for c in ("why", "odds", "total") for w in found[c] if w.value is not None]
        in_doubt = max(map(len, values.values())) > 1 or any(w.version != version for w in marks)
        assert row["status"].split(":")[0] == ("review" if in_doubt else "graded")
        if len(totals) == 1:
            page = (self.out / "feedback" / f"{student}.html").read_text("utf-8")
            assert f"{round(totals[0], 6):g} of 36 points" in page


def number(cell):
    return 0 if cell in ("", "no mark") else float(cell.replace(",", "."))


@pytest.mark.filterwarnings("ignore")
class TestCourse(Course.TestCase):
    settings = settings(max_examples=int(os.environ.get("EXAMPLES", 25)), stateful_step_count=16)

    @pytest.fixture(autouse=True)
    def quick(self, monkeypatch, bookkeeping_only):
        monkeypatch.setattr(batch, "mark", without_a_kernel)
