"""Each limit on size: at it, the request works; past it, the refusal changes nothing."""

import http.client
import json
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from referee import bounds
from referee.tables.records import checksum
from tests.support.api import NAMES, Api, Table
from tests.support.server import Server

TOO_LARGE = (413, "too_large")


@pytest.fixture
def table(api):
    return api.table().deal()


def nested(levels):
    return [nested(levels - 1)] if levels else 0


def padded(document, size):
    return json.dumps(document).encode().ljust(size)


def with_entries(record, entries):
    return record | {"entries": entries, "checksum": checksum(entries)}


@pytest.mark.parametrize(
    ("limit", "action"),
    [
        (bounds.NESTING, lambda n: {"type": "end", "extra": nested(n - 1)}),
        (bounds.NAME_LENGTH, lambda n: {"type": "rename", "seat": 0, "name": "é" * n}),
        (bounds.ID_LENGTH, lambda n: {"type": "end", "id": "x" * n}),
        (bounds.CARD_TEXT_LENGTH, lambda n: {"type": "set", "top": "7r".ljust(n)}),
        (bounds.REQUEST_BYTES, lambda n: padded({"type": "end"}, n)),
    ],
    ids=["nesting", "name", "id", "card text", "bytes"],
)
def test_the_size_of_an_action(api, table, limit, action):
    before, path = table.view(), f"{table.path}/actions"
    assert api.post(path, action(limit + 1), table.host).error == TOO_LARGE
    assert table.view() == before
    assert api.post(path, action(limit), table.host).json["version"] == before["version"] + 1


def test_nesting_too_deep_for_the_parser(api):
    assert api.post("/api/tables", b"[" * 30_000 + b"]" * 30_000).error == TOO_LARGE


def test_cards_in_an_action(api):
    table, most = api.table("cards-were-dealt"), bounds.CARDS_IN_ACTION
    before = table.act("character", seat=0, card="Q")
    assert table.send("pick", seat=0, cards="2 " * (most + 1), overrule=True).error == TOO_LARGE
    assert table.view() == before
    view = table.act("pick", seat=0, cards="2 " * most, overrule=True)
    assert view["players"][0]["picked"] == most


def test_seats(api):
    table = api.table(players=bounds.SEATS, decks=2)
    crowd = {"game": "zero-out", "players": [*NAMES, "Ida"], "rules": {"decks": 2}}
    assert api.post("/api/tables", crowd).error == (400, "bad_rules")
    assert table.send("players", players=[*range(bounds.SEATS), "Ida"]).error == (400, "bad_rules")
    assert table.each("name") == NAMES


@pytest.mark.parametrize("field", ["roster", "tables"])
def test_names_in_a_class(api, field):
    def create(size):
        names = [f"Kim {n}" for n in range(size)]
        given = {"roster": "\n".join(names), "tables": [names[n::50] for n in range(50)]}
        return api.post("/api/classes", {"game": "zero-out", field: given[field]})

    assert create(bounds.ROSTER_NAMES + 1).error == TOO_LARGE
    tables = create(bounds.ROSTER_NAMES).json["tables"]
    assert sum(len(table["players"]) for table in tables) == bounds.ROSTER_NAMES


def test_a_full_table_can_still_be_read_and_exported(api, table, monkeypatch):
    monkeypatch.setattr(bounds, "ENTRIES_IN_TABLE", 1000)
    record = table.get("/record").json
    entries = record["entries"] + [{"kind": "withheld"}] * (bounds.ENTRIES_IN_TABLE - 1)
    assert api.post("/api/records", with_entries(record, entries)).error == TOO_LARGE
    created = api.post("/api/records", with_entries(record, entries[:-2])).json
    full = Table(api, created["code"], created["token"])
    last = full.act("draw", seat=1)
    assert full.send("draw", seat=2).error == TOO_LARGE
    assert full.view() == last
    assert len(full.get("/record").json["entries"]) == bounds.ENTRIES_IN_TABLE


def test_corrections_run_out_and_undo_does_not(api, table, monkeypatch):
    monkeypatch.setattr(bounds, "REPLAYED_ENTRIES", 10)
    correction = {"entry": 2, "action": {"type": "deal", "top": "6b"}}
    assert [table.send("correct", **correction).status for _ in range(4)] == [200] * 4
    before = table.view()
    assert table.send("correct", **correction).error == TOO_LARGE
    assert table.view() == before
    record = table.get("/record").json
    assert api.post("/api/records", record).status == 201
    entries = record["entries"] + record["entries"][-1:] * 3
    assert api.post("/api/records", with_entries(record, entries)).error == TOO_LARGE
    table.act("undo")


def test_the_oldest_request_gives_way(api, table):
    path = f"{table.path}/requests"
    asked = [api.post(path, {"seat": 1}).json["request"] for _ in range(bounds.OPEN_REQUESTS + 1)]
    assert [request["request"] for request in table.get("/people").json["requests"]] == asked[1:]
    assert table.send("answer", request=asked[0], approve=True).error == (409, "stale")


def test_watchers_leave_room_for_players(live_api):
    table = live_api.table()
    with ExitStack() as sockets:
        for token, room in [
            ("", bounds.WATCHERS_ON_TABLE),
            (table.host, bounds.SOCKETS_ON_TABLE - bounds.WATCHERS_ON_TABLE),
        ]:
            for _ in range(room):
                last = sockets.enter_context(table.socket(token, close_timeout=0))
                last.recv(30)
            with pytest.raises(InvalidStatus) as refused, table.socket(token):
                pass
            assert refused.value.response.status_code == 429
            assert json.loads(refused.value.response.body)["error"] == "too_fast"
        table.act("deal", top="5b")
        while 'data-version="2"' not in last.recv(30):
            pass


def test_a_long_message_closes_the_socket(live_api):
    with live_api.table().socket() as socket:
        socket.recv(30)
        socket.send("x" * bounds.SOCKET_MESSAGE_BYTES)
        assert json.loads(socket.recv(30))["connected"] == []
        socket.send("x" * (bounds.SOCKET_MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosed):
            socket.recv(30)


@pytest.fixture(scope="module", params=["werkzeug", "gunicorn"])
def either_server(request, tmp_path_factory):
    if request.param == "werkzeug":
        yield request.getfixturevalue("server")
        return
    pytest.importorskip("gunicorn")
    with Server(tmp_path_factory.mktemp("gunicorn"), gunicorn=True) as running:
        yield running


@pytest.mark.parametrize("chunked", [False, True], ids=["whole", "chunked"])
def test_a_real_server_says_why_a_body_is_refused(either_server, chunked):
    table = Api(either_server.url).table()

    def post(path, data, kind="application/json"):
        pieces = (data[at : at + 50_000] for at in range(0, len(data), 50_000))
        headers = {"Authorization": f"Bearer {table.host}", "Content-Type": kind}
        with closing(http.client.HTTPConnection("127.0.0.1", either_server.port, 60)) as client:
            client.request("POST", path, pieces if chunked else data, headers)
            response = client.getresponse()
            return response.status, response.read().decode()

    # Padding keeps the JSON valid wherever it is cut, so a body that was cut short would pass.
    for path, document, limit, accepted in [
        (f"{table.path}/actions", {"type": "deal", "top": "5b"}, bounds.REQUEST_BYTES, 200),
        ("/api/records", table.get("/record").json, bounds.RECORD_BYTES, 201),
    ]:
        before = table.view()
        for size in (limit + 1, bounds.DISCARDED_BYTES // 2):
            status, text = post(path, padded(document, size))
            assert (status, json.loads(text)["error"]) == TOO_LARGE
        assert table.view() == before
        assert post(path, padded(document, limit))[0] == accepted

    form = "application/x-www-form-urlencoded"
    status, text = post("/new/zero-out", b"name=Ana&x=".ljust(bounds.REQUEST_BYTES + 1, b"x"), form)
    assert status == 413
    assert "64 KB at most" in text
    assert post("/new/zero-out", b"name=Ana", form)[0] == 303
