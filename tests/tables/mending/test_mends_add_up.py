"""Whole matches in which several slips linger, and are mended in any way, order and round.

The referee must end on the real table's podium. MATCH_SEEDS=1000 plays that many of each game.
"""

import os
import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from operator import add

import pytest

from tests.games.playing import each
from tests.support.api import NAMES
from tests.support.people.real_tables import RANKS, CardsWereDealt, ZeroOut, from_the_left_of
from tests.tables.scenes import DEALT, buttons, imported, in_play, unload

LEAST_MATCHES = int(os.environ.get("MATCH_SEEDS", 20))
WHEN = ["at the scores", "after Next round", "once the next round has begun"]
OTHER_PILE = {"hand": "discards", "discards": "hand"}


def as_action(move, **changes):
    action = {"type": move.type, "seat": move.seat}
    if move.type in ("pick", "discard"):
        action["cards"] = move.cards
    elif move.type == "deal":
        action["top"] = move.cards[0]
    elif move.cards:
        action["card"] = move.cards[0]
    if move.pile:
        action |= {"from": move.source, "pile": move.pile}
    return action | changes


def send(table, action):
    answer = table.post("/actions", action | {"overrule": True})
    print(action, answer.status, answer.json.get("version") or answer.json["message"])
    return answer


@dataclass
class Slip:
    entry: int
    real: dict  # the action
    entered: dict
    steals: list = field(default_factory=list)  # of the card that was entered wrongly


class Match:
    """Real rounds, each entered with slips that are mended only once it is scored."""

    def __init__(self, api, chance):
        self.chance, self.ways = chance, Counter()
        self.totals, self.dealer, self.rounds = [0] * 4, 0, []
        for _ in range(3):
            self.rounds.append(self.real_round())
            self.dealer = self.next_dealer(self.rounds[-1])
        # The second round only just reaches the limit, so a slip can decide whether it does.
        first, second, _ = self.rounds
        final = list(map(add, first.totals, second.totals))
        self.play_to, self.winner = max(final), final.index(max(final))
        self.table = api.table(first.game, 4, play_to=self.play_to, **first.rules)

    def play(self):
        self.dealer, entered = 0, 0
        for real, following in pairwise(self.rounds):
            slips = self.enter(real.moves[entered:])
            self.totals = list(map(add, self.totals, real.totals))
            self.dealer = self.next_dealer(real)
            entered = self.play_on(following, self.chance.choices(WHEN, [1, 1, 2])[0])
            for slip in self.chance.sample(slips, len(slips)):
                self.mend(slip)
            view = self.table.view()
            if max(self.totals) >= self.play_to:
                return self.end(view)
            assert (view["podium"], view["limit_reached"]) == (None, False)
            if view["phase"] == "scored":
                view = self.table.act("next")
            assert (each(view, "total"), view["dealer"]) == (self.totals, self.dealer)
        raise AssertionError("the second round must end the match")

    def play_on(self, real, when):
        """How many of the next round's moves are entered before the slips are noticed."""
        if when == WHEN[0] or self.table.view()["podium"]:
            return 0
        view = self.table.act("next")
        if when == WHEN[1] or view["dealer"] != self.dealer:
            return 0
        assert send(self.table, as_action(real.moves[0])).status == 200
        return 1

    def end(self, view):
        self.ways["offered the end" if view["limit_reached"] else "ended by itself"] += 1
        view = self.table.act("finish") if view["limit_reached"] else view
        assert {place["id"]: place["total"] for place in view["podium"]} == dict(
            enumerate(self.totals)
        )

    def fix(self, slip):
        """History → Fix, taking up the offer to change the later moves that name that card."""
        correction = {"type": "correct", "entry": slip.entry, "action": slip.real}
        also = send(self.table, correction | {"preview": True}).json.get("also", [])
        self.ways["fix with later moves" if also else "fix"] += 1
        return send(self.table, correction | {"also": also})


class ZeroOutMatch(Match):
    """The slip is the one that changes who wins: a move goes to the wrong player."""

    def real_round(self):
        return ZeroOut(self.chance, "regular", self.dealer, hand_size=3).play()

    def next_dealer(self, real):
        return next(seat for seat in from_the_left_of(self.dealer) if real.totals[seat])

    def enter(self, moves):
        slips = []
        for move in moves:
            action = as_action(move)
            wrong = action | {"seat": (move.seat + 1) % 4}
            may_slip = move.type in ("discard", "draw") and move is not moves[-1] and not slips
            is_careless = may_slip and self.chance.random() < 0.3
            if is_careless and (answer := send(self.table, wrong)).status == 200:
                if answer.json["phase"] == "play":
                    slips.append(Slip(answer.json["version"], action, wrong))
                    continue
                self.table.act("undo")
            answer = send(self.table, action)
            if answer.status != 200 or (answer.json["phase"] == "scored") != (move is moves[-1]):
                # The counts are too far off to go on, so the table looks for the slips now.
                if answer.status == 200:
                    self.table.act("undo")
                while slips:
                    self.mend(slips.pop())
                assert send(self.table, action).status == 200
        return slips

    def mend(self, slip):
        assert self.fix(slip).status == 200


class DealtMatch(Match):
    """Picks and a character are entered as other cards, and may be stolen as those."""

    def real_round(self):
        return CardsWereDealt(self.chance, self.dealer).play()

    def next_dealer(self, real):
        return (self.dealer + 1) % 4

    def enter(self, moves):
        misread, slips = self.plan(moves), []
        for move in moves:
            action = as_action(move)
            if id(move) in misread:
                card = misread[id(move)]
                wrong = action | ({"cards": [card]} if move.type == "pick" else {"card": card})
                slips.append(Slip(send(self.table, wrong).json["version"], action, wrong))
            elif move.type in ("character", "pick"):
                assert send(self.table, action).status == 200
            elif not self.use_power(action, slips):
                while slips:  # the screen has no way to enter it, so the slips come out now
                    self.mend(slips.pop(self.chance.randrange(len(slips))))
                assert send(self.table, action).status == 200
        while slips and self.table.view()["phase"] != "scored":
            self.mend(slips.pop())
        return slips

    def plan(self, moves):
        """So that each slip has one explanation, the wrong rank is none that could be meant."""
        ranks, misread = self.chance.sample(RANKS[1:10], 9), {}
        taken = [(move.source, move.cards[0]) for move in moves if move.pile]
        for _ in range(self.chance.randint(1, 3)):
            rank = ranks.pop()
            picks = [move for move in moves if move.type == "pick" and move.cards == [rank]]
            telling = [m for m in picks if (m.seat, rank) in taken or m.seat == self.winner]
            pick = self.chance.choice(telling or picks)
            seen = {m.cards[0] for m in moves if m.cards and (m.pile or m.seat == pick.seat)}
            if others := [other for other in ranks if other not in seen]:
                misread[id(pick)] = others[0]
                ranks.remove(others[0])
        aces = [move for move in moves if (move.type, move.cards) == ("character", ["A"])]
        if aces and self.chance.random() < 0.7:
            misread[id(aces[0])] = "Q"  # a Queen Boss can do all that the Ace does, if overruled
        return misread

    def use_power(self, action, slips):
        """The card is tapped where the screen has it, under the name that it has there."""
        tries = [(action, None)]
        if action["type"] == "steal":
            tries.append((action | {"pile": OTHER_PILE[action["pile"]]}, None))
        if "card" in action:
            for slip in slips:
                if (slip.real["seat"], slip.real.get("cards")) == (
                    action["from"],
                    [action["card"]],
                ):
                    card = slip.entered["cards"][0]
                    tries += [(each | {"card": card}, slip) for each, _ in tries]
        has_wrong_character = any(
            "card" in s.real and s.real["seat"] == action.get("from") for s in slips
        )
        for tried, slip in tries:
            is_explained = tried == action or (slip is not None) != has_wrong_character
            if (
                is_explained
                and not (slip and slip.steals)
                and send(self.table, tried).status == 200
            ):
                if slip:
                    slip.steals.append(action)
                return True
        return False

    def mend(self, slip):
        view = self.table.view()
        ways = [self.fix]
        if view["warnings"]:
            ways += [self.tap_the_warning] * 2
        answer = self.chance.choice(ways)(slip)
        assert answer.status == 200, answer.text

    def tap_the_warning(self, slip):
        said = {"A": "an ace", "8": "an 8", "Q": "queen"}
        if "card" in slip.real:
            label = f"{NAMES[slip.real['seat']]}'s character"
            offered = buttons(self.table, "Where is the queen that is really an ace?")
        else:
            [wrong], [real] = slip.entered["cards"], slip.real["cards"]
            question = f"Where is the {wrong} that is really {said.get(real, f'a {real}')}?"
            offered = buttons(self.table, question)
            # A person tells the copies apart by looking at them. Here the entry does.
            label = next((k for k, sent in offered.items() if sent["entry"] == slip.entry), None)
        if label not in offered or len(offered[label]["also"]) < len(slip.steals):
            return self.fix(slip)
        self.ways[f"warning about a {slip.real['type']}"] += 1
        self.ways["warning about a stolen card"] += bool(slip.steals)
        return send(self.table, offered[label])


ENDINGS = {"offered the end", "ended by itself"}
WARNINGS = {f"warning about a {what}" for what in ("pick", "character", "stolen card")}


@pytest.mark.parametrize(
    ("kind", "expected_ways"),
    [(ZeroOutMatch, {"fix"}), (DealtMatch, {"fix", "fix with later moves", *WARNINGS})],
    ids=["zero-out", DEALT],
)
def test_every_match_ends_on_the_real_podium(api, service, kind, expected_ways):
    ways, wanted = Counter(), expected_ways | ENDINGS
    for seed in range(LEAST_MATCHES + 100):
        if seed >= LEAST_MATCHES and wanted <= set(ways):
            break
        print("seed", seed)
        match = kind(api, random.Random(seed))
        table = match.table
        match.play()
        ways += match.ways
        view = table.view()
        unload(service)
        assert in_play(table.view()) == in_play(view)
        assert in_play(imported(api, table.get("/record").json).view()) == in_play(view)
    assert wanted <= set(ways), "these matches no longer try every way of mending"


def test_a_steal_outlasts_a_correction_that_leaves_its_player_no_legal_use(api):
    """Here a pick is mended before the character of its seat, and the next player is skipped."""
    DealtMatch(api, random.Random(446)).play()
