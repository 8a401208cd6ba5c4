"""The form of an answer, which is all that a handout knows about it.

A handout writes a form as a word, a shape such as (2, 2), a list of options, or a phrase:

    "number to 4 digits"
    "function(array([0.2, 0.8]), 3) gives probabilities of shape (2,)"
    "relations in p, c_1, c_2"

Handouts already issued hold these, so their meanings are fixed.
"""

import ast
import re
from dataclasses import dataclass
from typing import Any

import numpy as np

_PHRASE = re.compile(
    r"(?:function\((?P<arguments>.*)\) gives )?(?P<kind>.*?)"
    r"(?: of shape (?P<shape>\([\d, ]*\)))?(?: to (?P<digits>\d+) digits)?"
)
NUMERIC = ("number", "whole number", "probability", "numbers", "probabilities")


class _SpecialNumbers(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(float(node.id)) if node.id in ("nan", "inf") else node


@dataclass(frozen=True)
class Form:
    """With `arguments`, the answer is a function, and the rest describes its result for them.

    >>> Form.read("function(array([1, 2]), 'a') gives probability").inputs()
    (array([1, 2]), 'a')
    >>> Form("numbers", shape=(2,)).written(), Form("number", digits=4).written()
    ((2,), 'number to 4 digits')
    """

    kind: str  # one of NUMERIC, "True or False", "text", "dict", "function" or "anything"
    shape: tuple[int, ...] | None = None
    digits: int | None = None  # the significant digits needed, where a question sets an accuracy
    options: tuple[str, ...] = ()
    arguments: str | None = None

    @classmethod
    def read(cls, form: Any) -> "Form":
        """The form that a handout describes."""
        if isinstance(form, list):
            return cls("text", options=tuple(form))
        if isinstance(form, tuple):
            return cls("numbers", form)
        parts = _PHRASE.fullmatch(str(form))
        if parts is None:
            return cls("anything")
        shape = ast.literal_eval(parts["shape"]) if parts["shape"] else None
        digits = int(parts["digits"]) if parts["digits"] else None
        return cls(parts["kind"], shape, digits, arguments=parts["arguments"])

    def written(self) -> Any:
        """As a handout describes it."""
        if self.options and self.arguments is None:
            return list(self.options)
        if self.shape is not None and self == Form("numbers", self.shape):
            return self.shape
        call = f"function({self.arguments}) gives " * (self.arguments is not None)
        shape = f" of shape {self.shape}" * (self.shape is not None)
        return call + self.kind + shape + f" to {self.digits} digits" * bool(self.digits)

    def inputs(self) -> tuple[Any, ...]:
        """The values of the `arguments`."""
        call: Any = ast.parse(f"f({self.arguments})", mode="eval").body
        call = _SpecialNumbers().visit(call)
        return tuple(
            np.array(ast.literal_eval(node.args[0]))
            if isinstance(node, ast.Call)
            else ast.literal_eval(node)
            for node in call.args
        )
