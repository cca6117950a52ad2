"""What reaches the pages from forms, chats and waiting taps."""

import io
import json
import re

import pytest

from referee.schema.names import distinct, shortened
from referee.web.http.access import KEYRING
from referee.web.shared.right_to_left import isolate


def once_in(response):
    return re.search(r'name="once" value="(\w+)"', response.text)[1]


@pytest.mark.parametrize(
    "link",
    [
        *("/t/{}/", "/t/{}.", "/t/{}),", "/t/{}/.", "/t/{}%20", "/t/%20{}", "/t/{}%E2%80%8E"),
        *("/T/{}", "/t/{}%E2%80%9D", "/t/{}*_", "/t/{},come%20and%20play", "/t/{}/screen/"),
    ],
)
def test_a_link_opens_its_table_whatever_is_done_to_its_ends(api, browser, link):
    code = api.table().code
    page = browser.get(link.format(code), follow_redirects=True)
    assert (page.status_code, f'data-base="/t/{code}"' in page.text) == (200, True)
    pasted = f"<http://127.0.0.1{link.format(code)}>".replace("<", "%3C").replace(">", "%3E")
    assert browser.get(f"/join?code={pasted}").location == f"/t/{code}"


def test_a_mended_link_keeps_its_language(api, browser):
    code = api.table().code
    assert browser.get(f"/T/{code}/?lang=fr").location == f"/t/{code}?lang=fr"


def test_a_link_to_nothing_is_still_not_found(api, browser):
    code = api.table().code
    for path in (f"/t/{code}/nothing", f"/t/{code}X", "/t/OOOOOO/", "/t/"):
        assert browser.get(path, follow_redirects=True).status_code == 404


def test_a_damaged_link_to_house_rules_says_so(browser):
    page = browser.get("/new/zero-out?rules={%22decks").text
    assert "The link to these rules is damaged" in page
    assert "JSON" not in page


def test_start_sent_twice_makes_one_class_and_other_names_another(browser):
    form = {"roster": "Ana\nBen", "table-of-0": 1, "table-of-1": 1}
    form |= {"once": once_in(browser.post("/class/new/zero-out", data=form)), "step": "start"}
    first, again = (browser.post("/class/new/zero-out", data=form).location for _ in range(2))
    other = browser.post("/class/new/zero-out", data=form | {"roster": "Cy\nDee"}).location
    assert first == again != other


def test_a_first_import_sent_again_before_its_answer_makes_one_table(api, app, browser):
    record = json.dumps(api.table().get("/record").json).encode()
    once = once_in(browser.get("/"))
    cookies = {"Cookie": f"{KEYRING}={browser.get_cookie(KEYRING).value}"}

    def send():
        form = {"once": once, "record": (io.BytesIO(record), "record.json")}
        return app.test_client(use_cookies=False).post("/import", data=form, headers=cookies)

    first, again = send(), send()
    assert (first.status_code, first.location) == (303, again.location)


def test_one_form_on_two_devices_makes_two_tables(app):
    form = {"once": "1", "name": ["Ana", "Ben"]}
    made = {app.test_client().post("/new/zero-out", data=form).location for _ in range(2)}
    assert len(made) == 2


def test_a_queue_excuses_only_its_own_moves_and_only_on_a_page(api):
    table = api.table()
    seen = table.act("deal", top="5b")["version"]
    mark = int(re.search(r'data-fingerprint="(.+?)"', api.get(f"/t/{table.code}/snapshot").text)[1])

    def tap(number, path=f"/t/{table.code}/actions", **action):
        about = {"queue": "q", "shown": {"version": seen, "fingerprint": mark}}
        waiting = {"id": f"q-{number}", "seen": seen, "tap": about}
        return api.post(path, {"type": "draw", **waiting, **action}, table.host).status

    assert [tap(number, seat=number % 4) for number in range(1, 6)] == [200] * 5
    assert tap(6, type="undo") == 409
    assert tap(7, f"{table.path}/actions", seat=2) == 409
    table.act("draw", seat=2)
    assert tap(8, seat=2) == 409
    assert tap(9, seat=3) == 200


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \uffa0", "\u115f\u1160", "\u200d\ufe0f"])
def test_a_name_that_cannot_be_seen_is_refused(api, name):
    answer = api.post("/api/tables", {"game": "zero-out", "players": ["Ana", name]})
    assert answer.error == (400, "bad_request")


@pytest.mark.parametrize("twin", ["Ana\u3164", "A\u200dna", "\u0410n\u0430", "Ａｎａ", "Ana\ufe0f"])
def test_names_that_look_alike_are_told_apart(twin):
    assert distinct(["Ana", twin, "Anna"]) == ["Ana (1)", f"{twin} (2)", "Anna"]


def test_text_with_its_own_direction_is_not_isolated_again():
    html = '<b dir="auto">مريم</b><p lang="ar" dir="auto">تحديث Referee. طاولاتك محفوظة.</p>'
    assert isolate(html) == html


def test_a_long_first_name_is_cut_at_its_hyphen_or_with_an_ellipsis():
    names = ["Maximiliane-Charlotte", "Jean-Luc Picard", "Wolfeschlegelstein"]
    assert shortened(names) == ["Maximiliane", "Jean-Luc", "Wolfeschleg…"]


def test_right_to_left_names_are_isolated_only_where_a_tag_can_stand():
    html = '<p title="דוד">דוד בן-ארי, مريم</p><textarea>דוד</textarea>'
    assert isolate(html) == (
        '<p title="דוד"><bdi>דוד בן-ארי</bdi>, <bdi>مريم</bdi></p><textarea>דוד</textarea>'
    )
