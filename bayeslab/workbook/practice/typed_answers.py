"""From what a reader typed in a box to a number, an option or a set. It is never executed."""

import math
import re
from typing import Any

from bayeslab.workbook.derivation.parser import parse
from bayeslab.workbook.derivation.tree import LONGEST_LINE, Node, Refusal
from bayeslab.workbook.diagnose import code
from bayeslab.workbook.problems.problem import COUNT, NODES, OPTION, Part

_NAMES = {"e": math.e, "pi": math.pi}
_SCALES = {"per ?cent": "%", "hundred": "e2", "thousand": "e3", "million": "e6", "billion": "e9"}
_CALLS = {"ln": math.log, "exp": math.exp, "sqrt": math.sqrt, "abs": math.fabs}


class Unreadable(ValueError):
    """What she typed is no answer, so it does not count as a wrong one."""


def read(part: Part, typed: Any) -> Any:
    """The answer that she means. One that is given in Python need not be text."""
    if part.kind == OPTION:
        options = {option.casefold(): option for option in part.options}
        if (word := str(typed).strip(" .").casefold()) not in options:
            raise Unreadable(f"Choose one of {', '.join(map(code, part.options))}.")
        return options[word]
    if part.kind == NODES:
        text = " ".join(map(str, typed)) if isinstance(typed, set | list | tuple) else str(typed)
        letters = re.sub(r"\band\b|\bnone\b|[\W_]", "", text, flags=re.IGNORECASE).upper()
        if not re.fullmatch("[A-F]*", letters):
            raise Unreadable("Type the letters of the nodes, such as `A, C, D`.")
        return set(letters)
    return _number(str(typed), is_count=part.kind == COUNT)


def _number(typed: str, is_count: bool) -> float:
    """
    >>> [_number(text, False) for text in ["0,25", "25 %", "p = 1/4", "sqrt(1/16)", "−2.5e-1"]]
    [0.25, 0.25, 0.25, 0.25, -0.25]
    >>> [_number(text, False) for text in ["3 feet", "25 per cent", "3 thousand", "2 Millions"]]
    [3.0, 0.25, 3000.0, 2000000.0]
    """
    text = re.split("[=≈<>]", typed)[-1].strip()
    for word, meaning in _SCALES.items():  # or they would pass for units
        text = re.sub(rf"(?<=\d) *{word}s?$", meaning, text, flags=re.IGNORECASE)
    text = re.sub(r"(?<=\d) +(?!(?:e|pi)$)[a-zA-Z]+$", "", text)  # a unit
    if re.fullmatch(r"[1-9]\d{0,2}[, .]\d{3}", text) and is_count:
        text = re.sub(r"\D", "", text)
    elif re.fullmatch(r"[-−]?[1-9]\d{0,2},\d{3}", text):
        point, whole = text.replace(",", "."), text.replace(",", "")
        raise Unreadable(f"{code(text)} can be read in two ways. Type `{point}` or `{whole}`.")
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text = re.sub(r"([\d.]+) *%", r"(\1/100)", text)
    text = re.sub(r"(?<=[\d)]) *x *(?=[\d(])", "*", re.sub(r"(ln|sqrt)(?=\d)", r"\1 ", text))
    try:
        if len(text) <= LONGEST_LINE and math.isfinite(value := _value(parse(text, ()))):
            return value
    except (Refusal, KeyError, ArithmeticError, ValueError):
        pass
    raise Unreadable(
        f"{code(typed)} cannot be worked out. Type a number, or a calculation such "
        "as `0.3/(0.3 + 0.2)`. You may use `^`, `sqrt`, `ln`, `exp` and `pi`."
    )


def _value(node: Node) -> float:
    parts = [_value(part) for part in node.parts]
    match node.kind:
        case "number":
            return float(node.text)
        case "name":
            return _NAMES[node.text]
        case "call":
            return _CALLS[node.text](parts[0])
        case "sum" | "brackets":
            return math.fsum(parts)
        case "minus":
            return -parts[0]
        case "product":
            return math.prod(parts)
        case "over":
            return parts[0] / parts[1]
        case "power":
            return math.pow(*parts)
    raise KeyError(node.kind)
