"""Which device holds each seat, who is connected, and the open requests for a hand-over."""

from collections.abc import Collection

from referee.tables.actions.kinds import handovers, seating
from referee.tables.log.devices import Request
from referee.tables.log.events import HOST
from referee.tables.log.table import Table
from referee.tables.log.telling import role_title
from referee.tables.show import shapes


def people(table: Table, device: str | None, connected: Collection[str]) -> shapes.People:
    devices, roles = table.devices, (HOST, *table.players)
    refused = devices.refused.get(device or "")
    seats = [_seat(table, player, device, connected) for player in table.players]
    return {
        "member": table.is_member(device),
        "host": device == devices.host,
        "host_connected": devices.host in connected,
        "locked": devices.locked,
        "classroom": table.classroom is not None,
        "seats": seats[: len(table.lineup)],
        "joining": seats[len(table.lineup) :],
        "requests": [
            _request(table, request, device, connected)
            for request in devices.requests.values()
            if request.role in roles
        ],
        "refused": role_title(table, refused) if refused is not None and refused in roles else None,
        "reclaimable": [_role(table, role) for role in handovers.reclaimable(table, device)],
        "ejected": device in devices.ejected,
        "removed": _removed(table, device),
    }


def _seat(
    table: Table, player: int, device: str | None, connected: Collection[str]
) -> shapes.Holder:
    devices = table.devices
    is_open = seating.is_open_to(table, player, device) and not seating.is_shut_out(table, device)
    is_connected = devices.holders.get(player) in connected
    return {
        "id": player,
        "label": table.label(player),
        "for": _role(table, player)["for"],
        "claimed": player in devices.holders,
        "yours": device is not None and devices.holders.get(player) == device,
        "open": is_open,
        "secrets": bool(table.secrets_of(player)),
        "connected": is_connected,
        "left_behind": player in devices.left_behind() and not is_connected,
        "ejectable": devices.claimant(player) not in (None, devices.host),
        "ejected": bool(devices.ejected_from(player)),
    }


def _request(
    table: Table, request: Request, device: str | None, connected: Collection[str]
) -> shapes.Request:
    may_answer = not handovers.obstacle(table, request, device, connected, with_secrets=False)
    return {
        "request": request.number,
        "pairing": request.pairing,
        **_role(table, request.role),
        "yours": request.device == device,
        "obstacle": handovers.obstacle(table, request, device, connected),
        "fresh": may_answer and bool(table.secrets_of(request.role)),
    }


def _role(table: Table, role: int) -> shapes.TitledRole:
    fields = {"player": role}
    if role == HOST:
        fields = {"host": True}
    elif role in table.lineup:
        fields = {"seat": table.lineup.index(role)}
    return {"for": fields, "title": role_title(table, role)}


def _removed(table: Table, device: str | None) -> list[str]:
    """The players on this device who have been taken off the table."""
    held = [role for role, holder in table.devices.holders.items() if holder == device]
    return table.labels(role for role in held if role not in (HOST, *table.players))
