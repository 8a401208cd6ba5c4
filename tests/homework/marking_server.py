"""`bayeslab mark`, started as an instructor starts it."""

import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def marking(results, *options):
    """Its process, and the address that it printed."""
    command = [sys.executable, "-m", "bayeslab", "mark", str(results), "--no-launch", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, next(line for line in process.stdout if line.startswith("http")).strip()
        finally:
            process.kill()
