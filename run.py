#!/usr/bin/env python3
"""Start Referee, test it or measure it from a clone, in an environment that this script makes.

python run.py [serve --port 8000 | site FOLDER | backup | prune ...]
python run.py test [pytest's arguments]
python run.py lint
python run.py bench [--quick | --photos FOLDER | --films FOLDER | --site]

An old Python must get as far as the message about its version, so nothing here needs a new one.
"""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
import traceback
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))

# Each task is an extra of the same name, and the modules to run.
TASKS = {
    "test": [["pytest", "--numprocesses=3", "--dist=worksteal", "-m", "not long"]],
    "lint": [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["djhtml", "--check", "--tabwidth=2", "-b=trans,pluralize,endtrans", "templates"],
        ["djlint", "--lint", "templates"],
    ],
    "bench": [["benchmarks"]],
    "messages": [["referee.i18n.locales"]],
}


def environment_works() -> bool:
    """An upgrade of Python, or moving this folder, leaves an environment that finds no Referee."""
    if not any(ENVIRONMENT.glob("installed-*")):
        return False
    try:
        # With -I, the referee/ in the current folder doesn't count.
        tried = subprocess.run([PYTHON, "-I", "-c", "import referee"], capture_output=True)
    except OSError:  # the Python that it linked to is gone
        return False
    return tried.returncode == 0


def install(extra: str | None) -> None:
    """Install what is needed, unless it was installed for this very pyproject.toml."""
    stamp = ENVIRONMENT / f"installed-{extra or 'base'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    works = environment_works()
    if works and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up. This happens once, and takes about a minute.", flush=True)
    if not works:
        # Linked, as `python -m venv` does it. A copy of uv's or mise's Python can't start on macOS.
        venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    pip_install(extra)
    stamp.write_text(wanted)


def pip_install(extra: str | None) -> None:
    project = f"{ROOT}[{extra}]" if extra else str(ROOT)
    with subprocess.Popen(
        [PYTHON, "-u", "-m", "pip", "install", "--editable", project], stdout=subprocess.PIPE
    ) as pip:
        for line in pip.stdout or ():
            if line.startswith(b"Collecting"):
                print("  fetching", line.split()[1].decode(), flush=True)
            elif line.startswith(b"Installing collected"):
                print("  installing", flush=True)
    if pip.returncode:
        sys.exit("Setting up failed. It needs the internet, this once.")


def main(arguments: list[str]) -> None:
    if arguments and arguments[0] in TASKS:
        install(arguments[0])
        for module in TASKS[arguments[0]]:
            subprocess.run([PYTHON, "-m", *module, *arguments[1:]], cwd=ROOT, check=True)
        return
    install(None)
    command = [PYTHON, "-m", "referee", *with_browser(arguments)]
    if os.name == "nt" or has_own_window(arguments):
        stay_with(command)
    else:
        os.execv(PYTHON, command)  # so that signals reach the server itself


def stay_with(command: list[str]) -> None:
    """Ctrl+C reaches the server by itself, and it is given the time to close its sockets."""
    with subprocess.Popen(command) as server:
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    signal.signal(signal.SIGINT, before)
    if server.returncode:
        raise subprocess.CalledProcessError(server.returncode, command)


def with_browser(arguments: list[str]) -> list[str]:
    """Serving opens the browser, unless `--no-open` follows."""
    if arguments[:1] == ["serve"]:
        return ["serve", "--open", *arguments[1:]]
    is_serving = not arguments or arguments[0].startswith(("--host", "--port", "--no-open"))
    return ["serve", "--open", *arguments] if is_serving else arguments


def has_own_window(arguments: list[str]) -> bool:
    """A double-click gives a terminal and no arguments. The window closes when this script ends."""
    return not arguments and sys.stdin is not None and sys.stdin.isatty()


def exit_status(arguments: list[str]) -> int:
    try:
        if sys.version_info < (3, 11):  # noqa: UP036
            sys.exit("Referee needs Python 3.11 or later. Get it from https://www.python.org.")
        main(arguments)
    except KeyboardInterrupt:
        pass
    except subprocess.CalledProcessError as error:  # the program has said why
        return error.returncode
    except SystemExit as ended:
        print(ended, file=sys.stderr)
        return 1
    except Exception:
        traceback.print_exc()
        return 1
    return 0


if __name__ == "__main__":
    status = exit_status(sys.argv[1:])
    if status and has_own_window(sys.argv[1:]):
        with suppress(EOFError, KeyboardInterrupt):
            input("Press Enter to close this window.")
    sys.exit(status)
