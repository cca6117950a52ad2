"""Taking and freeing seats, and the host's ways to keep a device out."""

from dataclasses import dataclass
from typing import Annotated

from referee.errors import Refusal
from referee.i18n.messages import _
from referee.schema.fields import missing_field
from referee.schema.forms import Flag, SeatNumber, Whole
from referee.tables.actions.attempt import Attempt, Decision
from referee.tables.log import events
from referee.tables.log.events import HOST
from referee.tables.log.table import Table


@dataclass(frozen=True)
class SeatForm:
    seat: Annotated[int | None, SeatNumber()] = None
    player: Annotated[
        int | None, Whole(about="In place of `seat`, an id: for one who joins at the next round.")
    ] = None

    def whose(self, table: Table) -> int:
        if self.seat is not None:
            return table.lineup[self.seat]
        if self.player is None:
            raise missing_field("seat")
        if self.player not in table.players:
            raise Refusal("bad_request", _("That player isn't in this round or the next."))
        return self.player


@dataclass(frozen=True)
class Sit(SeatForm):
    """Takes a seat."""

    all: Annotated[bool, Flag(about="Every seat that is open, in place of `seat`.")] = False

    def decide(self, attempt: Attempt) -> Decision:
        table, device = attempt.table, attempt.device
        wanted = table.lineup if self.all else [self.whose(table)]
        players = [player for player in wanted if is_open_to(table, player, device)]
        if not players:
            raise Refusal("seat_taken", _("That seat is taken. If it is yours, ask for it back."))
        if is_shut_out(table, device):
            raise locked_out()
        new = tuple(player for player in players if player not in table.devices.holders)
        return Decision(events.Sit(new) if new else None)


@dataclass(frozen=True)
class Free(SeatForm):
    """The holder or the host frees a seat."""

    def decide(self, attempt: Attempt) -> Decision:
        player = self.whose(attempt.table)
        holder = attempt.table.devices.holders.get(player)
        if holder != attempt.device:
            attempt.require_host(
                _("Only the host can free someone else's seat."),
                _("Only the teacher can free someone else's seat."),
            )
        return Decision(events.Free(player) if holder else None)


@dataclass(frozen=True)
class Eject(SeatForm):
    """The host bars the device that claimed a seat. Secret moves stay with the seat."""

    def decide(self, attempt: Attempt) -> Decision:
        attempt.require_host(
            _("Only the host can shut a phone out."), _("Only the teacher can shut a phone out.")
        )
        table, player = attempt.table, self.whose(attempt.table)
        claimant = table.devices.claimant(player)
        if claimant is None:
            raise no_phone(table, player)
        if claimant == attempt.device:
            raise Refusal("bad_request", _("That seat is on this device, which is the host's."))
        return Decision(events.Eject(player))


@dataclass(frozen=True)
class Admit(SeatForm):
    """The host lifts an `eject` from a seat."""

    def decide(self, attempt: Attempt) -> Decision:
        attempt.require_host(
            _("Only the host can let a phone back in."),
            _("Only the teacher can let a phone back in."),
        )
        player = self.whose(attempt.table)
        return Decision(
            events.Admit(player) if attempt.table.devices.ejected_from(player) else None
        )


@dataclass(frozen=True)
class Lock:
    """The host shuts out newcomers, removed players and former hosts, or lets them in again."""

    locked: Annotated[bool, Flag()]

    def decide(self, attempt: Attempt) -> Decision:
        attempt.require_host(
            _("Only the host can lock the table."), _("Only the teacher can lock the table.")
        )
        unchanged = self.locked == attempt.table.devices.locked
        return Decision(None if unchanged else events.Lock(self.locked))


def is_open_to(table: Table, player: int, device: str | None) -> bool:
    """Whether a device can take a player's seat without anyone's approval."""
    devices = table.devices
    if player in devices.holders:
        return devices.holders[player] == device
    return not table.secrets_of(player) or devices.last_holder(player) == device


def is_shut_out(table: Table, device: str | None) -> bool:
    """Whether a device was ejected or is locked out.

    A lock lets in only the host and the next round's players, even those whose seat was freed.
    """
    devices = table.devices
    if device in devices.ejected:
        return True
    if not devices.locked:
        return False
    staying = (HOST, *table.position.setup.lineup)
    return device is None or device not in map(devices.claimant, staying)


def locked_out() -> Refusal:
    return Refusal("forbidden", _("The host has locked this table. Ask to be let in."))


def no_phone(table: Table, player: int) -> Refusal:
    message = _("%(name)s hasn't taken a seat on a phone.", name=table.label(player))
    return Refusal("bad_request", message)
