"""What the site offers to download: the wheel, and the student edition."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from authoring.book import ROOT
from bayeslab.workbook.updating.folder import add_chapters


def write_downloads(folder: Path) -> None:
    """Write the wheel, each student notebook, and workbook.zip with all of those notebooks."""
    folder.mkdir(parents=True)
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(folder)]
    subprocess.run(build, cwd=ROOT, check=True)
    with TemporaryDirectory() as scratch:
        notebooks, _ = add_chapters(Path(scratch, "workbook"))
        shutil.make_archive(str(folder / "workbook"), "zip", scratch, "workbook")
        for notebook in notebooks:
            shutil.copyfile(notebook, folder / notebook.name)
