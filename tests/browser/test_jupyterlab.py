"""The student edition, worked in a real JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from bayeslab.workbook.feedback import Status
from bayeslab.workbook.outline import spoilers
from bayeslab.workbook.progress.record import Record
from bayeslab.workbook.saved_cells import solved_cells
from bayeslab.workbook.sources import chapter_files
from bayeslab.workbook.tutor import exercises_of


def test_a_student_is_corrected_then_praised_and_a_slider_draws_her_function(open_chapter):
    notebook = open_chapter("01_bayes_rule.ipynb")
    expect(notebook.page.locator(".jp-RenderedImage img").first).to_be_visible()  # before any run
    notebook.run_all()

    check = 'lab.check("posterior_hilsa")'
    cell, figure = notebook.cell(check), notebook.cell('lab.yours("posterior_hilsa")')
    note = cell.locator(".bayeslab-note")
    expect(note).to_contain_text("Not attempted")
    expect(figure).to_contain_text("This uses the workbook's posterior_hilsa")

    def answer(a, b):
        body = f"a, b = {a}hilsa.pdf(x), {b}tuna.pdf(x); return a / (a + b)"
        notebook.type_and_run(cell, f"def posterior_hilsa(x, prior): {body}\n{check}")

    def picture_after(*keys):
        for key in keys:
            figure.locator(".noUi-handle").press(key)
            notebook.settle()
        return picture(figure.locator("img.widget-image"))

    workbooks = picture_after("ArrowLeft", "ArrowRight")
    answer("", "")
    expect(note).to_contain_text("ignores the market")
    assert picture_after("ArrowLeft", "ArrowRight") != workbooks  # without running its cell again
    answer("prior * ", "(1 - prior) * ")
    expect(note).to_contain_text("Right.")
    assert picture_after("ArrowLeft", "ArrowRight") == workbooks

    notebook.run(figure)
    expect(figure).to_contain_text("This uses your posterior_hilsa.")


def test_run_all_passes_an_answer_that_raises(open_chapter):
    notebook = open_chapter("00_start_here.ipynb")
    notebook.type_and_run(notebook.cell('lab.check("p_tuna")'), "p_tuna = 1 / 0")
    notebook.run_all()
    expect(notebook.page.locator(".jp-Notebook")).to_contain_text("ZeroDivisionError")


def test_dragging_skips_stale_frames_and_ends_on_the_last(open_chapter):
    notebook = open_chapter("00_start_here.ipynb")
    cell = notebook.page.locator(".jp-CodeCell").first
    notebook.type_and_run(
        cell,
        "import time; from bayeslab import plots; drawn = []\n"
        "plots.explore(lambda ax, k: (drawn.append(k), time.sleep(1)), k=plots.Slider(0, 40, 0))",
    )
    cell.locator(".noUi-handle").focus()
    for _ in range(40):
        notebook.page.keyboard.press("ArrowRight")
    notebook.settle()
    notebook.type_and_run(cell, "print('last', drawn[-1], 'skipped some', len(drawn) < 20)")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("last 40 skipped some True")


def test_a_logarithmic_slider_opens_at_its_value(open_chapter):
    notebook = open_chapter("00_start_here.ipynb")
    cell = notebook.page.locator(".jp-CodeCell").first
    notebook.type_and_run(
        cell,
        "from bayeslab import plots; drawn = []\n"
        "plots.explore(lambda ax, k: drawn.append(k), k=plots.Slider(0.1, 100, 5, log=True))",
    )
    expect(cell.locator(".noUi-handle")).to_be_visible()
    notebook.settle()
    notebook.type_and_run(cell, "print(f'last {drawn[-1]:.4f}')")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("last 5.0000")


@pytest.mark.parametrize("number", chapter_files(), ids="ch{:02}".format)
def test_the_chapter_runs_and_every_control_changes_its_picture(open_chapter, folder, number):
    path = chapter_files()[number]
    for exercise in spoilers(solved_cells(number)).values():  # tried, so that nothing is folded
        Record(folder).add(number, exercise.name, Status.WRONG)
    notebook = open_chapter(path.name)
    notebook.run_all()
    page = notebook.page
    expect(page.locator(".bayeslab-note").last).to_contain_text(f"0 of {len(exercises_of(number))}")
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    expect(page.locator("mjx-merror, .jupyter-widgets-error-widget")).to_have_count(0)

    code = [c.source for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code"]
    explorers = page.locator(".widget-vbox:has(img.widget-image)")
    expect(explorers).to_have_count(sum("explore(" in c or "explorer(" in c for c in code))
    for explorer in explorers.all():
        image = explorer.locator("img.widget-image")
        for control in explorer.locator(".noUi-handle, input[type=checkbox], select").all():
            before = picture(image)
            work(control)
            notebook.settle()
            assert picture(image) != before, control.evaluate(
                "e => e.closest('.widget-inline-hbox').innerText"
            )
            expect(explorer.locator(".widget-html-content")).to_have_text("")


def picture(image):
    """The bytes of the picture that the page is showing."""
    return image.evaluate("""async image => {
        await image.decode();
        return new Uint8Array(await (await fetch(image.src)).arrayBuffer()).join();
    }""")


def work(control):
    if control.get_attribute("type") == "checkbox":
        control.click()
    elif control.get_attribute("role") == "slider":
        at_top = control.get_attribute("aria-valuenow") == control.get_attribute("aria-valuemax")
        control.press("PageDown" if at_top else "PageUp")
    else:
        control.select_option(index=1)
