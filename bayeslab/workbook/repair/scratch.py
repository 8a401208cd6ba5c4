"""A copy of the reader's variables, in which code can run and leave no trace.

This guards against accidents. It is no defence against code that tries to get out.
"""

import builtins
import copy
import io
import os
import random
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, TypeVar

import numpy as np

from bayeslab.workbook.repair.patterns import NUMPY
from bayeslab.workbook.sitting.time_limit import Stopped, time_limit

LARGEST_VALUE = 20 * 2**20  # bytes
LONGEST_RANGE = 10**6
_THREAD = "bayeslab repair"
_SHOWS = ("matplotlib", "IPython", "ipykernel", "ipywidgets", "seaborn", "tqdm", "logging", "_io")
_OURS = (
    "bayeslab.plots",
    "bayeslab.workbook.figures",
    "bayeslab.workbook.chapter",
    "bayeslab.homework",
)
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT
_LOOKING = ("os.listdir", "os.scandir", "os.walk")
_ACTING = ("os.", "shutil.", "subprocess.", "socket.", "sqlite3.", "tempfile.", "webbrowser.")

T = TypeVar("T")


class Refused(PermissionError):
    """Raised by whatever would change something outside the scratch variables."""


class Inert:
    """Stands in for whatever shows or writes something. It accepts any use, and does nothing."""

    def _itself(self, *_: Any, **__: Any) -> "Inert":
        return self

    __call__ = __getattr__ = __getitem__ = __setitem__ = _itself

    def __iter__(self) -> Iterator["Inert"]:
        return iter((self, self))  # for `figure, ax = plt.subplots()`


class Scratch(dict[str, Any]):
    """Global variables that start as the reader's. Each is copied when it is first read.

    Those in `instead` take the place of hers, and are not there at all if they are `...`.
    """

    def __init__(self, hers: Mapping[str, Any], instead: Mapping[str, Any]) -> None:
        super().__init__(__builtins__=_builtins(), __name__="scratch")
        self._hers, self._instead = hers, instead
        self._copies: dict[int, Any] = {}  # so that two names for one array remain so

    def __missing__(self, name: str) -> Any:
        value = self._instead[name] if name in self._instead else self._hers[name]
        if value is ...:
            raise KeyError(name)
        self[name] = self._copy(value)
        return self[name]

    def frozen(self) -> dict[str, Any]:
        """The variables as they are now, for another scratch copy to start from."""
        now = {name: value for name, value in self.items() if not name.startswith("__")}
        twin = Scratch(self._hers, now)
        return {**self._instead, **{name: twin[name] for name in now}}

    def _copy(self, value: Any) -> Any:
        if _shows(value):
            return Inert()
        if isinstance(value, FunctionType) and (
            value.__globals__ is self._hers or isinstance(value.__globals__, Scratch)
        ):
            if value.__closure__:
                raise Refused("A function holds variables that cannot be copied.")
            twin = FunctionType(value.__code__, self, None, copy.deepcopy(value.__defaults__))
            twin.__kwdefaults__ = copy.deepcopy(value.__kwdefaults__)
            return twin
        if _home(value) in ("scratch", self._hers.get("__name__")):
            raise Refused("The methods of her own classes would use the original variables.")
        if isinstance(value, ModuleType) or _home(value).startswith("scipy.stats"):
            return value
        if isinstance(value, np.ndarray) and value.nbytes > LARGEST_VALUE:
            raise Refused("A value is too large to copy.")
        return copy.deepcopy(value, self._copies)


def _home(value: Any) -> str:
    if isinstance(value, ModuleType):
        return value.__name__
    return str(getattr(value, "__module__", None) or type(value).__module__)


def _shows(value: Any) -> bool:
    return isinstance(value, Inert) or _home(value).startswith((*_SHOWS, *_OURS))


def _import(name: str, *arguments: Any) -> Any:
    parts = [name, *(f"{name}.{part}" for part in arguments[2] or ())] if arguments else [name]
    return (
        Inert()
        if any(part.startswith((*_SHOWS, *_OURS)) for part in parts)
        else __import__(name, *arguments)
    )


def _range(*arguments: int) -> range:
    if len(steps := range(*arguments)) > LONGEST_RANGE:
        raise OverflowError("The range is too long to try.")
    return steps


def _refuse(*_: Any, **__: Any) -> None:
    raise Refused("Nobody can answer a question now.")


@cache
def _builtins() -> dict[str, Any]:
    silent = dict.fromkeys(["print", "display", "breakpoint", "help", "get_ipython"], Inert())
    return (
        vars(builtins)
        | silent
        | {"__import__": _import, "range": _range, "input": _refuse, NUMPY: np}
    )


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    acts = arguments[2] & _WRITING if event == "open" else event.startswith(_ACTING)
    if acts and event not in _LOOKING and threading.current_thread().name == _THREAD:
        raise Refused(f"{event} is not repeated.")


@cache
def _watch_files() -> None:
    sys.addaudithook(_audit)  # it cannot be removed, so it looks only at the search's own thread


@contextmanager
def _unnoticed() -> Iterator[None]:
    states = random.getstate(), np.random.get_state()  # noqa: NPY002
    pyplot = sys.modules.get("matplotlib.pyplot")
    figures = {*pyplot.get_fignums()} if pyplot else set()
    with (
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        try:
            yield
        finally:
            random.setstate(states[0])
            np.random.set_state(states[1])  # noqa: NPY002
            if pyplot:  # a library may draw for her
                for number in {*pyplot.get_fignums()} - figures:
                    pyplot.close(number)


def apart(job: Callable[[], T], seconds: float) -> T | None:
    """The result of a job that may not print or write; None if it is not done in time.

    It has a thread of its own, so that nobody waits for a long call into a library.
    """
    results: list[T] = []

    def work() -> None:
        with suppress(Stopped), time_limit(seconds, "", globals()), np.errstate(all="ignore"):
            results.append(job())

    _watch_files()
    with _unnoticed():
        thread = threading.Thread(target=work, name=_THREAD, daemon=True)
        thread.start()
        thread.join(seconds)
    return results[0] if results else None
