"""Calling a reader's function so that nothing it does escapes as an exception."""

import copy
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Raised:
    """The result of a call that raised; `line` is the reader's own line that failed."""

    kind: str
    message: str
    line: str = ""


def call(function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    """The result of calling `function` on copies of `arguments`, or a `Raised`."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # a NaN or an overflow is reported from the result
            result = function(*copy.deepcopy(arguments))
            return list(result) if isinstance(result, Iterator) else result
    except (Exception, SystemExit) as error:
        home = getattr(getattr(function, "__code__", None), "co_filename", None)
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.line or "" for frame in frames if frame.filename == home]
        return Raised(type(error).__name__, str(error), lines[-1] if lines else "")
