"""The feedback on a derivation, as JupyterLab typesets it."""

from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

CELL = r"""
from bayeslab.workbook import Derivation
from bayeslab.workbook.feedback import Note

exercise = Derivation("steps", "p > 1 - p", "p > 1/2", {"p": "probability"}, solve_for="p")
verdict = exercise.judge("2p > 1 \n p < 1/2 \n $so$ <b>")
Note(verdict.status.value, verdict.message, verdict.status, steps=verdict.steps)
"""


def test_formulas_are_typeset_and_other_text_is_not(page, server, open_chapter):
    url, token = server
    model = {"type": "notebook", "content": new_notebook(cells=[new_code_cell(CELL)])}
    model["content"].metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    assert page.request.put(f"{url}api/contents/steps.ipynb?token={token}", data=model).ok
    open_chapter("steps.ipynb").command("notebook:run-all-cells")
    steps = page.locator(".bayeslab-steps")
    expect(steps.locator("mjx-container")).to_have_count(2)
    expect(steps.locator("code")).to_have_text("$so$ <b>")
    expect(steps.locator("strong").first).to_have_text("✗ does not follow")
