"""The built site, served from a subfolder as GitHub Pages does, and a browser to read it."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.browser.conftest import browser  # noqa: F401

SITE = Path(__file__).parents[2] / "build" / "book"
DESK = {"viewport": {"width": 1280, "height": 1000}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "color_scheme": "dark"}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def site():
    assert (SITE / "index.html").exists(), "There is no site to check. Run: make book"
    return SITE.resolve()


@pytest.fixture(scope="session")
def pages(site):
    return {
        path: BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        for path in site.rglob("*.html")
        if "_static" not in path.parts
    }


@pytest.fixture(scope="session")
def address(site):
    handler = partial(QuietHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@contextmanager
def reading(browser, address, device):  # noqa: F811
    """Opens a page and waits for its formulas.

    A script error, a missing file or a request outside the site fails the test.
    """
    faults = []

    def refuse(route):
        faults.append(f"request outside the site: {route.request.url}")
        route.abort()

    def open_page(name):
        page.goto(address + name)
        page.evaluate("async () => { await window.MathJax?.startup.promise }")
        page.evaluate("async () => { await document.fonts.ready }")
        return page

    with browser.new_context(**device) as context:
        context.route(lambda url: not url.startswith(address), refuse)
        context.set_default_timeout(90_000)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("response", lambda r: r.status < 400 or faults.append(f"{r.status}: {r.url}"))
        yield open_page
    assert not faults


@pytest.fixture
def visit(browser, address):  # noqa: F811
    with reading(browser, address, DESK) as open_page:
        yield open_page


@pytest.fixture
def visit_by_phone(browser, address):  # noqa: F811
    with reading(browser, address, PHONE) as open_page:
        yield open_page
