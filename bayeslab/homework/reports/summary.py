"""The class summary: how the class did, and what is left for the instructor to do."""

import math
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from io import BytesIO
from statistics import mean, median
from textwrap import shorten

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bayeslab.homework.judging.notebook import Mark, Result
from bayeslab.homework.marks.ownership import Row
from bayeslab.homework.reports.gradebook import Cells, number
from bayeslab.homework.reports.markup import page, table
from bayeslab.plots.style import BLUE, GREEN, ORANGE, RED
from bayeslab.workbook.feedback import as_html

MOST_MISCONCEPTIONS = 15
_OUTCOMES = {
    "right": GREEN,
    "known mistake": ORANGE,
    "other wrong answer": RED,
    "error": "#555555",
    "blank": "#cccccc",
}


@dataclass(frozen=True)
class Summary:
    """`lines` are the gradebook's, and `pages` has the name of each file's feedback page."""

    assignment: str
    rows: Sequence[Row]
    lines: Sequence[Cells]
    points: Mapping[str, float]
    titles: Mapping[str, str]
    pages: Mapping[str, str]
    left_out: Sequence[str]

    def html(self) -> str:
        """The page."""
        sections = {
            "To review": self._review(),
            "Scores": self._scores(),
            "Questions": self._questions(),
            "Misconceptions": self._misconceptions(),
            "Written answers": self._written(),
            "Missing and left out": self._absent(),
        }
        bodies = {name: text for name, parts in sections.items() if (text := "\n".join(parts))}
        links = "".join(f'<a href="#s{i}">{name}</a>' for i, name in enumerate(bodies))
        parts = [f'<h2 id="s{i}">{name}</h2>\n{bodies[name]}' for i, name in enumerate(bodies)]
        top = [f"<p>{escape(tally(self.lines))}</p>", f"<nav>{links}</nav>"]
        return page(f"{self.assignment}: class summary", [*top, *parts])

    def _counting(self) -> list[tuple[Row, Result]]:
        return [(r, r.work.result) for r in self.rows if r.work and not r.superseded_by]

    def _marks(self, name: str) -> list[Mark]:
        return [result.marks[name] for _, result in self._counting() if name in result.marks]

    def _who(self, line: Cells) -> str:
        text = escape(f"{line.get('student_id') or 'no ID'} {line.get('name', '')}".strip())
        target = self.pages.get(line.get("file", ""))
        return f'<a href="feedback/{escape(target)}">{text}</a>' if target else text

    def _review(self) -> Iterator[str]:
        rows = [
            [self._who(line), escape(line.get("file", "")), escape(line["status"][8:])]
            for line in self.lines
            if line.get("status", "").startswith("review")
        ]
        yield table(["Student", "File", "Reason"], rows) if rows else "<p>Nothing.</p>"

    def _scores(self) -> Iterator[str]:
        found = (number(row.cells["total"]) for row, _ in self._counting())
        if not (totals := [total for total in found if total is not None]):
            return
        out_of = sum(self.points.values())
        facts = (
            f"Of {out_of:g} points, the median is {median(totals):g} and the mean "
            f"{mean(totals):.1f}. The {len(totals)} totals run from {min(totals):g} to "
            f"{max(totals):g}."
        )
        yield f"<p>{facts} Written answers count once you have typed their marks.</p>"
        figure, ax = _axes(2.8)
        width = math.ceil(out_of / 40)
        edges = np.arange(0, out_of + 2 * width, width) - 0.5
        ax.hist(np.clip(totals, 0, out_of), edges.tolist(), color=BLUE, edgecolor="white")
        ax.set(xlabel="total (points)", ylabel="submissions", xlim=(-0.5, out_of + width))
        ax.yaxis.set_major_locator(MaxNLocator(integer=True))
        yield _image(figure, f"Histogram of the totals. {facts}")

    def _questions(self) -> Iterator[str]:
        found = {name: Counter(map(_outcome, self._marks(name))) for name in self.points}
        if not (counts := {name: c for name, c in found.items() if c}):
            return
        figure, ax = _axes(1.1 + 0.3 * len(counts))
        left = np.zeros(len(counts))
        for outcome, color in _OUTCOMES.items():
            shares = [100 * c[outcome] / c.total() for c in counts.values()]
            ax.barh(range(len(counts)), shares, left=left, color=color, label=outcome)
            left += shares
        ax.set(xlabel="share of submissions (%)", xlim=(0, 100), ylim=(len(counts) - 0.5, -0.5))
        labels = [shorten(self.titles[name], 45, placeholder="…") for name in counts]
        ax.set_yticks(range(len(counts)), labels, parse_math=False)
        figure.legend(loc="outside upper center", ncols=len(_OUTCOMES), frameon=False)
        yield _image(figure, "The outcomes of each question, as in the table below.")
        hardest = sorted(counts.items(), key=lambda item: item[1]["right"] / item[1].total())
        rows = [
            [escape(self.titles[name]), f"{c['right'] / c.total():.0%}"]
            + [str(c[outcome]) for outcome in list(_OUTCOMES)[1:]]
            for name, c in hardest
        ]
        yield table(["Hardest first", *map(str.capitalize, _OUTCOMES)], rows)

    def _misconceptions(self) -> Iterator[str]:
        known = [(n, m) for n in self.points for m in self._marks(n) if m.mistake is not None]
        messages = {(name, mark.mistake): mark.message for name, mark in known}
        counts = Counter((name, mark.mistake) for name, mark in known)
        rows = [
            [str(times), escape(self.titles[key[0]]), as_html(messages[key])]
            for key, times in counts.most_common(MOST_MISCONCEPTIONS)
        ]
        if rows:
            yield table(["Students", "Question", "What they were told"], rows)

    def _written(self) -> Iterator[str]:
        for name, most in self.points.items():
            answers = [(r, x.written[name]) for r, x in self._counting() if name in x.written]
            if not answers:
                continue
            yield f"<h3>{escape(self.titles[name])}</h3>"
            yield (
                f"<p>Type each mark, out of {most:g}, in the column <code>{escape(name)}</code> of "
                "gradebook.csv, whose rows are in this order. Then run the same command again. "
                "Any model answer and marking notes are in the notebook that "
                "<code>bayeslab key</code> writes.</p>"
            )
            for row, text in answers:
                if text:
                    mark = escape(row.cells[name]) or "not marked"
                    yield f"<h4>{self._who(row.cells)} <small>· {mark}</small></h4>"
                    yield f"<blockquote>{escape(text)}</blockquote>"
            if blank := [self._who(row.cells) for row, text in answers if not text]:
                yield f"<p>No answer was found from {', '.join(blank)}.</p>"

    def _absent(self) -> Iterator[str]:
        lists = {
            "On the roster, with no file": [
                self._who(row.cells) for row in self.rows if not row.work
            ],
            "Superseded by a later file": [escape(r.file) for r in self.rows if r.superseded_by],
            "Not notebooks": list(map(escape, self.left_out)),
        }
        for heading, items in lists.items():
            if items:
                yield f"<p><strong>{heading}:</strong> {', '.join(items)}</p>"


def tally(lines: Sequence[Cells]) -> str:
    """How many rows have each status, as a sentence."""
    counts = Counter(line.get("status", "").split(":")[0] or "added by hand" for line in lines)
    parts = (
        f"{n} {'for review' if kind == 'review' else kind}" for kind, n in counts.most_common()
    )
    return ", ".join(parts) + "."


def _outcome(mark: Mark) -> str:
    if mark.status == "WRONG":
        return "other wrong answer" if mark.mistake is None else "known mistake"
    return mark.status.lower()


def _axes(height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(8.6, height), layout="constrained")
    ax = figure.subplots()
    ax.spines[["top", "right"]].set_visible(False)
    return figure, ax


def _image(figure: Figure, alt: str) -> str:
    png = BytesIO()
    figure.savefig(png, format="png", dpi=150)
    source = f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
    return f'<p><img alt="{escape(alt)}" src="{source}"></p>'
