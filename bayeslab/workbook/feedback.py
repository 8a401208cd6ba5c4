"""What a check says, and how that looks in a notebook."""

import re
from dataclasses import dataclass
from enum import Enum
from html import escape


class Status(Enum):
    RIGHT = "Right."
    WRONG = "Not yet."
    ERROR = "Your code raised an error."
    BLANK = "Not attempted."


@dataclass(frozen=True)
class Step:
    """How a line of a derivation was read, and a `remark` on it. It has no `latex` if unread."""

    text: str
    latex: str
    remark: str = ""

    @property
    def at_fault(self) -> bool:
        return self.remark not in ("", "follows")


@dataclass(frozen=True)
class Verdict:
    """The outcome of a check. `mistake` is the position of the known mistake that it matched."""

    status: Status
    message: str
    mistake: int | None = None
    steps: tuple[Step, ...] = ()


# Translucent, so that the page's own text colour reads on them in light and dark themes.
_COLORS = {
    Status.RIGHT: "0, 158, 115",
    Status.WRONG: "230, 159, 0",
    Status.ERROR: "213, 94, 0",
    Status.BLANK: "128, 128, 128",
    None: "86, 180, 233",
}


def as_html(text: str) -> str:
    """Plain text as HTML in which only `backticks` and line ends mean anything."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)).replace("\n", "<br>")


def boxed(html: str, status: Status | None) -> str:
    """HTML in a box, whose colour shows the status."""
    color = _COLORS[status]
    style = (
        f"border-left: 4px solid rgb({color}); background-color: rgba({color}, 0.12); "
        "padding: 8px 12px; max-width: 720px"
    )
    return f'<div class="bayeslab-note tex2jax_ignore mathjax_ignore" style="{style}">{html}</div>'


def _steps_html(steps: tuple[Step, ...]) -> str:
    """A row for each step, with its formula left for the notebook to typeset."""
    rows = []
    for number, step in enumerate(steps, start=1):
        typed = f'<code class="tex2jax_ignore mathjax_ignore">{escape(step.text)}</code>'
        formula = f"$\\displaystyle {escape(step.latex)}$" if step.latex else typed
        remark = escape(step.remark)
        remark = f"<strong>✗ {remark}</strong>" if step.at_fault else remark and f"✓ {remark}"
        rows.append(
            '<div style="display: flex; flex-wrap: wrap; align-items: center; gap: 0 16px">'
            f'<span style="white-space: nowrap">Line {number}</span>'
            f'<div style="overflow-x: auto; padding: 6px 2px">{formula}</div>'
            f'<span style="white-space: nowrap">{remark}</span></div>'
        )
    style = "padding: 6px 16px"
    return f'<div class="bayeslab-steps" style="{style}">{"".join(rows)}</div>' * bool(rows)


@dataclass(frozen=True, repr=False)
class Note:
    """A box of feedback. `help` goes below it: HTML, and what plain text says in its place."""

    heading: str
    text: str
    status: Status | None = None
    help: tuple[str, str] | None = None
    steps: tuple[Step, ...] = ()

    def __repr__(self) -> str:
        lines = [f"{self.heading} {self.text}"]
        for number, step in enumerate(self.steps, start=1):
            lines.append(f"Line {number}: {step.text}" + f"  [{step.remark}]" * bool(step.remark))
        return "\n".join(lines + ([self.help[1]] if self.help else []))

    def _repr_html_(self) -> str:
        below = (
            f'<div style="padding: 6px 16px; max-width: 720px">{self.help[0]}</div>'
            if self.help
            else ""
        )
        box = boxed(f"<strong>{escape(self.heading)}</strong> {as_html(self.text)}", self.status)
        return f"{box}{_steps_html(self.steps)}{below}"


@dataclass(frozen=True, repr=False)
class Solution:
    """A worked solution, in Markdown."""

    markdown: str

    def __repr__(self) -> str:
        return self.markdown

    def _repr_markdown_(self) -> str:
        return self.markdown
