"""A whole round of each game in Firefox and in WebKit, by tapping."""

import pytest

from tests.support.people.players import play_for_ben, recorded, tap_in
from tests.support.programs import other_browsers

pytestmark = pytest.mark.long


def totals_shown(phone, seats):
    return [int(*phone.texts(f"#result-{seat} td:last-child")) for seat in range(seats)]


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def other_phone(request, tmp_path_factory):
    launch = getattr(other_browsers, request.param)
    with launch(tmp_path_factory.mktemp(request.param)) as phone:
        yield phone


def test_one_shared_phone_enters_all_of_zero_out(other_phone, server, live_api):
    recording, actions, totals = recorded("zero-out-face-up")
    table = live_api.table(recording["game"], recording["players"], **recording["rules"])
    other_phone.navigate(server.url)
    other_phone.driver.add_cookie({"name": "referee", "value": table.host})
    other_phone.open(f"{server.url}/t/{table.code}")

    for version, action in enumerate(actions, table.view()["version"] + 1):
        tap_in(other_phone, action)
        other_phone.reaches(version)

    assert totals_shown(other_phone, len(totals)) == list(totals)


def test_a_guest_sits_down_and_plays_a_draft_with_three_others(other_phone, server, live_api):
    recording, actions, totals = recorded("dealt-four-players")
    table = live_api.table(recording["game"], recording["players"])
    other_phone.open(f"{server.url}/t/{table.code}")
    version = table.view()["version"] + 1
    other_phone.tap("Ben")
    other_phone.reaches(version)

    play_for_ben(other_phone, table, actions)

    assert totals_shown(other_phone, len(totals)) == list(totals)


def test_a_site_starts_and_keeps_a_move(other_phone, site):
    other_phone.navigate(site.url)
    other_phone.sees("Ready to use offline")
    site.stop()
    other_phone.navigate(f"{site.url}new/zero-out")
    other_phone.tap("Start the table")
    other_phone.sees("Live")
    other_phone.key("5b")
    other_phone.reaches(2)
    other_phone.open(other_phone.run("return location.href"))
    other_phone.sees("Player 2's turn")
