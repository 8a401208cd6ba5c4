"""Stopping code that never ends, on any platform, without ending the kernel."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

_TICK = 0.25  # seconds
_UNTIMED = ("importlib", "bdb", "_pydevd_bundle")  # importing, and waiting in a debugger


class Stopped(BaseException):
    """Raised inside code whose time is up. `except Exception` does not catch it."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


@contextmanager
def time_limit(seconds: float, message: str) -> Iterator[None]:
    """Raise `Stopped(message)` in this thread, between two steps of Python, when time is up."""
    thread, done, raising = threading.get_ident(), threading.Event(), threading.Lock()
    stopped = type("Stopped", (Stopped,), {"__str__": lambda _: message})  # only a class is sent

    def watch() -> None:
        used = 0.0  # counted in ticks, so that a sleeping laptop uses none
        while not done.wait(_TICK):
            frames = traceback.walk_stack(sys._current_frames()[thread])
            if not any(str(f.f_globals.get("__name__")).startswith(_UNTIMED) for f, _ in frames):
                used += _TICK
                with raising:
                    if used >= seconds and not done.is_set():  # again and again, if it is caught
                        _raise_in(thread, stopped)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        with raising:
            done.set()


def _raise_in(thread: int, kind: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(kind))
