"""Graders' kernels that need not import the libraries, for tests of the marks alone."""

from contextlib import contextmanager

import psutil
import pytest

from bayeslab.homework.execution import kernel, runner
from bayeslab.homework.execution.kernel_process import KernelProcess, environment
from tests.forked_kernels import CAN_FORK, Fork


class ForkedKernel(KernelProcess):
    """The grader's own kernel and limits, without the sandbox and the guard."""

    def __init__(self, scratch, megabytes, isolation):
        self._fork = Fork(kernel.main, [str(megabytes * 2**20)], scratch, environment(scratch))
        self._guard, self._seen = psutil.Process(self._fork.pid), set()

    def failure_to_start(self):
        return ChildProcessError("A forked kernel did not start.")

    def end(self):
        self._fork.kill()
        self._fork.wait()


@contextmanager
def quick_kernels():
    with pytest.MonkeyPatch.context() as patch:
        if CAN_FORK:
            patch.setattr(runner, "KernelProcess", ForkedKernel)
        yield
