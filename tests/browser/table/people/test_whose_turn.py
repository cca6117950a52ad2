"""Whose phone is this, whose turn is it, and whom is a tap for?"""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.games.playing import drafting


def start_form(phone, lan, *names):
    creator = phone().open(f"{lan.lan_url}/new/zero-out")
    for number, name in enumerate(names, 1):
        creator.page.get_by_label(f"Player {number}'s name").fill(name)
    return creator


def started(creator, lan):
    """The names of the players."""
    creator.tap("Start the table")
    creator.is_live()
    view = lan.api.get(f"/api/tables/{creator.page.url[-6:]}").json
    return [player["name"] for player in view["players"]]


def test_the_creator_says_who_they_are_and_each_phone_knows_its_turn(lan, phone):
    ben = start_form(phone, lan, "Ana", "Ben", "Cy")
    expect(ben.page.get_by_role("radio", name="3", exact=True).first).to_be_checked()
    ben.page.get_by_role("radio", name="Ben").check()
    ben.look("start-form")
    assert started(ben, lan) == ["Ana", "Ben", "Cy"]
    ben.sees("Ben's phone")

    cy = phone().open(ben.page.url)
    expect(cy.page.locator(".choices button")).to_have_text(["Ana", "Cy"])
    cy.sit("Cy").sees("Cy's phone")
    ben.key("5b")
    ben.sees("Your turn")
    ben.look("your-turn")
    cy.sees("Ben's turn")
    expect(cy.page.get_by_text("Your turn")).to_have_count(0)
    ben.tap("Draw for Ben")
    cy.sees("Your turn")
    expect(ben.page.get_by_text("Your turn")).to_have_count(0)
    cy.tap("Draw for Cy")
    ben.tap("Draw for Ana")  # who has no phone
    ben.menu("History")
    expect(ben.page.locator("#sheet")).to_contain_text("entered by Ben")


def test_the_number_of_players_follows_the_names(lan, phone):
    untouched = start_form(phone, lan)
    assert started(untouched, lan) == ["Player 1", "Player 2", "Player 3", "Player 4"]
    untouched.sees("Shared phone")
    assert started(start_form(phone, lan, "Ana", "", "Cy"), lan) == ["Ana", "Cy"]

    asked_for_more = start_form(phone, lan, "Ana", "Ben")
    asked_for_more.page.get_by_role("radio", name="3", exact=True).first.check()
    assert started(asked_for_more, lan) == ["Ana", "Ben", "Player 3"]

    five = start_form(phone, lan, "Ana", "Ben", "Cy", "Dee", "Eli")
    expect(five.page.get_by_role("radio", name="5", exact=True).first).to_be_checked()


def test_a_host_who_is_not_playing_is_never_told_it_is_their_turn(lan, phone):
    host = start_form(phone, lan, "Ana", "Ben")
    host.page.get_by_role("radio", name="I'm not playing").check()
    started(host, lan)
    phone().open(host.page.url).sit("Ana").key("5b")
    host.sees("Ben's turn")
    expect(host.page.locator("#owner")).to_have_text("Host, not playing")


def test_after_any_move_a_shared_phone_acts_for_whoevers_turn_it_is(new_table, host_phone):
    table = new_table("zero-out", 3, dealer=0).deal()
    shared = host_phone(table)
    shared.act_for("Ana")
    shared.key("9b", "4r")
    shared.tap("Discard for Ana")
    shared.sees("Did Ben and Cy draw?", "#notice")
    shared.tap("Did Ben and Cy draw?")
    shared.tap("Draw for Ben")
    shared.sees("Cy's turn")
    assert table.each("cards") == [3, 7, 6]


def test_start_sent_twice_makes_one_table(lan, phone):
    creator = start_form(phone, lan, "Ana", "Ben")
    send = """async () => {
      const body = new URLSearchParams(new FormData(document.forms[0]));
      return (await fetch(location, { method: "POST", body })).url;
    }"""
    first = creator.page.evaluate(send)
    started(creator, lan)
    assert creator.page.url == first
    creator.page.go_back()
    started(creator, lan)
    assert creator.page.url != first


def test_a_small_phone_shows_cards_to_take_within_a_whole_gold_frame(api, phone):
    """Ana may take nothing of her own, and nothing from Ben, a King Pin."""
    table = drafting(api, "Q K J A", rounds=2)
    picks = (
        "4 5 J Q 3 9 J K 8 6 9 3",
        "K 9 4 A 4 10 Q 8 10 6 8 6",
        "A K 3 10 7 J 7 5 7 9 4 2",
        "5 10 Q A 2 2 3 8 7 2 6 5",
    )
    for seat, cards in enumerate(picks):
        table.act("pick", seat=seat, cards=cards)
    ana = phone().open(table.url).sit("Ana")
    ana.sees("Your turn")
    expect(ana.button("Take ace from Cy's hand")).to_be_in_viewport(ratio=1)
    expect(ana.button("Take 10 from Dee's hand")).to_be_in_viewport(ratio=1)
    felt = ana.page.locator("#stage").bounding_box()
    screen = Image.open(io.BytesIO(ana.page.screenshot())).convert("RGB")
    left, top = round(felt["x"]), round(felt["y"])
    for y in range(top + 20, top + round(felt["height"]) - 20):
        assert (255, 215, 114) in [screen.getpixel((x, y)) for x in range(left - 4, left + 4)]
