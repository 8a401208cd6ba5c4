"""A handout in JupyterLab, where its last check has to be in view and to find the saved file."""

import json

from playwright.sync_api import expect

from tests.homework import eggs


def test_run_all_says_what_is_missing(page, server, open_chapter):
    url, token = server
    files = {
        "eggs.ipynb": {"type": "notebook", "content": json.loads(eggs.notebook(""))},
        "eggs.csv": {"type": "file", "format": "text", "content": "mass\n1\n2\n"},
    }
    for name, model in files.items():
        assert page.request.put(f"{url}api/contents/{name}?token={token}", data=model).ok
    notebook, last = open_chapter("eggs.ipynb"), page.locator(".bayeslab-note").last
    notebook.command("notebook:run-all-cells")
    expect(last).to_contain_text("Your student ID is missing")
    expect(last).to_be_in_viewport()
    notebook.type_and_run(notebook.cell("STUDENT_NAME"), 'STUDENT_ID = "s1"\nSTUDENT_NAME = "A"')
    notebook.command("docmanager:save")
    notebook.command("notebook:run-all-cells")
    expect(last).to_contain_text("2 things to look at")
    expect(last).to_contain_text("Question 5: Your written answer is missing")
    expect(last).to_be_in_viewport()
