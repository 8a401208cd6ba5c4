"""Writing each version's paper and key, as single files that load nothing."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from bayeslab import __version__
from bayeslab._files import write_whole
from bayeslab._messages import listed
from bayeslab.exam.plan import Exam, minutes_for, plan
from bayeslab.workbook.problems import pages
from bayeslab.workbook.problems.catalogue import chosen

_TEMPLATES = Environment(
    loader=PackageLoader("bayeslab.exam"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def write_exam(
    chapters: Sequence[str],
    problems: Sequence[str],
    folder: Path,
    *,
    versions: int,
    minutes: int | None,
    salt: str | None,
    title: str,
    note: str,
) -> list[str]:
    """Write the files into a new folder, and return the lines of a report."""
    if not chapters and not problems:
        raise ValueError("Name the chapters, as in --chapters 1-4, or give --problems from --list.")
    required, pool = (chosen(wishes) if wishes else [] for wishes in (problems, chapters))
    if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
        raise ValueError(
            f"{folder} is in use, and may hold the key to a printed exam. Name a new folder."
        )
    exam = plan(required, pool, versions, minutes, salt)
    options = {"versions": versions, "minutes": exam.minutes, "title": title, "note": note}
    shared = {"exam": exam, "title": title, "note": note, "pages": pages}
    files = {
        folder / f"{kind}-{letter}.html": _TEMPLATES.get_template(f"{kind}.html").render(
            shared, letter=letter
        )
        for letter in exam.versions
        for kind in ("exam", "key")
    }
    files[folder / "salt.txt"] = _recipe(exam, options)
    for path, text in files.items():
        write_whole(path, text)
    return [*_report(exam, folder), *_doubts(exam, {recipe.chapter for recipe in pool})]


def _recipe(exam: Exam, options: Mapping[str, object]) -> str:
    """It is in no key, so that one key can be published without giving away the others."""
    problems = ",".join(problem.name for problem in exam.first)
    given = {"problems": problems, **options, "salt": exam.salt}
    words = " ".join(
        f"--{name}={shlex.quote(str(value))}" for name, value in given.items() if value
    )
    return (
        f"Keep this private. With bayeslab {__version__}, it writes the same files again:\n\n"
        f"bayeslab exam {words} --out DIR\n"
    )


def _report(exam: Exam, folder: Path) -> list[str]:
    last = f" to exam-{[*exam.versions][-1]}.html" * (len(exam.versions) > 1)
    return [
        *(
            f"{number:2}. {one.name:22} chapter {one.chapter:02}, {one.points} points, "
            f"about {minutes_for(one)} minutes"
            for number, one in enumerate(exam.first, start=1)
        ),
        f"{sum(problem.points for problem in exam.first)} points, in {exam.minutes} minutes.",
        f"Wrote exam-A.html{last} into {folder}, with a key for each. Print them from a browser.",
        f"Keep salt.txt private, since it gives every key. The salt is {exam.salt}",
    ]


def _doubts(exam: Exam, chapters: set[int]) -> Iterator[str]:
    if missing := sorted(chapters - {problem.chapter for problem in exam.first}):
        yield (
            f"Warning: There was no time for chapter(s) {listed(missing, 16)}. "
            "Raise --minutes, or choose --problems."
        )
    if not 0.75 * exam.minutes <= exam.needed_minutes <= exam.minutes:
        yield (
            f"Warning: These problems take about {exam.needed_minutes} minutes, and the papers "
            f"allow {exam.minutes}. Change --minutes, or the problems."
        )


def catalogue(chapters: Sequence[str]) -> list[str]:
    """A line for each problem of these chapters, or of all."""
    return [f"{r.chapter:02}  {r.name:22} {r.title}" for r in chosen(chapters or ["all"])]
