"""Terms as TeX and as Python, and the tables and matrices of a question."""

from collections.abc import Iterable, Sequence

from bayeslab.workbook.problems.terms import Term, digits, rounded

_TEX = {
    "+": "%s + %s",
    "-": "%s - %s",
    "*": r"%s \times %s",
    "/": r"\dfrac{%s}{%s}",
    "**": "{%s}^{%s}",
    "minus": "-%s",
    "ln": r"\ln\,%s",
    "exp": r"\exp %s",
    "sqrt": r"\sqrt{%s}",
    "abs": r"\left|%s\right|",
    "quantile": r"\Phi^{-1}(%s)",
}
_PYTHON = {"ln": "np.log", "exp": "np.exp", "sqrt": "np.sqrt", "minus": "-"}
_PYTHON |= {"Phi": "norm.cdf", "quantile": "norm.ppf"}


def is_plain(term: Term) -> bool:
    """Whether it is printed as one number."""
    return term.operation in ("number", "step")


def tex(term: Term) -> str:
    r"""A formula with the numbers as they stand on paper.

    >>> from bayeslab.workbook.problems.terms import given
    >>> print(tex((1 - given(0.2)) * given(-3) ** 2))
    (1 - 0.2) \times {(-3)}^{2}
    """
    if is_plain(term):
        return str(term)
    if term.operation == "pi":
        return r"\pi"
    if term.operation == "Phi":
        return rf"\Phi({rounded(term.parts[0].on_paper, 2):.2f})"
    parts = [tex(part) for part in term.parts]
    if term.operation in ("min", "max"):
        return f"\\{term.operation}{_bracketed(', '.join(parts))}"
    if term.operation == "**":
        parts[1] = parts[1].replace(r"\dfrac", r"\frac")
    shown = (_bracketed(p) if _needs_brackets(term, i, p) else p for i, p in enumerate(parts))
    return _TEX[term.operation] % tuple(shown)


def _needs_brackets(term: Term, place: int, text: str) -> bool:
    outer, inner = term.operation, term.parts[place].operation
    if outer in ("/", "sqrt", "abs", "quantile") or (outer == "**" and place):
        return False
    if text.startswith("-") and (place or outer not in "+-*"):
        return True
    if outer in ("**", "ln", "exp"):
        return outer == "exp" or not is_plain(term.parts[place])
    return inner in "+-" and (outer in ("*", "minus") or (outer == "-" and place == 1))


def _bracketed(text: str) -> str:
    return rf"\left({text}\right)" if "frac" in text else f"({text})"


def python(term: Term, name: str) -> str:
    """Code that sets `name` to the term's exact value, with a line for each step."""
    steps = {id(one): one for one in term.walk() if one.operation == "step"}
    names = {key: f"step_{position}" for position, key in enumerate(steps)} | {id(term): name}

    def written(one: Term) -> str:
        if not one.parts:
            return "np.pi" if one.operation == "pi" else f"({digits(one.exact)})"
        if id(one) in names:
            return names[id(one)]
        parts = list(map(written, one.parts))
        if one.operation in ("+", "-", "*", "/", "**"):
            return f"({parts[0]} {one.operation} {parts[1]})"
        return f"({_PYTHON.get(one.operation, one.operation)}({', '.join(parts)}))"

    return "\n".join(f"{names[key]} = {written(step.parts[0])}" for key, step in steps.items())


def percent(share: Term) -> str:
    """For the text outside a formula."""
    return f"{digits(100 * share.exact)}%"


def times(count: Term) -> str:
    return "twice" if count == 2 else f"{count} times"


def point(entries: Iterable[Term]) -> str:
    return f"({', '.join(map(str, entries))})"


def matrix(*rows: Sequence[Term | int]) -> str:
    body = r" \\ ".join(" & ".join(map(str, row)) for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def table(header: Sequence[object], *rows: Sequence[object]) -> str:
    """In Markdown, as a paragraph of its own."""
    lines = [
        f"| {' | '.join(f'${cell}$' if isinstance(cell, Term) else str(cell) for cell in row)} |"
        for row in [header, ["---"] * len(header), *rows]
    ]
    return "\n\n" + "\n".join(lines) + "\n\n"
