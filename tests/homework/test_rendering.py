"""Students' Markdown is shown as they meant it, and can neither run nor fetch anything."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from bayeslab.workbook.rendering import markdown
from tests.homework.eggs import picture

PNG = f"data:image/png;base64,{picture()}"
PIECES = [
    *["$", "$$", "\\text{", "}", "<", ">", '"', "'", "![a](", "[a](", ")", "`", "\n", "\n\n"],
    *["<img", "<a", "<b", "<svg", "<math>", "<mtext>", "<style>", "<script>", "<!--", "-->"],
    *[" src=", " href=", " onerror=x ", " style=", "//x/y", "javascript:x", "\\href{x}"],
]


def parsed(text, attachments=None):
    return BeautifulSoup(markdown(text, attachments), "html.parser")


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_no_tag_or_attribute_that_acts_survives(text):
    for tag in parsed(text).find_all():
        assert tag.name not in {"a", "script", "style", "svg", "img"}
        assert not {"src", "href", "onerror", "style"} & set(tag.attrs)


@pytest.mark.parametrize(
    "text",
    ["<script>alert(1)</script>", "a <iframe src=x> b", "if a<b and c>d then", "<!-- mine -->"],
)
def test_what_is_not_shown_as_html_stays_text(text):
    assert parsed(text).get_text().strip() == text


def test_markdown_and_mathematics():
    page = parsed("**Bold** $x_1^2$ and\n\n$$\\begin{aligned}a&=1\\\\b&=2\\end{aligned}$$")
    assert page.strong.text == "Bold" and page.msubsup.text == "x12"
    assert [row.text for row in page.select("math[display=block] mtr")] == ["a=1", "b=2"]


@pytest.mark.parametrize("tex", [r"\frac{1", r"\def\a{\a\a}\a", "x" * 6000])
def test_faulty_or_endless_tex_is_shown_as_typed(tex):
    assert tex in parsed(f"${tex}$").get_text()


def test_only_pictures_in_the_notebook_are_shown():
    attached = {"my pic.png": PNG, "page": "data:text/html;base64,AAAA"}
    text = '![a](attachment:my%20pic.png) <img src="attachment:my pic.png"> '
    page = parsed(text + "![b](attachment:page) ![c](http://127.0.0.1:9/c.png)", attached)
    assert [image["src"] for image in page("img")] == [PNG, PNG]
    assert page.get_text().count("not in the notebook") == 2
