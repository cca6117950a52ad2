"""The `referee` command."""

import argparse
import os
import re
import signal
import sqlite3
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from referee import bounds
from referee.config import BadConfig, Config, whole_number
from referee.errors import Refusal
from referee.server import open_files, threaded
from referee.server.terminal import Usher, own_url, print_banner
from referee.service import Service
from referee.site.publishing.pyodide import CannotPublish
from referee.site.publishing.site import write_site
from referee.store import passes, practices
from referee.store.classes import every_classroom
from referee.store.engine import CannotOpen, back_up, open_engine, url_of, without_secrets
from referee.store.log import Store
from referee.tables.identity import read_code, write_pass
from referee.web.app import create_app

EVERY_ADAPTER = "0.0.0.0"
DEFAULT_PORT = 8000
_CLOSING_SECONDS = 3
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or words[0].startswith(("--host", "--port", "--open", "--no-open")):
        words.insert(0, "serve")
    options = _parser().parse_args(words)
    try:
        options.run(options)
    except (BadConfig, CannotOpen, CannotPublish, Refusal) as error:
        sys.exit(str(error))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="referee", description="A referee for card games.")
    commands = parser.add_subparsers(required=True, metavar="command")

    command = commands.add_parser("serve", help="serve tables (the default)")
    command.add_argument("--host", default=EVERY_ADAPTER, help="default: every adapter")
    command.add_argument("--port", type=int, help=f"default: PORT, or {DEFAULT_PORT}")
    command.add_argument(
        "--open", action=argparse.BooleanOptionalAction, help="open the browser, on a desktop"
    )
    command.set_defaults(run=serve)

    command = commands.add_parser("backup", help="copy the SQLite database, even while in use")
    command.add_argument("file", type=Path, nargs="?", help="default: a dated file in this folder")
    command.set_defaults(run=backup)

    command = commands.add_parser("prune", help="delete tables or classes that have been idle")
    command.add_argument(
        "--idle", type=_duration, help="for tables and practices in no class: such as 90d or 2w"
    )
    command.add_argument(
        "--classes-idle", type=_duration, help="for classes, which are otherwise kept: such as 52w"
    )
    command.add_argument("--dry-run", action="store_true", help="only count them")
    command.set_defaults(run=prune)

    command = commands.add_parser("recover", help="get a class back for a teacher who has lost it")
    command.add_argument("code", nargs="?", help="the class's code; default: list the classes")
    command.set_defaults(run=recover)

    command = commands.add_parser("site", help="write a static site that needs no server")
    command.add_argument("folder", type=Path, help="where to write it")
    command.set_defaults(run=site)
    return parser


def _duration(text: str) -> int:
    if not (match := re.fullmatch(r"(\d{1,9})\s*([smhdw])", text.strip().lower())):
        raise argparse.ArgumentTypeError("give a number and s, m, h, d or w, such as 90d")
    return int(match[1]) * _SECONDS[match[2]]


def serve(options: argparse.Namespace) -> None:
    config = Config.from_environment()
    host = options.host or EVERY_ADAPTER
    port = whole_number(os.environ, "PORT", DEFAULT_PORT) if options.port is None else options.port
    listener = threaded.listen(host, port)
    port = listener.getsockname()[1]
    config = replace(
        config, on_lan=host in (EVERY_ADAPTER, "::"), most_sockets=open_files.raise_limit()
    )
    service = Service(config)
    usher = Usher(config, host, port)
    app = create_app(service)
    threaded.spare_open_files(app)
    server = threaded.server_for(usher.noting_arrivals(app), host, listener)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        print_banner(config, host, port)
        usher.start()
        if options.open and _has_a_desktop():
            # Some browsers hold their caller until they are closed.
            threading.Thread(
                target=webbrowser.open, args=[own_url(host, port)], daemon=True
            ).start()
        server.serve_forever()
    listener.close()
    service.stop()
    # The sockets' threads die with this one, so let them send their close frames first.
    with suppress(KeyboardInterrupt):
        service.hub.wait_until_empty(_CLOSING_SECONDS)


def _has_a_desktop() -> bool:
    """Without one, a text browser would take over the terminal."""
    has_display = bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    is_remote = "SSH_CONNECTION" in os.environ
    return (has_display or sys.platform in ("win32", "darwin")) and not is_remote


def site(options: argparse.Namespace) -> None:
    print("Fetching Pyodide and compiling. This takes about half a minute.", flush=True)
    size = write_site(options.folder)
    print(f"Wrote {size / 1e6:.1f} MB to {options.folder}. Publish that folder on any HTTPS host.")


def backup(options: argparse.Namespace) -> None:
    try:
        url = url_of(Config.from_environment().database_url)
    except ValueError as error:
        sys.exit(f"Can't open the database in DATABASE_URL: {error}")
    if url.get_backend_name() != "sqlite":
        sys.exit("referee backup copies SQLite databases. For PostgreSQL, use pg_dump.")
    source = Path(url.database or "")
    if not source.is_file():
        sys.exit(f"Can't copy {source}: there is no such file.")
    destination = options.file or Path(time.strftime("referee-%Y%m%d-%H%M%S.sqlite3"))
    if destination.exists():
        sys.exit(f"{destination} exists already. Choose another name.")
    try:
        back_up(source, destination)
    except (sqlite3.Error, OSError) as error:
        sys.exit(f"Can't copy {source} to {destination}: {error}")
    print(f"Copied {source} to {destination}")


def prune(options: argparse.Namespace) -> None:
    if options.idle is None and options.classes_idle is None:
        sys.exit("Say what to delete: --idle 90d for tables, --classes-idle 52w for classes.")
    store = _existing_store()
    since, dry_run = _ago(options.idle), options.dry_run
    practised = 0 if since is None else practices.prune(store, since, dry_run=dry_run)
    pruned = store.prune(since, classes_since=_ago(options.classes_idle), dry_run=dry_run)
    counted = _counted(pruned.tables, "table", "tables")
    if options.classes_idle is not None:
        counted += f" and {_counted(pruned.classes, 'class', 'classes')}"
    verb = "Would delete" if dry_run else "Deleted"
    print(f"{verb} {counted}.")
    if practised:
        print(f"{verb} {_counted(practised, 'practice', 'practices')}.")


def _existing_store() -> Store:
    return Store(open_engine(Config.from_environment().database_url, create=False))


def _ago(seconds: int | None) -> float | None:
    return None if seconds is None else time.time() - seconds


def _counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def recover(options: argparse.Namespace) -> None:
    """Only someone who can open the database can make a pass without the class's key."""
    store = _existing_store()
    if options.code is None:
        _list_classes(store)
        return
    code = read_code(options.code)
    if not (code and (found := store.classroom(code))):
        sys.exit("There is no class with that code. To list them, run: referee recover")
    issued = write_pass(code, passes.issue(store, code, time.time()))
    print(f"The pass to {found[0].title} is {issued}")
    print("On Referee's start page, choose Open a class and type it.")
    print(f"It works once, within {bounds.PASS_MINUTES} minutes.")


def _list_classes(store: Store) -> None:
    classrooms = every_classroom(store)
    for classroom in classrooms:
        made = time.strftime("%Y-%m-%d %H:%M", time.localtime(classroom.created))
        print(f"{classroom.code}  {made}  {classroom.title}")
    if classrooms:
        print("For a pass to one, run: referee recover CODE")
    else:
        print(f"There are no classes in {without_secrets(store.engine.url)}")
