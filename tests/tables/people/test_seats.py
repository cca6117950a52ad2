import hashlib

import pytest

from tests.games.playing import dealt, each
from tests.support.server import eventually
from tests.tables.scenes import DEALT, ask, draft, hand_over, history, unload, win

FORBIDDEN, TAKEN = (403, "forbidden"), (409, "seat_taken")


def take(table, seat, token=""):
    return table.post(f"/seats/{seat}", token=token)


def test_the_host_holds_unclaimed_seats_and_one_phone_may_claim_several(api):
    table = api.table()
    phone = table.sit(1)
    assert table.sit(3, phone) == phone
    assert table.view()["you"] == {"seats": [0, 2], "host": True}
    assert table.view(phone)["you"] == {"seats": [1, 3], "host": False}
    assert table.view("")["you"] == {"seats": [], "host": False}
    assert take(table, 1).error == TAKEN
    assert take(table, 4).error == take(table, "x").error == (400, "bad_request")


def test_tokens_are_stored_hashed_and_outlast_a_reload(api, service):
    table = api.table()
    phone = table.sit(1)
    stored = "".join(row.body for row in service.store.read(table.code))
    for token in (table.host, phone):
        assert token not in stored
        assert hashlib.sha256(token.encode()).hexdigest() in stored
    unload(service)
    assert table.view(phone)["you"]["seats"] == [1]


def test_any_holder_enters_public_actions_and_nobody_else_does(api):
    table = dealt(api)
    for token in ("", "wrong", api.table().host):
        assert table.send("draw", token, seat=1).error == (401, "unauthorized")
    assert each(table.act("draw", table.sit(2), seat=1), "cards") == [5, 6, 5]
    assert history(table)[-1]["by"] == "Cy"


def test_picks_are_for_the_holder_alone(api):
    table, phones = draft(api)
    entry = table.act("pick", phones[1], seat=1, cards="9")["version"]
    for token in (table.host, phones[0]):
        for kind, fields in [
            ("pick", {"seat": 1, "cards": "9"}),
            ("done", {"seat": 1}),
            ("set", {"seat": 1, "pile": "hand", "cards": "9"}),
            ("undo", {}),
            ("undo", {"seat": 1}),
            ("correct", {"entry": entry, "remove": True, "preview": True}),
        ]:
            assert table.send(kind, token, **fields).error == FORBIDDEN


def test_a_seat_with_the_hosts_picks_counts_as_taken(api):
    table = api.table(DEALT, 2)
    table.act("character", seat=0, card="K")
    table.act("pick", seat=0, cards="9")
    assert take(table, 0).error == TAKEN
    assert table.view(hand_over(table, seat=0))["players"][0]["hand"] == ["9"]
    assert table.view()["players"][0]["hand"] is None


def test_a_seat_freed_by_mistake_is_sealed_until_its_player_takes_it_again(api):
    table, phones = draft(api)
    table.act("pick", phones[1], seat=1, cards="9")
    table.act("lock", locked=True)
    assert table.delete("/seats/1", phones[0]).error == FORBIDDEN
    assert table.delete("/seats/1").status == 204
    assert history(table)[-1]["text"] == "Ben's seat was freed by the host."
    assert [table.view(t)["players"][1]["hand"] for t in (table.host, phones[1])] == [None, None]
    assert table.send("pick", phones[1], seat=1, cards="8").error == FORBIDDEN
    assert take(table, 1).error == take(table, 1, table.host).error == TAKEN
    table.sit(1, phones[1])
    assert table.view(phones[1])["players"][1]["hand"] == ["9"]


def test_a_freed_seat_without_secrets_is_the_hosts_and_so_are_its_new_picks(api):
    table, phones = draft(api)
    table.delete("/seats/1", phones[1])
    assert table.act("pick", seat=1, cards="9")["players"][1]["hand"] == ["9"]
    assert take(table, 1, phones[1]).error == TAKEN


def test_a_dead_phones_seat_is_handed_over_and_can_be_taken_back_once(api):
    table, phones = draft(api)
    table.act("pick", phones[1], seat=1, cards="9")
    new = hand_over(table, phones[0], seat=1)
    assert history(table, "")[-1]["text"] == "Another device now has Ben's seat, approved by Ana."
    assert table.view(new)["players"][1]["hand"] == ["9"]
    assert table.view(phones[1])["players"][1]["hand"] is None
    assert table.send("reclaim", phones[2], seat=1).error == FORBIDDEN
    assert table.act("reclaim", phones[1], seat=1)["you"]["seats"] == [1]
    assert table.send("reclaim", new, seat=1).error == FORBIDDEN


def test_a_refused_request_is_told_and_closed(api):
    table, _ = draft(api)
    new, request = ask(table, seat=1)
    assert ask(table, new, seat=1) == (new, request)
    table.act("answer", request=request, approve=False)
    assert table.get("/people", new).json["refused"] == "Ben's seat"
    assert table.send("answer", request=request, approve=True).error == (409, "stale")


def test_nobody_approves_their_own_takeover_but_may_withdraw_it(api):
    table, phones = draft(api)
    for token in (table.host, phones[0]):
        _, request = ask(table, token, seat=1)
        assert table.send("answer", token, request=request, approve=True).error == FORBIDDEN
        table.act("answer", token, request=request, approve=False)
    assert table.get("/people").json["requests"] == []


@pytest.mark.parametrize("restart", [None, "undo", "abandon"])
def test_an_approver_was_seated_before_the_round_began(api, restart):
    table = dealt(api)
    late = table.sit(2)
    if restart:
        table.act(restart, late)
    _, request = ask(table, host=True)
    assert table.send("answer", late, request=request, approve=True).error == FORBIDDEN
    win(table, 1)
    table.act("next")
    assert table.send("answer", late, request=request, approve=True).error == FORBIDDEN
    assert table.view(hand_over(table, late, host=True))["you"]["host"]


def test_a_connected_holder_is_asked_first(live_api):
    table, phones = draft(live_api)
    _, request = ask(table, seat=1)
    with table.socket(phones[1]) as socket:
        socket.recv(30)
        assert table.send("answer", request=request, approve=True).error == FORBIDDEN
        table.act("answer", phones[1], request=request, approve=False)
    eventually(lambda: not table.get("/people").json["seats"][1]["connected"])
    assert table.view(hand_over(table, seat=1))["you"]["seats"] == [1]


def test_the_host_appoints_another_and_can_take_the_role_back(api):
    table = api.table()
    phone = table.sit(1)
    assert table.send("appoint", seat=2).error == (400, "bad_request")
    assert table.send("appoint", phone, seat=1).error == FORBIDDEN
    assert table.act("appoint", seat=1)["you"] == {"seats": [], "host": False}
    assert table.view(phone)["you"] == {"seats": [0, 1, 2, 3], "host": True}
    assert table.act("reclaim", host=True)["you"] == {"seats": [0, 2, 3], "host": True}


def test_a_locked_table_admits_newcomers_by_request_and_for_good(api):
    table = api.table()
    assert table.send("lock", table.sit(0), locked=True).error == FORBIDDEN
    table.act("lock", locked=True)
    assert take(table, 1).error == FORBIDDEN
    assert table.view(hand_over(table, seat=1))["you"]["seats"] == [1]
    assert table.send("reclaim", seat=1).error == FORBIDDEN
    table.act("lock", locked=False)
    assert take(table, 2).status == 201


def test_an_old_phone_cannot_take_a_seat_back_from_a_later_player(api):
    table = api.table()
    old = table.sit(1)
    table.delete("/seats/1", hand_over(table, seat=1))
    table.sit(1)
    assert table.send("reclaim", old, seat=1).error == FORBIDDEN


def test_a_freed_player_who_approves_is_not_called_the_host(api):
    table, phones = draft(api)
    table.delete("/seats/1")
    hand_over(table, phones[1], seat=1)
    assert history(table)[-1]["text"].endswith("approved by Ben.")


@pytest.mark.parametrize("taker", ["newcomer", "host"])
def test_abandoning_and_undoing_is_no_way_into_a_seats_secrets(api, taker):
    table, phones = draft(api)
    table.act("pick", phones[1], seat=1, cards="9")
    table.act("abandon")
    table.delete("/seats/1")
    table.sit(1, table.host if taker == "host" else "")
    assert table.send("undo").error == FORBIDDEN
    table.delete("/seats/1")
    table.sit(1, phones[1])
    assert table.act("undo", phones[1])["players"][1]["hand"] == ["9"]
