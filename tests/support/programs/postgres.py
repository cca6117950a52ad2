"""A PostgreSQL cluster of the tests' own, in a temporary folder, on loopback."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.server import eventually, free_port, missing

HOW = "PostgreSQL isn't installed. Try `apt install postgresql` or `brew install postgresql`."


def _programs():
    """Debian keeps the server's programs off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else shutil.which("initdb")
    return Path(found).resolve().parent if found else missing(HOW)


def unprivileged():
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


class Postgres:
    def __init__(self):
        if os.name == "nt":
            pytest.skip("The tests can't start PostgreSQL on Windows.")
        self._programs, self._account = _programs(), unprivileged()
        self._numbers = itertools.count()
        self.port = free_port()
        self.process = None

    def __enter__(self):
        # Not pytest's own folder, which another account can't enter.
        self.folder = Path(tempfile.mkdtemp(prefix="referee-postgres-"))
        try:
            if self._account:
                os.chown(self.folder, self._account["user"], self._account["group"])
            options = ["--username=referee", "--auth=trust", "--encoding=UTF8", "--no-locale"]
            assert self._run("initdb", "--no-sync", *options).wait() == 0, self._log()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        """Does nothing if it is running."""
        if self.process is None:
            settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off"]
            self.process = self._run(
                "postgres", f"--port={self.port}", *map("--".__add__, settings)
            )
            eventually(self._answers)

    def crash(self):
        """Stop at once, with no goodbye to clients and a recovery at the next start."""
        if self.process:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait(timeout=30)
            self.process = None

    def new_database(self, options=""):
        name = f"referee_{next(self._numbers)}"
        self.execute(self._url("postgres"), f"CREATE DATABASE {name} {options}")
        return self._url(name)

    @staticmethod
    def execute(url, statement):
        import psycopg

        with psycopg.connect(url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _url(self, name):
        return f"postgresql://referee@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self.folder / "data", *arguments]
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                command, cwd=self.folder, stdout=log, stderr=log, **self._account
            )

    def _log(self):
        return (self.folder / "log").read_text()

    def _answers(self):
        import psycopg

        assert self.process.poll() is None, self._log()
        try:
            return self.execute(self._url("postgres"), "SELECT 1")
        except psycopg.OperationalError:
            return False
