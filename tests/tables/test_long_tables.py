"""A long table reads no more of its log than a new one would."""

import time

import pytest

from referee.tables.log.chapters import ENTRIES_IN_CHAPTER
from referee.tables.show.history import PAGE
from tests.games.playing import dealt, each
from tests.tables.scenes import imported, trim, unload, win

ROUNDS = 30


def draw(table, times):
    view = table.view()
    for _ in range(times):
        view = table.act("draw", seat=view["turn"], overrule=True)
    return view


@pytest.fixture
def table(api):
    """Thirty rounds of ten entries, and then four draws."""
    table = dealt(api, 2)
    for _ in range(ROUNDS):
        draw(table, 6)
        table.act("set", seat=1, count=5)
        win(table, 1)
        table.act("next")
        table.act("deal", top="5b")
    draw(table, 4)
    return table


@pytest.fixture
def rows_read(service, monkeypatch):
    """Gives how many rows some work reads, on a table that has just been trimmed."""
    read, counts = service.store.read, []

    def counted(*arguments):
        counts.append(len(rows := read(*arguments)))
        return rows

    monkeypatch.setattr(service.store, "read", counted)

    def measure(table, work):
        trim(table)
        counts.clear()
        work()
        return sum(counts)

    return measure


def test_undoing_and_correcting_read_only_this_round(rows_read, table):
    entry = table.view()["version"]
    assert 0 < rows_read(table, lambda: table.act("correct", entry=entry, remove=True)) < 15
    assert 0 < rows_read(table, lambda: [table.act("undo") for _ in range(3)]) < 15
    assert sorted(each(table.view(), "cards")) == [6, 6]
    assert 0 < rows_read(table, lambda: table.act("redo")) < 15


def test_one_undo_reads_only_the_last_row(rows_read, table):
    assert rows_read(table, lambda: table.act("undo")) <= 1
    assert sorted(table.each("cards")) == [6, 7]


def test_undoing_goes_back_through_rounds_as_a_table_read_afresh_does(rows_read, table, service):
    for _ in range(25):
        assert rows_read(table, lambda: table.act("undo")) < 100
    view = table.view()
    assert view["round"] == ROUNDS - 1
    unload(service)
    assert table.view() == view


@pytest.mark.parametrize("query", ["", "?before=150"])
def test_a_page_of_history_reads_about_a_page(rows_read, table, query):
    assert PAGE <= rows_read(table, lambda: table.get(f"/history{query}")) < 2 * PAGE


def test_one_endless_round_is_in_chapters_too(rows_read, api):
    table = dealt(api, 2, decks=2)
    draw(table, 90)
    twice = rows_read(table, lambda: [table.act("undo") for _ in range(2)])
    assert 0 < twice <= ENTRIES_IN_CHAPTER
    assert sum(each(table.view(), "cards")) == 98


@pytest.mark.parametrize(("kind", "cards"), [("strike", 50), ("redo", 51)])
def test_a_penalty_in_a_later_chapter_is_worked_out_from_the_whole_round(
    rows_read, api, kind, cards
):
    table = dealt(api, 2, decks=2, wrong_sum="draw")
    draw(table, ENTRIES_IN_CHAPTER + 1)
    turn = table.act("undo")["turn"]
    assert table.send("discard", seat=turn, cards="9r").status == 422
    fields = {"entry": table.view()["version"]} if kind == "strike" else {}
    rows_read(table, lambda: table.act(kind, **fields))
    view = table.view()
    assert (view["phase"], sum(each(view, "cards"))) == ("play", cards)


def test_long_work_gives_way(api, service, table, monkeypatch):
    """With no time to a turn, it pauses at least once for each entry."""
    pauses, entries = [], table.view()["version"]
    monkeypatch.setattr("referee.pacing._TURN_SECONDS", -1)
    monkeypatch.setattr(time, "sleep", pauses.append)
    record = table.get("/record").json
    for work in (table.view, lambda: table.get("/record"), lambda: imported(api, record)):
        unload(service)
        pauses.clear()
        work()
        assert len(pauses) >= entries
