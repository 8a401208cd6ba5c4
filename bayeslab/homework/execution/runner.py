"""Running a submission under limits, and getting past the statements that break them."""

import json
import os
import shutil
import signal
import site
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any, BinaryIO

import matplotlib
import psutil

from bayeslab._files import write_whole
from bayeslab.homework.execution.guard import end_descendants
from bayeslab.homework.execution.protocol import (
    JOB,
    LARGEST_REPORT,
    REPORT,
    SUSPECTS,
    TRIAL_SECONDS,
    new_events,
)

MOST_STOPS = 3  # in cells; the cells after the last stop are not run
MOST_PROCESSES = 64
CELLS_TIME, WHOLE_TIME = 4, 12  # for all cells once, and for all attempts, in units of `seconds`
STARTUP_SECONDS = 120
_PACKAGE = "bayeslab.homework.execution"
_INHERITED = ("PATH", "SYSTEMROOT", "WINDIR", "LD_LIBRARY_PATH")


@dataclass(frozen=True)
class Limits:
    """Wall-clock time for one cell or one function's tests, and memory for the submission."""

    seconds: float = 30
    megabytes: int = 2048
    cancelled: Event = field(default_factory=Event, compare=False, repr=False)


class Cancelled(Exception):
    """The batch was interrupted."""


@dataclass(frozen=True)
class Job:
    """What a kernel is asked to do. It says nothing of what is expected."""

    cells: list[tuple[str, str]]  # (label, code)
    answers: dict[str, Any]  # {variable: encoded test inputs, or None}
    remember: dict[str, list[str]]  # {label: the answers whose question ends with that cell}
    drawing: list[str]  # the cells whose plots are wanted


@dataclass
class Run:
    """What came back. Answers are still JSON data, and are not to be trusted."""

    values: dict[str, Any] = field(default_factory=dict)
    results: dict[str, Any] = field(default_factory=dict)  # of functions, on the test inputs
    pictures: dict[str, list[str]] = field(default_factory=dict)  # by cell, as base64 PNG
    errors: dict[str, str] = field(default_factory=dict)  # by cell: the student's own
    obstacles: dict[str, str] = field(default_factory=dict)  # by cell: perhaps the grader's doing
    trials: dict[str, Any] = field(default_factory=dict)  # by question: edits, and their results
    seconds: float = 0.0
    place: str = ""  # the cell or answer in hand
    step: str = ""  # the statement in hand


Suspects = Callable[[Run], dict[str, Any]]


def run(job: Job, files: list[Path], limits: Limits, suspects: Suspects = lambda _: {}) -> Run:
    """Run the cells beside copies of the `files`, and collect the answers.

    A statement that hangs, floods memory or kills the kernel is left out of a fresh attempt.
    No interrupt is sent, so there is none to swallow. If all went well, the kernel then tries
    edits of the answers that `suspects` names. Nothing else that it sends by then is read.
    """
    outcome = Run()
    omitted: list[str] = []
    labels = [label for label, _ in job.cells]
    for stops in range(1, MOST_STOPS + 2 * len(job.answers) + 3):
        orders = asdict(job) | {
            "omitted": [*omitted, *outcome.values, *outcome.results],
            "seconds": CELLS_TIME * limits.seconds,
        }
        problem = _attempt(orders, files, limits, outcome, suspects)
        if problem is None:
            break
        omitted.append(outcome.step)
        if stops >= MOST_STOPS and outcome.place in labels:
            omitted += labels[labels.index(outcome.place) + 1 :]
            problem += ", and later cells were not run"
        outcome.obstacles[outcome.place] = problem
        if outcome.seconds > WHOLE_TIME * limits.seconds:
            break
    return outcome


def _attempt(
    job: dict[str, Any], files: list[Path], limits: Limits, outcome: Run, suspects: Suspects
) -> str | None:
    """Start a kernel in a scratch folder. Returns why it had to be stopped, if it did."""
    with TemporaryDirectory(prefix="bayeslab-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        (scratch / "work").mkdir()
        for file in files:
            shutil.copyfile(file, scratch / "work" / file.name)
        (scratch / JOB).write_text(json.dumps(job), encoding="ascii")
        (scratch / REPORT).touch()
        with (scratch / REPORT).open("rb", buffering=2**16) as report:
            guard = psutil.Popen(
                [
                    sys.executable,
                    "-m",
                    f"{_PACKAGE}.guard",
                    str(limits.megabytes * 2**20),
                ],
                cwd=scratch,
                env=_environment(scratch),
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            seen: set[psutil.Process] = set()
            try:
                problem = _watch(guard, report, limits, outcome, seen)
                if not problem and (asked := suspects(outcome)) and not outcome.obstacles:
                    with suppress(OSError):  # her code can spoil the folder
                        write_whole(scratch / SUSPECTS, json.dumps(asked).encode("ascii"))
                        _collect_trials(guard, report, limits, outcome, seen, set(asked))
                return problem
            finally:
                _end(guard, seen)


def _environment(scratch: Path) -> dict[str, str]:
    """Nothing of the instructor's but what Python needs to start."""
    home = scratch / "home"
    home.mkdir()
    for fonts in Path(matplotlib.get_cachedir()).glob("fontlist-*.json"):
        shutil.copy(fonts, home)  # finding the fonts again would take seconds
    places = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "IPYTHONDIR", "MPLCONFIGDIR")
    threads = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **({"PYTHONUSERBASE": site.getuserbase()} if site.ENABLE_USER_SITE else {}),
        **dict.fromkeys(places, str(home)),
        **dict.fromkeys(threads, "1"),
        "MPLBACKEND": f"module://{_PACKAGE}.plot_backend",
        "PIP_NO_INDEX": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
    }


def _watch(
    guard: psutil.Popen, report: BinaryIO, limits: Limits, outcome: Run, seen: set[psutil.Process]
) -> str | None:
    outcome.place = outcome.step = ""
    since = last = measured = time.monotonic()
    while not limits.cancelled.wait(0.02):
        now, alive = time.monotonic(), _is_alive(guard)
        outcome.seconds += now - last if outcome.place else 0
        last = now
        for kind, subject, content in new_events(report):
            if kind == "done":
                return None
            alive = alive and kind != "died"
            if kind == "step":
                since = since if subject == outcome.place else now
                outcome.place, outcome.step = subject[:100] or "a cell", str(content)
            elif kind in ("value", "results"):
                (outcome.values if kind == "value" else outcome.results)[subject] = content
            elif kind == "picture":
                outcome.pictures.setdefault(subject[:100], []).append(str(content))
            elif kind in ("error", "obstacle"):
                found = outcome.errors if kind == "error" else outcome.obstacles
                found.setdefault(subject[:100], str(content)[:300])
        if not outcome.place:
            if not alive or now - since > STARTUP_SECONDS:
                raise ChildProcessError(
                    f"A kernel did not start. Check that bayeslab is installed for "
                    f"{sys.executable}, and that --memory is a few hundred megabytes or more."
                )
            continue
        if not alive:
            return "the kernel died"
        if now - since > limits.seconds:
            return f"it ran for over {limits.seconds:g} s and was stopped"
        if outcome.seconds > WHOLE_TIME * limits.seconds:
            return "the notebook's time ran out"
        if os.fstat(report.fileno()).st_size > LARGEST_REPORT:
            return f"it sent over {LARGEST_REPORT // 2**20} MB of answers and was stopped"
        if now - measured > 0.1:
            measured = now
            if problem := _overuse(guard, limits, seen):
                return problem
    raise Cancelled


def _collect_trials(
    guard: psutil.Popen,
    report: BinaryIO,
    limits: Limits,
    outcome: Run,
    seen: set[psutil.Process],
    names: set[str],
) -> None:
    """Wait a little for the trials of some answers. If they break a limit, there are none."""
    deadline = time.monotonic() + min(limits.seconds, 1 + 2 * TRIAL_SECONDS * len(names))
    while names - outcome.trials.keys() and time.monotonic() < deadline:
        if limits.cancelled.wait(0.05):
            raise Cancelled
        for kind, subject, content in new_events(report):
            if kind == "trials" and subject in names:
                outcome.trials[subject] = content
        if _overuse(guard, limits, seen):
            return


def _is_alive(process: psutil.Process) -> bool:
    """Unlike `poll`, this leaves the process's number reserved until its group is ended."""
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _overuse(guard: psutil.Popen, limits: Limits, seen: set[psutil.Process]) -> str | None:
    family, memory = [guard], 0
    with suppress(psutil.Error):
        family += guard.children(recursive=True)
    seen.update(family[1:])
    for process in family:
        with suppress(psutil.Error):
            memory += process.memory_info().rss
    if memory > limits.megabytes * 2**20:
        return f"it used over {limits.megabytes} MB of memory and was stopped"
    if len(family) > MOST_PROCESSES:
        return f"it started over {MOST_PROCESSES} processes and was stopped"
    return None


def _end(guard: psutil.Popen, seen: set[psutil.Process]) -> None:
    """Let the guard clear up, then end whatever it could not."""
    end_descendants(guard)
    guard.stdin.close()
    if sys.platform != "win32":
        deadline = time.monotonic() + 5
        while _is_alive(guard) and time.monotonic() < deadline:
            time.sleep(0.002)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(guard.pid, signal.SIGKILL)
    for process in [guard, *seen]:
        with suppress(psutil.Error):
            process.kill()  # psutil refuses if the number has passed to another process
    guard.wait()
