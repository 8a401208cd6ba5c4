"""Numbers quoted in the prose must agree with what the code shows.

A decimal, a percentage or an integer of two digits or more passes if it is
- a rounding of a number in a nearby output,
- a literal in the chapter's code, and so an input and not a result,
- a repeat of a number that passed earlier, or
- listed in the cell's metadata as `given`, being no result of the code.
A number in bold passes only by the first or third way, and may have a single digit.
"""

import re
from collections.abc import Iterator
from decimal import Decimal

from nbformat import NotebookNode

OUTPUTS_BEFORE, OUTPUTS_AFTER = 3, 1

_NUMBER = re.compile(
    r"(?<![\w.#])(?P<sign>-?)(?P<digits>\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d*)?|\.\d+)"
    r"(?P<exponent>e[-+]?\d+)?(?P<percent>%)?"
)
_NOT_QUANTITIES = re.compile(
    r"^#+ .*$|\[\d\d |\]\([^)]*\)|https?://\S+|[_^]\{[^}]*\}|\\[td]?frac\d\d"
    r"|\b(?:chapters?|exercises?|sections?)\s+\[?[\d.]+[A-Z]?\b\]?"
    r"(?:(?:,|\s+and|\s+to|\s+or)\s+\[?[\d.]+[A-Z]?\b\]?)*|\b\d+\.(?-i:[A-Z])\b"
    r"|\b0\d\b|\b\d\d_|\b\d+(?: to \d+)? minutes|\b(?:1[789]|20)\d\d\b(?![.,]\d)|^\s*\d+\. ",
    re.IGNORECASE | re.MULTILINE,
)


def stale_numbers(notebook: NotebookNode) -> Iterator[str]:
    """A message for each quoted number that nothing backs."""
    code = [(i, cell) for i, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    shown = [(i, found) for i, cell in code if (found := _values(_output_text(cell)))]
    inputs = {abs(value) for _, cell in code for value in _values(_code_text(cell))}
    passed: set[Decimal] = set()
    for position, cell in enumerate(notebook.cells):
        if cell.cell_type != "markdown":
            continue
        before = [found for i, found in shown if i < position][-OUTPUTS_BEFORE:]
        after = [found for i, found in shown if i > position][:OUTPUTS_AFTER]
        nearby = [value for found in before + after for value in found]
        given = {abs(v) for item in cell.metadata.get("given", []) for v in _values(str(item))}
        for text, value, bold in _quoted(cell.source):
            stated = not bold and abs(value) in inputs | given
            if stated or value in passed or any(_rounds_to(v, value) for v in nearby):
                passed.add(value)
            else:
                start = " ".join(cell.source.split())[:50]
                yield f"cell {position} ({start}…) quotes {text}, which no nearby output shows"


def _quoted(markdown: str) -> Iterator[tuple[str, Decimal, bool]]:
    text = markdown.split("## Further reading")[0]
    text = text.replace("−", "-").replace("\\%", "%").replace("{,}", ",")
    text = re.sub(r"\s*(?:\\times|\\cdot|×)\s*10\^\{?(-?\d+)\}?", r"e\1", text)
    text = re.sub(r"(?<![\d.])10\^\{?(-?\d+)\}?", r"1e\1", text)
    text = _NOT_QUANTITIES.sub(" ", text)
    for found in _NUMBER.finditer(text):
        token = found[0].rstrip(".")
        bold = text[: found.start()].endswith("**") and text[found.end() :].startswith("**")
        if bold or len(token.lstrip("-")) > 1:
            yield token, _value(found), bold


def _rounds_to(shown: Decimal, quoted: Decimal) -> bool:
    """Whether `quoted` is `shown`, rounded. Prose often puts a minus sign into words."""
    half_unit = Decimal(5).scaleb(int(quoted.as_tuple().exponent) - 1)
    return abs((shown if quoted < 0 else abs(shown)) - quoted) <= half_unit


def _value(found: re.Match[str]) -> Decimal:
    digits = found["digits"].replace(",", "").rstrip(".")
    value = Decimal(found["sign"] + digits + (found["exponent"] or ""))
    return value.scaleb(-2) if found["percent"] else value


def _values(text: str) -> list[Decimal]:
    return [_value(found) for found in _NUMBER.finditer(text.replace("−", "-"))]


def _code_text(cell: NotebookNode) -> str:
    """The code, where a comment or a title is prose and vouches for nothing."""
    source = re.sub(r"""#.*|"[^"\n]*"|'[^'\n]*'""", " ", cell.source)
    return re.sub(r"(?<=\d)_(?=\d)", "", source)


def _output_text(cell: NotebookNode) -> str:
    texts = [out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.outputs]
    return re.sub(r"#\S+|axes \d+:", " ", "\n".join(texts))  # a digest's checksums are not results
