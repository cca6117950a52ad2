"""Behind a proxy that lets no WebSocket through, a page polls."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.server import eventually

pytestmark = pytest.mark.long

# Notes every state that the page ever shows for its connection.
WATCH_THE_LINK = """
window.linkStates = new Set();
new MutationObserver(() => linkStates.add(document.getElementById("link")?.dataset.state))
  .observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""


class Proxy:
    """Refuses sockets, or leaves them hanging, until it is told to pass them."""

    def __init__(self, phone, habit):
        self.page = phone.page
        self.habit = habit
        self.polls = []
        self.polls_at_each_ping = []
        phone.page.route_web_socket("**/live*", self._meet)
        phone.page.on("response", self._note)

    def waits_until(self, check):
        """Playwright delivers events only during a call, so keep calling."""
        eventually(lambda: self.page.evaluate("true") and check())

    def _meet(self, route):
        if self.habit == "refuses":
            route.close(code=1011)
        elif self.habit == "passes":
            server = route.connect_to_server()
            route.on_message(lambda ping: self._pass_on(ping, server))

    def _pass_on(self, ping, server):
        self.polls_at_each_ping.append(len(self.polls))
        server.send(ping)

    def _note(self, response):
        if response.url.endswith("/snapshot"):
            self.polls.append(response.status)


@pytest.mark.parametrize("habit", ["refuses", "hangs"])
def test_the_game_is_live_all_the_same_and_never_says_offline(new_table, phone, habit):
    table, ben = new_table(), phone()
    proxy = Proxy(ben, habit)
    ben.page.add_init_script(WATCH_THE_LINK)
    ben.open(table.url).sit("Ben")
    ben.reaches(table.act("deal", top="5b")["version"])
    ben.tap("Draw")
    ben.sees("Cy's turn")
    expect(ben.page.locator("#seat-1")).to_have_attribute("data-here", "")

    # Long enough for a hanging socket to be given up and tried again.
    proxy.waits_until(lambda: proxy.polls.count(304) >= 4)
    assert "cut" not in ben.page.evaluate("[...linkStates]")


def test_the_page_goes_back_to_the_socket_and_stops_polling(new_table, phone):
    table, ben = new_table(), phone()
    proxy = Proxy(ben, "refuses")
    ben.open(table.url).sit("Ben")
    proxy.habit = "passes"
    proxy.waits_until(lambda: proxy.polls_at_each_ping)
    ben.reaches(table.act("deal", top="5b")["version"])
    pings, polls = len(proxy.polls_at_each_ping), len(proxy.polls)

    # The next ping comes only after a silence long enough for several polls.
    proxy.waits_until(lambda: len(proxy.polls_at_each_ping) > pings)
    under_way = 1
    assert proxy.polls_at_each_ping[pings] <= polls + under_way
    ben.is_live()


def test_a_polling_page_learns_of_an_upgrade_and_of_a_deleted_table(new_table, phone):
    table, ben = new_table(), phone()
    Proxy(ben, "refuses")
    ben.open(table.url)

    news = json.dumps({"connected": [], "now": 0, "build": "newer"})
    upgraded = {"status": 304, "headers": {"Referee-News": news}}
    with ben.page.expect_event("load"):
        ben.page.route("**/snapshot", lambda route: route.fulfill(**upgraded), times=1)
    ben.is_live()

    table.delete()
    expect(ben.page.locator("#table")).to_have_count(0)
