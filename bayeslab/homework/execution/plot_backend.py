"""The Matplotlib backend of a student's kernel: Agg, with a `plt.show()` like Jupyter's."""

from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg

from bayeslab.homework.execution import figures

FigureCanvas = FigureCanvasAgg


def show(*_: Any, **__: Any) -> None:
    figures.show()
