"""A reader answers, saves, shuts JupyterLab down, and carries on in a new one."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from tests.workbook.reader import RIGHT_1_8

ONE = "01_bayes_rule.ipynb"
TRUSTED = "jupyterapp.shell.currentWidget.model.cells.get(1).trusted"


def expect_stills(notebook):
    for text in ["def draw_areas", "def draw_error", "def draw_posterior"]:
        expect(notebook.cell(text).locator(".jp-RenderedImage img")).to_be_visible()
        expect(notebook.cell(text).locator(".bayeslab-still")).to_contain_text("run this cell")
    expect(notebook.page.locator(".jp-Notebook")).not_to_contain_text("Error displaying widget")


@pytest.mark.parametrize("trusted", [True, False])
def test_she_comes_back_and_carries_on(sitting, tmp_path, trusted):
    with sitting() as open_chapter:
        notebook = open_chapter(ONE)
        notebook.run_all()
        for name, answer in {"longer_threshold": '"b"', "narrow_std": "0.01"}.items():
            check = f'lab.check("{name}")'
            notebook.type_and_run(notebook.cell(check), f"{name} = {answer}\n{check}")
        notebook.save()
    assert "widget-view" not in (tmp_path / "workbook" / ONE).read_text(encoding="utf-8")
    if not trusted:  # as on another computer
        (tmp_path / "nbsignatures.db").unlink()

    with sitting() as open_chapter:
        start = open_chapter("00_start_here.ipynb")
        start.run(start.cell("open_chapter"))
        start.run(start.cell("lab.course()"))
        course = start.page.locator(".bayeslab-course")
        expect(course).to_contain_text("Go on with exercise 1.3")
        expect(course.locator("tr", has_text="01 Bayes")).to_contain_text("2 of 11")
        course.get_by_role("link", name=ONE).click()
        start.page.wait_for_function(f"jupyterapp.shell.currentWidget.context.path == '{ONE}'")

        notebook = open_chapter(ONE)
        assert notebook.page.evaluate(TRUSTED) == trusted
        expect_stills(notebook)
        hints = notebook.cell('lab.check("tipping_prior")').locator("summary")
        for position, label in enumerate(["Hint 1 of 2", "Hint 2 of 2", "Worked solution"]):
            expect(hints.locator("visible=true")).to_have_count(position + 1)
            expect(hints.nth(position)).to_have_text(label)
            hints.nth(position).click()
        expect(notebook.cell("tipping_prior").locator("mjx-container").first).to_be_visible()

        cell = notebook.cell('lab.check("posterior_hilsa")')
        notebook.type_and_run(cell, RIGHT_1_8)
        expect(cell).to_contain_text("choose Run ▸ Run All Above Selected Cell")
        notebook.page.get_by_role("menuitem", name="Run", exact=True).click()
        notebook.page.get_by_role("menuitem", name="Run All Above Selected Cell").click()
        notebook.run(cell)
        expect(cell.locator(".bayeslab-note")).to_contain_text("Right.")
        expect(notebook.cell("def draw_areas").locator(".noUi-handle")).to_be_visible()
        expect(notebook.cell("def draw_areas").locator(".bayeslab-still")).to_have_count(0)
        notebook.run(notebook.cell("lab.progress()"))
        expect(notebook.cell("lab.progress()")).to_contain_text("3 of 11 right")


def test_a_trusted_chapter_saved_with_its_widgets_opens_with_pictures(sitting, tmp_path):
    (tmp_path / "workbook").mkdir()
    saved = Path(__file__).parents[1] / "workbook" / "edition1" / ONE
    NotebookNotary(data_dir=str(tmp_path)).sign(nbformat.read(saved, as_version=4))
    shutil.copy(saved, tmp_path / "workbook")
    with sitting() as open_chapter:
        notebook = open_chapter(ONE)
        assert notebook.page.evaluate(TRUSTED)
        expect_stills(notebook)


def test_run_all_opens_no_discussion(open_chapter):
    notebook = open_chapter("02_gaussians.ipynb")
    notebook.run_all()
    page = notebook.page
    text = page.locator("p", has_text="The slip gives")
    answers = [text, page.get_by_alt_text("Same bell curves")]
    for answer, label in zip(answers, ["Discussion.* 2.8", "Result.* 2.9"], strict=True):
        expect(answer).to_be_hidden()
        page.locator("summary", has_text=re.compile(label)).click()
        expect(answer).to_be_visible()
    expect(page.locator(".cm-line", has_text="Same bell curves")).to_be_hidden()
