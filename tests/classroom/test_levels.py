"""A table's level, within its class's house rules."""

import pytest

from referee.classroom import levels
from referee.errors import Refusal
from referee.games import GAMES

ZERO_OUT = GAMES["zero-out"]
CLASS = {"decks": 2, "subtract": True, "overrules": "host"}


def test_no_level_is_the_rules_of_the_class():
    assert levels.rules_at(ZERO_OUT, CLASS, [""]) == CLASS


@pytest.mark.parametrize("value", ["{", "[]", '{"target": "moon"}', '{"luck": 1}'])
def test_a_level_that_is_not_rules_is_refused(value):
    with pytest.raises(Refusal):
        levels.rules_at(ZERO_OUT, CLASS, [value])


@pytest.mark.parametrize(
    ("of_table", "current"),
    [
        (CLASS, "Same as the class"),
        ({"decks": 2, "overrules": "host"}, "Classic"),
        ({"decks": 2, "overrules": "host", "target": "opposite"}, "Make Zero"),
        (CLASS | {"hand_size": 3}, "This table's own rules"),
    ],
)
def test_the_level_that_a_table_has_is_the_one_chosen(of_table, current):
    offered = levels.ways(ZERO_OUT, CLASS, of_table)
    (chosen,) = [level for level in offered if level.is_current]
    assert str(chosen.name) == current
    assert levels.rules_at(ZERO_OUT, CLASS, [chosen.value]) == of_table
    assert "Subtraction" not in [str(level.name) for level in offered]  # it is the class's


def sent(options, name):
    return next(option.value for option in options if str(option.name) == name)


@pytest.mark.parametrize(
    ("deck", "way", "ranks", "adds", "name"),
    [
        ("Same as the class", "Do the Sums", 10, True, "Do the Sums"),
        ("The usual deck", "Same as the class", 13, False, "The usual deck"),
        ("The usual deck", "Do the Sums", 13, True, "The usual deck, Do the Sums"),
        ("Same as the class", "Same as the class", 10, False, "None"),
    ],
)
def test_the_deck_and_the_way_of_playing_are_chosen_apart(deck, way, ranks, adds, name):
    beginners = (ZERO_OUT, {"ranks": ["A", *map(str, range(2, 11))]})
    decks, ways = (offer(*beginners, beginners[1]) for offer in (levels.decks, levels.ways))
    rules = levels.rules_at(*beginners, [sent(decks, deck), sent(ways, way)])
    assert (len(rules.get("ranks", range(13))), "running_totals" in rules) == (ranks, adds)
    assert str(levels.name_of(*beginners, rules)) == name


def test_a_second_deck_for_a_large_table_is_no_level():
    assert levels.name_of(ZERO_OUT, {}, {"decks": 2}) is None
