"""The solved chapters of the first release run on today's package."""

import re
import zipfile
from pathlib import Path

import nbformat
import pytest

from bayeslab.workbook.outline import outline
from bayeslab.workbook.sources import checked_name
from tests.chapters.quick_run import run_without_pixels

SOLVED = zipfile.ZipFile(Path(__file__).parents[1] / "workbook" / "edition1" / "solved.zip")


@pytest.mark.parametrize("name", SOLVED.namelist())
def test_every_exercise_is_still_right(name, tmp_path):
    SOLVED.extract(name, tmp_path)
    cells = run_without_pixels(
        nbformat.reads(SOLVED.read(name).decode(), as_version=4), tmp_path
    ).cells
    verdicts = [cell.outputs[-1].data["text/plain"] for cell in cells if checked_name(cell)]
    assert len(verdicts) >= 3 and [v for v in verdicts if not v.startswith("Right.")] == []
    (progress,) = [cell.outputs[0] for cell in cells if cell.source == "lab.progress()"]
    shown, entries = progress.data["text/plain"], outline(int(name[:2]))
    newer = [entries[key].number for key in entries if key not in map(checked_name, cells)]
    assert shown.startswith(f"{len(verdicts)} of {len(entries)} right") and "Go on" not in shown
    assert re.findall(r"○ (\S+) .*not in your copy", shown) == newer
    assert ("bayeslab start FOLDER --update" in shown) == bool(newer)
