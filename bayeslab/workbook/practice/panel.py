"""The boxes and buttons of a practice problem."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from markupsafe import escape

from bayeslab._display import widget_view
from bayeslab.workbook.feedback import Status, boxed
from bayeslab.workbook.folds import fold
from bayeslab.workbook.problems import pages
from bayeslab.workbook.problems.problem import COUNT, NODES, OPTION, Part
from bayeslab.workbook.progress.mastery import HELPED

if TYPE_CHECKING:
    from bayeslab.workbook.practice.session import Round

_PROMPTS = {COUNT: "a whole number", NODES: "letters, such as A, C"}
_MOMENT = 1.0  # in seconds
_CONTROLS = """
.bayeslab-practice .widget-html-content { font-size: var(--jp-content-font-size1, 14px) }
.bayeslab-practice .widget-html-content { min-width: 0 }
.bayeslab-practice .widget-vbox, .bayeslab-practice .widget-html { flex: none; overflow: visible }
.bayeslab-practice .widget-inline-hbox > .widget-label { width: 1.8em; text-align: left }
.bayeslab-practice .widget-toggle-button { width: auto; min-width: 5em }
"""


class Panel:
    """One widget for a whole run. `another` is called for the next problem, and calls `show`."""

    def __init__(self, first: Round, another: Callable[[], object]) -> None:
        actions = {
            "Check": self._check,
            "Hint": self._hint,
            "Solution": self._solve,
            "Another": another,
        }
        buttons = [widgets.Button(description=label, layout={"width": "7em"}) for label in actions]
        for button, action in zip(buttons, actions.values(), strict=True):
            button.on_click(lambda _, action=action: action())
        buttons[0].button_style = "primary"
        self._buttons = widgets.HBox(buttons, layout={"flex_flow": "row wrap", "margin": "8px 0"})
        self._top, self._outlook, self._solution = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self._parts = widgets.VBox()
        self._box = widgets.VBox(
            [self._top, self._parts, self._buttons, self._outlook, self._solution]
        )
        self._box.add_class("bayeslab-practice")
        self._rows: dict[str, _Row] = {}
        self.show(first)

    @property
    def view(self) -> dict[str, Any]:
        return widget_view(self._box)

    def show(self, current: Round) -> None:
        """Put a new problem in place of the last."""
        self._round, problem, old = current, current.problem, self._rows
        again = " · you missed this one last time" * bool(current.before.misses)
        heading = (
            f"<p><strong>{escape(problem.title)}</strong> (chapter {problem.chapter:02}{again})</p>"
        )
        table = fold("Normal table", pages.normal_table()) if problem.needs_table else ""
        style = f"<style>{pages.STYLE}{_CONTROLS}</style>"
        self._top.value = style + _styled(heading, pages.story(problem), table)
        self._rows = {part.letter: _Row(part, self._check) for part in problem.parts}
        self._solution.value = ""
        self._say("Work on paper, and give at least three digits. You may type a calculation.")
        self._parts.children = [widget for row in self._rows.values() for widget in row.widgets]
        for row in old.values():
            row.close()

    def _say(self, text: str) -> None:
        self._outlook.value = _styled(
            f'<p role="status">{escape(text)} {escape(self._round.status)}</p>'
        )

    def _check(self) -> None:
        verdicts, outlook = self._round.check({k: row.entry.value for k, row in self._rows.items()})
        for letter, row in self._rows.items():
            row.verdict.value = ""
            if verdict := verdicts.get(letter):
                word = f"**{verdict.status.value}** " * (verdict.status is not Status.BLANK)
                row.verdict.value = _styled(
                    boxed(pages.inline(word + verdict.message), verdict.status)
                )
        self._say(outlook)

    def _hint(self) -> None:
        part = self._round.hint()
        self._rows[part.letter].hint.value = _styled(
            boxed(pages.inline(f"**Hint.** {part.hint}"), None)
        )

    def _solve(self) -> None:
        self._round.record(HELPED)
        self._say("When you have read the solution, click Another.")
        self._solution.value = _styled(
            *(
                f"<p>{pages.inline(f'**({part.letter})** The answer is {part.answer}.')}</p>"
                + "".join(f"<div>{line}</div>" for line in pages.working(part))
                for part in self._round.problem.parts
            )
        )


class _Row:
    """A part's question, its box or options, and what the tutor has said of it."""

    def __init__(self, part: Part, submit: Callable[[], None]) -> None:
        label, self._submit, self._entered = f"({part.letter})", submit, -_MOMENT
        if part.kind == OPTION:
            self.entry = widgets.ToggleButtons(options=part.options, value=None, description=label)
        else:
            self.entry = widgets.Text(
                placeholder=_PROMPTS.get(part.kind, "a number"),
                description=label,
                continuous_update=False,  # or else a check could overtake her last digits
                layout={"max_width": "98%"},
            )
            self.entry.on_msg(self._note_enter)
        self.hint, self.verdict = widgets.HTML(), widgets.HTML()
        self.entry.observe(self._changed, "value")
        question = widgets.HTML(_styled(f"<p>{pages.inline(f'**{label}** {part.question}')}</p>"))
        self.widgets = [question, self.entry, self.verdict, self.hint]

    def _note_enter(self, _: Any, sent: Any, __: Any) -> None:
        """A text box reports the Enter key just before its new value."""
        if sent == {"event": "submit"}:
            self._entered = time.monotonic()

    def _changed(self, _: Any) -> None:
        self.verdict.value = ""
        if time.monotonic() - self._entered < _MOMENT:
            self._submit()

    def close(self) -> None:
        for widget in self.widgets:
            for piece in (widget.layout, widget.style, widget):
                piece.close()


def _styled(*pieces: str) -> str:
    return f'<div class="bayeslab-problem tex2jax_ignore mathjax_ignore">{"".join(pieces)}</div>'
