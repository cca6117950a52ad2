"""Every character against every card, with the answers written out from the rule sheet."""

import pytest

from tests.games.playing import Round

EVERY = "A 2 3 4 5 6 7 8 9 10 J Q K Joker"
KEEPS = {
    "Q": "2 4 6 8 10 Q Joker",
    "K": "7 8 9 10 J Q K",
    "J": "A 2 3 4 5 6 7 Joker",
    "A": "A 3 5 7 9 10 J K",
    "Joker": "A 2 3 4 5 Joker",
}
TAKES = {
    "Q": {"hand": EVERY, "discards": ""},
    "K": {"hand": "A 2 3 4 5 6 7 Joker", "discards": "A 2 3 4 5 6 7 Joker"},
    "J": {"hand": "", "discards": "8 9 10 J Q K"},
    "A": {"hand": EVERY, "discards": EVERY},
    "Joker": {"hand": "", "discards": EVERY},
}


def draft(character, victim="J", **rules):
    game = Round("cards-were-dealt", 2, jokers=2, power_order="seats", **rules)
    game.act("character", seat=1, card=character)
    game.act("character", seat=0, card=victim)
    return game


def powers(character, victim):
    """Seat 1 is on turn, and each of seat 0's piles holds every card."""
    game = draft(character, victim, leftovers="dealt")
    for pile in ("hand", "discards"):
        game.act("set", seat=0, pile=pile, cards=EVERY)
    game.act("done", seat=0)
    game.act("done", seat=1)
    return game


@pytest.mark.parametrize("character", KEEPS)
def test_draft_limit(character):
    game = draft(character)
    for card in EVERY.split():
        expected = (
            ([], ["could_keep"]) if card in KEEPS[character].split() else (["not_allowed"], [])
        )
        found = (game.fouls("pick", seat=1, cards=card, pile=p) for p in ("hand", "discards"))
        assert tuple(found) == expected, card
    game.act("pick", seat=1, cards=EVERY)
    player = game.view()["players"][1]
    assert set(player["hand"]) == set(KEEPS[character].split())
    assert set(player["discards"]) == set(EVERY.split()) - set(player["hand"])


def test_limits_go_by_the_values_in_force():
    game = draft("Q", values={"J": 10, "Q": 11, "Joker": 25})
    game.act("pick", seat=1, cards="J Q Joker")
    player = game.view()["players"][1]
    assert (player["hand"], player["score"]) == (["J"], 10)


@pytest.mark.parametrize("character", TAKES)
@pytest.mark.parametrize("victim", TAKES)
def test_power(character, victim):
    game, lit = powers(character, victim), set()
    for card in EVERY.split():
        move = {"seat": 1, "from": 0, "card": card}
        for pile, cards in TAKES[character].items():
            legal = card in cards.split() and (character, victim) != ("Q", "K")
            assert (game.fouls("steal", pile=pile, **move) == []) == legal, (card, pile)
            lit |= {(pile, card)} if legal else set()
        assert game.fouls("remove", **move) == ([] if character == "Q" else ["no_such_power"])
    assert {(u["pile"], u["card"]) for u in game.view()["legal"] if u["type"] == "steal"} == lit


@pytest.mark.parametrize(("character", "uses"), [("K", 2), ("J", 2), ("A", 1), ("Joker", 1)])
def test_turn_ends_when_the_power_is_spent(character, uses):
    game = powers(character, "A")
    for card in TAKES[character]["discards"].split()[:uses]:
        assert game.state.turn == 1
        game.act("steal", seat=1, pile="discards", card=card, **{"from": 0})
    assert (game.state.turn, game.view()["skipped"]) == (0, [])
