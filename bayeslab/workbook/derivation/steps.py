"""From the whole of an answer to its lines, each as a label and the links of a chain."""

import re
from collections.abc import Collection
from typing import NamedTuple

from bayeslab.workbook.derivation.parser import parse
from bayeslab.workbook.derivation.tokens import FUNCTIONS, SYNONYMS, tidied
from bayeslab.workbook.derivation.tree import LONGEST_LINE, LONGEST_TEXT, MOST_LINES, Node, Refusal

_ARROW = r"(?:<?={1,2}>|<?-{1,2}>|[⇒⇔⟹⟺→∴]|\\(?:iff|implies|Rightarrow|Leftrightarrow)\b)"
_LEAD = re.compile(rf"^(?:\d+[.):] +)?(?:{_ARROW} *)?")  # a line's number, or an arrow
_LABEL = re.compile(r"(?:(?:ln|log) *)?\\?([A-Za-z]\w*) *(?:\([\w ,|<>=]*\))?", re.ASCII)


class Typed(NamedTuple):
    """A line. Its `label` is what stands before its first `=`, or that sign if nothing does."""

    text: str  # empty if it has been joined to the line above
    label: str
    links: list[str]

    @property
    def name(self) -> str:
        """The new name that it could define."""
        return self.label if self.label.isidentifier() and self.label != "I" else ""


def lines_of(answer: object, names: Collection[str], relation: bool) -> list[Typed]:
    """Each line that has more than a remark. An answer that was not attempted has none."""
    if isinstance(answer, list | tuple) and all(isinstance(line, str) for line in answer):
        answer = "\n".join(answer)
    if not isinstance(answer, str):
        raise Refusal("The answer must be text. Put your lines between triple quotes.")
    if len(answer) > LONGEST_TEXT:
        raise Refusal(f"The text has over {LONGEST_TEXT:,} characters. Shorten it.")
    if re.search(r"[\a\b\f\v]|\t(?:imes|op|frac|heta)|\right", answer):
        raise Refusal('Python has changed a backslash in the text. Start the text with `r"""`.')
    texts: list[str] = []
    margin = head = 0
    for typed in answer.expandtabs().splitlines():
        line = _LEAD.sub("", typed.partition("#")[0].strip()).rstrip("\\.,; ")
        indent = len(typed) - len(typed.lstrip())
        if not tidied(line).strip():
            continue
        if texts and _continues(tidied(texts[head]), tidied(line), relation, indent > margin):
            texts[head] += f" {line}"
            texts.append("")
        else:
            texts, margin, head = [*texts, line], indent, len(texts)
        if head >= MOST_LINES or len(texts[head]) > LONGEST_LINE:
            break
    lines = [_split(text, names, relation) for text in texts]
    if head >= MOST_LINES or sum(len(line.links) for line in lines) > MOST_LINES:
        raise Refusal(f"There are more than {MOST_LINES} steps. Leave some out.")
    return lines


def read(step: str, names: Collection[str], relation: bool) -> Node:
    """One step, which must be a relation or a formula as the exercise's start is."""
    if len(step) > LONGEST_LINE:
        raise Refusal(f"It has more than {LONGEST_LINE} characters. Shorten it.")
    node = parse(step, names)
    if relation and node.kind != "relation":
        raise Refusal("It has no `=`, `<` or `>`. Write both sides at each step.")
    if node.kind == "relation" and not relation:
        raise Refusal(f"It has a `{node.text}`. Each line must be a formula equal to the start.")
    return node


def _continues(above: str, line: str, relation: bool, indented: bool) -> bool:
    unclosed = sum(map(above.count, "([{")) > sum(map(above.count, ")]}"))
    if unclosed or above.endswith(tuple("+-*/=<>")) or line.startswith(tuple("+*/")):
        return True
    if relation:
        signs = len(re.findall("[<>]=?|=", f"{above} {line}"))
        return line.startswith("=") or (signs <= 1 and line.startswith(tuple("-<>")))
    return line.startswith("-") and (indented or above.startswith("="))


def _split(text: str, names: Collection[str], relation: bool) -> Typed:
    if not text or len(text) > LONGEST_LINE:
        return Typed(text, "", [text] if text else [])
    first, *rest = (link.strip() for link in re.split(r"(?<![<>!]):?=+(?![^({]*[)}])", text))
    label = _label(tidied(first).strip(), names) if rest else ""
    links = [link for link in (rest if label else [first, *rest]) if tidied(link).strip()]
    line = Typed(text, label, links or [text])
    if not relation or line.name:
        return line
    implied = [tidied(link) for link in re.split(_ARROW, text)]
    whole = all(re.search("[<>=]", link) for link in implied)
    return Typed(text, "", [pair for link in implied for pair in _pairs(link)] if whole else [text])


def _label(text: str, names: Collection[str]) -> str:
    """The text before an `=`, if it is no formula of the exercise."""
    if not text or (text == "I" and "I" not in names):
        return text or "="
    if (label := _LABEL.fullmatch(text)) and label[1] not in (*FUNCTIONS, *SYNONYMS):
        try:
            parse(text, names)
        except Refusal:
            return text.lstrip("\\")
    return ""


def _pairs(chain: str) -> list[str]:
    """The relations of `a = b > c`: between neighbours, and then between its ends."""
    parts = re.split("([<>]=?|=)", chain)
    unequal = [sign for sign in parts[1::2] if sign != "="]
    if len(parts) <= 3 or len(unequal) > 1:
        return [chain]
    pairs = ["".join(parts[i : i + 3]) for i in range(0, len(parts) - 1, 2)]
    return [*pairs, parts[0] + min(unequal, default="=") + parts[-1]]
