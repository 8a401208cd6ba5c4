"""The summary's two figures, as SVG. Matplotlib is too slow to follow each decision."""

import math
from base64 import b64encode
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from bayeslab.homework.reports.templating import render

OUTCOMES = {  # in the book's colours
    "full marks": "#009E73",
    "part marks": "#0072B2",
    "known mistake": "#E69F00",
    "other wrong answer": "#D55E00",
    "error": "#555555",
    "blank": "#cccccc",
}


def histogram(totals: Sequence[float], out_of: float) -> str:
    """How many submissions have each total, to the nearest step."""
    step = math.ceil(out_of / 30)
    found = Counter(math.floor(min(max(total, 0), out_of) / step + 0.5) for total in totals)
    counts = [found[position] for position in range(math.floor(out_of / step + 0.5) + 1)]
    return _uri("histogram.svg", counts=counts, step=step, top=4 * math.ceil(max(counts) / 4))


def outcome_bars(questions: Sequence[tuple[str, Mapping[str, int]]]) -> str:
    """A bar for each (title, how many answers had each of the OUTCOMES)."""
    return _uri("outcomes.svg", questions=questions, colors=OUTCOMES)


def _uri(template: str, **values: Any) -> str:
    return f"data:image/svg+xml;base64,{b64encode(render(template, **values).encode()).decode()}"
