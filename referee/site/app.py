"""A site's instance, and its Flask application."""

from collections.abc import Iterable, Sequence
from datetime import date
from http import HTTPStatus

from flask import Blueprint, Flask

from referee.config import Config
from referee.games import GAMES
from referee.games.protocol import Json
from referee.instance import Instance
from referee.practice.keeper import Practices
from referee.site.forecasts import NotYet, SlicedForecaster
from referee.site.logs import MemoryLogs
from referee.site.shelf import MemoryShelf
from referee.tables.log.rows import Row, bodies
from referee.web.http.rates import Rates
from referee.web.shared_app import tables_app


class OneDevice(Instance):
    edition = "site"

    def __init__(self) -> None:
        self.memory = MemoryLogs()
        super().__init__(Config(database_url=""), self.memory, SlicedForecaster())
        self.shelf = MemoryShelf(self.memory.check)
        self.practices = Practices(self.shelf)

    def older_tables(self, recent: Iterable[Json]) -> list[Json]:
        """The tables not in `recent`, latest first. A site has no other way to find them."""
        listed, logs = {table["code"] for table in recent}, self.memory.by_code
        latest_first = sorted(logs.keys() - listed, key=lambda code: -logs[code][-1].at)
        return [_as_it_began(code, logs[code]) for code in latest_first]


def _as_it_began(code: str, log: Sequence[Row]) -> Json:
    """A table's game and first names. Replaying every log would slow the start page."""
    opening = next(bodies(log))["event"]
    day = date.fromtimestamp(log[-1].at)
    return {"code": code, "game": GAMES[opening["game"]], "names": opening["names"], "day": day}


def create_app(instance: OneDevice) -> Flask:
    assets = Blueprint("assets", __name__)  # the service worker has the files themselves
    assets.add_url_rule("/static/<build>/<path:name>", "file", build_only=True)
    app = tables_app(instance, Rates(), [assets])
    app.jinja_env.globals["older_tables"] = instance.older_tables
    app.register_error_handler(NotYet, lambda _error: ("", HTTPStatus.ACCEPTED))
    return app
