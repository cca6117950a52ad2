"""The view: all that one viewer may know of a table. A field is there only if it is named."""

from collections.abc import Mapping
from typing import NamedTuple

from referee.games.protocol import Json
from referee.games.rulings import Seats
from referee.games.settings import rules_json
from referee.i18n.messages import Text
from referee.schema.names import shortened
from referee.schema.shapes import with_extras
from referee.tables.actions.kinds.matches import round_that_reached_a_limit
from referee.tables.actions.kinds.rounds import next_dealer
from referee.tables.actions.rights import is_restricted, is_the_hosts, players_may_undo
from referee.tables.log.entries import Entry
from referee.tables.log.memo import across_moves, per_version
from referee.tables.log.position import Position, scored
from referee.tables.log.table import Table
from referee.tables.log.telling import label_of, tell
from referee.tables.show import history, shapes
from referee.tables.show.matches import podium
from referee.tables.show.standings import result_json


class Audience(NamedTuple):
    """What a view depends on besides the table. Viewers with equal audiences share one view."""

    member: bool
    secrets: Seats = frozenset()
    history: bool = True
    restricted: bool = False  # by `overrules: host`

    @property
    def without_secrets(self) -> "Audience":
        return Audience(self.member, frozenset(), self.history, self.restricted)


def audience_of(table: Table, device: str | None) -> Audience:
    member = table.is_member(device)
    secrets = table.seats_of(device) if table.veiled else frozenset()
    sees_history = member or not table.classroom
    return Audience(member, secrets, sees_history, is_restricted(table, device))


def view_for(table: Table, device: str | None) -> shapes.View:
    you: shapes.You = {
        "seats": sorted(table.seats_of(device)),
        "host": device == table.devices.host,
    }
    return {**shared_view(table, audience_of(table, device)), "you": you}


def view_of_round(table: Table, position: Position, device: str | None) -> Mapping[str, object]:
    """The view, with the cards, players and rules of a round that may be an earlier one."""
    view = view_for(table, device)
    if position.round.key == table.position.round.key:
        return view
    current, outcome = position.round, position.state.outcome
    earlier = table.game.view(position.state, frozenset(), table.labels(current.lineup))
    return {
        **view,
        **earlier,
        "players": list(map(with_extras, _named(table, current.lineup), earlier["players"])),
        "rules": rules_json(current.rules),
        "round": current.number,
        "phase": outcome.phase,
        "turn": None,
    }


@per_version
def shared_view(table: Table, audience: Audience) -> shapes.SharedView:
    game, position, state = table.game, table.position, table.state
    outcome = state.outcome
    results = scored(game, position) if position.is_scored else None
    totals = (results or position.round).totals
    of_game = game.view(state, audience.secrets, table.seat_labels)
    independent, players = game.independent(state), []
    for seat, named in enumerate(_named(table, table.lineup)):
        total, won = totals.get(named["id"], 0), seat in outcome.winners
        own: shapes.OwnEntries = _own_entries(table, seat, audience) if independent else {}
        player: shapes.Player = {**named, "won": won, "total": total, **own}
        players.append(with_extras(player, of_game["players"][seat]))
    limits = position.round.limits
    view: shapes.SharedView = {
        "players": players,
        "warnings": of_game.get("warnings", []),
        "code": table.code,
        "game": game.key,
        "rules": _rules(table),
        "version": table.version,
        "phase": outcome.phase,
        "match": position.round.match.number,
        "limits": {"rounds": limits.rounds, "play_to": limits.play_to},
        "limit_reached": round_that_reached_a_limit(position) is not None,
        "podium": podium(table, results) if results and position.match_is_over else None,
        "round": position.round.number,
        "dealer": state.dealer,
        "turn": outcome.turn,
        "winners": list(outcome.winners),
        "results": list(map(result_json, results.results)) if results else [],
        "next": _next_round(table) if results else None,
        "restricted": audience.restricted,
        "time_up_at": _time_up_at(table),
        **_latest(table, audience),
    }
    return with_extras(view, of_game)


@across_moves
def _named(table: Table, lineup: tuple[int, ...]) -> list[shapes.Names]:
    labels = table.labels(lineup)
    seats = zip(lineup, labels, shortened(labels), strict=True)
    return [
        {"id": player, "name": table.people.names[player], "label": label, "short": short}
        for player, label, short in seats
    ]


@across_moves
def _rules(table: Table) -> Json:
    return rules_json(table.position.round.rules)


def _next_round(table: Table) -> shapes.Upcoming:
    return {"players": table.labels(table.position.setup.lineup), "dealer": next_dealer(table)}


def _time_up_at(table: Table) -> float | None:
    began, minutes = table.position.began, table.game.time_limit(table.state)
    return began + 60 * minutes if began and minutes else None


def _latest(table: Table, audience: Audience) -> shapes.Latest:
    if not audience.history:
        return {"recent": [], "undo": None, "redo": None}
    return {
        "recent": [
            _recent_item(table, entry.number, _is_witness(table, entry, audience))
            for entry in reversed(table.entries.recent)
        ],
        "undo": _label(table, _undo_offered(table, table.undoable(), audience)),
        "redo": _label(table, _redo_offered(table, table.redoable(), audience)),
    }


@across_moves
def _recent_item(table: Table, number: int, openly: bool) -> shapes.Entry:
    """Cached, because an entry stays among the recent ones for several moves."""
    entry = next(entry for entry in table.entries.recent if entry.number == number)
    return history.item(table, entry, openly=openly)


def _is_witness(table: Table, entry: Entry, audience: Audience) -> bool:
    """Whether `recent` shows this audience the secret of an entry. Only the latest can be shown.

    While seats move independently, as in a draft, `_own_entries` shows each seat's move instead.
    """
    secret = entry.secret(table.game)
    if not secret or entry.number != table.play.timeline.entry.number:
        return False
    if table.game.independent(entry.before.state):
        return False
    return not table.veiled or bool(secret.witnesses & audience.secrets)


def own_secrets(table: Table, seat: int, audience: Audience) -> Json:
    """While seats move independently, the fields of a player that only the seat's holder sees."""
    return {**table.game.own_secrets(table.state, seat), **_own_entries(table, seat, audience)}


def _own_entries(table: Table, seat: int, audience: Audience) -> shapes.OwnEntries:
    mine = seat in audience.secrets
    may_undo = audience.member and (mine or not table.play.has_secrets(seat))
    entry = table.undoable(seat) if may_undo else None
    undone = table.redoable(seat) if mine else None
    told = tell(table, entry, openly=mine) if entry else None
    return {
        "last": told.sentence if told else None,
        "undo": told.label if told and _undo_offered(table, entry, audience) else None,
        "redo": _label(table, _redo_offered(table, undone, audience)),
    }


def _undo_offered(table: Table, entry: Entry | None, audience: Audience) -> Entry | None:
    if entry and audience.restricted and not players_may_undo(table, entry, audience.secrets):
        return None
    return entry


def _redo_offered(table: Table, entry: Entry | None, audience: Audience) -> Entry | None:
    return None if entry and audience.restricted and is_the_hosts(table, entry) else entry


def _label(table: Table, entry: Entry | None) -> Text | None:
    return label_of(table, entry) if entry else None
