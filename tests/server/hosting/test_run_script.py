"""`run.py`, as a double-click starts it."""

import ast
import subprocess
import sys
import venv

import pytest

import run
from tests.support.server import ROOT, Server, eventually

AS_AN_OLD_PYTHON = """
import runpy, sys
sys.version_info = (3, 9, 6)
sys.stdin.isatty = lambda: {is_a_terminal}
runpy.run_path("run.py", run_name="__main__")
"""


@pytest.mark.parametrize("is_a_terminal", [True, False])
def test_an_old_python_is_told_so_in_a_window_that_stays_open(is_a_terminal):
    script = AS_AN_OLD_PYTHON.format(is_a_terminal=is_a_terminal)
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, input="", capture_output=True, text=True
    )
    assert (done.returncode, done.stderr[:26]) == (1, "Referee needs Python 3.11 ")
    assert ("Press Enter" in done.stdout) == is_a_terminal


def test_an_old_python_can_read_it():
    source = ast.parse((ROOT / "run.py").read_text(), feature_version=(3, 8))
    assert ast.unparse(source.body[1]) == "from __future__ import annotations"


def upgrade_python(environment):
    """A newer Python looks for packages under its own version's name."""
    [packages] = environment.glob("lib/python3*")
    packages.rename(packages.with_name("python3.0"))


def remove_python(environment):
    (environment / "bin/python").unlink()
    (environment / "bin/python").symlink_to(environment / "gone")


@pytest.mark.parametrize("mishap", [upgrade_python, remove_python])
def test_an_environment_that_has_stopped_working_is_made_again(tmp_path, monkeypatch, mishap):
    python, installs = tmp_path / "bin/python", []

    def without_the_internet(extra):
        installs.append(extra)
        (next(tmp_path.glob("lib/*/site-packages")) / "referee.pth").write_text(str(ROOT))

    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "PYTHON", str(python))
    monkeypatch.setattr(run, "pip_install", without_the_internet)
    monkeypatch.setattr(venv.EnvBuilder, "_setup_pip", lambda *_: None)  # it takes seconds
    run.install(None)
    run.install(None)
    assert (len(installs), python.is_symlink()) == (1, True)
    mishap(tmp_path)
    run.install(None)
    subprocess.run([python, "-c", "import referee"], cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    ("given", "passed_on"),
    [
        ("", "serve --open"),
        ("--port 1", "serve --open --port 1"),
        ("serve --no-open", "serve --open --no-open"),
        ("backup", "backup"),
    ],
)
def test_only_serving_opens_the_browser(given, passed_on):
    assert run.with_browser(given.split()) == passed_on.split()


def test_a_desktop_gets_the_start_page(tmp_path, monkeypatch):
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    opened = tmp_path / "opened"
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {opened}')
    browser.chmod(0o755)
    server = Server(tmp_path, BROWSER=str(browser), DISPLAY=":99")
    server.command.append("--open")
    with server:
        assert eventually(lambda: opened.exists() and opened.read_text()).strip() == server.url
