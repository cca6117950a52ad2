"""A match ends, by a limit or by choice, and another can follow at the same table."""

import pytest

from referee.games.table_rules import Limits
from tests.games.playing import dealt, each
from tests.tables.scenes import DEALT, draft, finish, history, imported, in_play, trim, unload, win

WRONG_PHASE = (422, "wrong_phase")


def play(table, *rounds):
    """Rounds of The Cards We're Dealt, from their totals."""
    for scores in rounds:
        if table.view()["phase"] == "scored":
            table.act("next")
        view = table.act("scores", scores=scores)
    return view


def rescore(table, scores):
    entry = [item["entry"] for item in history(table) if item["label"] == "the totals"][-1]
    return table.act("correct", entry=entry, action={"type": "scores", "scores": scores})


def places(view):
    return [(place["place"], place["name"], place["total"]) for place in view["podium"]]


def highlights(table):
    found = table.get("/standings", "").json["highlights"]
    return {highlight["title"]: highlight["text"] for highlight in found}


def test_a_match_ends_after_its_rounds_and_ties_share_a_place(api):
    table = api.table(DEALT, 3, rounds=2)
    assert play(table, [1, 5, 2])["podium"] is None
    view = play(table, [1, 0, 3])
    assert (view["phase"], view["match"]) == ("scored", 1)
    assert view["podium"] == [
        {"place": 1, "id": 1, "name": "Ben", "total": 5},
        {"place": 1, "id": 2, "name": "Cy", "total": 5},
        {"place": 3, "id": 0, "name": "Ana", "total": 2},
    ]


def test_a_match_ends_at_its_total(api):
    table = dealt(api, play_to=2)
    for seat in (1, 2):
        assert win(table, seat)["podium"] is None
        table.act("next")
    assert places(win(table, 2)) == [(1, "Cy", 2), (2, "Ben", 1), (3, "Ana", 0)]


def test_finish_needs_a_scored_round_and_rematch_a_finished_match(api):
    table = dealt(api)
    assert table.send("finish").error == table.send("rematch").error == WRONG_PHASE
    win(table, 1)
    assert table.send("rematch").error == WRONG_PHASE
    finished = table.act("finish")
    assert places(finished)[0] == (1, "Ben", 1)
    assert table.act("finish") == finished
    assert table.act("undo")["podium"] is None
    assert table.act("redo")["podium"] == finished["podium"]


def test_playing_on_waives_the_limits_until_new_ones_are_chosen(api):
    table = api.table(DEALT, 2, rounds=1, play_to=10)
    play(table, [3, 4])
    refused = table.send("next")
    assert (refused.error, refused.json["can_overrule"]) == ((422, "match_over"), True)
    view = table.act("next", overrule=True)
    assert view["limits"] == {"rounds": None, "play_to": None}
    assert view["recent"][0]["overruled"] == ["match_over"]
    assert play(table, [20, 0], [0, 1])["podium"] is None
    table.act("rules", rules={"rounds": 4})
    assert places(play(table, [1, 1])) == [(1, "Ana", 24), (2, "Ben", 6)]


def test_a_rematch_has_its_limits_again(api):
    table = api.table(DEALT, 2, rounds=1)
    play(table, [3, 4])
    table.act("next", overrule=True)
    play(table, [3, 4])
    table.act("finish")
    table.act("rematch")
    assert places(play(table, [2, 1])) == [(1, "Ana", 2), (2, "Ben", 1)]


@pytest.mark.parametrize("reopening", ["undo", "lap", "abandon"])
def test_taking_the_last_win_away_reopens_the_match(api, reopening):
    table = dealt(api, play_to=1)
    assert win(table, 1)["podium"]
    assert table.act(reopening)["podium"] is None


def test_a_correction_can_reopen_a_match_and_end_it(api):
    table = api.table(DEALT, 2, play_to=50)
    assert play(table, [60, 4])["podium"]
    assert rescore(table, [6, 4])["podium"] is None
    assert places(rescore(table, [6, 54]))[0] == (1, "Ben", 54)
    assert table.act("undo")["podium"] is None


def test_a_correction_leaves_a_finished_match_finished(api):
    table = api.table(DEALT, 2)
    play(table, [6, 4])
    table.act("finish")
    assert places(rescore(table, [6, 9])) == [(1, "Ben", 9), (2, "Ana", 6)]


def test_a_correction_that_reaches_a_limit_before_the_next_round_has_a_move_ends_it(api, service):
    table = api.table(DEALT, 2, play_to=50)
    play(table, [6, 4])
    table.act("players", players=[0, 1, "Cy"])
    before = table.act("next")
    fix = {"entry": 2, "action": {"type": "scores", "scores": [60, 4]}}
    changes = table.act("correct", preview=True, **fix)["changes"]
    assert {"label": "Match", "before": "goes on", "after": "over"} in changes
    view = table.act("correct", **fix)
    assert (view["round"], places(view)) == (1, [(1, "Ana", 60), (2, "Ben", 4)])
    unload(service)
    assert table.view() == view
    assert in_play(imported(api, table.get("/record").json).view()) == in_play(view)
    assert in_play(table.act("undo")) == in_play(before)
    assert in_play(table.act("redo")) == in_play(view)
    assert each(table.act("rematch"), "name") == ["Ana", "Ben", "Cy"]


def test_a_corrected_second_win_ends_first_to_two(api):
    table = dealt(api, play_to=2)
    win(table, 2)
    table.act("next")
    entry = win(table, 1)["version"]
    table.act("next")
    action = {"type": "discard", "seat": 2, "cards": "2b 2r 3b 3r 5b"}
    assert places(table.act("correct", entry=entry, action=action, overrule=True))[0] == (
        1,
        "Cy",
        2,
    )


def test_once_the_next_round_has_a_move_the_end_of_the_match_is_offered(api, service):
    table = api.table(DEALT, 2, play_to=50)
    phone = table.sit(1)
    play(table, [6, 4])
    table.act("next")
    table.act("character", seat=1, card="K")
    assert not table.act("pick", phone, seat=1, cards="9")["limit_reached"]
    fix = {"entry": 3, "action": {"type": "scores", "scores": [60, 4]}}
    changes = table.act("correct", preview=True, **fix)["changes"]
    assert {"label": "Match", "before": "goes on", "after": "can end"} in changes
    offered = table.act("correct", **fix)
    assert (offered["phase"], offered["podium"], offered["limit_reached"]) == ("draft", None, True)
    view = table.act("finish")
    assert (view["round"], view["limit_reached"], places(view)[0]) == (1, False, (1, "Ana", 60))
    unload(service)
    assert table.view() == view
    assert "9" not in " ".join(item["text"] for item in history(table))
    assert imported(api, table.get("/record").json).view()["podium"] == view["podium"]
    assert in_play(table.act("undo")) == in_play(offered)
    table.act("redo")
    assert rescore(table, [6, 4])["podium"] is None
    assert each(table.act("next"), "picked") == [0, 0]


def test_a_match_that_was_ended_late_keeps_the_last_rounds_secrets(api):
    table, phones = draft(api, "K K", play_to=50)
    table.act("pick", phones[1], seat=1, cards="9")
    table.act("scores", scores=[6, 4])
    table.act("next")
    table.act("character", seat=0, card="Q")
    rescore(table, [60, 4])
    trim(table)
    table.act("finish")
    table.act("free", seat=1)
    assert table.view()["players"][1]["hand"] is None
    assert api.post(f"{table.path}/seats/1").error == (409, "seat_taken")


@pytest.mark.parametrize("has_begun", [False, True])
def test_going_back_to_the_last_round_shows_its_secrets_to_no_new_holder(api, service, has_begun):
    table, phones = draft(api, "K K", play_to=50)
    table.act("pick", phones[1], seat=1, cards="9 8")
    table.act("scores", scores=[6, 4])
    table.act("next")
    table.act("free", phones[1], seat=1)
    stranger = table.sit(1)
    if has_begun:
        table.act("character", seat=0, card="Q")
    rescore(table, [60, 4])
    table.act("finish")
    for step in ("next", "undo"):
        unload(service)
        view = table.view(stranger)
        assert view["players"][1]["hand"] in (None, [])
        assert "9" not in " ".join(item["text"] for item in history(table, stranger))
        assert table.get("/record", stranger).json["partial"]
        table.send(step, stranger, overrule=True)
    assert table.view()["round"] == 2


def test_limits_come_back_when_the_podium_that_was_played_past_turns_out_false(api, service):
    table = api.table(DEALT, 2, play_to=50)
    play(table, [60, 4])
    table.act("next", overrule=True)
    assert rescore(table, [6, 4])["limits"]["play_to"] == 50
    unload(service)
    assert places(play(table, [50, 4]))[0] == (1, "Ana", 56)


def test_a_second_correction_keeps_a_podium_that_a_lowered_limit_brought(api):
    table = api.table(DEALT, 2, play_to=100)
    play(table, [6, 4])
    table.act("rules", rules={"play_to": 50})
    table.act("next")
    assert rescore(table, [60, 4])["podium"]
    assert places(rescore(table, [60, 5])) == [(1, "Ana", 60), (2, "Ben", 5)]


def test_a_table_that_turns_the_offer_down_ends_at_the_next_scoring(api):
    table = api.table(DEALT, 2, play_to=50)
    play(table, [6, 4])
    table.act("next")
    table.act("character", seat=0, card="Q")
    rescore(table, [60, 4])
    assert places(play(table, [0, 1]))[0] == (1, "Ana", 60)


def test_a_correction_ends_no_match_whose_limit_was_raised_or_waived(api):
    raised, waived = (api.table(DEALT, 2, play_to=50) for _ in range(2))
    play(raised, [6, 4])
    raised.act("rules", rules={"play_to": 100})
    raised.act("next")
    play(waived, [55, 4])
    waived.act("next", overrule=True)
    for table in (raised, waived):
        view = rescore(table, [60, 4])
        assert (view["round"], view["podium"], view["limit_reached"]) == (2, None, False)


def test_a_rematch_keeps_the_seats_and_starts_the_totals_again(api):
    table = dealt(api, rounds=1)
    phone = table.sit(2)
    ended = win(table, 1)
    view = table.act("rematch", phone)
    assert (view["match"], view["round"], view["phase"], view["dealer"]) == (2, 1, "deal", 1)
    assert (view["podium"], each(view, "total"), view["you"]["seats"]) == (None, [0, 0, 0], [2])
    assert not any(item["correctable"] for item in history(table))
    assert table.send("correct", entry=2, remove=True).error == (400, "bad_request")
    assert in_play(table.act("undo")) == in_play(ended)


def test_the_standings_are_of_this_match_and_the_files_have_them_all(api):
    table = api.table(DEALT, 2, rounds=1)
    first = play(table, [3, 4])["podium"]
    table.act("rematch")
    play(table, [9, 1])
    for one in (table, imported(api, table.get("/record").json)):
        assert in_play(one.view()) == in_play(table.view())
        standings = one.get("/standings").json
        assert (standings["matches"], len(standings["rounds"])) == ([first], 1)
        assert each(standings, "total") == [9, 1]
        assert one.get("/scores.csv").data.decode("utf-8-sig").replace('"', "").split() == [
            "round,seat,player,score,total,won,match",
            *("1,0,Ana,3,3,0,1", "1,1,Ben,4,4,1,1", "1,0,Ana,9,9,1,2", "1,1,Ben,1,1,0,2"),
        ]


def test_someone_who_left_keeps_their_place_on_the_podium(api):
    table = api.table(DEALT, 3, rounds=2)
    play(table, [5, 1, 1])
    table.act("players", players=[2, 1])
    assert places(play(table, [4, 4])) == [(1, "Cy", 5), (1, "Ben", 5), (1, "Ana", 5)]


@pytest.mark.parametrize("rounds", [1, 2])
def test_opening_a_table_never_judges_whether_its_match_is_over(api, service, monkeypatch, rounds):
    table = api.table(DEALT, 2, rounds=rounds)
    view = play(table, [3, 4])
    monkeypatch.setattr(Limits, "are_reached", lambda *_: rounds == 2)
    unload(service)
    assert table.view()["podium"] == view["podium"]
    assert imported(api, table.get("/record").json).view()["podium"] == view["podium"]


def test_where_the_host_overrules_only_the_host_ends_and_starts_a_match(api):
    table = dealt(api, overrules="host", rounds=1)
    phone = table.sit(1)
    win(table, 1)
    for kind in ("finish", "rematch"):
        assert table.send(kind, phone).error == (403, "forbidden")
    assert not table.send("next", phone).json["can_overrule"]
    assert '"rematch"' not in table.page(token=phone).text
    assert '"rematch"' in table.page().text


def test_highlights_are_of_right_sums_that_stand_in_this_match(api):
    table = dealt(api, 2)
    win(table, 0)
    table.act("finish")
    table.act("rematch")
    win(table, 0)
    table.act("undo")
    table.act("discard", seat=1, cards="9b 4r")
    table.act("discard", seat=0, cards="Ab 2b 3b 6b", overrule=True)
    table.act("end")
    assert highlights(table) == {}
    table.act("finish")
    assert highlights(table) == {"The longest sum": "Ben made 9 + (−4) = 5."}


def test_going_out_from_a_large_hand_is_an_escape(api):
    table = dealt(api, 2, hand_size=3, rounds=1)
    for _ in range(3):
        table.act("lap")
    table.act("discard", seat=1, cards="2b 2r 3b 3r 4b Ab")
    assert highlights(table)["The great escape"] == "Ben held 6 cards, and still went out."


def test_the_comeback_is_the_winners_largest_gap(api):
    table = api.table(DEALT, 2, rounds=3)
    play(table, [10, 20], [10, 30], [45, 0])
    assert highlights(table) == {
        "The comeback": "Ana was 30 behind after round 2.",
        "The best round": "Ana scored 45.",
    }


@pytest.mark.parametrize("steals", ["open", "blind"])
def test_the_biggest_steal_is_told_unless_it_stayed_secret(api, steals):
    table, phones = draft(api, "K A", rounds=1, steals=steals)
    table.act("pick", phones[0], seat=0, cards="9")
    table.act("pick", phones[1], seat=1, cards="3 7 5")
    finish(table, phones)
    for card in "37":
        table.act("steal", phones[0], seat=0, source=1, pile="hand", card=card)
    table.act("scores", scores=[19, 5])
    told = {"open": "Ana took a 7 from Ben's hand.", "blind": None}
    assert highlights(table).get("The biggest steal") == told[steals]
