"""The WebSocket, under Werkzeug and under gunicorn. Each server's log must hold no traceback."""

import json
import socket
import struct
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from referee import bounds
from referee.web.http.release import BUILD
from tests.server.watching import close_code, report, snapshot, sockets_open, version
from tests.support.api import Api
from tests.support.server import eventually

HANDSHAKE = {
    "Host": "127.0.0.1",
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
    "Sec-WebSocket-Version": "13",
}


@pytest.fixture
def api(either):
    client = Api(either.url)
    eventually(lambda: sockets_open(client) == 0)
    logged = len(either.log.read_text())
    yield client
    eventually(lambda: sockets_open(client) == 0)
    assert either.log.read_text()[logged:] == ""


def bare_socket(server, table, **changes):
    """A client that reads only when told to, with little room for what it leaves unread."""
    connection = socket.socket()
    connection.settimeout(30)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    connection.connect(("127.0.0.1", server.port))
    headers = HANDSHAKE | {"Authorization": f"Bearer {table.host}"} | changes
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    connection.sendall(f"GET /t/{table.code}/live HTTP/1.1\r\n{lines}\r\n".encode())
    return connection


def refusal(table, token=None, **options):
    with pytest.raises(InvalidStatus) as refused:
        table.socket(token, **options).close()
    response = refused.value.response
    return response.status_code, json.loads(response.body)["error"]


def test_a_silent_phone_is_pinged_and_one_that_never_answers_is_hung_up_on(api, either):
    table = api.table()
    with table.socket(ping_interval=None) as answers, bare_socket(either, table) as dead:
        heard = b"".join(iter(lambda: dead.recv(65536), b""))
        assert heard.endswith(b"</div>\x89\x00\x89\x00")
        assert snapshot(answers, table.act("deal", top="5b")["version"])


def test_a_snapshot_comes_on_connecting_and_after_each_change(api):
    table = api.table()
    with table.socket() as host, table.socket("") as watcher:
        assert version(snapshot(host)) == version(snapshot(watcher)) == 1
        for kind, fields in [("deal", {"top": "5b"}), ("draw", {"seat": 1}), ("undo", {})]:
            reached = table.act(kind, **fields)["version"]
            assert snapshot(host, reached) == table.page("/snapshot").text
            assert version(snapshot(watcher, reached)) == reached


def test_compression_is_declined(api):
    with api.table().socket(compression="deflate") as phone:
        assert "permessage-deflate" in phone.request.headers["Sec-WebSocket-Extensions"]
        assert "Sec-WebSocket-Extensions" not in phone.response.headers


def test_a_freed_seats_socket_loses_its_secrets_at_once(api):
    def before_and_after(cards):
        table = api.table("cards-were-dealt")
        ben = table.sit(1)
        table.act("character", seat=1, card="Q")
        picked = table.act("pick", ben, seat=1, cards=cards)["version"]
        with table.socket(ben) as phone:
            before = snapshot(phone, picked)
            assert api.request("DELETE", f"{table.path}/seats/1", token=table.host).status == 204
            return [html.replace(table.code, "") for html in (before, snapshot(phone, picked + 1))]

    one, twin = before_and_after(["9", "7"]), before_and_after(["8", "6"])
    assert one[0] != twin[0]
    assert one[1] == twin[1]


def test_refusals_come_before_the_handshake(api):
    table = api.table()
    assert refusal(table, origin="http://elsewhere.test") == (403, "forbidden")
    assert refusal(table, "", origin="null") == (403, "forbidden")
    assert refusal(table, "a wrong token") == (401, "unauthorized")
    with table.socket(origin=api.url) as phone:
        assert version(snapshot(phone)) == 1
    table.delete()
    assert refusal(table) == (404, "not_found")


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({"Sec-WebSocket-Version": "8"}, b"400"),
        ({"Upgrade": "none"}, b"400"),
        ({"Sec-WebSocket-Key": ""}, b"400"),
        ({"Sec-WebSocket-Protocol": "ü", "Cookie": "other=ü"}, b"101"),
    ],
)
def test_an_odd_handshake_is_no_fault(api, either, changes, status):
    with bare_socket(either, api.table(), **changes) as connection:
        assert connection.recv(1024).split()[1] == status


def test_a_message_over_the_limit_closes_the_socket(api):
    with api.table().socket() as phone:
        phone.send("x" * bounds.SOCKET_MESSAGE_BYTES)
        assert report(phone)["connected"] == []
        phone.send("x" * (bounds.SOCKET_MESSAGE_BYTES + 1))
        assert close_code(phone) == 1009


def test_watchers_cant_crowd_out_players_and_a_full_table_hears_every_move(api):
    table, phones = api.table(), []
    with ExitStack() as stack:
        for token, most in (
            ("", bounds.WATCHERS_ON_TABLE),
            (table.sit(1), bounds.SOCKETS_ON_TABLE),
        ):
            while len(phones) < most:
                phones.append(stack.enter_context(table.socket(token)))
                snapshot(phones[-1])
            assert refusal(table, token) == (429, "too_fast")
        assert (sockets_open(api), api.get("/").status) == (len(phones), 200)
        reached = table.act("deal", top="5b")["version"]
        assert {version(snapshot(phone, reached)) for phone in phones} == {reached}
        with api.table().socket("") as elsewhere:
            assert version(snapshot(elsewhere)) == 1


def test_a_ping_is_answered_with_who_is_connected(api):
    table = api.table()
    ben, dee = table.sit(1), table.sit(3)
    with table.socket(ben) as phone:
        phone.send("ping")
        answer = report(phone)
        assert (answer["connected"], answer["build"]) == ([1], BUILD)
        with table.socket(dee):
            assert report(phone)["connected"] == [1, 3]
        assert report(phone)["connected"] == [1]


def test_deleting_a_table_closes_its_sockets(api):
    table = api.table()
    with table.socket("") as phone:
        snapshot(phone)
        assert table.delete().status == 204
        assert close_code(phone) == 4404


def test_a_clients_close_is_echoed(api):
    table = api.table()
    for _ in range(20):
        with table.socket() as phone:
            snapshot(phone)
        assert phone.close_code == 1000


def test_nothing_follows_the_close_frame(api, either):
    with bare_socket(either, api.table()) as connection, connection.makefile("rb") as stream:
        assert stream.readline().split()[1] == b"101"
        connection.sendall(b"\x88\x82\0\0\0\0\x03\xe8")
        assert stream.read().endswith(b"\x88\x02\x03\xe8")


def test_a_phone_that_drops_at_any_point_leaves_nothing_behind(api, either):
    table = api.table()
    for reads in [0, 1, 2] * 5:
        with bare_socket(either, table) as connection:
            for _ in range(reads):
                connection.recv(100)
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert table.view()["version"] == 1


def test_a_client_that_never_reads_delays_no_other_and_is_dropped(api, either):
    table = api.table().deal()
    with bare_socket(either, table), table.socket() as phone:
        eventually(lambda: sockets_open(api) == 2)
        pushed = 0
        while pushed < 400_000:
            reached = table.act("rename", seat=0, name=f"Ana {pushed}")["version"]
            pushed += len(snapshot(phone, reached))
        eventually(lambda: sockets_open(api) == 1)
        reached = table.act("draw", seat=1)["version"]
        assert version(snapshot(phone, reached)) == reached
