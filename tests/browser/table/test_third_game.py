"""A game is a folder and its templates: a copy of Referee gains one, and nothing else changes."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.games.playing import each
from tests.support.api import Api
from tests.support.classroom import Classroom
from tests.support.server import ROOT, Server
from tests.tables.scenes import history, imported

GAME = "high-card"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    root, source = tmp_path_factory.mktemp("third-game"), ROOT / "tests" / "third_game"
    for folder in ("referee", "static", "templates"):
        shutil.copytree(ROOT / folder, root / folder)
    shutil.copytree(source / "high_card", root / "referee" / "games" / "high_card")
    shutil.copytree(source / "templates", root / "templates" / "games" / GAME)
    running = Server(root)
    running.root = root
    with running:
        yield running


@pytest.fixture
def api(server):
    return Api(server.url)


def test_it_plays_through_the_api(api):
    table = api.table(GAME, 3, aces_high=True)
    assert table.send("show", seat=1, card="9").error == (422, "not_your_turn")
    assert table.send("draw", seat=0).error == (400, "bad_request")
    assert table.get("/steals").error == (403, "forbidden")
    table.act("show", seat=0, card="king")
    table.act("show", seat=1, card="9")
    view = table.act("show", seat=2, card="4")
    assert (view["phase"], view["winners"], view["warnings"]) == ("scored", [0], [])

    view = table.act("correct", entry=3, action={"type": "show", "seat": 1, "card": "ace"})
    assert (view["winners"], each(view, "total")) == ([1], [13, 14, 4])
    assert history(table)[2]["text"] == "Ben showed an ace."
    assert table.act("undo")["winners"] == [0]
    table.act("redo")
    assert table.act("next")["turn"] == 1

    copy = imported(api, table.get("/record").json)
    assert copy.get("/standings").json == table.get("/standings").json


def test_the_openapi_document_has_it(api):
    schemas = api.get("/api/openapi.json").json["components"]["schemas"]
    assert schemas["HighCardShow"]["required"] == ["type", "seat", "card"]
    assert schemas["HighCardRules"]["properties"]["aces_high"]["default"] is False


def test_a_class_can_play_it(api):
    room = Classroom.of(api, "Ana Ben", game=GAME)
    table = room.table(1)
    table.act("show", seat=0, card="2")
    assert room.post("/end").json == {"ended": 0}
    table.act("show", seat=1, card="3")
    for page in ("", "/cards", "/report"):
        assert "Ben" in room.page(page).text
    assert api.get(f"/class/new/{GAME}").status == 200


def test_everything_that_its_menu_and_history_offer_opens(api):
    table = api.table(GAME, 2)
    table.act("show", seat=0, card="2")
    base = f"/t/{table.code}"
    offers = "".join(api.get(base + page, table.host).text for page in ("", "/menu", "/history"))
    panels = re.findall(r'data-panel="([^"]+)"', offers)
    links = re.findall(r'<a [^>]*href="(/[^"]*)"', offers)
    assert {"menu", "people", "scores", "history/2"} <= set(panels)
    for address in (*(f"{base}/{panel}" for panel in panels), *links, f"/rules/{GAME}"):
        assert api.get(address, table.host).status == 200, address


def test_it_plays_on_a_phone(server, phone):
    shared = phone().open(server.url)
    shared.page.locator(f'a[href$="/new/{GAME}"]').first.click()
    shared.page.get_by_role("radio", name="2", exact=True).check()
    shared.tap("Start")
    shared.is_live()
    shared.sees("Player 1's turn")
    shared.key("7")
    shared.sees("Player 2's turn")
    shared.look("third-game")
    shared.key("Q")
    shared.sees("Player 2 wins")
    shared.tap("Undo")
    shared.sees("Player 2's turn")
    shared.key("3")
    shared.sees("Player 1 wins")
    expect(shared.button("Next round")).to_be_visible()
