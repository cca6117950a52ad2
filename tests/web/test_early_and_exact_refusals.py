"""A page's refusal comes before the work of entering something, and names the right field."""

import pytest

from tests.games.playing import dealt
from tests.support.api import NAMES
from tests.tables.scenes import DEALT


def tap(table, labels, **action):
    sent = {**action, "tap": {"labels": labels}}
    return table.api.post(f"/t/{table.code}/actions", sent, table.host).text


@pytest.mark.parametrize("seat", range(4))
def test_a_total_that_is_too_large_names_its_own_player(api, seat):
    scores = [99999 if each == seat else 20 for each in range(4)]
    notice = tap(api.table(DEALT), {"scores": NAMES[:4]}, type="scores", scores=scores)
    assert f"“{NAMES[seat]}” must be from 0 to 10000" in notice


def test_a_running_total_names_its_own_card(api):
    table = dealt(api, running_totals=True)
    labels = {"totals": ["After card 1", "After card 2"]}
    notice = tap(table, labels, type="discard", seat=1, cards="9b 4r", totals=[9999999, 5])
    assert "“After card 1” must be" in notice


def test_a_mended_count_names_its_own_player(api):
    holdings = [{"seat": 0, "count": -1}, {"seat": 2, "count": 3}]
    notice = tap(dealt(api), {"count": ["Ana", "Cy"]}, type="set", holdings=holdings)
    assert "“Ana” must be" in notice


def test_the_hint_sheet_opens_only_for_whoever_would_get_a_hint(api):
    table = dealt(api)
    ben, cy = table.sit(1), table.sit(2)
    sheets = [api.get(f"/t/{table.code}/hint", token) for token in (ben, table.host, cy)]
    assert [sheet.status for sheet in sheets] == [200, 200, 403]
    assert "That is for the player whose turn it is: Ben." in sheets[-1].text
