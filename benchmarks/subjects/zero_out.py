"""An endless game of regular Zero Out, played from a real shuffled deck.

Everyone discards as many cards as they can and otherwise draws, so the mix of actions is that of
real play, and a referee has no foul to find.
"""

import random
from collections.abc import Generator, Iterator, Sequence

from benchmarks.driver.table import SEATS

Action = dict[str, object]
Card = int  # its signed value: black is positive and red negative

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
DECK = [sign * value for value in range(1, len(RANKS) + 1) for sign in (1, 1, -1, -1)]
HAND_SIZE = 5


def endless_game(seed: int) -> Iterator[Action]:
    shuffler = random.Random(seed)
    dealer = 0
    while True:
        dealer = yield from _play_round(shuffler, dealer)
        yield {"type": "next"}


def _play_round(shuffler: random.Random, dealer: int) -> Generator[Action, None, int]:
    """Yield a round's actions, and return its winner, who deals next."""
    draw_pile = shuffler.sample(DECK, len(DECK))
    hands = [[draw_pile.pop() for _ in range(HAND_SIZE)] for _ in SEATS]
    discards = [draw_pile.pop()]
    yield {"type": "deal", "top": _name(discards[-1])}

    seat = dealer
    while all(hands):
        seat = (seat + 1) % len(SEATS)
        if cards := _largest_discard(hands[seat], target=discards[-1]):
            for card in cards:
                hands[seat].remove(card)
            discards += cards
            yield {"type": "discard", "seat": seat, "cards": [_name(card) for card in cards]}
        else:
            if not draw_pile:
                draw_pile, discards = discards[:-1], discards[-1:]
                shuffler.shuffle(draw_pile)
            if draw_pile:
                hands[seat].append(draw_pile.pop())
            yield {"type": "draw", "seat": seat}
    return seat


def _largest_discard(hand: Sequence[Card], target: int) -> tuple[Card, ...]:
    largest_by_sum: dict[int, tuple[Card, ...]] = {0: ()}
    for card in hand:
        for total, cards in list(largest_by_sum.items()):
            if len(cards) >= len(largest_by_sum.get(total + card, ())):
                largest_by_sum[total + card] = (*cards, card)
    return largest_by_sum.get(target, ())


def _name(card: Card) -> str:
    return RANKS[abs(card) - 1] + ("b" if card > 0 else "r")
