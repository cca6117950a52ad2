"""Allow-lists: what one viewer may know. Templates and the API get these, never the state."""

from collections.abc import Collection
from dataclasses import asdict
from typing import NamedTuple

from referee.games.protocol import SCORED, Json, Seats
from referee.games.settings import rules_json
from referee.tables import history, seating, timeline
from referee.tables.entries import HOST
from referee.tables.memo import across_moves, per_version
from referee.tables.names import shortened
from referee.tables.table import Table
from referee.tables.timeline import Line


class Audience(NamedTuple):
    """All that a view depends on besides the table, so that like viewers can share one."""

    member: bool
    secrets: Seats = frozenset()
    history: bool = True


def audience_of(table: Table, device: str | None) -> Audience:
    member = table.is_member(device)
    secrets = table.seats_of(device) if table.game.veiled(table.state) else frozenset()
    return Audience(member, secrets, history=member or not table.classroom)


def view_for(table: Table, device: str | None) -> Json:
    you = {"seats": sorted(table.seats_of(device)), "host": device == table.devices.host}
    return shared_view(table, audience_of(table, device)) | {"you": you}


@per_version
def shared_view(table: Table, audience: Audience) -> Json:
    game, position, state, names = table.game, table.position, table.state, table.seat_labels
    scored = timeline.score(game, position) if state.phase == SCORED else None
    totals = (scored or position.round).totals
    view = game.view(state, audience.secrets, names)
    for seat, (named, shown) in enumerate(zip(_named(table), view["players"], strict=True)):
        shown |= named
        shown["won"] = bool(scored and scored.results[seat].won)
        shown["total"] = totals.get(named["id"], 0)
        if game.independent(state):
            shown |= _own_entries(table, seat, audience)
    minutes = game.time_limit(state)
    private = not audience.history
    return view | {
        "code": table.code,
        "game": game.key,
        "rules": _rules(table),
        "version": table.version,
        "phase": state.phase,
        "round": position.round.number,
        "dealer": state.dealer,
        "turn": state.turn,
        "winners": [s for s, result in enumerate(scored.results) if result.won] if scored else [],
        "results": [asdict(result) for result in scored.results] if scored else [],
        "next": _next_round(table) if scored else None,
        "time_up_at": position.began + 60 * minutes if position.began and minutes else None,
        "recent": [] if private else _recent(table, audience),
        "undo": None if private else _label(table, table.undoable()),
        "redo": None if private else _label(table, table.redoable()),
    }


@across_moves
def _named(table: Table) -> list[Json]:
    seats = zip(table.lineup, table.seat_labels, shortened(table.seat_labels), strict=True)
    return [
        {"id": player, "name": table.names[player], "label": label, "short": short}
        for player, label, short in seats
    ]


@across_moves
def _rules(table: Table) -> Json:
    return rules_json(table.position.round.rules)


def _recent(table: Table, audience: Audience) -> list[Json]:
    lines = reversed(table.recent)
    return [_item(table, line, openly=_is_witness(table, line, audience)) for line in lines]


def _item(table: Table, line: Line, *, openly: bool = False) -> Json:
    """A line stays in view for several moves, and is put into words once."""
    items, key = _latest_items(table), (line.seq, openly)
    if key not in items:
        if len(items) > len(table.recent):
            del items[min(items)]
        items[key] = history.item(table, line, openly=openly)
    return items[key]


@across_moves
def _latest_items(table: Table) -> dict[tuple[int, bool], Json]:
    return {}


def _is_witness(table: Table, line: Line, audience: Audience) -> bool:
    """Only the latest step is told openly here, and a draft's picks only to their own seat."""
    secret = line.secret(table.game) if line is table.head.line else None
    if not secret or table.game.independent(line.before.state):
        return False
    return not table.game.veiled(table.state) or bool(secret.witnesses & audience.secrets)


def _own_entries(table: Table, seat: int, audience: Audience) -> Json:
    mine = seat in audience.secrets
    line = table.undoable(seat) if audience.member else None
    if line and not mine and table.has_secrets(seat):
        line = None
    told = line and history.tell(table, line, openly=mine)
    return {
        "last": told and f"{told.sentence}.",
        "undo": told and told.label,
        "redo": _label(table, table.redoable(seat)) if mine else None,
    }


def _label(table: Table, line: Line | None) -> str | None:
    return _item(table, line)["label"] if line else None


def _next_round(table: Table) -> Json:
    lineup = table.position.setup.lineup
    dealer = timeline.follow(table.game.next_dealer(table.state), table.lineup, lineup)
    return {"players": table.labels(lineup), "dealer": dealer}


def people(table: Table, device: str | None, connected: Collection[str]) -> Json:
    """Who holds what, who is connected, and what this device can do about it."""
    devices, title = table.devices, table.role_title

    def role(role: int) -> Json:
        if role == HOST:
            return {"host": True}
        return {"seat": table.lineup.index(role)}

    roles, shut_out = (HOST, *table.lineup), seating.is_shut_out(table, device)
    refused = devices.refused.get(device or "")
    return {
        "member": table.is_member(device),
        "host": device == devices.host,
        "host_connected": devices.host in connected,
        "locked": devices.locked,
        "classroom": table.classroom is not None,
        "seats": [
            {
                "id": player,
                "label": table.label(player),
                "claimed": player in devices.holders,
                "yours": device is not None and devices.holders.get(player) == device,
                "open": not shut_out and seating.is_open_to(table, seat, device),
                "connected": devices.holders.get(player) in connected,
            }
            for seat, player in enumerate(table.lineup)
        ],
        "requests": [
            {
                "request": number,
                "for": role(asked.role),
                "title": title(asked.role),
                "yours": asked.device == device,
                "obstacle": seating.obstacle(table, asked, device, connected),
            }
            for number, asked in devices.requests.items()
            if asked.role in roles
        ],
        "refused": title(refused) if refused is not None and refused in roles else None,
        "reclaimable": [
            {"for": role(lost), "title": title(lost)} for lost in seating.reclaimable(table, device)
        ],
    }
