"""A formula as it was typed, and the limits on what may be typed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

MOST_LINES = 30
LONGEST_LINE = 500  # characters
LONGEST_TEXT = 8000  # characters, with remarks; the grader receives only the first 10,000
DEEPEST = 40  # operations within operations
LARGEST = 1000  # numbers, names and operations in a step, with abbreviations written out
MOST_DIGITS = 20

TOO_DEEP = "It is nested too deeply. Write it with fewer brackets, powers and fractions."


class Refusal(ValueError):
    """Why a line cannot be read or checked, and what to do about it."""


@dataclass(frozen=True)
class Node:
    """`kind` is number, name, call or relation, which have a `text`, or else sum, minus, product,
    over, power, transpose or brackets.
    """

    kind: str
    parts: tuple["Node", ...] = ()
    text: str = ""

    def __post_init__(self) -> None:
        if self.depth > DEEPEST:
            raise Refusal(TOO_DEEP)

    @cached_property
    def depth(self) -> int:
        return 1 + max((part.depth for part in self.parts), default=0)

    @property
    def bare(self) -> "Node":
        """Without the brackets around it."""
        return self.parts[0].bare if self.kind == "brackets" else self

    def walk(self) -> Iterator["Node"]:
        """This node and all below it."""
        yield self
        for part in self.parts:
            yield from part.walk()
