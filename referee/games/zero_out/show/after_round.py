"""What is worth a look after a face-up game: discards that were missed, as puzzles."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

from referee.cards import Card
from referee.games.pages import Puzzle
from referee.games.rulings import Names
from referee.games.zero_out.judging.rules import target
from referee.games.zero_out.judging.solver import best_discard
from referee.games.zero_out.moves import Discard, Draw, Facts, Sum
from referee.games.zero_out.settings import Rules
from referee.games.zero_out.state import State, apply, take_card
from referee.games.zero_out.working import Worked, working
from referee.i18n.messages import Words, _, in_words, ngettext, signed

_LARGEST_HAND = 10  # with more cards a puzzle is a chore
_CLEARLY_MORE = 2  # cards, unless the player could have gone out


@dataclass(frozen=True)
class Attempt:
    ruling: Words
    working: Worked | None = None
    answer: tuple[Card, ...] = ()  # the cards, if the player asked to be shown


@dataclass(frozen=True)
class MissedDiscard(Puzzle):
    name: str
    rules: Rules
    hand: tuple[Card, ...]
    target: int
    played: int  # how many cards the player put down
    best: tuple[Card, ...]

    @property
    def missed(self) -> int:
        return len(self.best) - self.played

    @property
    def goes_out(self) -> bool:
        return len(self.best) == len(self.hand)

    @property
    def sentence(self) -> Words:
        return ngettext(
            "%(name)s could have put down %(number)s card here.",
            "%(name)s could have put down %(number)s cards here.",
            len(self.best),
            name=self.name,
            number=in_words(len(self.best)),
        )

    def attempt(self, cards: Sequence[str]) -> Attempt:
        if not cards or Counter(cards) - Counter(self.hand):
            return Attempt(_("Choose at least one card first."))
        worked = working(
            cards, Sum(tuple(self.rules.worth[card] for card in cards), (), self.target)
        )
        if worked["sum"] > self.target:
            return Attempt(_("✗ %(gap)s too high", gap=worked["distance"]), worked)
        if worked["sum"] < self.target:
            return Attempt(_("✗ %(gap)s too low", gap=worked["distance"]), worked)
        if len(cards) < len(self.best):
            return Attempt(_("That makes the target. Can you use more cards?"), worked)
        return Attempt(_("★ Right, and with the most cards!"), worked)

    def answer(self) -> Attempt:
        ruling = _("These make %(target)s:", target=signed(self.target))
        return Attempt(ruling, self.attempt(self.best).working, self.best)


def worth_a_look(ended: State, moves: Iterable[Facts], names: Names) -> list[MissedDiscard]:
    """Each player's clearest miss, and the clearest of those first."""
    if not ended.rules.face_up:
        return []
    turns = _turns(ended, moves, names)
    clear = [turn for turn in turns if turn.missed >= _CLEARLY_MORE or turn.goes_out]
    by_player: dict[str, MissedDiscard] = {}
    for turn in sorted(clear, key=lambda turn: (turn.goes_out, turn.missed), reverse=True):
        by_player.setdefault(turn.name, turn)
    return list(by_player.values())


def _turns(ended: State, moves: Iterable[Facts], names: Names) -> Iterator[MissedDiscard]:
    """Each turn on which more cards, and at least two, added up to the target."""
    rules = ended.rules
    state = State(rules, ended.dealer, (0,) * ended.seats)
    for facts in moves:
        before, state, move = state, apply(state, facts), facts.action
        if not isinstance(move, Discard | Draw) or move.seat is None:
            continue
        forgotten = facts.drawings[:-1] if isinstance(move, Draw) else facts.drawings
        before = reduce(take_card, forgotten, before)
        hand = before.hands[move.seat] if before.hands else ()
        if len(hand) > _LARGEST_HAND:
            continue
        values, goal = [rules.worth[card] for card in hand], target(before)
        found = best_discard(values, goal, min_cards=rules.min_cards)
        played = len(move.cards) if isinstance(move, Discard) else 0
        if found and found.size > max(played, 1):
            best = tuple(hand[at] for at in found.added)
            yield MissedDiscard(names[move.seat], rules, hand, goal, played, best)
