"""Taking entries back, and putting them back."""

from dataclasses import dataclass
from typing import Annotated

from referee import bounds
from referee.errors import Refusal
from referee.i18n.messages import _
from referee.schema.fields import within
from referee.schema.forms import SeatNumber, Whole
from referee.tables.actions import rights
from referee.tables.actions.attempt import Attempt, Decision
from referee.tables.actions.judging import foul, new_outcome
from referee.tables.actions.kinds.rounds import require_right_to_set_up
from referee.tables.actions.staleness import require_current
from referee.tables.log import events, timeline
from referee.tables.log.entries import Entry
from referee.tables.log.table import Table
from referee.tables.log.telling import role_title

OwnSeat = Annotated[
    int | None, SeatNumber(about="While seats move independently, picks out this seat's own.")
]


@dataclass(frozen=True)
class Undo:
    """Takes back the latest action."""

    seat: OwnSeat = None

    def decide(self, attempt: Attempt) -> Decision:
        table, seat = attempt.table, _own_seat(attempt, self.seat)
        entry = table.undoable(seat)
        if entry is None:
            raise foul("nothing_to_undo", _("There is nothing to undo."))
        _require_right_to(attempt, entry)
        if rights.is_restricted(table, attempt.device) and not rights.players_may_undo(
            table, entry, table.seats_of(attempt.device)
        ):
            raise rights.ask_the_host(table)
        _require_same_keepers(table, entry)
        outcome = None
        if _may_be_out_of_order(table, entry):
            if entry.number != table.play.timeline.entry.number:
                table.recall(entry.number - 1)  # the entries after it are applied again
            outcome = new_outcome(table.game, table.play.without(entry).timeline)
        return Decision(events.Undo(entry.number, seat, outcome))


@dataclass(frozen=True)
class Redo:
    """Puts back what was last undone."""

    seat: OwnSeat = None

    def decide(self, attempt: Attempt) -> Decision:
        table, seat = attempt.table, _own_seat(attempt, self.seat)
        entry = table.redoable(seat)
        if entry is None:
            raise foul("nothing_to_redo", _("There is nothing to redo."))
        _require_right_to(attempt, entry)
        # The seat may have changed hands since, and a new holder has never seen this.
        if entry.secret(table.game) and table.veiled and entry.device != attempt.device:
            raise Refusal("forbidden", _("Only the phone that entered that secret can redo it."))
        outcome = None
        if _needs_new_outcome(table, entry):
            table.recall(min(entry.number, table.position.round.key))
            redone = timeline.extended(table.game, table.play.timeline, entry)
            outcome = new_outcome(table.game, redone)
        return Decision(events.Redo(entry.number, seat, outcome))


@dataclass(frozen=True)
class Strike:
    """Stops a miss from counting, since it was only a slip of the finger."""

    entry: Annotated[int, Whole(1)]

    def decide(self, attempt: Attempt) -> Decision:
        table = attempt.table
        miss = table.entry(within("entry", self.entry, 1, table.version))
        if not rights.can_be_struck(table, miss):
            raise Refusal("bad_request", _("Only a miss that everyone saw can be struck out."))
        if not rights.may_strike(table, attempt.device, miss):
            raise rights.ask_the_host(table)
        require_room_to_replay(table)
        if miss.number in table.play.struck:
            return Decision()
        outcome = None
        if _had_a_penalty(miss) and miss.before.round.key == table.position.round.key:
            table.recall(table.position.round.key)
            outcome = new_outcome(table.game, table.play.without(miss).timeline)
        return Decision(events.Strike(miss.number, outcome))


def require_room_to_replay(table: Table) -> None:
    if table.play.replayed > bounds.REPLAYED_ENTRIES:
        message = _(
            "This table has had all the corrections it can take. Only a plain undo is left."
        )
        raise Refusal("too_large", message)


def _had_a_penalty(miss: Entry) -> bool:
    return isinstance(miss.event, events.Miss) and miss.event.outcome != miss.before.state.outcome


def _may_be_out_of_order(table: Table, entry: Entry) -> bool:
    """Whether other seats may have moved since this entry, so that its outcome is outdated."""
    return entry.action is not None and table.game.independent(table.state)


def _needs_new_outcome(table: Table, redone: Entry) -> bool:
    if not isinstance(redone.event, events.WithOutcome):
        return False
    # An exported record left it out, as it could give a secret away.
    withheld = redone.event.outcome is None
    missed_since = redone.before.state.outcome != table.state.outcome
    return withheld or missed_since or _may_be_out_of_order(table, redone)


def _own_seat(attempt: Attempt, named: int | None) -> int | None:
    """The seat whose own entry to undo or redo. None, unless seats now move independently."""
    table = attempt.table
    own = named if table.game.independent(table.state) else None
    require_current(attempt, own)
    if own is not None:
        require_room_to_replay(table)
    return own


def _require_right_to(attempt: Attempt, entry: Entry) -> None:
    table, event, seat = attempt.table, entry.event, entry.seat
    if rights.is_restricted(table, attempt.device) and rights.is_the_hosts(table, entry):
        raise rights.ask_the_host(table)
    attempt.require_owner(entry.secret(table.game))
    if isinstance(event, events.Correct) and seat is not None and table.play.has_secrets(seat):
        attempt.require_holder(seat)
    if isinstance(event, events.Setup):
        require_right_to_set_up(attempt)


def _require_same_keepers(table: Table, entry: Entry) -> None:
    """Refuse to undo into a round with secrets if a seat has changed hands since it ended."""
    round_key = entry.before.round.key
    if round_key == table.position.round.key:
        return
    for player in table.people.changed_hands(round_key):
        message = _(
            "That round had secret moves, and %(role)s has gone to another phone since.",
            role=role_title(table, player),
        )
        raise Refusal("forbidden", message)
