"""The process that starts a student's kernel and outlives it. It is run with `python -m`.

It sets the limits that the operating system offers. When the grader closes its input, or is
itself killed, it ends the kernel and all that the kernel started. Windows cannot fork, so there
this process is the kernel, and the grader alone watches it.
"""

import os
import sys
import threading
from contextlib import suppress

import psutil

from bayeslab.homework.execution.protocol import Report

LARGEST_FILE = 100 * 2**20
_ADOPT_ORPHANS = 36  # PR_SET_CHILD_SUBREAPER


def end_descendants(process: psutil.Process) -> None:
    """Kill all that a process started, and what those start meanwhile."""
    ended: set[psutil.Process] = set()
    with suppress(psutil.Error):
        while found := set(process.children(recursive=True)) - ended:
            for child in found:
                with suppress(psutil.Error):
                    child.kill()
            ended |= found


def _run_kernel(report: Report) -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    from bayeslab.homework.execution.kernel import work

    work(report)


def main() -> None:
    report = Report()
    if sys.platform == "win32":
        _run_kernel(report)
        return
    import ctypes
    import resource

    if sys.platform == "linux":  # so that a daemon remains a descendant
        ctypes.CDLL(None).prctl(_ADOPT_ORPHANS, 1, 0, 0, 0)
    kernel = os.fork()
    if kernel == 0:
        for limit, value in [
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_FSIZE, LARGEST_FILE),
            (resource.RLIMIT_DATA, 2 * int(sys.argv[1])),  # for a flood too quick to be watched
        ]:
            with suppress(ValueError, OSError):  # refused, or already lower
                resource.setrlimit(limit, (value, value))
        try:
            _run_kernel(report)
        finally:
            os._exit(1)

    def announce_death() -> None:
        with suppress(ChildProcessError):
            os.waitpid(kernel, 0)
        report.send("died")

    threading.Thread(target=announce_death, daemon=True).start()
    os.read(0, 1)
    end_descendants(psutil.Process())
    with suppress(ChildProcessError):
        while True:
            os.wait()
    os._exit(0)


if __name__ == "__main__":
    main()
