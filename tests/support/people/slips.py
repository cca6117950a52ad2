"""People who enter a real round carelessly, notice a little later, and mend it.

Whichever way of mending they choose must by itself bring the referee back to the real table.
Each step is printed, so a failure comes with its story.
"""

from dataclasses import dataclass, field, replace

from tests.support.people.real_tables import COLOURED, RANKS, SEATS, CardsWereDealt, Move

SLIPS = {
    "deal": ["wrong card"],
    "discard": ["wrong card", "wrong player", "forgotten", "twice"],
    "draw": ["wrong card", "wrong player", "forgotten", "twice"],
    "pick": ["wrong card", "wrong player", "forgotten", "twice"],
    "steal": ["wrong card", "forgotten"],
    "remove": ["wrong card", "forgotten"],
    "pass": ["forgotten"],
}
# How often a move goes wrong. A draft is long, and its last picks matter most.
CARELESSNESS = 0.45
CARELESSNESS_IN_EARLY_PICKS = 0.07
TROUBLE = 0.06


@dataclass
class Slip:
    kind: str
    move: Move  # what really happened
    noticed_after: int  # this many more moves
    entry: int | None = None  # the wrong one, in the history
    entered: list[Move] = field(default_factory=list)  # the wrong entry and all since
    later: list[Move] = field(default_factory=list)  # the real moves since


class CarelessPlayers:
    def __init__(self, real, phones, chance):
        self.real, self.phones, self.chance = real, phones, chance
        self.truth = None
        self.slip = None
        self.wrong_character = None  # lingers, so that other slips are mended on top of it
        self.lost_count = False  # after "The table is right", the discards aren't known
        self.mended = []

    def play(self):
        for move, state in zip(self.real.moves, self.real.states, strict=True):
            self._meet_trouble()
            self._mend_what_is_noticed(move)
            self._enter_carelessly(move)
            self.truth = state
            self._check()
        self._mend_everything()
        self.phones.show_totals(self.real.totals)

    def _meet_trouble(self):
        if self.chance.random() < TROUBLE:
            print("a phone reloads")
            self.phones.reload(self.chance.choice(SEATS))
        if self.chance.random() < TROUBLE:
            print("the next tap is made offline")
            self.phones.drops_next_tap = True

    # Entering

    def _enter_carelessly(self, move):
        if self.slip:
            self._enter_despite_slip(move)
        elif not self._make_slip(move):
            self._enter_rightly(move)

    def _enter_rightly(self, move):
        may_be_questioned = self.lost_count or self.wrong_character is not None
        accepted = self._enter(move, overrule=may_be_questioned)
        assert accepted, f"no way to enter {move}: {self.phones.refusal(move.seat)}"

    def _enter(self, move, overrule=True, offer=None):
        """Whether the move went in."""
        phones, seat = self.phones, move.seat
        print("enter:", move)
        if not phones.enter(move):
            return False
        if offer and phones.answer(seat, offer):
            phones.name_cards_if_asked(seat, self.slip.move.cards)
        phones.name_cards_if_asked(seat, move.cards)
        while refusal := phones.refusal(seat):
            print("  refused:", refusal)
            if not (overrule and phones.answer(seat, "^Overrule")):
                return False
            phones.name_cards_if_asked(seat, move.cards)
        return True

    def _enter_despite_slip(self, move):
        slip = self.slip
        follows_forgotten_draw = (slip.kind, slip.move.type, slip.later) == (
            "forgotten",
            "draw",
            [],
        )
        if follows_forgotten_draw and move.type != "end":
            assert self._enter(move, overrule=self.lost_count, offer=r"^Did \w+ draw")
            self.mended.append(("forgotten", "offer"))
            self.slip = None
        elif self._enter(move):
            slip.entered.append(move)
            slip.later.append(move)
        else:
            self._mend_everything()
            self._enter_rightly(move)

    def _make_slip(self, move):
        """Whether the move has been dealt with, wrongly."""
        if move.type == "character":
            return self._mistake_character(move)
        chance_of_slip = CARELESSNESS_IN_EARLY_PICKS if self._is_early_pick(move) else CARELESSNESS
        if move.type not in SLIPS or self.chance.random() > chance_of_slip:
            return False
        slip = Slip(self.chance.choice(SLIPS[move.type]), move, self.chance.randrange(4))
        wrong = self._wrong_version(slip)
        if not wrong:
            return False
        print("slip:", slip.kind, "in", move)
        if slip.kind == "forgotten":
            self.slip = slip
            return True
        if slip.kind == "twice":
            self._enter_rightly(move)
        if self._enter(wrong):
            slip.entry = self.phones.view()["version"]
            slip.entered.append(wrong)
            self.slip = slip
        return self.slip is not None or slip.kind == "twice"

    def _is_early_pick(self, move):
        if move.type != "pick":
            return False
        player = self.truth["players"][move.seat]
        return len(player["hand"] + player["discards"]) < CardsWereDealt.PICKS - 1

    def _mistake_character(self, move):
        if self.wrong_character or self.chance.random() > CARELESSNESS:
            return False
        print("slip: wrong character")
        others = [card for card in CardsWereDealt.CHARACTERS if card not in move.cards]
        assert self._enter(replace(move, cards=[self.chance.choice(others)]))
        entry = self.phones.view()["version"]
        self.wrong_character = Slip("wrong character", move, self.chance.randrange(70), entry)
        return True

    def _wrong_version(self, slip):
        move = slip.move
        if slip.kind in ("twice", "forgotten"):
            return move
        if slip.kind == "wrong player":
            return replace(move, seat=self.chance.choice([n for n in SEATS if n != move.seat]))
        others = [card for card in self._cards_in_reach(move) if card not in move.cards]
        if not (move.cards and others):
            return None
        return replace(move, cards=[*move.cards[:-1], self.chance.choice(others)])

    def _cards_in_reach(self, move):
        if move.pile:
            return self.truth["players"][move.source][move.pile]
        if move.type == "discard":
            return self.truth["players"][move.seat]["hand"] or COLOURED
        return RANKS if move.type == "pick" else COLOURED

    # Mending

    def _mend_what_is_noticed(self, next_move):
        character = self.wrong_character
        if character:
            character.noticed_after -= 1
        decides_powers = next_move.type not in ("character", "pick")
        if character and (decides_powers or character.noticed_after < 0):
            self._mend_everything()
        elif self.slip and len(self.slip.later) >= self.slip.noticed_after:
            self._mend_slip()

    def _mend_everything(self):
        if self.slip:
            self._mend_slip()
        if slip := self.wrong_character:
            print("mend: the character")
            self.wrong_character = None
            self._fix(slip)
            self.mended.append((slip.kind, "fix"))
            self._check()

    def _mend_slip(self):
        slip, self.slip = self.slip, None
        ways = {"undo": self._undo}
        if slip.entry:
            ways["fix"] = self._fix
        if self._can_set_table(slip):
            ways["set"] = self._set_table
        way = self.chance.choice(list(ways))
        print(f"mend: {slip.kind}, by {way}")
        ways[way](slip)
        self.mended.append((slip.kind, way))
        self._check()

    def _undo(self, slip):
        for move in reversed(slip.entered):
            self.phones.undo(move.seat)
        if slip.kind != "twice":
            self._enter_rightly(slip.move)
        for move in slip.later:
            self._enter_rightly(move)

    def _fix(self, slip):
        seat = (slip.entered or [slip.move])[0].seat
        if slip.kind == "twice":
            self.phones.fix(slip.entry, seat, None)
        elif (slip.kind, slip.move.type) == ("wrong player", "pick"):
            self.phones.fix(slip.entry, seat, None)  # picks are secret, so each mends their own
            self._enter_rightly(slip.move)
        else:
            self.phones.fix(slip.entry, seat, slip.move)

    def _can_set_table(self, slip):
        """The sheet sets cards and the turn, but not how much of a power has been used."""
        view = self.phones.view()
        if self.real.game == "zero-out":
            return view["phase"] == self.truth["phase"] == "play"
        is_same_moment = (view["phase"], view["turn"]) == (self.truth["phase"], self.truth["turn"])
        return view["phase"] == "draft" or (is_same_moment and slip.kind == "wrong card")

    def _set_table(self, _):
        if self.real.game == "zero-out":
            self.lost_count = True
            table, players = self._differences()
            for player in players.values():
                if "hand" in player:
                    player.pop("cards", None)
            self.phones.set_table(self.chance.choice(SEATS), table, players)
            return
        for seat in SEATS:
            piles = self._differences()[1].get(seat, {})
            piles.pop("character", None)
            if piles:
                self.phones.set_table(seat, {}, {seat: piles})

    # Comparing

    def _check(self):
        if not (self.slip or self.wrong_character):
            assert self._differences() == ({}, {}), self.phones.view()

    def _differences(self):
        """The real values that the referee has wrong: of the table, and of each seat."""
        view = self.phones.view()
        table = {key: real for key, real in self.truth.items() if key != "players"}
        players = {}
        for seat, real in enumerate(self.truth["players"]):
            is_secret = view["phase"] == "draft" and seat not in view["you"]["seats"]
            own_view = self.phones.view(seat) if is_secret else view
            if wrong := _unlike(real, own_view["players"][seat]):
                players[seat] = wrong
        return _unlike(table, view), players


def _unlike(real, shown):
    def comparable(value):
        return sorted(value) if isinstance(value, list) else value

    return {key: value for key, value in real.items() if comparable(shown[key]) != value}
