"""The summary's two figures, as data URIs. The latest of each is kept, since drawing is slow."""

import math
from base64 import b64encode
from functools import lru_cache
from io import BytesIO
from textwrap import shorten

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bayeslab.plots.style import BLUE, GREEN, ORANGE, RED

OUTCOMES = {
    "full marks": GREEN,
    "part marks": BLUE,
    "known mistake": ORANGE,
    "other wrong answer": RED,
    "error": "#555555",
    "blank": "#cccccc",
}


@lru_cache(maxsize=1)
def histogram(totals: tuple[float, ...], out_of: float) -> str:
    """How many submissions have each total."""
    figure, ax = _axes(2.8)
    width = math.ceil(out_of / 40)
    edges = np.arange(0, out_of + 2 * width, width) - 0.5
    ax.hist(np.clip(totals, 0, out_of), edges.tolist(), color=BLUE, edgecolor="white")
    ax.set(xlabel="total (points)", ylabel="submissions", xlim=(-0.5, out_of + width))
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    return _uri(figure)


@lru_cache(maxsize=1)
def outcome_bars(questions: tuple[tuple[str, tuple[int, ...]], ...]) -> str:
    """A bar for each (title, how many answers had each of the OUTCOMES)."""
    figure, ax = _axes(1.1 + 0.3 * len(questions))
    counts = np.array([found for _, found in questions])
    shares, left = 100 * counts / counts.sum(axis=1, keepdims=True), np.zeros(len(counts))
    for (name, color), widths in zip(OUTCOMES.items(), shares.T, strict=True):
        ax.barh(range(len(counts)), widths, left=left, color=color, label=name)
        left += widths
    ax.set(xlabel="share of marked answers (%)", xlim=(0, 100), ylim=(len(counts) - 0.5, -0.5))
    labels = [shorten(title, 45, placeholder="…") for title, _ in questions]
    ax.set_yticks(range(len(counts)), labels, parse_math=False)
    figure.legend(loc="outside upper center", ncols=len(OUTCOMES), frameon=False, columnspacing=1)
    return _uri(figure)


def _axes(height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(8.6, height), layout="constrained")
    ax = figure.subplots()
    ax.spines[["top", "right"]].set_visible(False)
    return figure, ax


def _uri(figure: Figure) -> str:
    png = BytesIO()
    figure.savefig(png, format="png", dpi=150)
    return f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
