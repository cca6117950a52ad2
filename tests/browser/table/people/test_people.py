"""Seats, names and lost phones."""

from playwright.sync_api import expect

from tests.games.playing import drafting
from tests.tables.scenes import imported


def test_a_reload_keeps_the_seat_and_its_secrets(new_table, phone, lan):
    table = new_table("cards-were-dealt")
    ben = phone().open(table.url).sit("Ben")
    ben.key("Q")
    ben.sees("0 of 12 picked")
    ben.key("8")
    ben.sees("1 of 12 picked")
    ben.open(lan.lan_url)
    ben.look("home")
    ben.follow(table.code)
    expect(ben.page.locator(".own .card")).to_have_text(["8"])


def test_the_code_can_be_typed_in_any_case(new_table, phone, lan):
    table, guest = new_table(), phone().open(lan.lan_url)
    guest.page.get_by_label("Join with a code").fill("nope")
    guest.tap("Join")
    guest.sees("There is no table with that code")
    guest.page.get_by_label("Join with a code").fill(f" {table.code.lower()} ")
    guest.tap("Join")
    guest.sees("Who are you?")
    guest.tap("Invite")
    guest.look("invite")
    assert guest.scan("#invite") == table.url


def test_a_dead_phones_seat_is_handed_over_and_can_be_taken_back(new_table, phone, host_phone):
    table = new_table("cards-were-dealt")
    host, old = host_phone(table), phone().open(table.url).sit("Ben")
    expect(host.page.locator("#seat-1")).to_have_attribute("data-here", "")
    old.key("Q")
    old.sees("0 of 12 picked")
    old.key("8")
    old.sees("1 of 12 picked")
    old.page.goto("about:blank")
    expect(host.page.locator("#seat-1")).not_to_have_attribute("data-here", "")

    new = phone().open(table.url)
    new.tap("Lost your seat?")
    new.sees("Not connected")
    new.look("lost-seat")
    new.tap("Ask for it: Ben")
    new.sees("You asked for Ben's seat")
    host.sees("Another device is asking")
    host.look("approval")
    host.tap("Approve")
    expect(new.page.locator(".own .card")).to_have_text(["8"])

    old.open(table.url)
    expect(old.page.locator(".own")).to_have_count(0)
    old.tap("Take it back")
    expect(old.page.locator(".own .card")).to_have_text(["8"])
    expect(new.page.locator(".own")).to_have_count(0)


def test_the_host_frees_the_wrong_seat_and_its_player_takes_it_again(new_table, phone, host_phone):
    table = new_table()
    host, ben = host_phone(table), phone().open(table.url).sit("Ben")
    host.menu("People")
    host.unfold("You are the host")
    host.tap("Lock the table")
    host.sees("Unlock the table")
    host.tap("Free the seat: Ben")
    ben.sees("Who are you?")
    ben.sit("Ben")
    phone().open(table.url).sees("The host has locked this table")


def test_players_change_between_rounds_and_keep_their_totals(new_table, phone, host_phone):
    table = new_table("zero-out", 3, hand_size=3)
    host, ben = host_phone(table), phone().open(table.url).sit("Ben")
    table.act("deal", top="5b")
    table.act("discard", seat=1, cards="2b 2r 5b")
    host.menu("People")
    host.unfold("Rename someone")
    host.page.get_by_label("A new name for Cy").fill("<b>Ben")
    host.tap("Rename Cy")
    host.unfold("Add, remove or reorder")
    host.sees("<b>Ben", "#arranging")
    host.tap("Remove Ana")
    expect(host.button("Remove Ana")).to_have_count(0)
    host.page.get_by_label("A new player's name").fill("ben")
    host.tap("Add")
    host.sees("ben (2)", "#arranging")
    host.look("people")
    ben.tap("Next round")
    expect(ben.page.locator(".seat b")).to_have_text(["Ben (1)", "<b>Ben", "ben (2)"])
    expect(ben.page.locator("#table")).to_have_attribute("data-seats", "0")
    assert table.each("total") == [1, 0, 0]


def test_a_record_is_exported_imported_and_its_table_deleted(table, host_phone, phone):
    host, guest = host_phone(table), phone().open(table.url)
    host.menu("Standings")
    with host.page.expect_download() as download:
        host.follow("Export")
    host.tap("Close")
    host.menu("Delete this table")
    host.tap("Delete for good")
    guest.sees("There is no table with that code")
    guest.look("gone")
    host.unfold("Import a record")
    host.page.get_by_label("A record exported").set_input_files(download.value.path())
    host.tap("Import")
    host.sees("Ben's turn")
    assert table.code not in host.page.url


def test_a_latecomer_hands_a_seat_over_without_its_picks(new_table, phone):
    table = new_table("cards-were-dealt")
    lost = table.sit(1)
    table.act("character", seat=1, card="Q")
    table.act("pick", lost, seat=1, cards="8")
    cy, new = phone().open(table.url).sit("Cy"), phone().open(table.url)
    new.tap("Lost your seat?")
    new.tap("Ask for it: Ben")
    new.sees("You asked for Ben's seat")
    expect(cy.page.locator(".pairing")).to_have_text(
        new.page.locator("#table .pairing").inner_text()
    )
    new.look("asking")
    cy.look("fresh")
    expect(cy.button("Approve")).to_have_count(0)
    cy.tap("Give it without its secrets")
    new.sees("0 of 12 picked")


def test_after_an_import_in_the_draft_a_second_phone_taps_its_name(api, phone, host_phone):
    first = drafting(api, "Q K")
    for seat, card in enumerate("89"):
        first.act("pick", seat=seat, cards=card)
    table = imported(api, first.get("/record").json)
    host, ben = host_phone(table), phone().open(table.url)
    ben.sees("Who are you?")
    ben.tap("Ben")
    ben.sees("You asked for Ben's seat")
    ben.look("asked-by-name")
    host.tap("Approve")
    expect(ben.page.locator(".own .card")).to_have_text(["9"])


def test_a_new_host_is_led_to_the_seats_on_the_old_hosts_phone(new_table, phone):
    table = new_table("cards-were-dealt")
    table.act("sit", seat=0)
    ben, cy = (phone().open(table.url).sit(name) for name in ("Ben", "Cy"))
    table.act("character", seat=3, card="Q")
    table.act("pick", seat=3, cards="8")
    ben.menu("People")
    ben.tap("Ask to be the host")
    cy.tap("Approve")
    ben.sees("These seats are still on the old host's phone")
    ben.look("left-behind")
    expect(cy.page.locator("#left-behind")).to_have_count(0)
    ben.tap("Ana")
    expect(ben.page.locator("#table")).to_have_attribute("data-seats", "0 1")
    ben.tap("Dee")
    cy.tap("Approve")
    expect(ben.page.locator("#table")).to_have_attribute("data-seats", "0 1 3")
    expect(ben.page.locator("#left-behind")).to_have_count(0)


def test_a_stranger_is_shut_out_and_let_back_in(new_table, phone, host_phone):
    table = new_table()
    host, stranger = host_phone(table), phone().open(table.url).sit("Ben")
    host.menu("People")
    host.unfold("You are the host")
    host.tap("Shut out the phone in Ben's seat")
    stranger.sees("The host has shut this phone out")
    expect(stranger.page.locator("#join button")).to_have_count(0)
    stranger.look("ejected")
    host.look("ejecting")
    host.tap("Let back in")
    stranger.sit("Ben")


def test_the_host_minds_a_newcomers_seat_before_their_first_round(new_table, phone, host_phone):
    table = new_table("zero-out", 3).deal()
    table.act("end")
    table.act("players", players=[0, 1, 2, "Dee"])
    host, stranger = host_phone(table), phone().open(table.url)
    stranger.tap("Dee")
    host.menu("People")
    expect(host.button("Free the seat: Dee")).to_be_visible()
    host.unfold("You are the host")
    host.tap("Shut out the phone in Dee's seat")
    stranger.sees("The host has shut this phone out")


def test_a_removed_player_is_told_and_a_newcomer_sits_at_once(new_table, phone):
    table = new_table("zero-out", 3)
    ben = phone().open(table.url).sit("Ben")
    table.act("deal", top="5b")
    table.act("end")
    table.act("players", players=[0, 2, "Dee"])
    dee = phone().open(table.url)
    dee.tap("Dee")
    dee.tap("Next round")
    expect(dee.page.locator("#table")).to_have_attribute("data-seats", "2")
    ben.sees("Ben is no longer at this table")
    expect(ben.page.locator("#join button:visible")).to_have_count(0)
    ben.look("removed")


def test_a_latecomer_whose_name_is_not_offered_is_told_how_to_get_in(new_table, phone):
    table = new_table("zero-out", 2)
    table.sit(0)
    late = phone().open(table.url)
    late.sees("A player can add you between rounds", "#join")
    late.moves_are_in_reach()
    table.act("lock", locked=True)
    late.sees("The host has locked this table.")
    expect(late.page.get_by_text("can add you")).to_have_count(0)


def test_each_person_takes_one_line_of_the_hosts_list(new_table, host_phone):
    table = new_table()
    table.sit(1)
    host = host_phone(table)
    host.menu("People")
    free, ask = host.button("Free the seat: Ben"), host.button("Ask for it: Ben")
    assert free.bounding_box()["y"] == ask.bounding_box()["y"]
    host.look("people-host")
