"""Running Referee for a test: in this process, or as a real server on loopback."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from referee.config import Config
from referee.service import Service
from referee.web.app import create_app

ROOT = Path(__file__).parents[2]
# Never through a proxy from the environment: tests reach this machine only.
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def missing(reason):
    """Skip for want of a tool, except in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def eventually(check, seconds=150):
    """The first true result of `check`. The deadline only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def together(*calls):
    """Make the calls at the same time, and give their results."""
    gate = threading.Barrier(len(calls))
    with ThreadPoolExecutor(len(calls), initializer=gate.wait) as pool:
        return list(pool.map(lambda call: call(), calls))


@contextmanager
def running(database_url="sqlite://", **settings):
    """Gives the app of a new instance in this process."""
    service = Service(Config(database_url, **settings))
    try:
        yield create_app(service)
    finally:
        service.stop()
        service.store.engine.dispose()


class Server:
    """`referee serve`, or with `gunicorn`, the Procfile's command."""

    def __init__(self, folder, *, gunicorn=False, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"server-{self.port}.log"
        self.environment = {
            "DATABASE_URL": f"sqlite:///{folder / 'referee.sqlite3'}",
            "REFEREE_RATE_LIMITS": "off",
            **environment,
        }
        if gunicorn:
            procfile = (ROOT / "Procfile").read_text().removeprefix("web:").split()
            self.command = [*procfile, "--bind", f"127.0.0.1:{self.port}"]
        else:
            self.command = ["referee", "serve", "--host", "127.0.0.1", "--port", str(self.port)]
        self.gunicorn = gunicorn
        self.root = ROOT
        self.before = None  # Python to run first, in the same process
        self.process = None

    def start(self):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("REFEREE_")}
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, *self._arguments()],
                cwd=self.root,
                env=inherited | self.environment,
                stdout=log,
                stderr=log,
                start_new_session=self.gunicorn,
            )
        eventually(self._answers)
        return self

    def _arguments(self):
        module, *rest = self.command
        if not self.before:
            return ["-m", module, *rest]
        run = f"import runpy; runpy.run_module({module!r}, run_name='__main__')"
        return ["-c", f"{self.before}\n{run}", *rest]

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            with OPENER.open(f"{self.url}/healthz", timeout=5):
                return True
        except OSError:
            return False

    def kill(self):
        if self.gunicorn:  # its worker would outlive it, and go on serving
            os.killpg(self.process.pid, signal.SIGKILL)
        else:
            self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        self.process.wait(timeout=30)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()
