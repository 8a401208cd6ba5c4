"""Run by IPython as it starts. In a folder of bayeslab's chapters, it loads their extension.

Then a cell that is run before the chapter's first cell can say what to run.
In any other folder this does nothing.
"""


def _load_bayeslab():
    from pathlib import Path

    from IPython import get_ipython

    shell = get_ipython()
    if hasattr(shell, "kernel") and Path("00_start_here.ipynb").is_file():
        shell.extension_manager.load_extension("bayeslab.workbook.sitting")


_load_bayeslab()
del _load_bayeslab
