"""Each request has its own language, and nothing that it is shown is left in another."""

import json
import re

import pytest
from markupsafe import escape

from referee.games import GAMES
from referee.i18n.languages import TRANSLATED, WRITINGS
from tests.classroom.test_pages import PAGES as CLASS_PAGES
from tests.support import pseudo
from tests.support.api import NAMES
from tests.support.classroom import Classroom
from tests.web.scenes import PAGES, SCENES, every_address, scene
from tests.web.test_templates import Words

pseudo.install()

BROWSER = {"Accept": "text/html"}
# What is the same in every language: names, addresses, codes, commands and scripts' places.
NOT_WORDS = re.compile(
    "|".join([*NAMES, "Anna", "Referee", *(writing.name for writing in WRITINGS.values())])
    + r"|http\S+|referee \S+.*|\b[A-Z0-9]{6}\b|[\w-]{20,}|\{\w+\}|JQK"
)


def language_of(page):
    return re.search(r'<html lang="(\w+)"', page.text)[1]


def english_in(html):
    shown = Words(html).found + re.findall(r'data-(?:called|label|spoken)="([^"]*)"', html)
    return {word for text in shown for word in re.findall("[A-Za-z]{2,}", NOT_WORDS.sub("", text))}


@pytest.mark.parametrize(
    ("query", "cookie", "header", "expected"),
    [
        ("", "", "", "en"),
        ("", "", "de-AT,en;q=0.5", "de"),
        ("", "", "nl, fr;q=0.4, es;q=0.8", "es"),
        ("", "", "fr;q=0, *", "en"),
        ("", "", ";;q=,", "en"),
        ("", "ar", "fr", "ar"),
        ("", "xx", "fr", "fr"),
        ("?lang=ES_mx", "ar", "fr", "es"),
        ("?lang=../x", "", "fr", "fr"),
    ],
)
def test_the_address_then_the_choice_then_the_browser(api, query, cookie, header, expected):
    headers = {"Cookie": f"referee_lang={cookie}", "Accept-Language": header}
    assert language_of(api.get(f"/{query}", headers=headers)) == expected


def test_a_page_stores_the_choice_and_a_script_does_not(app):
    browser = app.test_client()
    assert "aucune table" in browser.get("/api/tables/AAAAAA?lang=fr").json["message"].lower()
    assert language_of(browser.get("/", headers=BROWSER)) == "en"
    browser.get("/?lang=ar", headers=BROWSER)
    assert '<html lang="ar" dir="rtl">' in browser.get("/", headers=BROWSER).text


@pytest.mark.parametrize(
    ("query", "letters"),
    [("lang=fr", "VDR"), ("lang=de", "BDK"), ("lang=de&courts=jqk", "JQK"), ("courts=VDR", "VDR")],
)
def test_keys_show_the_courts_as_the_deck_prints_them(api, query, letters):
    table = api.table()
    page = table.page(f"?{query}").text
    assert "".join(re.findall(r'data-card="[JQK]b"[^>]*>(\w)<', page)) == letters


def test_one_phones_letters_are_not_kept_for_the_next(api):
    table = api.table()
    rules = {"type": "rules", "rules": {"values": {"Q": 5}}}
    french = table.post("/actions?lang=fr", rules)
    assert french.headers["Content-Language"] == "fr"
    assert "D = 5" in french.json["recent"][0]["text"]
    assert "Q = 5" in table.view()["recent"][0]["text"]


def test_names_that_were_made_up_in_another_language_are_not_offered_again(app):
    browser = app.test_client()
    started = browser.post("/new/zero-out?lang=fr", data={"players": 4}, follow_redirects=True)
    assert "Joueur 4" in started.text
    assert "Same players again" not in browser.get("/").text


def test_a_stored_title_has_no_invisible_marks(api):
    made = api.post("/api/classes?lang=ar", {"game": "zero-out", "roster": "Ana\nBen"}).json
    title = api.get(f"/api/classes/{made['code']}", made["token"]).json["title"]
    assert title.endswith(" Zero Out")


def test_a_foul_keeps_its_code_and_cards_are_read_in_the_requests_language(api):
    table = api.table().deal()

    def discard(cards, code):
        action = {"type": "discard", "seat": 1, "cards": cards}
        return api.post(f"{table.path}/actions", action, table.host, {"Accept-Language": code})

    assert discard("neuf noir, quatre rouge", "en").error == (400, "bad_card")
    missed = discard("neuf noir, trois rouge", "fr").json
    assert (missed["error"], missed["sum"]) == ("wrong_sum", 6)
    assert "9 + (−3) = 6" in missed["message"]
    assert "target" not in missed["message"]
    assert discard("تسعة سوداء و٤ أحمر", "ar").json["top"] == "4r"


@pytest.mark.parametrize("name", SCENES)
def test_no_word_at_a_table_is_untranslated(api, name):
    table = scene(api, name)
    for address in every_address(table):
        api.get(address, table.host)  # whatever is cached is now there in English
    fixes = [f"/history/{entry}" for entry in range(2, table.view()["version"] + 1)]
    for end in (*PAGES, *fixes):
        for token in (table.host, None):
            page = api.get(f"/t/{table.code}{end}?lang={pseudo.CODE}", token)
            assert not english_in(page.text), end
    for entry in table.get(f"/history?lang={pseudo.CODE}").json["entries"]:
        assert not english_in(f"{entry['text']} {entry['label']} {entry['by'] or ''}")


@pytest.mark.parametrize("game", GAMES)
def test_no_word_on_another_page_is_untranslated(api, game):
    room = Classroom.of(api, "Ana Ben", "Cy Dee", game=game)
    if game == "zero-out":
        room.table(1).act("deal", top="5b")
        room.table(1).send("discard", seat=room.table(1).view()["turn"], cards="9b 4b")
    title = room.get().json["title"]  # it was given as the class was made, like a name
    pages = ["/", "/offline", "/camera", "/nowhere", "/class/open"]
    pages += [f"/{section}/{game}" for section in ("new", "rules", "class/new")]
    for path in (*pages, *(f"/class/{room.code}{end}" for end in CLASS_PAGES)):
        page = api.get(path, room.key, {"Accept-Language": pseudo.CODE})
        assert not english_in(page.text.replace(escape(title), "")), path


def test_untranslated_text_would_be_noticed(api):
    assert "cards" in english_in(api.get("/").text)


@pytest.mark.parametrize("code", TRANSLATED)
@pytest.mark.parametrize("name", ["regular over", "face-up play", "open powers", "blind scored"])
def test_every_page_opens_and_files_are_the_same_in_every_language(api, code, name):
    table = scene(api, name)
    for address in every_address(table):
        english, other = (api.get(f"{address}?lang={each}", table.host) for each in ("en", code))
        assert other.status == english.status, address
        if address.endswith((".csv", "/record")):
            assert other.data == english.data


def test_a_classs_csv_headings_and_the_openapi_document_stay_english(api, app):
    room = Classroom.of(api, "Ana Ben")
    for file in ("/report.csv", "/progress.csv"):
        english = room.get(file)
        assert (english.status, room.get(f"{file}?lang=de").data) == (200, english.data)
    app.extensions.pop("openapi", None)
    assert "Cards dealt" in json.dumps(api.get("/api/openapi.json?lang=de").json)
