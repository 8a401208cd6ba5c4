"""What the site's files hold, and what they must not."""

import doctest
import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup

import bayeslab as bl
from authoring.book import ROOT
from bayeslab.workbook.sources import chapter_files, tags


@pytest.fixture(scope="module")
def pages(site):
    return {
        path.resolve(): BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        for path in site.rglob("*.html")
        if "_static" not in path.parts
    }


def test_every_link_inside_the_site_leads_to_a_file_and_an_anchor(pages):
    anchors = {path: {tag["id"] for tag in page.select("[id]")} for path, page in pages.items()}
    links = [
        (path, urlsplit(tag.get("href") or tag["src"]))
        for path, page in pages.items()
        for tag in page.select("a[href], link[href], [src]")
    ]
    inside = [(path, link) for path, link in links if not link.scheme]
    assert len(inside) > 20 * len(pages)
    for path, link in inside:
        target = (path.parent / unquote(link.path)).resolve() if link.path else path
        assert target.is_file(), (path.name, link)
        assert not link.fragment or unquote(link.fragment) in anchors[target], (path.name, link)


def test_the_reference_has_every_public_name(pages):
    documented = {tag["id"] for page in pages.values() for tag in page.select("dt.py[id]")}
    public = {f"bayeslab.{name}" for name in bl.__all__}
    for part in (bl.data, bl.plots):
        public |= {f"{part.__name__}.{name}" for name in part.__all__ if name not in bl.__all__}
    assert public | {"bayeslab.NaiveBayes.predict_proba"} <= documented


def test_no_homework_is_published(site, pages):
    def lines(paths):
        cells = [cell for path in paths for cell in nbformat.read(path, as_version=4).cells]
        return {line.strip() for cell in cells for line in cell.source.splitlines()}

    homework = lines((ROOT / "notebooks" / "homework").glob("*.ipynb"))
    private = {line for line in homework - lines(chapter_files().values()) if len(line) > 60}
    assert private
    text = " ".join(page.get_text() for page in pages.values())
    assert [line for line in private if line in text] == []
    assert [
        path for path in site.rglob("*") if re.search(r"hw\d|homework|\.ipynb", path.name)
    ] == []


@pytest.mark.parametrize("path", chapter_files().values(), ids=lambda path: path.stem)
def test_a_chapter_folds_its_spoilers_and_has_no_tutors_chatter(site, pages, path):
    article = pages[(site / f"{path.stem}.html").resolve()].article
    chatter = r"(?:BEGIN|END) SOLUTION|This uses your|\d+ of \d+ right\.|Right\. |Figure: "
    assert re.findall(chatter, article.get_text()) == []
    cells = nbformat.read(path, as_version=4).cells
    hidden = [c for c in cells if "spoiler" in tags(c) or c.source.startswith("lab.solution(")]
    assert len(article.select("details.result:has(.cell_output), details.discussion")) == len(
        hidden
    )


def test_a_still_says_that_it_moves_in_jupyterlab(site, pages):
    article = pages[(site / "01_bayes_rule.html").resolve()].article
    sliders = [cell for cell in article.select(".cell") if "plots.explore(" in cell.get_text()]
    assert sliders
    captions = [cell.find_next("img").find_next("p") for cell in sliders]
    assert captions == article.select("p.still")
    assert all("JupyterLab" in caption.get_text() for caption in captions)


def test_the_front_pages_example_runs():
    result = doctest.testfile(str(ROOT / "book" / "index.md"), False, encoding="utf-8")
    assert result.attempted and not result.failed
