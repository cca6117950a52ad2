"""The draft of The Cards We're Dealt, its warnings and its audit."""

import random

import pytest

from tests.games.cards_were_dealt.test_characters import KEEPS
from tests.games.playing import Round, drafting, each, foul, revealed

GAME = "cards-were-dealt"


@pytest.mark.parametrize(
    ("players", "jokers", "picks"),
    [(2, None, 25), (3, None, 16), (4, None, 12), (5, None, 9), (2, 2, 26), (3, 2, 17)],
)
def test_share_of_picks(api, players, jokers, picks):
    view = api.table(GAME, players, jokers=jokers).view()
    assert (view["picks"], view["rules"]["jokers"]) == (picks, jokers or int(players == 5))


def test_fouls_of_a_character(api):
    table = api.table(GAME, 5)
    sentence = "A character is an ace, jack, queen, king or joker, not an 8. Enter it again."
    assert foul(table, "character", seat=0, card="8") == ("not_a_character", False, sentence)
    for seat in range(4):
        table.act("character", seat=seat, card="Q")
    sentence = "Ana is already Queen Boss. Undo or fix that entry to change it."
    assert foul(table, "character", seat=0, card="8") == ("already_set", False, sentence)
    sentence = "That makes five queens, and the deck has only four."
    assert foul(table, "character", seat=4, card="Q") == ("too_many_copies", True, sentence)
    assert foul(api.table(GAME), "character", seat=0, card="Joker")[2] == "This deck has no joker."


def test_no_character(api):
    table = api.table(GAME)
    expected = ("no_character", False, "Ana has no character yet. Enter the character card first.")
    assert foul(table, "pick", seat=0, cards="7") == foul(table, "done", seat=0) == expected


@pytest.mark.parametrize(
    ("cards", "pile", "code", "sentence"),
    [
        (
            "2 3 4 5 " * 3 + "6",
            None,
            "too_many_picks",
            "That makes 13 picks for Ana, and there are only 12 to make.",
        ),
        ("8 8 8 8 8", None, "too_many_copies", "That makes five 8s, and the deck has only four."),
        ("K K K", None, "too_many_copies", "That makes five kings, and the deck has only four."),
        (
            "2 J",
            "hand",
            "not_allowed",
            "Queen Boss keeps even cards, so the jack (worth 11) goes to the discards.",
        ),
        (
            "7 2",
            "discards",
            "could_keep",
            "Queen Boss keeps even cards, so the 2 belongs in the hand.",
        ),
    ],
)
def test_each_foul_of_a_pick(api, cards, pile, code, sentence):
    table = drafting(api, "Q K K A")
    assert foul(table, "pick", seat=0, cards=cards, pile=pile) == (code, True, sentence)
    player = table.act("pick", seat=0, cards=cards, pile=pile, overrule=True)["players"][0]
    assert (len(player[pile]) if pile else player["picked"]) == len(cards.split())


def test_done_early_is_wrong_count_and_later_picks_are_too_many(api):
    table = drafting(api, "Q K K A")
    sentence = "Ana has made 0 of 12 picks. Are some still to go in?"
    assert foul(table, "done", seat=0) == ("wrong_count", True, sentence)
    table.act("done", seat=0, overrule=True)
    codes = foul(table, "pick", seat=0, cards="K K K", pile="hand")[0]
    assert codes == "too_many_picks too_many_copies not_allowed"


def test_a_fifth_copy_across_seats_is_only_a_warning_at_the_reveal(api):
    table = drafting(api, "Q K")
    table.act("pick", seat=0, cards="8 8 8")
    assert table.act("pick", seat=1, cards="8 8")["warnings"] == []
    public = table.view(token="")
    assert (each(public, "picked"), each(public, "score")) == ([3, 2], [None, None])
    assert each(public, "hand") == each(public, "discards") == [None, None]
    table.act("done", seat=0, overrule=True)
    table.act("done", seat=1, overrule=True)
    public = table.view(token="")
    assert public["warnings"] == [
        {
            "code": "too_many_copies",
            "card": "8",
            "holders": [
                {"seat": 0, "place": "hand", "count": 3},
                {"seat": 1, "place": "hand", "count": 2},
            ],
            "short": [],
            "summary": "The table shows five 8s, and the deck has only four.",
            "message": "The table shows five 8s, and the deck has only four. "
            "Look at Ana's hand (three) and Ben's hand (two).",
        }
    ]
    assert each(public, "score") == [24, 16]


def test_leftovers_dealt_has_no_share_and_warns_of_a_wrong_total(api):
    view = revealed(api, "Q 2", "K 8", "A 3", leftovers="dealt", jokers=1).view()
    message = "The piles hold 3 cards, and there should be 50."
    assert (view["picks"], view["warnings"]) == (
        None,
        [{"code": "wrong_count", "message": message}],
    )


def test_set_a_pile_in_the_draft(api):
    table = drafting(api, "Q K")
    table.act("pick", seat=0, cards="2 3")
    player = table.act("set", seat=0, pile="hand", cards="4 6")["players"][0]
    assert (player["hand"], player["discards"], player["picked"]) == (["4", "6"], ["3"], 3)


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        *((1, {}), (6, {}), (4, {"jokers": 3}), (4, {"jokers": -1}), (4, {"decks": 1})),
        *((4, {"values": values}) for values in ({"7": 1}, {"A": -1}, {"Joker": 101})),
        *((4, {key: "maybe"}) for key in ("power_order", "king_shield", "steals", "leftovers")),
        *((4, {key: "yes"}) for key in ("character_scores", "audit")),
    ],
    ids=str,
)
def test_impossible_settings_are_refused(api, players, rules):
    body = {"game": GAME, "players": list("ABCDEF"[:players]), "rules": rules}
    assert api.post("/api/tables", body).error == (400, "bad_rules")


def pass_packets(game, chance):
    """Deal real packets and pass them left, cheating at times. Gives each cheat and its packet."""
    players = len(game.names)
    stacks = [
        [*"AJQK"] * 4 + ["Joker"] * game.rules.jokers,
        [str(number) for number in range(2, 11)] * 4,
    ]
    packets = [[] for _ in range(players)]
    for stack in stacks:
        chance.shuffle(stack)
        over = len(stack) % players if game.rules.leftovers == "aside" else 0
        for at, card in enumerate(stack[over:]):
            packets[at % players].append(card)
    characters = [packet.pop(0) for packet in packets]
    for seat, card in enumerate(characters):
        game.act("character", seat=seat, card=card)
    cheats, pick = {}, 0
    while any(packets):
        packets, pick = [packets[-1], *packets[:-1]], pick + 1
        for seat, packet in enumerate(packets):
            keepable = [card for card in packet if card in KEEPS[characters[seat]].split()]
            if not packet:
                continue
            card = chance.choice(keepable if keepable and chance.random() < 0.8 else packet)
            if keepable and card not in keepable:
                cheats[seat, pick] = sorted(packet)
            packet.remove(card)
            game.act("pick", seat=seat, cards=card)
    for seat in range(players) if game.rules.leftovers == "dealt" else ():
        game.act("done", seat=seat)
    return cheats


@pytest.mark.parametrize("leftovers", ["aside", "dealt"])
@pytest.mark.parametrize("jokers", [0, 1, 2])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_audit_agrees_with_real_packets(players, jokers, leftovers):
    both_uneven = leftovers == "dealt" and (16 + jokers) % players and 36 % players
    caught = 0
    for seed in range(8):
        game = Round(GAME, players, audit=True, jokers=jokers, leftovers=leftovers)
        cheats = pass_packets(game, random.Random(seed))
        warnings = game.view()["warnings"]
        assert {warning["code"] for warning in warnings} <= {"unforced_discard"}
        found = {(w["seat"], w["pick"]): sorted(w["packet"]) for w in warnings}
        assert found.keys() <= cheats.keys() if both_uneven else found == cheats
        caught += len(found)
    assert caught


def test_audit_is_off_by_default_and_changes_no_score(api):
    plain, audited = (revealed(api, "Q 3 2", "K 8 4", audit=on).view() for on in (False, True))
    assert (plain["warnings"], each(plain, "score")) == ([], each(audited, "score"))
    messages = [warning["message"] for warning in audited["warnings"]]
    assert messages == ["At pick 1, Ana discarded a 3 but could have kept a 4."]
