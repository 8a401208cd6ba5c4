"""What a problem's function writes on: its numbers, story, questions, steps and known mistakes."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from string import ascii_lowercase
from typing import TypeVar

from bayeslab.workbook.draws import Draws
from bayeslab.workbook.exercise import Mistake
from bayeslab.workbook.problems.drawings import Drawing
from bayeslab.workbook.problems.problem import (
    COUNT,
    NODES,
    NUMBER,
    OPTION,
    POSITION,
    PROBABILITY,
    Line,
    Part,
    Slip,
)
from bayeslab.workbook.problems.terms import Term, given

T = TypeVar("T")

MARGIN = 0.05  # relative; two numbers that decide a choice differ by more, as does a wrong answer
PROBABILITIES = 0.002, 0.97  # beyond these, a guess of "hardly ever" or "always" would do
SMALLEST = 0.002  # of other answers


class Unfit(Exception):
    """These numbers make a poor problem, so others are drawn."""


class Draft:
    """One attempt at a problem. Three kinds of draw differ in how long they last:

    - `variant` is the same in every version of an exam. It settles what is asked, and the points.
    - `case` differs between versions, and outlasts an unfit attempt. It picks a story or a verdict.
    - `number`, `choice` and `shuffled` are drawn again for each attempt.
    """

    def __init__(self, variants: Draws, draws: Draws, attempt: int) -> None:
        self.story = ""
        self.drawing: Drawing | None = None
        self.parts: list[Part] = []
        self._variants, self._draws = variants, draws
        self._variant_labels = map("variant {}".format, count())
        self._case_labels = map("case {}".format, count())
        self._labels = map(f"attempt {attempt}, draw {{}}".format, count())
        self.slips: list[Slip] = []

    def variant(self, *options: T) -> T:
        return self._variants.shuffled(next(self._variant_labels), options)[0]

    def case(self, *options: T) -> T:
        return self._draws.shuffled(next(self._case_labels), options)[0]

    def number(self, low: float, high: float, step: float = 1) -> Term:
        """One of low, low + step, ... up to high."""
        return given(self._draws.number(next(self._labels), low, high, step))

    def numbers(self, n: int, low: float, high: float, step: float = 1) -> list[Term]:
        return [self.number(low, high, step) for _ in range(n)]

    def one_of(self, *numbers: float) -> Term:
        return given(self.choice(numbers))

    def shares(self, n: int, step: float = 0.1) -> list[Term]:
        """Probabilities that add up to 1, none of them 0."""
        units = round(1 / step)
        cuts = [0, *sorted(self.shuffled(range(1, units))[: n - 1]), units]
        return [given(step * (cuts[i + 1] - cuts[i])) for i in range(n)]

    def choice(self, options: Sequence[T]) -> T:
        return options[self._draws.number(next(self._labels), 0, len(options) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self._draws.shuffled(next(self._labels), items)

    def require(self, *conditions: bool) -> None:
        """Give up this attempt unless all of these hold."""
        if not all(conditions):
            raise Unfit

    def exceeds(self, one: Term | float, other: Term | float) -> bool:
        """Compare two numbers, and give up this attempt if they are close to a tie."""
        self.require(not _near(float(one), float(other)))
        return float(one) > float(other)

    def largest(self, options: Mapping[str, Term]) -> str:
        """The option whose number is clearly the largest."""
        best, second, *_ = sorted(options, key=options.__getitem__, reverse=True)
        self.exceeds(options[best], options[second])
        return best

    def smallest(self, options: Mapping[str, Term]) -> str:
        return self.largest({option: -number for option, number in options.items()})

    def tell(self, story: str, drawing: Drawing | None = None) -> None:
        """State the problem, in Markdown."""
        self.story, self.drawing = story.strip(), drawing

    def ask(self, question: str, hint: str, kind: str = NUMBER) -> None:
        """Begin a part. Its answer is the last step before the next part."""
        self.parts.append(Part(ascii_lowercase[len(self.parts)], question, hint, kind))

    def step(self, words: str, symbol: str, formula: Term, points: int = 1) -> Term:
        """A line of the solution. Later formulas print its rounded result."""
        result = Term("step", formula)
        self.require(math.isfinite(result.exact))
        self.parts[-1].lines.append(Line(words, points, symbol, result))
        self.parts[-1].expected = result
        return result

    def say(self, words: str, points: int = 0) -> None:
        """A line of the solution with no arithmetic."""
        self.parts[-1].lines.append(Line(words, points))

    def mistake(
        self, wrong: Term | float, message: str, also: Iterable[tuple[Term, Term]] = ()
    ) -> None:
        """A misconception, which puts `wrong` in place of the last step.

        It `also` replaces the first term of each pair by the second, such as the other class's
        likelihood. A message that is used again means the same mistake, made again.
        """
        part = self.parts[-1]
        replaced = {id(one): float(other) for one, other in [*also, (part.expected, wrong)]}
        for earlier in self.slips:
            if earlier.message == message:
                earlier.replaced.update(replaced)
        self.slips.append(Slip(message, part.letter, replaced))

    def decide(self, options: Sequence[str], right: str, because: str, points: int = 1) -> None:
        """End a part whose answer is one of a few options."""
        self.say(because, points)
        part = self.parts[-1]
        part.kind, part.expected, part.options = OPTION, right, tuple(options)

    def name_nodes(self, right: Sequence[str], because: str) -> None:
        """End a part whose answer is a set of a graph's nodes."""
        self.say(because, points=1)
        self.parts[-1].kind, self.parts[-1].expected = NODES, frozenset(right)

    def misreading(self, wrong: str | Sequence[str], message: str) -> None:
        """The option or nodes that a misconception leads to, unless they happen to be right."""
        part = self.parts[-1]
        answer = frozenset(wrong) if part.kind == NODES else wrong
        if answer not in [part.expected, *(mistake.answer for mistake in part.mistakes)]:
            part.mistakes.append(Mistake(answer, message))

    def claim(self, text: str, hint: str) -> None:
        """Begin a part that `verdict` ends."""
        self.ask(f"True or false, for these data? *{text}*", hint)

    def verdict(self, holds: bool, because: str, points: int = 1) -> None:
        """End a claim. Each verdict is as likely as the other, whatever the numbers favour."""
        self.require(holds == self.case(True, False))
        word = str(holds).lower()
        self.decide(["true", "false"], word, f"{because} So the claim is {word}.", points)

    def finish(self) -> None:
        """List each part's wrong answers, if every answer is fit to be asked for."""
        for part in self.parts:
            if part.is_numeric:
                self._require_a_fair_answer(part)
                self._list_wrong_answers(part)

    def _require_a_fair_answer(self, part: Part) -> None:
        exact = part.expected.exact
        low, high = PROBABILITIES if part.kind == PROBABILITY else (SMALLEST, math.inf)
        self.require(low <= abs(exact) <= high)
        self.require(abs(part.expected.on_paper - exact) <= part.slack / 2 + 1e-9)

    def _list_wrong_answers(self, part: Part) -> None:
        """In its own part a mistake must be told from the right answer, and from the others."""
        taken = [part.expected.exact]
        for slip in sorted(self.slips, key=lambda slip: slip.letter != part.letter):
            wrong = part.expected.value_if(slip.replaced)
            if slip.letter > part.letter or not math.isfinite(wrong):
                continue
            is_new = all(_apart(part, wrong, other) for other in taken)
            self.require(is_new or slip.letter != part.letter)
            if is_new:
                taken.append(wrong)
                listed = part.mistakes if slip.letter == part.letter else part.carried
                listed.append(Mistake(wrong, slip.message))


def _apart(part: Part, one: float, other: float) -> bool:
    """Whether two answers are about five times as far apart as the check allows."""
    if part.kind in (COUNT, POSITION):
        return abs(one - other) > 5 * part.slack + 1e-9
    return not _near(one, other)


def _near(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=MARGIN, abs_tol=1e-9)
