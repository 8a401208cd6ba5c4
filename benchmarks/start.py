"""Each chapter's first cell beside importing NumPy, scipy.stats, pyplot and IPython.

    python benchmarks/start.py

Each runs in a new Python process. The chapter's cell runs in an IPython shell, as in a notebook,
and making that shell is the only step that is not timed.
"""

import subprocess
import sys
import tempfile
from statistics import median

from bayeslab.workbook.saved_cells import solved_cells
from bayeslab.workbook.sources import chapter_files

TURNS = 7
IMPORTS = "import numpy, scipy.stats, matplotlib.pyplot, IPython"
PROGRAM = """
import sys
from time import perf_counter
start = perf_counter()
import IPython
used = perf_counter() - start
shell = IPython.InteractiveShell.instance()
for cell in sys.argv[1:]:
    start = perf_counter()
    shell.run_cell(cell).raise_error()
    used += perf_counter() - start
    print(used)
"""


def seconds(*cells):
    """The time from the start until each cell has run."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", PROGRAM, *cells]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return [float(line) for line in run.stdout.split()]


def main():
    print("| chapter | first cell (ms) | the imports (ms) | ratio | ratio with the first check |")
    print("|---|---|---|---|---|")
    for number in chapter_files():
        first = next(cell.source for cell in solved_cells(number) if cell.cell_type == "code")
        turns = [[*seconds(first, "_ = lab.check(1)"), *seconds(IMPORTS)] for _ in range(TURNS)]
        ours, checked, theirs = map(median, zip(*turns, strict=True))
        times = f"{ours * 1e3:.0f} | {theirs * 1e3:.0f}"
        ratios = f"{ours / theirs:.2f} | {checked / theirs:.2f}"
        print(f"| {number:02} | {times} | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
