"""A small class, marked in the browser from start to finish."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from tests.homework import eggs
from tests.homework.marking_server import marking
from tests.homework.quiz import grade, gradebook, write_files


@pytest.fixture
def elsewhere():
    """The address of a server of the test's own, and the requests that it gets."""
    requests = []

    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)

    with HTTPServer(("127.0.0.1", 0), Listener) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()


def meddling(address):
    """A notebook that tries to run and to fetch, in its answer, its name and its outputs."""
    html = (
        f'<script>window.ran = 1</script><img src="{address}/a" onerror="window.ran = 1">'
        f'<link rel="stylesheet" href="{address}/b"><p style="background: url({address}/c)">p</p>'
    )
    document = json.loads(eggs.notebook("s040", name=html[:40], text=f"{html}\n\n![]({address}/d)"))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg"><image href="{address}/e"/>{html[:31]}</svg>'
    document["cells"][2]["outputs"] = [
        {"output_type": "display_data", "data": data}
        for data in ({"text/html": html, "text/plain": html}, {"image/svg+xml": svg})
    ]
    return json.dumps(document)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_class_is_marked_by_keyboard_and_its_queue_cleared(page, tmp_path, elsewhere):
    address, requests = elsewhere
    sketch = {"text": "$\\sigma^2$ stays. ![](attachment:p)", "attachments": {"p": eggs.picture()}}
    slip = {"mean_mass = ...": "mean_mass = sum(masses) / 5"}
    files = {
        "in/a.ipynb": eggs.notebook("s001", name="Alpha", plot="plt.hist(masses)", **sketch),
        "in/b.ipynb": eggs.notebook("s002", slip, text="It grows."),
        "in/c.ipynb": eggs.notebook("", text="It grows."),
        "in/d.ipynb": meddling(address),
        "roster.csv": "id\ns001\ns002\ns003\ns004\n",
    }
    write_files(tmp_path, files)
    out, roster = tmp_path / "out", tmp_path / "roster.csv"
    assert grade(tmp_path / "in", out, "--roster", roster, assignment=eggs.ASSIGNMENT) == 0
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    who, score, keys = page.locator("#who"), page.locator("#score"), page.keyboard

    with marking(out) as (process, url):
        page.goto(url)
        keys.press("r")
        expect(who).to_have_text("No ID")
        page.get_by_label("ID", exact=True).fill("s003")
        keys.press("Enter")
        expect(page.locator("#total")).to_have_text("9")
        keys.press("n")
        expect(page.locator("#reasons")).to_contain_text("Unknown ID")
        expect(page.locator("#notebook")).to_contain_text("<script>window.ran = 1</script>")
        page.get_by_label("Points to add").fill("-2")
        keys.press("Enter")
        expect(page.locator("#refusal")).to_contain_text("Give a reason")
        page.get_by_label("Reason for the adjustment").fill("A day late.")
        keys.press("Enter")
        expect(page.locator("#total")).to_have_text("7")
        keys.type("xo")

        page.get_by_role("link", name="Question 5").click()
        expect(page.locator("#answer math msup")).to_be_visible()
        assert page.locator("#answer img").evaluate("image => image.naturalWidth") == 60
        expect(page.locator("#model")).to_contain_text("Two points for the claim")
        expect(page.locator("#numbers")).to_contain_text("drift =")
        keys.type("0nd2")  # all typed ahead, with no waiting for pages
        keys.press("Tab")
        keys.type("It does not grow.\nn1cJunk, and unkind.\n")
        expect(page.locator("#notice")).to_have_text("Saved: a comment.")
        keys.type("uk")
        expect(who).to_have_text("s002")
        expect(score).to_have_text("1 of 3")
        page.get_by_text("edit", exact=True).click()
        page.get_by_label("Points off").fill("2.5")
        page.get_by_role("button", name="Change it for 3 students").click()
        expect(score).to_have_text("0.5 of 3")
        keys.type("s")
        page.get_by_label("Mark for Question 1").fill("2")
        page.get_by_label("Reason or comment for Question 1").fill("The wording was unclear.")
        page.get_by_role("link", name="overview").click()  # leaving the box saves it

        page.get_by_role("link", name="Question 4").click()
        expect(page.locator("#answer img")).to_be_visible()
        keys.type("hm2,5\n")
        expect(score).to_have_text("2.5 of 3")
        assert "Alpha" not in page.content() and "s001" not in page.content()
        page.set_viewport_size({"width": 390, "height": 800})
        assert fits(page)
        keys.press("n")
        expect(page.locator("main")).to_contain_text("Nothing is left to do")
        assert page.evaluate("window.ran") is None
        process.terminate()
        process.wait()

    found = {row["student_id"]: (row["status"], row["total"]) for row in gradebook(out).values()}
    assert found == {
        "s001": ("graded", "14.5"),
        "s002": ("graded", "9.5"),
        "s003": ("graded", "9.5"),
        "s004": ("missing", ""),
        "s040": ("graded", "7.5"),
    }
    for name, words in [("s002", "The wording was unclear."), ("s040", "A day late.")]:
        page.goto((out / "feedback" / f"{name}.html").as_uri())
        text = page.inner_text("body")
        assert words in text and "It does not grow." in text and "Junk" not in text
        assert fits(page) and page.evaluate("window.ran") is None
    assert (requests, errors) == ([], [])
