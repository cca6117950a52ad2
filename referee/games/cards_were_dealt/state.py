"""One round of The Cards We're Dealt, and how a move's facts shift its cards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from referee.cards import Rank
from referee.games.cards_were_dealt.characters import CHARACTERS, DISCARDS, HAND, Character
from referee.games.cards_were_dealt.moves import (
    DRAFT,
    Become,
    Done,
    Facts,
    Pick,
    RealPile,
    Remove,
    Set,
    Steal,
    Use,
)
from referee.games.cards_were_dealt.outcome import Outcome
from referee.games.cards_were_dealt.settings import Rules
from referee.games.rulings import SCORED


class Picked(NamedTuple):
    card: Rank
    kept: bool


class Player(NamedTuple):
    became: Rank | None = None  # the character card turned up
    picks: tuple[Picked, ...] = ()
    in_order: bool = True  # false once a pile has been set outright
    done: bool = False
    hand: tuple[Rank, ...] = ()
    discards: tuple[Rank, ...] = ()
    taken: tuple[Rank, ...] = ()  # gained by this seat's power
    lost: tuple[Rank, ...] = ()  # from the hand, to other seats' powers
    takes: int = 0  # uses spent
    removes: int = 0

    @property
    def character(self) -> Character:
        assert self.became
        return CHARACTERS[self.became]

    def pile(self, name: str) -> tuple[Rank, ...]:
        return self.hand if name == HAND else self.discards


class State(NamedTuple):
    rules: Rules
    dealer: int
    players: tuple[Player, ...]
    share: int | None  # each seat's picks; None if stacks are uneven
    outcome: Outcome = Outcome(DRAFT)

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def phase(self) -> str:
        return self.outcome.phase

    @property
    def turn(self) -> int | None:
        return self.outcome.turn

    @property
    def veiled(self) -> bool:
        if self.outcome.by_totals:
            return self.rules.blind or not self.all_finished
        return self.phase == DRAFT or (self.rules.blind and self.phase != SCORED)

    @property
    def all_finished(self) -> bool:
        return all(map(self.finished, range(self.seats)))

    def finished(self, seat: int) -> bool:
        player = self.players[seat]
        has_share = self.share is not None and len(player.picks) >= self.share
        return player.became is not None and (player.done or has_share)

    def pile_for(self, character: Rank | None, card: Rank) -> str:
        """A card goes to the hand if the character's limit allows it, and else to the discards."""
        return HAND if CHARACTERS[str(character)].keeps.allows(self.rules.worth(card)) else DISCARDS

    def change(self, seat: int, **changes: Any) -> "State":
        players = list(self.players)
        players[seat] = players[seat]._replace(**changes)
        return self._replace(players=tuple(players))

    def ruled(self, **changes: Any) -> "State":
        """The same cards, with a change to the outcome."""
        return self._replace(outcome=replace(self.outcome, **changes))


def apply(state: State, facts: Facts) -> State:
    match action := facts.action:
        case Become():
            return state._replace(share=facts.share).change(action.seat, became=action.card)
        case Pick():
            return _pick(state, action, facts.kept)
        case Done():
            return state.change(action.seat, done=True)
        case Set():
            return _set_piles(state, facts.sorted_again or action.all_piles)
        # A record exported without its secrets can have powers but not the picks before them.
        case Steal() | Remove() if state.all_finished:
            return use_power(state, action, returned=facts.returned)
    return state


def use_power(state: State, use: Use, *, returned: bool = False) -> State:
    player, victim = state.players[use.seat], state.players[use.source]
    if isinstance(use, Steal):
        state = state.change(use.seat, takes=player.takes + 1)
    else:
        state = state.change(use.seat, removes=player.removes + 1)
    pile = list(victim.pile(use.pile))
    if returned or use.card not in pile:
        return state
    pile.remove(use.card)
    state = state.change(use.source, **{use.pile: tuple(pile)})
    if use.pile == HAND:
        state = state.change(use.source, lost=(*victim.lost, use.card))
    if isinstance(use, Remove):
        return state.change(use.source, discards=(*victim.discards, use.card))
    return state.change(use.seat, hand=(*player.hand, use.card), taken=(*player.taken, use.card))


def _pick(state: State, action: Pick, kept: Sequence[bool]) -> State:
    player = state.players[action.seat]
    picks = tuple(map(Picked, action.cards, kept))
    return state.change(
        action.seat,
        picks=player.picks + picks,
        hand=player.hand + tuple(pick.card for pick in picks if pick.kept),
        discards=player.discards + tuple(pick.card for pick in picks if not pick.kept),
    )


def _set_piles(state: State, piles: Sequence[RealPile]) -> State:
    """Replace piles outright. During the draft, that also replaces the seat's picks."""
    in_draft = not state.all_finished
    for real in piles:
        state = state.change(real.seat, **{real.pile: real.cards})
        if in_draft:
            player = state.players[real.seat]
            kept = [Picked(card, kept=True) for card in player.hand]
            discarded = [Picked(card, kept=False) for card in player.discards]
            state = state.change(real.seat, picks=(*kept, *discarded), in_order=False)
    return state
