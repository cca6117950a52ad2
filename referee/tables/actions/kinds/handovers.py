"""Handing a seat, or the host's role, from one device to another."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated

from referee.errors import Refusal
from referee.i18n.messages import Words, _
from referee.schema.fields import missing_field
from referee.schema.forms import Flag, SeatNumber, Whole
from referee.tables.actions.attempt import Attempt, Decision
from referee.tables.actions.judging import new_outcome
from referee.tables.actions.kinds.seating import SeatForm, is_shut_out, locked_out, no_phone
from referee.tables.log import events
from referee.tables.log.devices import NOBODY, Request
from referee.tables.log.events import HOST
from referee.tables.log.table import Table
from referee.tables.log.timeline import this_round, without


@dataclass(frozen=True)
class RoleForm(SeatForm):
    host: Annotated[bool, Flag(about="The host's role, in place of `seat`.")] = False

    def role(self, table: Table) -> int:
        if not self.host:
            return self.whose(table)
        _require_ordinary_host(table)
        return HOST


@dataclass(frozen=True)
class Ask(RoleForm):
    """Asks for a role to be handed over."""

    def decide(self, attempt: Attempt) -> Decision:
        devices, role = attempt.table.devices, self.role(attempt.table)
        if devices.holders.get(role) == attempt.device:
            raise Refusal("bad_request", _("This device has that already."))
        waiting = devices.request_of(attempt.device)
        return Decision(None if waiting and waiting.role == role else events.Ask(role))


@dataclass(frozen=True)
class Answer:
    """Approves, refuses or withdraws a request."""

    request: Annotated[int, Whole()]
    approve: Annotated[bool | None, Flag(about="It can be left out if `fresh` is true.")] = None
    fresh: Annotated[
        bool, Flag(about="Hand the seat over without its secret moves, which are dropped unseen.")
    ] = False

    def decide(self, attempt: Attempt) -> Decision:
        table, device = attempt.table, attempt.device
        if self.approve is None and not self.fresh:
            raise missing_field("approve")
        granted = self.approve is not False
        request = table.devices.requests.get(self.request)
        if request is None:
            raise Refusal("stale", _("That request has been answered already."))
        withdrawn = request.device == device and not granted
        with_secrets = granted and not self.fresh
        why = obstacle(table, request, device, attempt.connected(), with_secrets=with_secrets)
        if why and not withdrawn:
            raise Refusal("forbidden", why)
        if granted and self.fresh and table.secrets_of(request.role):
            return Decision(_without_secrets(table, request))
        return Decision(events.Answer(request.number, request.role, granted))


@dataclass(frozen=True)
class Reclaim(RoleForm):
    """Takes back a role that was handed over, unless it has made a secret move since.

    At a locked table, only a seat that nobody holds can be taken back.
    """

    def decide(self, attempt: Attempt) -> Decision:
        role = self.role(attempt.table)
        if _is_kept_from_reclaiming(attempt.table, attempt.device):
            raise locked_out()
        if role not in reclaimable(attempt.table, attempt.device):
            message = _("This device can't take that back. Ask for it in Menu → People.")
            raise Refusal("forbidden", message)
        return Decision(events.Reclaim(role))


@dataclass(frozen=True)
class Appoint:
    """The host passes that role to a seat's holder."""

    seat: Annotated[int, SeatNumber()]

    def decide(self, attempt: Attempt) -> Decision:
        table = attempt.table
        attempt.require_host(
            _("Only the host can hand over the host's role."),
            _("Only the teacher can hand over the host's role."),
        )
        _require_ordinary_host(table)
        player = table.lineup[self.seat]
        holder = table.devices.holders.get(player)
        if holder is None:
            raise no_phone(table, player)
        return Decision(None if holder == attempt.device else events.Appoint(player))


def obstacle(
    table: Table,
    request: Request,
    device: str | None,
    connected: Collection[str],
    *,
    with_secrets: bool = True,
) -> Words | None:
    """Why a device may not answer a request, or None if it may."""
    devices, secrets = table.devices, table.secrets_of(request.role)
    holder = devices.last_holder(request.role)
    if device == request.device:
        return _("Nobody can approve their own request.")
    if device == holder:
        return None
    has_a_claim = bool(secrets) or request.role not in devices.freed
    if has_a_claim and holder in connected and holder != request.device:
        return _("The phone that has it is connected, so it is asked first.")
    if request.role == HOST:
        if device not in _seated_before(table, request.round_began):
            return _("Only someone who was seated before this round began can answer.")
        return None
    if secrets and with_secrets:
        return _obstacle_to_secrets(table, request, device, first_secret=secrets[-1].number)
    if device != devices.host and device not in _seated_before(table, request.number):
        return _("Only someone who was seated before the request can answer.")
    return None


def _obstacle_to_secrets(
    table: Table, request: Request, device: str | None, first_secret: int
) -> Words | None:
    """Why a device may not hand over a seat with its secrets, or None if it may.

    A device that sat down after the first secret move may be the asker's second phone.
    """
    devices = table.devices
    other_players = _seated_before(table, first_secret) - {devices.host, request.device}
    if device in other_players:
        return None
    if device != devices.host:
        return _(
            "The seat has secret moves. Only the host can hand those over, or someone who was "
            "seated before the first of them."
        )
    # Otherwise a host could shut a player out, and pass their secrets to a second phone.
    if other_players and devices.last_holder(request.role) == NOBODY:
        return _("You shut that seat's phone out, so another player has to hand its secrets over.")
    return None


def _seated_before(table: Table, number: int) -> set[str]:
    """The devices that have held a role at this table since before an entry."""
    holders, since = table.devices.holders, table.devices.since
    held = [role for role in (HOST, *table.players) if role in holders]
    return {holders[role] for role in held if since[role] < number}


def _without_secrets(table: Table, request: Request) -> events.Answer:
    """Grant a request, dropping the seat's secret moves and all that followed from them.

    That includes every move made after the seats stopped moving independently.
    """
    table.recall(table.position.round.key)
    game, timeline = table.game, table.play.timeline
    dropped = {entry.number for entry in table.secrets_of(request.role)}
    for entry in reversed(list(this_round(timeline))):
        if entry.subject:
            rests_on_them = entry.subject.number in dropped
        else:
            rests_on_them = entry.action is not None and not game.independent(entry.before.state)
        if rests_on_them:
            dropped.add(entry.number)
    outcome = new_outcome(game, without(game, timeline, dropped, keep_misses=True).timeline)
    return events.Answer(request.number, request.role, True, tuple(sorted(dropped)), outcome)


def reclaimable(table: Table, device: str | None) -> list[int]:
    devices, roles = table.devices, []
    if device in devices.ejected or _is_kept_from_reclaiming(table, device):
        return []
    for role, displaced in devices.displaced.items():
        holder = devices.holders.get(role)
        lost = device in displaced and holder != device
        if lost and role in (HOST, *table.players) and not (devices.locked and holder):
            roles.append(role)
    return roles


def _is_kept_from_reclaiming(table: Table, device: str | None) -> bool:
    """Whether a lock stops this device from taking a role back: a former host or player."""
    devices = table.devices
    if not (devices.locked and is_shut_out(table, device)):
        return False
    # A device that is shut out holds no seat in play, so any seat it has is a removed player's.
    was_removed = device in (*devices.holders.values(), *devices.freed.values())
    return was_removed or device in devices.former_hosts


def _require_ordinary_host(table: Table) -> None:
    if table.classroom:
        raise Refusal("forbidden", _("The teacher is always the host of a class's tables."))
