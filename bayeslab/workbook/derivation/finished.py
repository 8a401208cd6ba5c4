"""Whether a line has the form asked for. This looks at how it is written, not at its value."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bayeslab.workbook.derivation.tokens import SYNONYMS
from bayeslab.workbook.derivation.tree import Node
from bayeslab.workbook.derivation.typeset import plain
from bayeslab.workbook.diagnose import code


@dataclass(frozen=True)
class Goal:
    """The parameters are those of `Derivation`, with the formulas read."""

    start: Node
    result: Node
    where: Mapping[str, Node]
    solve_for: str
    powers_of: Collection[str]
    without: Collection[str]

    def left_to_do(self, line: Node) -> str:
        """Sentences on what remains, and "" for a finished line."""
        to_do = []
        if self.solve_for and not self._solved(line):
            to_do.append(f"Get `{self.solve_for}` alone on one side, and out of the other.")
            if any(n.text in self.where and self._degree(n, [self.solve_for]) for n in line.walk()):
                to_do.append(f"Write `{self.solve_for}` itself, not a formula that equals it.")
        most = self._degree(self.result, self.powers_of)
        if (degree := self._degree(line, self.powers_of)) == math.inf:
            names = _listed(self.powers_of)
            to_do.append(
                f"Write it as a polynomial in {names}: keep {names} out of every denominator, "
                "exponent and function."
            )
        elif degree > most or (self._is_to_multiply_out and self._has_brackets(line)):
            to_do.append(f"Multiply out and collect the powers of {_listed(self.powers_of)}.")
        used = {_name(node) for node in line.walk()} | {node.text for node in line.walk()}
        if left := [n for n in self.without if n in used or SYNONYMS.get(n) in used]:
            to_do.append(f"Write it without {_listed(left)}.")
        return " ".join(to_do)

    @property
    def _is_to_multiply_out(self) -> bool:
        """Whether the degree alone cannot tell the result from the start."""
        before, after = (self._degree(node, self.powers_of) for node in (self.start, self.result))
        return before <= after and self._has_brackets(self.start) > self._has_brackets(self.result)

    def _has_brackets(self, node: Node, multiplied: bool = False) -> bool:
        """Whether a sum of different powers is `multiplied` by a power, as in x (x - mu)."""
        if node.kind == "name" and node.text in self.where and node.text not in self.powers_of:
            return self._has_brackets(self.where[node.text], multiplied)
        degrees = [self._degree(part, self.powers_of) for part in node.parts]
        if multiplied and node.kind == "sum" and len(set(degrees)) > 1:
            return True
        multiplied |= self._degree(node, self.powers_of) > max(degrees, default=0)
        return any(self._has_brackets(part, multiplied) for part in node.parts)

    def _solved(self, line: Node) -> bool:
        return line.kind == "relation" and any(
            one.bare == Node("name", text=self.solve_for)
            and not self._degree(other, [self.solve_for])
            for one, other in (line.parts, line.parts[::-1])
        )

    def _degree(self, node: Node, variables: Collection[str]) -> float:
        """As written, with nothing cancelled. It is infinite for what is no polynomial."""
        if node.kind == "name":
            if node.text in self.where and node.text not in variables:
                return self._degree(self.where[node.text], variables)
            return node.text in variables
        if node.text == "integral":
            variables = set(variables) - {node.parts[1].text} if not node.parts[2:] else variables
        degrees = [self._degree(part, variables) for part in node.parts]
        if not any(degrees):
            return 0
        if node.kind == "product":
            return sum(degrees)
        if node.kind == "power":
            exponent = node.parts[1].bare.text
            return degrees[0] * max(1, int(exponent)) if exponent.isdigit() else math.inf
        divides = node.kind == "over" and degrees[1]
        return math.inf if divides or node.kind == "call" else max(degrees)


def _name(node: Node) -> str:
    """The function that a power stands for, if any."""
    if node.kind != "power":
        return ""
    base, exponent = (plain(part.bare) for part in node.parts)
    return "exp" if base == "e" else {"-1": "inv", "0.5": "sqrt", "1 / 2": "sqrt"}.get(exponent, "")


def _listed(names: Collection[str]) -> str:
    return " and ".join(map(code, names))
