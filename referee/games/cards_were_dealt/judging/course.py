"""The course of a round: the reveal, whose power comes next, and the scores."""

from dataclasses import replace

from referee.games.cards_were_dealt.characters import CHARACTERS
from referee.games.cards_were_dealt.judging import audit
from referee.games.cards_were_dealt.judging.powers import is_spent, legal_uses
from referee.games.cards_were_dealt.moves import (
    DRAFT,
    POWERS,
    Action,
    Facts,
    Pass,
    Remove,
    Scores,
    Set,
    Steal,
    Turn,
)
from referee.games.cards_were_dealt.outcome import Outcome, Receipt
from referee.games.cards_were_dealt.state import State, apply
from referee.games.rulings import SCORED, from_dealers_left


def follow(before: State, facts: Facts) -> Outcome:
    action, state = facts.action, apply(before, facts)
    if isinstance(action, Scores):
        return by_totals(state, action.scores)
    if not state.all_finished:
        return Outcome(DRAFT)
    order, waiting, skipped = before.outcome.order, before.outcome.waiting, before.outcome.skipped
    if before.phase == DRAFT:
        order = waiting = power_order(state)
    elif isinstance(action, Pass):
        waiting = _without(action.seat, waiting)
    elif (seat := _takes_the_turn(action)) is not None:
        # The seat may have gone out of turn. It keeps the turn, and the others keep their order.
        waiting = (seat, *_without(seat, waiting))
        skipped = _without(seat, skipped)
    # A turn ends as soon as its power has no legal use.
    while waiting and not any(legal_uses(state, waiting[0])):
        if not is_spent(state.players[waiting[0]]):
            skipped = (*skipped, waiting[0])
        waiting = waiting[1:]
    state = state._replace(outcome=Outcome(POWERS, order=order, waiting=waiting, skipped=skipped))
    state = state.ruled(turn=waiting[0]) if waiting else _scored(state)
    return state.outcome if state.veiled else audit.audited(state).outcome


def with_turn_restored(state: State, action: Action) -> State:
    """Give a turn back to a seat that really used it, though the replay has ended that turn.

    A card that is still entered wrongly can leave a seat with no legal use, so that it is skipped.
    Its moves have to stay, since the next correction may make them matter again.
    """
    waiting, skipped = state.outcome.waiting, state.outcome.skipped
    if not isinstance(action, Steal | Remove | Pass) or action.seat in waiting:
        return state
    if action.seat in skipped or isinstance(action, Pass):
        return state.ruled(phase=POWERS, waiting=(action.seat, *waiting))
    return state


def power_order(state: State) -> tuple[int, ...]:
    """Queens, Kings, Jacks, Aces, Jokers; and the same character from the dealer's left."""
    seats = from_dealers_left(state.dealer, state.seats)
    if state.rules.power_order == "characters":
        seats.sort(key=lambda seat: list(CHARACTERS).index(str(state.players[seat].became)))
    elif state.rules.power_order == "lowest_first":
        seats.sort(key=lambda seat: score(state, seat))
    return tuple(seats)


def score(state: State, seat: int) -> int:
    """The sum of the hand."""
    return sum(map(state.rules.worth, state.players[seat].hand)) + _character_points(state, seat)


def lead(state: State, seat: int) -> int:
    """How far a seat is ahead of its best rival. It is negative for a seat that is behind."""
    rivals = (score(state, other) for other in range(state.seats) if other != seat)
    return score(state, seat) - max(rivals)


def by_totals(state: State, scores: tuple[int, ...]) -> Outcome:
    """The outcome when the players give their own totals, which they may do at any time."""
    return _with_scores(state, Outcome(SCORED, by_totals=True), scores)


def _takes_the_turn(action: Action) -> int | None:
    if isinstance(action, Set):
        return action.turn
    return action.seat if isinstance(action, Steal | Remove | Turn) else None


def _scored(state: State) -> State:
    seats = range(state.seats)
    outcome = replace(state.outcome, receipts=tuple(_receipt(state, seat) for seat in seats))
    scores = tuple(score(state, seat) for seat in seats)
    return state._replace(outcome=_with_scores(state, outcome, scores))


def _with_scores(state: State, outcome: Outcome, scores: tuple[int, ...]) -> Outcome:
    """The highest score wins, and all who tie win. The deal moves left."""
    return replace(
        outcome,
        phase=SCORED,
        scores=scores,
        winners=tuple(seat for seat, points in enumerate(scores) if points == max(scores)),
        next_dealer=(state.dealer + 1) % state.seats,
    )


def _receipt(state: State, seat: int) -> Receipt:
    player, worth = state.players[seat], state.rules.worth
    taken, lost = sum(map(worth, player.taken)), sum(map(worth, player.lost))
    drafted = sum(map(worth, player.hand)) - taken + lost
    return Receipt(drafted, taken, lost, _character_points(state, seat))


def _character_points(state: State, seat: int) -> int:
    became = state.players[seat].became
    return state.rules.worth(became) if became and state.rules.character_scores else 0


def _without(seat: int, seats: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)
