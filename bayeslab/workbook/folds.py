"""Text that opens with a click. It needs no kernel, so it works in a notebook just reopened."""

import re
from collections.abc import Sequence
from html import escape

from bayeslab.workbook.feedback import as_html

_SPOILER = re.compile(r"# Run this cell when you have tried exercise (\d+\.(?:\d+|[A-Z]))\b")


def fold(label: str, content: str, ruled: bool = True) -> str:
    """HTML under a label. A rule beside it shows where it ends."""
    style = ' style="border-left: 2px solid rgba(128, 128, 128, 0.5); padding-left: 10px"' * ruled
    summary = f'<summary style="cursor: pointer"><strong>{escape(label)}</strong></summary>'
    return f'<details class="bayeslab-fold"{style}>{summary}{content}</details>'


def folded_text(markdown: str, number: str) -> str:
    """A Markdown cell that discusses an exercise, folded."""
    label = f"Discussion: click here when you have tried exercise {number}"
    return fold(label, f"\n\n{markdown}\n\n")


def result_label(number: str) -> str:
    """What stands over the folded output of a cell that discusses an exercise."""
    return f"Result: click here when you have tried exercise {number}"


def spoiler_line(number: str) -> str:
    """The first line of a code cell that discusses an exercise: all that shows while it is shut."""
    return f"# Run this cell when you have tried exercise {number}, since it shows the answer."


def spoiled_exercise(source: str) -> str | None:
    """The number of the exercise that a cell's first line names."""
    return found[1] if (found := _SPOILER.match(source)) else None


def hints_then_solution(hints: Sequence[str], solution: str) -> str:
    """The hints, the last of which holds the worked solution."""
    return hint_folds(hints, fold("Worked solution", _rendered(solution), ruled=False))


def hint_folds(hints: Sequence[str], html: str = "") -> str:
    """A fold for each hint, which holds the next one. The last holds `html`."""
    for count, hint in reversed(list(enumerate(hints, start=1))):
        text = f'<p class="tex2jax_ignore mathjax_ignore" style="margin: 4px 0">{as_html(hint)}</p>'
        html = fold(f"Hint {count} of {len(hints)}", text + html, ruled=False)
    return html


def _rendered(markdown: str) -> str:
    """Markdown as HTML, with its formulas left for the notebook to typeset."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def formula(tex: str, options: dict[str, bool]) -> str:
        dollars = "$$" if options["display_mode"] else "$"
        return dollars + escape(tex) + dollars

    parser = MarkdownIt().enable("table")
    html = parser.use(dollarmath_plugin, double_inline=True, renderer=formula).render(markdown)
    return str(html).replace("<pre>", '<pre style="margin: 8px 0; word-break: normal">')
