"""Zero Out with fewer taps: sums only, and the question when the draw pile runs out."""

import re

import pytest
from playwright.sync_api import expect

from tests.games.playing import each
from tests.support.api import NAMES
from tests.support.classroom import Classroom
from tests.support.people import family


def test_a_family_plays_sums_only_from_the_start_form_in_the_taps_that_are_counted(lan, phone):
    game, shared = family.play(2, reshuffles=False), phone()
    shared.open(f"{lan.lan_url}/new/zero-out?players=3")
    for seat, name in enumerate(NAMES[:3], 1):
        shared.page.get_by_label(f"Player {seat}'s name").fill(name)
    shared.page.get_by_role("radio", name="Sums only").check()
    shared.sees(re.compile(r"A round takes about \d+–\d+ minutes"), "#forecast")
    shared.page.locator("#forecast").evaluate("e => e.scrollIntoView({block: 'center'})")
    shared.look("sums-only-start")
    shared.tap("Start the table")
    shared.is_live()

    dealt_at, shared.taps = shared.version + 1, 0
    shared.key(game.top)
    for version, cards in enumerate(game.discards, dealt_at):
        shared.reaches(version)
        shared.key(*cards)
        shared.tap("Discard")
    shared.reaches(dealt_at + len(game.discards))
    shared.sees("Someone discarded")
    expect(shared.button("Draw")).to_have_count(0)
    shared.look("sums-only")
    shared.tap("Who won?")
    shared.sees("It's a tie")
    shared.look("who-won")
    shared.tap(NAMES[game.winners[0]])
    shared.sees("Ana wins")
    shared.look("sums-only-scored")
    assert shared.taps == game.taps(counting=False) == 48


def test_a_name_is_good_for_one_discard_and_a_tie_has_several_winners(new_table, host_phone):
    table = new_table(players=3, count_cards=False).deal()
    table.sit(0, table.host)  # the phone is Ana's, and is passed round
    shared = host_phone(table)
    shared.act_for("Cy")
    for told in ("Cy discarded", "Someone discarded"):
        shared.key("5b")
        shared.tap("Discard")
        shared.sees(told)
    shared.tap("Who won?")
    shared.unfold("It's a tie")
    for name in ("Ana", "Cy"):
        shared.page.get_by_role("checkbox", name=name).check()
    shared.look("a-tie")
    shared.tap("They all win")
    shared.sees("Next round")
    assert table.view()["winners"] == [0, 2]


def test_a_miss_and_running_totals_need_no_seat(new_table, host_phone):
    shared = host_phone(new_table(players=3, count_cards=False, running_totals=True).deal())
    shared.key("9b", "3r")
    shared.tap("Discard")
    shared.page.get_by_role("button", name="6", exact=True).click()
    shared.tap("Check")
    shared.sees("1 too high")
    shared.tap("Overrule")
    shared.sees("Someone discarded")


def test_a_discard_and_the_top_card_can_be_put_right(new_table, host_phone):
    table = new_table(players=3, count_cards=False).deal()
    table.act("discard", cards="9b 4r")
    shared = host_phone(table)
    shared.menu("History")
    shared.tap("Fix: Someone discarded")
    shared.tap("Show what would change")
    shared.tap("Make the change")
    shared.sees("We fixed")
    assert table.get("/history").json["entries"][1]["working"]["seat"] is None
    shared.menu("The table is right")
    shared.sees("The top card", "#sheet")
    expect(shared.page.locator("#sheet [data-part]")).to_have_count(1)
    shared.look("sums-only-mend")
    shared.key("9r")
    shared.tap("Save")
    shared.sees("the top card is")
    assert table.view()["target"] == -9


@pytest.mark.parametrize("height", [560, 640])
def test_forgetting_is_a_calm_question_and_the_second_time_brings_an_offer(
    new_table, host_phone, height
):
    table = new_table(players=4).deal()
    shared = host_phone(table, 360, height)
    for name, between, cards in (("Dee", "Ben and Cy", ("9b", "4r")), ("Ben", "Ana", ("4r",))):
        expect(shared.button("Sums only")).to_have_count(0)
        shared.act_for(name)
        shared.key(*cards)
        shared.tap("Discard")
        shared.sees(f"Did {between} draw?", "#notice")
        expect(shared.page.locator("#notice button:visible")).to_have_text(["Yes", "✕"])
        expect(shared.page.locator(".target b")).to_be_in_viewport(ratio=0.99)
        shared.moves_are_in_reach()
        shared.look(f"forgot-{name}-{height}")
        shared.tap(f"Did {between} draw? Yes")
        shared.sees(f"{name} discarded")
    expect(shared.page.locator(".target b")).to_be_in_viewport(ratio=0.99)
    shared.look(f"offer-{height}")
    shared.tap("Sums only")
    shared.sees("Who won?")
    assert not table.view()["counting"]


def test_the_empty_draw_pile_asks_once(new_table, host_phone):
    table = new_table(players=3).deal()
    table.act("discard", seat=1, cards="9b 4r")
    table.act("set", draw_pile=0)
    shared = host_phone(table)
    shared.tap("Draw")
    shared.sees("The draw pile has run out")
    shared.look("draw-pile-ran-out")
    shared.tap("End here")
    shared.sees("Next round")
    assert table.view()["winners"] == [1]

    shared.tap("Undo")
    shared.tap("Draw")
    shared.tap("Shuffle and play on")
    shared.sees("The discards were reshuffled, and Cy drew")
    shared.reaches(table.act("set", draw_pile=0)["version"])
    shared.tap("Draw")
    shared.sees("The discards were reshuffled, and Ana drew")


def test_a_classes_shared_phone_asks_whose_cards_and_then_who_has_the_fewest(api, phone):
    rules = {"overrules": "host", "count_cards": False}
    classroom = Classroom.of(api, "Ana Ben Cy", **rules)
    table = classroom.table(1).deal()
    shared, token = phone(), table.sit(0)
    for seat in (1, 2):
        table.sit(seat, token)
    shared.open(table.url, token)

    shared.tap("Hint")
    shared.key("5b")
    shared.tap("Can I discard?")
    shared.tap("Cy")
    shared.sees("One of your cards makes 5.")
    shared.key("9b", "4r")
    shared.tap("Discard")
    shared.sees("Whose cards are these?")
    shared.look("whose-cards")
    shared.tap("Ben")
    shared.sees("Ben discarded")
    assert "Playing round 1" in classroom.page().text

    classroom.post("/end", hold=True)
    shared.sees("Who has the fewest cards?")
    shared.look("time-called")
    assert "Saying who has the fewest cards" in classroom.page().text
    shared.tap("Ben")
    shared.sees("Ben wins")
    assert each(table.view(), "total") == [0, 1, 0]


def test_the_wrong_winner_is_fixed_after_the_next_round_has_started(new_table, host_phone):
    table = new_table(players=3, count_cards=False).deal()
    entry = table.act("end", winners=[2])["version"]
    table.act("next")
    shared = host_phone(table)
    shared.menu("History")
    shared.page.locator(f"#entry-{entry}").get_by_role("button", name="Fix").click()
    shared.page.get_by_role("checkbox", name="Ben").check()
    shared.page.get_by_role("checkbox", name="Cy").uncheck()
    shared.look("fix-winners")
    shared.tap("Show what would change")
    shared.tap("Make the change")
    shared.sees("We fixed")
    assert each(table.view(), "total") == [0, 1, 0]


def test_with_nothing_to_shuffle_each_draw_offers_the_end(new_table, host_phone):
    table = new_table(players=2).deal()
    table.act("set", seat=0, count=46)
    shared = host_phone(table)
    shared.tap("Draw for Ben")
    shared.tap("Pass")
    shared.tap("Draw for Ana")
    shared.tap("End here")
    shared.sees("Ben wins!")
