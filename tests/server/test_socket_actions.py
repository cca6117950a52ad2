"""Actions on the socket."""

import json

import pytest

from referee import bounds
from tests.server.watching import PATIENCE, report, snapshot, version

DRAW = {"type": "draw", "seat": 1, "id": "one"}


def ask(socket, action):
    """The reply, and the version of the last snapshot that came before it."""
    socket.send(json.dumps({"action": action}))
    shown = None
    while True:
        message = socket.recv(PATIENCE)
        if message.startswith("<"):
            shown = version(message)
        elif "status" in (reply := json.loads(message)):
            return reply, shown


@pytest.fixture
def table(live_api):
    return live_api.table().deal()


def acting(table, token):
    return table.socket(token, query="?actions=1")


def test_an_action_counts_once_however_it_is_sent_again(table):
    with acting(table, table.host) as socket, table.socket("") as watcher:
        assert ask(socket, DRAW) == ({"id": "one", "status": 200, "version": 3}, 3)
        snapshot(watcher, 3)
        assert ask(socket, DRAW)[0]["version"] == 3
    assert table.post("/actions", DRAW).json["version"] == 3


@pytest.mark.parametrize(
    "action",
    [
        {"type": "draw", "seat": 2},
        {"type": "discard", "seat": 1, "cards": "9q"},
        {"type": "draw", "seat": 1, "seen": 1},
        {"type": "draw", "seat": 1, "note": "x" * bounds.REQUEST_BYTES},
        ["draw"],
    ],
    ids=["a foul", "no card", "stale", "too large", "no object"],
)
def test_a_refusal_is_that_of_a_post(table, action):
    posted = table.post("/actions", action)
    with acting(table, table.host) as socket:
        snapshot(socket)
        assert ask(socket, action)[0] == {"id": None, "status": posted.status, **posted.json}
    assert posted.status >= 400


def test_a_preview_comes_as_an_answer_and_a_page_gets_html(table):
    with acting(table, table.host) as socket:
        preview = {
            "type": "correct",
            "entry": 2,
            "action": {"type": "deal", "top": "6b"},
            "preview": True,
        }
        posted = table.post("/actions", preview)
        assert (posted.status, ask(socket, preview)[0]["answer"]) == (200, posted.json)
        reply, _shown = ask(socket, {"type": "draw", "seat": 2, "tap": {}})
        assert (reply["status"], reply["show"], "Overrule" in reply["html"]) == (
            422,
            "notice",
            True,
        )


def test_a_seat_that_is_lost_is_lost_on_its_socket_and_a_stranger_has_none(table):
    with acting(table, table.sit(1)) as socket, acting(table, "") as stranger:
        table.act("eject", seat=1)
        assert ask(socket, DRAW)[0]["status"] == 403
        assert ask(stranger, DRAW)[0]["status"] == 401


def test_any_other_text_is_a_ping_and_so_is_an_action_where_none_was_asked_for(table):
    with acting(table, table.host) as socket, table.socket(table.host) as plain:
        for text in ("ping", "{", '{"type": "draw"}'):
            socket.send(text)
            assert "build" in report(socket)
        plain.send(json.dumps({"action": DRAW}))
        assert "build" in report(plain)
    assert table.view()["version"] == 2
