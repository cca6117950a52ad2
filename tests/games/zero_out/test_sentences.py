"""A discard said as a whole sum."""

import pytest

from referee.games.zero_out.judging.sentence import read_sentence
from tests.games.playing import dealt, foul


@pytest.mark.parametrize(
    "cards",
    [
        *("9 + (-4) = 5", "9-4=5", "9 4- = +5", "９ −４ ＝ ５", "9s 4h equals 5."),
        *("Nine minus four is five", "black nine and red four make five"),
        *("nine, plus negative four, makes positive five!", "9 -4 is equal to (5)"),
        *(["9b", "4r", "= 5"], ["9b", "-4 is 5"]),
    ],
)
def test_a_total_after_the_cards_is_announced(api, cards):
    view = dealt(api, announce=True).act("discard", seat=1, cards=cards)
    assert (view["top"], view["recent"][0]["working"]["said"]) == ("4r", 5)


@pytest.mark.parametrize(
    ("words", "total"),
    [
        *(("−5", -5), ("(-5)", -5), ("5-", -5), ("minus five", -5), ("negative 13", -13)),
        *(("zero", 0), ("twenty", 20), ("Twenty-one", 21), ("minus ninety nine", -99)),
    ],
)
def test_totals_in_any_form(words, total):
    assert read_sentence(f"9 is {words}").total == total


def test_a_wrong_total_is_a_miss(api):
    assert foul(dealt(api), "discard", seat=1, cards="nine minus four is six") == (
        "said_wrong",
        True,
        "Ben said 6, but 9 + (−4) = 5.",
    )


@pytest.mark.parametrize(
    ("cards", "start"),
    [
        ("9 -4 =", "“=” needs the total"),
        ("9 -4 is 2 + 3", "“2 + 3” isn't a total"),
        ("5 = 9 -4", "“9 -4” isn't a total"),
        ("9 -4 is -5-", "“-5-” isn't a total"),
        ("9 -4 makes fine", "“fine” isn't a total"),
        (["9 = 9", "-4 = 5"], "That has more than one total"),
    ],
)
def test_an_unclear_total_is_refused(api, cards, start):
    answer = dealt(api).send("discard", seat=1, cards=cards)
    assert answer.error == (400, "bad_card")
    assert answer.json["message"].startswith(start)


def test_two_totals_must_agree(api):
    table = dealt(api)
    assert table.send("discard", seat=1, cards="9 -4 = 5", said=6).error == (400, "bad_request")
    assert table.act("discard", seat=1, cards="9 -4 = 5", said=5)["turn"] == 2
