"""Motion, sounds and tips: each says something, and none gets in the way."""

import pytest
from playwright.sync_api import expect

from tests.games.playing import whole_deck
from tests.support.server import eventually

pytestmark = pytest.mark.long

ACES = "A A A A"

# Ornaments are gone in a moment, so each is noted as it comes.
SPIES = """
window.seen = [];
new MutationObserver((changes) => {
  for (const { addedNodes, target, type } of changes) {
    if (type === "attributes") seen.push(`counting ${target.textContent}`);
    for (const node of [...addedNodes].filter((one) => one.matches?.("[data-ornament]"))) {
      seen.push(`${node.matches(".card") ? "card" : "confetti"} ${node.textContent}`.trim());
      if (node.style.pointerEvents !== "none") seen.push("takes taps");
    }
  }
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-counting"] });
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes += 1; start.call(this, when); };
"""
MOTION_HAS_LOOKED = "() => new Promise(requestAnimationFrame)"
TIMINGS = """(jumps) => jumps.map((jump) => getComputedStyle(jump))
  .map((style) => `${style.animationName} ${style.animationDelay}`)"""


def spied_on(phone):
    phone.page.add_init_script(SPIES)
    phone.page.reload()
    phone.is_live()
    return phone


def has_seen(phone, what):
    eventually(lambda: what in phone.page.evaluate("seen"))


def test_a_stolen_card_travels_and_the_scores_count_up(api, host_phone):
    table = whole_deck(api, ACES, ACES)
    shared = spied_on(host_phone(table, reduced_motion="no-preference"))
    shared.page.evaluate(MOTION_HAS_LOOKED)
    shared.tap_in_group("Cy's hand", "Take 9 ")
    has_seen(shared, "card 9")
    for seat in (2, 3, 0):
        view = table.act("pass", seat=seat)
    has_seen(shared, "confetti")
    has_seen(shared, f"counting {view['results'][1]['score']}")
    expect(shared.page.locator("[data-ornament], [data-counting]")).to_have_count(0)
    assert "takes taps" not in shared.page.evaluate("seen")


def test_a_drawn_card_travels_and_the_number_line_draws_its_jumps_in_turn(table, host_phone):
    shared = spied_on(host_phone(table, reduced_motion="no-preference"))
    shared.tap("Draw")
    has_seen(shared, "card")
    table.act("discard", seat=2, cards="9b 4r")
    expect(shared.page.locator(".jump")).to_have_count(2)
    assert shared.page.locator(".jump").evaluate_all(TIMINGS) == ["jump 0s", "jump-back 0.25s"]


def test_with_reduced_motion_nothing_moves_and_sounds_wait_to_be_asked_for(table, host_phone):
    shared = spied_on(host_phone(table))
    shared.key("9b", "4r")
    shared.tap("Discard")
    shared.sees("Ben is right")
    assert shared.page.evaluate("[document.getAnimations().length, seen, notes]") == [0, [], 0]

    shared.menu("More")
    shared.page.get_by_role("switch", name="Play sounds").check()
    shared.tap("Close")
    while not shared.page.evaluate("notes"):  # the first may come before the speaker is awake
        version = shared.version
        assert version < 20
        shared.tap("Draw")
        shared.reaches(version + 1)


def test_a_tip_goes_for_good_once_it_has_been_followed(table, shared):
    shared.tap("Draw")
    shared.sees("Cy's turn")
    shared.sees("Tap cards that make the target")
    shared.key("5b")
    shared.tap("Discard")
    shared.sees("Dee's turn")
    shared.tap("Draw")
    shared.sees("Ana's turn")
    expect(shared.page.locator(".tip")).to_be_hidden()
    shared.open(table.url)
    expect(shared.page.locator(".tip")).to_be_hidden()


def test_the_big_screen_says_whose_power_it_is(api, phone):
    screen = phone(360, 640).open(f"{whole_deck(api, ACES, ACES).url}/screen")
    expect(screen.page.locator(".side h2")).to_have_text(["Ben's turn"] * 2)


@pytest.mark.parametrize("characters", ["Q K J A", "K K J A"])
def test_the_powers_show_all_four_players_on_a_small_phone(api, host_phone, characters):
    shared = host_phone(whole_deck(api, characters, characters))  # twelve ranks each, the most
    for card in shared.page.locator(".pile .card").filter(visible=True).all():
        expect(card).to_be_in_viewport(ratio=0.99)
    shared.moves_are_in_reach()
    shared.look("fullest-powers")
