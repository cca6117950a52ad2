import pytest

from referee import bounds
from tests.games.playing import dealt, each
from tests.support.classroom import Classroom
from tests.tables.scenes import DEALT, draft, finish, history, imported, in_play, trim, unload, win


def test_a_wrong_card_is_previewed_corrected_and_undone(api):
    table = dealt(api)
    entry = table.act("discard", seat=1, cards="9b 4r")["version"]
    before = table.act("draw", seat=2)
    fix = {"entry": entry, "action": {"type": "discard", "seat": 1, "cards": "8b 3r"}}
    assert table.act("correct", preview=True, **fix) == {
        "version": before["version"],
        "changes": [{"label": "Top card", "before": "red 4", "after": "red 3"}],
        "fouls": [],
        "possible": True,
    }
    assert table.view() == before
    after = table.act("correct", **fix)
    assert (after["top"], each(after, "cards")) == ("3r", [5, 3, 6])
    item = history(table)[entry - 1]
    assert (item["text"], item["status"]) == ("Ben discarded 8 + (−3) = 5.", "corrected")
    assert in_play(table.act("undo")) == in_play(before)
    assert in_play(table.act("redo")) == in_play(after)


def test_a_later_entry_that_becomes_a_foul_is_named_and_kept_as_overruled(api):
    table = dealt(api)
    table.act("discard", seat=1, cards="9b 4r")
    fix = {"entry": 2, "action": {"type": "deal", "top": "6b"}}
    refusal = table.send("correct", **fix)
    assert (refusal.error, refusal.json["can_overrule"]) == ((422, "would_not_stand"), True)
    assert "“Ben discarded 9 + (−4) = 5” would no longer be allowed" in refusal.json["message"]
    assert table.act("correct", overrule=True, **fix)["top"] == "4r"
    assert history(table)[2]["overruled"] == ["wrong_sum"]


def test_a_later_entry_that_becomes_impossible_is_named_and_dropped(api):
    table = dealt(api, 2)
    entry = table.act("draw", seat=1)["version"]
    table.act("draw", seat=0)
    table.act("discard", seat=1, cards="2b 2r 3b 3r 9b 4r")
    fouls = table.act("correct", entry=entry, remove=True, preview=True)["fouls"]
    assert fouls[0]["message"].endswith("It would be kept, as overruled.")
    assert fouls[1]["message"].endswith("It would be removed.")
    view = table.act("correct", entry=entry, remove=True, overrule=True)
    assert (view["phase"], each(view, "cards"), each(view, "total")) == ("play", [6, 5], [0, 0])


def test_an_impossible_replacement_is_refused_even_if_overruled(api):
    table = dealt(api)
    entry = table.act("draw", seat=1)["version"]
    action = {"type": "discard", "seat": 1, "cards": "2b 2r 3b 3r 9b 4r"}
    assert not table.act("correct", entry=entry, action=action, preview=True)["possible"]
    refusal = table.send("correct", entry=entry, action=action, overrule=True)
    assert refusal.error == (422, "too_many_cards")


def test_only_a_standing_move_of_this_round_or_the_last_scored_can_be_corrected(api):
    table = dealt(api)
    for _ in range(2):
        win(table, 1)
        table.act("next")
    table.act("deal", top="2b")
    table.act("undo")
    assert [item["entry"] for item in history(table) if item["correctable"]] == [5, 6]
    for entry in (0, 1, 2, 3, 4, 7, 8, 9, 10):
        assert table.send("correct", entry=entry, remove=True).error == (400, "bad_request")
    win(table, 1)
    assert table.send("correct", entry=6, remove=True).error == (400, "bad_request")


def two_rounds(api):
    """Ana has won the first, 17 to 12. In the second, Ben has made a secret pick."""
    table, phones = draft(api, "K K")
    table.act("pick", phones[0], seat=0, cards="9 8")
    entry = table.act("pick", phones[1], seat=1, cards="Q")["version"]
    finish(table, phones)
    table.act("next")
    for seat in range(2):
        table.act("character", seat=seat, card="J")
    table.act("pick", phones[1], seat=1, cards="2")
    return table, phones, {"entry": entry, "action": {"type": "pick", "seat": 1, "cards": "Q 10"}}


def test_the_last_scored_round_is_corrected_and_totals_follow(api, service):
    table, phones, fix = two_rounds(api)
    before = table.view(phones[1])
    changes = table.act("correct", preview=True, **fix)["changes"]
    assert changes[0] == {"label": "Winner", "before": "Ana", "after": "Ben"}
    after = table.act("correct", **fix)
    assert (each(after, "total"), after["round"], after["dealer"]) == ([17, 22], 2, 1)
    assert table.view(phones[1])["players"][1]["hand"] == ["2"]
    assert '1,1,"Ben",22,22,1' in table.get("/scores.csv").text
    unload(service)
    assert table.view() == after
    assert each(imported(api, table.get("/record").json).view(), "total") == [17, 22]
    assert in_play(table.act("undo", phones[1])) == in_play(before)
    assert each(table.act("redo"), "total") == [17, 22]


def test_a_seat_undoes_its_pick_past_a_correction_of_the_last_round(api):
    table, phones, fix = two_rounds(api)
    table.act("correct", **fix)
    trim(table)
    view = table.act("undo", phones[1], seat=1)
    assert (each(view, "total"), each(view, "picked")) == ([17, 22], [0, 0])


def test_a_correction_cannot_leave_the_last_round_unscored(api):
    table = dealt(api)
    entry = win(table, 1)["version"]
    before = table.act("next")
    refusal = table.send("correct", entry=entry, remove=True, overrule=True)
    assert (refusal.error, refusal.json["can_overrule"]) == ((422, "would_not_stand"), False)
    assert table.view() == before


@pytest.mark.parametrize(("has_dealt", "dealer"), [(False, 2), (True, 1)])
def test_the_deal_follows_the_last_winner_until_someone_has_dealt(api, service, has_dealt, dealer):
    table = dealt(api)
    entry = win(table, 1)["version"]
    table.act("next")
    if has_dealt:
        table.act("deal", top="5b")
    action = {"type": "discard", "seat": 2, "cards": "2b 2r 3b 3r 5b"}
    view = table.act("correct", entry=entry, action=action, overrule=True)
    assert (each(view, "total"), view["dealer"]) == ([0, 0, 1], dealer)
    unload(service)
    assert table.view() == view
    assert table.act("undo")["dealer"] == 1


@pytest.mark.parametrize(
    ("cards", "is_hidden"), [("2b 7b 4r", False), ("9b 2b 2r 4r", True), ("8b 3r", True)]
)
def test_a_correction_must_agree_with_a_later_set(api, cards, is_hidden):
    table = dealt(api)
    entry = table.act("discard", seat=1, cards="9b 4r")["version"]
    before = table.act("set", seat=1, count=2, top="4r")
    action = {"type": "discard", "seat": 1, "cards": cards}
    answer = table.send("correct", entry=entry, action=action, overrule=True)
    if is_hidden:
        assert (answer.error, answer.json["can_overrule"]) == ((422, "would_not_stand"), False)
        assert "would hide or half undo this change" in answer.json["message"]
    assert (answer.status == 422, table.view()["players"]) == (is_hidden, before["players"])


def test_entries_are_corrected_together_only_in_order_and_in_the_open(api):
    table, phones = draft(api, "K K")
    first, second = (table.act("pick", phones[0], seat=0, cards=c)["version"] for c in "79")
    pick = {"type": "pick", "seat": 0, "cards": "8"}

    def correct(entry, later):
        also = [{"entry": later, "action": pick}]
        return table.send("correct", phones[0], entry=entry, action=pick, also=also)

    assert correct(first, second).error == (400, "bad_request")
    finish(table, phones)
    assert correct(second, first).error == correct(first, 99).error == (400, "bad_request")
    assert correct(first, second).json["players"][0]["hand"] == ["8", "8"]
    assert table.act("undo")["players"][0]["hand"] == ["7", "9"]


def test_a_miss_stops_counting_once_a_correction_makes_it_right(api):
    room = Classroom.of(api, "Ana Ben", wrong_sum="draw")
    table = room.table(1)

    def misses():
        return room.get("/report").json["pupils"][1]["misses"]

    table.act("deal", top="6b")
    table.send("discard", seat=1, cards="9b 4r")
    fix = {"entry": 2, "action": {"type": "deal", "top": "5b"}}
    assert table.act("correct", preview=True, **fix)["changes"][-1]["label"] == "Ben's miss"
    assert (table.act("correct", **fix)["must_draw"], misses()) == (False, 0)
    assert history(table)[2]["status"] == "removed"
    assert (table.act("undo")["must_draw"], misses()) == (True, 1)


def test_a_wrong_character_sorts_the_picks_again_for_its_holder_alone(api):
    table, phones = draft(api)
    table.act("pick", phones[0], seat=0, cards="2 9")
    entry = next(item["entry"] for item in history(table) if "Queen" in item["text"])
    fix = {"entry": entry, "action": {"type": "character", "seat": 0, "card": "K"}}
    assert table.send("correct", **fix).error == (403, "forbidden")
    offered = [history(table, t)[entry - 1]["correctable"] for t in (table.host, phones[0])]
    assert offered == [False, True]
    ana = table.act("correct", phones[0], **fix)["players"][0]
    assert (ana["character"], ana["hand"], ana["discards"]) == ("K", ["9"], ["2"])
    assert table.send("undo").error == (403, "forbidden")
    assert table.act("undo", phones[0], seat=0)["players"][0]["hand"] == ["2"]


def test_one_seats_correction_never_brings_back_anothers_old_entry(api):
    table = api.table(DEALT, 5).become(["K", "Joker"])

    def become(seat, card):
        action = {"type": "character", "seat": seat, "card": card}
        table.act("correct", entry=2 + seat, action=action, overrule=True)

    become(0, "Joker")  # which makes seat 1's a second joker, overruled
    table.act("undo", seat=0)
    become(1, "Q")
    assert each(table.act("redo", seat=0), "character")[:2] == ["Joker", "Q"]


def test_after_the_draft_is_reopened_a_seat_undoes_its_pick_not_its_removed_steal(api):
    table, phones = draft(api, "Q J")
    table.act("pick", phones[0], seat=0, cards="2")
    table.act("pick", phones[1], seat=1, cards="3 4")
    entry = finish(table, phones)["version"]
    table.act("steal", seat=0, source=1, pile="hand", card="3")
    assert table.act("correct", entry=entry, remove=True, overrule=True)["phase"] == "draft"
    assert not table.act("undo", phones[0], seat=0)["players"][0]["finished"]


def test_striking_out_a_miss_lifts_its_penalty(api):
    table = dealt(api, wrong_sum="draw")
    table.send("discard", seat=1, cards="9b")
    assert table.send("discard", seat=1, cards="5b").error == (422, "must_draw")
    assert table.send("strike", entry=2).error == (400, "bad_request")
    assert table.act("strike", entry=3) == table.act("strike", entry=3)
    assert history(table)[2]["status"] == "struck"
    assert table.act("discard", seat=1, cards="5b")["turn"] == 2


def test_the_cost_of_mending_is_bounded(api, monkeypatch):
    table = dealt(api)
    table.send("discard", seat=1, cards="9b")
    monkeypatch.setattr(bounds, "REPLAYED_ENTRIES", -1)
    assert table.send("strike", entry=3).error == (413, "too_large")
    assert table.send("correct", entry=2, remove=True).error == (413, "too_large")


def test_an_abandoned_round_is_dealt_again_unscored(api):
    table = dealt(api)
    view = table.act("abandon")
    assert (view["phase"], view["round"], view["dealer"]) == ("deal", 1, 0)
    assert table.send("abandon").error == (422, "wrong_phase")
