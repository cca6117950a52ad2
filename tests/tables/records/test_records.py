import pytest

from referee.tables.identity import device_of
from tests.games.playing import dealt, each
from tests.tables.scenes import draft, finish, history, imported, in_play, win, with_entries


@pytest.fixture
def played(api):
    table = dealt(api)
    table.send("discard", seat=1, cards="9b")
    table.act("strike", entry=3)
    table.act("correct", entry=2, action={"type": "deal", "top": "6b"})
    win(table, 1)
    table.act("rename", seat=0, name="Zoë")
    table.act("players", players=[1, 0, "Dee"])
    table.act("next")
    table.act("deal", top="2r")
    table.act("undo")
    return table


def test_a_record_opens_as_the_same_table_and_plays_on(api, played):
    record = played.get("/record").json
    copy = imported(api, record)
    assert not record["partial"]
    for suffix in ("/record", "/history", "/standings", "/scores.csv"):
        assert copy.get(suffix).data == played.get(suffix).data
    for kind in ("redo", "undo", "undo", "undo", "undo", "undo"):
        assert in_play(copy.act(kind)) == in_play(played.act(kind))


def test_a_record_holds_no_tokens_and_no_seats(api, played):
    phone = played.sit(1)
    record = played.get("/record")
    for token in (phone, played.host):
        assert token not in record.text and device_of(token) not in record.text
    copy = imported(api, record.json)
    assert copy.get("", phone).status == copy.get("", played.host).status == 401
    assert copy.view()["you"]["seats"] == [0, 1, 2]


def test_a_partial_record_imports_without_the_picks_it_hides(api):
    table, phones = draft(api)
    table.act("pick", phones[0], seat=0, cards="2")
    table.act("pick", phones[1], seat=1, cards="9")
    record = table.get("/record", phones[0]).json
    assert record["partial"]
    assert each(imported(api, record).view(), "hand") == [["2"], [], []]
    finish(table, phones)
    record = table.get("/record", "").json
    assert not record["partial"]
    assert each(imported(api, record).view(), "hand") == [["2"], ["9"], []]


def test_the_undo_of_a_withheld_correction_is_withheld_too(api):
    table, phones = draft(api)
    entry = table.act("pick", phones[1], seat=1, cards="9")["version"]
    table.act("correct", phones[1], entry=entry, action={"type": "pick", "seat": 1, "cards": "8"})
    table.act("undo", phones[1])
    finish(table, phones)
    copy = imported(api, table.get("/record").json)
    assert "undo" not in [item["kind"] for item in history(copy)]


def resealed(record, at, **changes):
    entries = list(record["entries"])
    entries[at] = entries[at] | changes
    return with_entries(record, entries)


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda record: [record], "isn't a Referee record"),
        (lambda record: record | {"format": 3}, "newer Referee"),
        (lambda record: record | {"format": None}, "format isn't given"),
        (lambda record: record | {"entries": []}, "no entries"),
        (lambda record: record | {"entries": record["entries"][:-1]}, "checksum"),
        (lambda record: record | {"game": "cards-were-dealt"}, "entry 1 "),
        (lambda record: resealed(record, 0, dealer=5), "entry 1 "),
        (lambda record: resealed(record, 0, names=["Ana", ""]), "entry 1 "),
        (lambda record: resealed(record, 1, facts={"action": {"type": "fly"}}), "entry 2 "),
        (lambda record: resealed(record, 1, kind="sit", players=[0]), "entry 2 "),
        (lambda record: resealed(record, -1, target=99), "entry 11 "),
    ],
)
def test_a_bad_record_is_refused_by_name_and_nothing_is_stored(
    api, service, played, monkeypatch, damage, named
):
    monkeypatch.setattr(service.store, "create", lambda *_: pytest.fail("stored"))
    refusal = api.post("/api/records", damage(played.get("/record").json))
    assert refusal.error == (400, "bad_request")
    assert named in refusal.json["message"]
