"""Kernels that are forked from a process which has already imported the libraries.

Each is still a new process, with its own folder and environment, that has run no cell and has
not imported the chapters' code. The browser's and the wheel's tests start theirs in the usual way.
"""

import gc
import multiprocessing
import os
import runpy
import sys
from threading import Thread

CAN_FORK = sys.platform == "linux"  # elsewhere it is unsafe, or impossible
INLINE = "module://matplotlib_inline.backend_inline"
LIBRARIES = [
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "ipywidgets",
    "bs4",
    "latex2mathml.converter",
    "markdown_it",
    "matplotlib.pyplot",
    "matplotlib.backends.backend_agg",
    "pandas",
    "scipy.optimize.elementwise",
    "scipy.stats",
    "sklearn.datasets",
    "sklearn.linear_model",
    "sklearn.metrics",
    "sklearn.model_selection",
    "sklearn.neighbors",
    "sklearn.pipeline",
    "sympy",
]


def use_for_jupyter(monkeypatch):
    """Have jupyter_client, and so nbval and nbclient, fork the kernels of this Python."""
    from jupyter_client.provisioning import local_provisioner

    usual = local_provisioner.launch_kernel

    def launch(command, **options):
        if command[:3] != [sys.executable, "-m", "ipykernel_launcher"]:
            return usual(command, **options)
        return Fork(_jupyter, command[3:], options.get("cwd"), options.get("env"))

    monkeypatch.setattr(local_provisioner, "launch_kernel", launch)


class Fork:
    """Runs `main` with these `arguments` in sys.argv. It is as much of a `Popen` as is used."""

    stdin = stdout = stderr = None

    def __init__(self, main, arguments, folder, variables):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(LIBRARIES)
        ready, tell = context.Pipe(duplex=False)
        job = main, arguments, folder or os.getcwd(), dict(variables or os.environ), tell
        self._process = context.Process(target=_start, args=job, daemon=True)
        with ready, tell:
            self._process.start()
            tell.close()
            ready.recv()  # until it leads its own group, a signal for it would reach pytest
        self.pid = self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self):
        self._process.join()
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)


def _start(main, arguments, folder, variables, tell):
    import matplotlib

    os.setsid()
    tell.send(None)
    gc.freeze()  # a search for garbage would copy all the memory that is shared
    gc.set_threshold(20_000)
    Thread(target=_end_with_pytest, daemon=True).start()
    multiprocessing.current_process().daemon = False  # a cell may start processes
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    sys.argv[1:] = arguments
    # Matplotlib reads this only on import.
    matplotlib.rcParams["backend"] = variables.get("MPLBACKEND") or INLINE
    main()


def _end_with_pytest():
    multiprocessing.parent_process().join()
    os._exit(1)


def _jupyter():
    import matplotlib.pyplot as plt
    import pandas as pd

    pd.set_option("display.max_columns", 20)  # its choice when it is imported in a kernel
    # After a cell, pyplot draws each figure unseen, just before it is drawn again to be shown.
    plt.draw_all = lambda force=False: None
    runpy.run_module("ipykernel_launcher", run_name="__main__", alter_sys=True)
