"""Markdown, mathematics and pictures as HTML that runs nothing and fetches nothing."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element, tostring

import nh3
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

LONGEST_FORMULA = 5000
MOST_PICTURE_BYTES = 40 * 2**20  # in one cell, as base64

_HTML = (
    "b blockquote br center code del div em h1 h2 h3 h4 h5 h6 hr i img li mark ol p pre s small "
    "span strong sub sup table tbody td th thead tr u ul"
)
_MATHML = (
    "math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub "
    "msubsup msup mtable mtd mtext mtr munder munderover"
)
_MATHML_ATTRIBUTES = (
    "accent accentunder alttext columnalign display displaystyle fence form largeop linethickness "
    "lspace mathvariant maxsize minsize movablelimits rspace scriptlevel stretchy width"
)
_TAGS = {*_HTML.split(), *_MATHML.split()}
_ATTRIBUTES = {tag: set(_MATHML_ATTRIBUTES.split()) for tag in _MATHML.split()} | {
    "img": {"src", "alt"},
    "ol": {"start"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
}
_ATTRIBUTE = r"""\s+[\w-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)"""
# In "a<b and c>d", nobody meant the tag <b>.
_OTHER_TAG = re.compile(rf"<(?!/?(?:{'|'.join(_HTML.split())})(?:{_ATTRIBUTE})*\s*/?>)", re.I)
_PICTURE = re.compile(r"data:image/(png|jpeg|gif|webp|svg\+xml);base64,[A-Za-z0-9+/=]+")
_NO_PICTURE = "<em>[A picture that is not in the notebook, or is too large to show]</em>"
_MACRO = re.compile(r"\\(def|let|\w*newcommand|\w*newenvironment|DeclareMathOperator)\b")
_ALIGNED = re.compile(r"(\\(?:begin|end)) *\{(?:aligned|align|split|eqnarray\*?)\}")
_BARS = {"&#x0007C;", "&#x02016;"}
_CLOSING = {"&#x00029;", "]", "&#x0007D;", "&#x00021;", *_BARS}
_EQUATION = re.compile(r"\\(?:begin|end) *\{equation\*?\}")


def is_picture(uri: str) -> bool:
    """Whether it holds its own picture. In an <img>, even SVG can neither run nor fetch."""
    return _PICTURE.fullmatch(uri) is not None


def markdown(text: str, attachments: Mapping[str, str] | None = None) -> Markup:
    """As Jupyter shows it, except that links and unusual HTML stay text."""
    return _cleaned(text, attachments) if attachments else _without_pictures(text)


@lru_cache(maxsize=2048)  # each question and shared comment is on every student's page
def _without_pictures(text: str) -> Markup:
    return _cleaned(text, {})


def _cleaned(text: str, attachments: Mapping[str, str]) -> Markup:
    room = MOST_PICTURE_BYTES

    def attached(tag: str, attribute: str, value: str) -> str | None:
        nonlocal room
        if attribute != "src":
            return value
        uri = attachments.get(unquote(value.removeprefix("attachment:")), "")
        room -= len(uri)
        return uri if room >= 0 and is_picture(uri) else None

    html = nh3.clean(
        _MARKDOWN.render(text),
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        attribute_filter=attached,
        url_schemes={"attachment"},
    )
    html = re.sub(r'<img(?: alt="[^"]*")?>', _NO_PICTURE, html)
    return Markup(html)


def _formula(tex: str, display: bool) -> str:
    """MathML, which browsers set without a script, or else the TeX as it was typed."""
    try:
        if len(tex) > LONGEST_FORMULA or _MACRO.search(tex):  # macros can grow without bound
            raise ValueError
        if len(re.findall(r"(?<!\\)\{", tex)) != len(re.findall(r"(?<!\\)\}", tex)):
            raise ValueError  # the converter would show something else than was typed
        plain = _ALIGNED.sub(r"\1{align*}", _EQUATION.sub("", tex))
        element = convert_to_element(plain, display="block" if display else "inline")
        element.set("alttext", tex)
        _close_up(element)
        return tostring(element, "unicode").replace("&amp;#x", "&#x")
    except Exception:  # the converter has a kind of error for each fault in TeX
        return f"<code>{escape(tex)}</code>"


def _close_up(formula: Element) -> None:
    """Take the space of an operator from a number's sign, and from the bars around a quantity."""
    for row in formula.iter():
        follows_operator = False
        for item in row:
            text = item.text if item.tag == "mo" else None
            if text in _BARS or (text == "&#x02212;" and follows_operator):
                item.attrib |= {"lspace": "0", "rspace": "0"}
            follows_operator = text is not None and text not in _CLOSING


def _math(_: Any, tokens: Sequence[Token], position: int, *__: Any) -> str:
    return _formula(tokens[position].content, tokens[position].type != "math_inline")


def _html(_: Any, tokens: Sequence[Token], position: int, *__: Any) -> str:
    return _OTHER_TAG.sub("&lt;", tokens[position].content)


def _link(_: Any, tokens: Sequence[Token], position: int, options: Any, env: Any) -> str:
    """A link's words, and then its address in brackets."""
    if tokens[position].nesting > 0:
        env["address"] = str(tokens[position].attrs["href"])
        return ""
    return f" ({escape(env['address'])})"


_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("autolink")
_MARKDOWN.use(dollarmath_plugin, allow_labels=False, double_inline=True).use(amsmath_plugin)
for _rule, _kinds in [
    (_math, "math_inline math_inline_double math_block amsmath"),
    (_html, "html_inline html_block"),
    (_link, "link_open link_close"),
]:
    for _kind in _kinds.split():
        _MARKDOWN.add_render_rule(_kind, _rule)
