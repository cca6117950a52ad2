"""Plays Zero Out in front of the camera, and notes what happened.

Each event has a `kind`, its `cards` (the last lands on top), and the seconds at which they were
`shown` and at which the table was `settled` again. The kinds:

    discard  a right sum that goes on the pile
    miss     a wrong sum that is laid out and taken back
    wrong    a wrong sum that goes on the pile, and is then taken off it
    draw, reshuffle
"""

import cmath
import json
import math
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import TypedDict

from training.cards import RANKS, SUITS, Card
from training.films.film import Film
from training.films.studio import Hand, Lying, Studio
from training.scenes.chance import Chance

_HAND_SIZE, _MOST_IN_A_SUM = 8, 4
_SEAT_DISTANCE, _OUT_OF_SIGHT = 9, 0.75  # the second is a share of the first


class Event(TypedDict):
    kind: str
    cards: list[str]
    shown: float
    settled: float


def write(path: Path, seed: int, tilt: float, discards: int) -> None:
    """Write the film to `path`.mjpeg, and what happened in it to `path`.json."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_suffix(".mjpeg").open("wb") as file:
        film = Film(Studio(Chance(f"studio {seed}"), tilt), file)
        truth = Game(film, Chance(f"game {seed}")).play(discards)
    path.with_suffix(".json").write_text(json.dumps(truth, indent=1))


def _total(cards: Sequence[Card]) -> int:
    return sum(
        (RANKS.index(card.rank) + 1) * (1 if card.suit in ("s", "c") else -1) for card in cards
    )


class Game:
    def __init__(self, film: Film, chance: Chance) -> None:
        self.film, self.chance = film, chance
        self.events: list[Event] = []
        self.stock = [Card(rank, suit) for rank in RANKS for suit in SUITS]
        chance.shuffle(self.stock)
        self.hands = [[self.stock.pop() for _ in range(_HAND_SIZE)] for _ in range(4)]
        self.discards = [self.stock.pop()]
        self.side = chance.choice([-1, 1])  # of the pile, on which sums are laid
        self.pile_place = complex(-self.side * chance.uniform(0.9, 1.1), chance.uniform(-0.2, 0.2))
        self.stock_place = self.pile_place + chance.choice([-self.side, 1.25j, -1.25j])
        self.untidiness = chance.uniform(0.02, 0.1)
        self.backs = [self._near(None, self.stock_place, 0.02) for _ in range(3)]
        film.lying = [*self.backs, self._near(self.discards[0], self.pile_place, 0.03)]

    def play(self, discards: int) -> dict[str, object]:
        first = str(self.discards[0])
        self.film.wait(8)
        turn = 0
        while sum(event["kind"] == "discard" for event in self.events) < discards:
            seat = cmath.rect(_SEAT_DISTANCE, turn * math.tau / 4)
            self._turn(self.hands[turn % 4], Hand(seat * _OUT_OF_SIGHT, seat))
            turn += 1
        self.film.wait(4)
        return {"top": first, "events": self.events, "seconds": self.film.seconds}

    def _turn(self, held: list[Card], hand: Hand) -> None:
        chance, target = self.chance, _total(self.discards[-1:])
        sums = [
            list(cards)
            for size in range(1, _MOST_IN_A_SUM + 1)
            for cards in combinations(held, size)
        ]
        right = [cards for cards in sums if _total(cards) == target]
        wrong = [cards for cards in sums if _total(cards) != target and len(cards) > 1]
        if not right:
            self._draw(held, hand)
            return
        if wrong and chance.happens(0.25):
            self._slip(chance.choice(wrong), hand)
        cards = min(right, key=len) if chance.happens(0.4) else chance.choice(right)
        shown = self._lay_out(cards, hand, chance.uniform(1.3, 2.5)) if len(cards) > 1 else None
        chance.shuffle(cards)
        self._put_on_pile(cards, hand, was_laid=bool(shown))
        held[:] = [card for card in held if card not in cards]
        self.discards += cards
        self._note("discard", cards, shown)
        if chance.happens(0.08):
            self._reshuffle(hand)
        if chance.happens(0.12):
            self.film.studio.knock()
        if chance.happens(0.12):
            self.film.studio.change_light()

    def _draw(self, held: list[Card], hand: Hand) -> None:
        if not self.stock:
            self._reshuffle(hand)
        if not self.stock:  # the hands hold every card, so the fullest gives some up
            fullest = max(self.hands, key=len)
            self.stock.append(fullest.pop(0))
        held.append(self.stock.pop())
        if self.events and self.events[-1]["kind"] == "draw":
            return  # only the first of a run of draws is filmed
        self.film.move(self.film.move(hand, self.stock_place), hand.tip, self.backs[-1])
        self._note("draw", [])

    def _slip(self, cards: list[Card], hand: Hand) -> None:
        before = list(self.film.lying)
        shown = self._lay_out(cards, hand, 4)
        place = self.film.lying[-1].place
        goes_on_the_pile = self.chance.happens(0.3)
        if goes_on_the_pile:
            self._put_on_pile(cards, hand, was_laid=True)
            self._note("wrong", cards, shown)
            place = self.pile_place
        reaching = self.film.move(hand, place)
        carried, self.film.lying = self.film.lying[-1], before
        self.film.move(reaching, hand.tip, carried)
        if goes_on_the_pile:
            self.film.wait(2)
        else:
            self._note("miss", cards, shown)

    def _lay_out(self, cards: list[Card], hand: Hand, seconds: float) -> float:
        """In a row or a fan, and now and then with a pause part-way. Gives when it was done."""
        film, chance, design = self.film, self.chance, self.film.studio.design
        facing = chance.choice([1, -1])
        is_fan = chance.happens(0.3)
        gap = design.index_edge * 2.2 if is_fan else min(chance.uniform(0.5, 0.85), 2 / len(cards))
        middle = self.pile_place.real + self.side * (1.15 + gap * (len(cards) - 1) / 2)
        moving = hand
        for at, card in enumerate(cards):
            step = at - (len(cards) - 1) / 2
            place = complex(middle + facing * step * gap, 0)
            angle = math.pi * (facing < 0) + step * 0.12 * is_fan
            lying = self._near(card, place, 0.01 if is_fan else 0.04, angle)
            moving = film.move(moving, lying.place, lying)
            film.lying.append(lying)
            if at == len(cards) - 1 or chance.happens(0.15):
                moving = film.move(moving, hand.tip)
                shown = film.seconds
                film.wait(seconds if at == len(cards) - 1 else chance.uniform(1, 2))
        return shown

    def _put_on_pile(self, cards: list[Card], hand: Hand, *, was_laid: bool) -> None:
        film, chance, moving = self.film, self.chance, hand
        if was_laid:
            moving = film.move(hand, film.lying[-1].place)
            if chance.happens(0.15):
                film.wait(0.8, moving)
            del film.lying[-len(cards) :]
        stacked = [
            self._near(card, self.pile_place, self.untidiness, chance.choice([0, math.pi]))
            for card in cards
        ]
        moving = film.move(moving, self.pile_place, stacked[-1])
        film.lying += stacked
        if chance.happens(0.15):
            film.wait(0.8, moving)
        film.move(moving, hand.tip)

    def _reshuffle(self, hand: Hand) -> None:
        """All the discards but the top one become the draw pile."""
        *under, top = self.discards
        self.stock, self.discards = [*self.chance.sample(under, len(under)), *self.stock], [top]
        moving = self.film.move(hand, self.pile_place)
        self.film.lying = [*self.backs, self._near(top, self.pile_place, 0.15)]
        self.film.move(moving, hand.tip, self.backs[-1])
        self._note("reshuffle", [])

    def _near(self, card: Card | None, place: complex, spread: float, angle: float = 0) -> Lying:
        off = complex(self.chance.uniform(-1, 1), self.chance.uniform(-1, 1)) * spread
        return Lying(card, place + off, angle + self.chance.uniform(-3, 3) * spread)

    def _note(self, kind: str, cards: list[Card], shown: float | None = None) -> None:
        now = self.film.seconds
        names = [str(card) for card in cards]
        self.events.append(Event(kind=kind, cards=names, shown=shown or now, settled=now))
        self.film.wait(self.chance.uniform(1.5, 2.5))
