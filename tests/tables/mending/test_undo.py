from tests.games.playing import dealt, each
from tests.tables.scenes import draft, finish, hand_over, history, in_play, win


def test_undo_and_redo_walk_the_whole_game_across_rounds(api):
    table = api.table(players=3)
    views = [table.view(), table.act("deal", top="5b"), win(table, 1), table.act("next")]
    views += [table.act("deal", top="2r"), table.act("abandon"), table.act("deal", top="Kb")]
    for view in reversed(views[:-1]):
        assert in_play(table.act("undo")) == in_play(view)
    assert table.send("undo").error == (422, "nothing_to_undo")
    assert table.get("/standings").json["rounds"] == []
    for view in views[1:]:
        assert in_play(table.act("redo")) == in_play(view)
    assert table.send("redo").error == (422, "nothing_to_redo")


def test_a_new_action_ends_redoing_but_a_miss_does_not(api):
    table = dealt(api)
    table.act("draw", seat=1)
    table.act("undo")
    table.send("discard", seat=1, cards="9b")
    assert table.view()["redo"] == "Ben's draw"
    assert table.act("discard", seat=1, cards="5b")["redo"] is None


def test_undo_passes_over_misses_and_the_history_keeps_them(api):
    table = dealt(api, wrong_sum="draw")
    before = table.view()
    table.act("draw", seat=1)
    table.send("discard", seat=2, cards="9b")
    assert in_play(table.act("undo")) == in_play(before)
    told = [(item["kind"], item["status"]) for item in history(table)[2:]]
    assert told == [("move", "undone"), ("miss", None), ("undo", None)]


def test_each_seat_undoes_and_redoes_its_own_picks(api):
    table, phones = draft(api)
    for seat, card in [(0, "2"), (1, "9"), (0, "4"), (1, "8")]:
        table.act("pick", phones[seat], seat=seat, cards=card)
    table.act("undo", phones[0], seat=0)
    assert each(table.act("undo", phones[0], seat=0), "picked") == [0, 2, 0]
    table.act("pick", phones[1], seat=1, cards="7")
    assert table.send("redo", phones[1], seat=0).error == (403, "forbidden")
    assert table.act("redo", phones[0], seat=0)["players"][0]["hand"] == ["2"]
    table.act("pick", phones[0], seat=0, cards="6")
    assert table.send("redo", phones[0], seat=0).error == (422, "nothing_to_redo")
    assert table.act("undo", seat=2)["players"][2]["character"] is None
    assert table.send("undo", seat=2).error == (422, "nothing_to_undo")


def test_undoing_the_reveal_hides_the_piles_again(api):
    table, phones = draft(api)
    table.act("pick", phones[1], seat=1, cards="9")
    assert each(finish(table, phones), "hand") == [[], ["9"], []]
    assert each(table.act("undo"), "hand") == [None, None, None]


def test_an_undone_secret_stays_with_the_phone_that_entered_it(api):
    table, phones = draft(api)
    table.act("pick", phones[1], seat=1, cards="9")
    table.act("undo", phones[1])
    new = hand_over(table, seat=1)
    assert table.send("redo", new, seat=1).error == (403, "forbidden")
    assert "Ben kept a 9." in [item["text"] for item in history(table, phones[1])]
    assert "Ben kept a 9." not in [item["text"] for item in history(table, new)]
