"""A site's Python, without the browser."""

import json
import re

import pytest

from referee import forecast
from referee.site import forecasts
from referee.site.bridge import Bridge

ROOT = "https://example.test/games/"
FORM = ("Content-Type", "application/x-www-form-urlencoded")


class Browser:
    """Stores what it is told to, as the service worker does."""

    def __init__(self):
        self.entries, self.cookies = [], {}
        self.bridge = Bridge(ROOT)

    def restart(self):
        self.bridge = Bridge(ROOT)
        stored = {"entries": self.entries, "cookies": list(self.cookies.values())}
        self.bridge.load(json.dumps(stored))

    def ask(self, path, body=None, referer=ROOT, **more):
        headers = [FORM, ("Referer", referer)]
        request = {"method": "GET" if body is None else "POST", "path": path, "headers": headers}
        head, content = self.bridge.answer(json.dumps(request | more), (body or "").encode())
        answer = json.loads(head)
        kept = [row for row in self.entries if row["code"] not in answer["deleted"]]
        self.entries = sorted(kept + answer["added"], key=lambda row: (row["code"], row["seq"]))
        self.cookies |= {cookie["name"]: cookie for cookie in answer["cookies"]}
        return answer | {"text": content.decode(), "headers": dict(answer["headers"])}

    def start(self, names="name=Ana&name=Ben"):
        path = self.ask("/new/zero-out", names)["headers"]["Location"].removeprefix("/games")
        assert self.ask(path)["status"] == 200
        return path

    def deal(self, table, **more):
        return self.ask(f"{table}/actions", '{"type": "deal", "top": "5b"}', **more)


@pytest.fixture
def browser():
    return Browser()


def test_what_was_stored_is_all_that_a_restart_needs(browser):
    table = browser.start()
    browser.deal(table)
    browser.restart()
    assert browser.ask(f"{table}/actions", '{"type": "draw", "seat": 1}')["status"] == 200
    assert [row["seq"] for row in browser.entries] == [1, 2, 3]


@pytest.mark.parametrize("trouble", ["full", "failed"])
def test_while_nothing_can_be_stored_a_table_can_be_read_but_not_changed(browser, trouble):
    table = browser.start()
    refused = [
        browser.deal(table, trouble=trouble),
        browser.ask("/new/zero-out", "", trouble=trouble),
        browser.ask(f"{table}/delete", "", trouble=trouble),
    ]
    assert all("didn&#39;t count" in answer["text"] for answer in refused)
    assert 'data-version="1"' in browser.ask(table, trouble=trouble)["text"]
    assert len(browser.entries) == 1


def test_a_practice_is_stored_with_each_answer_that_counts(browser):
    browser.ask("/practice", "number=1&total=7")
    page = re.search(r'hx-post="/games(.*?)"', browser.ask("/practice")["text"])[1]
    assert "didn&#39;t count" in browser.ask(page, "number=2&total=4", trouble="full")["text"]
    browser.restart()
    assert 'name="number" value="2"' in browser.ask("/practice")["text"]
    browser.ask(page, "number=2&total=4")
    browser.restart()
    assert 'name="number" value="3"' in browser.ask("/practice")["text"]


def test_another_sites_form_cant_act(browser):
    table = browser.start()
    assert browser.ask(f"{table}/delete", "", referer="null")["status"] == 403
    assert browser.ask(f"{table}/delete", "")["status"] == 303
    assert browser.entries == []


def test_the_start_page_leads_to_every_stored_table(browser):
    tables = [browser.start(f"name=Ana{number}&name=<Ben>") for number in range(11)]
    page = browser.ask("/")["text"]
    assert re.findall(r'href="/games(/t/\w+)"', page) == tables[::-1]
    assert "Ana0 and &lt;Ben&gt;" in page


def test_no_page_offers_what_needs_a_server(browser):
    table = browser.start()
    ends = ("", "/menu", "/people", "/scores", "/screen", "/rules", "/house-rules")
    for path in ["/", "/new/zero-out", "/camera", "/practice", *(table + end for end in ends)]:
        answer = browser.ask(path)
        assert answer["status"] == 200
        assert not re.search(
            r'class="qr"|/class\b|/join|Scan |(be|are) the host|Sit here', visible(answer)
        )


def visible(answer):
    return re.sub(r"<template.*?</template>|(value|data-\S+)=\S+", "", answer["text"], flags=re.S)


def test_a_forecast_in_slices_gives_a_servers_figures(browser, api, monkeypatch):
    monkeypatch.setattr(forecasts, "_SLICE_SECONDS", 0)
    # A busy machine would otherwise cut the games short.
    monkeypatch.setattr(forecast, "MOST_SECONDS", 600)
    monkeypatch.setattr(
        forecast.Forecaster, "_play", lambda _self, job: forecast.play(*forecast.read_job(job))
    )
    asked = {"game": "zero-out", "players": 4, "rules": {"hand_size": 3}}
    slices = 1
    while (answer := browser.ask("/api/forecasts", json.dumps(asked)))["status"] == 202:
        slices += 1
    assert json.loads(answer["text"]) == api.post("/api/forecasts", asked).json
    assert slices > 300
