"""The student edition gives nothing away, and runs with nothing answered."""

import copy

import nbformat
import pytest

from bayeslab.workbook import Derivation
from bayeslab.workbook.edition import student_edition
from bayeslab.workbook.sources import chapter_files, checked_name, has_solution, tags
from bayeslab.workbook.tutor import exercises_of
from tests.chapters.quick_run import run_without_pixels

each_chapter = pytest.mark.parametrize("number", chapter_files(), ids="ch{:02}".format)


def editions(number):
    solved = nbformat.read(chapter_files()[number], as_version=4)
    return solved, student_edition(solved, number)


def texts(cell):
    shown = [out.get("text") or out.data["text/plain"] for out in cell.get("outputs", [])]
    return [text for text in shown if not text.startswith("This is a still picture.")]


@each_chapter
def test_it_has_no_solutions_but_shows_its_figures(number):
    solved, student = editions(number)
    nbformat.validate(student)
    everything = nbformat.writes(student)
    assert "SOLUTION" not in everything and "Right." not in everything
    cells = {cell.id: cell for cell in student.cells}
    for cell in solved.cells:
        if "solution" in tags(cell):
            assert cell.id not in cells
        elif has_solution(cell):
            derivation = isinstance(exercises_of(number).get(checked_name(cell)), Derivation)
            blank = 'r"""\n\n"""' if derivation else "..."
            assert cells[cell.id].outputs == [] and blank in cells[cell.id].source
        elif "spoiler" in tags(cell):
            folded = cells[cell.id]
            assert folded.source.startswith("<details") or folded.metadata.jupyter.source_hidden
            assert cell.source in folded.source and not folded.get("outputs")
        else:
            figures = [text for text in texts(cell) if text.startswith("Figure")]
            assert [text for text in texts(cells[cell.id]) if text.startswith("Figure")] == figures


@each_chapter
def test_it_runs_with_nothing_answered_and_shows_what_it_opened_with(number, tmp_path):
    _, student = editions(number)
    run = run_without_pixels(copy.deepcopy(student), tmp_path)
    verdicts = []
    for opened, ran in zip(student.cells, run.cells, strict=True):
        for output in ran.get("outputs", []):
            assert output.output_type != "error" and output.get("name") != "stderr", ran.source
        if "raises-exception" in tags(ran):
            verdicts.append(texts(ran)[-1].split(".")[0])
        elif "spoiler" in tags(ran) and ran.cell_type == "code":
            assert [text.split(":")[0] for text in texts(ran)] == ["Result"]
        elif opened.get("outputs"):
            assert texts(ran)[-len(texts(opened)) :] == texts(opened), ran.source
    assert verdicts == ["Not attempted"] * len(exercises_of(number))
