"""Practice, as a learner sees it."""

import pytest
from playwright.sync_api import expect

from tests.browser.site.test_site import install, stop_worker
from tests.support.classroom import Classroom
from tests.support.practice import answer_rightly, choose, give, is_at, tap

long = pytest.mark.long


def test_a_newcomer_plays_the_tutorial_and_a_wrong_total_gets_the_method(lan, phone):
    wren = phone().open(lan.lan_url)
    wren.follow("Practice")
    wren.sees("Black cards are positive")
    give(wren, 7)
    wren.sees("That's right")
    tap(wren, "Next")
    give(wren, -4)
    wren.sees("Not −4")
    expect(wren.page.locator(".method .jump")).to_have_count(1)
    tap(wren, "Next jump")
    wren.sees("Jump 3 to the left")
    wren.sees("Here you went to −4")
    tap(wren, "Next")
    choose(wren, "9b", "4r")
    wren.sees("with the most cards")
    wren.open(lan.lan_url).follow("Practice")
    is_at(wren, 4)


@long
def test_a_set_ends_with_its_score_and_what_was_missed(lan, laptop):
    wren = laptop().open(f"{lan.lan_url}/practice")
    wren.look("practice-add")
    wren.page.keyboard.type("-\n")
    wren.sees("Enter the total as a number")
    wren.page.keyboard.type("7\n")
    wren.sees("Not −7")
    wren.page.keyboard.press("Enter")
    wren.sees("3 + 4 = 7")
    wren.look("practice-method")
    wren.page.keyboard.press("Enter")
    answer_rightly(wren)
    tap(wren, "Next")
    is_at(wren, 3)
    wren.look("practice-make")
    tap(wren, "Check")
    wren.sees("Choose at least one card first")
    choose(wren)
    wren.sees("You can make 5")
    tap(wren, "Next jump")
    wren.sees("Jump 4 to the left")
    tap(wren, "Next")
    choose(wren, "2b", "Ab")
    wren.sees("For the star")
    for _puzzle in range(6):
        tap(wren, "Next")
        answer_rightly(wren)
    tap(wren, "Next")
    wren.sees("8 of 10 right")
    wren.sees("9 + (−4) = 5")
    wren.look("practice-end")
    tap(wren, "Ten more")
    is_at(wren, 11)


@long
def test_a_link_opens_anywhere_and_a_double_tap_or_a_lost_answer_counts_once(api, lan, phone):
    wren, sent = phone(), []
    made = api.post("/api/practice").json
    wren.page.on("request", lambda request: sent.extend([request.url, *request.headers.values()]))
    wren.open(made["url"] + ").")
    is_at(wren, 1)
    assert made["token"] not in " ".join([*sent, wren.page.url])

    def lose_the_answer(route):
        route.fetch(url=route.request.url.replace(lan.lan_url, lan.url))
        route.abort()

    wren.page.route("**/practice/*", lose_the_answer, times=1)
    give(wren, 7)
    wren.sees("The referee didn't answer")
    wren.tap_twice(wren.button("Check"), 100, then=lambda: wren.sees("That's right"))
    wren.sees("That's right")
    assert api.get(f"/api/practice/{made['code']}", made["token"]).json["puzzle"]["number"] == 2


@long
def test_pupils_practise_as_themselves_on_a_shared_tablet(api, phone):
    classroom = Classroom.of(api, "Ana Ben Cy")
    table, shared = classroom.table(1), phone()
    token = table.sit(0)
    table.sit(2, token)
    table.act("deal", top="5b")
    shared.open(table.url, token).menu("Practice")
    expect(shared.page.locator(".links a")).to_have_text(["Ana", "Cy"])
    shared.follow("Cy")
    answer_rightly(shared)
    shared.follow("Not you?")
    shared.follow("Ana")
    is_at(shared, 1)
    table.act("draw", seat=1)
    shared.sees("Cy's turn")
    shared.look("practice-at-a-table")
    shared.follow("Back to the table")
    shared.is_live()
    table.act("end")
    shared.follow("Puzzles while you wait")
    shared.sees("Who is practising?")


@long
def test_a_site_keeps_the_practice_with_no_host(site, phone):
    wren = install(phone(), site)
    site.stop()
    wren.follow("Practice")
    answer_rightly(wren)
    tap(wren, "Next")
    is_at(wren, 2)
    stop_worker(wren)
    wren.open(site.url).sees("Ready to use offline")
    wren.follow("Practice")
    is_at(wren, 2)
    answer_rightly(wren)
