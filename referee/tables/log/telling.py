"""Entries in words."""

from functools import partial

from referee.games.rulings import Told
from referee.games.settings import describe
from referee.i18n.messages import Text, Words, _, all_of, itemised, pgettext
from referee.tables.log import events
from referee.tables.log.entries import Entry
from referee.tables.log.events import HOST, Move
from referee.tables.log.table import Table


def tell(table: Table, entry: Entry, *, openly: bool = False, move: Move | None = None) -> Told:
    """An entry in words, without its secrets unless `openly`. `move` is its corrected form."""
    event, before = move or entry.event, entry.before
    names = table.labels(before.round.lineup)
    match event:
        case events.Move():
            openly = openly or not entry.secret(table.game)
            return table.game.tell(event.facts, names, openly=openly)
        case events.Miss():
            return table.game.tell_miss(event.facts, names)
        case events.Open():
            told = _("Welcome to the table! %(name)s deals first.", name=names[event.dealer])
            return Told(told, _("the start"))
        case events.Next():
            dealer = table.label(before.setup.lineup[event.dealer])
            told = _(
                "Here comes round %(round)s. %(name)s deals.",
                round=before.round.number + 1,
                name=dealer,
            )
            return Told(told, _("the new round"))
        case events.Finish(after=None):
            return Told(_("That's the match. Well played, everyone!"), _("finishing the match"))
        case events.Finish():
            told = _(
                "The match ends after round %(round)s. Well played, everyone!",
                round=before.round.number - 1,
            )
            return Told(told, _("finishing the match"))
        case events.Rematch():
            dealer = table.label(before.setup.lineup[event.dealer])
            return Told(_("Time for a rematch! %(name)s deals.", name=dealer), _("the rematch"))
        case events.Abandon():
            told = _("Round %(round)s was abandoned, so it won't count.", round=before.round.number)
            return Told(told, _("abandoning the round"))
        case events.Setup():
            return _setup(table, before.setup, event)
    if entry.subject:
        return _about_another(event, label_of(table, entry.subject))
    return Told(_about_people(table, entry))


def label_of(table: Table, entry: Entry) -> Text:
    return tell(table, entry).label or ""


def who(table: Table, role: int) -> Text:
    return _("the host") if role == HOST else table.label(role)


def role_title(table: Table, role: int) -> Words:
    return _("the host's role") if role == HOST else _("%(name)s's seat", name=table.label(role))


def _setup(table: Table, old: events.Setup, new: events.Setup) -> Told:
    if old.lineup != new.lineup:
        told = _("The players are now %(names)s.", names=all_of(table.labels(new.lineup)))
        return Told(told, _("the new line-up"))
    rules = [
        pgettext("house rule", "%(rule)s: %(value)s", rule=rule, value=value)
        for rule, value in describe(table.game.rules_type, new.chosen)
    ]
    told = _("The house rules have changed (%(rules)s).", rules=itemised(rules))
    return Told(told if rules else _("We're back to the classic rules."), _("the new rules"))


def _about_another(event: events.Event, subject: Text) -> Told:
    match event:
        case events.Correct():
            label = _("the correction")
            if event.revisions[0].move:
                return Told(_("We fixed %(move)s.", move=subject), label)
            return Told(_("We removed %(move)s.", move=subject), label)
        case events.Undo():
            return Told(_("We took back %(move)s.", move=subject), _("an undo"))
        case events.Redo():
            return Told(_("We put back %(move)s.", move=subject), _("a redo"))
    return Told(_("Never mind %(move)s: it was only a mis-tap.", move=subject))


def _about_people(table: Table, entry: Entry) -> Words:
    by, title = who(table, entry.by), partial(role_title, table)
    match event := entry.event:
        case events.Rename():
            return _("%(old)s is now called %(name)s.", old=event.was, name=event.name)
        case events.Helped():
            return table.game.aids[event.aid].told(table.label(event.player))
        case events.Sit():
            return _("%(names)s sat down.", names=all_of(table.labels(event.players)))
        case events.Free():
            return _("%(role)s was freed by %(name)s.", role=title(event.player), name=by)
        case events.Ask():
            return _("Another device asked for %(role)s.", role=title(event.role))
        case events.Answer() if event.dropped:
            return _(
                "Another device now has %(role)s, approved by %(name)s. Its secret moves were "
                "dropped, to be entered again.",
                role=title(event.role),
                name=by,
            )
        case events.Answer(granted=True):
            role = title(event.role)
            return _("Another device now has %(role)s, approved by %(name)s.", role=role, name=by)
        case events.Answer():
            return _("The request for %(role)s was turned down.", role=title(event.role))
        case events.Reclaim():
            return _("The earlier device took back %(role)s.", role=title(event.role))
        case events.Appoint():
            return _("%(name)s is now the host.", name=table.label(event.player))
        case events.Eject():
            return _("The phone that had %(role)s was shut out.", role=title(event.player))
        case events.Admit():
            return _("The phone that had %(role)s was let back in.", role=title(event.player))
        case events.Lock():
            return _("The table was locked.") if event.locked else _("The table was unlocked.")
    return _("An entry was left out of the record.")
