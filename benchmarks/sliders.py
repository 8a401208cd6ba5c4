"""Each slider figure's redraw beside the same figure under `ipywidgets.interact`.

    python benchmarks/sliders.py [CHAPTER ...]

Both run in the chapter's own kernel, with the same drawing function, size and resolution. A
redraw is timed from the change of a control's value until the new picture has been sent.
"""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import ipywidgets
import matplotlib.pyplot as plt
import nbclient
import nbformat

from bayeslab.plots import sliders
from bayeslab.workbook.sources import chapter_files

TURNS = 10
EXPLORERS = []


def watch():
    """In the kernel: remember each slider figure that the chapter makes."""

    class Watched(sliders.Explorer):
        def __init__(self, frames, controls):
            super().__init__(frames, controls)
            EXPLORERS.append((self, controls))

    sliders.Explorer = Watched


def under_interact(explorer, controls):
    frames = explorer.frames

    def draw(**values):
        size, panels = frames.figure.get_size_inches(), len(frames.figure.axes)
        frames.draw(plt.subplots(1, panels, figsize=size)[1], **values)
        plt.show()

    widgets = {name: sliders._widget(name, control) for name, control in controls.items()}
    ipywidgets.interact(draw, **widgets)
    return widgets


def neighbour(control):
    """A value one step from the present one."""
    if isinstance(control, ipywidgets.Checkbox):
        return not control.value
    if isinstance(control, ipywidgets.Dropdown):
        return control.options[1]
    if isinstance(control, ipywidgets.FloatLogSlider):
        return control.value * 10 ** (control.step * (1 if control.value < 10**control.max else -1))
    return control.value + control.step * (1 if control.value < control.max else -1)


def measure(path):
    """In the kernel: move each figure's first control to and fro, taking turns with `interact`."""
    rows = []
    for explorer, controls in EXPLORERS:
        name = next(iter(controls))
        pair = explorer.controls[name], under_interact(explorer, controls)[name]
        values, times = [neighbour(pair[0]), pair[0].value], ([], [])
        for turn in range(TURNS):
            for control, record in zip(pair, times, strict=True):
                start = perf_counter()
                control.value = values[turn % 2]
                record.append(perf_counter() - start)
            if explorer.problem or plt.get_fignums():
                raise RuntimeError(explorer.problem or "A figure was left open.")
        rows.append([pair[0].description, *map(median, times)])
    Path(path).write_text(json.dumps(rows), encoding="utf-8")


def chapter_rows(path):
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder) / "times.json"
        first = f"import runpy; _bench = runpy.run_path({str(Path(__file__).resolve())!r})"
        notebook.cells.insert(0, nbformat.v4.new_code_cell(f"{first}; _bench['watch']()"))
        notebook.cells.append(nbformat.v4.new_code_cell(f"_bench['measure']({str(results)!r})"))
        nbclient.execute(
            notebook, cwd=folder, extra_arguments=["--log-level=ERROR"], shutdown_kernel="immediate"
        )
        return json.loads(results.read_text(encoding="utf-8"))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("chapters", nargs="*", type=int, metavar="CHAPTER")
    chosen = parser.parse_args().chapters or chapter_files()
    print("| chapter | first control | bayeslab (ms) | interact (ms) | ratio |")
    print("|---|---|---|---|---|")
    for number in chosen:
        for label, ours, theirs in chapter_rows(chapter_files()[number]):
            cells = [f"{number:02}", label.replace("|", r"\|"), f"{ours * 1e3:.0f}"]
            print(f"| {' | '.join(cells)} | {theirs * 1e3:.0f} | {ours / theirs:.2f} |", flush=True)


if __name__ == "__main__":
    main()
