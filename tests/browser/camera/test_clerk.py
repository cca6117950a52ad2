"""What Hands-free enters when people tap too. The tests stand in for the camera and the tracker."""

import pytest
from playwright.sync_api import expect

from tests.support.server import eventually

pytestmark = pytest.mark.long

START = """async () => {
  const script = document.querySelector("script[src*='/js/']").src;
  const folder = `${script.split("/js/")[0]}/js/camera/`;
  const { parts } = await (await import(`${folder}load.js`)).load("hands-free/index.js");
  const { Clerk } = await import(`${folder}hands-free/clerk.js`);
  const { Panel } = await import(`${folder}hands-free/panel.js`);
  const panel = new Panel(document.adoptNode(parts.querySelector(".watching")));
  window.clerk = new Clerk(panel);
  panel.open();
  panel.warn(null);
  document.getElementById("app").addEventListener("changed", (e) => clerk.tableChanged(e.detail));
}"""
A_MINUTE_LATER = """(top) => {
  const { now } = Date;
  Date.now = () => now() + 60_000;
  clerk.hear({ events: [] }, { value: top });
  Date.now = now;
}"""


class Watched:
    """A table with a black 5 on top, and a phone whose camera sees what the test says."""

    def __init__(self, table, phone):
        self.table, self.phone = table, phone
        phone.page.evaluate(START)

    def _see(self, kind, cards, under, is_sure=True):
        cards, under = [{"value": card} for card in cards.split()], {"value": under}
        event = {"kind": kind, "cards": cards, "under": under, "isSure": is_sure, "isCertain": True}
        self.phone.page.evaluate("(e) => clerk.hear({ events: [e] }, e.under)", event)

    def lay(self, cards, beside):
        self._see("laid", cards, beside)

    def play(self, cards, on, is_sure=True):
        self._see("played", cards, on, is_sure)

    def uncover(self, card):
        event = {"kind": "top", "card": {"value": card}}
        self.phone.page.evaluate("(e) => clerk.hear({ events: [e] }, e.card)", event)

    def elsewhere(self, kind, **fields):
        self.phone.reaches(self.table.act(kind, **fields)["version"])

    def entries(self):
        """What has been entered since the deal."""
        entries = reversed(self.table.get("/history").json["entries"])
        texts = [entry["text"] for entry in entries]
        return texts[self.table.before :]


@pytest.fixture
def watch(new_table, host_phone):
    def start(**rules):
        table = new_table(count_cards=False, **rules).deal("5b")
        table.before = len(table.get("/history").json["entries"])
        phone = host_phone(table)
        return Watched(table, phone), phone

    return start


def test_a_slow_phone_repeats_none_of_the_discards_that_it_is_behind(watch):
    watched, phone = watch(target="zero")
    watched.elsewhere("discard", cards="9b 9r")
    watched.elsewhere("discard", cards="3b 3r")
    for cards, top in [("9b 9r", "5b"), ("3b 3r", "9r"), ("2b 2r", "3r")]:
        watched.lay(cards, beside=top)
        watched.play(cards, on=top)
    phone.sees("discarded 2 + (−2) = 0")
    assert len(watched.entries()) == 3

    # It misreads one that was tapped in, and the sum is right all the same.
    watched.elsewhere("discard", cards="6b 6r")
    watched.play("8b 8r", on="2r")
    phone.sees("Is that what was played?")
    assert len(watched.entries()) == 4


def test_a_slow_phone_leaves_the_target_of_a_discard_that_it_has_yet_to_see(watch):
    watched, phone = watch()
    watched.play("9b 3r", on="5b")
    phone.sees("Take the cards back")
    watched.elsewhere("discard", cards="9b 4r")
    watched.uncover("5b")
    watched.play("9b 4r", on="5b")
    watched.play("7r 3b", on="4r")
    phone.sees("discarded −7 + 3 = −4")
    assert len(watched.entries()) == 3


def test_two_phones_that_see_a_play_at_the_same_moment_enter_it_once(watch, phone):
    first, host = watch()
    guest = phone().open(first.table.url).sit("Ben")
    guest.is_live()
    host.reaches(guest.version)
    first.table.before += 1  # Ben sat down
    second = Watched(first.table, guest)

    def both_see(one, other, on):
        held = []
        for watched, cards in ((first, one), (second, other)):
            page = watched.phone.page
            watched.phone.posts_its_taps()
            page.route("**/actions*", lambda route: held.append(route), times=1)
            with page.expect_request("**/actions*"):
                watched.play(cards, on=on)
        while len(held) < 2:
            page.wait_for_timeout(20)
        for route in held:
            with route.request.frame.page.expect_response("**/actions*"):
                route.continue_()

    # From opposite sides of the table, the cards lie in another order.
    both_see("9b Ab 3r", "Ab 9b 3r", on="5b")
    for each in (host, guest):
        each.sees("Take the cards back")
    assert len(first.entries()) == 1

    both_see("9b 4r", "9b 4r", on="5b")
    second.lay("7r 3b", beside="4r")
    guest.sees("That's it!")
    assert len(first.entries()) == 2
    expect(guest.page.locator("#notice")).to_be_empty()

    # One misreads a right sum, and is too late to call it a miss.
    both_see("7r 3b", "2r 3b", on="4r")
    guest.sees("discarded −7 + 3 = −4")
    guest.page.wait_for_timeout(1200)
    guest.sees("Watching.")
    assert len(first.entries()) == 3


@pytest.mark.parametrize(
    ("rules", "cards", "seen"),
    [
        ({"values": {"K": 10}}, "Kb 5r", "discarded 10 + (−5) = 5"),
        ({"positive": "red"}, "10b 5r", "discarded −10 + 5 = −5"),
        ({"decks": 2}, "5b 5b 5r", "discarded 5 + 5 + (−5) = 5"),
        ({}, "5b 5b 5r", "Take the cards back, or tap Overrule."),
        ({"ranks": "A-10"}, "Kb 8r", "Take the cards back, or tap Overrule."),
        ({"min_cards": 2}, "5b", "Take the cards back, or tap Overrule."),
    ],
)
def test_house_rules_decide_what_counts(watch, rules, cards, seen):
    watched, phone = watch(**rules)
    watched.play(cards, on="5b")
    phone.sees(seen)
    if "Overrule" in seen:
        assert not watched.entries()
        phone.tap("Overrule")
        phone.sees("Overruled.")
    assert len(watched.entries()) == 1


def test_a_tap_and_the_camera_enter_a_discard_once(watch):
    watched, phone = watch()
    phone.key("9b", "4r")
    watched.play("9b 4r", on="5b")
    phone.sees("discarded 9 + (−4) = 5")
    expect(phone.page.locator("#play [data-remove]")).to_have_count(0)

    # The tap is still on its way when the cards go on the pile.
    phone.posts_its_taps()
    phone.page.reload()
    phone.is_live()
    phone.page.evaluate(START)
    held = []
    phone.page.route("**/actions*", lambda route: held.append(route), times=1)
    phone.key("7r", "3b")
    phone.tap("Discard")
    watched.play("7r 3b", on="4r")
    watched.play("Ab 2b", on="3b")
    phone.page.wait_for_timeout(500)
    held[0].continue_()
    phone.sees("discarded 1 + 2 = 3")
    assert len(watched.entries()) == 3


def test_a_question_waits_for_cards_that_are_being_changed(watch):
    watched, phone = watch(ranks=["A", *map(str, range(2, 11))])
    watched.play("Kb 4r", on="5b", is_sure=False)
    phone.tap("Change")
    phone.sees("Change the cards below")
    phone.page.evaluate(A_MINUTE_LATER, "4r")
    phone.key("9b")
    phone.tap("Discard")
    # The card that was added came last, but the camera saw the other on top.
    phone.sees("the top card is a red 4")
    assert len(watched.entries()) == 2
    assert "discarded −4 + 9 = 5" in watched.entries()[0]

    # Unanswered, it takes up the top card, but not again once that is undone.
    watched.play("8b", on="4r", is_sure=False)
    phone.sees("That doesn't work. Was that all?")
    phone.page.evaluate(A_MINUTE_LATER, "8b")
    phone.sees("Lost track.")
    watched.elsewhere("undo")
    watched.lay("7r 3b", beside="8b")
    phone.sees("That's it!")


def test_a_play_that_is_confirmed_counts_again_when_it_is_played_again(watch):
    watched, phone = watch()
    watched.play("5b", on="5b", is_sure=False)
    phone.tap("Yes")
    phone.sees("Watching.")
    expect(phone.page.locator(".verdict")).to_be_hidden()
    watched.play("5b", on="5b")
    eventually(lambda: len(watched.entries()) == 2)


def test_offline_it_leaves_the_target_for_the_discard_to_be_tapped_in(watch):
    watched, phone = watch()
    phone.page.route("**/laid*", lambda route: route.abort())
    watched.play("9b 4r", on="5b")
    phone.sees("Tap it in.")
    phone.page.evaluate(A_MINUTE_LATER, "4r")
    watched.lay("7r", beside="4r")
    phone.key("9b", "4r")
    phone.tap("Discard")
    phone.sees("discarded 9 + (−4) = 5")
    assert len(watched.entries()) == 1
