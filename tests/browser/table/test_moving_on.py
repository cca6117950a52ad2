"""What is on the screen, in the tray or in a notice, when the table moves on."""

import re

import pytest
from playwright.sync_api import expect

from tests.games.playing import revealed

pytestmark = pytest.mark.long


def tray(phone):
    return phone.page.locator("#controls [data-tray] .card")


def test_abandon_from_a_menu_opened_before_the_win_keeps_the_win(new_table, host_phone):
    table = new_table(hand_size=3).deal()
    host = host_phone(table)
    host.menu("Something's wrong")
    host.sees("Abandon")
    host.reaches(table.act("discard", seat=1, cards="2b 2r 5b")["version"])
    host.tap("Abandon")
    host.sees("The table moved on", "#sheet")
    expect(host.button("Abandon")).to_have_count(0)
    assert table.view()["winners"] == [1]


def test_undo_beside_a_miss_takes_back_the_miss_and_its_cards(table, host_phone):
    table.act("draw", seat=1)
    shared = host_phone(table)
    shared.key("9b")
    shared.tap("Discard")
    expect(tray(shared)).to_have_count(1)
    shared.tap("Undo Cy's miss")
    shared.sees("Never mind Cy's miss")
    expect(tray(shared)).to_have_count(0)
    expect(shared.button("Undo Ben's draw")).to_be_visible()
    assert table.view()["turn"] == 2


def test_cards_leave_the_tray_when_someone_else_settles_their_move(table, ben):
    ben.key("9b")
    ben.tap("Discard")
    ben.sees("Overrule")
    ben.reaches(table.act("strike", entry=table.view()["version"])["version"])
    expect(ben.page.locator("#notice, [data-tray]")).to_have_text(["", ""])

    ben.key("9b", "4r")
    ben.reaches(table.act("discard", seat=1, cards="9b 4r")["version"])
    expect(tray(ben)).to_have_count(0)

    ben.key("2b")
    ben.reaches(table.act("undo")["version"])
    expect(tray(ben)).to_have_count(1)  # chosen ahead, and nothing to do with that undo
    table.act("abandon")
    ben.reaches(table.act("deal", top="3b")["version"])
    expect(tray(ben)).to_have_count(0)


def test_a_hint_leaves_undo_clear_on_a_short_phone(ben):
    ben.key("Kr")
    ben.tap("Hint")
    ben.sees("From −13, the target is 18 to the right.", "#notice")
    ben.look("hint")
    for width in (320, 360):
        ben.page.set_viewport_size({"width": width, "height": 568})
        expect(ben.page.locator(".hint")).to_be_in_viewport(ratio=1)
        hint, undo = (ben.page.locator(part).bounding_box() for part in (".hint", "#undo"))
        assert hint["y"] + hint["height"] <= undo["y"]


def test_a_hint_is_the_askers_alone_stays_while_cards_are_chosen_and_keeps_the_hand(table, phone):
    ben, cy = (phone().open(table.url).sit(name) for name in ("Ben", "Cy"))
    before = cy.page.locator("#board").inner_text()
    ben.tap("Hint")
    ben.sees("Tap in your hand")
    ben.key("9b", "4r", "Kr", "2b", "2r")
    ben.tap("Can I discard?")
    ben.sees("Try black 9. From 9, the target is 4 to the left.", "#notice")
    ben.key("9b")
    ben.tap("Show a card")
    ben.sees("Try black 9 and red 4.", "#notice")
    expect(ben.page.locator(".target b")).to_be_in_viewport(ratio=1)
    ben.look("hint-on-the-table")
    assert cy.page.locator("#board").inner_text() == before
    ben.tap("Dismiss")
    ben.tap("Hint")
    ben.tap("Search my hand")
    expect(ben.page.locator("#sheet [data-tray] .card")).to_have_count(5)
    ben.tap("Close")
    expect(tray(ben)).to_have_count(1)
    ben.reaches(table.act("draw", seat=1)["version"])
    expect(ben.page.locator("#notice")).to_be_empty()
    ben.tap("Hint")
    ben.sees("That is for the player whose turn it is: Cy.", "#notice")
    ben.reaches(table.act("set", turn=1)["version"])
    ben.tap("Hint")
    ben.sees("Tap in your hand")
    expect(ben.page.locator("#sheet [data-tray] .card")).to_have_count(0)


def test_a_notice_leaves_must_draw_in_sight(new_table, host_phone):
    shared = host_phone(new_table(wrong_sum="draw").deal())
    shared.key("9b", "3b")
    shared.tap("Discard")
    shared.sees("Overrule")
    expect(shared.page.get_by_text("Draw a card this time").last).to_be_in_viewport(ratio=1)
    shared.look("must-draw")


def test_call_time_can_be_tapped_once_the_clock_has_run_out(new_table, host_phone):
    table = new_table(minutes=1).deal()
    shared = host_phone(table)
    shared.sees(re.compile(r"\d:\d\d"))
    expect(shared.button("Call time")).to_have_count(0)
    shared.page.evaluate("document.querySelector('[data-until]').dataset.until -= 61")
    shared.sees("0:00")
    shared.look("time-up")
    shared.tap("Call time!")
    shared.sees("Time is up")


def test_blind_steals_on_a_shared_phone_show_one_seats_secrets_at_a_time(api, lan, host_phone):
    table = revealed(api, "A 9 2", "A 3 10", "A 7 4", steals="blind")
    shared = host_phone(table, url=f"{lan.url}/t/{table.code}")
    expect(shared.page.locator(".seat small")).to_have_text(["A · ✓"] * 3)
    shown = shared.page.locator("#stage .card").filter(visible=True)
    shared.unfold("Ana's piles")
    shared.unfold("Ben's piles")
    expect(shown).to_have_text(["3", "10"])

    shared.page.get_by_role("combobox", name="Pulled from").select_option(label="Ana's hand")
    shared.key("9")
    shared.sees("Cy's turn")
    expect(shown).to_have_count(0)
    expect(shared.page.get_by_text("a 9").filter(visible=True)).to_have_count(0)
    shared.unfold("Ben's steal")
    shared.sees("Ben took a 9 from Ana's hand")
    shared.look("blind-shared")

    shared.menu("History")
    shared.sees("Ana's pick", "#sheet")
    secret = re.compile("kept|a 9")
    expect(shared.page.locator("#sheet").get_by_text(secret).filter(visible=True)).to_have_count(0)

    kept = "async () => (await caches.match(location.pathname))?.text() ?? ''"
    while f'data-version="{shared.version}"' not in (copy := shared.page.evaluate(kept)):
        shared.page.wait_for_timeout(50)
    assert not re.search(r"a 9|Score: |· \d", copy.partition("<main>")[2])
