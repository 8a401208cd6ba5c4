"""The settings at which the book draws a slider figure."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from math import floor, isclose, prod
from typing import Any

import ipywidgets
import numpy as np

from authoring.book import ROOT

CHOICES = ROOT / "authoring" / "book" / "slider_stops.toml"
MOST_FRAMES = 300  # of one figure; a frame is about 17 kB


@dataclass(frozen=True)
class Control:
    """A slider, menu or tick box. With only one stop, it is held there."""

    name: str
    label: str
    stops: list[Any]
    start: int  # a position in `stops`


@dataclass(frozen=True)
class View:
    """Controls that move together. There is a frame for every combination of their stops."""

    title: str
    controls: list[Control]

    def settings(self) -> Iterator[dict[str, Any]]:
        """Every combination. The last control changes fastest."""
        names = [control.name for control in self.controls]
        for values in product(*(control.stops for control in self.controls)):
            yield dict(zip(names, values, strict=True))


def views_of(chapter: int, function: str, widgets: Mapping[str, Any]) -> list[View]:
    """The views of the figure that `function` draws: those chosen for it, or else every stop."""
    chosen = tomllib.loads(CHOICES.read_text(encoding="utf-8")).get(f"{chapter:02}", {})
    views = []
    for stops in chosen.get(function, [dict.fromkeys(widgets, "all")]):
        title = stops.pop("title", "")
        if unknown := stops.keys() - widgets.keys():
            raise ValueError(f"{function} has no control {min(unknown)}. Correct {CHOICES}.")
        controls = [_control(name, w, stops.get(name, w.value)) for name, w in widgets.items()]
        views.append(View(title, controls))
    count = sum(prod(len(control.stops) for control in view.controls) for view in views)
    if count > MOST_FRAMES:
        raise ValueError(
            f"{function} in chapter {chapter:02} would take {count} frames, and the limit is "
            f"{MOST_FRAMES}. Choose fewer stops for it in {CHOICES}."
        )
    return views


def _control(name: str, widget: Any, wanted: Any) -> Control:
    if wanted == "all":
        wanted = _every_stop(widget)
    if not isinstance(wanted, list):
        return Control(name, widget.description, [wanted], 0)
    if isinstance(widget, ipywidgets.Dropdown):
        return Control(name, widget.description, wanted, wanted.index(widget.value))
    stops = sorted([widget.value, *(stop for stop in wanted if not isclose(stop, widget.value))])
    return Control(name, widget.description, stops, stops.index(widget.value))


def _every_stop(widget: Any) -> list[Any]:
    """The values that the control can take in JupyterLab."""
    if isinstance(widget, ipywidgets.Checkbox):
        return [False, True]
    if isinstance(widget, ipywidgets.Dropdown):
        return list(widget.options)
    steps = floor((widget.max - widget.min) / widget.step + 1e-9)
    places = [round(widget.min + k * widget.step, 12) for k in range(steps + 1)]
    if isinstance(widget, ipywidgets.FloatLogSlider):
        return [10.0**place for place in places]
    return places


def shown(stop: Any) -> Any:
    """A stop as the page shows it.

    >>> [shown(stop) for stop in (0.05, 10**3.5, 10**-0.9, 199, True)]
    ['0.05', '3160', '0.126', '199', True]
    """
    if isinstance(stop, float):
        return np.format_float_positional(stop, 3, fractional=False, trim="-")
    return stop if isinstance(stop, bool) else str(stop)
