"""A small puzzle for each power, to play in the guide. The game's own rules judge every tap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.cards import Rank
from referee.games.cards_were_dealt.characters import DISCARDS, HAND, PILES
from referee.games.cards_were_dealt.judging import course, powers
from referee.games.cards_were_dealt.moves import POWERS, Remove, Steal, Use
from referee.games.cards_were_dealt.outcome import Outcome
from referee.games.cards_were_dealt.settings import Rules
from referee.games.cards_were_dealt.state import Player, State, apply
from referee.i18n.messages import Words, _, ngettext, pgettext, sentences

_NAMES = (pgettext("name", "Ana"), pgettext("name", "Ben"), pgettext("name", "Cy"))
_SOLVER = 0  # the seat whose power it is

# Each seat's character, hand and discards. Only one choice of cards puts the first seat ahead.
_SEATS = {
    "Q": (("Q", "2", ""), ("K", "8 10", ""), ("A", "3 7", "")),
    "K": (("K", "10", ""), ("Q", "4 8 Q", "3 7")),
    "J": (("J", "3", "10"), ("A", "J K", "6 8 Q")),
    "A": (("A", "3", ""), ("Q", "4 6 8", "K")),
    "Joker": (("Joker", "2 4", ""), ("Q", "6 10", "9 J")),
}


@dataclass(frozen=True)
class Example:
    state: State
    names: Sequence[str]
    taps: tuple[str, ...] = ()  # those that were allowed, so far
    answer: Words | None = None  # to the last tap
    is_foul: bool = False

    @property
    def is_over(self) -> bool:
        return powers.is_spent(self.state.players[_SOLVER])

    def score(self, seat: int) -> int:
        return course.score(self.state, seat)

    def tap_on(self, seat: int, pile: str, card: Rank) -> str | None:
        """What to send for this card. None if it isn't one to tap."""
        tap = _tap(seat, pile, card)
        return tap if tap in self.uses() else None

    def uses(self) -> dict[str, Use]:
        """What each tap means now, whether or not it is allowed."""
        return {_tap(use.source, use.pile, use.card): use for use in self._uses()}

    def _uses(self) -> Iterator[Use]:
        """A Queen Boss here takes first and removes second, so that a card needs one tap."""
        solver = self.state.players[_SOLVER]
        for seat, owner in enumerate(self.state.players):
            for pile in (DISCARDS,) if seat == _SOLVER else PILES:
                for card in owner.pile(pile):
                    if solver.takes < solver.character.takes:
                        yield Steal(_SOLVER, seat, pile, card)
                    elif pile == HAND and not self.is_over:
                        yield Remove(_SOLVER, seat, card)


def _tap(seat: int, pile: str, card: Rank) -> str:
    return f"{seat}-{pile}-{card}"


def example(character: str, taps: Sequence[str] = ()) -> Example | None:
    """A character's example after these taps. None if there is no such example, or no such tap."""
    if character not in _SEATS:
        return None
    players = tuple(
        Player(became, done=True, hand=tuple(hand.split()), discards=tuple(discards.split()))
        for became, hand, discards in _SEATS[character]
    )
    turn = Outcome(POWERS, turn=_SOLVER, waiting=(_SOLVER,))
    now = Example(State(Rules(), 0, players, None, turn), list(map(str, _NAMES)))
    for tap in taps:
        if not (use := now.uses().get(tap)):
            return None
        ruling = powers.judge(now.state, use, now.names)
        if ruling.fouls:
            reasons = sentences(*(foul.message for foul in ruling.fouls))
            return Example(now.state, now.names, now.taps, reasons, is_foul=True)
        state = apply(now.state, ruling.facts)
        now = Example(state, now.names, (*now.taps, tap), _progress(state, now.names[_SOLVER]))
    return now


def _progress(state: State, name: str) -> Words:
    solver = state.players[_SOLVER]
    if left := solver.character.takes - solver.takes:
        return ngettext("%(count)s card to take.", "%(count)s cards to take.", left)
    if not powers.is_spent(solver):
        return _("Now remove one.")
    score, lead = course.score(state, _SOLVER), course.lead(state, _SOLVER)
    scores = {"name": name, "score": score, "next": score - lead}
    if lead > 0:
        return _("✓ That's it! %(name)s leads by %(score)s to %(next)s.", **scores)
    return _("That is allowed, but %(name)s's %(score)s doesn't beat %(next)s.", **scores)
