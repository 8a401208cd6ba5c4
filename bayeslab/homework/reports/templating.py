"""The Jinja templates of every page, which escape all that they are given."""

from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from bayeslab.homework.marks.scores import shown
from bayeslab.workbook.feedback import as_html
from bayeslab.workbook.rendering import is_picture, markdown


def environment(*packages: str) -> Environment:
    """For the reports' templates, and those of any other `packages`."""
    loaders = [PackageLoader(name) for name in ("bayeslab.homework.reports", *packages)]
    found = Environment(
        loader=ChoiceLoader(loaders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    found.filters |= {
        "markdown": markdown,
        "message": lambda text: Markup(as_html(text)),
        "points": shown,
        "signed": lambda points: f"{'−' if points < 0 else '+'}{shown(abs(points))}",
        "sentence": lambda text: f"{text[:1].upper()}{text[1:]}.",
    }
    found.tests["picture"] = is_picture
    return found


_REPORTS = environment()


def render(template: str, **values: Any) -> str:
    """A report."""
    return _REPORTS.get_template(template).render(values)
