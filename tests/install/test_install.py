"""Installed in a new environment away from the checkout, the package gives chapters that run."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CHAPTERS = sorted(path.name for path in ROOT.glob("notebooks/*.ipynb"))

# Runs in the new environment. Errors are refused even in cells that tolerate a reader's.
RUN_CHAPTER = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], as_version=4)
notebook.cells += [
    nbformat.v4.new_code_cell(f"assert bl.__file__.startswith({sys.prefix!r}), bl.__file__"),
    nbformat.v4.new_code_cell("print(lab.solution())"),
]
nbclient.execute(notebook, force_raise_errors=True)
assert "```python" in notebook.cells[-1].outputs[0].text
"""


def run(*command, cwd):
    clean = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "JUPYTER", "MPL"))}
    done = subprocess.run(command, cwd=cwd, env=clean, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=folder)
    (path,) = folder.glob("*.whl")
    return path


def test_the_wheel_holds_the_chapters_and_no_homework(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert sorted(Path(name).name for name in names if name.endswith(".ipynb")) == CHAPTERS
    assert [name for name in names if Path(name).name.startswith("hw")] == []
    assert all(name.startswith("bayeslab") for name in names)


def test_the_wheel_holds_the_templates_and_the_script_of_the_pages(wheel):
    files = [path for path in ROOT.glob("bayeslab/**/*.*") if "__pycache__" not in path.parts]
    assert {".html", ".css", ".svg", ".js"} <= {path.suffix for path in files}
    wanted = {path.relative_to(ROOT).as_posix() for path in files if not path.name.startswith(".")}
    assert wanted <= set(zipfile.ZipFile(wheel).namelist())


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_start_writes_chapters_that_run(route, wheel, tmp_path):
    source = wheel if route == "wheel" else f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "pip", "install", "-c", ROOT / "requirements.txt", source, cwd=tmp_path)
    switches = [path.relative_to(ROOT) for path in ROOT.glob("etc/*/*/*.*")]
    assert [(tmp_path / "env" / path).is_file() for path in switches] == [True, True]
    folder = tmp_path / "my café notes"
    run(programs / "bayeslab", "start", folder, "--no-launch", cwd=tmp_path)
    run(programs / "bayeslab", "exam", "--chapters", "11", "--out", "exam", cwd=tmp_path)
    assert "<math" in (tmp_path / "exam" / "key-A.html").read_text(encoding="utf-8")
    assert sorted(path.name for path in folder.iterdir()) == CHAPTERS
    for name in CHAPTERS:
        run(programs / "python", "-c", RUN_CHAPTER, name, cwd=folder)
