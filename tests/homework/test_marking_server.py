"""The marking page's server: who may use it, and what outlasts it."""

import sys
import time
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import psutil
import pytest

from tests.homework.markers import Marker, Spreadsheet
from tests.homework.marking_server import marking
from tests.homework.quiz import feedback, gradebook


def send(address, path, form=None, token=True):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc)
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    query = parts.query if token is True else token
    connection.request("POST" if form else "GET", f"{path}?{query}", urlencode(form or {}), kind)
    response = connection.getresponse()
    return response.status, response.read().decode()


def soon(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_it_is_local_needs_its_token_and_keeps_a_decision_when_killed(home):
    form = Marker(home / "out").form("mark", "a.ipynb", "why", points="4")
    with marking(home / "out") as (process, address):
        listening = psutil.Process(process.pid).net_connections()
        assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}
        for token in ("", "token=wrong", "token=%C3%A9"):
            for path in ("/", "/question", "/submission", "/feedback"):
                assert send(address, path, token=token)[0] == 403
            assert send(address, "/do", form, token)[0] == 403
        assert not list((home / "out" / "decisions").iterdir())
        assert send(address, "/do", {"action": "mark"})[0] == 400
        assert send(address, "/do", form)[0] == 303
        process.kill()
    with marking(home / "out"):
        assert gradebook(home / "out")["a.ipynb"]["total"] == "35"


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_the_reports_follow_the_sheet_wait_for_a_repair_and_are_current_at_the_end(home):
    form = Marker(home / "out").form("mark", "a.ipynb", "why", points="4")
    with marking(home / "out") as (process, address):
        Spreadsheet(home / "out").type("b.ipynb", why="2").save()
        soon(lambda: "32 of 36" in feedback(home, "b"))
        (bad := home / "out" / "decisions" / "half.json").write_text("{")
        assert "half.json is damaged" in send(address, "/")[1]
        bad.unlink()
        assert send(address, "/do", form)[0] == 303
        process.terminate()
        assert process.wait() == 0
    assert gradebook(home / "out")["a.ipynb"]["total"] == "35"
    assert "35 of 36" in feedback(home, "007")
