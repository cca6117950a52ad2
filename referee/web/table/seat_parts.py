"""The seats' part of the board while they move independently, as in a draft.

Every phone then has different secrets. The game's `seat.html` renders a fragment for each seat, and
its `seats.html` lays the fragments out. Only a seat's holder gets a fragment with its secrets.

Both templates get a view without the fields that every move changes. So after a move, only the
part for the mover's own phone has to be rendered again.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from referee.i18n.languages import Language
from referee.i18n.messages import language
from referee.tables.log.memo import across_moves, in_each_language
from referee.tables.log.table import Table
from referee.tables.show import views
from referee.tables.show.views import Audience
from referee.web.table.modules import module_of

_CHANGED_BY_EVERY_MOVE = ("version", "recent", "undo", "redo")


class Seats(NamedTuple):
    """What one viewer sees of the seats."""

    fragments: Sequence[object]
    stage: Markup
    controls: Markup


@dataclass(frozen=True, slots=True)
class _Key:
    """Lets a cache tell whether a template would get the same values as before."""

    language: Language
    values: Mapping[str, Any] = field(hash=False)


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    """All that holds no secret."""

    templates: Environment
    view: Mapping[str, Any]
    module: Any  # of `seats.html`
    fragments: Sequence[object]


@in_each_language
def layout_for(table: Table, public: Audience, templates: Environment) -> Layout:
    view = views.shared_view(table, public)
    players = [_without(table.game.move_counts, player) for player in view["players"]]
    steady = _without(_CHANGED_BY_EVERY_MOVE, view) | {"players": players}
    return _layout(table, templates, _Key(language.get(), steady))


def seats_for(table: Table, audience: Audience, templates: Environment) -> Seats:
    layout = layout_for(table, audience.without_secrets, templates)
    players = views.shared_view(table, audience.without_secrets)["players"]
    fragments = list(layout.fragments)
    for seat in audience.secrets:
        player = {**players[seat], **views.own_secrets(table, seat, audience)}
        fragments[seat] = _own_fragment(table, layout, seat, _Key(language.get(), player))
    return _laid_out(table, layout, tuple(fragments))


@across_moves
def _layout(table: Table, templates: Environment, key: _Key) -> Layout:
    view, folder = key.values, f"games/{table.game.key}"
    template = templates.get_template(f"{folder}/seat.html")
    fragments = [
        module_of(template, {"seat": seat, "held": False, "player": player, "view": view})
        for seat, player in enumerate(view["players"])
    ]
    module = module_of(templates.get_template(f"{folder}/seats.html"), {"view": view})
    return Layout(templates, view, module, fragments)


@across_moves
def _own_fragment(table: Table, layout: Layout, seat: int, key: _Key) -> object:
    template = layout.templates.get_template(f"games/{table.game.key}/seat.html")
    values = {"seat": seat, "held": True, "player": key.values, "view": layout.view}
    return module_of(template, values)


@across_moves
def _laid_out(table: Table, layout: Layout, fragments: Sequence[object]) -> Seats:
    return Seats(fragments, layout.module.stage(fragments), layout.module.controls(fragments))


def _without(names: Collection[str], fields: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if name not in names}
