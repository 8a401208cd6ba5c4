"""The pages of docs/ that are also in the book."""

import re

from authoring.book import ROOT

GUIDES = ["data.md", "estimators.md", "error.md", "graphical.md"]

_LINK = re.compile(r"\[([^\]]+)\]\(([\w./-]+)(?:#[^)]*)?\)")


def guide(name: str) -> str:
    """A page of docs/, in which a link to a file outside the book gives that file's path."""

    def replace(link: re.Match[str]) -> str:
        target = (ROOT / "docs" / link[2]).resolve()
        if link[2] in GUIDES or not target.exists():  # Sphinx reports one that is broken
            return link[0]
        path = target.relative_to(ROOT.resolve()).as_posix()
        return f"`{path}`" if link[1].strip("`") in (link[2], path) else f"{link[1]} (`{path}`)"

    return _LINK.sub(replace, (ROOT / "docs" / name).read_text(encoding="utf-8"))
