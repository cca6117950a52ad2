"""Changing one earlier entry of the round, and keeping all that came after it."""

from dataclasses import replace
from typing import Any, NamedTuple

from referee.errors import Refusal
from referee.fields import Fields
from referee.games.protocol import Json, Seats, kind_of, seat_of
from referee.games.rulings import Foul
from referee.tables import timeline
from referee.tables.decisions import Attempt, Decision, missing, refusal_for, rule, standing_fouls
from referee.tables.entries import Correct, Miss, Move, Revision, Strike
from referee.tables.play import require_current, require_room_to_replay
from referee.tables.table import Table
from referee.tables.timeline import Line


class Rework(NamedTuple):
    revisions: list[Revision]
    fouls: list[Foul]
    state: Any


def correct(attempt: Attempt) -> Decision:
    """Replace an entry with `action`, or with `remove` take it out. `preview` only reports."""
    table, fields = attempt.table, attempt.fields
    line, move = correctable(attempt, fields.number("entry", 1, table.version))
    action = None if fields.flag("remove") else _replacement(attempt, move)
    require_current(attempt, line.seat if table.stands_apart(line) else None)
    require_room_to_replay(table)
    rework = _rework(attempt, line, action)
    if fields.flag("preview"):
        return Decision(answer=_preview(attempt, rework))
    if fouls := standing_fouls(rework.fouls, overrule=fields.flag("overrule")):
        raise refusal_for(fouls)
    return Decision(Correct(line.seq, tuple(rework.revisions)))


def strike(attempt: Attempt) -> Decision:
    table = attempt.table
    line = table.line(attempt.fields.number("entry", 1, table.version))
    entry = line.post.entry
    if not isinstance(entry, Miss) or line.secret(table.game):
        raise Refusal("bad_request", "Only a missed sum can be struck out.")
    require_room_to_replay(table)
    return Decision(None if line.seq in table.struck else Strike(line.seq))


def correctable(attempt: Attempt, seq: int) -> tuple[Line, Move]:
    """A standing move of this round, as it now reads, if this device may change it."""
    table = attempt.table
    table.recall()
    found = [pair for pair in timeline.corrected_moves(table.head) if pair[0].seq == seq]
    if not found or not isinstance(move := found[0][1], Move):
        raise Refusal("bad_request", "Only a move that stands in this round can be corrected.")
    line = found[0][0]
    if table.game.veiled(table.state):
        secret = line.secret(table.game)
        if line.seat is not None and table.has_secrets(line.seat):
            attempt.require_holder(line.seat)
        if secret and not secret.correctable:
            raise Refusal("forbidden", "A blind steal can't be corrected. Undo it instead.")
    return line, move


def _replacement(attempt: Attempt, move: Move) -> Any:
    table, old = attempt.table, move.facts.action
    wanted = Fields(attempt.fields.raw("action"))
    kind = wanted.choice("type", table.game.phases)
    action = table.game.read(table.state, kind, wanted)
    changes_owner = kind != kind_of(old) or seat_of(action) != seat_of(old)
    secret = table.game.secret(table.state, action) or table.game.secret(table.state, old)
    if changes_owner and (secret or table.game.veiled(table.state)):
        message = "That would make it a different entry. Remove this one, and enter the other."
        raise Refusal("bad_request", message)
    return action


def _rework(attempt: Attempt, target: Line, action: Any) -> Rework:
    """Play the round again with the change, judging each later move that the caller may see."""
    table = attempt.table
    game, names, visible = table.game, table.seat_labels, _visible_seats(attempt)
    state = timeline.opening_state(game, table.position)
    revisions: list[Revision] = []
    fouls: list[Foul] = []
    for line, move in timeline.corrected_moves(table.head):
        secret = line.secret(game)
        unseen = secret and visible is not None and not secret.witnesses & visible
        revised: Move | None
        if line.seq == target.seq:
            revised, found = _judge_replacement(table, state, action)
        elif revisions and isinstance(move, Move) and not unseen:
            revised, found = _judge_again(table, state, move, line, names)
        else:
            state = timeline.after(game, state, move)
            continue
        fouls += found
        if revised != move or line.seq == target.seq:
            revisions.append(Revision(line.seq, revised))
        if not all(foul.overrulable for foul in found):
            return Rework(revisions, fouls, table.state)
        if revised:
            state = game.apply(state, revised.facts)
    return Rework(revisions, fouls, state)


def _judge_replacement(table: Table, state: Any, action: Any) -> tuple[Move | None, list[Foul]]:
    if action is None:
        return None, []
    ruling = rule(table.game, state, action, table.seat_labels)
    if ruling.need:
        raise missing(ruling.need)
    fouls = [replace(foul, offers=()) for foul in ruling.fouls]
    return Move(ruling.facts, tuple(foul.code for foul in fouls)), fouls


def _judge_again(
    table: Table, state: Any, move: Move, line: Line, names: list[str]
) -> tuple[Move | None, list[Foul]]:
    """It happened at the real table, so it stays, overruled, unless it has become impossible."""
    ruling = rule(table.game, state, move.facts.action, names)
    impossible = [foul for foul in ruling.fouls if not foul.overrulable]
    # The order of turns can follow secret scores, which trying out changes would then measure.
    unnamed = (*move.overruled, *["not_your_turn"] * table.game.veiled(table.state))
    new = impossible or [foul for foul in ruling.fouls if foul.code not in unnamed]
    dropped = bool(impossible or ruling.need)
    revised = None if dropped else Move(ruling.facts, tuple(foul.code for foul in ruling.fouls))
    if not (new or dropped):
        return revised, []
    told = table.game.tell(line.before.state, move.facts, names, openly=True).sentence
    why = new[0].message if new else "It needs a card that was never entered."
    fate = "It would be removed." if dropped else "It would be kept, as overruled."
    message = f"“{told}” would no longer stand. {why} {fate}"
    return revised, [Foul("would_not_stand", message, overrulable=True)]


def _visible_seats(attempt: Attempt) -> Seats | None:
    table = attempt.table
    return table.seats_of(attempt.device) if table.game.veiled(table.state) else None


def _preview(attempt: Attempt, rework: Rework) -> Json:
    # What may be shown follows the round as it is now, even if the change would reveal it.
    table = attempt.table
    game, names, visible = table.game, table.seat_labels, _visible_seats(attempt)

    def summary(state: Any) -> dict[str, str]:
        facts = game.summary(state, visible, names)
        if visible is None:
            facts["Turn"] = "nobody's" if state.turn is None else f"{names[state.turn]}'s"
            facts["Stage"] = state.phase
        return facts

    before, after = summary(table.state), summary(rework.state)
    return {
        "version": table.version,
        "changes": [
            {"label": label, "before": before.get(label), "after": after.get(label)}
            for label in before | after
            if before.get(label) != after.get(label)
        ],
        "fouls": [{"error": foul.code, "message": foul.message} for foul in rework.fouls],
        "possible": all(foul.overrulable for foul in rework.fouls),
    }
