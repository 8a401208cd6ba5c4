"""Folding away what a cell shows, while it would spoil an exercise."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

from IPython.display import display
from IPython.utils.capture import capture_output

from bayeslab._display import WIDGET_VIEW
from bayeslab.workbook.folds import fold, result_label


@contextmanager
def folded_output(shell: Any, number: str) -> Iterator[None]:
    """Catch all that is printed or displayed, and show it under one label to click."""
    hook = shell.display_trap.hook
    with capture_output(stderr=False) as caught:
        shell.display_trap.hook = lambda value: None if value is None else display(value)
        try:
            yield
        finally:
            shell.display_trap.hook = hook
    parts = [f"<pre>{escape(caught.stdout)}</pre>"] if caught.stdout else []
    parts += [_as_html(output.data, output.metadata or {}) for output in caught.outputs]
    if parts:
        label = result_label(number)
        display({"text/html": fold(label, "".join(parts)), "text/plain": label}, raw=True)


def _as_html(data: dict[str, Any], metadata: dict[str, Any]) -> str:
    if "image/png" not in data:
        return str(data.get("text/html") or f"<pre>{escape(data.get('text/plain', ''))}</pre>")
    png, options = data["image/png"], metadata.get("image/png", {})
    png = b64encode(png).decode() if isinstance(png, bytes) else png
    attributes = "".join(f' {name}="{escape(str(value))}"' for name, value in options.items())
    still = "<p>For the controls, try the exercise and run this cell again.</p>"
    return f'<img src="data:image/png;base64,{png}"{attributes}>{still * (WIDGET_VIEW in data)}'
