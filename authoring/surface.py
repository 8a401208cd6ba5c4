"""The names that programs and readers' notebooks rely on: python -m authoring.surface.

The command adds today's names to tests/released.txt, and never takes one away.
"""

import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from bayeslab.workbook.chapter import Chapter
from bayeslab.workbook.practice.session import Practice
from bayeslab.workbook.problems.catalogue import recipes
from bayeslab.workbook.sources import chapter_files
from bayeslab.workbook.tutor import exercises_of

RELEASED = Path(__file__).parents[1] / "tests" / "released.txt"
PACKAGES = ["", ".data", ".plots", ".workbook", ".workbook.project", ".homework"]


def surface() -> set[str]:
    """A line for each public name, parameter, exercise variable and problem."""
    lines = set(_described("lab", Chapter, call=False))
    lines.update(_described("lab.practice()", Practice, call=False))
    lines.update(f"problem {name}" for name in recipes())
    for suffix in PACKAGES:
        package = import_module(f"bayeslab{suffix}")
        for name in package.__all__:
            lines.update(_described(f"bl{suffix}.{name}", getattr(package, name)))
    for number, path in chapter_files().items():
        for name, exercise in exercises_of(number).items():
            lines.update(f"exercise {path.stem} {name} {v}" for v in exercise.variables)
        for name in re.findall(r"\bfigures\.(\w+)", path.read_text(encoding="utf-8")):
            figures = import_module(f"bayeslab.workbook.figures.ch{number:02}")
            lines.update(_described(f"figures.ch{number:02}.{name}", getattr(figures, name)))
    return lines


def _described(name: str, thing: Any, call: bool = True) -> Iterator[str]:
    yield name
    if call and (inspect.isfunction(thing) or inspect.isclass(thing) or inspect.ismethod(thing)):
        parameters = [p for p in inspect.signature(thing).parameters.values() if p.name != "self"]
        for position, p in enumerate(parameters):
            place = "" if p.kind in (p.KEYWORD_ONLY, p.VAR_KEYWORD) else f"{position}: "
            yield f"{name}({place}{p.name}{'' if p.default is p.empty else '='})"
    if inspect.isclass(thing) and not name.startswith("bl.workbook."):
        own = [base for base in thing.__mro__ if base.__module__.startswith("bayeslab")]
        for member in {
            m for base in own for m in vars(base) if not re.match("_|set_.*_request", m)
        }:
            yield from _described(f"{name}.{member}", getattr(thing, member))


def released() -> set[str]:
    """The recorded lines."""
    return set(RELEASED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    RELEASED.write_text("\n".join(sorted(released() | surface())) + "\n", encoding="utf-8")
