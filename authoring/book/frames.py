"""The frames of the slider figures, drawn by running each chapter's own code."""

import hashlib
import io
import json
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import matplotlib
import matplotlib.pyplot as plt
import nbformat
from nbformat import NotebookNode

from authoring.book import ROOT
from authoring.book.slider_stops import CHOICES, shown, views_of
from bayeslab.plots import sliders
from bayeslab.plots.digest import alt_text, digest
from bayeslab.workbook.sources import chapter_files
from bayeslab.workbook.stills import had_controls

Figure = dict[str, Any]  # what book/_static/sliders.js reads
MOST_WORKERS = 4


def write_frames(cache: Path, target: Path) -> dict[int, list[Figure]]:
    """Write every frame into `target`, and describe each chapter's slider figures.

    A chapter's frames stay in `cache`, until its code or the package changes.
    """
    sources = [*ROOT.glob("bayeslab/**/*.py"), *CHOICES.parent.glob("slider_stops.*"), __file__]
    package = b"".join(Path(path).read_bytes() for path in sorted(map(str, sources)))
    folders = {}
    for number in chapter_files():
        code = "".join(cell.source for cell in _code_cells(number)) + matplotlib.__version__
        key = hashlib.sha256(package + code.encode()).hexdigest()[:12]
        folders[number] = cache / f"{number:02}-{key}"
    for stale in set(cache.glob("*")) - set(folders.values()):
        shutil.rmtree(stale)
    missing = {n: folder for n, folder in folders.items() if not _description(folder).exists()}
    if missing:
        print(f"Drawing the slider figures of {len(missing)} chapters. This takes a few minutes.")
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # there is a process for each core
        workers = min(os.cpu_count() or 1, MOST_WORKERS)
        with ProcessPoolExecutor(workers, max_tasks_per_child=1) as pool:
            list(pool.map(_draw_chapter, missing, missing.values()))
    for folder in folders.values():
        shutil.copytree(folder, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.json"))
    return {n: json.loads(_description(folder).read_bytes()) for n, folder in folders.items()}


def _description(folder: Path) -> Path:
    return folder / "figures.json"


def _code_cells(number: int) -> list[NotebookNode]:
    """A chapter's code, as far as its last slider figure."""
    cells = nbformat.read(chapter_files()[number], as_version=4).cells
    cells = [cell for cell in cells if cell.cell_type == "code"]
    while cells and not any(map(had_controls, cells[-1].outputs)):
        cells.pop()
    return cells


def _draw_chapter(number: int, folder: Path) -> None:
    """Run a chapter, and draw each figure before a later cell can change its variables."""
    matplotlib.use("agg")
    folder.mkdir(parents=True, exist_ok=True)
    made: list[sliders.Explorer] = []
    figures: list[Figure] = []

    class Recorded(sliders.Explorer):
        def __init__(self, *arguments: Any) -> None:
            super().__init__(*arguments)
            made.append(self)

    namespace = {"__name__": "__main__", "display": print}
    with (
        TemporaryDirectory() as scratch,
        chdir(scratch),
        redirect_stdout(io.StringIO()),
        patch.object(sliders, "Explorer", Recorded),
    ):
        for cell in _code_cells(number):
            exec(cell.source, namespace)
            plt.close("all")
            for still, explorer in zip(filter(had_controls, cell.outputs), made, strict=True):
                if digest(explorer.frames.figure) != still.data["text/plain"]:
                    raise ValueError(
                        f"A slider figure of chapter {number:02} is not the one in its notebook. "
                        f"Run: make notebooks ONLY={number:02}"
                    )
                place = folder / f"{number:02}-{len(figures) + 1}"
                figures.append(_draw_figure(number, explorer, place))
            made.clear()
    _description(folder).write_text(json.dumps(figures))


def _draw_figure(number: int, explorer: sliders.Explorer, folder: Path) -> Figure:
    folder.mkdir(exist_ok=True)
    frames, views = explorer.frames, []
    alts: dict[str, int] = {}  # most frames share theirs with others
    alt_of_frame: list[int] = []
    for view in views_of(number, frames.draw.__name__, explorer.controls):
        controls = [
            {"label": one.label, "stops": list(map(shown, one.stops)), "start": one.start}
            for one in view.controls
        ]
        views.append({"title": view.title, "controls": controls, "first": len(alt_of_frame)})
        for setting in view.settings():
            frames.picture(setting).save(folder / f"{len(alt_of_frame)}.webp", quality=75, method=2)
            alt_of_frame.append(alts.setdefault(alt_text(frames.figure), len(alts)))
    return {"folder": folder.name, "views": views, "alts": list(alts), "altOfFrame": alt_of_frame}
