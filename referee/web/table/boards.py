"""The board as HTML, rendered once for all viewers who may see the same.

A game's `board.html` is rendered as a module. Its macro `assembled` then sets the finished pieces
around whatever differs from one device to the next.

While seats move independently, as in a draft, every phone has different secrets. The board is then
rendered from the view that has no secrets, and the game's `seat.html` renders a fragment for each
seat. Only a seat's holder gets a fragment that was rendered with that seat's secrets.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from jinja2 import Environment
from jinja2.environment import TemplateModule
from markupsafe import Markup

from referee.games.protocol import as_sent
from referee.i18n.languages import Language
from referee.i18n.messages import language
from referee.schema.shapes import with_extras
from referee.tables.actions.rights import can_be_struck
from referee.tables.log.memo import across_moves, in_each_language, per_version
from referee.tables.log.table import Table
from referee.tables.show import history, matches, mends, views
from referee.tables.show.views import Audience
from referee.web.shared.right_to_left import isolate

# `seat.html` isn't given these fields of the view, so that another seat's move leaves it as it is.
_CHANGED_BY_EVERY_MOVE = frozenset({"players", "version", "recent", "undo", "redo"})


@dataclass(frozen=True, slots=True)
class _SeatInputs:
    """All that a seat's fragment depends on. Equal inputs share one fragment."""

    language: Language
    seat: int
    held: bool  # by the viewer, so `player` has its secrets
    player: Mapping[str, object] = field(hash=False)
    view: Mapping[str, object] = field(hash=False)


def board(
    table: Table, audience: Audience, templates: Environment, strikes: bool, personal: str
) -> str:
    """`personal` is HTML for this device alone. With `strikes`, Undo strikes out the last miss."""
    assemble = _assembled if personal else _assembled_once
    return assemble(table, audience, templates, strikes, personal)


def _assembled(
    table: Table, audience: Audience, templates: Environment, strikes: bool, personal: str
) -> str:
    seats: list[TemplateModule] = []
    if table.game.independent(table.state):
        seats = _seats(table, audience, templates) if audience.member else []
        audience = audience.without_secrets
    shared = _shared_board(table, audience, templates, strikes)
    return isolate(str(shared.assembled(Markup(personal), seats)))


_assembled_once = in_each_language(_assembled)


@in_each_language
def face(table: Table, audience: Audience, templates: Environment) -> str:
    """The big screen's board. A game with no `face.html` gets the usual one."""
    template = templates.select_template([f"games/{table.game.key}/face.html", "table/face.html"])
    return template.render(
        _values(table, audience, strikes=False),
        board=_shared_board(table, audience, templates, False),
        is_joining=table.position.began is None,
    )


@in_each_language
def _shared_board(table: Table, audience: Audience, templates: Environment, strikes: bool) -> Any:
    template = templates.get_template(f"games/{table.game.key}/board.html")
    return template.make_module(_values(table, audience, strikes))


def _values(table: Table, audience: Audience, strikes: bool) -> dict[str, Any]:
    view = views.shared_view(table, audience)
    if view["warnings"]:
        view = with_extras(view, {"mends": mends.offered(table)})
    latest, move = table.play.timeline.entry, table.play.undoable()
    is_miss = can_be_struck(table, latest)
    return {
        "game": table.game,
        "view": view,
        "member": audience.member,
        "classroom": table.classroom,
        "last": view["recent"][0] if view["recent"] else None,
        "on_turn": None if view["turn"] is None else view["players"][view["turn"]],
        "wanted": (),
        "labels": {place["id"]: table.label(place["id"]) for place in view["podium"] or ()},
        "highlights": matches.highlights(table) if audience.history else [],
        "miss": history.item(table, latest) if is_miss else None,
        "missed_move": as_sent(latest.action) if is_miss else None,
        "strikes": strikes,
        "move": move.number if move else "",
        "mover": move.seat if move and move.seat is not None else "",
        "shares_secrets": len(audience.secrets) > 1,
    }


def _seats(table: Table, audience: Audience, templates: Environment) -> list[TemplateModule]:
    """Each seat's fragment, as this audience may see it."""
    public = audience.without_secrets
    fragments = list(_public_seats(table, public, templates))
    players = views.shared_view(table, public)["players"]
    for seat in audience.secrets:
        player = {**players[seat], **views.own_secrets(table, seat, audience)}
        inputs = _SeatInputs(language.get(), seat, True, player, _steady_view(table, public))
        fragments[seat] = _fragment(table, templates, inputs)
    return fragments


@in_each_language
def _public_seats(table: Table, public: Audience, templates: Environment) -> list[TemplateModule]:
    view = _steady_view(table, public)
    return [
        _fragment(table, templates, _SeatInputs(language.get(), seat, False, player, view))
        for seat, player in enumerate(views.shared_view(table, public)["players"])
    ]


@per_version
def _steady_view(table: Table, public: Audience) -> Mapping[str, object]:
    view = views.shared_view(table, public)
    return {key: value for key, value in view.items() if key not in _CHANGED_BY_EVERY_MOVE}


@across_moves
def _fragment(table: Table, templates: Environment, inputs: _SeatInputs) -> TemplateModule:
    template = templates.get_template(f"games/{table.game.key}/seat.html")
    return template.make_module(
        {"seat": inputs.seat, "held": inputs.held, "player": inputs.player, "view": inputs.view}
    )
