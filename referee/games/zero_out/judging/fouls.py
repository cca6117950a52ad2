"""Zero Out's fouls in words, and the checks that the cards entered can exist."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from referee.cards import Card, card_words
from referee.games.rulings import Foul, Offer, too_many_copies
from referee.games.zero_out.moves import Discard, Drawing, Sum
from referee.games.zero_out.state import State
from referee.games.zero_out.working import equation
from referee.i18n.messages import Text, Words, _, ngettext, sentences, signed

_MEND = _("If that's wrong, undo or fix the earlier entry.")


def must_draw(name: Text) -> Foul:
    message = _("%(name)s missed, and at this table a miss means drawing a card.", name=name)
    return Foul("must_draw", message, overrulable=True)


def no_seat() -> Foul:
    """For a sums-only discard that a correction has moved to where the cards are counted."""
    return Foul("not_your_turn", _("It doesn't say whose discard it was."))


def too_few_cards(fewest: int) -> Foul:
    message = ngettext(
        "At this table a discard needs at least %(count)s card, or your whole hand.",
        "At this table a discard needs at least %(count)s cards, or your whole hand.",
        fewest,
    )
    return Foul("too_few_cards", message, overrulable=True)


def step_wrong(discard: Discard, added: Sum, step: int) -> Foul:
    given = signed(discard.totals[step])
    if step == 0:
        message = _(
            "Step 1: %(card)s is worth %(value)s, not %(given)s.",
            card=card_words.one(discard.cards[0]),
            value=signed(added.values[0]),
            given=given,
        )
    else:
        message = _(
            "Step %(step)s: %(sum)s, not %(given)s.",
            step=step + 1,
            sum=equation(added.step(step)),
            given=given,
        )
    return _miss("step_wrong", message, added, step=step)


def said_wrong(cards: Sequence[Card], added: Sum, said: int, name: Text) -> Foul:
    if len(cards) == 1:
        message = _(
            "%(name)s said %(said)s, but %(card)s is worth %(value)s.",
            name=name,
            said=signed(said),
            card=card_words.one(cards[0]),
            value=signed(added.total),
        )
    else:
        message = _(
            "%(name)s said %(said)s, but %(sum)s.",
            name=name,
            said=signed(said),
            sum=equation(added),
        )
    return _miss("said_wrong", message, added)


def wrong_sum(cards: Sequence[Card], added: Sum) -> Foul:
    target = signed(added.target)
    if len(cards) == 1:
        message = _(
            "A %(card)s is worth %(value)s, and the target is %(target)s.",
            card=card_words.named(cards[0]),
            value=signed(added.total),
            target=target,
        )
    else:
        message = _("%(sum)s, and the target is %(target)s.", sum=equation(added), target=target)
    return _miss("wrong_sum", message, added)


def _miss(code: str, message: Words, added: Sum, **more: int) -> Foul:
    details = {"sum": added.total, "target": added.target, "steps": added.steps, **more}
    return Foul(code, message, overrulable=True, miss=True, details=details)


def could_discard(name: str, target: int) -> Foul:
    message = _(
        "Look again: %(name)s can make %(target)s without drawing.",
        name=name,
        target=signed(target),
    )
    return Foul("could_discard", message, overrulable=True)


def cards_not_held(state: State, discard: Discard, name: Text) -> Iterator[Foul]:
    """Fouls for cards that the seat can't hold. The likeliest cause is forgotten draws."""
    if discard.seat is None or not state.counting:
        yield from extra_copies(state, discard.cards)
        return
    offers = (Offer(_("Everyone drew once more"), {"forgot": discard.forgot + state.seats}),)
    if state.hands:
        hand = state.hands[discard.seat]
        if lacking := Counter(discard.cards) - Counter(hand):
            message = _not_in_hand(next(iter(lacking)), hand, name)
            yield Foul("not_in_hand", sentences(message, _MEND), offers=offers)
        return
    held = state.counts[discard.seat]
    if len(discard.cards) > held:
        message = ngettext(
            "That's %(count)s card, and %(name)s holds only %(held)s.",
            "That's %(count)s cards, and %(name)s holds only %(held)s.",
            len(discard.cards),
            name=name,
            held=held,
        )
        yield Foul("too_many_cards", sentences(message, _MEND), offers=offers)
    yield from extra_copies(state, discard.cards)


def _not_in_hand(card: Card, hand: Sequence[Card], name: Text) -> Words:
    if card in hand:
        return _(
            "%(name)s doesn't hold that many %(cards)s.", name=name, cards=card_words.several(card)
        )
    return _("%(name)s doesn't hold %(card)s.", name=name, card=card_words.one(card))


def extra_copies(state: State, entered: Sequence[Card]) -> Iterator[Foul]:
    known = chain(state.pile, *state.hands or ())
    return too_many_copies(entered, known, state.rules.copies)


def extra_copy_drawn(state: State, drawing: Drawing) -> Iterator[Foul]:
    """A foul if the card drawn is one too many. Reshuffled discards can be drawn again."""
    if drawing.reshuffled:
        state = state._replace(pile=state.pile[-1:])
    if drawing.card:
        yield from extra_copies(state, [drawing.card])


def hands_too_big(held: int, deck: int) -> Foul:
    message = _(
        "That puts %(held)s cards in the players' hands, and the whole deck has %(deck)s. "
        "If another hand is too big, mend that one too.",
        held=held,
        deck=deck,
    )
    return Foul("too_many_cards", message)


def draw_pile_too_big(draw_pile: int, held: int, deck: int) -> Foul:
    message = _(
        "A draw pile of %(pile)s, the %(held)s in hands and the top card make %(total)s, "
        "and the whole deck has %(deck)s.",
        pile=draw_pile,
        held=held,
        total=draw_pile + held + 1,
        deck=deck,
    )
    return Foul("too_many_cards", message, overrulable=True)
