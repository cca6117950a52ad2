"""Each limit on size: at it, the request works; past it, the refusal changes nothing."""

import json

import pytest

from referee import bounds
from tests.support.api import NAMES, Table
from tests.tables.scenes import with_entries

TOO_LARGE = (413, "too_large")


@pytest.fixture
def table(api):
    return api.table().deal()


def nested(levels):
    return [nested(levels - 1)] if levels else 0


def padded(document, size):
    return json.dumps(document).encode().ljust(size)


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
