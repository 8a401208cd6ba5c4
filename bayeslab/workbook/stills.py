"""Slider figures as they are stored: a picture, and a line on how to get the controls back.

A widget dies with its kernel. In a trusted notebook, JupyterLab still prefers it to the picture
beside it, and shows an error.
"""

from typing import Any

from bayeslab._display import WIDGET_VIEW

_WAKE = "This is a still picture. To wake its sliders and controls, run this cell and those above."
_MARK, _NOTE = "bayeslab_controls", "bayeslab_wake"  # keys in an output's metadata
SPEAKS_FOR_ITSELF = "bayeslab_live"  # on a widget whose HTML form says how to get it back


def drop_widget(output: dict[str, Any]) -> None:
    """Leave only the picture in a slider figure's output, marked as one that had controls."""
    data = output.get("data", {})
    if SPEAKS_FOR_ITSELF in output.get("metadata", {}):
        data.pop(WIDGET_VIEW, None)
    if WIDGET_VIEW in data and "".join(data.get("text/plain", "")).startswith("Figure: "):
        del data[WIDGET_VIEW]
        output.setdefault("metadata", {})[_MARK] = True


def had_controls(output: dict[str, Any]) -> bool:
    """Whether this is the picture of a slider figure."""
    return _MARK in output.get("metadata", {})


def with_stills(outputs: list[Any]) -> list[Any]:
    """A cell's outputs, with each slider figure as a picture that says how to wake it."""
    result = []
    for output in outputs:
        drop_widget(output)
        if _NOTE not in output.get("metadata", {}):
            result.append(output)
        if had_controls(output):
            html = f'<p class="bayeslab-still" style="font-style: italic">{_WAKE}</p>'
            data = {"text/html": html, "text/plain": _WAKE}
            result.append({"output_type": "display_data", "data": data, "metadata": {_NOTE: True}})
    return result
