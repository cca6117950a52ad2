"""Forgotten draws, and making the referee match the real table."""

from tests.games.playing import dealt, each, face_up, foul


def test_a_later_seats_discard_offers_the_forgotten_draws(api):
    table = dealt(api, players=4)
    offer = table.send("discard", seat=3, cards="5b").json["offers"][0]
    assert offer == {"label": "Did Ben and Cy draw? Yes", "change": {"forgot": 2}}
    view = table.act("discard", seat=3, cards="5b", forgot=2)
    assert (each(view, "cards"), view["draw_pile"], view["turn"]) == ([5, 6, 6, 4], 29, 0)
    assert each(table.act("undo"), "cards") == [5, 5, 5, 5]


def test_too_many_cards_offers_a_forgotten_lap(api):
    table, move = dealt(api), {"seat": 1, "cards": "9b 4r 2b 2r 3b 3r"}
    (offer,) = table.send("discard", **move).json["offers"]
    view = table.act("discard", **move, **offer["change"])
    assert (each(view, "cards"), view["winners"]) == ([6, 0, 6], [1])


def test_face_up_forgotten_draws_need_exactly_their_cards(api):
    table, move = face_up(api), {"seat": 0, "cards": "Kb 8r"}
    for drawn in (None, "7r 8r", "7r 8r 6r 6b"):
        need = table.send("discard", **move, forgot=3, drawn=drawn).json["need"]
        assert (need["field"], need["count"]) == ("drawn", 3)
    assert table.send("discard", **move, drawn="8r").error == (400, "bad_request")
    assert foul(table, "discard", **move, forgot=3, drawn="Kb 8r 6r")[0] == "too_many_copies"
    view = table.act("discard", **move, forgot=3, drawn="7r 8r 6r")
    assert each(view, "hand") == [
        ["Jb", "Qb", "Qb", "Kb"],
        ["2b", "5b", "9b", "2r", "4r", "6r", "7r"],
    ]


def test_a_lap_keeps_the_turn(api):
    view = dealt(api).act("lap")
    assert (each(view, "cards"), view["turn"], view["draw_pile"]) == ([6, 6, 6], 1, 33)


def test_a_lap_on_the_win_screen_takes_the_win_back(api):
    table = dealt(api)
    table.act("discard", seat=1, cards="5b 2b 2r 3b 3r")
    view = table.act("lap")
    assert (view["phase"], view["turn"], view["winners"]) == ("play", 2, [])
    assert (each(view, "cards"), each(view, "total")) == ([6, 1, 6], [0, 0, 0])


def test_set_a_count_the_top_card_the_draw_pile_or_the_turn(api):
    table = dealt(api)
    assert table.act("set", seat=0, count=8)["draw_pile"] == 33
    assert table.act("set", top="Qr")["target"] == -12
    assert table.act("set", draw_pile=20)["draw_pile"] == 20
    assert table.act("set", turn=0)["turn"] == 0
    assert table.act("set", seat=2, count=0)["winners"] == [2]
    assert table.send("set").error == (400, "bad_request")


def test_set_a_face_up_hand(api):
    view = face_up(api).act("set", seat=0, hand="Ar 7b")
    assert (each(view, "hand")[0], view["draw_pile"]) == (["7b", "Ar"], 44)


def test_time_stays_called_when_a_count_is_mended(api):
    table = dealt(api)
    table.act("end")
    assert table.act("set", seat=1, count=7)["winners"] == [0, 2]


def test_hands_cannot_be_set_to_more_than_the_deck(api):
    table = dealt(api)
    assert foul(table, "set", seat=0, count=42)[:2] == ("too_many_cards", False)
    assert table.act("set", seat=0, count=41)["draw_pile"] == 0


def test_a_draw_pile_that_was_set_stays_when_a_hand_is_set(api):
    table = dealt(api, players=4)
    table.act("discard", seat=1, cards="5b")
    table.act("set", draw_pile=20)
    table.act("draw", seat=2)
    assert table.act("set", seat=1, count=5)["draw_pile"] == 19
    table.act("end")
    table.act("next")
    table.act("deal", top="5b")
    assert table.act("set", seat=1, count=6)["draw_pile"] == 30


def test_a_draw_pile_set_to_nothing_is_refilled_from_every_card_in_no_hand(api):
    table = dealt(api, players=4)
    assert table.act("set", draw_pile=0)["under_top"] == 31
    view = table.act("draw", seat=1)
    assert (each(view, "cards"), view["draw_pile"]) == ([5, 6, 5, 5], 30)
    assert view["recent"][0]["text"].startswith("The discards were reshuffled")


def test_a_draw_pile_that_passes_the_deck_is_a_foul_that_can_be_overruled(api):
    table = dealt(api, players=4)
    assert foul(table, "set", draw_pile=51) == (
        "too_many_cards",
        True,
        "A draw pile of 51, the 20 in hands and the top card make 72, and the whole deck has 52.",
    )
    assert foul(table, "set", draw_pile=32)[0] == "too_many_cards"
    table.act("set", draw_pile=31)
    assert foul(table, "set", seat=0, count=6)[:2] == ("too_many_cards", True)
    assert table.act("set", draw_pile=51, overrule=True)["draw_pile"] == 51
    assert table.act("set", seat=0, count=4)["draw_pile"] == 51


def test_the_page_offers_a_reshuffle_only_if_there_is_something_to_shuffle(api):
    table = dealt(api)
    table.act("set", draw_pile=0)
    assert "Reshuffle to draw" in table.page().text
    table.act("set", seat=0, count=41)
    assert "No card to draw" in table.page().text


def test_several_hands_are_set_in_one_entry(api):
    table = dealt(api)
    holdings = [{"seat": 0, "count": 2}, {"seat": 2, "count": 9}]
    view = table.act("set", holdings=holdings, top="Qr", turn=2)
    assert (each(view, "cards"), view["draw_pile"], view["turn"]) == ([2, 5, 9], 35, 2)
    assert "Ana holds 2 cards; Cy holds 9 cards; the top card" in view["recent"][0]["text"]
    assert each(table.act("undo"), "cards") == [5, 5, 5]
    assert table.send("set", holdings=holdings, seat=0, count=3).error == (400, "bad_request")
    assert table.send("set", holdings=[{"seat": 0}]).error == (400, "bad_request")
    hands = [{"seat": 0, "hand": "Ar"}, {"seat": 1, "hand": "2r 7b"}]
    assert each(face_up(api).act("set", holdings=hands), "hand") == [["Ar"], ["7b", "2r"]]


def test_every_card_with_too_many_copies_is_named(api):
    table = dealt(api, top="5b")
    table.act("discard", seat=1, cards="2r 2b 5b")
    codes, _, message = foul(table, "discard", seat=2, cards="5b 2r 2r")
    assert codes == "too_many_copies wrong_sum"
    assert "three black 5s" in message and "three red 2s" in message
    assert "three black queens" in foul(face_up(api), "lap", drawn="Kb Qb")[2]


def test_an_overrule_passes_only_the_fouls_that_were_shown(api):
    table = face_up(api)
    overrule = {"seat": 1, "overrule": True, "shown": ["could_discard"]}
    assert table.send("draw", **overrule).json["need"]["field"] == "card"
    assert foul(table, "draw", card="Kb", **overrule)[:2] == ("too_many_copies could_discard", True)
    assert table.act("draw", card="7b", **overrule)["turn"] == 0


def test_another_card_of_the_last_discard_moves_to_the_top_and_none_is_lost(api):
    table = dealt(api)
    table.act("discard", seat=1, cards="9b 4r")
    assert table.act("set", top="9b")["target"] == 9
    assert "three red 4s" in foul(table, "discard", seat=2, cards="4r 4r")[2]
    assert table.act("discard", seat=2, cards="9b")["turn"] == 0
