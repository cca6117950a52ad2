"""A snapshot: the whole table as HTML, as one device sees it."""

import json
import time
import zlib
from dataclasses import dataclass
from typing import NamedTuple

from flask import current_app, request
from jinja2 import Environment

from referee.classroom.table_status import TableStatus
from referee.games.rulings import Seats
from referee.instance import Instance
from referee.tables.actions.rights import may_strike
from referee.tables.actions.staleness import fingerprint
from referee.tables.log.memo import across_moves, per_version
from referee.tables.log.table import Table
from referee.tables.show import people, views
from referee.web.http import links
from referee.web.http.access import Visit, instance
from referee.web.http.release import BUILD
from referee.web.start import recent
from referee.web.table.boards import board, face


class _Owner(NamedTuple):
    """Whose device it is: one player's (`own`), several players' (`shared`), or the `host`'s."""

    kind: str
    seat: str = ""


_NOBODY = _Owner("")


@dataclass(frozen=True, slots=True)
class Viewer:
    """Who is looking. It is read from the request once, and a socket keeps it while open."""

    instance: Instance
    templates: Environment
    device: str | None
    join_url: str
    big_screen: bool = False
    not_playing: bool = False  # a host who chose not to play when starting the table

    def snapshot(self, table: Table) -> str:
        audience = views.audience_of(table, self.device)
        if self.big_screen:
            public = views.Audience(member=False, history=audience.history)
            return _wrapped(table, face(table, public, self.templates))
        seats, owner = _holding(table, self.device, table.seats_of(self.device), self.not_playing)
        personal = self._personal(table, audience, owner)
        if status := self._stopped_at(table):
            word = self.templates.get_template("table/from-the-class.html").render(status=status)
            personal = word if status.is_closed else word + personal
            if self.device != table.devices.host:  # so offer no move, and never say "Your turn"
                audience = audience._replace(member=False)
                owner = _NOBODY if status.is_closed else owner
        strikes = may_strike(table, self.device, table.play.timeline.entry)
        html = board(table, audience, self.templates, strikes, personal)
        return _wrapped(table, html, seats, owner)

    def connected_seats(self, table: Table) -> list[int]:
        connected = self.instance.presence.connected(table.code)
        holders = map(table.devices.holders.get, table.lineup)
        return [seat for seat, device in enumerate(holders) if device in connected]

    def _stopped_at(self, table: Table) -> TableStatus | None:
        """The table's status in its class, if that stops play. A hold lets a round be finished."""
        status = self.instance.status_of(table, fresh=False)
        if status and (status.is_closed or (status.is_held and table.position.between_rounds)):
            return status
        return None

    def _personal(self, table: Table, audience: views.Audience, owner: _Owner) -> str:
        """Taking a seat, requests for one, and the host's first sight of the QR code."""
        devices, position = table.devices, table.position
        welcome = (
            self.device == devices.host
            and owner.kind != "shared"
            and position.began is None
            and position.round.number == position.round.match.number == 1
            and any(str(seat) != owner.seat for seat in table.seats_of(self.device))
        )
        has_seats_to_fetch = self.device == devices.host and devices.left_behind()
        if audience.member and not (welcome or devices.requests or has_seats_to_fetch):
            return ""
        seated = people.people(table, self.device, self.instance.presence.connected(table.code))
        template = self.templates.get_template("table/personal.html")
        return template.render(people=seated, welcome=welcome, code=table.code, url=self.join_url)


def _wrapped(table: Table, html: str, seats: str = "", owner: _Owner = _NOBODY) -> str:
    return (
        f'<div id="table" {_same_for_everyone(table)} data-seats="{seats}" '
        f'data-device="{owner.kind}" data-own="{owner.seat}">{html}</div>'
    )


@per_version
def _same_for_everyone(table: Table) -> str:
    return (
        f'data-version="{table.version}" data-guide="{_guide_edition(table)}" '
        f'data-fingerprint="{fingerprint(table.game, table.entries.latest)}"'
    )


@across_moves
def _guide_edition(table: Table) -> str:
    """It changes when How to play does, so that a phone knows to renew its offline copy."""
    setup = table.position.setup
    described = json.dumps([dict(setup.chosen), len(setup.lineup)], sort_keys=True)
    return f"{zlib.crc32(described.encode()):x}"


@across_moves
def _holding(
    table: Table, device: str | None, held: Seats, not_playing: bool
) -> tuple[str, _Owner]:
    """A device's seats as the page lists them, and whose device that makes it."""
    listed = " ".join(map(str, sorted(held)))
    claimed = [seat for seat in held if table.lineup[seat] in table.devices.holders]
    only_hosts = not_playing or table.classroom or not held
    if device == table.devices.host and only_hosts and not claimed:
        return listed, _Owner("host")
    # A host who has claimed no seat plays for the seats that nobody else has claimed.
    seats = claimed or list(held)
    if len(seats) == 1:
        return listed, _Owner("own", str(seats[0]))
    return listed, _Owner("shared") if seats else _NOBODY


def viewer_of(caller: Visit, *, big_screen: bool = False) -> Viewer:
    join_url = links.join_url(caller.table.code)
    big_screen = big_screen or "screen" in request.args
    is_host = caller.device == caller.table.devices.host
    not_playing = is_host and recent.is_not_playing(caller.table.code)
    templates = current_app.jinja_env
    return Viewer(instance(), templates, caller.device, join_url, big_screen, not_playing)


def news(connected_seats: list[int]) -> str:
    """What a page needs to know besides the snapshot, as JSON."""
    return json.dumps({"connected": connected_seats, "now": time.time(), "build": BUILD})
