"""Build the static site from the executed chapters: python -m authoring.book.

The pages are staged in build/book-source, and Sphinx turns them into build/book.
"""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import nbformat

from authoring.book import ROOT
from authoring.book.claims import claims_page
from authoring.book.downloads import write_downloads
from authoring.book.frames import write_frames
from authoring.book.guides import GUIDES, guide
from authoring.book.mathjax import copy_mathjax
from authoring.book.reading_edition import reading_edition
from bayeslab.workbook.sources import chapter_files

BUILD = ROOT / "build"


def stage(pages: Path, site: Path) -> None:
    """Write the `pages` that Sphinx reads, and the files of the `site` that are not pages."""
    shutil.copytree(ROOT / "book", pages, ignore=shutil.ignore_patterns("*.py", "__pycache__"))
    copy_mathjax(BUILD / "mathjax", site / "_static" / "mathjax")
    write_downloads(site / "downloads")
    figures = write_frames(BUILD / "frames", site / "frames")
    for number, path in chapter_files().items():
        chapter = reading_edition(nbformat.read(path, as_version=4), number, figures[number])
        nbformat.write(chapter, pages / path.name)
    (pages / "claims.md").write_text(claims_page(), encoding="utf-8")
    shutil.copy(ROOT / "docs" / "setup.md", pages)
    (pages / "guide").mkdir()
    for name in GUIDES:
        (pages / "guide" / name).write_text(guide(name), encoding="utf-8")


def main() -> int:
    if find_spec("myst_nb") is None or find_spec("hatchling") is None:
        sys.exit("The book needs Sphinx and other tools. Run: pip install -r requirements-book.txt")
    source, site = BUILD / "book-source", BUILD / "book"
    for folder in (source, site):
        if folder.exists():
            shutil.rmtree(folder)
    stage(source / "pages", site)
    options = ["--quiet", "--fail-on-warning", "-c", ROOT / "book", "-d", source / "doctrees"]
    command = [sys.executable, "-m", "sphinx", *options, source / "pages", site]
    status = subprocess.run(list(map(str, command))).returncode
    if status == 0:
        print(f"Built the book. Open {site / 'index.html'}")
    return status


if __name__ == "__main__":
    raise SystemExit(main())
