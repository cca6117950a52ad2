"""The hardware and software behind a set of figures."""

import json
import os
import platform
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from benchmarks import HERE

PACKAGES = ("flask", "flask-sock", "gunicorn", "gevent", "aiohttp", "uvloop")
FSYNC_SAMPLES = 200
DATABASE_PAGE_BYTES = 4096


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder in the checkout. The system's is often in memory, where fsync is free."""
    parent = HERE / ".scratch"
    parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        yield Path(folder)


@contextmanager
def on_one_core() -> Iterator[None]:
    """Processes started meanwhile stay on that core."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def describe(database_url: str | None) -> list[str]:
    memory_gb = psutil.virtual_memory().total / 2**30
    # Only the scheme is shown: the rest may hold a password.
    database = urlsplit(database_url).scheme if database_url else "sqlite"
    return [
        f"{_processor()}, {os.cpu_count()} cores, {memory_gb:.0f} GB, {platform.platform()}.",
        f"Load average at the start: {os.getloadavg()[0]:.2f}.",
        f"Database: {database}. {_fsync_latency()}",
        f"Python {platform.python_version()}, {', '.join(_versions())}.",
    ]


def _processor() -> str:
    cpu_info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpu_info.read_text() if cpu_info.exists() else "")
    return model[1] if model else platform.machine()


def _fsync_latency() -> str:
    """The least that a durable action can cost on this disk."""
    samples_ms = []
    with scratch_folder() as folder, (folder / "probe").open("wb", buffering=0) as file:
        for _ in range(FSYNC_SAMPLES):
            started = time.perf_counter()
            file.write(os.urandom(DATABASE_PAGE_BYTES))
            os.fsync(file.fileno())
            samples_ms.append((time.perf_counter() - started) * 1000)
    median, p99 = statistics.median(samples_ms), statistics.quantiles(samples_ms, n=100)[-1]
    return f"Appending 4 KB with fsync takes {median:.2f} ms (p99 {p99:.2f} ms)."


def _versions() -> Iterator[str]:
    for package in PACKAGES:
        yield f"{package} {metadata.version(package)}"
    if node := shutil.which("node"):
        yield f"Node.js {subprocess.check_output([node, '--version'], text=True).strip()}"
    manifest = json.loads((HERE / "peer" / "package.json").read_text())
    for package, version in manifest["dependencies"].items():
        yield f"{package} {version}"
