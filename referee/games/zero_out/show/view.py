"""Zero Out as devices see it. Nothing in this game is secret."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from referee.cards import CARDS, Card, card_words
from referee.games.rulings import Names, Seats
from referee.games.zero_out.moves import PLAY
from referee.games.zero_out.state import State
from referee.games.zero_out.telling import Working, card_count, card_list
from referee.i18n.messages import Text, Words, _, ngettext


class InView(TypedDict):
    top: Card | None
    target: int | None
    draw_pile: int | None
    under_top: Annotated[int | None, "The discards that a reshuffle would take."]
    must_draw: bool
    counting: Annotated[bool, "False under sums only: turns, hands and piles are then null."]
    time_called: Annotated[bool, "The table isn't counting, and must say who has the fewest cards."]
    keeps_forgetting: Annotated[
        bool, "Forgotten draws were just filled in, and not for the first time."
    ]


class InPlayer(TypedDict):
    cards: int | None
    hand: Annotated[list[Card] | None, "Null unless hands are face up."]


class Round(InView):
    players: list[InPlayer]


class InEntry(TypedDict):
    working: Working


class InRefusal(TypedDict):
    sum: int
    target: int
    steps: Annotated[list[int], "The running total after each card."]
    step: Annotated[int, "The first of `totals` that is wrong, from 0."]


ADDS = {"View": InView, "Player": InPlayer, "Entry": InEntry, "Refusal": InRefusal}


def view(state: State, seats: Seats, names: Names) -> Round:
    dealt, hands = bool(state.pile), state.hands
    counted = dealt and state.counting
    may_stop = counted and state.phase == PLAY and not state.rules.face_up
    return {
        "top": state.pile[-1] if dealt else None,
        "target": state.target if dealt else None,
        "draw_pile": state.draw_pile if counted else None,
        "under_top": len(state.pile) - 1 + state.outcome.unknown_discards if counted else None,
        "must_draw": state.must_draw,
        "counting": state.counting,
        "time_called": state.time_called and state.phase == PLAY,
        "keeps_forgetting": may_stop and state.fill_ins > 1 and state.turns_since_fill_in <= 1,
        "players": [
            {
                "cards": count if state.counting else None,
                "hand": _in_order(hands[seat]) if hands else None,
            }
            for seat, count in enumerate(state.counts)
        ],
    }


def receipt(state: State, seat: int) -> Text:
    if not state.counting:
        return ""
    if not state.counts[seat]:
        return _("Out of cards")
    return ngettext("%(count)s card left", "%(count)s cards left", state.counts[seat])


def summary(state: State, seats: Seats | None, names: Names) -> dict[Words, Text]:
    if not state.pile:
        return {_("Top card"): _("not dealt")}
    facts: dict[Words, Text] = {_("Top card"): card_words.named(state.pile[-1])}
    if not state.counting:
        return facts
    facts[_("Draw pile")] = card_count(state.draw_pile)
    for seat, name in enumerate(names):
        hand = _in_order(state.hands[seat]) if state.hands else []
        held = card_list(hand) if hand else card_count(state.counts[seat])
        facts[_("%(name)s's hand", name=name)] = held
    return facts


def _in_order(cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=CARDS.index)
