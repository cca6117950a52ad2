"""The builder, the coach, and playing under house rules."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.games.playing import face_up

pytestmark = pytest.mark.long


def test_rules_are_built_tried_out_named_shared_and_played(api, lan, phone):
    inventor = phone().open(f"{lan.lan_url}/new/zero-out")
    inventor.look("new-table")
    inventor.unfold("House rules")
    inventor.tap("Make Zero")
    inventor.sees("Its opposite", "#outcome")
    inventor.page.get_by_role("switch", name="Subtraction").check()
    inventor.sees("Subtraction: On", "#outcome")
    inventor.unfold("A round takes about")
    inventor.sees(re.compile(r"In \d+ trial games for 4"))
    inventor.look("builder")
    inventor.page.get_by_role("radio", name="6", exact=True).first.check()
    inventor.sees("Decks: 2", "#outcome")
    inventor.page.get_by_role("radio", name="2", exact=True).first.check()
    inventor.page.get_by_label("A name for these rules").fill("Gran's")
    inventor.tap("Keep")
    inventor.sees("Gran's", "#variations")
    inventor.page.reload()
    inventor.unfold("House rules")
    inventor.tap("Gran's")
    inventor.sees("Subtraction: On", "#outcome")
    inventor.unfold("Share these rules")
    inventor.page.locator("#share .qr").evaluate("qr => qr.scrollIntoView()")
    inventor.look("share")

    friend = phone().open(inventor.scan("#share"))
    expect(friend.page.locator("#variation-name")).to_have_value("Gran's")
    friend.tap("Start the table")
    friend.is_live()
    rules = api.get(f"/api/tables/{friend.page.url[-6:]}").json["rules"]
    assert (rules["target"], rules["subtract"]) == ("opposite", True)


def test_a_second_deck_comes_and_goes_with_the_fifth_player(lan, phone):
    host = phone().open(f"{lan.lan_url}/new/zero-out")
    players, decks = (host.page.get_by_role("group", name=name) for name in ("Players", "Decks"))
    host.unfold("House rules")
    for count, wanted in (("6", "2"), ("4", "1"), ("5", "2")):
        players.first.get_by_role("radio", name=count).check()
        expect(decks.get_by_role("radio", name=wanted)).to_be_checked()
        expect(decks.get_by_role("radio", name="1")).to_be_enabled(enabled=wanted == "1")
    host.tap("Make Zero")
    host.sees("Its opposite", "#outcome")
    decks.scroll_into_view_if_needed()
    host.look("two-decks")
    host.tap("Start the table")
    host.sees("Shuffle two decks together")
    host.look("two-decks-deal")
    host.moves_are_in_reach()


def test_rules_that_leave_no_draw_pile_say_so(lan, phone):
    rules = quote('{"ranks":"A-5"}')
    host = phone().open(f"{lan.lan_url}/new/zero-out?players=2&rules={rules}")
    host.page.get_by_role("radio", name="4", exact=True).first.check()
    host.sees("These rules can't be played")


def test_how_to_play_follows_a_shared_variation_and_its_edits(lan, phone):
    friend = phone().open(f"{lan.lan_url}/new/zero-out?rules=" + quote('{"subtract":true}'))
    friend.follow("How to play")
    friend.sees("You may subtract")
    friend.follow("Start a table")
    friend.sees("Subtraction: On", "#outcome")
    friend.unfold("House rules")
    friend.tap("Make Zero")
    friend.sees("Its opposite", "#outcome")
    friend.follow("How to play")
    friend.sees("Its opposite", ".note")


def test_after_back_the_builder_starts_the_rules_that_it_describes(api, lan, phone):
    host = phone().open(f"{lan.lan_url}/new/zero-out")
    host.page.get_by_role("radio", name="… rounds").check()
    host.unfold("House rules")
    host.tap("Make Zero")
    host.sees("Its opposite", "#outcome")
    host.page.get_by_role("switch", name="Subtraction").check()
    host.sees("Subtraction: On", "#outcome")
    host.tap("Start the table")
    host.is_live()
    host.page.go_back()
    host.sees(re.compile("Its opposite.*Subtraction: On", re.DOTALL), "#outcome")
    host.tap("Start the table")
    host.is_live()
    rules = api.get(f"/api/tables/{host.page.url[-6:]}").json["rules"]
    assert (rules["target"], rules["subtract"], rules["rounds"]) == ("opposite", True, 3)


def test_a_forecast_that_fails_says_so_and_can_be_tried_again(lan, phone):
    inventor = phone()
    failures = [lambda route: route.abort(), lambda route: route.fulfill(status=502, body="Down")]
    inventor.page.route("**/forecast?*", lambda route: failures.pop()(route), times=2)
    inventor.open(f"{lan.lan_url}/new/zero-out?rules=" + quote('{"hand_size":3}'))
    inventor.sees("couldn't be played")
    inventor.page.locator("#forecast").evaluate("e => e.scrollIntoView()")
    inventor.look("forecast-failed")
    for _ in range(2):
        inventor.tap("Try again")
    inventor.unfold("A round takes about")
    inventor.sees(re.compile(r"\d+ turns \(about \d+ minutes\)"))
    inventor.sees("assume 15 seconds a turn")
    inventor.page.locator("#forecast").evaluate("e => e.scrollIntoView()")
    inventor.look("forecast")


def test_rules_change_between_rounds(new_table, host_phone):
    table = new_table("cards-were-dealt")
    host = host_phone(table)
    host.menu("House rules")
    host.page.get_by_role("spinbutton", name="K", exact=True).fill("20")
    host.page.get_by_role("radio", name="Blind").check()
    host.sees("Steals: Blind", "#outcome")
    host.look("change-rules")
    host.tap("Play by these rules")
    host.sees("The house rules have changed")
    rules = table.view()["rules"]
    assert (rules["values"], rules["steals"]) == ({"K": 20}, "blind")


@pytest.mark.parametrize(
    ("game", "rules", "sentence"),
    [
        ("zero-out", {"target": "zero", "subtract": True, "minutes": 5}, "You may subtract"),
        ("cards-were-dealt", {"jokers": 2, "steals": "blind", "audit": True}, "pull cards unseen"),
    ],
)
def test_how_to_play_describes_the_rules_in_force_on_one_sheet(
    new_table, phone, game, rules, sentence
):
    reader = phone().open(new_table(game, **rules).url)
    reader.follow("How to play")
    reader.sees(sentence)
    reader.look(f"guide-{game}")
    for paper in ("A4", "Letter"):
        margin = dict.fromkeys(("top", "right", "bottom", "left"), "15mm")
        assert len(re.findall(rb"/Type /Page\b", reader.page.pdf(format=paper, margin=margin))) == 1


def test_a_negative_total_is_announced_without_a_minus_key(new_table, host_phone):
    table = new_table(announce=True, subtract=True, minutes=5).deal(top="5r")
    shared = host_phone(table)
    shared.sees(re.compile(r"[45]:\d\d"))
    shared.key("4b", "9b")
    shared.tap("Subtract card 2")
    shared.look("subtracting")
    shared.tap("Discard")
    shared.page.get_by_label("Your total").fill("5")
    shared.tap("Change the sign")
    shared.look("announcing")
    shared.tap("Check")
    shared.sees("Ben discarded 4 − 9 = −5")


def test_a_larger_face_up_discard_is_mentioned_afterwards(api, host_phone):
    table = face_up(api, ["Kb Qb Jb 10b", "5b 2b 2r 9r"], hand_size=4)
    shared = host_phone(table)
    shared.tap("Draw")
    shared.sees("Ben can make 5", "#notice")
    shared.key("5b")
    shared.tap("Discard")
    shared.sees("3 cards would work too")


def test_a_blind_steal_is_entered_on_the_takers_phone(new_table, phone):
    table = new_table("cards-were-dealt", 3, steals="blind")
    cy = phone().open(table.url).sit("Cy")
    table.become("AAJ")
    for seat, cards in enumerate(["9 2", "3 10"]):
        table.act("pick", seat=seat, cards=cards)
        table.act("done", seat=seat, overrule=True)
    cy.tap("Done")
    cy.tap("Overrule")
    cy.page.get_by_role("combobox", name="Pulled from").select_option(label="Ana's discards")
    cy.look("blind")
    cy.key("2")
    cy.sees("it went back")
    expect(phone().open(table.url).page.locator("#last")).to_contain_text("Cy pulled a card")


def test_names_are_still_there_after_a_look_at_the_rules(lan, phone):
    host = phone().open(f"{lan.url}/new/zero-out")
    host.page.get_by_label("Player 1's name").fill("Ana")
    host.page.get_by_label("Player 2's name").fill("Ben")
    host.follow("How to play")
    host.page.wait_for_url("**/rules/**")
    host.page.go_back()
    host.tap("Start the table")
    expect(host.page.locator("#seats b")).to_have_text(["Ana", "Ben"])


def test_a_table_started_while_a_preset_is_on_its_way_has_that_preset(api, lan, phone):
    host, held, sent = phone().open(f"{lan.lan_url}/new/zero-out"), [], []
    host.page.on("request", lambda request: "/builder/" in request.url and sent.append(request))
    host.page.get_by_label("Player 1's name").fill("Ana")
    host.unfold("House rules")
    host.sees("A round takes about", "#outcome")
    host.page.route("**/builder/zero-out", lambda route: held.append(route), times=1)
    host.tap("Make Zero")
    host.page.get_by_role("radio", name="3", exact=True).first.check()
    host.tap("Start the table")
    held.pop().continue_()
    host.is_live()
    view = api.get(f"/api/tables/{host.page.url[-6:]}").json
    assert (view["rules"]["target"], len(view["players"])) == ("opposite", 3)
    assert sent and not any("Ana" in (request.post_data or "") for request in sent)
