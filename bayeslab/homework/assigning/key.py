"""`bayeslab key`: one student's solved notebook."""

import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.assigning.handout import solved
from bayeslab.homework.student.ids import canonical_id
from bayeslab.workbook.exercise import Function


def write_key(folder: Path, student_id: str, target: Path) -> None:
    """Write one student's solved notebook, with its outputs."""
    if not canonical_id(student_id):
        raise ValueError("The student ID is empty. Give the ID as the student typed it.")
    if target.exists():
        raise ValueError(f"{target} already exists. Name a new file.")
    assignment = Assignment.load(folder)
    source = assignment.source
    exercises = source.solve(student_id).exercises
    notebook = solved(source, student_id.strip())
    values = [name for e in exercises if not isinstance(e, Function) for name in e.variables]
    listing = "\n".join(f'print("{name} =", {name})' for name in values)
    notebook.cells.append(new_code_cell(f"# This student's answers\n{listing}", id="answers"))
    this_python = KernelSpecManager(kernel_dirs=[])
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Proactor event loop")  # ZeroMQ's, on Windows; harmless
        assignment.copy_files(Path(scratch))
        NotebookClient(
            notebook,
            AsyncKernelManager(kernel_spec_manager=this_python),
            allow_errors=True,
            record_timing=False,
            extra_arguments=["--log-level=ERROR"],
            resources={"metadata": {"path": scratch}},
        ).execute(cleanup_kc=True)
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("x", encoding="utf-8") as file:
        file.write(nbformat.writes(notebook) + "\n")
