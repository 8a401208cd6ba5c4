"""A problem's figures, as SVG in the colour of the text: for a black printer, or a dark theme."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import SupportsFloat

import numpy as np

from bayeslab.graphical.dag import DAG
from bayeslab.plots.layout import CORNER, layered

Points = Sequence[Sequence[SupportsFloat]]

_DASHES = ["none", "7 4"]
_MARKS = [
    '<circle cx="{0:.1f}" cy="{1:.1f}" r="4.5" fill="currentColor"/>',
    '<path d="M{0:.1f} {1:.1f} m0 -7 l6 10.5 h-12 z" fill="none" stroke-width="1.5"/>',
    '<path d="M{0:.1f} {1:.1f} m-5 -5 l10 10 m0 -10 l-10 10" stroke-width="2.5"/>',
]


@dataclass(frozen=True)
class Graph:
    """A DAG whose nodes are single letters."""

    dag: DAG

    @property
    def words(self) -> str:
        return f"A graph with the arrows {', '.join(f'{a} → {b}' for a, b in self.dag.edges)}."

    @property
    def svg(self) -> str:
        layout = layered(self.dag, dict.fromkeys(self.dag.nodes, np.full(2, CORNER)), sideways=True)
        shapes = []
        for node, (x, y) in layout.centres.items():
            shapes.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{CORNER}" fill="none"/>')
            shapes.append(_text(x, y + 5, node, size=15))
        for route in layout.routes.values():
            ahead = route[-1] - route[-4]
            ahead /= np.hypot(*ahead)
            base, aside = route[-1] - 8 * ahead, 3 * np.array([-ahead[1], ahead[0]])
            head = _path([route[-1], base + aside, base - aside])
            shapes.append(f'<path d="{_path([*route[:-1:4], route[-1]])}" fill="none"/>')
            shapes.append(f'<path d="{head} z" fill="currentColor"/>')
        low, high = layout.bounds()
        return _svg(self.words, shapes, *(low - 3), *(high - low + 6))


@dataclass(frozen=True)
class Chart:
    """Up to two `lines` or three sets of `marks` on a grid. An axis is its label and its ticks."""

    x: tuple[str, Sequence[float]]
    y: tuple[str, Sequence[float]]
    lines: Mapping[str, Points] | None = None
    marks: Mapping[str, Points] | None = None
    size: tuple[int, int] = (280, 140)  # of the grid, in CSS pixels

    @property
    def words(self) -> str:
        sentences = [f"A chart of {self.y[0]} against {self.x[0]}."]
        for verb, series in [("is a line through", self.lines), ("is at", self.marks)]:
            for name, points in (series or {}).items():
                listed = ", ".join(f"({float(x):g}, {float(y):g})" for x, y in points)
                sentences.append(f"{name} {verb} {listed}.")
        return " ".join(sentences)

    @property
    def svg(self) -> str:
        (width, height), shapes = self.size, self._axes()
        for i, (name, points) in enumerate((self.lines or {}).items()):
            style = f'fill="none" stroke-width="2" stroke-dasharray="{_DASHES[i]}"'
            shapes.append(f'<path d="{_path(self._placed(points))} M{i * 80} -16 h26" {style}/>')
            shapes.append(_text(i * 80 + 32, -12, name, "start"))
        for i, (name, points) in enumerate((self.marks or {}).items()):
            shapes += [_MARKS[i].format(*at) for at in [*self._placed(points), (i * 56 + 6, -18)]]
            shapes.append(_text(i * 56 + 18, -14, name, "start"))
        return _svg(self.words, shapes, -54, -30, width + 68, height + 70)

    def _placed(self, points: Points) -> list[tuple[float, float]]:
        (width, height), xs, ys = self.size, self.x[1], self.y[1]
        return [
            (
                width * (float(x) - xs[0]) / (xs[-1] - xs[0]),
                height * (ys[-1] - float(y)) / (ys[-1] - ys[0]),
            )
            for x, y in points
        ]

    def _axes(self) -> list[str]:
        (width, height), (x_label, xs), (y_label, ys) = self.size, self.x, self.y
        grid, shapes = "", []
        for tick, (x, _) in zip(xs, self._placed([(x, 0) for x in xs]), strict=True):
            grid += f"M{x:.1f} 0 v{height} "
            shapes.append(_text(x, height + 18, f"{tick:g}"))
        for tick, (_, y) in zip(ys, self._placed([(0, y) for y in ys]), strict=True):
            grid += f"M0 {y:.1f} h{width} "
            shapes.append(_text(-9, y + 4, f"{tick:g}", "end"))
        return [
            f'<path d="{grid}" stroke-width="0.6" opacity="0.4"/>',
            *shapes,
            _text(width / 2, height + 35, x_label),
            f'<g transform="rotate(-90)">{_text(-height / 2, -42, y_label)}</g>',
        ]


Drawing = Graph | Chart


def _path(points: Points) -> str:
    return "M" + " L".join(f"{float(x):.1f} {float(y):.1f}" for x, y in points)


def _text(x: float, y: float, text: str, anchor: str = "middle", size: int = 12) -> str:
    style = f'text-anchor="{anchor}" font-size="{size}" stroke="none" fill="currentColor"'
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(text)}</text>'


def _svg(words: str, shapes: Sequence[str], *box: float) -> str:
    return (
        f'<svg role="img" aria-label="{escape(words)}" width="{box[2]:.0f}" '
        f'viewBox="{" ".join(f"{side:.0f}" for side in box)}" stroke="currentColor" '
        f'font-family="sans-serif" style="max-width: 100%">{"".join(shapes)}</svg>'
    )
