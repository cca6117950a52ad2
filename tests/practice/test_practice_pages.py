"""A practice's pages, without a browser."""

import html
import re

import pytest

from referee.practice.puzzles import values_of
from tests.support.classroom import Classroom


@pytest.fixture
def browser(app):
    return app.test_client()


def text(answer):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", answer.text)).split())


def address(answer):
    return html.unescape(re.search('hx-(?:get|post)="([^"]*)"', answer.text)[1]).split("?")[0]


@pytest.mark.parametrize("typed", ["7", " +7 ", "07", "٧", "７"])
def test_a_total_is_read_as_people_type_it(browser, typed):
    assert "That's right" in text(browser.post("/practice", data={"number": 1, "total": typed}))


@pytest.mark.parametrize("typed", ["", "−", "seven", "7.5", "--7"])
def test_what_is_no_total_costs_no_puzzle(browser, typed):
    refused = browser.post("/practice", data={"number": 1, "total": typed})
    assert refused.status_code == 400 and "as a number" in refused.text
    assert "Black cards are positive" in browser.get("/practice").text


def test_the_jumps_come_one_at_a_time_and_the_total_last(browser):
    first = browser.post("/practice", data={"number": 1, "total": "−9999"})
    assert "Jump 3 to the right" in text(first) and "7" not in text(first)
    second = text(browser.get(f"{address(first)}?answer=1&jumps=2"))
    assert "Jump 4 to the right ✗ Here you went to −9999." in second and "= 7" in second


def test_a_practice_opens_only_with_its_link_and_then_from_the_start_page(api, browser):
    made = api.post("/api/practice").json
    page = f"/practice/{made['code']}"
    assert browser.get(page).status_code == 401
    assert browser.post(page, data={"number": 1, "total": 7}).status_code == 401
    assert browser.post(f"{page}/open", data={"token": "x" * 32}).status_code == 401
    assert browser.post(f"{page}/open", data={"token": made["token"]}).location == page
    assert address(browser.get("/practice")) == page
    assert address(browser.get("/practice?new=1")) == "/practice"


def test_a_practice_that_is_gone_gives_way_to_a_new_one(browser):
    browser.set_cookie("referee_practice", f"AAAAAA:{'x' * 32}")
    assert "Black cards are positive" in browser.get("/practice").text


@pytest.fixture
def classroom(api):
    return Classroom.of(api, "Ana Ben")


def seat_page(browser, table, seat):
    browser.set_cookie("referee", table.sit(seat))
    return browser.get(f"/t/{table.code}/practice").location


def test_a_seat_answers_its_own_pupils_puzzles_while_the_lesson_lasts(browser, classroom):
    table = classroom.table(1)
    anas, bens = seat_page(browser, table, 0), seat_page(browser, table, 1)
    assert browser.get(anas).status_code == 403
    assert browser.post(bens, data={"number": 1, "total": 7}).status_code == 200
    assert "Red cards are negative" in browser.get(bens).text
    classroom.post("/close")
    assert browser.get(bens).status_code == 403
    assert browser.post(bens, data={"number": 2, "total": 4}).status_code == 403


def scan(browser, slip):
    return browser.post(f"/practice/{slip['code']}/open", data={"token": slip["token"]}).location


def test_the_next_child_on_a_shared_device_doesnt_get_a_pupils_practice(browser, classroom):
    own = address(browser.post("/practice", data={"number": 1, "total": 7}))
    anas, bens = (scan(browser, slip) for slip in classroom.post("/practice").json["pupils"])
    assert browser.get(anas).status_code == browser.get(f"{bens}/link").status_code == 401
    page = browser.get(bens)
    assert "Ben Not you?" in text(page) and "Max-Age=3600;" in page.headers["Set-Cookie"]
    assert address(browser.get("/practice")) == own
    assert browser.get(bens).status_code == 401


def test_an_answer_to_a_puzzle_that_the_teacher_has_replaced_doesnt_count(api, browser, classroom):
    page = scan(browser, classroom.post("/practice").json["pupils"][0])
    api.post(f"/class/{classroom.code}/practice?finding=two_negatives", token=classroom.key)
    first = browser.post(page, data={"number": 1, "total": 7})
    assert "Puzzle 1 of 10" in first.text and "Black is positive" in first.text
    for number in range(2, 12):
        browser.post(page, data={"number": number, "total": 99})
    assert "end=11" in browser.get(f"{page}?answer=11&jumps=2").text
    assert "0 of 10 right" in browser.get(f"{page}?end=11").text


def test_a_seat_cant_read_its_pupils_earlier_answers(browser, classroom):
    page = seat_page(browser, classroom.table(1), 0)
    assert "Not 88" in browser.post(page, data={"number": 1, "total": 88}).text
    browser.post(page, data={"number": 2, "total": 4})
    asked = [browser.get(f"{page}?{screen}=1") for screen in ("answer", "end")]
    for shown in (*asked, browser.post(page, data={"number": 1, "total": 7})):
        assert "Which cards make the target?" in shown.text and "Not 88" not in shown.text


def test_a_seat_gets_no_token_and_sees_no_findings(app, api, browser, classroom):
    page = seat_page(browser, classroom.table(1), 0)
    ana = classroom.post("/practice").json["pupils"][0]
    path, seen = f"/api/practice/{ana['code']}", ""
    for number in range(1, 41):
        puzzle = api.get(path, ana["token"]).json["puzzle"]
        sent = {"none": 1}
        if puzzle["kind"] == "add":
            sent = {"total": sum(map(abs, values_of(puzzle["cards"])))}
        answer = browser.post(page, data={"number": number, **sent})
        seen += answer.text + str(answer.headers)
    seen += browser.get(f"{page}?end=40").text

    finding = api.get(path, ana["token"]).json["findings"][0]["message"]
    assert not any(secret in seen for secret in (finding, ana["token"], ana["code"]))
    at_home = app.test_client()
    at_home.post(f"/practice/{ana['code']}/open", data={"token": ana["token"]})
    assert finding in text(at_home.get(f"/practice/{ana['code']}?end=40"))
