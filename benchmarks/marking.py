"""How long `bayeslab mark` keeps a marker waiting, in Chromium, with a simulated class for hw1.

Run `python benchmarks/marking.py`, or for a quick look add `--count 20`. Each time runs from a
key press until the new page has been drawn. The peer is the floor: a server that only sends back
a saved copy of the same page.
"""

import argparse
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import nbformat
import numpy as np
from playwright.sync_api import sync_playwright

from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.assigning.handout import solved

HW1 = Path(__file__).parents[1] / "notebooks" / "homework" / "hw1.ipynb"
BAYESLAB = [sys.executable, "-m", "bayeslab"]
PRESS = """async key => {
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    while ("busy" in document.body.dataset) await new Promise(done => setTimeout(done));
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def graded_class(home, count):
    """Every written answer differs, and holds a formula."""
    subprocess.run([*BAYESLAB, "assign", HW1, "--out", home / "hw1"], check=True, stdout=sys.stderr)
    source = Assignment.load(home / "hw1").source
    (home / "in").mkdir()
    for number in range(count):
        notebook = solved(source, f"s{number}")
        for cell in notebook.cells:
            if cell.source.startswith("**Your answer"):
                cell.source += (
                    f"\n\n$$D^2 = (x - \\mu)^\\top \\Sigma^{{-1}} (x - \\mu) = {number}$$"
                )
        nbformat.write(notebook, home / "in" / f"s{number}.ipynb")
    command = ["grade", home / "hw1", home / "in", "--out", home / "out"]
    subprocess.run([*BAYESLAB, *command], check=True, stdout=sys.stderr)
    return home / "out"


def saved_copy(html):
    class Copy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(html.encode())

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Copy)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


def measure(browser, address, rounds):
    """{step: milliseconds}. It marks without a pause, while the reports are being written."""
    page, floor = browser.new_page(), browser.new_page()
    page.goto(address)
    page.get_by_role("link", name="Question 10").click()
    page.get_by_label("New deduction").fill("1")
    page.get_by_placeholder("What it is for").fill("The prior is missing.")
    page.keyboard.press("Enter")
    page.get_by_text("Saved: a new deduction").wait_for()
    floor.goto(saved_copy(page.request.get(page.url).text()))
    times = {"A saved copy of the page": [], "The next answer": [], "A deduction applied": []}
    for _ in range(rounds):
        for found, (tab, key) in zip(
            times.values(), [(floor, "j"), (page, "j"), (page, "1")], strict=True
        ):
            found.append(tab.evaluate(PRESS, key))
    if f"Answer {rounds + 1} of" not in page.inner_text("#progress"):
        sys.exit("The page did not follow the keys.")
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=500, help="the size of the class")
    count = parser.parse_args().count
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        command = [*BAYESLAB, "mark", graded_class(Path(name), count), "--no-launch"]
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        start = perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = next(line for line in server.stdout if line.startswith("http"))
                print(f"{count} students. The server started in {perf_counter() - start:.1f} s.\n")
                times = measure(
                    playwright.chromium.launch(executable_path=path), address, count - 1
                )
            finally:
                server.kill()
    floor = np.median(times["A saved copy of the page"])
    print("| Step | Median, ms | 95th percentile, ms | Median over the saved copy's |")
    print("|---|---|---|---|")
    for step, found in times.items():
        median, high = np.percentile(found, [50, 95])
        print(f"| {step} | {median:.0f} | {high:.0f} | {median / floor:.1f} |")


if __name__ == "__main__":
    main()
