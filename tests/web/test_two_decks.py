"""On the pages, five to eight players of Zero Out get a second deck without asking for it."""

import json
import re

import pytest

from referee.games.zero_out import GAME
from tests.support.api import NAMES

TWO_DECKS = "Shuffle two decks together"


def start(browser, players, **form):
    started = browser.post("/new/zero-out", data={"name": NAMES[:players], **form})
    assert started.status_code == 303
    return started.location


def rules_at(browser, page):
    return browser.get(page.replace("/t/", "/api/tables/")).json["rules"]


@pytest.mark.parametrize("players", range(2, 9))
def test_the_deal_says_when_there_are_two_decks(browser, players):
    page = start(browser, players)
    assert rules_at(browser, page)["decks"] == (2 if players > 4 else 1)
    assert (TWO_DECKS in browser.get(page).text) == (players > 4)


@pytest.mark.parametrize("preset", GAME.presets)
def test_a_preset_keeps_both_decks(browser, preset):
    chosen = {"rules": json.dumps(preset.rules), "players": 6}
    assert "Decks: <b>2</b>" in browser.post("/builder/zero-out", data=chosen).text
    page = start(browser, 6)
    assert browser.post(f"{page}/house-rules", data=chosen).status_code == 303
    assert rules_at(browser, page).items() >= {**preset.rules, "decks": 2}.items()


def test_the_same_players_again_keep_both_decks(browser):
    browser.get(start(browser, 6))
    assert "Decks: <b>2</b>" in browser.get("/new/zero-out?again=1").text


def test_the_guide_and_the_trial_games_take_six_players(browser):
    assert TWO_DECKS in browser.get("/rules/zero-out?players=6").text
    assert browser.get("/builder/zero-out/forecast?players=6").status_code == 200


def test_a_fifth_player_brings_the_second_deck(browser):
    page = start(browser, 4)
    form = re.search(r"id=\"add-4\".*?data-act='(.*?)'", browser.get(f"{page}/people").text)
    action = json.loads(form[1])
    action["players"].append("Eli")
    assert browser.post(f"{page}/actions", json=action).status_code == 200
    assert TWO_DECKS in browser.get(page).text


def test_a_script_has_to_ask_for_the_second_deck(api):
    crowd = {"game": "zero-out", "players": NAMES[:5]}
    assert api.post("/api/tables", crowd).error == (400, "bad_rules")
    table = api.table()
    assert table.send("players", players=NAMES[:5]).error == (400, "bad_rules")
    assert table.act("players", players=NAMES[:5], make_room=True)["rules"]["decks"] == 2
