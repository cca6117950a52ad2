"""Whole games by tapping alone, on a server and on a site."""

import pytest
from playwright.sync_api import expect

from tests.support.people.players import entries_of, recorded, tap_in

GAMES = ["zero-out-with-reshuffle", "zero-out-face-up", "dealt-four-players"]
TITLES = {"zero-out": "Zero Out", "cards-were-dealt": "The Cards We're Dealt"}


def start(host, url, table):
    host.open(url)
    host.page.locator(".shelf").get_by_role("link", name=TITLES[table["game"]]).click()
    host.page.get_by_role("radio", name=str(len(table["players"])), exact=True).check()
    for seat, name in enumerate(table["players"], 1):
        host.page.get_by_label(f"Player {seat}'s name").fill(name)
    host.page.wait_for_load_state()
    host.choose_if_offered(table["players"][0])
    if table["rules"]:
        host.unfold("House rules")
        host.tap("Face up")
    host.tap("Start the table")
    host.is_live()


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_within_the_tap_budgets(lan, phone, name):
    table, actions, totals = recorded(name)
    host = phone()
    start(host, lan.url, table)
    host.look(f"{name}-0-welcome")
    address = host.scan()
    assert address.startswith(f"{lan.lan_url}/t/")

    phones = [host]
    for player in table["players"][1:]:
        phones.append(phone().open(address))
        if len(phones) == 2:
            phones[1].look(f"{name}-1-join")
        phones[-1].sit(player)
    assert not phones[1].page.evaluate("isSecureContext")

    version, looked_at = phones[-1].version, set()
    for step, action in enumerate(actions):
        mover = phones[action.get("seat", 0)]
        mover.reaches(version)
        before = mover.taps
        budget = tap_in(mover, action)
        assert mover.taps - before <= budget
        version += entries_of(action)
        mover.reaches(version)
        mover.moves_are_in_reach()
        if (moment := (action["type"], step > 35)) not in looked_at:
            looked_at.add(moment)
            mover.look(f"{name}-2-{step:02}-{action['type']}")

    for one in phones:
        one.reaches(version)
        one.sees_totals(totals)
    host.look(f"{name}-3-scores")
    phones[1].tap("Standings")
    phones[1].sees("Round 1:", "#sheet")
    expect(phones[1].page.locator(".chart")).to_have_count(0)
    phones[1].look(f"{name}-4-standings")
    host.tap("Next round")
    host.sees("Here comes round 2")


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.long
def test_a_whole_game_on_a_site(site, phone, name):
    table, actions, totals = recorded(name)
    shared = phone()
    start(shared, site.url, table)
    version = shared.version
    for action in actions:
        if action["type"] in ("character", "pick"):
            shared.act_for(table["players"][action["seat"]])
        before = shared.taps
        assert tap_in(shared, action) >= shared.taps - before
        version += entries_of(action)
        shared.reaches(version)
        shared.moves_are_in_reach()

    shared.sees_totals(totals)
    shared.tap("Finish the match")
    shared.tap("Rematch")
    shared.reaches(version + 2)


def test_one_shared_phone_shows_one_seats_secrets_at_a_time(new_table, host_phone):
    table = new_table("cards-were-dealt", 2)
    shared = host_phone(table)
    shared.key("Q")
    shared.sees("Which character did Ben turn up?")
    shared.key("K")
    shared.sees("Play the draft, then show me your hand and discards")
    shared.sees("Shuffle your two stacks into one packet")
    shared.look("shared-draft-lead")
    shared.key("8", "8", "3")
    shared.sees("3 of 25 picked")
    shown = shared.page.locator(".own .card").filter(visible=True)
    expect(shown).to_have_text(["8", "8", "3"])
    expect(shared.page.locator(".own .total").filter(visible=True)).to_have_count(0)
    shared.page.get_by_text("My score").filter(visible=True).click()
    shared.tap("Undo")
    expect(shown).to_have_text(["8", "8"])
    expect(shared.page.locator(".own .total").filter(visible=True)).to_have_text("16")
    shared.act_for("Ben")
    expect(shown).to_have_count(0)
    shared.act_for("Ana")
    shared.open(table.url)
    shared.sees("Tap your name at the top")
    expect(shared.page.get_by_role("radio", checked=True)).to_have_count(0)
    expect(shown).to_have_count(0)
    shared.act_for("Ben")
    shared.sees("Ben's cards", "#controls")
    shared.key("9")
    shared.tap("Hide")
    shared.sees("Tap your name")
    expect(shown).to_have_count(0)
    shared.look("shared-draft-covered")


def test_a_whole_game_from_the_keyboard(new_table, host_phone):
    _, actions, totals = recorded("zero-out-face-up")
    laptop = host_phone(new_table("zero-out", 3, version="face_up"), 1280, 720)
    keyboard = laptop.page.keyboard
    while not laptop.page.evaluate("document.activeElement.matches('[data-typed]')"):
        keyboard.press("Shift+Tab")
    for version, action in enumerate(actions, 2):
        expect(laptop.page.locator("[data-typed]:focus")).to_be_visible()
        if action["type"] == "deal":
            keyboard.type(", ".join(map(" ".join, [*action["hands"], [action["top"]]])))
        else:
            keyboard.type(" ".join(action.get("cards") or ["draw", action["card"]]))
        keyboard.press("Enter")
        laptop.reaches(version)
        if version == 4:
            laptop.look("laptop-zero-out")
    laptop.sees_totals(totals)
    expect(laptop.button("Next round")).to_be_focused()


def test_the_big_screen_follows_the_table_and_shows_no_secret(new_table, host_phone):
    table = new_table("cards-were-dealt", 2)
    screen = host_phone(table, 1280, 720, url=f"{table.url}/screen")
    assert screen.scan() == table.url
    table.act("character", seat=0, card="Q")
    screen.reaches(table.act("pick", seat=0, cards="8 10")["version"])
    screen.sees("2/25")
    assert screen.page.locator("#table .card").count() == 0
    screen.look("big-screen-draft")
