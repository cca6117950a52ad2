"""People who play on while the Wi-Fi is down, with bouncing thumbs and some wrong sums.

They answer only what the screen asks. Whenever it asks, the referee must stand where the real table
stood before the tap in question, and every later tap must be named, with its own player.
"""

from collections import Counter
from dataclasses import replace
from itertools import takewhile

from tests.support.api import NAMES
from tests.support.people.slips import CarelessPlayers
from tests.support.people.tapping import Phones

OUTAGE, LONGEST_OUTAGE = 0.6, 6  # a chance, and a number of moves
WRONG_SUM = BOUNCE = 0.5


def with_a_wrong_sum(discard):
    """A card is left out, or a lone card gets the other colour."""
    *others, last = discard.cards
    return replace(discard, cards=others or [last[:-1] + {"b": "r", "r": "b"}[last[-1]]])


class OfflinePlayers(CarelessPlayers):
    def __init__(self, real, phones, chance):
        super().__init__(real, phones, chance)
        self.met = Counter()
        self.entered = 0  # how many of the real moves the referee should have

    def play(self):
        while self.entered < len(self.real.moves):
            move, *later = self.real.moves[self.entered :]
            self._maybe_bounce()
            if move.type == "draw" and later[0].type == "discard" and self._happens(0.3):
                self._forget_before_a_wrong_sum(move, later[0])
            elif move.type in ("draw", "discard", "pick") and self._happens(OUTAGE):
                self._play_offline(self._moves_on_one_phone(move, later))
            else:
                self._enter_rightly(move)
                self._expect_entered(self.entered + 1)

    def _happens(self, chance):
        return self.chance.random() < chance

    def _maybe_bounce(self):
        is_deal = self.entered == 0
        bounces = is_deal or self._happens(BOUNCE)
        self.phones.bounces_after_ms = self.chance.randrange(20, 150) if bounces else None

    def _expect_entered(self, count):
        self.entered, self.truth = count, self.real.states[count - 1]
        self._check()

    def _forget_before_a_wrong_sum(self, draw, discard):
        print("forgotten:", draw, "and then a wrong sum")
        self.met["forgotten draw"] += 1
        assert self.phones.enter(with_a_wrong_sum(discard)) or self.phones.enter(discard)
        assert self.phones.answer(discard.seat, r"^Did \w+ draw")
        self.phones.name_cards_if_asked(discard.seat, draw.cards)
        self._expect_entered(self.entered + (1 if self.phones.refusal(discard.seat) else 2))

    def _moves_on_one_phone(self, first, later):
        holders = self.phones.holders
        kinds = ["pick"] if first.type == "pick" else ["draw", "discard"]
        same = takewhile(
            lambda m: m.type in kinds and holders[m.seat] is holders[first.seat], later
        )
        return [first, *same][: self.chance.randint(1, LONGEST_OUTAGE)]

    def _play_offline(self, moves):
        phones, seat = self.phones, moves[0].seat
        taps = [
            with_a_wrong_sum(move) if move.type == "discard" and self._happens(WRONG_SUM) else move
            for move in moves
        ]
        phones.go_offline(seat)
        for tap in taps:
            print("offline:", tap)
            self._maybe_bounce()
            phones.enter_offline(tap)
        others = [phone for phone in phones.holders if phone is not phones.holders[seat]]
        if others and moves[0].type != "pick" and self._happens(0.4):
            self._enter_elsewhere(moves, self.chance.choice(others))
        else:
            phones.go_online(seat)
            self._answer_what_is_asked(moves, taps)
        assert phones.still_waiting(seat) == []

    def _enter_elsewhere(self, moves, other_phone):
        first, *behind = moves
        print("another phone enters:", first)
        self.met["entered twice"] += 1
        elsewhere = Phones(self.phones.table, [other_phone] * 4)
        assert elsewhere.enter(first)
        elsewhere.name_cards_if_asked(first.seat, first.cards)
        self.phones.go_online(first.seat)
        self._expect_entered(self.entered + 1)
        self._expect_named(first, behind)
        if behind:
            self.phones.tap(first.seat, "Drop")

    def _answer_what_is_asked(self, moves, taps):
        phones, start = self.phones, self.entered
        for at, (move, tap) in enumerate(zip(moves, taps, strict=True)):
            behind = moves[at + 1 :]
            if move.type == "draw" and move.cards:
                self.met["face-up draw, with taps behind"] += bool(behind)
                self._expect_entered(start + at)
                assert phones.still_waiting(move.seat) == [each.seat for each in moves[at:]]
                phones.name_cards_if_asked(move.seat, move.cards)
            elif tap != move:
                self.met["wrong sum, with taps behind"] += bool(behind)
                self._expect_entered(start + at)
                self._expect_named(move, behind)
                if phones.view()["recent"][0]["kind"] == "miss":  # and not a card that isn't held
                    phones.undo(move.seat)
                self._enter_rightly(move)
                if behind and self._happens(0.3):
                    phones.tap(move.seat, "Drop")
                    self._expect_entered(start + at + 1)
                    return
                if behind:
                    phones.tap(move.seat, "Send")
        self._expect_entered(start + len(moves))

    def _expect_named(self, refused, behind):
        said = self.phones.refusal(refused.seat)
        assert said.startswith("Didn't count") and f"for {NAMES[refused.seat]}." in said, said
        assert self.phones.still_waiting(refused.seat) == [move.seat for move in behind]
