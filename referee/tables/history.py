"""The log in plain sentences."""

from referee.games.protocol import Json
from referee.games.rulings import Told
from referee.games.settings import describe, read_rules
from referee.tables import entries as e
from referee.tables.disclosure import Disclosure
from referee.tables.table import Table
from referee.tables.timeline import Line
from referee.wording import listed

PAGE = 50


def page(table: Table, device: str | None, before: int | None = None) -> Json:
    """Entries older than `before`, latest first, with the secrets that this device may know."""
    disclosure = Disclosure(table, device)
    earlier = table.recall()[: None if before is None else max(before - 1, 0)]
    lines = [line for line in earlier if not isinstance(line.post.entry, e.Withheld)][-PAGE:]
    return {
        "entries": [_detailed(table, line, disclosure) for line in reversed(lines)],
        "older": lines[0].seq if lines and lines[0].seq > 1 else None,
    }


def item(table: Table, line: Line, *, openly: bool = False, move: e.Move | None = None) -> Json:
    entry = move or line.post.entry
    told = tell(table, line, openly=openly, move=move)
    # That a secret move was overruled would hint at its card.
    shown = isinstance(entry, e.Move) and (openly or not line.secret(table.game))
    return {
        "entry": line.seq,
        "kind": type(entry).__name__.lower(),
        "round": line.before.round.number,
        "text": f"{told.sentence}.",
        "label": told.label,
        "by": None if isinstance(entry, e.Seating) else table.label(line.post.by),
        "overruled": list(entry.overruled) if shown and isinstance(entry, e.Move) else [],
        "secret": bool(openly and line.secret(table.game)),
        "working": told.working,
    }


def label_of(table: Table, line: Line) -> str:
    return tell(table, line).label


def _detailed(table: Table, line: Line, disclosure: Disclosure) -> Json:
    entry, visible = line.post.entry, disclosure.may_see(line)
    status = None
    if line.seq in table.struck:
        status = "struck"
    elif isinstance(entry, e.Undoable) and line.seq not in disclosure.standing:
        status = "undone"
    elif line.seq in disclosure.revised and visible:
        status = "corrected" if disclosure.revised[line.seq] else "removed"
    move = disclosure.move(line) if visible else None
    return item(table, line, openly=visible, move=move) | {
        "status": status,
        "correctable": disclosure.may_correct(line),
        "strikable": isinstance(entry, e.Miss) and not status and not line.secret(table.game),
    }


def tell(table: Table, line: Line, *, openly: bool = False, move: e.Move | None = None) -> Told:
    entry, before = move or line.post.entry, line.before
    names = table.labels(before.round.lineup)
    subject = label_of(table, line.subject) if line.subject else ""
    match entry:
        case e.Move():
            openly = openly or not line.secret(table.game)
            return table.game.tell(before.state, entry.facts, names, openly=openly)
        case e.Miss():
            return table.game.tell_miss(before.state, entry.facts, names)
        case e.Open():
            return Told(f"The table is set. {names[entry.dealer]} deals", "the start")
        case e.Next():
            dealer = table.label(before.setup.lineup[entry.dealer])
            return Told(f"Round {before.round.number + 1} began. {dealer} deals", "the new round")
        case e.Abandon():
            return Told(f"Round {before.round.number} was abandoned", "abandoning the round")
        case e.Setup():
            return _setup(table, before.setup, entry)
        case e.Correct():
            verb = "Corrected" if entry.revisions[0].move else "Removed"
            return Told(f"{verb} {subject}", f"the correction of {subject}")
        case e.Undo():
            return Told(f"Took back {subject}", "an undo")
        case e.Redo():
            return Told(f"Put back {subject}", "a redo")
        case e.Strike():
            return Told(f"Struck out {subject} as a mis-tap", "")
    return Told(_about_people(table, line), "")


def _setup(table: Table, old: e.Setup, new: e.Setup) -> Told:
    if old.lineup != new.lineup:
        return Told(f"The players are now {listed(table.labels(new.lineup))}", "the new line-up")
    rules = describe(read_rules(table.game.rules_type, new.chosen))
    words = "; ".join(f"{label}: {value}" for label, value in rules) or "none"
    return Told(f"New house rules ({words})", "the new rules")


def _about_people(table: Table, line: Line) -> str:
    role, by = table.role_title, table.label(line.post.by)
    match entry := line.post.entry:
        case e.Rename():
            return f"{entry.was} is now called {entry.name}"
        case e.Hint():
            return f"{table.label(entry.player)} had a hint"
        case e.Sit():
            return f"{listed(table.labels(entry.players))} sat down"
        case e.Free():
            return f"{role(entry.player)} was freed by {by}"
        case e.Ask():
            return f"Another device asked for {role(entry.role)}"
        case e.Answer(granted=True):
            return f"Another device now has {role(entry.role)}, approved by {by}"
        case e.Answer():
            return f"The request for {role(entry.role)} was turned down"
        case e.Reclaim():
            return f"The earlier device took back {role(entry.role)}"
        case e.Appoint():
            return f"{table.label(entry.player)} is now the host"
        case e.Lock():
            return f"The table was {'locked' if entry.locked else 'unlocked'}"
    return "An entry was left out of the record"
