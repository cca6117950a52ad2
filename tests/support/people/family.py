"""Three players at a real Zero Out table, who find sums of up to four, three and two cards."""

import random
from itertools import count
from typing import NamedTuple

from referee.games.zero_out.judging.solver import arrange, best_discard
from referee.games.zero_out.settings import Rules

FINDS = (4, 3, 2)
MOST_TURNS = 400


class Game(NamedTuple):
    top: str
    turns: list  # each is a seat and the cards that it discards; no cards is a draw
    winners: list
    went_out: bool

    @property
    def discards(self):
        return [cards for _seat, cards in self.turns if cards]

    def taps(self, *, counting):
        """One for the deal, a discard's cards plus one, and the draws if they are counted.

        It takes two to end a round, unless the referee has counted someone out.
        """
        draws = len(self.turns) - len(self.discards) if counting else 0
        ending = 0 if counting and self.went_out else 2
        return 1 + sum(len(cards) + 1 for cards in self.discards) + draws + ending


def play(seed, *, reshuffles):
    """One game. Without `reshuffles`, it ends when a draw finds the pile empty."""
    rules, shuffle = Rules(), random.Random(seed).shuffle
    deck = rules.deck()
    shuffle(deck)
    hands = [[deck.pop() for _ in range(rules.hand_size)] for _ in FINDS]
    top = deck.pop()
    pile, turns = [top], []
    for turn in count(1):
        seat = turn % len(FINDS)
        hand = hands[seat]
        values = [rules.worth[card] for card in hand]
        found = best_discard(values, rules.worth[pile[-1]], most=FINDS[seat])
        cards = arrange(hand, found)[0] if found else ()
        if not (cards or deck or reshuffles):
            break
        if not (cards or deck):
            deck, pile = pile[:-1], pile[-1:]
            shuffle(deck)
        for card in cards:
            hand.remove(card)
        pile += cards
        if deck and not cards:
            hand.append(deck.pop())
        turns.append((seat, cards))
        if not hand or turn == MOST_TURNS:
            break
    fewest = min(map(len, hands))
    return Game(
        top, turns, [at for at, hand in enumerate(hands) if len(hand) == fewest], not fewest
    )
