"""Redrawing one figure quickly, frame after frame."""

from collections.abc import Callable, Mapping
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.transforms import Bbox
from PIL import Image

from bayeslab.plots.figure import BookFigure


class Frames:
    """Renders `draw(ax, **values)` to PNG on one figure, which pyplot never hears of.

    Building axes and ticks and solving the layout take most of the time of a new figure. So
    the axes stay, only what was plotted is removed, and the first frame's layout is kept.
    """

    def __init__(
        self, draw: Callable[..., Any], ncols: int = 1, figsize: tuple[float, float] | None = None
    ) -> None:
        self.draw = draw
        self.figure = BookFigure(figsize=figsize, layout="constrained")
        self._canvas = FigureCanvasAgg(self.figure)
        self._axes = self.figure.subplots(1, ncols)
        self._panels = list(self.figure.axes)
        self._laid_out = False

    def render(self, values: Mapping[str, Any]) -> bytes:
        """The frame for these slider values, as PNG."""
        png = BytesIO()
        self.picture(values).save(png, format="png", compress_level=1)
        return png.getvalue()

    def picture(self, values: Mapping[str, Any]) -> Image.Image:
        """The frame for these slider values."""
        for ax in self._panels:
            _wipe(ax)
        self.draw(self._axes, **values)
        self._canvas.draw()
        if not self._laid_out or self._clipped():
            self._lay_out()
        return Image.fromarray(np.asarray(self._canvas.buffer_rgba())).convert("RGB")

    def _lay_out(self) -> None:
        if self._laid_out:
            self.figure.set_layout_engine("constrained")
            self._canvas.draw()
        self.figure.set_layout_engine("none")
        self._laid_out = True

    def _clipped(self) -> bool:
        """Whether ink touches the edge or a label is past it, as when ticks have grown wider."""
        if any(ax.yaxis.label.get_window_extent().x0 < 0 for ax in self._panels if ax.get_ylabel()):
            return True
        pixels = np.asarray(self._canvas.buffer_rgba())
        edges = [pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]
        return any((edge != edge[0]).any() for edge in edges)


def _wipe(ax: Axes) -> None:
    legend = ax.get_legend()
    plotted = [*ax.lines, *ax.collections, *ax.patches, *ax.texts, *ax.images, *ax.artists]
    for artist in plotted + ([legend] if legend else []):
        artist.remove()
    ax.containers.clear()
    ax.set_prop_cycle(None)
    ax.set_title("")
    ax.dataLim.set_points(Bbox.null().get_points())
    ax.ignore_existing_data_limits = True
    ax.set_autoscale_on(True)
