"""Zero Out's moves in words."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from referee.cards import Card, card_words
from referee.games.rulings import Names, Told
from referee.games.zero_out.moves import (
    DEAL,
    PLAY,
    CatchUp,
    Deal,
    Discard,
    Draw,
    Drawing,
    End,
    Facts,
    Lap,
    Set,
    StopCounting,
    TimeUp,
)
from referee.games.zero_out.working import Worked, equation, working
from referee.i18n.messages import (
    Text,
    Words,
    _,
    all_of,
    itemised,
    ngettext,
    pgettext,
    sentences,
    signed,
)
from referee.schema.codec import Seat

PHASE_NAMES = {DEAL: pgettext("stage", "deal"), PLAY: pgettext("stage", "play")}
FOUL_NAMES = {
    "must_draw": _("discarding after a miss"),
    "too_few_cards": _("too few cards"),
    "step_wrong": _("a wrong step"),
    "said_wrong": _("a wrong total"),
    "wrong_sum": _("a wrong sum"),
    "could_discard": _("drawing with a discard in hand"),
}


def tell(facts: Facts, names: Names, *, openly: bool) -> Told:
    action, winners = facts.action, _fewest_cards_win(facts, names)
    match action:
        case Deal():
            top = card_words.one(action.top)
            return Told(_("The cards were dealt, with %(card)s on top.", card=top), _("the deal"))
        case End() if action.winners:
            return Told(_won(action.winners, names), _("the result"))
        case End() if facts.pile_ran_out:
            return Told(sentences(_("The draw pile has run out."), winners), _("the result"))
        case End() | TimeUp():
            return Told(sentences(_("Time is up!"), winners), _("time's up"))
        case StopCounting():
            stopped = _("Sums only from here. Use the phone when someone discards.")
            return Told(stopped, _("the change to sums only"))
        case Lap():
            return Told(_lap(facts.drawings), _("the extra lap"))
        case CatchUp():
            first = facts.drawings[0]
            told = _forgotten(facts.drawings, names) or _drew(first, names[first.seat])
            return Told(told, _("the forgotten draws"))
        case Set():
            mended = _(
                "The referee now matches the real table: %(changes)s.",
                changes=_changes(action, names),
            )
            return Told(sentences(mended, winners), _("the mend"))
        case Draw():
            *forgotten, drawing = facts.drawings
            name = names[action.seat]
            told = sentences(_forgotten(forgotten, names), _drew(drawing, name), winners)
            return Told(told, _("%(name)s's draw", name=name))
    return _tell_discard(action, facts, names)


def _tell_discard(discard: Discard, facts: Facts, names: Names) -> Told:
    name = name_of(discard, names)
    told = sentences(
        _forgotten(facts.drawings, names),
        _("%(name)s discarded %(cards)s.", name=name, cards=_played(discard, facts)),
        _("%(name)s has no cards left, and wins!", name=name) if facts.winners else None,
    )
    label = _("the discard") if discard.seat is None else _("%(name)s's discard", name=name)
    return Told(told, label, _working(discard, facts))


def name_of(discard: Discard, names: Names) -> Text:
    """Under sums only, a discard needn't say whose it is."""
    return _("Someone") if discard.seat is None else names[discard.seat]


def tell_miss(facts: Facts, names: Names) -> Told:
    discard, added, step = facts.action, facts.sum, facts.wrong_step
    assert isinstance(discard, Discard)
    name = name_of(discard, names)
    label = _("the miss") if discard.seat is None else _("%(name)s's miss", name=name)
    if added is None:
        assert step is not None
        told = _(
            "Not quite! %(name)s gets another look at step %(step)s.", name=name, step=step + 1
        )
        return Told(told, label)
    cards = _played(discard, facts)
    if step is not None:
        told = _(
            "Not quite! %(name)s said %(said)s at step %(step)s of %(cards)s.",
            name=name,
            said=signed(discard.totals[step]),
            step=step + 1,
            cards=cards,
        )
    elif discard.said is not None and discard.said != added.total:
        told = _(
            "Not quite! %(name)s said %(said)s for %(cards)s.",
            name=name,
            said=signed(discard.said),
            cards=cards,
        )
    else:
        told = _(
            "Not quite! %(name)s tried %(cards)s for a target of %(target)s.",
            name=name,
            cards=cards,
            target=signed(added.target),
        )
    # The player tries again, so the screen mustn't say how large a discard the hand holds.
    shown = {**_working(discard, facts), "larger": 0}
    return Told(told, label, shown)


def card_count(count: int) -> Words:
    return ngettext("%(count)s card", "%(count)s cards", count)


def card_list(cards: Sequence[Card]) -> Words:
    return all_of(map(card_words.named, cards))


class RunningTotals(TypedDict, total=False):
    totals: Annotated[list[int], "The player's own running totals."]
    step: Annotated[int | None, "The first of them that is wrong, from 0."]


class Working(Worked, RunningTotals):
    seat: Seat | None
    said: int | None
    larger: Annotated[int, "The size of a larger discard that the hand held, or 0."]


def _working(discard: Discard, facts: Facts) -> Working:
    assert facts.sum
    totals: RunningTotals = {}
    if discard.totals:
        totals = {"totals": list(discard.totals), "step": facts.wrong_step}
    return {
        **working(discard.cards, facts.sum),
        "seat": discard.seat,
        "said": discard.announced,
        "larger": facts.larger,
        **totals,
    }


def _played(discard: Discard, facts: Facts) -> Text:
    assert facts.sum
    if len(discard.cards) == 1:
        return card_words.one(discard.cards[0])
    return equation(facts.sum)


def _drew(drawing: Drawing, name: str) -> Words:
    if drawing.empty:
        return _("There was no card left for %(name)s to draw.", name=name)
    card = card_words.one(drawing.card) if drawing.card else _("a card")
    if drawing.reshuffled:
        return _("The discards were reshuffled, and %(name)s drew %(card)s.", name=name, card=card)
    return _("%(name)s drew %(card)s.", name=name, card=card)


def _lap(drawings: Sequence[Drawing]) -> Words:
    if cards := _known_cards(drawings):
        return _("Everyone drew once more (%(cards)s).", cards=card_list(cards))
    return _("Everyone drew once more.")


def _forgotten(drawings: Sequence[Drawing], names: Names) -> Words | None:
    takers = [names[drawing.seat] for drawing in drawings if not drawing.empty]
    if not takers:
        return None
    if cards := _known_cards(drawings):
        return ngettext(
            "%(names)s drew (%(cards)s).",
            "%(names)s drew (%(cards)s).",
            len(takers),
            names=all_of(takers),
            cards=card_list(cards),
        )
    return ngettext("%(names)s drew.", "%(names)s drew.", len(takers), names=all_of(takers))


def _known_cards(drawings: Sequence[Drawing]) -> list[Card]:
    return [drawing.card for drawing in drawings if drawing.card]


def _won(winners: Sequence[int], names: Names) -> Words:
    named = all_of(names[seat] for seat in winners)
    return ngettext("%(names)s wins!", "%(names)s win!", len(winners), names=named)


def _fewest_cards_win(facts: Facts, names: Names) -> Words | None:
    if not facts.winners:
        return None
    return ngettext(
        "%(names)s wins with the fewest cards!",
        "%(names)s win with the fewest cards!",
        len(facts.winners),
        names=all_of(names[seat] for seat in facts.winners),
    )


def _changes(real: Set, names: Names) -> Words:
    changes = []
    for holding in real.all_holdings:
        hand = card_list(holding.hand) if holding.hand else card_count(holding.count or 0)
        changes.append(_("%(name)s holds %(cards)s", name=names[holding.seat], cards=hand))
    if real.top:
        changes.append(_("the top card is %(card)s", card=card_words.one(real.top)))
    if real.draw_pile is not None:
        changes.append(
            ngettext(
                "the draw pile has %(count)s card",
                "the draw pile has %(count)s cards",
                real.draw_pile,
            )
        )
    if real.turn is not None:
        changes.append(_("it is %(name)s's turn", name=names[real.turn]))
    return itemised(changes)
