"""Reading an answer without judging it. A handout's self-check can do this much."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from bayeslab.workbook.derivation.comparison import Line
from bayeslab.workbook.derivation.steps import Typed, lines_of, read
from bayeslab.workbook.derivation.tree import DEEPEST, LARGEST, TOO_DEEP, Node, Refusal
from bayeslab.workbook.derivation.typeset import latex, plain
from bayeslab.workbook.diagnose import code
from bayeslab.workbook.feedback import Step


@dataclass(frozen=True)
class Row:
    """A line, with the reader's abbreviations written out in its `nodes`."""

    number: int
    label: str
    nodes: list[Node]
    defines: bool  # whether the label may be an abbreviation
    unused: bool  # whether no line uses that abbreviation


@dataclass(frozen=True)
class Reading:
    """How each line was read. `rows` stop before the first `problem`."""

    steps: list[Step]
    rows: list[Row]
    problem: str = ""

    @classmethod
    def of(cls, answer: object, names: Mapping[str, Any], relation: bool) -> "Reading":
        try:
            lines = lines_of(answer, names, relation)
        except Refusal as refusal:
            return cls([], [], str(refusal))
        own = _Abbreviations(lines, names, relation)
        steps, rows, problem = [], [], ""
        for number, line in enumerate(lines, start=1):
            if not line.text:
                steps.append(Step("(joined to the line above)", ""))
                continue
            try:
                typed = own.read(line)
                defines = own.defined.get(line.name) is line
                if line.name in own.defined and not defines:  # a second formula for it
                    line, typed = line._replace(label=""), [Node("name", text=line.name), *typed]
                nodes = [own.written_out(node, count()) for node in typed]
                for node in nodes:
                    Line.of(node, names)  # refuses shapes that do not fit
            except Refusal as refusal:
                problem = problem or f"Line {number} cannot be read. {refusal}"
                steps.append(Step(code(line.text)[1:-1], "", "cannot be read"))
                continue
            shown = [Node("name", text=line.name)] * defines + typed
            signs = (", ", r", \quad ") if typed[0].kind == "relation" else (" = ", " = ")
            steps.append(Step(signs[0].join(map(plain, shown)), signs[1].join(map(latex, shown))))
            row = Row(number, line.label, nodes, defines, defines and line.name not in own.used)
            rows += [] if problem else [row]
        return cls(steps, rows, problem)


class _Abbreviations:
    """The reader's own names. One that she never uses is a mere label if it heads several lines,
    or the only line, or a first line that goes on with `=`.
    """

    def __init__(self, lines: list[Typed], names: Mapping[str, Any], relation: bool) -> None:
        lines = [line for line in lines if line.text]
        heads = [line.name for line in lines if line.name]
        self._names, self._relation = [*names, *dict.fromkeys(heads)], relation
        self.used: set[str] = set()
        for line in lines:
            with suppress(Refusal):
                self.used |= {part.text for node in self.read(line) for part in node.walk()}
        labels = {name for name in heads if heads.count(name) > 1}
        labels |= {line.name for line in lines[:1] if all(n.label == "=" for n in lines[1:2])}
        labels = set() if relation else labels - self.used
        self.defined = {n.name: n for n in reversed(lines) if n.name and n.name not in labels}

    def read(self, line: Typed) -> list[Node]:
        return [read(link, self._names, self._relation and not line.name) for link in line.links]

    def written_out(
        self, node: Node, size: Iterator[int], above: tuple[str, ...] = (), bound: str = ""
    ) -> Node:
        """`above` has an entry for each enclosing node, and `bound` is an integral's variable."""
        if next(size) > LARGEST:
            raise Refusal("It is too long with your abbreviations written out. Use fewer.")
        if len(above) > DEEPEST:
            raise Refusal(TOO_DEEP)
        parts, name = node.parts, node.text
        if node.kind == "name" and name in self.defined and name != bound:
            if name in above:
                raise Refusal(f"{code(name)} is defined in terms of itself. Use other symbols.")
            try:
                node, parts = Node("brackets"), (self.read(self.defined[name])[0],)
            except Refusal as refusal:
                raise Refusal(f"Look at the line that defines {code(name)}. {refusal}") from None
        inner = [parts[1].text] * 2 if name == "integral" else []
        bounds = zip(parts, inner + [bound] * len(parts), strict=False)
        parts = tuple(self.written_out(part, size, (*above, name), each) for part, each in bounds)
        return replace(node, parts=parts)
