"""`bayeslab assign` and `bayeslab key`."""

import re
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat.v4 import new_code_cell

from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.assigning.handout import handout, solved
from bayeslab.homework.assigning.source import SAMPLE_IDS, Source
from bayeslab.homework.execution.runner import Limits
from bayeslab.homework.intake.submission import read_submission
from bayeslab.homework.judging.notebook import mark
from bayeslab.homework.student.draws import canonical_id
from bayeslab.workbook.exercise import Function


def assign(notebook: Path, folder: Path, salt: str | None = None) -> tuple[Path, list[str]]:
    """Check an assignment and freeze it. Returns the handout's path, and any warnings."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ValueError(
            f"{folder} already exists, and grading a handout needs the folder it came from. "
            "Name a new folder."
        )
    if salt is not None and not re.fullmatch(r"[ -~]{1,64}", salt):
        raise ValueError("A salt is 1 to 64 ASCII characters, such as autumn-2027.")
    source = Source.read(notebook, notebook.stem, salt or secrets.token_hex(6))
    variants = {student_id: source.solve(student_id) for student_id in SAMPLE_IDS}
    if len({tuple((q.name, q.points) for q in v.questions) for v in variants.values()}) > 1:
        raise ValueError("The questions' names or points differ between students. Fix them.")
    issued = handout(source, list(variants.values()))
    assignment = Assignment.of(source, issued)
    _rehearse(assignment)
    confusions = {c: student_id for student_id, v in variants.items() for c in v.confusions()}
    warnings = [f"For the ID {student_id}, {c}." for c, student_id in confusions.items()]
    return assignment.save(folder, issued), warnings


def _rehearse(assignment: Assignment) -> None:
    """Grade a key as a student's work, in a kernel, where it must earn full marks."""
    text = nbformat.writes(solved(assignment.source, SAMPLE_IDS[0]))
    result = mark(assignment, read_submission(text.encode("utf-8")), Limits())
    lost = [f"{name}: {m.message}" for name, m in result.marks.items() if not m.points]
    if lost or result.review:
        raise ValueError(
            "Handed in as a student's work, the solution does not earn full marks. It must need "
            "no other file, and its answers must be numbers, text, arrays, lists, sets or dicts. "
            + " ".join([*result.review, *result.notes, *lost])
        )


def write_key(folder: Path, student_id: str, target: Path) -> None:
    """Write one student's solved notebook, with its outputs."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient

    if not canonical_id(student_id):
        raise ValueError("The student ID is empty. Give the ID as the student typed it.")
    if target.exists():
        raise ValueError(f"{target} already exists. Name a new file.")
    source = Assignment.load(folder).source
    exercises = source.solve(student_id).exercises
    notebook = solved(source, student_id.strip())
    values = [name for e in exercises if not isinstance(e, Function) for name in e.variables]
    listing = "\n".join(f'print("{name} =", {name})' for name in values)
    notebook.cells.append(new_code_cell(f"# This student's answers\n{listing}", id="answers"))
    this_python = KernelSpecManager(kernel_dirs=[])
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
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
