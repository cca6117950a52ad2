"""Which puzzle comes next."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from math import log
from random import Random

from referee.practice.dealing import (
    COURTS,
    CROSSING,
    LONG,
    MIXED,
    ONE_SIGN,
    STAGES,
    can_show,
    deal_add,
    deal_make,
    practising,
    sometimes_impossible,
    total_with,
)
from referee.practice.findings import suspicions
from referee.practice.habits import shows
from referee.practice.puzzles import SET_SIZE, Add, Answer, Puzzle, values_of

_ODDS_OF_A_HABIT = 0.05  # before any sum is seen
_WORTH_ASKING_ABOUT = 0.25  # the odds at which a habit is suspected
_CHOICES = 4  # the puzzles dealt for each stage, to choose from
# Two misses in twelve is under 85% right. After the second, the next five puzzles are easy.
_RECENT, _REST = 12, 5
_COMES_BACK_AFTER = range(3, 2 * SET_SIZE)


def puzzles_on(code: str | None, seed: str) -> list[Puzzle]:
    """A set of different puzzles on a finding, or on every stage. A seed always gives the same."""
    puzzles: list[Puzzle] = []
    endless = practising(code, Random(seed))
    while len(puzzles) < SET_SIZE:
        if (puzzle := next(endless)) not in puzzles:
            puzzles.append(puzzle)
    return puzzles


def next_puzzle(
    number: int, stage: int, answers: Sequence[Answer], habits: Sequence[str], chance: Random
) -> Puzzle:
    """The puzzle for a pupil who has reached `stage`, and whose findings are `habits`."""
    supports = suspicions([one for answer in answers if (one := answer.evidence)])
    odds = {habit: _ODDS_OF_A_HABIT * supports[habit] for habit in supports if habit not in habits}
    recent = {answer.puzzle.cards for answer in answers[-2 * SET_SIZE :]}

    def fresh(stage: int, *, may_make: bool = True) -> list[Puzzle]:
        """A few puzzles that weren't seen lately, and that the known habits wouldn't spoil."""
        makes = may_make and number % 3 == 0 and _is_ready_to_make(stage, answers)
        dealt = [(deal_make if makes else deal_add)(stage, chance) for _one in range(_CHOICES)]
        safe = (one for one in dealt if not any(can_show(habit, one) for habit in habits))
        return [one for one in safe if one.cards not in recent]

    if not habits and max(odds.values()) >= _WORTH_ASKING_ABOUT:
        two_cards = [ONE_SIGN, MIXED, CROSSING, *([COURTS] if stage >= COURTS else [])]
        choices = [puzzle for one in two_cards for puzzle in fresh(one, may_make=False)]
    elif _needs_a_rest(answers):
        # The present stage goes first, so that resting doesn't stop progress.
        easy = _easy_stages(stage, answers, habits)
        easy.sort(key=lambda one: (one != stage, chance.random()))
        choices = next(filter(None, map(fresh, easy)), [])
    elif missed := _missed(answers):
        return replace(missed, again=True)
    elif habits:
        on_habit = practising(chance.choice(habits), chance)
        return next(puzzle for puzzle in on_habit if puzzle.cards not in recent)
    else:
        choices = fresh(stage if stage in STAGES else chance.choice((*STAGES, LONG)))
    choices = choices or [deal_add(ONE_SIGN, chance)]
    best = max(choices, key=lambda puzzle: _how_telling(puzzle, odds))
    return best if isinstance(best, Add) else sometimes_impossible(best, chance)


def _how_telling(puzzle: Puzzle, odds: Mapping[str, float]) -> float:
    """The entropy of the total: greatest where the likely habits each give a different one."""
    if not isinstance(puzzle, Add):
        return 0
    totals = defaultdict(float, {sum(values_of(puzzle.cards)): 1.0})
    for habit, weight in odds.items():
        totals[total_with(habit, puzzle)] += weight
    whole = sum(totals.values())
    entropy = -sum(weight / whole * log(weight / whole) for weight in totals.values())
    return round(entropy, 2)  # so that habits which are all but ruled out don't steer the choice


def _needs_a_rest(answers: Sequence[Answer]) -> bool:
    missed = [not answer.is_right for answer in answers[-_RECENT:]]
    return sum(missed) >= 2 and any(missed[-_REST:])


def _easy_stages(reached: int, answers: Sequence[Answer], habits: Collection[str]) -> list[int]:
    """The stages in which at most one of the last five sums was wrong, known habits aside.

    A habit may stop a pupil from passing a stage, so with one, the later stages count too.
    """
    stages = STAGES if habits else STAGES[: reached + 1]
    results: dict[int, list[bool]] = defaultdict(list)
    for answer in answers:
        if (one := answer.evidence) and not (one.chosen or any(shows(h, one) for h in habits)):
            results[answer.puzzle.stage].append(one.is_right)
    return [stage for stage in stages if results[stage][-5:].count(False) <= 1]


def _is_ready_to_make(stage: int, answers: Sequence[Answer]) -> bool:
    """Making a target is harder than adding, so it waits for a stage that is going well."""
    lately = [answer for answer in answers[-2 * SET_SIZE :] if answer.puzzle.stage == stage]
    return bool(lately) and all(answer.is_right for answer in lately[-3:])


def _missed(answers: Sequence[Answer]) -> Puzzle | None:
    """The earliest recent miss that hasn't come back yet. Each comes back once."""
    back = {answer.puzzle.cards for answer in answers if answer.puzzle.again}
    due = answers[-_COMES_BACK_AFTER.stop : -_COMES_BACK_AFTER.start]
    missed = (answer.puzzle for answer in due if not answer.is_right)
    return next((puzzle for puzzle in missed if puzzle.cards not in back), None)
