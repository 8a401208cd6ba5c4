"""The site as a reader meets it, in Chromium."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from bayeslab.workbook.sources import chapter_files
from bayeslab.workbook.tutor import exercises_of
from tests.book.conftest import DESK, SITE, reading

CHAPTERS = {f"{path.stem}.html": number for number, path in chapter_files().items()}
FRONT = ["index.html", "setup.html", "claims.html", "formulas.html"]
OTHERS = [
    path.relative_to(SITE).as_posix()
    for pattern in ("api/*.html", "guide/*.html")
    for path in sorted(SITE.glob(pattern))
]

# Text outside code and typeset formulas, where no TeX should be left.
PROSE = """() => {
    const article = document.querySelector("article").cloneNode(true);
    const code = `script, .answer details, pre, code, .sig, .field-list strong,
        mjx-container, .text_html`;
    article.querySelectorAll(code).forEach(e => e.remove());
    return article.textContent;
}"""
# The theme clips the page's overflow, so look for content that is too wide and cannot be scrolled.
STICKING_OUT = """() => {
    const edge = document.querySelector("article").getBoundingClientRect().right + 1;
    const scrolls = e => e.tagName != "ARTICLE"
        && (getComputedStyle(e).overflowX == "auto" || scrolls(e.parentElement));
    return [...document.querySelectorAll("article :is(p, dt, a, code, pre, img, table, mjx-math)")]
        .filter(e => e.getBoundingClientRect().right > edge && !scrolls(e.parentElement))
        .map(e => e.outerHTML.slice(0, 300));
}"""
CLIPPED = """() => [...document.querySelectorAll("article div.math")]
    .filter(e => e.scrollWidth > e.clientWidth + 2).map(e => e.textContent)"""
OPEN_FOLDS = "document.querySelectorAll('details.fold').forEach(fold => fold.open = true)"


@pytest.mark.parametrize("name", [*FRONT, *CHAPTERS, *OTHERS])
def test_a_page_shows_its_formulas_and_figures_on_any_screen(visit_by_phone, name):
    page = visit_by_phone(name)
    if name in CHAPTERS:
        solutions = page.locator("details.solution:has(.cell_input)")
        assert solutions.count() == len(exercises_of(CHAPTERS[name]))
        assert page.locator("details.fold[open]").count() == 0
    page.evaluate(OPEN_FOLDS)

    assert page.locator("article .math:not(:has(mjx-container))").all_text_contents() == []
    errors = "mjx-merror, mjx-mtext[style*='color: red']"  # the second is an unknown command
    assert page.locator(errors).evaluate_all("all => all.map(e => e.outerHTML)") == []
    assert re.findall(r".*(?:\$|\\[a-zA-Z(\[]|\*\*).*", page.evaluate(PROSE)) == []

    images = page.locator("article img").evaluate_all(
        "all => all.map(image => [image.alt, image.naturalWidth])"
    )
    assert all(width > 0 and " " in alt for alt, width in images), images
    if name in CHAPTERS:
        cells = nbformat.read(chapter_files()[CHAPTERS[name]], as_version=4).cells
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        drawn = [o.metadata["image/png"].alt for o in outputs if "image/png" in o.get("data", {})]
        assert [alt for alt, _ in images] == drawn

    assert page.evaluate(CLIPPED) == []
    for width in (390, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(STICKING_OUT) == []


def test_the_choices_in_mathjaxs_menu_work_without_another_host(visit):
    choices = '{"renderer": "SVG", "enrich": true, "speech": true}'
    visit("index.html").evaluate("text => localStorage['MathJax-Menu-Settings'] = text", choices)
    page = visit("formulas.html")
    expect(page.locator("[data-speech-attached]").first).to_be_attached()
    assert page.locator("article .math:not(:has(svg))").count() == 0


def test_formulas_are_broken_again_when_the_window_narrows(visit):
    page = visit("01_bayes_rule.html")
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function(f"({CLIPPED})().length == 0", timeout=30_000)


def test_a_table_says_that_it_scrolls_only_when_it_does(visit):
    page = visit("09_naive_bayes.html")
    box = page.locator(".text_html", has_text="porcupine").first
    expect(box).not_to_have_class(re.compile("too-wide"))
    page.set_viewport_size({"width": 390, "height": 800})
    expect(box).to_have_class(re.compile("too-wide"))


def test_a_click_opens_a_solution_with_its_output_and_explanation(visit):
    page = visit("01_bayes_rule.html")
    exercise = page.locator("#exercise-1-4-how-high-can-a-density-go")
    parts = [
        exercise.locator(".cell_input", has_text="narrow_std = 0.02"),
        exercise.locator(".cell_output", has_text="peak: 19.9"),
        exercise.get_by_text("The peak has height"),
    ]
    for part in parts:
        expect(part).to_be_hidden()
    exercise.locator(".solution > summary").click()
    for part in parts:
        expect(part).to_be_visible()


def test_a_function_to_write_shows_its_signature_and_not_its_body(visit):
    shown = visit("01_bayes_rule.html").locator("#exercise-1-2-count-the-errors").inner_text()
    assert "def count_errors(lengths, is_hilsa, B):" in shown
    assert "np.mean" not in shown


def test_search_finds_a_term_in_the_chapters_and_the_reference(visit):
    page = visit("search.html?q=Mahalanobis")
    results = page.locator("#search-results")
    expect(results.locator("a[href^='api/distributions.html']").first).to_be_visible()
    results.locator("a[href^='02_gaussians.html']").first.click()
    expect(page.locator("article h1")).to_contain_text("02 Gaussians")


@pytest.mark.parametrize(("term", "chapter"), [("Laplace", "09"), ("credible interval", "13")])
def test_a_search_result_reads_well_and_opens_at_the_definition(visit_by_phone, term, chapter):
    page = visit_by_phone(f"search.html?q={term}")
    result = page.locator(f"#search-results li:has(> a[href^='{chapter}'])").first
    expect(result.locator(".context")).to_contain_text(term.split()[-1])
    assert re.findall(r"[\\{}]", " ".join(page.locator(".context").all_text_contents())) == []
    result.locator("a").tap()
    expect(page.locator("article strong > .highlighted", has_text=term).first).to_be_in_viewport()


def test_the_contents_close_when_a_section_is_chosen(visit_by_phone):
    page = visit_by_phone("11_graphs.html")
    page.locator("article, .bd-header-article").locator(".secondary-toggle").first.tap()
    page.locator("dialog[open]").get_by_role("link", name="d-separation").tap()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("article h2", has_text="d-separation")).to_be_in_viewport()


def test_a_link_from_the_claims_opens_at_its_exercise(visit_by_phone):
    page = visit_by_phone("claims.html")
    page.get_by_role("link", name="Exercise 7.10").tap()
    page.wait_for_url("**/07_*")
    page.evaluate("async () => { await MathJax.startup.promise }")
    expect(page.locator("article h3", has_text="Exercise 7.10")).to_be_in_viewport()


def test_the_pages_work_from_a_folder_with_no_server(browser, site):
    with reading(browser, f"{site.as_uri()}/", DESK) as visit:
        page = visit("02_gaussians.html")
        assert page.locator("article .math:not(:has(mjx-container))").count() == 0
        page.get_by_role("slider").first.press("ArrowLeft")
        expect(page.locator("article img[src$='.webp']")).to_have_count(1)


def test_the_set_up_sheet_prints_on_one_side(visit):
    assert len(re.findall(rb"/MediaBox", visit("setup.html").pdf(prefer_css_page_size=True))) == 1


def test_the_formula_sheet_prints_on_two_sides_of_a4(visit):
    pdf = visit("formulas.html").pdf(prefer_css_page_size=True)
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    millimetres = [[round(float(points) / 72 * 25.4) for points in size] for size in sizes]
    assert millimetres == [[210, 297]] * 2
