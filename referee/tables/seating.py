"""Taking, freeing and handing over seats and the host's role."""

from collections.abc import Collection

from referee.errors import Refusal
from referee.tables.decisions import Attempt, Decision
from referee.tables.devices import Request
from referee.tables.entries import HOST, Answer, Appoint, Ask, Free, Lock, Reclaim, Sit
from referee.tables.table import Table


def is_open_to(table: Table, seat: int, device: str | None) -> bool:
    """Whether a device can take a seat without anyone's approval."""
    devices, player = table.devices, table.lineup[seat]
    if player in devices.holders:
        return devices.holders[player] == device
    return not table.has_secrets(seat) or devices.last_holder(player) == device


def is_shut_out(table: Table, device: str | None) -> bool:
    devices = table.devices
    has_sat = device in devices.freed.values() or device in devices.holders.values()
    return devices.locked and not has_sat


def sit(attempt: Attempt) -> Decision:
    """Take one seat, or with `all`, every seat that is open."""
    table, device = attempt.table, attempt.device
    seats = range(len(table.lineup)) if attempt.fields.flag("all") else [attempt.seat()]
    players = [table.lineup[seat] for seat in seats if is_open_to(table, seat, device)]
    if not players:
        raise Refusal("seat_taken", "That seat is taken. If it is yours, ask for it back.")
    if is_shut_out(table, device):
        raise Refusal("forbidden", "The host has locked this table. Ask to be let in.")
    new = tuple(player for player in players if player not in table.devices.holders)
    return Decision(Sit(new) if new else None)


def free(attempt: Attempt) -> Decision:
    player = attempt.table.lineup[attempt.seat()]
    holder = attempt.table.devices.holders.get(player)
    if holder != attempt.device:
        attempt.require_host("free someone else's seat")
    return Decision(Free(player) if holder else None)


def ask(attempt: Attempt) -> Decision:
    devices, role = attempt.table.devices, _role(attempt)
    if devices.holders.get(role) == attempt.device:
        raise Refusal("bad_request", "This device has that already.")
    waiting = any(asked[:2] == (role, attempt.device) for asked in devices.requests.values())
    return Decision(None if waiting else Ask(role))


def answer(attempt: Attempt) -> Decision:
    table, fields = attempt.table, attempt.fields
    number = fields.number("request", 0, 2**53)
    fields.raw("approve")
    granted, request = fields.flag("approve"), table.devices.requests.get(number)
    if request is None:
        raise Refusal("stale", "That request has been answered already.")
    withdrawn = request.device == attempt.device and not granted
    if not withdrawn and (why := obstacle(table, request, attempt.device, attempt.connected())):
        raise Refusal("forbidden", why)
    return Decision(Answer(number, request.role, granted))


def obstacle(
    table: Table, request: Request, device: str | None, connected: Collection[str]
) -> str | None:
    """Why a device can't answer a request, if it can't."""
    devices = table.devices
    holder = devices.last_holder(request.role)
    if device == request.device:
        return "Nobody can approve their own request."
    if device == holder:
        return None
    if holder in connected and holder != request.device:
        return "The phone that has it is connected, so it is asked first."
    roles = [role for role in (HOST, *table.lineup) if devices.holders.get(role) == device]
    if not any(devices.since[role] < request.round_began for role in roles):
        return "Only someone who was seated before this round began can answer."
    return None


def reclaim(attempt: Attempt) -> Decision:
    role = _role(attempt)
    if role not in reclaimable(attempt.table, attempt.device):
        raise Refusal("forbidden", "Only a device that lost it in a hand-over can take it back.")
    return Decision(Reclaim(role))


def reclaimable(table: Table, device: str | None) -> list[int]:
    devices = table.devices
    return [
        role
        for role, displaced in devices.displaced.items()
        if device in displaced and role in (HOST, *table.lineup)
        if devices.holders.get(role) != device
    ]


def appoint(attempt: Attempt) -> Decision:
    table = attempt.table
    attempt.require_host("hand over the host's role")
    _require_ordinary_host(table)
    player = table.lineup[attempt.seat()]
    if player not in table.devices.holders:
        raise Refusal("bad_request", f"{table.label(player)} hasn't taken a seat on a phone.")
    return Decision(None if table.devices.holders[player] == attempt.device else Appoint(player))


def lock(attempt: Attempt) -> Decision:
    attempt.require_host("lock the table")
    attempt.fields.raw("locked")
    locked = attempt.fields.flag("locked")
    return Decision(None if locked == attempt.table.devices.locked else Lock(locked))


def _role(attempt: Attempt) -> int:
    if not attempt.fields.flag("host"):
        return attempt.table.lineup[attempt.seat()]
    _require_ordinary_host(attempt.table)
    return HOST


def _require_ordinary_host(table: Table) -> None:
    if table.classroom:
        raise Refusal("forbidden", "The teacher is always the host of a class's tables.")
