"""The one path of every action, from pages and API alike: who may, is it new, is it legal."""

from collections.abc import Callable, Mapping

from referee import bounds
from referee.errors import Refusal
from referee.tables import corrections, play, rounds, seating
from referee.tables.decisions import Attempt, Decision
from referee.tables.entries import HOST, Hint
from referee.tables.table import Table

Handler = Callable[[Attempt], Decision]

TABLE_ACTIONS: Mapping[str, Handler] = {
    "undo": play.undo,
    "redo": play.redo,
    "correct": corrections.correct,
    "strike": corrections.strike,
    "next": rounds.next_round,
    "abandon": rounds.abandon,
    "players": rounds.change_players,
    "rules": rounds.change_rules,
    "rename": rounds.rename,
    "free": seating.free,
    "appoint": seating.appoint,
    "lock": seating.lock,
}
# These check for themselves, since a device with no seat may send them.
OPEN_ACTIONS: Mapping[str, Handler] = {
    "sit": seating.sit,
    "ask": seating.ask,
    "answer": seating.answer,
    "reclaim": seating.reclaim,
}


def decide(attempt: Attempt) -> Decision:
    table, fields = attempt.table, attempt.fields
    named, sent_as = fields.body.get("type"), fields.body.get("id")
    # Before permissions, since the action itself may have cost its sender the seat.
    if isinstance(sent_as, str) and sent_as in table.accepted:
        return Decision()
    if not (isinstance(named, str) and named in OPEN_ACTIONS):
        require_member(table, attempt.device)
    handlers = {**dict.fromkeys(table.game.phases, play.move), **TABLE_ACTIONS, **OPEN_ACTIONS}
    handler = handlers[fields.choice("type", handlers)]
    action_id = fields.text("id") if "id" in fields else None
    if len(action_id or "") > bounds.ID_LENGTH:
        raise Refusal("too_large", f"“id” may have {bounds.ID_LENGTH} characters at most.")
    decision = handler(attempt)
    return decision._replace(by=author(attempt), action_id=action_id)


def require_member(table: Table, device: str | None) -> None:
    if table.is_member(device):
        return
    error = "forbidden" if device in table.devices.known else "unauthorized"
    raise Refusal(error, "Only the players and the host can do that. Take a seat first.")


def author(attempt: Attempt) -> int:
    """Whom the history names: the seat acted for if this device claimed it, else its first."""
    table = attempt.table
    claimed = [p for p in table.lineup if table.devices.holders.get(p) == attempt.device]
    seat = attempt.fields.body.get("seat")
    acting = [player for player in claimed if table.lineup.index(player) == seat]
    if claimed or attempt.is_host:
        return (acting or claimed or [HOST])[0]
    # Someone who is sitting out, or whose seat was freed, is not to pass for the host.
    held = table.devices.freed | table.devices.holders
    return next((player for player, device in held.items() if device == attempt.device), HOST)


def hint(attempt: Attempt) -> Decision:
    """A hint changes nothing, but a class's tables note it for the teacher's report."""
    table = attempt.table
    require_member(table, attempt.device)
    turn = table.state.turn
    if turn is not None and not attempt.is_host and table.holder(turn) != attempt.device:
        name = table.seat_labels[turn]
        raise Refusal("forbidden", f"Hints are for the player whose turn it is: {name}.")
    answer = table.game.hint(table.state, attempt.fields, table.seat_labels)
    noted = Hint(table.lineup[turn], answer["level"]) if table.classroom else None
    return Decision(noted, answer=answer, by=author(attempt))
