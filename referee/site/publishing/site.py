"""Putting a site's files together.

Every file but the first screens and the service worker has a hash in its address. So a host's
caching can't mix two releases, and a browser fetches only what has changed.
"""

import gzip
import hashlib
import json
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Flask

from referee.site.app import OneDevice, create_app
from referee.site.publishing import pyodide, sources
from referee.site.publishing.first_screens import first_screens, updating_page
from referee.site.publishing.pyodide import CannotPublish
from referee.web.http import assets, release

Files = Mapping[str, bytes]

_WORKER = "service-worker.js"
_OWN_FOLDERS = ("runtime", "static")
_WORKER_SOURCE = """\
// Written by `referee site`.
import "./static/{build}/js/site/ipad.js";
import createPyodideModule from "./{module}";
import {{ loadPyodide }} from "./{loader}";
import {{ serve }} from "./static/{build}/js/site/worker.js";

serve({{ loadPyodide, createPyodideModule }}, {site});
"""


def write_site(folder: Path) -> int:
    """Write the site, replacing an earlier one in that folder, and return its size in bytes."""
    try:
        _require_room(folder)
        files = site_files()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _WORKER).write_bytes(files[_WORKER])  # first, as it marks the folder as a site
        for name in _OWN_FOLDERS:
            shutil.rmtree(folder / name, ignore_errors=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise CannotPublish(f"Can't write the site to {folder}: {error}") from None
    return sum(map(len, files.values()))


def _require_room(folder: Path) -> None:
    worker = folder / _WORKER
    is_a_site = worker.is_file() and b"`referee site`" in worker.read_bytes()
    taken = [name for name in (_WORKER, "index.html", *_OWN_FOLDERS) if (folder / name).exists()]
    if taken and not is_a_site:
        raise CannotPublish(f"{folder / taken[0]} isn't part of a site. Choose another folder.")


def site_files() -> Files:
    app = create_app(OneDevice())
    static = {**assets.FILES, "licences.txt": sources.licences().encode()}
    static["updating.html"] = updating_page(app)
    static["js/table/link/connection.js"] = static.pop("js/site/connection.js")
    return _assembled(app, static, _runtime(app))


def _assembled(app: Flask, static: Files, runtime: Files) -> Files:
    build = _digest([*static.values(), *runtime.values()])
    screens = first_screens(app, build)
    addresses = {name: f"runtime/{_digest([content])}/{name}" for name, content in runtime.items()}
    files = {addresses[name]: content for name, content in runtime.items()}
    for name, content in {**static, "first-screen.html": screens["index.html"]}.items():
        files[f"static/{build}/{name}"] = content
    # The browser itself keeps the scripts that the worker imports.
    module, loader = addresses.pop("pyodide.asm.js"), addresses.pop("pyodide.js")
    site = {
        "build": build,
        "runtime": addresses,
        "sections": sorted({rule.rule.split("/")[1] for rule in app.url_map.iter_rules()}),
        "files": [
            {"path": path, "size": len(content), "type": _type_of(path)}
            for path, content in files.items()
            if path not in (module, loader)
        ],
    }
    worker = _WORKER_SOURCE.format(module=module, loader=loader, build=build, site=json.dumps(site))
    return files | screens | {_WORKER: worker.encode()}


def _runtime(app: Flask) -> Files:
    """No name ends in `.mjs` or `.gz`, since static hosts differ in how they send those."""
    with TemporaryDirectory() as name:
        work = Path(name)
        package = pyodide.fetch(work)
        archives = [package / "python_stdlib.zip", work / "libraries.zip", work / "referee.zip"]
        sources.write_libraries(work / "libraries.zip")
        sources.write_referee(work / "referee.zip", app)
        pyodide.compile_archives(package, *archives)
        large = [package / "pyodide.asm.wasm", *archives]
        return {
            "pyodide.js": (package / "pyodide.mjs").read_bytes(),
            "pyodide.asm.js": (package / "pyodide.asm.mjs").read_bytes(),
            "pyodide-lock.json": (package / "pyodide-lock.json").read_bytes(),
            # Not every host compresses. The worker unpacks these once, as it fetches them.
            **{f"{file.name}.packed": gzip.compress(file.read_bytes(), mtime=0) for file in large},
        }


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:10]


def _type_of(path: str) -> str:
    kind = release.TYPES.get(Path(path.removesuffix(".packed")).suffix, "application/octet-stream")
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
