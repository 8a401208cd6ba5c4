"""`bayeslab assign`: check an instructor's notebook, and freeze it with its handout."""

import shutil
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from bayeslab.homework.assigning.chapter import AssignedChapter
from bayeslab.homework.assigning.data_files import declared_files, only_shipped_files
from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.assigning.handout import handout, roles_and_texts, solved
from bayeslab.homework.assigning.scheme import confusions, require_sound_scheme
from bayeslab.homework.assigning.source import SAMPLE_IDS, Source, Variant
from bayeslab.homework.execution.runner import Limits
from bayeslab.homework.intake.submission import read_submission
from bayeslab.homework.judging.notebook import mark
from bayeslab.workbook.draws import usable_salt


def assign(notebook: Path, folder: Path, salt: str | None = None) -> tuple[list[Path], list[str]]:
    """Check an assignment and freeze it. Returns the files for students, and any warnings."""
    _require_new(folder)
    source = Source.read(notebook, notebook.stem, usable_salt(salt))
    source = replace(source, files=declared_files(source.code("questions"), notebook.parent))
    variants = _solved_as_a_student_would(source)
    issued = handout(source, list(variants.values()))
    assignment = Assignment(source, roles_and_texts(issued.cells))
    _rehearse(assignment)
    confused = {c: student_id for student_id, v in variants.items() for c in confusions(v)}
    assignment.save(folder)
    target = folder / "handout" / f"{source.name}.ipynb"
    target.parent.mkdir()
    target.write_text(nbformat.writes(issued) + "\n", encoding="utf-8", newline="\n")
    assignment.copy_files(target.parent)
    files = [target, *(target.with_name(file.name) for file in source.files)]
    return files, [f"For the ID {student_id}, {c}." for c, student_id in confused.items()]


def assign_chapter(number: int, folder: Path, only_core: bool) -> AssignedChapter:
    """Fix which of a chapter's exercises count, and for how much."""
    _require_new(folder)
    chapter = AssignedChapter.whole(number, only_core)
    chapter.save(folder)
    return chapter


def _require_new(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ValueError(
            f"{folder} already exists, and grading a handout needs the folder it came from. "
            "Name a new folder."
        )


def _solved_as_a_student_would(source: Source) -> dict[str, Variant]:
    """For each sample ID, in a folder that holds the shipped files and no others."""
    with TemporaryDirectory() as scratch, chdir(scratch):
        alone = replace(source, files=[Path(shutil.copy(file, scratch)) for file in source.files])
        with only_shipped_files(source.code()):
            alone.solve(SAMPLE_IDS[0], with_figures=True)
        variants = {student_id: alone.solve(student_id) for student_id in SAMPLE_IDS}
    if len({tuple((q.name, q.points) for q in v.questions) for v in variants.values()}) > 1:
        raise ValueError("The questions' names or points differ between students. Fix them.")
    for variant in variants.values():
        require_sound_scheme(variant)
    return variants


def _rehearse(assignment: Assignment) -> None:
    """Grade a key as a student's work, in a kernel, where it must earn full marks."""
    text = nbformat.writes(solved(assignment.source, SAMPLE_IDS[0]))
    result, _ = mark(assignment, read_submission(text.encode("utf-8")), Limits())
    lost = [f"{name}: {m.message}" for name, m in result.marks.items() if m.status != "RIGHT"]
    if lost or result.review:
        raise ValueError(
            "Handed in as a student's work, the solution does not earn full marks. Its answers "
            "must be numbers, text, arrays, lists, sets or dicts. "
            + " ".join([*result.review, *result.notes, *lost])
        )
