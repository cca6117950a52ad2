"""The board as HTML, rendered once for all viewers who may see the same.

A game's `board.html` is rendered as a module. Its macro `assembled` then sets the finished pieces
around whatever differs from one device to the next.

While seats move independently, as in a draft, the board is rendered from the view that has no
secrets, and `seat_parts.py` gives each viewer's part of it.
"""

from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from referee.games.protocol import as_sent
from referee.schema.shapes import with_extras
from referee.tables.actions.rights import can_be_struck
from referee.tables.log.memo import in_each_language
from referee.tables.log.table import Table
from referee.tables.show import history, matches, mends, views
from referee.tables.show.views import Audience
from referee.web.shared.right_to_left import isolate
from referee.web.table.modules import module_of
from referee.web.table.seat_parts import layout_for, seats_for


def board(
    table: Table, audience: Audience, templates: Environment, strikes: bool, personal: str
) -> str:
    """`personal` is HTML for this device alone. With `strikes`, Undo strikes out the last miss."""
    assemble = _assembled if personal else _assembled_once
    return assemble(table, audience, templates, strikes, personal)


def _assembled(
    table: Table, audience: Audience, templates: Environment, strikes: bool, personal: str
) -> str:
    seats = None
    if table.game.independent(table.state):
        seats = seats_for(table, audience, templates) if audience.member else None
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
    values = _values(table, audience, strikes)
    if table.game.independent(table.state):
        values["layout"] = layout_for(table, audience, templates).module
    return module_of(template, values)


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
