"""What is dealt, and how an answer is marked."""

from itertools import combinations
from random import Random

import pytest

from referee.practice import dealing
from referee.practice.choosing import puzzles_on
from referee.practice.habits import HABITS
from referee.practice.puzzles import SET_SIZE, Add, Answer, Make, values_of
from referee.practice.wording import WORDS

HAND = Make(("6b", "2b", "6r", "Ab", "3b"), 3)


def ways_to_make(puzzle):
    sets = (cards for size in range(1, 6) for cards in combinations(puzzle.hand, size))
    return [cards for cards in sets if sum(values_of(cards)) == puzzle.target]


@pytest.mark.parametrize(
    ("cards", "right", "star"),
    [
        ("3b", True, False),
        ("6b 6r 3b", True, False),
        ("6r Ab 6b 2b", True, True),
        ("6b 2b", False, False),
        ("6b 6r", False, False),
        ("", False, False),
    ],
)
def test_any_cards_that_make_the_target_are_right_and_the_most_earn_the_star(cards, right, star):
    answer = Answer(HAND, cards=tuple(cards.split()))
    assert (answer.is_right, answer.star) == (right, star)


def test_no_cards_is_right_only_when_none_make_the_target():
    answer = Answer(Make(("2b", "4r"), 5))
    assert (answer.is_right, answer.star, answer.working) == (True, False, None)
    assert len(Answer(HAND).working["jumps"]) == 4


@pytest.mark.parametrize("stage", dealing.STAGES)
def test_a_hand_could_come_from_one_deck_and_its_solution_is_the_largest(stage):
    chance, impossible = Random(stage), 0
    for _ in range(60):
        puzzle = dealing.sometimes_impossible(dealing.deal_make(stage, chance), chance)
        assert max(map(puzzle.hand.count, puzzle.hand)) <= 2
        assert 1 <= abs(puzzle.target) <= 13
        assert len(puzzle.solution) == max(map(len, ways_to_make(puzzle)), default=0)
        impossible += not puzzle.solution
    assert 0 < impossible < 20


@pytest.mark.parametrize(
    ("stage", "holds"),
    [
        (dealing.ONE_SIGN, lambda a, b: a * b > 0),
        (dealing.MIXED, lambda a, b: a * b < 0 < a * (a + b)),
        (dealing.CROSSING, lambda a, b: a * (a + b) < 0),
        (dealing.ZERO_PAIRS, lambda a, b, c: 0 in (a + b, b + c, a + c)),
        (dealing.COURTS, lambda a, b: max(abs(a), abs(b)) > 10),
        (dealing.LONG, lambda *values: len(values) >= 3),
    ],
)
def test_a_stages_sums_are_what_it_is_named_for(stage, holds):
    assert all(holds(*values_of(dealing.deal_add(stage, Random(n)).cards)) for n in range(50))


@pytest.mark.parametrize(
    ("cards", "total", "jump"),
    [
        ("7b 3r", 4, None),
        ("7b 3r", 9, 1),
        ("Kb 3r", 7, 0),
        ("2b 3b 9r Ar", -6, 2),
        ("2b 3b 9r Ar", 40, None),
    ],
)
def test_where_a_wrong_total_parted_from_the_jumps(cards, total, jump):
    assert Answer(Add(tuple(cards.split())), total).parted == jump


@pytest.mark.parametrize("code", [*WORDS, None])
def test_a_set_on_a_finding_is_ten_different_puzzles_that_a_seed_repeats(code):
    puzzles = puzzles_on(code, "7B")
    assert len(set(puzzles)) == SET_SIZE
    assert puzzles == puzzles_on(code, "7B") != puzzles_on(code, "8C")
    if code in HABITS:
        assert all(dealing.can_show(code, puzzle) for puzzle in puzzles)
    if code == "avoids_mixed_signs":
        ways = [values_of(cards) for puzzle in puzzles for cards in ways_to_make(puzzle)]
        assert all(min(values) < 0 < max(values) for values in ways)
    if code == "single_cards":
        assert all(len(cards) > 1 for puzzle in puzzles for cards in ways_to_make(puzzle))
