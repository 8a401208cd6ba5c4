"""What to say about a wrong answer that matches no known mistake."""

from collections.abc import Mapping, Set
from typing import Any

import numpy as np

from bayeslab.workbook.compare import numbers, same_shape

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


def wrong_form(answer: Any, target: Any) -> str | None:
    """How the answer differs from the target in kind or shape, if it does."""
    if answer is None:
        return "It is `None`. A function without `return` gives that, and so does `print`."
    if isinstance(target, Mapping):
        if hasattr(answer, "items"):
            return None
        return "A dict is wanted."
    wanted, given = numbers(target), numbers(answer)
    if isinstance(target, bool | np.bool_):
        return None if given is not None and given.size == 1 else "Give `True` or `False`."
    if isinstance(target, str) and not isinstance(answer, str):
        return "Text in quotes is wanted."
    if wanted is None:
        return None
    if given is None:
        items = answer if isinstance(answer, list | tuple) else [answer]
        if any(isinstance(v, complex | np.ndarray) and np.iscomplexobj(v) for v in items):
            return "It holds complex numbers, and only real ones are wanted."
        return (
            "A number is wanted." if wanted.size == 1 else "A list or array of numbers is wanted."
        )
    if not same_shape(given, wanted):
        if wanted.size == 1:
            return f"It holds {given.size} numbers, where a single number is wanted."
        return f"Its shape is {given.shape}, which is not the shape asked for."
    if np.isnan(given).any() and not np.isnan(wanted).any():
        return "It holds NaN, which comes from a NaN, 0/0, inf - inf, or a negative's log or root."
    return None


def near_miss(answer: Any, target: Any) -> str | None:
    """A slip that can happen in any exercise, if the numbers show one."""
    wanted, given = numbers(target), numbers(answer)
    if wanted is None or given is None or not same_shape(given, wanted):
        return None
    if np.asarray(target).dtype.kind != "f":
        return None
    wanted, given = wanted.ravel(), given.ravel()
    if np.allclose(given, 100 * wanted, rtol=0.01, atol=0):
        return "That looks like a percentage. Give it as a fraction of 1."
    if np.allclose(given, -wanted, rtol=0.01, atol=0):
        return "The size is right. Look again at the signs."
    if wanted.size > 1 and np.allclose(given[::-1], wanted, rtol=0.01, atol=0):
        return "These are the right numbers in the wrong order."
    if np.allclose(given, wanted, rtol=0.03, atol=0):  # many slips come this near
        return (
            "It is close. Check that each number in your formula is the one that the question "
            "means, and keep all digits until the end."
        )
    return None
