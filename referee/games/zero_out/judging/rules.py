"""The rules of Zero Out, from the deal to the win.

`settings` has what each card is worth, `fouls` has the sentences, and `mending` deals with moves
that were entered wrongly or not at all.
"""

from collections.abc import Iterator
from dataclasses import replace

from referee.cards import Card
from referee.games.rulings import SCORED, Foul, from_dealers_left
from referee.games.zero_out.judging import fouls
from referee.games.zero_out.judging.solver import solve
from referee.games.zero_out.moves import PLAY, Discard, Drawing, Sum
from referee.games.zero_out.state import State
from referee.i18n.messages import Text


def after_deal(state: State) -> State:
    """Each player has a hand, and one card is turned up. The dealer's left plays first."""
    draw_pile = state.rules.deck_size - sum(state.counts) - 1
    return state.ruled(phase=PLAY, turn=state.left_of(state.dealer), draw_pile=draw_pile)


def target(state: State) -> int:
    """The number to make is the value of the top card."""
    top = state.rules.worth[state.pile[-1]]
    if state.rules.target == "opposite":
        return -top
    if state.rules.target == "zero":
        return 0
    return top


def add_up(state: State, discard: Discard) -> Sum:
    values = tuple(state.rules.worth[card] for card in discard.cards)
    return Sum(values, discard.minus, state.target)


def discard_fouls(state: State, discard: Discard, name: Text) -> Iterator[Foul]:
    """On your turn, discard cards of your own."""
    if state.must_draw and discard.seat == state.turn:
        yield fouls.must_draw(name)
    yield from fouls.cards_not_held(state, discard, name)
    if len(discard.cards) < state.rules.min_cards and not goes_out(state, discard):
        yield fouls.too_few_cards(state.rules.min_cards)


def sum_fouls(discard: Discard, added: Sum, name: Text) -> Iterator[Foul]:
    """They must add up to the target, and any total that you give must be right."""
    if (step := added.first_wrong(discard.totals)) is not None:
        slip = fouls.step_wrong(discard, added, step)
        yield slip
        if discard.announced != added.total:
            yield replace(slip, code="said_wrong")  # one sentence explains both
    elif discard.said is not None and discard.said != added.total:
        yield fouls.said_wrong(discard.cards, added, discard.said, name)
    if added.total != added.target:
        yield fouls.wrong_sum(discard.cards, added)


def after_miss(state: State, seat: int | None) -> State:
    """After a wrong sum you try again, unless the house rule says that you must draw."""
    must_draw = state.counting and state.rules.wrong_sum == "draw"
    return state.ruled(owes_draw=seat) if must_draw else state


def draw_fouls(state: State, seat: int, name: str) -> Iterator[Foul]:
    """Draw only if you can't discard. That can be checked only when hands are face up."""
    forced = state.must_draw and seat == state.turn
    if state.hands and not forced and solve(state, state.hands[seat]):
        yield fouls.could_discard(name, state.target)


def next_drawing(state: State, seat: int, card: Card | None) -> Drawing:
    """When the draw pile is empty, all the discards but the top one are shuffled to make one."""
    if state.draw_pile:
        return Drawing(seat, card)
    if state.under_top and state.rules.empty_deck == "reshuffle":
        return Drawing(seat, card, reshuffled=state.under_top)
    return Drawing(seat, empty=True)


def after_drawing(state: State, drawing: Drawing) -> State:
    """A draw ends your turn, even if the card would match."""
    left = state.draw_pile + drawing.reshuffled
    owes_draw = state.outcome.owes_draw
    return state.ruled(
        turn=state.left_of(drawing.seat),
        draw_pile=left if drawing.empty else left - 1,
        owes_draw=None if owes_draw == drawing.seat else owes_draw,
    )


def after_discard(state: State, seat: int) -> State:
    """Play passes to the left."""
    return state.ruled(turn=state.left_of(seat))


def goes_out(state: State, discard: Discard) -> bool:
    """The first player to hold no cards wins. Under sums only, the referee can't tell."""
    if discard.seat is None or not state.counting:
        return False
    return len(discard.cards) == state.counts[discard.seat]


def fewest_cards(state: State) -> tuple[int, ...]:
    """When time is up, the fewest cards win, and all who tie win."""
    return tuple(seat for seat, count in enumerate(state.counts) if count == min(state.counts))


def after_win(state: State, winners: tuple[int, ...]) -> State:
    """A win scores 1. The winner deals next; of several, the first to the dealer's left."""
    order = from_dealers_left(state.dealer, state.seats)
    return state.ruled(
        phase=SCORED,
        turn=None,
        winners=winners,
        scores=tuple(1 if seat in winners else 0 for seat in range(state.seats)),
        next_dealer=next(seat for seat in order if seat in winners),
    )
