"""The tracker of Hands-free, on lists of readings with no camera.

A table is written as the pile from the bottom up, and after a + the cards beside it. A card may end
in ? if the reader doubts it, and in ' if only one of its corners shows. A joker is **.
"""

import math

import pytest

from tests.support.phone import Phone

FOLLOW = """async ([folder, stills, options]) => {
  const { Tracker } = await import(`${folder}tracker.js`);
  const { cardsIn } = await import(`${folder}sight.js`);
  const tracker = new Tracker(options);
  if (options.tappedIn) tracker.expect(options.tappedIn);
  const events = [];
  let since = 0;
  for (const { readings, seconds } of stills) {
    const cards = cardsIn(readings, 1);
    for (let now = since + 0.4; now <= since + seconds; now += 0.2) {
      events.push(...tracker.see(cards, { since, now, isLast: true }));
    }
    since += seconds + 1;
  }
  return { events, trouble: tracker.trouble };
}"""
INDEX, ACROSS, DOWN = 0.025, 0.037, 0.053  # an index's length, and its place on a card


def card_at(word, x, y):
    corners = [(-ACROSS, -DOWN, 0), (ACROSS, DOWN, math.pi)][: 1 if "'" in word else 2]
    marks = [
        {"x": x + right, "y": y + below, "size": INDEX, "angle": angle, "onRight": 0}
        for right, below, angle in corners
    ]
    doubtful = "?" in word
    sureness = 0.7 if doubtful else 1
    return {
        "rank": "Joker" if word == "**" else word[0],
        "suit": None if word == "**" else word[1],
        "sureness": sureness,
        "doubtful": doubtful,
        "marks": marks,
    }


def reading(table, knock=0):
    pile, _, row = table.partition("+")
    # Each card of the pile has a place of its own, a little to one side.
    cards = [
        card_at(word, 0.3 + knock + "scdh".index(word[1]) * 0.006, 0.5) for word in pile.split()
    ]
    return cards + [
        card_at(word, 0.45 + knock + at * 0.1, 0.5) for at, word in enumerate(row.split())
    ]


def still(*tables, seconds=2, knock=0):
    """A table at rest. With several, the readings of it differ."""
    return {"readings": [reading(table, knock) for table in tables], "seconds": seconds}


def told(event):
    names = " ".join(card["name"] for card in event.get("cards", [event.get("card")]))
    mark = "!" if event.get("isCertain") else "?" if event.get("isSure") is False else ""
    return f"{event['kind']} {names}{mark}".strip()


@pytest.fixture(scope="module")
def follow(browser, lan):
    with browser.new_context() as context:
        page = Phone(context).open(lan.url).page
        script = page.locator("script[src*='/js/']").first.get_attribute("src")
        folder = script.split("/js/")[0] + "/js/camera/hands-free/"

        def run(*tables, **options):
            """The events, with ! for certain and ? for unsure, and then any trouble."""
            stills = [still(table) if isinstance(table, str) else table for table in tables]
            result = page.evaluate(FOLLOW, [folder, stills, options])
            return ", ".join(filter(None, [*map(told, result["events"]), result["trouble"]]))

        yield run


CASES = {
    "a sum": (["5s + 9c 4h", "9c' 4h"], "laid 9c 4h, played 9c 4h!"),
    "the player chooses the top card": (["5s + 9c 4h", "9c"], "laid 9c 4h, played 4h 9c!"),
    "twins from two decks": (["5s + Kc 4h 4h", "4h"], "laid Kc 4h 4h, played Kc 4h 4h"),
    "a joker": (["5s + 9c ** 4h", "4h"], "laid 9c 4h, played 9c 4h!"),
    "a half-laid sum": (["5s + 9c", "5s + 9c 4h", "4h"], "laid 9c, laid 9c 4h, played 9c 4h!"),
    "one card straight on": (["5s' 5c"], "played 5c"),
    "taken back": (["5s + 5c 3h", "5s", "5c"], "laid 5c 3h, laid, played 5c"),
    "squared up out of sight": (
        ["5s + 9c 4h", still("5s", seconds=0.6), "4h"],
        "laid 9c 4h, laid, played 9c 4h",
    ),
    "put on one by one": (["5s + 9c 4h", "4h + 9c", "9c"], "laid 9c 4h, played 4h 9c!"),
    "a card left behind": (
        ["5s + Kd 9c 4h", still("4h + Kd", seconds=4), "4h + Kd 4d"],
        "laid Kd 9c 4h, played 9c 4h, laid 4d",
    ),
    "taken off the pile": (["5s + 9c 3h", "3h", "5s"], "laid 9c 3h, played 9c 3h!, top 5s"),
    "a doubtful card": (["5s + 9c? 4h", "4h"], "laid 9c 4h?, played 9c 4h?"),
    "readings that differ": (
        [still("5s + 9c 4h", "5s + 8c 4h", "5s + 9c 4h"), "4h"],
        "laid 9c 4h?, played 9c 4h?",
    ),
    "a card that wasn't seen in the sum": (["5s + 9c 3h", "Ad"], "laid 9c 3h, played 9c 3h Ad?"),
    "a hand on the pile": (["5s + 9c 4h", "+ 9c 4h", "4h"], "laid 9c 4h, played 9c 4h"),
    "a top card that can't be read": (["8c?' + 9c Ah", "Ah"], "laid 9c Ah, played 9c Ah"),
    "the top card is seen again": (["8c?'", "5s + 9c Ah", "Ah"], "laid 9c Ah, played 9c Ah!"),
    "a doubtful card straight on": (["5c?"], "played 5c?"),
    "a card that was read better in the sum": (
        ["5s + 9c 4h", still("4h?", seconds=1)],
        "laid 9c 4h, played 9c 4h!",
    ),
    "a hand on the sum": (
        ["5s + 9c 4h", still("5s + 9c", seconds=1), "4h"],
        "laid 9c 4h, played 9c 4h!",
    ),
    "a corner beside a hand": (["Kd'", "5s"], ""),
    "a knock": (
        [still("5s + 9c 4h", knock=0.15), still("4h", knock=0.15)],
        "laid 9c 4h, played 9c 4h!",
    ),
    "a knock during a discard": (
        ["5s + 9c 4h", still("4h", knock=-0.2)],
        "laid 9c 4h, played 9c 4h!",
    ),
    "a reshuffle": (["", still("5s", knock=0.3)], ""),
    "a suit that is read both ways": ([still("5s", "5s", "5c"), "5c"], ""),
    "the pile out of sight": ([""], "no-pile"),
}


@pytest.mark.parametrize("case", CASES)
def test_after_a_five_is_turned_up(follow, case):
    tables, events = CASES[case]
    assert follow("5s", *tables) == f"top 5s, {events}".removesuffix(", ")


def test_the_pile_is_the_heap_with_the_referees_top_card(follow):
    assert follow("5s + 9c") == "many-piles"
    assert follow("5s + 9c", expected="5b") == "top 5s, laid 9c"


def test_a_sum_beside_a_half_read_pile_is_not_taken_for_the_deal(follow):
    assert follow("5s' + 9c") == "many-piles"


def test_a_top_card_that_was_read_under_a_hand_is_not_played_again_as_its_twin(follow):
    def with_marks(word, marks):
        return {"readings": [[{**card_at(word, 0.3, 0.5), "marks": marks}]], "seconds": 2}

    two = card_at("4c", 0.3, 0.5)["marks"]
    others = [{**mark, "x": 0.6 - mark["x"], "onRight": 1} for mark in two]
    seen = follow("5s", "5s + Ac 4c", with_marks("4c?", two), with_marks("4s", two + others))
    assert seen == "top 5s, laid Ac 4c, played Ac 4c!"


def test_a_new_round_waits_for_the_old_pile_to_go(follow):
    assert follow("4h", "9c' Kd", oldPile=["4r"]) == "old-pile"
    assert follow("4h", "", "4d", oldPile=["4r"]) == "top 4d"
    assert follow("Kd", oldPile=["4r"]) == "top Kd"
    assert follow("4d", oldPile=["4r"], tappedIn="4r") == "top 4d"
