"""The table's snapshot, as a page without a socket asks for it."""

import json

from referee.live import pollers
from referee.live.hub import Watcher
from referee.tables.identity import device_of
from referee.web.http.release import BUILD
from tests.server.watching import report, version


def poll(table, token, tag="", query=""):
    return table.api.get(f"/t/{table.code}/snapshot{query}", token, {"If-None-Match": tag})


def connected(answer):
    return json.loads(answer.headers["Referee-News"])["connected"]


def test_an_unchanged_table_costs_no_body_and_still_names_the_release(api):
    table = api.table().deal()
    tag = poll(table, table.host).headers["ETag"]
    unchanged = poll(table, table.host, tag)
    assert (unchanged.status, unchanged.data) == (304, b"")
    assert json.loads(unchanged.headers["Referee-News"])["build"] == BUILD

    reached = table.act("draw", seat=1)["version"]
    assert version(poll(table, table.host, tag).text) == reached


def test_a_polling_holder_alone_answers_for_its_seat_until_it_falls_silent(
    api, service, monkeypatch
):
    table = api.table()
    assert connected(poll(table, table.sit(1))) == [1]
    asked = api.post(f"{table.path}/requests", {"seat": 1}).json
    answer = {"request": asked["request"], "approve": True}
    assert table.send("answer", **answer).error == (403, "forbidden")

    monkeypatch.setattr(pollers, "COUNTS_FOR_SECONDS", 0)
    service.presence.renew()
    assert table.send("answer", **answer).status == 200


def test_the_big_screen_doesnt_count_as_its_owners_phone(api):
    table = api.table()
    assert connected(poll(table, table.sit(1), query="?screen")) == []


def test_sockets_hear_of_a_phone_that_polls(live_api):
    table = live_api.table()
    ben = table.sit(1)
    with table.socket("") as watcher:
        watcher.send("ping")
        assert report(watcher)["connected"] == []
        poll(table, ben)
        assert report(watcher)["connected"] == [1]


def test_a_phone_that_is_back_on_its_socket_leaves_when_that_closes(api, service):
    table = api.table()
    ben = table.sit(1)
    poll(table, ben)
    socket = Watcher(device_of(ben), lambda: None)
    for change in (service.hub.add, service.hub.remove):
        change(table.code, socket)
        service.presence.changed_here(table.code)
    assert connected(poll(table, "")) == []
