"""A problem with its numbers drawn: all that a panel, an exam paper or a key shows of it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bayeslab._messages import in_words
from bayeslab.workbook.exercise import Choice, Mistake, Value
from bayeslab.workbook.problems.drawings import Drawing
from bayeslab.workbook.problems.notation import is_plain, tex
from bayeslab.workbook.problems.terms import Term, digits, kept

TOLERANCE = 0.01  # relative; it allows for a normal table, and for steps rounded to four digits
NUMBER, PROBABILITY, COUNT, OPTION, NODES = "number", "probability", "count", "option", "nodes"
POSITION = "position"  # on a feature's axis, such as a threshold, of which 1% is often too much
POSITION_SLACK = 0.05  # what three digits can tell, from 10 upwards


@dataclass(frozen=True)
class Line:
    """A line of the solution, in Markdown. With a `result`, it goes on "symbol = ... = result"."""

    words: str
    points: int
    symbol: str = ""
    result: Term | None = None

    @property
    def equation(self) -> str:
        """In pieces, so that a narrow page can break it before each equals sign."""
        if self.result is None:
            return ""
        (formula,) = self.result.parts
        is_exact = math.isclose(formula.on_paper, self.result.on_paper, abs_tol=1e-12)
        working = "" if is_plain(formula) else f" ${{}} = {tex(formula)}$"
        sign = "=" if is_exact and "Phi" not in working else r"\approx"
        return f"${self.symbol}${working} ${{}} {sign} {self.result}$"


@dataclass(frozen=True)
class Slip:
    """A known mistake, made in the part with this `letter`, which changes some terms' values."""

    message: str
    letter: str
    replaced: dict[int, float]


@dataclass
class Part:
    """`expected` is a term, one of the `options`, or a set of nodes."""

    letter: str
    question: str
    hint: str
    kind: str
    expected: Any = None
    options: tuple[str, ...] = ()
    lines: list[Line] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)  # those made in this part
    carried: list[Mistake] = field(default_factory=list)  # from the parts before it

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def is_numeric(self) -> bool:
        return isinstance(self.expected, Term)

    @property
    def slack(self) -> float:
        """How far from the exact number a right answer may be."""
        fixed = {COUNT: 0, POSITION: POSITION_SLACK}
        return fixed.get(self.kind, TOLERANCE * abs(self.expected.exact))

    @property
    def accepted(self) -> str:
        """The range of right numbers in Markdown, if there is more than one."""
        if not self.is_numeric or not self.slack:
            return ""
        low, high = (float(f"{self.expected.exact + side * self.slack:.4g}") for side in (-1, 1))
        return f"{self.shown(low)} to {self.shown(high)}"

    @property
    def answer(self) -> str:
        """As the solution ends, in Markdown."""
        return self.shown(self.expected.on_paper if self.is_numeric else self.expected)

    def shown(self, answer: Any) -> str:
        """A right or wrong answer, in Markdown."""
        if self.is_numeric:
            return f"${digits(kept(answer))}$"
        return in_words(sorted(answer) or ["none"]) if self.kind == NODES else str(answer)

    @property
    def exercise(self) -> Value:
        """The check, of the same kind as a chapter's."""
        mistakes = [*self.mistakes, *self.carried]
        if self.kind == OPTION:
            named = {mistake.answer for mistake in mistakes} | {self.expected}
            mistakes += [Mistake(one, self.hint) for one in self.options if one not in named]
            return Choice(self.letter, self.expected, mistakes=mistakes)
        if self.kind == NODES:
            return Value(self.letter, self.expected, mistakes=mistakes)
        if self.kind == COUNT:
            mistakes = [Mistake(round(one.answer), one.message) for one in mistakes]
            return Value(self.letter, round(self.expected.exact), mistakes=mistakes)
        options: dict[str, Any] = {"rtol": TOLERANCE, "probability": self.kind == PROBABILITY}
        if self.kind == POSITION:
            options |= {"rtol": 1e-9, "atol": POSITION_SLACK}
        return Value(self.letter, self.expected.exact, mistakes=mistakes, **options)


@dataclass(frozen=True)
class Problem:
    """`story` is Markdown."""

    name: str
    chapter: int
    title: str
    story: str
    drawing: Drawing | None
    parts: tuple[Part, ...]
    slips: tuple[Slip, ...]

    @property
    def points(self) -> int:
        return sum(part.points for part in self.parts)

    @property
    def text(self) -> str:
        """The whole question as plain text, with its figure in words."""
        asked = (f"({part.letter}) {part.question}" for part in self.parts)
        return "\n\n".join([self.story, *([self.drawing.words] if self.drawing else []), *asked])

    @property
    def needs_table(self) -> bool:
        return any(term.operation in ("Phi", "quantile") for term in self._terms())

    def consequences(self, part: Part, mistake: Mistake) -> list[str]:
        """The later answers that follow from a mistake in this part, in Markdown."""
        slips = (s for s in self.slips if (s.letter, s.message) == (part.letter, mistake.message))
        return [
            f"({later.letter})&nbsp;{later.shown(value)}"
            for slip in slips
            for later in self.parts
            if later.letter > part.letter and later.is_numeric
            if math.isfinite(value := later.expected.value_if(slip.replaced))
            and later.expected != value
        ]

    def _terms(self) -> Iterator[Term]:
        for part in self.parts:
            for line in part.lines:
                yield from line.result.walk() if line.result else ()
