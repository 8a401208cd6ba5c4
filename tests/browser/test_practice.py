"""Practice in JupyterLab, over two sittings, and exams as a browser prints them."""

import re

import pytest
from playwright.sync_api import expect

from bayeslab.cli import main
from bayeslab.workbook.problems.catalogue import recipes
from tests.problems.solving import solved

ONE = "01_bayes_rule.ipynb"
OVERFLOWING = """() => [...document.querySelectorAll("math, table, svg")]
    .filter(one => one.getBoundingClientRect().right > document.body.offsetWidth + 1)
    .map(one => one.getAttribute("alttext") || one.textContent)"""


def panel_of(notebook):
    notebook.run(notebook.cell("open_chapter"))
    notebook.run(notebook.cell("lab.practice()"))
    return notebook.page.locator(".bayeslab-practice")


def test_she_practises_and_comes_back(sitting, tmp_path):
    answers = solved(recipes()["positive_test"].draw("practice 0"))
    with sitting() as open_chapter:
        notebook = open_chapter(ONE)
        panel = panel_of(notebook)
        panel.get_by_label("(a)").click()
        notebook.page.keyboard.type("<img src=x>\n")  # faster than the kernel answers
        expect(panel).to_contain_text("<img src=x> cannot be worked out")
        for letter, answer in zip("abc", answers, strict=True):
            panel.get_by_label(f"({letter})").fill(f"{answer:.3g}")
        panel.get_by_role("button", name="Check").click()
        expect(panel).to_contain_text("Solve it once more")
        panel.get_by_role("button", name="Another").click()
        expect(panel).to_contain_text("Three sources")
        expect(panel.get_by_label("(a)")).to_have_value("")
        expect(panel.get_by_role("button", name="Another")).to_be_focused()
        panel.get_by_role("button", name="Hint").click()
        expect(panel).to_contain_text("Hint. Weight the rate")
        panel.get_by_role("button", name="Solution").click()
        expect(panel.locator(".equation mfrac").first).to_be_visible()
        panel.get_by_role("button", name="Another").click()
        panel.get_by_text("Normal table").click()
        expect(panel.get_by_text("0.8413")).to_be_visible()
        notebook.page.set_viewport_size({"width": 500, "height": 1000})
        fits = "one => one.scrollWidth <= one.clientWidth + 1"
        notebook.page.wait_for_function(fits, arg=panel.element_handle())
        story = panel.locator(".story").inner_text()
        notebook.save()
    assert "widget-view" not in (tmp_path / "workbook" / ONE).read_text(encoding="utf-8")

    with sitting() as open_chapter:
        notebook = open_chapter(ONE)
        expect(notebook.cell("lab.practice()")).to_contain_text("To go on with your practice")
        panel = panel_of(notebook)
        expect(panel.locator(".story")).to_have_text(story, use_inner_text=True)
        panel.get_by_role("button", name="Another").click()
        expect(panel.get_by_role("img", name=re.compile("A chart of density"))).to_be_visible()
        panel.get_by_role("button", name="Another").click()
        expect(panel).to_contain_text("you missed this one last time")


@pytest.fixture(scope="module")
def whole_bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    assert main(["exam", "--problems", "1-15", "--salt", "s", "--out", str(folder)]) == 0
    return folder


@pytest.mark.parametrize("name", ["exam-A.html", "key-A.html"])
def test_every_problem_fits_the_paper_and_a_phone_and_loads_nothing(page, whole_bank, name):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((whole_bank / name).as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 665, "height": 800})  # A4, which is narrower than Letter
    assert page.evaluate(OVERFLOWING) == []
    whole = "section:has(.room), .part"  # Letter is the shorter
    heights = page.eval_on_selector_all(whole, "all => all.map(one => one.offsetHeight)")
    assert len(heights) > 60 and max(heights) < 935
    assert len(requests) == 1
