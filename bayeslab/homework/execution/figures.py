"""The figures that a cell draws, gathered as Jupyter gathers them."""

import sys
from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import suppress
from io import BytesIO
from typing import Any

MOST_FIGURES = 6  # from one cell
MOST_BYTES = 6 * 2**20  # of all a notebook's pictures, as base64

_shown: list[Any] = []


def show() -> None:
    """Finish the open figures, so that the next plot starts a new one."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        _shown.extend(map(pyplot.figure, pyplot.get_fignums()))
        del _shown[MOST_FIGURES:]
        pyplot.close("all")


def take() -> list[Any]:
    """The figures drawn since the last call."""
    with suppress(Exception):  # a student's code can do anything to pyplot
        show()
    found, _shown[:] = list(_shown), []
    return found


def pictures(drawn: Mapping[str, list[Any]]) -> Iterator[tuple[str, str]]:
    """(label, PNG in base64) for each figure that can be drawn, while there is room."""
    room = MOST_BYTES
    for label, figures in drawn.items():
        for figure in figures:
            png = BytesIO()
            try:
                figure.savefig(png, format="png", dpi=110, bbox_inches="tight")
            except Exception:  # such as bad TeX in a label, which fails in Jupyter too
                continue
            if len(text := b64encode(png.getvalue()).decode("ascii")) <= room:
                room -= len(text)
                yield label, text
