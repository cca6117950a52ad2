"""Two people entering the same thing: the second is refused."""

from typing import Any

from referee.errors import Refusal
from referee.games.protocol import AnyGame
from referee.messages import _
from referee.tables.actions.attempt import Attempt
from referee.tables.log.entries import Entry
from referee.tables.log.events import Correct, Move, Redo, Undo, Undoable
from referee.tables.log.telling import label_of


def require_current(attempt: Attempt, seat: int | None = None, action: Any = None) -> None:
    """Refuse an action if, since the version that its sender saw, another has got in its way."""
    table, seen = attempt.table, attempt.envelope.seen
    if seen is None:
        return
    if seen > table.version:
        message = _(
            "The referee lost the moves before that one. Check the table, and enter them again."
        )
        raise Refusal("stale", message)
    queue = attempt.queue if action else None  # only moves are made in view of those waiting
    if queue and queue.follows_turn:
        seat = None  # anyone else's move would change whom this one is for
    for entry in table.entries_after(seen):
        if queue and (entry.action_id or "").startswith(f"{queue.name}-"):
            continue
        if _is_in_the_way(table.game, entry, seat, action):
            first = label_of(table, entry)
            message = _(
                "The table moved on (%(move)s came first), so that didn't count. "
                "Take a look, and try again.",
                move=first,
            )
            raise Refusal("stale", message)


def _is_in_the_way(game: AnyGame, entry: Entry, seat: int | None, action: Any) -> bool:
    if not isinstance(entry.event, Undoable | Undo | Redo):
        return False
    if isinstance(entry.event, Move) and game.commute(entry.action, action):
        return False
    other = _seat_affected(game, entry)
    return seat is None or other is None or other == seat


def _seat_affected(game: AnyGame, entry: Entry) -> int | None:
    """None if it affects the whole table."""
    if isinstance(entry.event, Undo | Redo):
        return entry.event.seat
    if isinstance(entry.event, Correct) and not game.independent(entry.before.state):
        return None
    return game.mover(entry.action)
