"""Changing one earlier move, and keeping all that came after it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from referee.errors import Refusal
from referee.games.protocol import kind_of, seat_of
from referee.i18n.messages import Words, _
from referee.schema.fields import Fields, missing_field, within
from referee.schema.forms import Flag, ListOf, Nested, Unread, Whole, reference
from referee.tables.actions import shapes
from referee.tables.actions.attempt import Attempt, Decision, only_own_phone
from referee.tables.actions.judging import refusal_for, standing_fouls
from referee.tables.actions.kinds.matches import with_effect_on_match
from referee.tables.actions.kinds.moves import require_pupil
from referee.tables.actions.kinds.preview import preview
from referee.tables.actions.kinds.undoing import require_room_to_replay
from referee.tables.actions.rework import Rework
from referee.tables.actions.staleness import require_current
from referee.tables.log import events
from referee.tables.log.entries import Entry
from referee.tables.log.events import Miss, Move
from referee.tables.log.position import Position
from referee.tables.log.table import Table
from referee.tables.log.timeline import corrected_moves


@dataclass(frozen=True)
class LaterMove:
    """Another entry that the same slip made wrong."""

    entry: Annotated[int, Whole(1)]
    action: Annotated[Any, Unread(reference("Move"), about="The move as it should be.")]


@dataclass(frozen=True)
class Correct:
    """Replaces or removes a move of this round or of the last one scored. Later moves are kept."""

    entry: Annotated[int, Whole(1)]
    action: Annotated[Any, Unread(reference("Move"), about="The move as it should be.")] = None
    remove: Annotated[bool, Flag(about="Take the move out, in place of `action`.")] = False
    also: Annotated[
        tuple[LaterMove, ...],
        ListOf(Nested(LaterMove), about="Later moves to replace at once, if none is secret."),
    ] = ()
    preview: Annotated[bool, Flag(about="Only answer with what would change.")] = False

    def decide(self, attempt: Attempt) -> Decision:
        table = attempt.table
        target = correctable(table, within("entry", self.entry, 1, table.version), attempt.device)
        actions = {self.entry: None if self.remove else _replacement(table, target, self.action)}
        actions |= _later_replacements(table, target, self.also)
        require_current(
            attempt, target.entry.seat if table.play.stands_apart(target.entry) else None
        )
        require_room_to_replay(table)
        rework = Rework(table, target.position, attempt.device)
        rework.change(actions)
        if self.preview:
            also = [] if self.also else _same_slip(table, rework, self.entry, actions[self.entry])
            return Decision(answer=preview(table, rework, also))
        overrule = attempt.envelope.overrules(rework.fouls)
        if fouls := standing_fouls(rework.fouls, overrule=overrule):
            raise refusal_for(fouls)
        event = events.Correct(self.entry, tuple(rework.revisions), also=tuple(actions)[1:])
        return Decision(with_effect_on_match(table, rework, event))


class Target(NamedTuple):
    entry: Entry
    move: Move  # with any earlier correction applied
    position: Position  # the latest position of the entry's round


def correctable(table: Table, number: int, device: str | None) -> Target:
    """The move of an entry. Refused if it was undone, is too old, or is another's secret."""
    entry = table.entry(number) if 1 <= number <= table.version else None
    position = table.position.open_to_correction(entry.round_key) if entry else None
    moves = _moves_of(table, position.round.key) if position else []
    move = {standing.number: move for standing, move in moves}.get(number)
    if not (entry and position and isinstance(move, Move)):
        message = _(
            "That can't be fixed now. "
            "A move must be from this round or the last scored one, and not undone."
        )
        raise Refusal("bad_request", message)
    if why := obstacle_to_correcting(table, position, entry, device):
        raise Refusal("forbidden", why)
    return Target(entry, move, position)


def _moves_of(table: Table, round_key: int) -> list[tuple[Entry, Move | Miss]]:
    table.recall(round_key)
    return corrected_moves(table.play.timeline, round_key)


def moves_by_entry(table: Table, position: Position) -> dict[int, Any]:
    """The facts of a round's moves, as they now read."""
    moves = _moves_of(table, position.round.key)
    return {entry.number: move.facts for entry, move in moves if isinstance(move, Move)}


def as_sent(corrections: Mapping[int, Mapping[str, Any]]) -> list[shapes.LaterMove]:
    return [{"entry": entry, "action": corrections[entry]} for entry in sorted(corrections)]


def _same_slip(table: Table, rework: Rework, entry: int, action: Any) -> list[shapes.LaterMove]:
    """The later moves to offer as `also`, if this correction alone would make them fouls."""
    if action is None or not rework.fouls or rework.visible is not None:
        return []
    moves = moves_by_entry(table, rework.position)
    return as_sent(table.game.same_slip(rework.position.state, moves, entry, action))


def obstacle_to_correcting(
    table: Table, position: Position, entry: Entry, device: str | None
) -> Words | None:
    if not table.game.veiled(position.state):
        return None
    secret, seat = entry.secret(table.game), entry.seat
    if position.round.key != table.position.round.key:
        # Seats may have changed hands since, so nobody can be shown these.
        return _("That round ended with this move still secret.") if secret else None
    if seat is not None and table.play.has_secrets(seat) and table.holder(seat) != device:
        return only_own_phone(table, seat)
    if secret and not secret.correctable:
        return _("A move made blind can't be corrected. Undo it instead.")
    return None


def _later_replacements(table: Table, first: Target, also: Sequence[LaterMove]) -> dict[int, Any]:
    if not also:
        return {}
    later = {
        entry.number: Target(entry, move, first.position)
        for entry, move in _moves_of(table, first.position.round.key)
        if entry.number > first.entry.number and isinstance(move, Move)
    }
    if table.game.veiled(first.position.state) or any(each.entry not in later for each in also):
        message = _(
            "Entries can be fixed together only if each is a later one of the same round, "
            "and nothing in that round is secret."
        )
        raise Refusal("bad_request", message)
    return {each.entry: _replacement(table, later[each.entry], each.action) for each in also}


def _replacement(table: Table, target: Target, sent: object) -> Any:
    if sent is None:
        raise missing_field("action")
    game, state, old = table.game, target.position.state, target.move.facts.action
    wanted = Fields(sent)
    action = game.read(state, wanted.choice("type", game.forms), wanted)
    require_pupil(table, kind_of(action), seat_of(action))
    is_another_move = kind_of(action) != kind_of(old) or seat_of(action) != seat_of(old)
    touches_secrets = game.secret(state, action) or game.secret(state, old) or game.veiled(state)
    if is_another_move and touches_secrets:
        message = _("That would make it a different entry. Remove this one, and enter the other.")
        raise Refusal("bad_request", message)
    return action
