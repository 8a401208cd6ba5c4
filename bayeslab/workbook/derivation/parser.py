"""From tokens to a tree, by recursive descent."""

import re
from collections.abc import Collection

from bayeslab.workbook.derivation.tokens import FUNCTIONS, Token, tidied, tokens
from bayeslab.workbook.derivation.tree import DEEPEST, TOO_DEEP, Node, Refusal
from bayeslab.workbook.derivation.typeset import plain
from bayeslab.workbook.diagnose import code

RELATIONS = ("=", "<", ">", "<=", ">=")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|"}
_NEW_FACTORS = ("ln", "exp", "e", "N", "integral")  # nobody means these to join what is before


def parse(line: str, names: Collection[str]) -> Node:
    """A formula, or a relation between two."""
    line = tidied(line)
    if "integral" in line:  # she may choose the variable of an integral
        chosen = re.findall(r", *([A-Za-z]\w*) *(?:\)|,[^,]+,)", line)
        taken = {"inf", "oo", "pi", *(name.replace("_", "") for name in names)}
        names = [*names, *sorted({n for n in chosen if n.replace("_", "") not in taken})]
    return _Parser(tokens(line, names)).line()


class _Parser:
    def __init__(self, found: list[Token]) -> None:
        self._left = found[::-1]
        self._open: list[str] = []  # brackets
        self._depth = 0

    @property
    def _next(self) -> Token:
        return self._left[-1]

    def _take(self, *signs: str) -> str:
        return self._left.pop().text if self._next.text in signs else ""

    def line(self) -> Node:
        node = self._sum()
        if sign := self._take(*RELATIONS):
            node = Node("relation", (node, self._sum()), sign)
        if self._next.text in RELATIONS:
            raise Refusal("It has more than one `<` or `>`. Give each step a line of its own.")
        if self._next.text == ",":
            raise Refusal("It has a stray comma. Write decimals with a point, and one step a line.")
        if self._next.kind != "end":
            raise Refusal(f"Its `{self._next.text}` closes no bracket. Check the brackets.")
        return node

    def _sum(self) -> Node:
        terms: list[Node] = []
        while (sign := self._take("+", "-")) or not terms:
            term = self._product()
            terms.append(Node("minus", (term,)) if sign == "-" else term)
        return _joined("sum", terms)

    def _product(self) -> Node:
        factors = [self._signed()]
        while True:
            if self._take("/"):
                factors = [Node("over", (_joined("product", factors), self._signed()))]
                if self._factor_follows() and not self._ends_fraction(factors[0]):
                    top, low, more = map(plain, (*factors[0].parts, self._signed()))
                    raise Refusal(
                        f"{code(f'{top} / {low} {more}')} can be read in two ways. Write "
                        f"{code(f'{top} / ({low} {more})')} or {code(f'{top} / {low} * {more}')}."
                    )
            elif self._take("*"):
                factors.append(self._signed())
            elif self._factor_follows():
                if self._next.kind == factors[-1].kind == "number":
                    raise Refusal("Two numbers stand side by side. Put a sign between them.")
                factors.append(self._signed())
            else:
                return _joined("product", factors)

    def _ends_fraction(self, fraction: Node) -> bool:
        """Whether what follows is plainly no part of the denominator, as in `1/2 x`."""
        low = fraction.parts[1]
        if (low.parts[0] if low.kind == "power" else low).kind in ("brackets", "call"):
            return True
        numeric = all(part.kind == "number" for part in fraction.parts)
        return self._next.text in _NEW_FACTORS or (
            numeric and (self._next.spaced or self._next.text in _CLOSERS)
        )

    def _factor_follows(self) -> bool:
        if self._next.text == "|":
            return self._open[-1:] != ["|"]
        return self._next.kind not in ("sign", "end") or self._next.text in (*_CLOSERS, r"\frac")

    def _signed(self, exponent: bool = False) -> Node:
        self._depth += 1
        if self._depth > DEEPEST:
            raise Refusal(TOO_DEEP)
        if self._take("-"):
            node = Node("minus", (self._signed(exponent),))
        else:
            node = self._atom()
            # The prime of A^-1' belongs to the whole power.
            while sign := self._take("^") or ("" if exponent else self._take("'")):
                if sign == "^":
                    node = Node("power", (node, self._signed(exponent=True)))
                else:
                    node = Node("transpose", (node,))
        self._depth -= 1
        return node

    def _atom(self) -> Node:
        if self._next.text in _CLOSERS:
            bars, inside = self._next.text == "|", self._bracketed()
            return Node("call", inside, "abs") if bars else Node("brackets", inside)
        token = self._left.pop()
        if token.kind in ("number", "name"):
            return Node(token.kind, text=token.text)
        if token.kind == "function":
            return self._call(token.text)
        if token.text == r"\frac":
            above = self._next.text == "{" and self._bracketed()
            if not above or self._next.text != "{":
                raise Refusal(r"Write a fraction as `(a)/(b)` or `\frac{a}{b}`.")
            parts = Node("brackets", above), Node("brackets", self._bracketed())
            return Node("brackets", (Node("over", parts),))
        place = f"before `{token.text}`" if token.text else "at the end"
        raise Refusal(f"A number or symbol is missing {place}. Complete the formula.")

    def _call(self, name: str) -> Node:
        counts = [usage.count(",") + 1 for usage in FUNCTIONS[name]]
        misuse = f"Write `{name}` as {' or '.join(f'`{usage}`' for usage in FUNCTIONS[name])}."
        if self._next.text in ("(", "[", "{"):
            return Node("call", self._bracketed(counts, misuse), name)
        if counts != [1] or self._next.text == "^":
            raise Refusal(misuse)
        argument = self._signed()
        more = self._factor_follows() and self._next.text not in _NEW_FACTORS
        if argument.text != "abs" and (more or self._next.text == "/"):
            raise Refusal(f"It is not clear how far `{name}` reaches. {misuse}")
        return Node("call", (argument,), name)

    def _bracketed(self, counts: Collection[int] = (1,), misuse: str = "") -> tuple[Node, ...]:
        self._open.append(opener := self._left.pop().text)
        parts = [self._sum()]
        while self._take(","):
            parts.append(self._sum())
        if not self._take(_CLOSERS[self._open.pop()]):
            raise Refusal(f"A `{opener}` is not closed. Add its `{_CLOSERS[opener]}`.")
        if len(parts) not in counts:
            raise Refusal(misuse or "It has a stray comma. Write decimals with a point.")
        return tuple(parts)


def _joined(kind: str, parts: list[Node]) -> Node:
    return Node(kind, tuple(parts)) if len(parts) > 1 else parts[0]
