"""The generated parts of the front page: its picture, the chapters' cards and the downloads."""

import re
from pathlib import Path

import matplotlib
import nbformat
import numpy as np
from docutils import nodes
from matplotlib.figure import Figure
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import bayeslab as bl
from bayeslab import plots
from bayeslab.workbook.sources import chapter_files

_MAP_ROW = re.compile(r"^\| \[[^\]]+\]\((\w+\.ipynb)\) \| (.+?) \|", re.MULTILINE)
_INSTALL = """
<p class="actions"><a href="downloads/{wheel}" download>Download the package</a>
<a href="downloads/workbook.zip" download>Download the notebooks</a></p>

Put the package in a new folder, and open a terminal there. On macOS or Linux, run:

```bash
python3 -m venv env
env/bin/python -m pip install --only-binary :all: {wheel}
env/bin/python -m bayeslab start workbook
```

The last command writes your own copy of the chapters, and opens JupyterLab. Run it again whenever
you come back; it never overwrites your work. The zip file holds the same notebooks, for those who
use another editor. They need the package too.
"""


def draw_cover(app: Sphinx) -> None:
    """Three species and the borders between them, on no background, to suit either theme."""
    model = bl.BayesClassifier({name: bl.Gaussian(**fish) for name, fish in bl.data.FISH.items()})
    length, weight = np.meshgrid(np.linspace(0, 11, 440), np.linspace(0, 34, 240))
    log_posterior = model.log_posterior(np.column_stack([length.ravel(), weight.ravel()]))
    figure = Figure(figsize=(8, 3.3))
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, 11), ylim=(0, 34))
    ax.set_axis_off()
    places = {"hilsa": (0.2, 8.2), "tuna": (2.6, 24), "shark": (8.6, 11)}
    for k, name in enumerate(model.classes):
        colour = plots.class_color(name)
        lead = log_posterior[:, k] - np.delete(log_posterior, k, axis=1).max(axis=1)
        lead = lead.reshape(length.shape)
        ax.contourf(length, weight, lead, [0, lead.max()], colors=[colour], alpha=0.14)
        ax.contour(length, weight, lead, [0], colors=[plots.GREY], linewidths=1.2)
        catch = model.models[name].sample(220, rng=k)
        ax.scatter(*catch.T, s=11, color=colour, marker="o^s"[k], alpha=0.8, linewidths=0)
        ax.text(*places[name], name, color=colour, size=12, weight="bold")
    with matplotlib.rc_context({"svg.hashsalt": "bayeslab"}):
        figure.savefig(Path(app.srcdir, "cover.svg"), transparent=True, metadata={"Date": None})


class Chapters(SphinxDirective):
    """A list of the chapters, each with the question that chapter 00's map gives it."""

    def run(self) -> list[nodes.Node]:
        texts = {
            path: "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)
            for path in chapter_files().values()
        }
        questions = dict(_MAP_ROW.findall(texts[chapter_files()[0]]))
        items = []
        for path, text in texts.items():
            number, title = text.splitlines()[0].removeprefix("# ").split(" ", 1)
            question = questions.get(path.name, "How does the workbook work?" * (number == "00"))
            items.append(f"- [**{number}** {title}]({path.name}) {question}")
        cards = nodes.container(classes=["cards"])
        cards += self.parse_text_to_nodes("\n".join(items))
        return [cards]


class InstallSteps(SphinxDirective):
    """The downloads, and the commands that install the wheel under its present name."""

    def run(self) -> list[nodes.Node]:
        wheel = f"bayeslab-{bl.__version__}-py3-none-any.whl"
        return self.parse_text_to_nodes(_INSTALL.format(wheel=wheel))


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", draw_cover)
    app.add_directive("chapters", Chapters)
    app.add_directive("install-steps", InstallSteps)
