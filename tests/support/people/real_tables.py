"""Rounds played with real cards, by the rule sheets. Nothing here asks the referee."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import combinations

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
VALUES = {rank: value for value, rank in enumerate(RANKS, 1)}
# A short deck makes for more discards, and for rounds that someone wins.
ZERO_OUT_RANKS = RANKS[:8]
COLOURED = [rank + colour for rank in ZERO_OUT_RANKS for colour in "br"]
SEATS = range(4)


def worth(card):
    return VALUES[card[:-1]] * (1 if card[-1] == "b" else -1)


def from_the_left_of(dealer):
    return [(dealer + step) % 4 for step in (1, 2, 3, 4)]


@dataclass
class Move:
    type: str
    seat: int
    cards: list[str]  # as they are tapped in
    source: int | None = None  # whose pile a power takes from
    pile: str | None = None

    def __str__(self):
        origin = f" from {self.source}'s {self.pile}" if self.pile else ""
        return f"seat {self.seat} {self.type} {' '.join(self.cards)}{origin}"


@dataclass
class Round:
    """`states[n]` is what lies on the table after `moves[n]`, in the words of the API's view."""

    game: str
    rules: dict
    moves: list[Move]
    states: list[dict]
    totals: list[int]


class ZeroOut:
    TURNS_BEFORE_TIME_IS_CALLED = 12

    def __init__(self, chance, version, dealer=0, hand_size=None):
        self.chance, self.dealer = chance, dealer
        self.face_up = version == "face_up"
        self.rules = {
            "version": version,
            "hand_size": hand_size or chance.choice([3, 4]),
            "ranks": ZERO_OUT_RANKS,
        }
        self.deck = chance.sample(COLOURED * 2, len(COLOURED) * 2)
        self.hands = [[self.deck.pop() for _ in range(self.rules["hand_size"])] for _ in SEATS]
        self.top = self.deck.pop()
        self.moves, self.states = [], []

    def play(self):
        shown = [card for hand in self.hands for card in hand] if self.face_up else []
        self._note(Move("deal", 0, [*shown, self.top]), turn=(self.dealer + 1) % 4)
        for number in range(self.dealer + 1, self.dealer + 1 + self.TURNS_BEFORE_TIME_IS_CALLED):
            move = self._take_turn(number % 4)
            if not all(self.hands):
                self._note(move, turn=None)
                break
            self._note(move, turn=(number + 1) % 4)
        else:
            self._note(Move("end", 0, []), turn=None)
        fewest = min(map(len, self.hands))
        totals = [int(len(hand) == fewest) for hand in self.hands]
        return Round("zero-out", self.rules, self.moves, self.states, totals)

    def _take_turn(self, seat):
        hand = self.hands[seat]
        legal = [
            list(cards)
            for size in range(1, len(hand) + 1)
            for cards in combinations(hand, size)
            if sum(map(worth, cards)) == worth(self.top)
        ]
        if not legal:
            hand.append(self.deck.pop())
            return Move("draw", seat, hand[-1:] if self.face_up else [])
        cards = self.chance.choice(legal)
        for card in cards:
            hand.remove(card)
        self.top = cards[-1]
        return Move("discard", seat, cards)

    def _note(self, move, turn):
        players = [
            {"cards": len(hand), "hand": sorted(hand) if self.face_up else None}
            for hand in self.hands
        ]
        phase = "scored" if turn is None else "play"
        state = {"phase": phase, "turn": turn, "top": self.top, "draw_pile": len(self.deck)}
        self.moves.append(move)
        self.states.append({**state, "players": players})


class CardsWereDealt:
    PICKS = 12
    CHARACTERS = "QKJA"  # in the order of their powers

    def __init__(self, chance, dealer=0):
        self.chance, self.dealer = chance, dealer
        self.players = [{"character": None, "hand": [], "discards": []} for _ in SEATS]
        self.moves, self.piles = [], []

    def play(self):
        self._draft()
        for character in self.CHARACTERS:
            for seat in from_the_left_of(self.dealer):
                if self.players[seat]["character"] == character:
                    self._use_power(seat, character)
        next_moves = [*self.moves[1:], None]
        states = [
            {**self._moment_before(move), "players": players}
            for move, players in zip(next_moves, self.piles, strict=True)
        ]
        totals = [sum(VALUES[card] for card in player["hand"]) for player in self.players]
        return Round("cards-were-dealt", {}, self.moves, states, totals)

    def _draft(self):
        characters = self.chance.sample([*self.CHARACTERS] * 4, 16)
        numbers = self.chance.sample(RANKS[1:10] * 4, 36)
        for seat in SEATS:
            self.players[seat]["character"] = characters.pop()
            self._note(Move("character", seat, [self.players[seat]["character"]]))
        packets = [characters[seat::4] + numbers[seat::4] for seat in SEATS]
        for pick in range(self.PICKS):
            for seat in SEATS:
                self._pick(seat, packets[(seat - pick) % 4])

    def _pick(self, seat, packet):
        player = self.players[seat]
        keepable = [card for card in packet if self._keeps(player["character"], VALUES[card])]
        card = self.chance.choice(keepable or packet)
        packet.remove(card)
        player["hand" if keepable else "discards"].append(card)
        self._note(Move("pick", seat, [card]))

    @staticmethod
    def _keeps(character, value):
        is_even = value % 2 == 0
        keeps = {"Q": is_even, "K": value >= 7, "J": value <= 7, "A": not is_even or value == 10}
        return keeps[character]

    def _use_power(self, seat, character):
        uses = {"Q": ["steal", "remove"], "A": ["steal"]}.get(character, ["steal", "steal"])
        while legal := [move for use in uses for move in self._ways(use, seat, character)]:
            if self.chance.random() < 0.1:
                self._note(Move("pass", seat, []))
                return
            move = self.chance.choice(legal)
            uses.remove(move.type)
            victim = self.players[move.source]
            victim[move.pile].remove(move.cards[0])
            goes_to = self.players[seat]["hand"] if move.type == "steal" else victim["discards"]
            goes_to.append(move.cards[0])
            self._note(move)

    def _ways(self, use, seat, character):
        piles = {"Q": ["hand"], "J": ["discards"]}.get(character, ["hand", "discards"])
        values = {"K": range(1, 8), "J": range(8, 14)}.get(character, range(1, 14))
        for source, victim in enumerate(self.players):
            is_shielded = (character, use, victim["character"]) == ("Q", "steal", "K")
            for pile in piles:
                if is_shielded or (source, pile) == (seat, "hand"):
                    continue
                for card in victim[pile]:
                    if VALUES[card] in values:
                        yield Move(use, seat, [card], source, pile)

    @staticmethod
    def _moment_before(move):
        if move is None:
            return {"phase": "scored", "turn": None}
        if move.type in ("character", "pick"):
            return {"phase": "draft", "turn": None}
        return {"phase": "powers", "turn": move.seat}

    def _note(self, move):
        for player in self.players:
            player["hand"].sort()
            player["discards"].sort()
        self.moves.append(move)
        self.piles.append(deepcopy(self.players))
