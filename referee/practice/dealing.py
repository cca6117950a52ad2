"""Dealing puzzles: the tutorial's, a stage's, and those that practise a finding."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, count
from random import Random

from referee.cards import Card
from referee.i18n.messages import Words, _
from referee.practice.habits import HABITS, totals_with
from referee.practice.puzzles import RULES, SET_SIZE, Add, Make, Puzzle, values_of

STAGES = ONE_SIGN, MIXED, CROSSING, ZERO_PAIRS, COURTS, LONG = range(6)

TUTORIAL: dict[Puzzle, Words] = {
    Add(("3b", "4b")): _("Black cards are positive. They make the total go up."),
    Add(("7b", "3r"), stage=MIXED): _("Red cards are negative. They make the total go down."),
    Make(("9b", "2b", "4r"), 5, stage=MIXED): _(
        "In Zero Out, you put down cards that add up to the target."
    ),
    Make(("6b", "2b", "6r", "Ab"), 3, stage=ZERO_PAIRS): _(
        "The first to run out of cards wins, so use as many as you can. An ace counts as 1."
    ),
}

_CARD_WORTH = {value: card for card, value in RULES.worth.items()}
_NUMBERS, _COURTS, _RANKS = range(1, 11), range(11, 14), range(1, 14)
_FURTHEST = 25  # from zero, that any total on the way may be
_WITH_NO_SOLUTION = 1 / 6
_STAGES_FOR = {"court_values": (COURTS,), "single_cards": (ONE_SIGN, MIXED)}


def _signed(sizes: range, chance: Random) -> int:
    return chance.choice(sizes) * chance.choice((1, -1))


def _values(stage: int, chance: Random) -> list[int]:
    if stage == LONG:
        return [_signed(_RANKS, chance) for _card in range(chance.randint(3, 5))]
    if stage == COURTS:
        return chance.sample([_signed(_COURTS, chance), _signed(_RANKS, chance)], 2)
    sign = chance.choice((1, -1))
    small, large = (sign * size for size in sorted(chance.sample(_NUMBERS, 2)))
    if stage == ZERO_PAIRS:
        pair, other = chance.sample([small, large], 2)
        return chance.sample([pair, -pair, other], 3)
    return {ONE_SIGN: [large, small], MIXED: [large, -small], CROSSING: [small, -large]}[stage]


def _cards(values: list[int]) -> tuple[Card, ...]:
    return tuple(_CARD_WORTH[value] for value in values)


def _is_in_a_deck(cards: tuple[Card, ...]) -> bool:
    return all(cards.count(card) <= RULES.copies(card) for card in cards)


def deal_add(stage: int, chance: Random) -> Add:
    while True:
        values = _values(stage, chance)
        if _is_in_a_deck(_cards(values)) and max(map(abs, accumulate(values))) <= _FURTHEST:
            return Add(_cards(values), stage=stage)


def deal_make(stage: int, chance: Random) -> Make:
    """A sum of this stage, hidden among other cards. No card is the target, so it takes adding.

    The exception is at `ZERO_PAIRS`, where the pair is there to be found for the star.
    """
    sizes = _RANKS if stage >= COURTS else _NUMBERS
    while True:
        values = list(values_of(deal_add(stage, chance).cards))
        target = sum(values)
        while len(values) < (4 if stage <= CROSSING else 5):
            other = _signed(sizes, chance)
            values.append(other if stage > ONE_SIGN or other * target > 0 else -other)
        hand = _cards(chance.sample(values, len(values)))
        takes_adding = stage == ZERO_PAIRS or target not in values
        if abs(target) in sizes and takes_adding and _is_in_a_deck(hand):
            return Make(hand, target, stage=stage)


def sometimes_impossible(puzzle: Make, chance: Random) -> Make:
    """Now and then, the same hand with a target that it can't make: the turn to draw."""
    if chance.random() >= _WITH_NO_SOLUTION:
        return puzzle
    others = (replace(puzzle, target=_signed(_NUMBERS, chance)) for _try in range(10))
    return next((other for other in others if not other.solution), puzzle)


def total_with(habit: str, puzzle: Puzzle) -> int:
    return totals_with(habit, puzzle.cards, values_of(puzzle.cards))[-1]


def can_show(habit: str, puzzle: Puzzle) -> bool:
    """Whether the habit gets any step wrong. For a `Make`, the steps go through the whole hand."""
    values = values_of(puzzle.cards)
    return totals_with(habit, puzzle.cards, values) != list(accumulate(values))


def practising(code: str | None, chance: Random) -> Iterator[Puzzle]:
    """Puzzles without end on one finding, or with None, on every stage in turn."""
    stages = _STAGES_FOR.get(code, (ONE_SIGN, MIXED, CROSSING)) if code else STAGES
    for turn in count():
        if code in HABITS:
            if can_show(code, puzzle := deal_add(chance.choice(stages), chance)):
                yield puzzle
        elif code == "avoids_mixed_signs":
            yield _needing_both_signs(chance)
        else:
            deal = deal_add if code is None and turn % 3 != 2 else deal_make
            yield deal(stages[turn % SET_SIZE * len(stages) // SET_SIZE], chance)


def _needing_both_signs(chance: Random) -> Make:
    while True:
        puzzle = deal_make(chance.choice((MIXED, CROSSING)), chance)
        same_sign = [value for value in values_of(puzzle.hand) if value * puzzle.target > 0]
        if not Make(_cards(same_sign), puzzle.target).solution:
            return puzzle
