"""What the front page offers, and what the site must not hold."""

import re
import subprocess
import sys
import zipfile

import nbformat

from authoring.book import ROOT
from bayeslab.workbook.sources import chapter_files


def test_the_site_is_under_100_mb(site):
    assert sum(path.stat().st_size for path in site.rglob("*")) < 100e6


def test_the_offered_wheel_writes_the_offered_notebooks(site, pages, tmp_path):
    front = pages[site / "index.html"].article
    wheel, notebooks = (site / link["href"] for link in front.select("a[download]"))
    for page in (front, pages[site / "setup.html"].article):
        assert set(re.findall(r"bayeslab-[\w.-]+\.whl", page.get_text())) == {wheel.name}
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--no-compile"]
    subprocess.run([*pip, "--target", tmp_path, wheel], check=True)
    start = [sys.executable, "-m", "bayeslab", "start", "workbook", "--no-launch"]
    subprocess.run(start, cwd=tmp_path, check=True)  # where the installed copy comes first
    with zipfile.ZipFile(notebooks) as archive:
        for path in chapter_files().values():
            written = (tmp_path / "workbook" / path.name).read_bytes()
            assert b"BEGIN SOLUTION" not in written
            assert archive.read(f"workbook/{path.name}") == written
            assert (site / "downloads" / path.name).read_bytes() == written


def test_no_homework_is_published(site, pages):
    def lines(notebooks):
        cells = [cell for text in notebooks for cell in nbformat.reads(text, as_version=4).cells]
        return {line.strip() for cell in cells for line in cell.source.splitlines()}

    def texts(paths):
        return [path.read_text(encoding="utf-8") for path in paths]

    homework = lines(texts((ROOT / "notebooks" / "homework").glob("*.ipynb")))
    private = {line for line in homework - lines(texts(chapter_files().values())) if len(line) > 60}
    assert private
    files = {path.name: path.read_bytes() for path in (site / "downloads").glob("*.ipynb")}
    for path in [*site.rglob("*.whl"), *site.rglob("*.zip")]:
        with zipfile.ZipFile(path) as archive:
            files |= {name: archive.read(name) for name in archive.namelist()}
    assert [
        name for name in [*files, *(p.name for p in site.rglob("*"))] if re.search(r"hw\d", name)
    ] == []
    published = [page.get_text() for page in pages.values()]
    published += lines(data.decode() for name, data in files.items() if name.endswith(".ipynb"))
    published += [data.decode() for name, data in files.items() if name.endswith(".py")]
    text = " ".join(published)
    assert [line for line in private if line in text] == []
