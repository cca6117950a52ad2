"""Random games with every kind of action mixed in, played on a whole table and a trimmed one."""

from collections import Counter
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.classroom.figures.report import figures
from referee.errors import Refusal
from referee.schema.fields import Fields
from referee.tables.actions import pipeline
from referee.tables.actions.attempt import Attempt
from referee.tables.actions.opening import NewTable
from referee.tables.log.events import Undo, Undoable
from referee.tables.log.rows import first_row, to_row
from referee.tables.log.table import Table
from referee.tables.records.exporting import export
from referee.tables.records.importing import rows_from
from referee.tables.show import history, people, standings, views
from tests.tables.scenes import DEALT, in_play
from tests.tables.strategies import DEVICES, requests

STEPS = 90
LEAST_REACHED = 3  # times over a table's games, or the strategies have stopped doing their job
TABLES = [
    ("zero-out", {"hand_size": 3, "wrong_sum": "draw", "play_to": 2}),
    ("zero-out", {"hand_size": 3, "version": "face_up", "ranks": [*"A23456"]}),
    (DEALT, {"rounds": 1}),
    (DEALT, {"steals": "blind", "power_order": "lowest_first", "leftovers": "dealt"}),
]


def decide(table, device, body):
    """The decision, with a refusal in a form that compares."""
    try:
        decision = pipeline.decide(Attempt(table, device, Fields(body)))
    except Refusal as refusal:
        return None, refusal.as_json()
    return decision._replace(refusal=None), decision.refusal and decision.refusal.as_json()


def screens(table):
    return [(views.view_for(table, d), people.people(table, d, ())) for d in DEVICES]


def archives(table):
    pages = [(history.page(table, d), export(table, d)) for d in DEVICES]
    return pages, standings.standings(table), figures(table)


def in_pages_of(size, table, device):
    entries, before = [], table.version + 1
    with patch.object(history, "PAGE", size):
        while before:
            table.trim()
            page = history.page(table, device, before)
            entries, before = entries + page["entries"], page["older"]
    return entries


def assert_cards_are_conserved(table):
    state = table.state
    if table.game.key == DEALT:
        held = Counter(card for p in state.players for card in p.hand + p.discards)
        assert held == Counter(pick.card for p in state.players for pick in p.picks)
    elif state.pile:
        assert sum(state.counts) + len(state.pile) + state.draw_pile == state.rules.deck_size
        assert not state.hands or tuple(map(len, state.hands)) == state.counts


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_a_table_is_its_log(game, rules, monkeypatch):
    monkeypatch.setattr("referee.tables.log.chapters.ENTRIES_IN_CHAPTER", 3)
    reached = Counter()

    @settings(max_examples=15)
    @given(st.data())
    def every_game(data):
        play_and_check(data, game, rules, reached)

    every_game()
    wanted = ["Next", "Correct", "Undo", "Redo", "scored", "revealed" if game == DEALT else "Miss"]
    assert [name for name in wanted if reached[name] < LEAST_REACHED] == []


def milestones(table, event, before):
    yield type(event).__name__
    if table.position.is_scored and not before.is_scored:
        yield "scored"
    if table.game.veiled(before.state) and not table.veiled:
        yield "revealed"


def play_and_check(data, game, rules, reached):
    players = ["Ana", "Sam", "Cy"][: data.draw(st.integers(2, 3), label="players")]
    rows = [first_row(NewTable(game, tuple(players), rules).opening(), "host", 1.0)]
    live, trimmed = (Table.from_rows("CODE", rows) for _ in range(2))
    before_latest = None
    for _ in range(STEPS):
        device, body = data.draw(requests(live))
        position = live.position
        trimmed.trim()
        decision, refusal = decide(live, device, body)
        assert decide(trimmed, device, body) == (decision, refusal)
        if event := decision and decision.event:
            entry = live.next_entry(event, 1.0, device, decision.by, decision.action_id)
            rows.append(to_row(entry))
            trimmed.trim()
            live.add(entry)
            reached.update(milestones(live, event, position))
            trimmed.add_rows(rows[-1:])
            if isinstance(event, Undo) and before_latest and event.target == entry.number - 1:
                assert live.position == before_latest
            before_latest = position if isinstance(event, Undoable) else None
            trimmed.trim()
            # Opened afresh, a table has kept nothing from earlier versions.
            replayed = Table.from_rows("CODE", rows)
            assert replayed.position == live.position
            assert screens(replayed) == screens(trimmed) == screens(live)
            assert_cards_are_conserved(live)
        if refusal:
            names = live.seat_labels
            shown = [
                live.game.summary(state, None, names) for state in (position.state, live.state)
            ]
            assert (shown[0], position.state.turn) == (shown[1], live.state.turn)

    for device in DEVICES:
        assert in_pages_of(4, trimmed, device) == in_pages_of(1000, live, device)
    assert archives(trimmed) == archives(live)
    for device in DEVICES:
        record = export(live, device)
        log = rows_from(record, "host")
        copy, public = Table.from_rows("COPY", log), views.Audience(member=False)
        assert standings.scores_csv(copy) == standings.scores_csv(live)
        if not record["partial"]:
            shown = [in_play(views.shared_view(table, public)) for table in (copy, live)]
            assert shown[0] == shown[1]


def test_a_trimmed_table_holds_little_and_says_when_its_log_is_gone(api, service):
    table = api.table(players=2).deal()
    for turn in range(1, 20):
        table.act("draw", seat=turn % 2)
    with service.registry.open(table.code) as held:
        held.trim()
        assert (len(held.entries.kept), held.play.timeline.earlier.earlier) == (6, None)
        service.store.delete([table.code])
        with pytest.raises(Refusal, match="no table"):
            held.recall()
