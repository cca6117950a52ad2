"""The powers' playable examples in the guide."""

import html
import re

import pytest

from referee.games.cards_were_dealt.characters import CHARACTERS
from referee.games.cards_were_dealt.examples import example

GUIDE = "/rules/cards-were-dealt"


def endings(character, taps=()):
    """Every way to spend the power without a foul."""
    now = example(character, taps)
    if now.is_over:
        yield now
    elif not now.is_foul:
        for tap in now.uses():
            yield from endings(character, (*taps, tap))


def answer(api, character, *taps):
    page = api.get(f"{GUIDE}/examples/{character}?" + "&".join(f"tap={tap}" for tap in taps)).text
    said = re.search(r'role="status"[^>]*>(.*?)</p>', page, re.DOTALL)[1]
    return html.unescape(said), re.findall(r'type="hidden" name="tap" value="(.*?)"', page)


@pytest.mark.parametrize("character", CHARACTERS)
def test_one_choice_of_cards_wins_and_some_other_is_allowed(character):
    ended = list(endings(character))
    won = {frozenset(each.taps) for each in ended if "That's it!" in str(each.answer)}
    ahead = {
        frozenset(each.taps)
        for each in ended
        if all(each.score(0) > each.score(seat) for seat in range(1, each.state.seats))
    }
    assert won == ahead and len(won) == 1 < len({frozenset(each.taps) for each in ended})


@pytest.mark.parametrize(
    ("character", "tap", "reason"),
    [
        ("Q", "1-hand-10", "Ben is a King Pin, whose hand is safe from a Queen Boss."),
        ("K", "1-hand-Q", "King Pin takes only cards of 7 or lower, not the queen (worth 12)."),
        ("J", "1-hand-K", "Jack of All Trades takes only from discards."),
        ("A", "1-discards-K", "That is allowed, but Ana's 16 doesn't beat 18."),
        ("Joker", "1-hand-10", "Joke of Society takes only from discards."),
    ],
)
def test_a_wrong_try_gets_the_reason(api, character, tap, reason):
    assert answer(api, character, tap) == (reason, [])


def test_a_foul_keeps_the_taps_before_it(api):
    assert answer(api, "K", "1-hand-4", "1-hand-8")[1] == ["1-hand-4"]
    assert "21 to 20" in answer(api, "K", "1-hand-4", "1-discards-7")[0]


@pytest.mark.parametrize(
    "path", ["7", "Q?tap=9-hand-2", "A?tap=0-hand-3", "A?tap=1-hand-8&tap=1-hand-6"]
)
def test_what_the_page_doesnt_offer_isnt_found(api, path):
    assert api.get(f"{GUIDE}/examples/{path}").status == 404


def test_a_tables_guide_leaves_out_a_joker_that_isnt_in_play(api):
    def tried(path):
        return re.findall(r'id="try-(\w+)"', api.get(path).text)

    assert tried(GUIDE) == list(CHARACTERS)
    assert tried(f"/t/{api.table('cards-were-dealt').code}/rules") == list("QKJA")
