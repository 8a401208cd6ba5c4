"""The `bayeslab` command. Each subcommand imports what it needs when it runs."""

import argparse
import io
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bayeslab import __version__


def _start(arguments: argparse.Namespace) -> int:
    from bayeslab.workbook.launch import launch
    from bayeslab.workbook.progress.course import Course
    from bayeslab.workbook.sources import chapter_files
    from bayeslab.workbook.updating.folder import add_chapters, outdated_chapters, update_chapters

    folder, failed = arguments.folder, False
    added, kept = add_chapters(folder)
    if arguments.update:
        for path in added:
            print(f"{path.name}: added.")
        outcome = None
        for outcome in update_chapters(folder):
            print(outcome.text, flush=True)
            failed |= outcome.failed
        if not outcome:
            print(f"{folder}: every chapter is up to date.")
    else:
        print(f"{folder}: added {len(added)} chapter(s), left {len(kept)} as they were.")
        if kept and (outdated := outdated_chapters(folder)):
            print(
                f"{len(outdated)} chapter(s) differ from this release's. To bring them up to date, "
                "keeping your answers, add --update."
            )
    if arguments.no_launch:
        return int(failed)
    upcoming = Course.of_folder(folder).upcoming
    return launch(folder / chapter_files()[upcoming[0] if upcoming else 0].name)


def _progress(arguments: argparse.Namespace) -> int:
    from bayeslab.workbook.progress.course import Course

    print(Course.of_folder(arguments.folder))
    return 0


def _assign(arguments: argparse.Namespace) -> int:
    from bayeslab.homework.assigning.assign import assign, assign_chapter
    from bayeslab.homework.assigning.chapter import chapter_in

    if (number := chapter_in(arguments.source)) is not None:
        chapter = assign_chapter(number, arguments.out, arguments.core)
        print(f"Wrote {arguments.out}: {len(chapter.points)} exercises, for a point each.")
        print(f"There is no handout. Ask each student for her worked {chapter.name}.ipynb.")
        return 0
    if arguments.core:
        raise ValueError(
            f"--core is for a chapter of the workbook, and {arguments.source} is none."
        )
    files, doubts = assign(arguments.source, arguments.out, arguments.salt)
    for doubt in doubts:
        print(f"Warning: {doubt}", file=sys.stderr)
    print(f"Give students {' and '.join(map(str, files))}")
    print(
        f"Keep the rest of {arguments.out} private: it holds the solutions, and grading needs it."
    )
    return 0


def _key(arguments: argparse.Namespace) -> int:
    from bayeslab.homework.assigning.key import write_key

    write_key(arguments.assignment, arguments.student_id, arguments.out)
    print(f"Wrote {arguments.out}")
    return 0


def _grade(arguments: argparse.Namespace) -> int:
    from bayeslab.homework.execution.runner import Limits
    from bayeslab.homework.grade import grade

    places = arguments.assignment, arguments.submissions, arguments.out
    limits = Limits(arguments.timeout, arguments.memory)
    options = {name: vars(arguments)[name] for name in ("sandbox", "due", "late_penalty")}
    with _plain_warnings():
        print(*grade(*places, limits, arguments.roster, arguments.jobs, **options), sep="\n")
    return 0


def _export(arguments: argparse.Namespace) -> int:
    from bayeslab.homework.returning.export import export

    with _plain_warnings():
        print(
            *export(arguments.results, arguments.sheet, arguments.column, arguments.out), sep="\n"
        )
    return 0


def _gradescope(arguments: argparse.Namespace) -> int:
    from bayeslab.homework.gradescope.build import build

    with _plain_warnings():
        print(*build(arguments.assignment, arguments.roster, arguments.out), sep="\n")
    return 0


def _exam(arguments: argparse.Namespace) -> int:
    from bayeslab.exam.papers import catalogue, write_exam

    if arguments.list:
        print(*catalogue(arguments.chapters), sep="\n")
        return 0
    names = "versions", "minutes", "salt", "title", "note"
    options = {name: vars(arguments)[name] for name in names}
    print(*write_exam(arguments.chapters, arguments.problems, arguments.out, **options), sep="\n")
    return 0


def _mark(arguments: argparse.Namespace) -> int:
    from bayeslab.homework.marking_page.server import serve

    with _plain_warnings():
        serve(arguments.results, arguments.marker, arguments.port, not arguments.no_launch)
    return 0


@contextmanager
def _plain_warnings() -> Iterator[None]:
    """Print each warning once, as a sentence, without the line of code that raised it."""
    shown = set()

    def show(message: Warning | str, *_: object, **__: object) -> None:
        if str(message) not in shown:
            shown.add(str(message))
            print(f"Warning: {message}", file=sys.stderr)

    with warnings.catch_warnings():
        warnings.simplefilter("always", UserWarning)
        warnings.filterwarnings("ignore", module="joblib")  # of tasks that an interrupt cancels
        warnings.showwarning = show
        yield


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bayeslab", description="A workbook on Bayesian classification."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    start = commands.add_parser("start", help="write the student edition and open JupyterLab")
    start.add_argument("folder", metavar="DIR", type=Path, help="chapters already there are kept")
    start.add_argument("--no-launch", action="store_true", help="only write the chapters")
    start.add_argument(
        "--update", action="store_true", help="bring in corrected chapters, keeping your work"
    )
    start.set_defaults(run=_start)

    progress = commands.add_parser("progress", help="show how far you are, and where to go on")
    progress.add_argument("folder", metavar="DIR", type=Path, help="the folder from start")
    progress.set_defaults(run=_progress)

    assign = commands.add_parser("assign", help="make a handout, or give a chapter for credit")
    assign.add_argument(
        "source", metavar="SOURCE.ipynb", type=Path, help="homework with solutions, or a chapter"
    )
    assign.add_argument(
        "--out", metavar="ASSIGNMENT", type=Path, required=True, help="a new folder"
    )
    assign.add_argument("--salt", help="text that the numbers depend on (default: random)")
    assign.add_argument("--core", action="store_true", help="count a chapter's core exercises only")
    assign.set_defaults(run=_assign)

    key = commands.add_parser("key", help="write one student's solved notebook")
    key.add_argument("assignment", metavar="ASSIGNMENT", type=Path, help="the folder from assign")
    key.add_argument("student_id", metavar="STUDENT_ID")
    key.add_argument("--out", metavar="FILE.ipynb", type=Path, required=True, help="a new file")
    key.set_defaults(run=_key)

    grade = commands.add_parser("grade", help="grade a class, or carry on an earlier run")
    add = grade.add_argument
    add("assignment", metavar="ASSIGNMENT", type=Path, help="the folder from assign")
    add("submissions", metavar="SUBMISSIONS", type=Path, help="a folder or zip of notebooks")
    add("--out", metavar="RESULTS", type=Path, required=True, help="marks typed there are kept")
    add("--roster", metavar="FILE", type=Path, help="the class list, or a course system's export")
    add("--timeout", metavar="SECONDS", type=float, default=30, help="for a cell (default: 30)")
    add("--memory", metavar="MB", type=int, default=2048, help="for a notebook (default: 2048)")
    add("--jobs", metavar="N", type=int, help="notebooks at a time (default: one for each core)")
    add("--due", metavar="TIME", help='for Blackboard and Brightspace, as in "2027-03-14 17:00"')
    add("--late-penalty", metavar="RULE", help="such as 2, 10%% or 10%%/day; kept for later runs")
    add("--no-sandbox", dest="sandbox", action="store_false", help="run students' code as you")
    grade.set_defaults(run=_grade)

    mark = commands.add_parser("mark", help="open a page for all that needs a person")
    add = mark.add_argument
    add("results", metavar="RESULTS", type=Path, help="the folder from grade")
    add("--marker", metavar="NAME", help="whose decisions these are (default: your login name)")
    add("--port", metavar="N", type=int, default=0, help="on 127.0.0.1 (default: any free one)")
    add("--no-launch", action="store_true", help="only print the page's address")
    mark.set_defaults(run=_mark)

    export = commands.add_parser("export", help="write final marks for Canvas, Moodle or a table")
    add = export.add_argument
    add("results", metavar="RESULTS", type=Path, nargs="+", help="one or more folders from grade")
    add("--sheet", metavar="FILE", type=Path, help="Canvas's export, or Moodle's grading worksheet")
    add(
        "--column",
        metavar="TITLE",
        action="append",
        default=[],
        help="each assignment's Canvas title",
    )
    add("--out", metavar="DIR", type=Path, required=True, help="for grades.csv and feedback.zip")
    export.set_defaults(run=_export)

    gradescope = commands.add_parser("gradescope", help="build an autograder for Gradescope")
    add = gradescope.add_argument
    add("assignment", metavar="ASSIGNMENT", type=Path, help="the folder from assign")
    add("--roster", metavar="FILE", type=Path, help="with e-mail addresses, to check typed IDs")
    add("--out", metavar="FILE.zip", type=Path, required=True, help="to upload; it has the answers")
    gradescope.set_defaults(run=_gradescope)

    exam = commands.add_parser("exam", help="write versions of a paper exam, with their keys")
    add = exam.add_argument
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    add("--chapters", metavar="LIST", **several, help="to draw problems from, such as 1-4,7")
    add("--problems", metavar="NAMES", **several, help="to include; alone, these and no others")
    add("--versions", metavar="N", type=int, default=1, help="with other numbers (default: 1)")
    add("--minutes", metavar="N", type=int, help="the length (default: about 60)")
    add("--salt", metavar="TEXT", help="text that the draws depend on (default: random)")
    add("--title", metavar="TEXT", default="Bayesian classification", help="on the first page")
    add("--note", metavar="TEXT", default="", help="below the title: the date, or what is allowed")
    result = exam.add_mutually_exclusive_group(required=True)
    result.add_argument("--out", metavar="DIR", type=Path, help="a new folder")
    result.add_argument("--list", action="store_true", help="only show the problems' names")
    exam.set_defaults(run=_exam)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a subcommand. A problem that the user can fix is one message, not a traceback."""
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a pipe cannot take every name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(arguments.run(arguments))
    except (ValueError, OSError) as error:
        print(f"bayeslab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nInterrupted. Run the same command again to carry on.", file=sys.stderr)
        return 130
