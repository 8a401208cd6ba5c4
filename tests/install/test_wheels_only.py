"""What `make lab` installs needs no compiler on any supported laptop."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]


@pytest.fixture(scope="module")
def uv(tmp_path_factory):
    """pip would read each dependency's conditions for this machine. uv can do so for another."""
    folder = tmp_path_factory.mktemp("uv")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--only-binary", ":all:"]
    subprocess.run([*pip, "--target", folder, "uv==0.14.0"], check=True)
    return folder / "bin" / "uv"


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("python", PYTHONS)
def test_the_dependencies_have_wheels(uv, python, platform):
    command = [uv, "pip", "compile", ROOT / "pyproject.toml", "--only-binary", ":all:"]
    command += ["--python-version", python, "--python-platform", platform]
    command += ["--python", sys.executable, "--system-certs"]
    # What uv has fetched already answers most cases, without asking the index again.
    for source in (["--offline"], []):
        done = subprocess.run(command + source, capture_output=True, text=True)
        if done.returncode == 0:
            return
    pytest.fail(done.stderr)


def planned(*arguments):
    """What make would run. It takes no options from a make that is running these tests."""
    clean = {k: v for k, v in os.environ.items() if not k.startswith(("MAKE", "MFLAGS"))}
    command = ["make", "--dry-run", *arguments]
    return subprocess.check_output(command, cwd=ROOT, env=clean, text=True)


def test_a_reader_gets_wheels_and_a_developer_gets_the_pins_in_either_order(tmp_path):
    venv = f"VENV={tmp_path}"
    assert "--only-binary :all: -e ." in planned("lab", venv)
    assert "requirements.txt" not in planned("lab", venv)
    assert "pip install" not in planned("lab", venv, "ENV=")
    (tmp_path / ".lab-installed").touch()
    assert "pip install" not in planned("lab", venv)
    assert "-r requirements.txt" in planned("test", venv)
    (tmp_path / ".lab-installed").rename(tmp_path / ".installed")
    assert "pip install" not in planned("lab", "test", venv)
