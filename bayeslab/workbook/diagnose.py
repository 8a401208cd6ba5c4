"""A reader's values and code, as short text for a message."""

from collections.abc import Mapping, Set
from typing import Any

import numpy as np

from bayeslab.workbook.compare import numbers

_LONGEST = 240


def quote(value: Any) -> str:
    """A value as short text in backticks, rounded so that it reads the same everywhere."""
    return code(written(value))


def code(text: str) -> str:
    """Text in backticks, on one line and cut to a readable length."""
    text = " ".join(text.replace("`", "'").split())
    return f"`{text[:_LONGEST]}{'…' * (len(text) > _LONGEST)}`"


def written(value: Any, depth: int = 0) -> str:
    """A value much as it would be typed."""
    if hasattr(value, "columns"):
        return f"<table of {len(value)} rows>"
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and not value.ndim):
        value = value.item()
    if isinstance(value, float):
        return f"{value + 0.0:.6g}"
    if depth > 3:
        return "…"
    if isinstance(value, Mapping):
        pairs = (f"{written(k, depth + 1)}: {written(v, depth + 1)}" for k, v in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, Set):
        return (
            f"{{{', '.join(sorted(written(v, depth + 1) for v in value))}}}" if value else "set()"
        )
    if isinstance(value, list | tuple | np.ndarray):
        shown = value[:8]
        if (array := numbers(shown)) is not None and array.ndim > 1 and np.isfinite(array).all():
            shown = np.where(np.abs(array) < 1e-14 * np.abs(array).max(initial=0), 0.0, array)
        items = ", ".join([written(v, depth + 1) for v in shown] + ["…"] * (len(value) > 8))
        return f"({items}{',' * (len(value) == 1)})" if isinstance(value, tuple) else f"[{items}]"
    if callable(value):
        return getattr(value, "__name__", "a function")
    return type(value).__name__ if type(value).__repr__ is object.__repr__ else repr(value)
