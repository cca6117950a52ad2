"""Sums only: the referee follows the top card and the sums, and the table does the rest."""

from statistics import median

import pytest

from tests.games.playing import dealt, each, face_up, foul
from tests.support.classroom import Classroom
from tests.support.people import family
from tests.tables.scenes import imported


@pytest.fixture(params=["by house rule", "before the deal", "in mid-round"])
def sums_only(request, api):
    """A table with a black 5 on top, that came to sums only in each of the three ways."""

    def start(**rules):
        table = api.table("zero-out", 3, count_cards=request.param != "by house rule", **rules)
        if request.param == "before the deal":
            table.act("stop_counting")
        table.act("deal", top="5b")
        if request.param == "in mid-round":
            table.act("draw", seat=1)
            table.act("stop_counting")
        return table

    return start


def needed(answer):
    assert answer.error == (400, "bad_request")
    return answer.json["need"]["field"]


def test_there_is_no_turn_count_or_draw_pile(sums_only):
    view = sums_only().view()
    assert (view["phase"], view["counting"], view["target"]) == ("play", False, 5)
    assert {view["turn"], view["draw_pile"], view["under_top"], *each(view, "cards")} == {None}


def test_anyone_discards_any_number_of_cards_and_nobody_goes_out(sums_only):
    table = sums_only()
    assert table.act("discard", seat=0, cards="Ab Ar 2b 2r 3b 3r 9b 4r")["target"] == -4
    view = table.act("discard", cards="Ab 5r")
    assert (view["phase"], view["top"], view["undo"]) == ("play", "5r", "the discard")


def test_a_miss_is_kept_and_costs_no_draw(sums_only):
    table = sums_only(wrong_sum="draw")
    assert foul(table, "discard", seat=1, cards="6b")[0] == "wrong_sum"
    assert foul(table, "discard", cards="7b")[0] == "wrong_sum"
    assert table.view()["undo"] and table.view()["recent"][0]["label"] == "the miss"
    assert table.act("discard", seat=1, cards="5b")["must_draw"] is False


def test_copies_are_counted_in_the_top_card_and_the_cards_entered(sums_only):
    table = sums_only()
    assert foul(table, "discard", cards="5b 5b 5r")[0] == "too_many_copies"
    for _ in range(4):
        table.act("discard", cards="5b")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("draw", {"seat": 0}),
        ("lap", {}),
        ("catch_up", {"draws": 1}),
        ("discard", {"seat": 0, "cards": "5b", "forgot": 1}),
        ("set", {"turn": 0}),
        ("set", {"top": "9r", "seat": 0, "count": 2}),
        ("set", {"draw_pile": 0}),
        ("stop_counting", {}),
    ],
)
def test_a_move_about_draws_turns_or_hands_is_a_foul(sums_only, kind, fields):
    assert foul(sums_only(), kind, overrule=True, **fields)[:2] == ("not_counting", False)


def test_the_table_says_who_won_and_a_mend_of_the_top_card_leaves_that(sums_only):
    table = sums_only()
    assert needed(table.send("end")) == needed(table.send("end", winners=[])) == "winners"
    assert table.send("end", winners=[3]).status == 400
    view = table.act("end", winners=[2, 0, 2])
    assert (view["winners"], each(view, "total")) == ([0, 2], [1, 0, 1])
    assert view["next"]["dealer"] == 2
    view = table.act("set", top="9r")
    assert (view["phase"], view["winners"], view["target"]) == ("scored", [0, 2], -9)


def test_a_record_opens_whole(sums_only, api):
    table = sums_only()
    table.send("discard", cards="6b")
    table.act("discard", cards="9b 4r")
    table.act("time_up")
    table.act("end", winners=[1])
    view = table.act("finish")
    copy = imported(api, table.get("/record").json).view()
    for field in ("players", "top", "counting", "podium"):
        assert copy[field] == view[field]


def test_stopping_can_be_undone_and_lasts_one_round(api):
    table = dealt(api)
    before = table.act("draw", seat=1)
    table.act("stop_counting")
    after = table.act("undo")
    for field in ("counting", "turn", "draw_pile", "players"):
        assert after[field] == before[field]
    table.act("redo")
    table.act("end", winners=[0])
    assert table.act("next")["counting"] is True


def test_removing_the_stop_removes_only_the_discards_that_name_no_seat(api):
    table = dealt(api)
    stop = table.act("stop_counting")["version"]
    table.act("discard", seat=1, cards="9b 4r")
    table.act("discard", cards="4r")
    assert table.send("correct", entry=stop, remove=True).error == (422, "would_not_stand")
    view = table.act("correct", entry=stop, remove=True, overrule=True)
    assert (view["turn"], each(view, "cards")) == (2, [5, 3, 5])


def test_while_counting_a_discard_needs_its_seat_and_the_counts_say_who_won(api):
    table = dealt(api)
    assert table.send("discard", cards="5b").json["message"] == "“seat” is missing."
    table.act("discard", seat=1, cards="5b")
    assert table.act("end", winners=[0])["winners"] == [1]


def test_face_up_hands_are_always_counted(api):
    rules = {"version": "face_up", "count_cards": False}
    wanted = {"game": "zero-out", "players": ["Ana", "Ben"], "rules": rules}
    assert api.post("/api/tables", wanted).json["error"] == "bad_rules"
    assert face_up(api).send("stop_counting").status == 400


def test_a_discard_with_no_seat_conflicts_with_every_move(sums_only):
    for first, second in (({"seat": 0}, {}), ({}, {"seat": 0}), ({}, {})):
        table = sums_only()
        seen = table.view()["version"]
        table.act("discard", cards="5b", seen=seen, **first)
        assert table.send("discard", cards="5b", seen=seen, **second).error == (409, "stale")


def test_winners_can_be_named_while_the_last_discard_is_entered_but_only_once(sums_only):
    table = sums_only()
    seen = table.view()["version"]
    table.act("discard", cards="5b", seen=seen)
    table.act("end", winners=[1], seen=seen)
    table.act("next")
    table.act("deal", top="3r")
    assert table.send("end", winners=[1], seen=seen).error == (409, "stale")


def test_for_running_totals_a_turn_lasts_until_the_top_card_changes(sums_only):
    table = sums_only(running_totals=True)

    def shows_working(cards):
        return "steps" in table.send("discard", cards=cards, totals=[9, 13]).json

    assert [shows_working("9b 4r"), shows_working("9b 4r")] == [False, True]
    table.act("discard", cards="9b 4r", totals=[9, 5])
    assert not shows_working("9b Kr")


def test_under_a_host_a_player_says_who_won_and_overrules_only_for_a_last_card(api):
    table = dealt(api, overrules="host", min_cards=2)
    ben = table.sit(1)
    assert table.send("stop_counting", ben).status == 403
    table.act("stop_counting")
    assert table.send("discard", ben, cards="2b 2b", overrule=True).status == 403
    miss = table.send("discard", ben, cards="6b", overrule=True).json
    assert (miss["error"], miss["can_overrule"]) == ("wrong_sum", False)
    table.act("strike", ben, entry=table.view()["version"])
    assert table.send("discard", ben, cards="5b").json["can_overrule"] is True
    table.act("discard", ben, cards="5b", overrule=True)
    assert table.send("time_up", ben).status == 403
    assert table.act("end", ben, winners=[1])["winners"] == [1]


def test_sums_only_is_offered_right_after_the_second_fill_in(api):
    table = dealt(api)
    assert not table.act("draw", seat=2, forgot=1)["keeps_forgetting"]
    table.act("catch_up", draws=1)
    assert table.act("discard", seat=1, cards="5b")["keeps_forgetting"]
    assert not table.act("draw", seat=2)["keeps_forgetting"]


def test_a_draw_can_ask_before_the_first_reshuffle_and_no_later_one(api):
    table = dealt(api)
    table.act("discard", seat=1, cards="9b 4r")
    table.act("set", draw_pile=1)
    table.act("draw", seat=2, ask_first=True)
    assert needed(table.send("draw", seat=0, ask_first=True)) == "ask_first"
    assert table.act("end")["recent"][0]["text"].startswith("The draw pile has run out.")
    table.act("undo")
    table.act("draw", seat=0)
    table.act("set", draw_pile=0)
    assert table.act("draw", seat=1, ask_first=True)["draw_pile"] > 0


def test_a_family_needs_about_fifty_taps_and_a_look_on_a_third_of_its_turns():
    """A browser test holds `Game.taps` to what the page really takes."""
    played_out = [family.play(seed, reshuffles=True) for seed in range(200)]
    ended = [family.play(seed, reshuffles=False) for seed in range(200)]

    def typical(games, counting):
        turns = median(len(game.turns) for game in games)
        looks = median(len(game.turns if counting else game.discards) for game in games)
        return turns, median(game.taps(counting=counting) for game in games), looks

    assert typical(played_out, counting=True) == (256.5, 436, 256.5)
    assert typical(ended, counting=True) == (49, 84, 49)
    assert typical(ended, counting=False) == (49, 48, 13)


def test_a_class_set_up_on_the_page_ends_its_games_when_the_draw_pile_runs_out(api):
    chosen = 'name="rule-empty_deck" value="{}" checked'.format
    assert chosen("end") in api.get("/class/new/zero-out").text
    assert chosen("reshuffle") in api.get("/new/zero-out").text


def lesson(api):
    classroom = Classroom.of(api, "Ana Ben", "Cy Dee", overrules="host")
    for number in (1, 2):
        classroom.table(number).act("deal", top="5b")
    table = classroom.table(1)
    table.act("draw", seat=1)
    table.act("stop_counting")
    return classroom, table


def hint(table, token=None, **fields):
    return table.send("hint", token, level=1, cards="5b", **fields)


def test_at_a_class_a_discard_or_a_hint_says_whose_it_is(api):
    _classroom, table = lesson(api)
    assert needed(table.send("discard", cards="5b")) == needed(hint(table)) == "seat"
    ana, _ben = table.sit(0), table.sit(1)
    assert (hint(table, ana, seat=0).status, hint(table, ana, seat=1).status) == (200, 403)
    entry = table.act("discard", ana, seat=0, cards="5b")["version"]
    fixed = table.send("correct", entry=entry, action={"type": "discard", "cards": "5b"})
    assert needed(fixed) == "seat"


def test_a_classes_figures_leave_out_draws_and_count_a_hint_once_for_each_top_card(api):
    classroom, table = lesson(api)
    assert (hint(table, seat=1).status, hint(table, seat=1).status) == (200, 200)
    table.act("discard", seat=0, cards="9b 4r")
    hint(table, seat=1)
    table.act("discard", seat=0, cards="Ab 5r")
    table.act("discard", seat=1, cards="5r")
    [ben] = classroom.progress()["Ben"]
    assert (ben["draws"], ben["hints"], ben["discards"], ben["accuracy"]) == (0, 2, 1, 1)


def test_a_table_is_stuck_for_its_misses_and_never_for_being_slow(api, monkeypatch):
    classroom, table = lesson(api)
    monkeypatch.setattr("referee.classroom.overview.STUCK_SECONDS", 0)
    monkeypatch.setattr("referee.classroom.overview.STALLED_SECONDS", 0)
    assert [one["stuck"] for one in classroom.get().json["tables"]] == [False, True]
    for card in ("6b", "7b"):
        table.send("discard", seat=0, cards=card)
    assert classroom.get().json["tables"][0]["stuck"]


def test_calling_time_asks_a_table_that_isnt_counting(api):
    classroom, table = lesson(api)
    ana = table.sit(0)
    assert classroom.post("/end", hold=True).json == {"ended": 1}
    asked = table.view(ana)
    assert (asked["phase"], asked["time_called"]) == ("play", True)
    assert classroom.post("/end").json == {"ended": 0}
    assert table.view()["version"] == asked["version"]
    assert table.act("end", ana, winners=[1])["time_called"] is False


def test_a_filled_in_draw_that_reshuffles_leaves_the_question_for_the_next_time(api):
    table = dealt(api)
    table.act("discard", seat=1, cards="9b 4r")
    table.act("set", draw_pile=0)
    table.act("discard", seat=0, cards="4r", forgot=1)
    table.act("set", draw_pile=0)
    assert needed(table.send("draw", seat=1, ask_first=True)) == "ask_first"
    assert "draw pile" not in table.act("time_up")["recent"][0]["text"]


def test_removing_the_stop_keeps_the_winner_that_the_table_named(api):
    table = dealt(api)
    entry = table.act("stop_counting")["version"]
    table.act("end", winners=[2])
    assert table.act("correct", entry=entry, remove=True)["winners"] == [2]
