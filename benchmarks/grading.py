"""`bayeslab grade` beside `nbgrader autograde`, on simulated submissions of hw1.

Needs `pip install nbgrader` in this environment. Run `python benchmarks/grading.py`, or for a
quick look add `--counts 2 4`. Each command is timed whole, as an instructor runs it. Run nothing
else meanwhile.

nbgrader's assignment is made from hw1's own cells and solutions, with a hidden test for each
question. It has the same numbers for everyone, since nbgrader cannot vary them, and it has no
figure or self-checks, since bayeslab skips those. Every submission is right, and the script
stops unless both graders say so. bayeslab's time includes its feedback pages and summary;
nbgrader's leaves out `generate_feedback`.
"""

import argparse
import csv
import importlib.metadata
import os
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from time import perf_counter, process_time

import nbformat
import numpy as np
import psutil
from nbformat.v4 import new_code_cell, new_notebook

from bayeslab.homework import Question
from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.assigning.handout import solved
from bayeslab.workbook import Function
from bayeslab.workbook.sources import has_solution, tags

HW1 = Path(__file__).parents[1] / "notebooks" / "homework" / "hw1.ipynb"
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
ENVIRONMENT = os.environ | {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    # nbgrader calls alembic by name, so this environment's scripts must come first.
    "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")]),
}


def others_cpu():
    """Of the whole machine but this script, since a sandbox's time is not added to its parent's."""
    machine = psutil.cpu_times()
    return machine.user + machine.system - process_time()


def measure(folder, *command):
    """Seconds by the clock and of CPU, and peak megabytes of its own process and of all of them."""
    own = whole = 0
    with TemporaryFile() as log:
        start, before = perf_counter(), others_cpu()
        process = psutil.Popen(
            [sys.executable, "-m", *map(str, command)],
            cwd=folder,
            env=ENVIRONMENT,
            stdout=log,
            stderr=subprocess.STDOUT,
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                sizes = [p.memory_info().rss for p in [process, *process.children(recursive=True)]]
                own, whole = max(own, sizes[0]), max(whole, sum(sizes))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.2)
        seconds = perf_counter() - start
        if process.wait():
            log.seek(0)
            sys.exit(log.read().decode(errors="replace"))
    return seconds, others_cpu() - before, own / 2**20, whole / 2**20


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def require_full_marks(path, column, count, full):
    with path.open(encoding="utf-8-sig") as file:
        totals = [float(row[column]) for row in csv.DictReader(file)]
    if totals != [full] * count:
        sys.exit(f"{path.name} should give {count} students {full} points, and gives {totals}.")


def ours(folder, issued, count, full, *options):
    source = Assignment.load(issued).source
    shown_only = {cell.text for cell in source.cells if "solution" in cell.tags}
    for number in range(count):
        notebook = solved(source, f"s{number}")
        notebook.cells = [cell for cell in notebook.cells if cell.source not in shown_only]
        save(notebook, folder / "in" / f"s{number}.ipynb")
    result = measure(folder, "bayeslab", "grade", issued, "in", "--out", "out", *options)
    require_full_marks(folder / "out" / "gradebook.csv", "total", count, full)
    return result


def hidden_test(exercise, namespace):
    def literal(value):
        return f"np.array({np.asarray(value).tolist()})"

    if isinstance(exercise, Function):
        pairs = [
            (f"{exercise.name}({', '.join(map(literal, case))})", exercise.reference(*case))
            for case in exercise.cases
        ]
    else:
        pairs = [(name, namespace[name]) for name in exercise.variables]
    lines = [f"assert np.allclose({code}, {literal(value)}, rtol=1e-3)" for code, value in pairs]
    return "\n".join(["### BEGIN HIDDEN TESTS", *lines, "### END HIDDEN TESTS"])


def nbgrader_source(source, variant):
    def role(name, **roles):
        plain = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
        return nbformat.from_dict({"nbgrader": plain | {"grade_id": name, **roles}})

    cells = []
    for cell in nbformat.reads(source.text, 4).cells:
        if {"solution", "questions", "figure"} & set(tags(cell)):
            continue
        cell.metadata = role(cell.id, solution=True) if has_solution(cell) else {}
        if cell.cell_type == "code":
            cell.source = source.personal(cell.source, "s0")
            cell.outputs, cell.execution_count = [], None
        cells.append(cell)
    for question in variant.questions:
        if isinstance(question, Question):
            metadata = role(question.name, grade=True, locked=True, points=question.points)
            test = hidden_test(question.exercise, variant.namespace)
            cells.append(new_code_cell(test, metadata=metadata))
    return new_notebook(cells=cells, metadata=KERNEL)


def theirs(folder, master, count, full):
    save(master, folder / "source" / "hw1" / "hw1.ipynb")
    measure(folder, "nbgrader", "generate_assignment", "hw1")
    notebook = nbformat.read(folder / "release" / "hw1" / "hw1.ipynb", as_version=4)
    for cell, original in zip(notebook.cells, master.cells, strict=True):
        if has_solution(original):
            cell.source = original.source
    for number in range(count):
        save(notebook, folder / "submitted" / f"s{number}" / "hw1" / "hw1.ipynb")
    result = measure(folder, "nbgrader", "autograde", "hw1")
    measure(folder, "nbgrader", "export")
    require_full_marks(folder / "grades.csv", "score", count, full)
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--counts", type=int, nargs="+", default=[20, 200], help="class sizes")
    parser.add_argument("--serial", action="store_true", help="also time bayeslab with --jobs 1")
    arguments = parser.parse_args()
    try:
        version = importlib.metadata.version("nbgrader")
    except importlib.metadata.PackageNotFoundError:
        sys.exit(f"Install nbgrader first: {sys.executable} -m pip install nbgrader")
    print(f"nbgrader {version}, {os.cpu_count()} cores\n")
    print(
        "| Files | Grader | s | s per file | CPU s | Own MB | With kernels, MB "
        "| Speed-up by the clock | Speed-up by CPU time |"
    )
    print("|---|---|---|---|---|---|---|---|---|", flush=True)
    with TemporaryDirectory() as name:
        home, issued = Path(name), Path(name) / "issued"
        measure(home, "bayeslab", "assign", HW1.resolve(), "--out", issued, "--salt", "benchmark")
        source = Assignment.load(issued).source
        variant = source.solve("s0")
        full = sum(q.points for q in variant.questions if isinstance(q, Question))
        master = nbgrader_source(source, variant)
        for count in arguments.counts:
            results = {
                "nbgrader": theirs(home / f"theirs{count}", master, count, full),
                "bayeslab": ours(home / f"ours{count}", issued, count, full),
            }
            if arguments.serial:
                folder = home / f"serial{count}"
                results["bayeslab --jobs 1"] = ours(folder, issued, count, full, "--jobs", 1)
            their_seconds, their_cpu, _, _ = results["nbgrader"]
            for grader, (seconds, cpu, own, whole) in results.items():
                print(
                    f"| {count} | {grader} | {seconds:.1f} | {seconds / count:.2f} | {cpu:.1f} "
                    f"| {own:.0f} | {whole:.0f} | {their_seconds / seconds:.2f} "
                    f"| {their_cpu / cpu:.2f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
