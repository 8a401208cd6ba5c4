"""A tree as LaTeX and as plain text, in the reader's own order and form."""

import re

from bayeslab.workbook.derivation.tokens import GREEK, subscripted
from bayeslab.workbook.derivation.tree import Node

_TEX = {"<=": r"\le", ">=": r"\ge", "inf": r"\infty"} | {n: f"\\{n}" for n in GREEK.values()}
_CALLS = {
    "sqrt": r"\sqrt{%s}",
    "abs": r"\left|%s\right|",
    "N": r"\mathcal{N}\left(%s\right)",
    **{name: rf"\{name}\left(%s\right)" for name in ("ln", "exp", "det")},
    **{name: rf"\mathrm{{{name}}}\left(%s\right)" for name in ("inv", "trace")},
}


def latex(node: Node) -> str:
    """Brackets are left out only where the layout does their work."""
    parts = [latex(part.bare if _lays_out(node, i) else part) for i, part in enumerate(node.parts)]
    match node.kind:
        case "number":
            scientific = re.sub(r"[eE]\+?(.+)", r" \\times 10^{\1}", node.text)
            return node.text if scientific == node.text else rf"\left({scientific}\right)"
        case "name":
            stem, _, index = subscripted(node.text).partition("_")
            return _word(stem) + f"_{{{_word(index.replace('_', ','))}}}" * bool(index)
        case "relation":
            return f" {_TEX.get(node.text, node.text)} ".join(parts)
        case "product":
            return _product(parts, r" \, ", r" \cdot ")
        case "over":
            return rf"\frac{{{parts[0]}}}{{{parts[1]}}}"
        case "power" | "transpose":
            stacked = node.parts[0].kind in ("power", "transpose", "call")
            base = rf"\left({parts[0]}\right)" if stacked and parts[0][-1] != "|" else parts[0]
            return f"{base}^{{{parts[1]}}}" if node.kind == "power" else rf"{base}^{{\top}}"
        case "brackets":
            return rf"\left({parts[0]}\right)"
        case "call" if node.text == "integral":
            low, high = parts[2:] or (r"-\infty", r"\infty")
            inside = node.parts[0].bare.kind == "sum"
            body = rf"\left({parts[0]}\right)" if inside else parts[0]
            return rf"\int_{{{low}}}^{{{high}}} {body} \, d{parts[1]}"
        case "call":
            return _CALLS[node.text] % ", ".join(parts)
    return _signs(node, parts)


def plain(node: Node) -> str:
    """Text that reads back as the same formula."""
    parts = [plain(part) for part in node.parts]
    match node.kind:
        case "number" | "name":
            return node.text
        case "relation":
            return f" {node.text} ".join(parts)
        case "product":
            parts[0] = f"({parts[0]})" if node.parts[0].kind == "over" else parts[0]
            return _product(parts, " ", " * ")
        case "over":
            return " / ".join(parts)
        case "power":
            simple = node.parts[1].kind in ("number", "name", "brackets")
            return f"{parts[0]}^{parts[1]}" if simple else f"{parts[0]}^({parts[1]})"
        case "transpose":
            return f"{parts[0]}'"
        case "brackets" | "call":
            return f"{node.text}({', '.join(parts)})"
    return _signs(node, parts)


def _lays_out(node: Node, position: int) -> bool:
    if node.kind in ("power", "transpose"):
        return position == 1
    return node.kind in ("over", "call") or node.parts[position].bare.kind == "over"


def _word(word: str) -> str:
    return _TEX.get(word) or (rf"\mathrm{{{word}}}" if len(word) > 1 and word.isalpha() else word)


def _product(parts: list[str], space: str, dot: str) -> str:
    later = (f"({part})" if part[0] == "-" else part for part in parts[1:])
    return parts[0] + "".join(
        (dot if re.match(r"[\d.]|\\frac", part) else space) + part for part in later
    )


def _signs(node: Node, parts: list[str]) -> str:
    if node.kind == "minus":
        return f"-({parts[0]})" if parts[0][0] == "-" else f"-{parts[0]}"
    return parts[0] + "".join(f" - {p[1:]}" if p[0] == "-" else f" + {p}" for p in parts[1:])
