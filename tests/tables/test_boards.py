"""In a draft, a seat's own part of the board goes to its holder alone, and is never stale."""

import gc
import re

import pytest
from jinja2.runtime import Context

from tests.tables.scenes import draft, unload


def snapshots(table, phones):
    return [table.page("/snapshot", phone).text for phone in phones]


def test_each_phone_gets_the_keys_and_the_picks_of_its_own_seat(api):
    table, phones = draft(api)
    snapshots(table, phones)
    table.act("pick", phones[1], seat=1, cards=["7"])
    shown = snapshots(table, phones)
    assert [html.count('<form id="pick-') for html in shown] == [1, 1, 1]
    assert ["data-entered" in html for html in shown] == [False, True, False]


def test_a_right_to_left_name_is_isolated_once_in_every_part(api):
    table = api.table("cards-were-dealt", ["مريم", "Ben"])
    phone = table.sit(0)
    table.act("character", seat=0, card="K")
    for html in snapshots(table, [phone, table.host, ""]):
        text = re.sub('(<bdi>|dir="auto">)مريم<', r"\1name<", html)
        text = re.sub("<[^>]*>", "", text)
        assert "مريم" not in text
        assert "<bdi><bdi>" not in html and 'dir="auto"><bdi>' not in html


@pytest.mark.parametrize("kind", ["undo", "done"])
def test_parts_that_were_kept_are_those_that_would_be_rendered_afresh(api, service, kind):
    table, phones = draft(api)
    for seat, card in [(0, "8"), (1, "7"), (0, "2")]:
        snapshots(table, phones)
        table.act("pick", phones[seat], seat=seat, cards=[card])
    snapshots(table, phones)
    table.act(kind, phones[1], seat=1, overrule=True)
    kept = snapshots(table, phones)
    unload(service)
    assert kept == snapshots(table, phones)


def test_an_old_board_is_freed_without_the_garbage_collector(api):
    picks, phones = draft(api)
    draws = api.table("zero-out", 3).deal("5b")

    def renderings_after(turns):
        for turn in turns:
            picks.act("pick", phones[turn % 3], seat=turn % 3, cards=[str(turn + 2)])
            draws.act("draw", seat=(turn + 1) % 3)
            snapshots(picks, phones)
            snapshots(draws, [draws.host])
        return sum(type(each) is Context for each in gc.get_objects())

    gc.disable()
    try:
        assert renderings_after(range(4)) == renderings_after(range(4, 8))
    finally:
        gc.enable()
