"""Folders of plain text files, one folder to a class, as a table."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

import pandas as pd

from bayeslab._messages import listed
from bayeslab.data.reading.text_file import decoded

MAX_FILES, MAX_BYTES = 200_000, 500 * 10**6

_SUFFIXES = (".txt", ".text", ".md")
_LITTER = ("thumbs.db", "desktop.ini")


def read_texts(
    folders: Iterable[str | os.PathLike[str]], *, encoding: str | None = None
) -> pd.DataFrame:
    """Read the .txt and .md files in each folder. The folder's name is their label.

    Folders inside a folder are read too. Hidden files are passed over, and any other file
    that is not read is named in a warning. So are files that are empty or that have the same
    text, since a copy lets a classifier be tested on what it was taught.

    Parameters
    ----------
    folders
        A list with the path of each class's folder.
    encoding
        Such as "cp1251", for files that are neither Unicode nor Western European.

    Returns
    -------
    DataFrame
        Columns label, file (its path within the folder) and text, with a row for each file.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as place:
    ...     folders = [pathlib.Path(place, name) for name in ("mine", "hers")]
    ...     for folder, text in zip(folders, ["Come at noon.", "I cannot come."]):
    ...         folder.mkdir()
    ...         _ = (folder / "letter.txt").write_text(text)
    ...     read_texts(folders)
      label        file            text
    0  mine  letter.txt   Come at noon.
    1  hers  letter.txt  I cannot come.
    """
    paths = [Path(os.path.abspath(Path(folder).expanduser())) for folder in _given(folders)]
    labels = [path.name for path in paths]
    if twice := [label for label in labels if labels.count(label) > 1]:
        raise ValueError(
            f"Two of the folders are called {twice[0]!r}, so their texts would have one label. "
            "Give each class a folder with a name of its own."
        )
    files = [(folder, file) for folder in paths for file in _text_files(folder)]
    if len(files) > MAX_FILES or sum(file.stat().st_size for _, file in files) > MAX_BYTES:
        raise _too_much()
    rows = [(at.name, file.relative_to(at).as_posix(), _text(file, encoding)) for at, file in files]
    texts = pd.DataFrame(rows, columns=["label", "file", "text"])
    names, content = texts["label"] + "/" + texts["file"], texts["text"].str.strip()
    if (empty := content == "").any():
        warnings.warn(f"These files are empty: {listed(names[empty])}.", stacklevel=2)
    if (copied := content.duplicated(keep=False) & ~empty).any():
        groups = [" = ".join(g) for _, g in names[copied].groupby(content[copied], sort=False)]
        warnings.warn(
            f"These files have the same text: {listed(groups)}. Keep one of each, or a test on "
            "held-out texts will look better than it is.",
            stacklevel=2,
        )
    return texts


def _given(folders: object) -> list[str | os.PathLike[str]]:
    paths = list(folders) if isinstance(folders, Iterable) and not isinstance(folders, str) else []
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise ValueError(
            'Give a list with the path of a folder for each class, such as ["a", "b"].'
        )
    return paths


def _text_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        fault = f"{folder} is a file" if folder.exists() else f"There is no folder {folder}"
        raise ValueError(f"{fault}. Give the path of a folder that has a file for each text.")
    texts, others = [], []
    for parent, inner, names in os.walk(folder, onerror=_unreadable):
        inner[:] = [name for name in inner if not name.startswith((".", "__MACOSX"))]
        others += [f"{name} (a link)" for name in inner if Path(parent, name).is_symlink()]
        for name in names:
            file = Path(parent, name)
            if name.startswith((".", "~$")) or name.lower() in _LITTER:
                continue
            if file.suffix.lower() in _SUFFIXES and file.is_file():
                texts.append(file)
            else:
                others.append(name)
        if len(texts) + len(others) > MAX_FILES:
            raise _too_much()
    advice = "Save each text as plain text, with a name that ends in .txt."
    if not texts:
        held = f"only {listed(sorted(others))}" if others else "no files"
        raise ValueError(f"{folder} has {held}. {advice}")
    if others:
        warnings.warn(
            f"Not read from {folder.name}: {listed(sorted(others))}. {advice}", stacklevel=3
        )
    return sorted(texts)


def _text(file: Path, encoding: str | None) -> str:
    try:
        data = file.read_bytes()
    except OSError as error:
        _unreadable(error)
    text = decoded(data, encoding) if data else ""
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise ValueError(f"{file} is not plain text. Open it, and save it as plain text in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _unreadable(error: OSError) -> NoReturn:
    raise ValueError(
        f"{error.filename} cannot be opened ({error.strerror}). Close it in any other program, "
        "and check that you may read it."
    ) from None


def _too_much() -> ValueError:
    return ValueError(
        f"The folders are past the limit of {MAX_FILES:,} files or {MAX_BYTES / 1e6:.0f} MB of "
        "text. Check that they hold only your texts, or use a sample of them."
    )
