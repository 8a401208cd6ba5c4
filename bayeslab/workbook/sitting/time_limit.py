"""Stopping code that never ends, on any platform, without ending the kernel."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_TICK = 0.25  # seconds
_UNTIMED = ("importlib", "bdb", "_pydevd_bundle")  # importing, and waiting in a debugger


class Stopped(BaseException):
    """Raised inside code whose time is up. `except Exception` does not catch it."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


@contextmanager
def time_limit(seconds: float, message: str, within: dict[str, Any]) -> Iterator[None]:
    """Raise `Stopped(message)` in this thread, between two steps of Python, when time is up.

    Only the code whose globals are `within`, and what it calls, is timed and stopped. So whatever
    tidies up afterwards is safe.
    """
    thread, done = threading.get_ident(), threading.Event()
    stopped = type("Stopped", (Stopped,), {"__str__": lambda _: message})  # only a class is sent

    def watch() -> None:
        used = 0.0  # counted in ticks, so that a sleeping laptop uses none
        while not done.wait(_TICK):
            if (frame := sys._current_frames().get(thread)) is None:  # the thread has just ended
                return
            stack = [f.f_globals for f, _ in traceback.walk_stack(frame)]
            inside = any(scope is within for scope in stack)
            if not inside and used >= seconds:
                return
            if inside and not any(str(s.get("__name__")).startswith(_UNTIMED) for s in stack):
                used += _TICK
                if used >= seconds and not done.is_set():  # again and again, if she catches it
                    _raise_in(thread, stopped)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _raise_in(thread: int, kind: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(kind))
