"""The site's own copy of MathJax, so that a page needs no other host."""

import shutil
import subprocess
import sys
from pathlib import Path

RELEASE = "4.1.3"
# What a page loads, and what a reader can switch on in MathJax's menu, such as speech or SVG.
_PARTS = {
    "mathjax": ("", ["LICENSE", "tex-chtml.js", "a11y", "input", "output", "sre", "ui"]),
    "@mathjax/mathjax-newcm-font": (
        "mathjax-newcm-font",
        ["chtml", "svg.js", "svg/dynamic/math.js"],
    ),
}


def copy_mathjax(cache: Path, target: Path) -> None:
    """Copy MathJax and its font into `target`. npm fetches them into `cache` the first time."""
    folder = cache / RELEASE
    if not (folder / "package-lock.json").exists():
        npm = shutil.which("npm") or sys.exit("Install npm, which fetches MathJax for the book.")
        packages = [f"{package}@{RELEASE}" for package in _PARTS]
        options = ["--ignore-scripts", "--no-audit", "--loglevel=error", "--prefix", str(folder)]
        subprocess.run([npm, "install", *options, *packages], check=True)
    for package, (place, parts) in _PARTS.items():
        for part in parts:
            source, copy = folder / "node_modules" / package / part, target / place / part
            copy.parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if source.is_dir() else shutil.copy)(source, copy)
