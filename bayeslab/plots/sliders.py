"""Figures with sliders, which are saved as ordinary pictures."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from math import floor, log10
from typing import Any

import ipywidgets

from bayeslab._display import widget_view
from bayeslab.plots.figure import display_width, show
from bayeslab.plots.frames import Frames


@dataclass(frozen=True)
class Slider:
    """A slider from `low` to `high` that starts at `value`.

    It gives whole numbers if all three are whole and `step` is too. With `log=True` it
    moves by factors, and `step` counts in powers of ten.
    """

    low: float
    high: float
    value: float
    step: float | None = None
    label: str | None = None
    log: bool = False

    def __post_init__(self) -> None:
        in_order = self.low <= self.value <= self.high and self.low < self.high
        if not in_order or (self.log and self.low <= 0):
            raise ValueError(
                f"{self} cannot be drawn. Give low ≤ value ≤ high, all positive if log=True."
            )


class Explorer:
    """The controls and picture of one slider figure."""

    def __init__(self, frames: Frames, controls: dict[str, Any]) -> None:
        self.frames = frames
        self.controls = {name: _widget(name, control) for name, control in controls.items()}
        size = ipywidgets.Layout(width=f"{display_width(frames.figure)}px", max_width="100%")
        self.image = ipywidgets.Image(format="png", layout=size)
        self.message = ipywidgets.HTML()
        row = ipywidgets.Layout(flex_flow="row wrap", max_width="720px")
        panel = ipywidgets.Box(list(self.controls.values()), layout=row)
        self.widget = ipywidgets.VBox([panel, self.message, self.image])
        self.problem = ""
        # The browser holds back a control's changes until the kernel is idle, then sends only
        # the latest. Drawing inside the observer therefore cannot build up a queue.
        for control in self.controls.values():
            control.observe(lambda _: self.redraw(), names="value")

    def redraw(self) -> None:
        """Draw the current values. A failure, often in the reader's own code, is shown."""
        try:
            png = self.frames.render({name: c.value for name, c in self.controls.items()})
        except Exception as error:
            self.problem = f"The figure could not be drawn. {type(error).__name__}: {error}"
        else:
            self.problem = ""
            self.image.value = png
        self.message.value = escape(self.problem)


def explore(
    draw: Callable[..., object],
    /,
    *,
    ncols: int = 1,
    figsize: tuple[float, float] | None = None,
    **controls: Any,
) -> None:
    """Show a figure that `draw(ax, **values)` repaints whenever a control moves.

    Each control is a `Slider`, a bool (a tick box) or a list (a menu that starts at its first
    item). With `ncols` above 1, `ax` is an array of axes. `draw` should plot on these axes
    only, adding no colour bar or twin axes, and reads best when it fixes the axis limits.
    """
    explorer = Explorer(Frames(draw, ncols, figsize), controls)
    explorer.redraw()
    if explorer.problem:
        print(explorer.problem, file=sys.stderr)
        return
    show(explorer.frames.figure, bytes(explorer.image.value), widget_view(explorer.widget))


def _widget(name: str, control: Any) -> ipywidgets.ValueWidget:
    if isinstance(control, bool):
        snug = ipywidgets.Layout(width="auto", margin="2px 16px 2px 2px")
        return ipywidgets.Checkbox(control, description=name, indent=False, layout=snug)
    look = {
        "description": getattr(control, "label", None) or name.replace("_", " "),
        "style": {"description_width": "120px"},
        "layout": ipywidgets.Layout(width="350px"),
    }
    if isinstance(control, list):
        return ipywidgets.Dropdown(options=control, **look)
    if not isinstance(control, Slider):
        raise ValueError(f"The control {name} is {control!r}. Give a Slider, a bool or a list.")
    low, high, value, step = control.low, control.high, control.value, control.step
    if control.log:
        # The browser snaps to whole steps from the low end, which would move the first value.
        step = step or 0.1
        start = log10(value) - step * round(log10(value / low) / step)
        return ipywidgets.FloatLogSlider(
            value, min=start, max=log10(high), step=step, readout_format=".3r", **look
        )
    if all(isinstance(number, int) for number in (low, high, value, step or 1)):
        return ipywidgets.IntSlider(value, min=low, max=high, step=step or 1, **look)
    step = step or 10.0 ** floor(log10((high - low) / 50))
    decimals = len(f"{step:.6f}".rstrip("0").split(".")[1])
    return ipywidgets.FloatSlider(
        value, min=low, max=high, step=step, readout_format=f".{decimals}f", **look
    )
