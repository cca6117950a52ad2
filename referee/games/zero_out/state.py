"""One game of Zero Out, and how facts change it."""

from typing import NamedTuple, TypeVar

from referee.cards import Card
from referee.games.protocol import SCORED
from referee.games.zero_out.moves import Deal, Discard, Draw, Drawing, Facts, Lap, Set
from referee.games.zero_out.settings import Rules

T = TypeVar("T")


class State(NamedTuple):
    rules: Rules
    dealer: int
    counts: tuple[int, ...]
    phase: str = "deal"
    turn: int | None = None
    hands: tuple[tuple[Card, ...], ...] | None = None  # known only in the face-up version
    pile: tuple[Card, ...] = ()  # the discards, top last
    draw_pile: int = 0
    owes_draw: int | None = None  # the seat that missed, where a miss means drawing
    winners: tuple[int, ...] = ()

    @property
    def target(self) -> int:
        return self.rules.target_for(self.pile[-1])

    @property
    def must_draw(self) -> bool:
        return self.turn is not None and self.owes_draw == self.turn

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.counts)


def apply(state: State, facts: Facts) -> State:
    action = facts.action
    if isinstance(action, Discard | Draw) and state.turn is not None:
        # A draw stays owed only while play is moving, in order, toward the seat that owes it.
        in_order = action.seat == (state.turn + action.forgot) % len(state.counts)
        if not in_order or action.seat == state.owes_draw:
            state = state._replace(owes_draw=None)
    for drawing in facts.drawings:
        state = draw(state, drawing)
    match action:
        case Deal():
            state = _deal(state, action)
        case Discard():
            state = _discard(state, action)
        case Set():
            state = _set(state, action)
    if facts.winners:
        return state._replace(phase=SCORED, turn=None, winners=facts.winners)
    if state.phase == SCORED and isinstance(action, Lap | Set):
        # The winner still has cards after all, so play goes on from their left.
        turn = state.left_of(state.winners[0]) if state.turn is None else state.turn
        return state._replace(phase="play", turn=turn, winners=())
    return state


def draw(state: State, drawing: Drawing) -> State:
    seat, taken = drawing.seat, int(not drawing.empty)
    hands = state.hands
    if hands and drawing.card:
        hands = _with(hands, seat, (*hands[seat], drawing.card))
    return state._replace(
        counts=_with(state.counts, seat, state.counts[seat] + taken),
        hands=hands,
        pile=state.pile[drawing.reshuffled :],
        draw_pile=state.draw_pile + drawing.reshuffled - taken,
        turn=state.left_of(seat),
        owes_draw=None if state.owes_draw == seat else state.owes_draw,
    )


def _deal(state: State, deal: Deal) -> State:
    counts = (state.rules.hand_size,) * len(state.counts)
    return state._replace(
        phase="play",
        turn=state.left_of(state.dealer),
        counts=counts,
        hands=deal.hands,
        pile=(deal.top,),
        draw_pile=state.rules.deck_size - sum(counts) - 1,
    )


def _discard(state: State, discard: Discard) -> State:
    seat, hands = discard.seat, state.hands
    if hands:
        hand = list(hands[seat])
        for card in discard.cards:
            hand.remove(card)
        hands = _with(hands, seat, tuple(hand))
    return state._replace(
        counts=_with(state.counts, seat, state.counts[seat] - len(discard.cards)),
        hands=hands,
        pile=state.pile + discard.cards,
        turn=state.left_of(seat),
    )


def _set(state: State, real: Set) -> State:
    if real.top:
        state = state._replace(pile=(*state.pile[:-1], real.top))
    if real.turn is not None:
        state = state._replace(turn=real.turn, owes_draw=None)
    if real.seat is not None and real.count is not None:
        hands = state.hands and _with(state.hands, real.seat, real.hand or ())
        state = state._replace(counts=_with(state.counts, real.seat, real.count), hands=hands)
    if real.count is None and real.draw_pile is None:
        return state
    # Cards in no hand are in one of the two piles, so each pile's size follows from the other's.
    loose = state.rules.deck_size - sum(state.counts)
    draw_pile = max(loose - len(state.pile), 0) if real.draw_pile is None else real.draw_pile
    return state._replace(draw_pile=draw_pile, pile=state.pile[-max(loose - draw_pile, 1) :])


def _with(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[at] = item
    return tuple(changed)
