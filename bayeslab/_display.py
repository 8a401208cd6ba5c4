"""Small text and HTML displays for models. Whatever goes into HTML is escaped."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import numpy as np

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def widget_view(widget: Any) -> dict[str, Any]:
    """The form of an output that shows a live widget."""
    return {WIDGET_VIEW: {"model_id": widget.model_id, "version_major": 2, "version_minor": 0}}


def brief(value: Any) -> str:
    """A number, array or label in few characters, the same on every platform."""
    if isinstance(value, np.ndarray) and value.ndim:
        items = [brief(item) for item in value[:8]] + ["..."] * (len(value) > 8)
        return f"[{', '.join(items)}]"
    if isinstance(value, float | np.floating):
        return f"{value + 0.0:.4g}"
    return str(value)


def html_table(caption: str, header: Sequence[Any], rows: Iterable[Sequence[Any]]) -> str:
    """A table whose first column holds the row names."""

    def cells(tag: str, values: Sequence[Any]) -> str:
        return "".join(f"<{tag}>{escape(brief(value))}</{tag}>" for value in values)

    body = "".join(f"<tr>{cells('th', row[:1])}{cells('td', row[1:])}</tr>" for row in rows)
    return (
        '<table class="dataframe tex2jax_ignore mathjax_ignore">'
        f'<caption style="caption-side: top; text-align: left">{escape(caption)}</caption>'
        f"<thead><tr>{cells('th', header)}</tr></thead><tbody>{body}</tbody></table>"
    )
