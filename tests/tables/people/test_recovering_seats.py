"""No seat is ever lost, no secret is given away, and whoever is put out stays out."""

import pytest

from tests.games.playing import dealt, each
from tests.tables.scenes import (
    DEALT,
    ask,
    draft,
    finish,
    hand_over,
    history,
    imported,
    in_play,
    unload,
    win,
)

FORBIDDEN = (403, "forbidden")


def with_latecomer(api, card="9"):
    """The host entered a character before anyone sat. Ben has picked, and then Cy sat down."""
    table = api.table(DEALT, 3)
    table.act("character", seat=1, card="K")
    ana, ben = table.sit(0), table.sit(1)
    table.act("pick", ben, seat=1, cards=card)
    return table, ana, ben, table.sit(2)


def approve(table, token, request, **fields):
    return table.send("answer", token, request=request, approve=True, **fields)


def bens_hand(table, token):
    return table.view(token)["players"][1]["hand"]


def test_picks_go_with_the_seat_if_the_host_or_an_earlier_player_approves(api):
    table, ana, _, late = with_latecomer(api)
    for approver in (table.host, ana):
        new, request = ask(table, seat=1)
        assert approve(table, late, request).error == FORBIDDEN
        assert approve(table, approver, request).status == 200
        assert bens_hand(table, new) == ["9"]


def test_a_seat_without_secrets_is_handed_over_by_anyone_seated_before_the_request(api):
    table = dealt(api)
    table.sit(1)
    earlier = table.sit(2)
    _, request = ask(table, seat=1)
    later = table.sit(0)
    for fresh in (False, True):
        assert approve(table, later, request, fresh=fresh).error == FORBIDDEN
    assert approve(table, earlier, request).status == 200


def test_a_fresh_hand_over_drops_the_picks_unseen(api, service):
    seen = []
    for card in ("9", "2"):
        table, _, _, late = with_latecomer(api, card)
        new, request = ask(table, seat=1)
        assert table.get("/people", late).json["requests"][0]["fresh"]
        assert approve(table, late, request, fresh=True).status == 200
        unload(service)
        ben = table.view(new)["players"][1]
        assert (ben["character"], ben["picked"], ben["hand"]) == ("K", 0, [])
        assert table.send("redo", new, seat=1).error == (422, "nothing_to_redo")
        seen.append(
            [table.get(path, t).text for path in ("/history", "/record") for t in (new, late)]
        )
    assert seen[0] == seen[1]


def test_a_record_has_no_dropped_picks_even_for_the_phone_that_made_them(api):
    table, _, old, late = with_latecomer(api)
    _, request = ask(table, seat=1)
    table.act("answer", late, request=request, fresh=True)
    assert each(imported(api, table.get("/record", old).json).view(), "picked") == [0, 0, 0]


def test_a_fresh_hand_over_during_blind_steals_goes_back_to_the_draft(api):
    table, phones = draft(api, "K A", steals="blind")
    table.act("pick", phones[0], seat=0, cards="9")
    table.act("pick", phones[1], seat=1, cards="3 5")
    finish(table, phones)
    table.act("steal", phones[0], seat=0, source=1, pile="hand", card="3")
    new, request = ask(table, seat=1)
    view = table.act("answer", phones[0], request=request, fresh=True)
    assert (view["phase"], view["players"][0]["hand"]) == ("draft", ["9"])
    table.act("pick", new, seat=1, cards="3 5")
    assert table.act("done", new, seat=1, overrule=True)["turn"] == 0
    for seat in range(2):
        view = table.act("pass", seat=seat)
    assert each(view, "score") == [9, 8]
    assert in_play(imported(api, table.get("/record").json).view()) == in_play(view)


def test_two_requests_for_one_seat_have_different_pairing_numbers(api):
    table = api.table()
    table.sit(1)
    asked = [api.post(f"{table.path}/requests", {"seat": 1}).json for _ in range(16)]
    listed = table.get("/people").json["requests"]
    assert [request["pairing"] for request in listed] == [answer["pairing"] for answer in asked]
    assert len({request["pairing"] for request in listed}) == 16


@pytest.mark.parametrize("freed_first", [False, True])
def test_an_ejected_device_loses_every_seat_and_can_do_nothing(api, freed_first):
    table = dealt(api)
    ben = table.sit(1)
    stranger = hand_over(table, seat=1)
    table.sit(2, stranger)
    if freed_first:
        table.delete("/seats/1")
    assert table.send("eject", ben, seat=1).error == FORBIDDEN
    table.act("eject", seat=1)
    assert table.view(stranger)["you"]["seats"] == []
    assert table.get("/people", stranger).json["ejected"]
    for kind in ("sit", "ask", "reclaim", "draw"):
        assert table.send(kind, stranger, seat=1).error == FORBIDDEN
    assert table.act("reclaim", ben, seat=1)["you"]["seats"] == [1]
    table.act("admit", seat=2)
    assert table.act("sit", stranger, seat=2)["you"]["seats"] == [2]


def test_only_a_claimed_seat_that_is_not_the_hosts_can_be_ejected(api):
    table = api.table()
    table.sit(0, table.host)
    for seat in (0, 1):
        assert table.send("eject", seat=seat).error == (400, "bad_request")
    assert table.act("admit", seat=1)["version"] == 2


def test_ejecting_is_no_way_for_the_host_into_a_seats_picks(api):
    table, ana, ben, _ = with_latecomer(api)
    table.act("eject", seat=1)
    assert [bens_hand(table, token) for token in (table.host, ben)] == [None, None]
    assert table.send("sit", seat=1).error == (409, "seat_taken")
    new, request = ask(table, seat=1)
    assert approve(table, table.host, request).error == FORBIDDEN
    assert approve(table, ana, request).status == 200
    assert bens_hand(table, new) == ["9"]


def test_with_no_other_player_to_ask_the_host_hands_ejected_picks_over(api):
    table = api.table(DEALT, 2)
    stranger = table.sit(1)
    table.act("character", seat=1, card="K")
    table.act("pick", stranger, seat=1, cards="9")
    table.act("eject", seat=1)
    assert bens_hand(table, hand_over(table, seat=1)) == ["9"]


def test_a_player_ejected_by_mistake_gets_their_picks_back(api):
    table, _, ben, _ = with_latecomer(api)
    table.act("eject", seat=1)
    table.act("admit", seat=1)
    assert table.act("sit", ben, seat=1)["players"][1]["hand"] == ["9"]
    assert [item["kind"] for item in history(table)[-3:]] == ["eject", "admit", "sit"]


def test_a_lock_keeps_out_a_removed_player(api):
    table = api.table()
    ben = table.sit(1)
    table.act("players", players=[0, 2, 3])
    table.act("lock", locked=True)
    assert table.send("sit", ben, seat=1).error == FORBIDDEN


def test_a_lock_keeps_out_a_former_host(api):
    table = api.table()
    ben = table.sit(1)
    table.act("appoint", seat=1)
    table.act("lock", ben, locked=True)
    assert table.send("reclaim", host=True).error == table.send("sit", seat=0).error == FORBIDDEN
    table.act("lock", ben, locked=False)
    assert table.act("reclaim", host=True)["you"]["host"]


def test_a_lock_keeps_out_a_player_who_was_removed_at_the_scores(api):
    table = dealt(api)
    ana, cy = table.sit(0), table.sit(2)
    win(table, 1)
    table.act("players", players=[0, 1])
    table.act("lock", locked=True)
    assert table.send("undo", cy).error == FORBIDDEN
    assert table.send("players", cy, players=[0, 1, 2]).error == FORBIDDEN
    assert table.send("sit", cy, seat=1).error == FORBIDDEN
    assert not table.get("/people", cy).json["seats"][1]["open"]
    assert table.act("undo", ana)["next"]["players"] == ["Ana", "Ben", "Cy"]
    assert table.act("sit", cy, seat=1)["you"]["seats"] == [1, 2]


@pytest.mark.parametrize("freed", [False, True])
def test_a_lock_keeps_a_removed_player_from_taking_back_another_seat(api, freed):
    table = api.table()
    shared = table.sit(2, table.sit(1))
    hand_over(table, seat=1)
    if freed:
        table.delete("/seats/2")
    table.act("players", players=[0, 1, 3])
    table.act("lock", locked=True)
    assert table.get("/people", shared).json["reclaimable"] == []
    assert table.send("reclaim", shared, seat=1).error == FORBIDDEN
    table.act("lock", locked=False)
    assert table.act("reclaim", shared, seat=1)["you"]["seats"] == [1]


def test_at_a_locked_table_a_seat_is_taken_back_only_once_nobody_holds_it(api):
    table = api.table()
    ben = table.sit(1)
    hand_over(table, seat=1)
    table.act("lock", locked=True)
    assert table.get("/people", ben).json["reclaimable"] == []
    assert table.send("reclaim", ben, seat=1).error == FORBIDDEN
    table.act("eject", seat=1)
    assert table.act("reclaim", ben, seat=1)["you"]["seats"] == [1]


@pytest.mark.parametrize("then", [None, "undo", "free"])
@pytest.mark.parametrize("secret", ["pick", "set", "correct"])
def test_once_the_new_holder_has_a_secret_the_earlier_one_must_ask(api, service, secret, then):
    table, phones = draft(api)
    entry = table.act("pick", phones[1], seat=1, cards="7")["version"]
    ben = hand_over(table, phones[0], seat=1)
    pick = {"type": "pick", "seat": 1, "cards": "9"}
    fields = {
        "pick": {"seat": 1, "cards": "9"},
        "set": {"seat": 1, "pile": "hand", "cards": "9"},
        "correct": {"entry": entry, "action": pick},
    }
    table.act(secret, ben, **fields[secret])
    if then:
        table.act(then, ben, seat=1)
    unload(service)
    assert table.get("/people", phones[1]).json["reclaimable"] == []
    assert table.send("reclaim", phones[1], seat=1).error == FORBIDDEN
    assert bens_hand(table, phones[1]) is None
    _, request = ask(table, phones[1], seat=1)
    assert approve(table, phones[0], request).status == 200
    assert table.view(phones[1])["you"]["seats"] == [1]


def test_a_secret_that_is_redone_also_makes_an_earlier_holder_ask(api):
    table, phones = draft(api)
    table.act("pick", phones[1], seat=1, cards="9")
    table.act("undo", phones[1], seat=1)
    other = hand_over(table, phones[1], seat=1)
    table.act("answer", other, request=ask(table, phones[1], seat=1)[1], approve=True)
    table.act("redo", phones[1], seat=1)
    assert table.send("reclaim", other, seat=1).error == FORBIDDEN


def test_a_stranger_in_a_newcomers_seat_can_be_put_out_before_the_next_round(api):
    table = dealt(api)
    win(table, 1)
    table.act("players", players=[0, 1, 2, "Dee"])
    stranger = hand_over(table, player=3)
    [joining] = table.get("/people").json["joining"]
    assert joining["ejectable"]
    table.act("eject", **joining["for"])
    assert table.send("sit", stranger, player=3).error == FORBIDDEN
    table.act("admit", **joining["for"])
    table.act("sit", stranger, player=3)
    table.act("free", **joining["for"])
    table.act("next")
    assert table.view(stranger)["you"]["seats"] == []
