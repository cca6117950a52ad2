"""Short ways to set up a position and to ask what the referee makes of a move."""

from referee.cards import RANKS
from referee.games import GAMES
from referee.games.settings import read_rules
from referee.schema.fields import Fields
from tests.support.api import NAMES

HANDS = ["Kb Kb Qb Qb Jb", "9b 4r 5b 2b 2r"]  # on a black 5, only the second can discard


def dealt(api, players=3, top="5b", **rules):
    """Zero Out, with seat 1 to play."""
    return api.table("zero-out", players, **rules).deal(top)


def face_up(api, hands=HANDS, top="5b", **rules):
    return api.table("zero-out", len(hands), version="face_up", **rules).deal(top=top, hands=hands)


def drafting(api, characters, dealer=0, **rules):
    cards = characters.split()
    return api.table("cards-were-dealt", len(cards), dealer, **rules).become(cards)


def revealed(api, *seats, **rules):
    """Each seat is its character and then its picks, such as "Q 2 4 7"."""
    table = drafting(api, " ".join(seat.split()[0] for seat in seats), **rules)
    for seat, cards in enumerate(seats):
        if picks := cards.split()[1:]:
            table.act("pick", seat=seat, cards=picks)
        table.act("done", seat=seat, overrule=True)
    return table


def all_but(character):
    return [rank for rank in RANKS if rank != character]


def whole_deck(api, entered="Q K J A", real="Q K J A", slips=None, **rules):
    """A whole draft, in which each seat has one suit. `{1: {"6": "9"}}` enters Ben's 6 as a 9."""
    table = drafting(api, entered, **rules)
    for seat, character in enumerate(real.split()):
        misread = (slips or {}).get(seat, {})
        table.act("pick", seat=seat, cards=[misread.get(card, card) for card in all_but(character)])
    return table


def each(view, key):
    return [player[key] for player in view["players"]]


def foul(table, kind, **fields):
    """The codes, whether they can be overruled, and the first sentence. Nothing may change."""
    before, answer = table.view(), table.send(kind, **fields)
    assert answer.status == 422, answer.text
    after, body = table.view(), answer.json
    for key in ("phase", "turn", "top", "draw_pile", "players"):
        assert after.get(key) == before.get(key)
    assert body["error"] == body["fouls"][0]["error"]
    return (
        " ".join(found["error"] for found in body["fouls"]),
        body["can_overrule"],
        body["message"],
    )


class Round:
    """The rules alone, for tests that need thousands of rulings."""

    def __init__(self, key, players, **chosen):
        self.game, self.names = GAMES[key], NAMES[:players]
        self.rules = self.game.settle(read_rules(self.game.rules_type, chosen), players)
        self.state = self.game.start(self.rules, players, 0)

    def judge(self, kind, **fields):
        action = self.game.read(self.state, kind, Fields(fields))
        return self.game.judge(self.state, action, self.names)

    def fouls(self, kind, **fields):
        return [found.code for found in self.judge(kind, **fields).fouls]

    def act(self, kind, **fields):
        ruling = self.judge(kind, **fields)
        assert not (ruling.fouls or ruling.need), ruling
        self.state = self.game.play(self.state, ruling.facts)

    def view(self):
        return self.game.view(self.state, frozenset(range(len(self.names))), self.names)
