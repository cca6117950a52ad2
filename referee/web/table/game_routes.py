"""The routes that games declare for themselves: their aids, lookups and sheets."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import partial

from flask import Flask, Response, jsonify
from flask.typing import RouteCallable

from referee.errors import Refusal
from referee.games import GAMES
from referee.games.pages import Aid, Lookup
from referee.i18n.messages import _
from referee.schema.fields import Fields
from referee.tables.actions.attempt import require_member
from referee.tables.actions.kinds.moves import require_right_to_aid
from referee.tables.log.table import Table
from referee.web.api.operation import Operation, any_of, returned_by
from referee.web.http.access import body, visit
from referee.web.table.sheets import render_panel


def install(app: Flask) -> None:
    """Add every game's routes. If two games declare the same one, the table's game answers."""
    aids: dict[str, dict[Aid, str]] = defaultdict(dict)
    lookups: dict[str, list[Lookup]] = defaultdict(list)
    for game in GAMES.values():
        for kind, offered in game.aids.items():
            aids[offered.route][offered] = kind
        for name, known in game.lookups.items():
            lookups[name].append(known)
    for route, kinds in aids.items():
        _add_aid(app, route, kinds)
    for name, sharing in lookups.items():
        _add_lookup(app, name, sharing)
    for name in sorted({name for game in GAMES.values() for name in game.sheets}):
        _add(app, "GET", f"/t/<code>/{name}", f"sheet-{name}", partial(sheet, name=name))


def _add(app: Flask, method: str, path: str, endpoint: str, view: RouteCallable) -> None:
    if any(rule.rule == path for rule in app.url_map.iter_rules()):
        raise TypeError(f"a game has a route that is taken: {path}")
    app.add_url_rule(path, endpoint, view, methods=[method])


def _add_aid(app: Flask, route: str, kinds: Mapping[Aid, str]) -> None:
    described = Operation(
        next(iter(kinds.values())),
        "; ".join(offered.about for offered in kinds),
        takes=any_of(offered.form for offered in kinds),
        gives=any_of(returned_by(offered.answer) for offered in kinds),
        needs_token=True,
    )
    view = described(partial(aid, route=route))
    _add(app, "POST", f"/api/tables/<code>/{route}", f"aid-{route}", view)


def _add_lookup(app: Flask, name: str, sharing: Sequence[Lookup]) -> None:
    described = Operation(
        f"get{name.title()}",
        "; ".join(known.about for known in sharing),
        gives=any_of(returned_by(known.answer) for known in sharing),
    )
    view = described(partial(lookup, name=name))
    _add(app, "GET", f"/api/tables/<code>/{name}", f"lookup-{name}", view)


def aid(code: str, route: str) -> Response:
    sent = body().body
    with visit(code, fresh=False) as caller:
        kinds = {offered.route: kind for kind, offered in caller.table.game.aids.items()}
        if route not in kinds:
            require_member(*caller)
            raise _not_offered(caller.table)
        fields = Fields(sent | {"type": kinds[route], "id": None})
        return jsonify(caller.act(fields).answer)


def lookup(code: str, name: str) -> Mapping[str, object]:
    with visit(code) as (table, _device):
        _require_offered(table, name, table.game.lookups)
        return _looked_up(table, name)


def sheet(code: str, name: str) -> str:
    """A sheet that shares its name with a lookup is given that lookup's `answer`."""
    with visit(code) as caller:
        table = caller.table
        _require_offered(table, name, table.game.sheets)
        if name in table.game.aids:  # before anyone taps in a whole hand
            require_right_to_aid(*caller)
        answer = _looked_up(table, name) if name in table.game.lookups else None
        return render_panel(caller, f"games/{table.game.key}/{name}.html", answer=answer)


def _looked_up(table: Table, name: str) -> Mapping[str, object]:
    return table.game.lookups[name].answer(table.state, table.seat_labels)


def _require_offered(table: Table, name: str, offered: Container[str]) -> None:
    if name not in offered:
        raise _not_offered(table)


def _not_offered(table: Table) -> Refusal:
    return Refusal("forbidden", _("%(game)s doesn't offer that.", game=table.game.title))
