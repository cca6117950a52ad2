"""What keeps other sites, and other people's names, from acting in a player's browser."""

import csv
import io
import re
from html.parser import HTMLParser

import pytest

from tests.support.api import Table
from tests.web.scenes import every_address, scene

ELSEWHERE = "http://elsewhere.example"
MARKUP = "\"' x-name=1 ><x-name>{{7*7}}</script>"


@pytest.mark.parametrize(
    "headers",
    [
        *({"Origin": o} for o in (ELSEWHERE, "null", "http://localhost:81", "http://[", "")),
        {"Origin": "http://localhost.elsewhere.example"},
        {"Referer": f"{ELSEWHERE}/http://localhost"},
        {"Origin": ELSEWHERE, "Authorization": "Basic eDp5"},
    ],
    ids=repr,
)
def test_a_cookie_is_no_use_from_another_origin(api, headers):
    table, deal = api.table(), {"type": "deal", "top": "5b"}
    cookie, page = {"Cookie": f"referee={table.host}"}, f"/t/{table.code}"
    for path in (f"{table.path}/actions", f"{page}/actions", f"{page}/delete", "/new/zero-out"):
        assert api.post(path, deal, headers=cookie | headers).status == 403
    assert api.request("DELETE", table.path, headers=cookie | headers).error == (403, "forbidden")
    assert table.view()["version"] == 1
    own = cookie | {"Origin": "http://localhost"}
    assert api.post(f"{page}/actions", deal, headers=own).status == 200
    assert api.post(f"{table.path}/actions", {"type": "end"}, table.host, headers).status == 200


def test_every_answer_has_the_protective_headers(api):
    for path in ("/", "/nothing", "/api/nothing", "/healthz", *every_address(api.table())):
        headers = api.get(path).headers
        policy = dict(part.split(" ", 1) for part in headers["Content-Security-Policy"].split("; "))
        assert policy["default-src"] == policy["form-action"] == "'self'"
        assert policy["object-src"] == policy["base-uri"] == policy["frame-ancestors"] == "'none'"
        assert not re.search(r"unsafe|\*", headers["Content-Security-Policy"])
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert headers["X-Frame-Options"] == "DENY"
        assert headers["Referrer-Policy"] == "same-origin"
        assert headers["Cache-Control"] == "no-store"
        assert "Access-Control-Allow-Origin" not in headers


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_cookies_are_kept_from_scripts_and_other_sites(app, scheme):
    answer = app.test_client().post("/new/zero-out", base_url=f"{scheme}://localhost")
    attributes = set(answer.headers["Set-Cookie"].split("; "))
    assert {"HttpOnly", "SameSite=Lax"} <= attributes
    assert ("Secure" in attributes) == (scheme == "https")
    assert ("Strict-Transport-Security" in answer.headers) == (scheme == "https")


class Markup(HTMLParser):
    def handle_starttag(self, tag, attrs):
        assert "x-name" not in (tag, *dict(attrs)), self.get_starttag_text()


def shows_as_text(answer):
    """Whether the name is there at all; it is an error for it to be there as markup."""
    assert "x-name" not in str(answer.headers)
    if answer.headers["Content-Type"].startswith("text/html"):
        Markup().feed(answer.text)
        assert "&gt;49" not in answer.text
    return "x-name" in answer.text


@pytest.mark.parametrize("name", ["regular play", "face-up scored", "open draft", "open powers"])
def test_names_stay_text_at_a_table(api, name):
    table = scene(api, name)
    for seat in range(3):
        assert table.act("rename", seat=seat, name=MARKUP)["players"][seat]["name"] == MARKUP
    cookie = {"Cookie": f"referee_recent={table.code}"}
    assert shows_as_text(api.get("/", headers=cookie))
    shown = [shows_as_text(api.get(path, table.host)) for path in every_address(table)]
    assert sum(shown) >= 10
    assert shows_as_text(api.get(f"/t/{table.code}"))
    assert shows_as_text(api.post(f"/t/{table.code}/actions", {"type": MARKUP}, table.host))


def test_names_stay_text_in_a_class_and_in_forms(api, post_form):
    wanted = {"game": "zero-out", "roster": f"{MARKUP}\nBen", "title": MARKUP}
    classroom = api.post("/api/classes", wanted).json
    for page in ("", "/tables", "/cards", "/report"):
        assert shows_as_text(api.get(f"/class/{classroom['code']}{page}", classroom["token"]))
    assert shows_as_text(post_form("/class/new/zero-out", wanted))
    assert shows_as_text(post_form("/new/zero-out", {"name": MARKUP, "rules": '{"ranks": "A"}'}))


def test_names_stay_text_in_spreadsheets(api):
    names = ["=1+1", '@A,"B"', "-2;=3", "Zoë\r\n+4"]
    classroom = api.post("/api/classes", {"game": "zero-out", "tables": [names]}).json
    table = Table(api, classroom["tables"][0]["code"], classroom["token"]).deal()
    table.act("end")
    report = api.get(f"/api/classes/{classroom['code']}/report.csv", classroom["token"])
    for sheet, column in ((table.get("/scores.csv"), "player"), (report, "pupil")):
        rows = csv.DictReader(io.StringIO(sheet.data.decode("utf-8-sig")))
        assert [row[column] for row in rows] == ["'=1+1", '\'@A,"B"', "'-2;=3", "Zoë +4"]
        assert re.fullmatch(
            r"attachment; filename=[\w-]+\.csv", sheet.headers["Content-Disposition"]
        )


def test_a_tidied_name_survives_export_and_import(api):
    table = api.table(players=["Zoe\u200b\u0308", "\u202e Ben\x00\t Lee"])
    assert table.each("name") == ["Zoë", "Ben Lee"]
    assert api.post("/api/records", table.get("/record").json).status == 201
