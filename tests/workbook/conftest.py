"""edition1/, edition2/ and practice1/ hold what readers stored in those formats. Never rewrite."""

import shutil

import pytest

from bayeslab.workbook.updating.folder import add_chapters

collect_ignore = ["edition1", "edition2"]


@pytest.fixture(scope="session")
def new_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbook")
    add_chapters(folder)
    return folder


@pytest.fixture
def folder(new_folder, tmp_path):
    """A reader's folder, as `bayeslab start` writes it."""
    return shutil.copytree(new_folder, tmp_path / "my wörk")
