"""The log as people read it, a page at a time."""

from referee.games.protocol import kind_of
from referee.tables.actions.rights import may_strike
from referee.tables.log.chapters import Stretch
from referee.tables.log.entries import Entry
from referee.tables.log.events import AboutDevices, Helped, Move, Next, Undoable, Withheld
from referee.tables.log.table import Table
from referee.tables.log.telling import tell, who
from referee.tables.show import shapes
from referee.tables.show.disclosure import Disclosure

PAGE = 50


def page(table: Table, device: str | None, before: int | None = None) -> shapes.History:
    """Entries older than `before`, latest first, with the secrets that this device may know."""
    last = table.version if before is None else min(before - 1, table.version)
    if last < 1:
        return {"entries": [], "older": None}
    stretch, shown = _page_ending_at(table, last)
    disclosure = Disclosure(table, device, stretch)
    return {
        "entries": [_detailed(table, entry, disclosure) for entry in reversed(shown)],
        "older": shown[0].number if shown and shown[0].number > 1 else None,
    }


def _page_ending_at(table: Table, last: int) -> tuple[Stretch, list[Entry]]:
    span = PAGE
    while True:  # entries left out of an imported record aren't shown, so look further back
        stretch = table.stretch(last - span + 1, last)
        shown = [
            entry
            for entry in stretch.entries
            if entry.number <= last and not isinstance(entry.event, Withheld)
        ]
        if len(shown) >= PAGE or stretch.entries[0].number == 1:
            return stretch, shown[-PAGE:]
        span *= 2


def item(
    table: Table, entry: Entry, *, openly: bool = False, move: Move | None = None
) -> shapes.Entry:
    event, is_secret = move or entry.event, bool(entry.secret(table.game))
    told = tell(table, entry, openly=openly, move=move)
    overruled: tuple[str, ...] = ()
    # Saying that a secret move was overruled would give a clue to its card.
    if isinstance(event, Move | Next) and (openly or not is_secret):
        overruled = event.overruled
    return {
        "entry": entry.number,
        "kind": event.aid if isinstance(event, Helped) else kind_of(event),
        "match": entry.before.round.match.number,
        "round": entry.before.round.number,
        "text": told.sentence,
        "label": told.label or "",
        "by": None if isinstance(event, AboutDevices) else who(table, entry.by),
        "overruled": list(overruled),
        "secret": openly and is_secret,
        "working": told.working,
    }


def _detailed(table: Table, entry: Entry, disclosure: Disclosure) -> shapes.Entry:
    visible, status = disclosure.may_see(entry), _status(table, entry, disclosure)
    move = disclosure.move(entry) if visible else None
    return {
        **item(table, entry, openly=visible, move=move),
        "status": status,
        "correctable": disclosure.may_correct(entry),
        "strikable": status is None and may_strike(table, disclosure.device, entry),
    }


def _status(table: Table, entry: Entry, disclosure: Disclosure) -> shapes.Status | None:
    if entry.number in table.play.struck:
        return "struck"
    if isinstance(entry.event, Undoable) and entry.number not in disclosure.standing:
        return "undone"
    if entry.number in disclosure.revised and disclosure.may_see(entry):
        return "corrected" if disclosure.revised[entry.number] else "removed"
    return None
