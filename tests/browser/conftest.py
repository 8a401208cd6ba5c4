"""Chromium, and a JupyterLab started as a student starts it."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)

QUIET_LAB = {
    "ServerApp": {"open_browser": False, "port": 0},
    "LabApp": {
        "open_browser": False,
        "expose_app_in_browser": True,
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
    },
}
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # every cell is in the page
    "apputils-extension/notification": {"fetchNews": "false"},
}


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    assert path, "Install Chromium, or set CHROMIUM to the path of Chrome or Chromium."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
        context.set_default_timeout(90_000)
        yield context.new_page()


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("jupyter") / "workbook"


@pytest.fixture(scope="session")
def server(folder):
    with started(folder.parent) as address:
        yield address


@pytest.fixture
def sitting(page, tmp_path):
    """A day's work in tmp_path/workbook: a server of its own, and a way to open chapters in it."""

    @contextmanager
    def sitting():
        with started(tmp_path) as address:
            yield lambda name: Notebook(page).open(*address, name)
            page.goto("about:blank")

    return sitting


@contextmanager
def started(home):
    """The address and token of `bayeslab start`, which keeps all its files in a scratch folder."""
    for stale in home.glob("jpserver-*"):
        stale.unlink()
    (home / "jupyter_lab_config.json").write_text(json.dumps(QUIET_LAB), encoding="utf-8")
    for plugin, values in SETTINGS.items():
        file = home / "lab" / "user-settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values), encoding="utf-8")
    token = secrets.token_hex()
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
    environment = os.environ | dict.fromkeys(folders, str(home)) | {"JUPYTER_TOKEN": token}
    environment.pop("MPLBACKEND", None)
    log = home / "server.log"
    with log.open("wb") as output:
        command = [sys.executable, "-m", "bayeslab", "start", str(home / "workbook")]
        process = psutil.Popen(command, env=environment, stdout=output, stderr=subprocess.STDOUT)
    try:
        deadline = time.monotonic() + 120
        while not list(home.glob("jpserver-*-open.html")):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.2)
        (info,) = home.glob("jpserver-*.json")
        yield json.loads(info.read_text(encoding="utf-8"))["url"], token
    finally:
        for member in [*process.children(recursive=True), process]:
            member.kill()


class Notebook:
    """One chapter, open in the page."""

    def __init__(self, page):
        self.page = page

    def open(self, url, token, name):
        self.page.goto(f"{url}lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={token}")
        session = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session"
        self.page.wait_for_function(f"{session}?.kernel?.status == 'idle'")
        return self

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        expect(self.page.locator(".bayeslab-note").last).to_contain_text(" right.")
        self.settle()

    def settle(self):
        """Wait until the kernel has dealt with everything sent so far, and what follows from it."""
        self.page.evaluate("""async () => {
            const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            for (let i = 0; i < 3; i++) await kernel.requestExecute({code: "", silent: true}).done;
        }""")

    def cell(self, text):
        return self.page.locator(".jp-CodeCell").filter(has_text=text).first

    def run(self, cell):
        cell.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+Enter")

    def save(self):
        self.settle()
        self.page.evaluate("async () => { await jupyterapp.shell.currentWidget.context.save() }")

    def type_and_run(self, cell, source):
        cell.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)
        self.page.keyboard.press("ControlOrMeta+Enter")


@pytest.fixture
def open_chapter(page, server, folder):
    shutil.rmtree(folder / ".bayeslab", ignore_errors=True)  # the progress of other tests
    yield lambda name: Notebook(page).open(*server, name)
    page.evaluate("async () => { await jupyterapp.serviceManager.sessions.shutdownAll() }")
