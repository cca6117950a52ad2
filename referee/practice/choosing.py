"""Which puzzle comes next."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from math import log
from random import Random

from referee.practice import dealing
from referee.practice.dealing import COURTS, CROSSING, LONG, MIXED, ONE_SIGN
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
    endless = dealing.practising(code, Random(seed))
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

    def choose(stages: Iterable[int], *, may_make: bool = True) -> Puzzle | None:
        """A fresh puzzle that the pupil's known habits wouldn't spoil."""
        makes = may_make and number % 3 == 0
        deal = dealing.deal_make if makes else dealing.deal_add
        dealt = [deal(one, chance) for one in stages for _choice in range(_CHOICES)]
        safe = [one for one in dealt if not any(dealing.can_show(h, one) for h in habits)]
        if not (fresh := [one for one in safe if one.cards not in recent]):
            return None
        best = max(fresh, key=lambda puzzle: _how_telling(puzzle, odds))
        return best if isinstance(best, Add) else dealing.sometimes_impossible(best, chance)

    if not habits and max(odds.values()) >= _WORTH_ASKING_ABOUT:
        short = [ONE_SIGN, MIXED, CROSSING, *[COURTS] * (stage >= COURTS)]
        chosen = choose(short, may_make=False)
    elif _needs_a_rest(answers):
        easy = _easy_stages(stage, answers, habits)
        chosen = next(filter(None, (choose([one]) for one in chance.sample(easy, len(easy)))), None)
    elif missed := _missed(answers):
        chosen = replace(missed, again=True)
    elif habits:
        practising = dealing.practising(chance.choice(habits), chance)
        chosen = next(puzzle for puzzle in practising if puzzle.cards not in recent)
    else:
        reviews = stage > LONG
        chosen = choose([chance.choice([*dealing.STAGES[1:], LONG]) if reviews else stage])
    return chosen or dealing.deal_add(ONE_SIGN, chance)


def is_explained(answer: Answer, habits: Collection[str]) -> bool:
    return (one := answer.evidence) is not None and any(shows(habit, one) for habit in habits)


def _how_telling(puzzle: Puzzle, odds: Mapping[str, float]) -> float:
    """The entropy of the total: greatest where the likely habits each give a different one."""
    if not isinstance(puzzle, Add):
        return 0
    totals = defaultdict(float, {sum(values_of(puzzle.cards)): 1.0})
    for habit, weight in odds.items():
        totals[dealing.total_with(habit, puzzle)] += weight
    whole = sum(totals.values())
    return -sum(weight / whole * log(weight / whole) for weight in totals.values())


def _needs_a_rest(answers: Sequence[Answer]) -> bool:
    missed = [not answer.is_right for answer in answers[-_RECENT:]]
    return sum(missed) >= 2 and any(missed[-_REST:])


def _easy_stages(reached: int, answers: Sequence[Answer], habits: Collection[str]) -> list[int]:
    """The stages reached in which at most one of the last five was missed, known habits aside."""
    results: dict[int, list[bool]] = {stage: [] for stage in dealing.STAGES[: reached + 1]}
    for answer in answers:
        if answer.puzzle.stage in results and not is_explained(answer, habits):
            results[answer.puzzle.stage].append(answer.is_right)
    return [stage for stage, rights in results.items() if rights[-5:].count(False) <= 1]


def _missed(answers: Sequence[Answer]) -> Puzzle | None:
    """The earliest recent miss that hasn't come back yet. Each comes back once."""
    back = {answer.puzzle.cards for answer in answers if answer.puzzle.again}
    due = answers[-_COMES_BACK_AFTER.stop : -_COMES_BACK_AFTER.start]
    missed = (answer.puzzle for answer in due if not answer.is_right)
    return next((puzzle for puzzle in missed if puzzle.cards not in back), None)
