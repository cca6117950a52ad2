"""Under `overrules: host`, players play and the host alone sets the referee right."""

import pytest

from tests.games.playing import dealt
from tests.support.classroom import Classroom
from tests.tables.scenes import DEALT, history

FORBIDDEN = (403, "forbidden")


@pytest.fixture
def lesson(api):
    """Ben is to play, on a black 5."""
    table = dealt(api, overrules="host")
    return table, [table.sit(seat) for seat in range(3)]


def miss(table, phone, seat=1):
    assert table.send("discard", phone, seat=seat, cards="4b").error == (422, "wrong_sum")
    return table.view()["version"]


@pytest.mark.parametrize("game", ["zero-out", DEALT])
def test_by_default_a_match_has_no_limit_and_anyone_overrules(api, game):
    rules = api.table(game).view()["rules"]
    assert (rules["rounds"], rules["play_to"], rules["overrules"]) == (None, None, "table")


@pytest.mark.parametrize(
    "rules",
    [{"rounds": 0}, {"rounds": 101}, {"play_to": 0}, {"play_to": 10_001}, {"overrules": "Ana"}],
)
def test_impossible_settings_are_refused(api, rules):
    body = {"game": DEALT, "players": ["Ana", "Ben"], "rules": rules}
    assert api.post("/api/tables", body).error == (400, "bad_rules")


def test_only_the_host_overrules(lesson):
    table, phones = lesson
    for refused in ({"seat": 1, "cards": "4b"}, {"seat": 2, "cards": "5b"}):
        phone = phones[refused["seat"]]
        told = table.send("discard", phone, **refused).json
        assert (told["can_overrule"], told["ask"]) == (
            False,
            "Only the host can overrule the referee.",
        )
        assert table.send("discard", phone, **refused, overrule=True).error == FORBIDDEN
        assert table.send("discard", **refused).json["can_overrule"]
    assert table.act("discard", seat=1, cards="4b", overrule=True)["top"] == "4b"


@pytest.mark.parametrize("forgot", [0, 3])
@pytest.mark.parametrize("cards", ["4b", "5b"])
def test_nobody_discards_for_a_player_who_has_their_own_phone(lesson, cards, forgot):
    table, phones = lesson
    before = table.view()["version"]
    answer = table.send("discard", phones[2], seat=1, cards=cards, forgot=forgot)
    assert answer.error == FORBIDDEN and table.view()["version"] == before
    assert answer.json["message"] == "That is for Ben to enter, on their own phone."
    offers = table.send("discard", phones[2], seat=2, cards=cards).json["offers"]
    assert [list(offer["change"]) for offer in offers] == [["forgot"], ["forgot"]]
    assert table.act("draw", phones[2], seat=1)["turn"] == 2
    assert table.act("discard", seat=2, cards="5b")["turn"] == 0


def test_anyone_seated_discards_for_a_player_with_no_phone(api):
    table = dealt(api, overrules="host")
    assert table.act("discard", table.sit(2), seat=1, cards="5b")["turn"] == 2


def test_a_pupil_cannot_try_a_sum_for_free_out_of_turn(api):
    table = Classroom.of(api, "Ana Ben Cy", overrules="host").table(1).deal()
    cy = table.sit(2)
    right, wrong = (table.send("discard", cy, seat=2, cards=cards) for cards in ("5b", "9b 3r"))
    assert right.json == wrong.json and right.error == (422, "not_your_turn")
    assert len(table.send("discard", seat=2, cards="9b 3r").json["fouls"]) == 2


def test_overruling_is_no_way_to_try_a_sum_without_missing(lesson):
    table, phones = lesson
    assert table.send("discard", phones[1], seat=1, cards="5b", overrule=True).error == FORBIDDEN


@pytest.mark.parametrize(
    ("game", "kind"),
    [("zero-out", kind) for kind in ("set", "correct", "lap", "end", "abandon", "rules", "players")]
    + [(DEALT, kind) for kind in ("set", "turn", "scores")],
)
def test_what_sets_the_referee_right_is_the_hosts(api, game, kind):
    table = api.table(game, overrules="host")
    assert table.send(kind, table.sit(1)).error == FORBIDDEN
    assert table.send(kind).status != 403
    anyones = api.table(game)
    assert anyones.send(kind, anyones.sit(1)).status != 403


def test_players_undo_moves_but_not_the_hosts_call_of_time(lesson):
    table, phones = lesson
    table.act("draw", phones[1], seat=1)
    assert table.act("undo", phones[2])["turn"] == 1
    table.act("draw", phones[2], seat=2, forgot=1)
    table.act("end")
    assert table.view(phones[1])["undo"] is None
    assert table.send("undo", phones[1]).error == FORBIDDEN
    table.act("undo")
    assert table.view(phones[1])["redo"] is None
    assert table.send("redo", phones[1]).error == FORBIDDEN
    assert table.act("redo")["phase"] == "scored"


def test_a_player_strikes_only_their_own_latest_miss(lesson):
    table, phones = lesson
    first, second = miss(table, phones[1]), miss(table, phones[1])
    assert [item["entry"] for item in history(table, phones[1]) if item["strikable"]] == [second]
    assert table.send("strike", phones[2], entry=second).error == FORBIDDEN
    table.act("strike", phones[1], entry=second)
    assert table.send("strike", phones[1], entry=first).error == FORBIDDEN
    table.act("strike", entry=first)


def test_the_rule_binds_from_when_it_is_chosen(api):
    table = dealt(api)
    phone = table.sit(1)
    table.act("end")
    table.act("rules", rules={"overrules": "host"})
    assert table.send("rules", phone, rules={}).error == FORBIDDEN


def test_pages_offer_a_player_nothing_that_is_the_hosts(api, lesson):
    table, phones = lesson
    miss(table, phones[1])

    def offered(token):
        panels = ("", "/menu", "/history", "/people")
        text = "".join(api.get(f"/t/{table.code}{panel}", token).text for panel in panels)
        controls = (
            '"strike"',
            '"end"',
            '"abandon"',
            '"mend"',
            "history/",
            "house-rules",
            "reorder",
        )
        return [control for control in controls if control in text], "ask the host" in text

    assert offered(phones[2]) == ([], True)
    assert offered(phones[1]) == (['"strike"'], True)
    assert len(offered(table.host)[0]) == 7
    tap = {"type": "discard", "seat": 1, "cards": "4b"}
    notice = api.post(f"/t/{table.code}/actions", tap, phones[1]).text
    assert "Only the host can overrule" in notice
    assert '"overrule"' not in notice


def test_players_undo_the_latest_move_and_no_further(lesson):
    table, phones = lesson
    table.act("discard", phones[1], seat=1, cards="2b 3b")
    for _twice in range(2):
        table.act("draw", phones[2], seat=2)
        assert table.act("undo", phones[0])["undo"] is None
        assert table.send("undo", phones[0]).error == FORBIDDEN
    assert table.act("undo")["turn"] == 1


def test_players_undo_a_winning_move_but_not_from_the_next_round(lesson):
    table, phones = lesson
    table.act("discard", phones[1], seat=1, cards="2b 2r 3b 3r 5b")
    assert table.act("undo", phones[1])["phase"] == "play"
    table.act("redo", phones[1])
    table.act("next", phones[0])
    assert table.act("undo", phones[0])["winners"] == [1]
    assert table.send("undo", phones[0]).error == FORBIDDEN


def test_players_undo_all_their_own_entries_in_a_draft(api):
    table = api.table(DEALT, overrules="host")
    phone = table.sit(1)
    table.act("character", phone, seat=1, card="K")
    for card in "789":
        table.act("pick", phone, seat=1, cards=[card])
    for _entry in range(4):
        assert table.view(phone)["players"][1]["undo"]
        table.act("undo", phone, seat=1)
    assert table.view(phone)["players"][1]["role"] is None
