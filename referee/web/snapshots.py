"""The table as HTML. The board is rendered once for all viewers who may see the same."""

from dataclasses import dataclass

from flask import current_app, request
from jinja2 import Environment

from referee.service import Service
from referee.tables import views
from referee.tables.table import Table
from referee.web import links
from referee.web.access import Visit, service

_PERSONAL = "<!--personal-->"


@dataclass(frozen=True, slots=True)
class Viewer:
    """All that a snapshot needs of a request, since a socket outlives its own."""

    service: Service
    templates: Environment
    device: str | None
    join_url: str
    big_screen: bool = False

    def snapshot(self, table: Table) -> str:
        audience = views.audience_of(table, self.device)
        seats, personal = "", ""
        if self.big_screen:
            audience = views.Audience(member=False, history=audience.history)
        else:
            seats = " ".join(map(str, sorted(table.seats_of(self.device))))
            personal = self._personal(table, audience)
        before, after = self._board(table, audience)
        root = f'<div id="table" data-version="{table.version}" data-seats="{seats}">'
        return f"{root}{before}{personal}{after}</div>"

    def _board(self, table: Table, audience: views.Audience) -> list[str]:
        """The board, cut where the personal part goes."""
        if ("board", audience) not in table.cache:
            template = self.templates.get_template(f"games/{table.game.key}/board.html")
            html = template.render(view=views.shared_view(table, audience), member=audience.member)
            table.cache["board", audience] = html.split(_PERSONAL)
        halves: list[str] = table.cache["board", audience]
        return halves

    def _personal(self, table: Table, audience: views.Audience) -> str:
        """Taking a seat, requests for one, and the host's first sight of the QR code."""
        devices, position = table.devices, table.position
        welcome = (
            self.device == devices.host
            and position.began is None
            and position.round.number == 1
            and len(table.seats_of(self.device)) > 1
        )
        if audience.member and not (welcome or devices.requests):
            return ""
        people = views.people(table, self.device, self.service.presence.connected(table.code))
        template = self.templates.get_template("table/personal.html")
        return template.render(people=people, welcome=welcome, code=table.code, url=self.join_url)


def viewer_of(caller: Visit, *, big_screen: bool = False) -> Viewer:
    join_url = links.join_url(caller.table.code)
    big_screen = big_screen or "screen" in request.args
    return Viewer(service(), current_app.jinja_env, caller.device, join_url, big_screen)
