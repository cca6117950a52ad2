"""Sleeping phones, bad Wi-Fi and bouncing thumbs."""

import pytest
from playwright.sync_api import expect

from referee.store.engine import back_up
from tests.support.people.tapping import TAPS_ARE_WAITING
from tests.support.server import eventually

pytestmark = pytest.mark.long


def restore(server, folder):
    server.stop()
    for file in folder.glob("referee.sqlite3*"):
        file.unlink()
    (folder / "backup").rename(folder / "referee.sqlite3")
    server.start()


def test_a_socket_that_dies_without_closing_is_noticed_and_waking_replaces_it(new_table, phone):
    table, ben = new_table().deal(), phone()
    dead = []

    def relay(route):
        server = route.connect_to_server()
        server.on_message(lambda message: dead or route.send(message))

    ben.page.route_web_socket("**/live*", relay)
    ben.open(table.url).sit("Ben")
    ben.page.route("**/snapshot", lambda route: None)  # nor does polling get an answer
    dead.append(True)
    expect(ben.page.locator("#link")).to_contain_text("Offline")
    ben.look("cut-off")

    # With its timers stopped, only waking can bring the page up to date.
    ben.page.evaluate("for (let id = setTimeout(() => {}); id; id--) clearTimeout(id)")
    version = table.act("draw", seat=1)["version"]
    dead.clear()
    ben.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    ben.reaches(version)
    ben.is_live()


def test_a_tap_whose_answer_is_lost_counts_once(table, host_phone):
    shared, sent = host_phone(table), []

    def lose_the_first_two(route):
        sent.append(route.request.post_data_json["id"])
        if len(sent) > 2:
            return route.continue_()
        table.post("/actions", route.request.post_data_json)
        return route.abort()

    shared.posts_its_taps()
    shared.page.route("**/actions", lose_the_first_two)
    with shared.page.expect_response("**/actions"):
        shared.tap("Draw")
    shared.is_live()
    assert (len(sent), len(set(sent)), table.each("cards")) == (3, 1, [5, 6, 5, 5])


def test_a_waiting_tap_is_not_applied_once_the_table_has_moved_on(table, ben):
    ben.context.set_offline(True)
    ben.tap("Draw")
    ben.sees("1 tap waiting")
    for seat in (1, 2, 3, 0):
        table.act("draw", seat=seat)
    ben.context.set_offline(False)
    ben.sees("The table moved on", "#notice")
    assert table.each("cards") == [6, 6, 6, 6]


def test_a_push_keeps_my_cards_my_text_and_my_focus_and_choosing_sends_nothing(table, phone):
    dee, requests = phone().open(table.url).sit("Dee"), []
    dee.page.on("request", lambda request: requests.append(request.url))
    dee.page.get_by_role("button", name="black 9", exact=True).dblclick()
    dee.key(*["Ab", "2b", "3b", "4r", "5r", "6r", "7r"])
    field = dee.page.get_by_label("Type or dictate cards")
    field.press_sequentially("red fo")
    tray = dee.page.locator("[data-tray]")
    scrolled = tray.evaluate("tray => tray.scrollLeft")
    table.act("draw", seat=1)
    dee.reaches(table.act("discard", seat=2, cards="5b")["version"])
    expect(tray.locator(".card")).to_have_count(9)
    expect(field).to_have_value("red fo")
    expect(field).to_be_focused()
    assert tray.evaluate("tray => tray.scrollLeft") == scrolled > 0
    assert dee.page.evaluate("visualViewport.scale") == 1
    assert requests == []


def test_a_tap_whose_reply_is_lost_on_the_socket_goes_by_post_and_counts_once(
    new_table, host_phone
):
    table, loses, posts = new_table(), [], []
    shared = host_phone(table)

    def relay(page_side):
        server_side = page_side.connect_to_server()
        server_side.on_message(lambda message: loses or page_side.send(message))

    shared.page.route_web_socket("**/live*", relay)
    shared.page.on("request", lambda sent: sent.method == "POST" and posts.append(sent))
    shared.open(table.url)
    shared.key("5b")
    shared.reaches(2)
    loses.append(True)
    shared.tap("Draw")
    shared.reaches(3)
    eventually(lambda: not shared.page.evaluate(TAPS_ARE_WAITING))
    assert posts[-1].post_data_json["type"] == "draw"
    assert table.view()["version"] == 3


def test_after_a_backup_is_restored_phones_follow_and_are_told(own_lan, new_table, phone, tmp_path):
    table = new_table(server=own_lan)
    ben = phone().open(table.url).sit("Ben")
    screen = phone(1280, 720).open(f"{table.url}/screen")
    table.act("deal", top="5b")
    back_up(tmp_path / "referee.sqlite3", tmp_path / "backup")
    for seat in (1, 2, 3):
        ben.reaches(table.act("draw", seat=seat)["version"])
    screen.reaches(ben.version)
    restore(own_lan, tmp_path)
    ben.sees("The referee lost its latest moves.")
    ben.look("moves-lost")
    screen.sees("The referee lost its latest moves.")
    screen.look("moves-lost-screen")
    ben.tap("Draw")
    ben.sees("Cy's turn")
    expect(screen.page.locator("#notice")).to_be_empty()
    assert table.each("cards") == [5, 6, 5, 5]


def test_a_tap_before_the_scripts_have_arrived_counts(new_table, phone):
    table, ben, held_back = new_table().deal(), phone(), []
    ben.page.route("**/js/table/table.js", lambda route: held_back.append(route))
    ben.page.goto(table.url, wait_until="commit")
    ben.button("Ben").dblclick()
    held_back.pop().continue_()
    ben.sees("Your turn, Ben")

    ben.page.reload(wait_until="commit")
    ben.key("9b", "4r")
    ben.button("Discard").click()
    held_back.pop().continue_()
    ben.sees("Ben is right")
    assert (table.each("cards"), table.view()["version"]) == ([5, 3, 5, 5], 4)


def test_a_tap_from_before_a_restore_is_refused_though_the_versions_match(
    own_lan, new_table, host_phone, tmp_path
):
    table = new_table(server=own_lan).deal()
    back_up(tmp_path / "referee.sqlite3", tmp_path / "backup")
    table.act("draw", seat=1)
    shared = host_phone(table)
    shared.context.set_offline(True)
    shared.tap("Draw for Cy")
    restore(own_lan, tmp_path)
    table.act("discard", seat=1, cards="5b")
    shared.context.set_offline(False)
    shared.sees("Didn't count: Draw for Cy.")
    shared.sees("The referee lost the moves before that one.")
    assert table.each("cards") == [5, 4, 5, 5]


def test_a_sheet_that_cannot_be_fetched_says_why_and_an_open_one_stays(table, shared):
    shared.page.route("**/menu", lambda route: route.abort(), times=1)
    shared.tap("Menu")
    shared.sees("That needs a connection", "#notice")
    shared.page.route("**/menu", lambda route: route.fulfill(status=503, body="Busy"), times=1)
    shared.tap("Menu")
    shared.sees("Busy", "#notice")

    shared.menu("History")
    shared.sees("History", "#sheet-title")
    shared.page.route("**/history", lambda route: route.fulfill(status=502, body="Down"), times=1)
    with shared.page.expect_response("**/history"):
        table.act("draw", seat=1)
    table.act("draw", seat=2)
    shared.sees("Cy drew", "#sheet")
    expect(shared.page.locator("#sheet")).not_to_contain_text("Down")
