"""Moves, and taking them back."""

from typing import Any

from referee import bounds
from referee.errors import Refusal
from referee.games.protocol import seat_of
from referee.tables.decisions import (
    Attempt,
    Decision,
    foul,
    missing,
    refusal_for,
    rule,
    standing_fouls,
)
from referee.tables.entries import Correct, Miss, Move, Redo, Setup, Undo, Undoable
from referee.tables.history import label_of
from referee.tables.table import Table
from referee.tables.timeline import Line


def move(attempt: Attempt) -> Decision:
    table, fields = attempt.table, attempt.fields
    game, overrule = table.game, fields.flag("overrule")
    action = game.read(table.state, fields.choice("type", game.phases), fields)
    attempt.require_owner(game.secret(table.state, action))
    if repeated := _repeated_miss(attempt, action):
        raise repeated
    require_current(attempt, seat_of(action), action)
    ruling = rule(game, table.state, action, table.seat_labels)
    if fouls := standing_fouls(ruling.fouls, overrule=overrule):
        if not fouls[0].miss:
            raise refusal_for(fouls)
        return Decision(Miss(ruling.facts, fouls[0].code), refusal_for(fouls))
    if ruling.need:
        raise missing(ruling.need)
    return Decision(Move(ruling.facts, tuple(passed.code for passed in ruling.fouls)))


def undo(attempt: Attempt) -> Decision:
    seat = _own_seat(attempt)
    line = attempt.table.undoable(seat)
    if line is None:
        raise foul("nothing_to_undo", "There is nothing to undo.")
    _require_right_to(attempt, line)
    table = attempt.table
    for player, keeper in table.keepers.get(line.seq, {}).items():
        if table.devices.last_holder(player) != keeper:
            changed = f"{table.role_title(player)} has gone to another phone since"
            raise Refusal("forbidden", f"That round had secret picks, and {changed}.")
    return Decision(Undo(line.seq, seat))


def redo(attempt: Attempt) -> Decision:
    seat = _own_seat(attempt)
    line = attempt.table.redoable(seat)
    if line is None:
        raise foul("nothing_to_redo", "There is nothing to redo.")
    _require_right_to(attempt, line)
    table = attempt.table
    # The seat may have changed hands since, and a new holder has never seen this.
    still_secret = line.secret(table.game) and table.game.veiled(table.state)
    if still_secret and line.post.device != attempt.device:
        raise Refusal("forbidden", "Only the phone that entered that secret can redo it.")
    return Decision(Redo(line.seq, seat))


def require_current(attempt: Attempt, seat: int | None = None, action: Any = None) -> None:
    """Refuse an action if, since the version that its sender saw, another has got in its way."""
    table = attempt.table
    if "seen" not in attempt.fields:
        return
    seen = attempt.fields.number("seen", 0, 2**53)
    if seen > table.version:
        raise Refusal("stale", "That was meant for a version that this table hasn't reached.")
    for line in table.lines_after(seen):
        entry = line.post.entry
        if not isinstance(entry, Undoable | Undo | Redo):
            continue
        if isinstance(entry, Move) and table.game.commute(line.action, action):
            continue
        other = entry.seat if isinstance(entry, Undo | Redo) else table.game.mover(line.action)
        if isinstance(entry, Correct) and not table.game.independent(line.before.state):
            other = None
        if seat is None or other is None or other == seat:
            first = label_of(table, line)
            raise Refusal(
                "stale", f"The table moved on ({first} came first), so that didn't count."
            )


def require_room_to_replay(table: Table) -> None:
    if table.replayed > bounds.REPLAYED_ENTRIES:
        message = "This table has had all the corrections it can take. Only a plain undo is left."
        raise Refusal("too_large", message)


def _own_seat(attempt: Attempt) -> int | None:
    """The seat whose own entry is meant, which is possible only while seats are independent."""
    table = attempt.table
    seat = attempt.seat() if "seat" in attempt.fields else None
    own = seat if table.game.independent(table.state) else None
    require_current(attempt, own)
    if own is not None:
        require_room_to_replay(table)
    return own


def _require_right_to(attempt: Attempt, line: Line) -> None:
    table, entry = attempt.table, line.post.entry
    attempt.require_owner(line.secret(table.game))
    if isinstance(entry, Correct) and line.seat is not None and table.has_secrets(line.seat):
        attempt.require_holder(line.seat)
    if isinstance(entry, Setup) and table.classroom:
        attempt.require_host("change the players or the rules")


def _repeated_miss(attempt: Attempt, action: Any) -> Refusal | None:
    """The answer that this very miss got before, if that answer was lost."""
    table, fields = attempt.table, attempt.fields
    seq = table.missed.get(fields.text("id")) if "id" in fields else None
    if seq is None or (line := table.line(seq)).action != action:
        return None
    names = table.labels(line.before.round.lineup)
    fouls = rule(table.game, line.before.state, action, names).fouls
    left = standing_fouls(fouls, overrule=fields.flag("overrule"))
    return refusal_for(left) if left else None
