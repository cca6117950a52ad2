"""`id` and `seen`: every tap counts once, and only on the table that its sender saw."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.games.playing import dealt, each
from tests.support.server import together
from tests.tables.scenes import draft, history, unload

STALE = (409, "stale")


def misses(table):
    return [item["kind"] for item in history(table)].count("miss")


def test_an_id_counts_once_across_undo_and_reload(api, service):
    table = dealt(api)
    first = table.act("draw", seat=1, id="a", seen=2)
    assert table.act("draw", seat=1, id="a", seen=2) == first
    undone = table.act("undo", id="b")
    unload(service)
    assert table.act("draw", seat=1, id="a") == table.act("undo", id="b") == undone
    assert each(undone, "cards") == [5, 5, 5]


def test_an_id_is_answered_even_if_its_action_gave_up_the_seat(api):
    table = dealt(api)
    phone = table.sit(1)
    assert table.act("free", phone, seat=1, id="a") == table.act("free", phone, seat=1, id="a")


def test_a_refused_id_may_be_sent_again(api):
    table = dealt(api)
    assert table.send("draw", seat=2, id="a").error == (422, "not_your_turn")
    assert table.act("draw", seat=2, id="a", overrule=True)["turn"] == 0


def test_a_repeated_miss_is_recorded_once_and_answered_alike(api, service):
    table = dealt(api, wrong_sum="draw")
    first = table.send("discard", seat=1, cards="9b 3r", id="a")
    assert (first.error, first.json["steps"]) == ((422, "wrong_sum"), [9, 6])
    unload(service)
    assert table.send("discard", seat=1, cards="9b 3r", id="a").json == first.json
    assert misses(table) == 1
    assert table.act("discard", seat=1, cards="9b 3r", id="a", overrule=True)["top"] == "3r"


def test_misses_without_an_id_are_each_recorded(api):
    table = dealt(api)
    for fields in ({"id": ""}, {}, {}):
        table.send("discard", seat=1, cards="9b", **fields)
    assert misses(table) == 3


def test_stale_means_the_same_seat_or_no_seat(api):
    table = dealt(api)
    seen = table.view()["version"]
    table.sit(0)
    table.send("discard", seat=1, cards="9b")
    table.act("draw", seat=1, seen=seen)
    assert table.send("draw", seat=1, seen=seen).error == STALE
    assert table.send("end", seen=seen).error == STALE
    seen = table.act("draw", seat=2, seen=seen)["version"]
    table.act("undo")
    assert table.send("draw", seat=0, seen=seen).error == STALE


def test_a_pick_never_makes_a_pick_stale(api):
    table, phones = draft(api)
    seen = table.view()["version"]
    for card in "24":
        table.act("pick", phones[0], seat=0, cards=card, seen=seen)
    assert table.send("undo", phones[0], seat=0, seen=seen).error == STALE
    table.act("undo", phones[0], seat=0)
    assert each(table.act("pick", phones[1], seat=1, cards="9", seen=seen), "picked") == [1, 1, 0]


def test_picks_entered_in_the_same_instant_all_land(live_api):
    table, phones = draft(live_api, "Q K J A")
    seen = table.view()["version"]

    def pick(number):
        seat = number % 4
        return table.send("pick", phones[seat], seat=seat, cards=str(2 + number // 4), seen=seen)

    with ThreadPoolExecutor(4) as pool:
        assert {answer.status for answer in pool.map(pick, range(16))} == {200}
    assert each(table.view(), "picked") == [4, 4, 4, 4]


def test_two_taps_on_undo_take_back_the_one_action_that_was_named(live_api):
    table = dealt(live_api)
    phones = [table.sit(0), table.sit(1)]
    table.act("draw", seat=1)
    view = table.act("draw", seat=2)
    assert view["undo"] == "Cy's draw"
    answers = together(*(partial(table.send, "undo", one, seen=view["version"]) for one in phones))
    assert sorted(answer.status for answer in answers) == [200, 409]
    assert each(table.view(), "cards") == [5, 6, 5]
