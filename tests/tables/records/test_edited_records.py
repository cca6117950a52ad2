"""Anyone can edit a record and give it a right checksum. It is refused, or all of it opens."""

from copy import deepcopy
from random import Random

import pytest

from tests.support.api import Table
from tests.tables.scenes import with_entries
from tests.web.scenes import SCENES, every_address, scene

GONE = object()
PLAYING_ON = [
    *({"type": kind, "seat": "turn", "card": "2b"} for kind in ("draw", "pass", "done")),
    *({"type": kind} for kind in ("end", "next", "undo", "undo", "undo", "undo", "redo")),
]


def edits(value):
    """What a value could be changed to, and still look like one of its kind."""
    match value:
        case bool():
            return [not value]
        case int():
            return [-1, 0, value + 1, value - 1, 2, 7, 10_000, 2**53]
        case str():
            return ["", "Joker", "2", "Kr", "deal", "play", "draft", "powers", "scored"]
        case list():
            return [[], value[1:], value[:-1], value * 2, value * 30]
    return []


def paths(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value)
    for key, item in inside:
        yield (*path, key), item
        if isinstance(item, dict | list):
            yield from paths(item, (*path, key))


def every_edit(entries):
    """Each as a path and its new value. A field that one entry has is also given to the rest."""
    found = list(paths(entries))
    borrowed = {path[1:]: value for path, value in found if isinstance(path[-1], str)}
    for path, value in found:
        yield from ((path, new) for new in (GONE, None, *edits(value)) if new != value)
        if isinstance(value, dict):
            for (*parent, field), new in borrowed.items():
                if tuple(parent) == path[1:] and value.get(field) != new:
                    yield (*path, field), new


def edited(record, path, new, *, as_last=False):
    """The latest entry is the one that a page shows most of."""
    entries = deepcopy(record["entries"][: path[0] + 1 if as_last else None])
    parent = entries
    for key in path[:-1]:
        parent = parent[key]
    if new is GONE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = new
    return with_entries(record, entries)


def import_and_open(api, record):
    """The app under test raises whatever would have been a 500. True if the record imported."""
    answer = api.post("/api/records", record)
    assert answer.status in (201, 400)
    if answer.status == 400:
        return False
    table = Table(api, answer.json["code"], answer.json["token"])
    page = f"/t/{table.code}"
    fixes = [f"{page}/history/{number}" for number in range(2, len(record["entries"]) + 1)]
    for address in (*every_address(table), *fixes):
        assert api.get(address, table.host).status < 500
    assert api.get(page).status == 200
    for action in PLAYING_ON:
        assert api.post(f"{page}/actions", action, table.host).status < 500
    assert table.delete().status < 300
    return True


def test_a_discard_with_no_cards_is_refused(api):
    record = scene(api, "regular play").get("/record").json
    record = edited(record, (4, "facts", "action", "cards"), [], as_last=True)
    record = edited(record, (4, "facts", "sum", "values"), [], as_last=True)
    refusal = api.post("/api/records", record)
    assert refusal.error == (400, "bad_request")
    assert "entry 5 can't be read" in refusal.json["message"]


def test_records_that_no_table_could_have_written_are_refused(api):
    record = scene(api, "regular play").get("/record").json
    entries = record["entries"]
    for forged in (
        edited(record, (4, "facts", "sum", "values", 0), 10**400),
        edited(record, (0, "chosen"), {"wild": True}),
        edited(record, (0, "chosen"), {"ranks": ["A"]}),
        with_entries(record, entries + [entries[4]] * 2000),  # discarding without end
        with_entries(record, [*entries, {"kind": "strike", "target": 4}]),  # which is a strike
    ):
        assert api.post("/api/records", forged).error == (400, "bad_request")


def test_a_joker_among_the_next_rounds_ranks_is_refused(api):
    record = scene(api, "regular over").get("/record").json
    setup = max(at for at, entry in enumerate(record["entries"]) if entry["kind"] == "setup")
    for rank in range(13):
        changed = edited(record, (setup, "rules", "ranks", rank), "Joker", as_last=True)
        assert not import_and_open(api, changed)


@pytest.mark.parametrize("name", SCENES)
def test_an_edited_record_is_refused_or_opens_everywhere(api, name):
    record, chance = scene(api, name).get("/record").json, Random(name)
    imported = 0
    for path, new in chance.sample(list(every_edit(record["entries"])), 40):
        changed = edited(record, path, new, as_last=chance.random() < 0.5)
        imported += import_and_open(api, changed)
    assert 0 < imported < 40
