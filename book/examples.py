"""Give each docstring's example the imports that it needs, so that it runs as copied.

As a test, an example sees all the names of its module. A reader's notebook does not.
"""

import ast
import doctest
from collections import defaultdict
from typing import Any

from sphinx.application import Sphinx

import bayeslab as bl

_LIBRARIES = {"np": "numpy", "pd": "pandas"}
_HOMES = {name: part.__name__ for part in (bl.plots, bl.data, bl) for name in part.__all__}


def imports_for(code: str) -> list[str]:
    """The lines that import what this code uses and does not define."""
    used, defined = set(), set()
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Name):
            (used if isinstance(node.ctx, ast.Load) else defined).add(node.id)
        elif isinstance(node, ast.alias):
            defined.add(node.asname or node.name)
    lines, ours = [], defaultdict(list)
    for name in sorted(used - defined):
        if name in _LIBRARIES:
            lines.append(f"import {_LIBRARIES[name]} as {name}")
        elif name in _HOMES:
            ours[_HOMES[name]].append(name)
    return lines + [f"from {home} import {', '.join(ours[home])}" for home in sorted(ours)]


def add_imports(app: Sphinx, what: str, name: str, obj: Any, _: Any, lines: list[str]) -> None:
    if examples := doctest.DocTestParser().get_examples("\n".join(lines)):
        first, needed = examples[0], imports_for("".join(one.source for one in examples))
        lines[first.lineno : first.lineno] = [f"{' ' * first.indent}>>> {line}" for line in needed]


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", add_imports)
