"""What the site's files hold, and what they must not."""

import doctest
import re
from urllib.parse import unquote, urlsplit

import matplotlib.pyplot as plt
import nbformat
import pytest

import bayeslab as bl
from authoring.book import ROOT
from bayeslab.workbook.sources import chapter_files, tags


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


@pytest.mark.parametrize("path", chapter_files().values(), ids=lambda path: path.stem)
def test_a_chapter_folds_its_spoilers_and_has_no_tutors_chatter(site, pages, path):
    article = pages[site / f"{path.stem}.html"].article
    chatter = r"(?:BEGIN|END) SOLUTION|This uses your|\d+ of \d+ right\.|Right\. |Figure: "
    assert re.findall(chatter, article.get_text()) == []
    cells = nbformat.read(path, as_version=4).cells
    hidden = [c for c in cells if "spoiler" in tags(c) or c.source.startswith("lab.solution(")]
    assert len(article.select("details.result:has(.cell_output), details.discussion")) == len(
        hidden
    )


def test_no_chapter_after_the_tour_asks_for_what_only_a_notebook_can_do(site, pages):
    for path in list(chapter_files().values())[1:]:
        text = " ".join(pages[site / f"{path.stem}.html"].article.get_text().split())
        assert re.findall(r"Run the (?:\w+ )?cell|letter in quotes", text) == [], path.name


def test_the_index_has_every_claim_and_knows_the_true_ones(site, pages):
    chapters = [pages[site / f"{path.stem}.html"] for path in chapter_files().values()]
    tested = [
        (quote.get_text().split()[1:], quote.find_parent("section")["id"])
        for page in chapters
        for quote in page.select("blockquote")
        if quote.get_text().split()[0] == "Claim."
    ]
    rows = pages[site / "claims.html"].select(".verdict")
    listed = [
        (r.find_previous("blockquote").get_text().split(), r.a["href"].split("#")[1]) for r in rows
    ]
    assert listed == tested and len(listed) > 40
    true = [row.a.text.split()[1] for row in rows if row.details.text.endswith("True.")]
    assert true == ["13.3", "13.5", "14.3", "14.7", "15.6", "15.8"]


def test_every_example_of_the_reference_and_the_guides_runs_as_copied(pages, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = [
        (path.name, block.get_text())
        for path, page in pages.items()
        if path.parent.name in ("api", "guide")
        for block in page.select(".doctest pre, .highlight-python pre")
    ]
    assert len(blocks) > 80
    for name, text in blocks:
        if text.startswith(">>>"):
            example = doctest.DocTestParser().get_doctest(text, {}, name, None, 0)
            runner = doctest.DocTestRunner(
                optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
            )
            assert not runner.run(example).failed, text
        else:
            exec(text, {})
        plt.close("all")


def test_the_front_pages_example_runs():
    result = doctest.testfile(str(ROOT / "book" / "index.md"), False, encoding="utf-8")
    assert result.attempted and not result.failed
