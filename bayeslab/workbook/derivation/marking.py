"""The verdict on a derivation, and the check that the exercise itself is sound."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

from bayeslab.workbook.derivation.arithmetic import mp
from bayeslab.workbook.derivation.comparison import Difference, Line, Target
from bayeslab.workbook.derivation.evaluation import Evaluator
from bayeslab.workbook.derivation.finished import Goal
from bayeslab.workbook.derivation.meaning import NUMBER, meaning, shape, symbol
from bayeslab.workbook.derivation.parser import parse
from bayeslab.workbook.derivation.points import KINDS
from bayeslab.workbook.derivation.reading import Reading, Row
from bayeslab.workbook.derivation.rounding import Constants, digits
from bayeslab.workbook.derivation.steps import read
from bayeslab.workbook.derivation.tokens import CONSTANTS, FUNCTIONS, SYNONYMS
from bayeslab.workbook.derivation.tree import Node, Refusal
from bayeslab.workbook.feedback import Status, Verdict

_RIGHT = "Every line follows, and the last has the form asked for."
_REMARKS = {
    "sign": "It has the opposite sign.",
    "factor": "It is out by a constant factor.",
    "reversed": "The inequality points the wrong way.",
    "trivial": "Its two sides are always equal.",
    "undefined": "It takes the logarithm or root of a negative number{at}.",
    "holds": "It holds{at}, where {above} does not.",
    "fails": "It fails{at}, where {above} holds.",
}


class Marker:
    """The parameters are those of `Derivation`, with dicts as pairs and mistakes as lines."""

    def __init__(
        self,
        start: str,
        result: str,
        kinds: Sequence[tuple[str, str]],
        where: Sequence[tuple[str, str]],
        solve_for: str,
        powers_of: Sequence[str],
        without: Sequence[str],
        mistakes: Sequence[str],
    ) -> None:
        symbols = dict(kinds)
        if not set(symbols.values()) <= set(KINDS):
            raise ValueError(f"a symbol's kind is unknown. Choose from {', '.join(KINDS)}.")
        self._symbols = symbols
        self.names = {name: symbol(name, kind) for name, kind in symbols.items()}
        abbreviations = {}
        for name, text in where:
            with _blaming(f"the abbreviation {name}"):
                abbreviations[name] = read(text, self.names, relation=False)
                self.names[name] = meaning(abbreviations[name], self.names)
        aims = [*filter(None, [solve_for]), *powers_of]
        known = {*self.names, *FUNCTIONS, *SYNONYMS, *CONSTANTS}
        if strange := {*aims} - {*self.names} | {*without} - known:
            raise ValueError(f"{min(strange)} is not among the symbols. Check its spelling.")
        self._unknowns = [s.name for name in aims for s in self.names[name].free_symbols]
        with _blaming("start"):
            first = parse(start, self.names)
            self.relation = first.kind == "relation"
            self._start = self._target(self._read(start)[1])
        if self.relation and not self._start.tells_cases_apart:
            raise ValueError("start seems to hold always or never. Check it, and the symbols.")
        with _blaming("result"):
            last, line = self._read(result)
            difference = self._start.difference(line, Evaluator())
        if difference:
            remark = self._remark(difference, line, "start")
            raise ValueError(f"result does not follow from start. {remark}")
        if self._start.line.has_integral and not line.has_integral:
            self._start = self._target(line)  # the same, and quick enough for many more points
        self._constants = Constants([first, last])
        self._goal = Goal(first, last, abbreviations, solve_for, powers_of, without)
        if to_do := self._goal.left_to_do(last):
            raise ValueError(f"result is not in the finished form. {to_do}")
        if not self._goal.left_to_do(first):
            raise ValueError("start is already finished. Set solve_for, powers_of or without.")
        with _blaming("a mistake"):
            self._mistakes = [self._read(text)[1] for text in mistakes]
        self._wrong: dict[int, Target] = {}  # made when first needed

    def verdict(self, answer: object) -> Verdict:
        """The first fault, and how each line was read."""
        reading = Reading.of(answer, self.names, self.relation)
        if not reading.steps and not reading.problem:
            return Verdict(Status.BLANK, "Type your steps between the triple quotes, one a line.")
        steps, evaluator = list(reading.steps), Evaluator()
        above, reached, note = "the start", [self._goal.start], ""
        aside: list[Node] = []  # the line above, if it was no step
        for row in reading.rows:
            try:
                found = self._steps_in(row, aside, above, evaluator)
                remark = "follows" if found or not row.defines else ""
                remark = "does not follow" if isinstance(found, Verdict) else remark
            except Refusal as refusal:
                remark = "cannot be checked"
                found = Verdict(Status.WRONG, f"Line {row.number} {remark}. {refusal}")
            steps[row.number - 1] = replace(steps[row.number - 1], remark=remark)
            if isinstance(found, Verdict):
                return replace(found, steps=tuple(steps))
            aside = [] if found else row.nodes
            if found:
                above, reached = f"line {row.number}", found
            elif row.unused:
                note += f" Line {row.number} only defines `{row.label}`, which no line uses."
        status, message = Status.WRONG, reading.problem
        if not message and all(to_do := [self._goal.left_to_do(node) for node in reached]):
            more = f"more to do after {above}" if aside else "more to do"
            message = f"Every line follows, but there is {more}. {to_do[-1]}{note}"
        elif not message:
            status, message = Status.RIGHT, _RIGHT + note
        return Verdict(status, message, steps=tuple(steps))

    def _steps_in(
        self, row: Row, aside: list[Node], above: str, evaluator: Evaluator
    ) -> list[Node] | Verdict:
        """What a line reaches, or its fault. A definition or a true side fact reaches nothing."""
        reached = []
        for part, node in enumerate(row.nodes, start=1):
            place = f"Part {part} of line" if len(row.nodes) > 1 else "Line"
            fault = self._fault(node, f"{place} {row.number}", above, evaluator)
            if not fault:
                reached.append(node)
            elif node.kind == "relation":
                if not self._is_side_fact(node, evaluator):
                    return fault
            else:
                chain = aside[-1:] * (row.label == "=") + row.nodes
                fact = len(chain) > len(row.nodes) if row.label else len(chain) > 1
                mistaken = row.unused and fault.mistake is not None
                if reached or mistaken or not (row.defines or fact):
                    return fault
                if self._equal(chain, evaluator):
                    return []
                untrue = f"Line {row.number} is not true. Its sides have different values."
                return fault if row.label == "=" else Verdict(Status.WRONG, untrue, fault.mistake)
        return reached if self.relation else reached[-1:]

    def _is_side_fact(self, relation: Node, evaluator: Evaluator) -> bool:
        """Whether it always holds. A slip of sign can do that to a bound on the unknown, so an
        inequality that holds the unknown must have a plain number on one side, as in 1 - p > 0.
        """
        if relation.text == "=":
            return self._equal(relation.parts, evaluator)
        line = Line.of(relation, self.names)
        if line.symbols & {*self._unknowns} and all(s.kind != "number" for s in relation.parts):
            return False
        return self._target(line, evaluator).always_holds

    def _equal(self, formulas: Sequence[Node], evaluator: Evaluator) -> bool:
        pairs = pairwise(Line.of(node, self.names) for node in formulas)
        return not any(self._target(a, evaluator).difference(b, evaluator) for a, b in pairs)

    def _fault(self, node: Node, place: str, above: str, evaluator: Evaluator) -> Verdict | None:
        line = Line.of(node, self.names)
        difference = self._start.difference(line, evaluator)
        if difference and (exact := self._constants.restored(node)) != node:
            second = self._start.difference(Line.of(exact, self.names), evaluator)
            difference = difference if second else None
        if difference is None:
            return None
        message = f"{place} does not follow from {above}. "
        message += self._remark(difference, line, above)
        if any(digits(part) > 1 for part in node.walk()):
            message += " If you rounded a number, write it exactly, as in `1/3` or `ln(2)`."
        return Verdict(Status.WRONG, message, self._mistake(line, evaluator))

    def _mistake(self, line: Line, evaluator: Evaluator) -> int | None:
        for index, wrong in enumerate(self._mistakes):
            try:
                target = self._wrong[index] = self._wrong.get(index) or self._target(wrong)
                comparable = not self.relation or target.tells_cases_apart
                if line == wrong or (comparable and not target.difference(line, evaluator)):
                    return index
            except Refusal:  # the line is wrong all the same
                continue
        return None

    def _remark(self, difference: Difference, line: Line, above: str) -> str:
        start = self._start.line
        if difference.kind == "kind":
            kinds = {"=": "an equation", ">": "an inequality"}
            given, wanted = (kinds.get(each.sign) or shape(each.sides[0]) for each in (line, start))
            return f"It is {given}, and {above} is {wanted}."
        used = [name for name in self._symbols if name in line.symbols | start.symbols]
        at = " in some cases"
        if difference.point and used and all(shape(self.names[n]) == NUMBER for n in used):
            at = " at " + ", ".join(f"`{n} = {_short(difference.point[n], 10)}`" for n in used)
        if difference.kind != "value":
            return _REMARKS[difference.kind].format(at=at, above=above)
        if "`" not in at or shape(start.sides[0]) != NUMBER:
            return "The two have different values."
        given, wanted = difference.values
        places = 4 if _short(given, 4) != _short(wanted, 4) else 16
        return f"It is {_short(given, places)}{at}, where {above} is {_short(wanted, places)}."

    def _read(self, text: str) -> tuple[Node, Line]:
        node = read(text, self.names, self.relation)
        return node, Line.of(node, self.names)

    def _target(self, line: Line, evaluator: Evaluator | None = None) -> Target:
        return Target(line, self._symbols, self._unknowns, evaluator or Evaluator())


# Grading makes each student's exercises anew, and most are the same for all.
marker = lru_cache(maxsize=64)(Marker)


def _short(number: Any, places: int) -> str:
    return str(mp.nstr(number, places)).removesuffix(".0")


@contextmanager
def _blaming(part: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise ValueError(f"{part} cannot be used. {refusal}") from None
