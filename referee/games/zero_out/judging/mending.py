"""Bringing the referee back in step with the real table: forgotten draws, and `set`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from referee.games.protocol import Json
from referee.games.rulings import SCORED, Foul, Names, Need, Offer, Ruling, out_of_turn
from referee.games.zero_out.judging import fouls, rules
from referee.games.zero_out.moves import PLAY, CatchUp, Discard, Draw, Drawing, Facts, Lap, Set
from referee.games.zero_out.state import State, apply, take_card
from referee.i18n.messages import _, all_of, sentences


class CaughtUp(NamedTuple):
    state: State  # once the forgotten draws are made
    ruling: Ruling[Facts]


def catch_up(
    state: State, action: Discard | Draw | Lap | CatchUp, first: int, draws: int, names: Names
) -> CaughtUp:
    """Rule on draws that happened at the table and were never entered."""
    cards = iter(action.drawn)
    drawings: list[Drawing] = []
    found: list[Foul] = []
    for step in range(draws):
        drawing = rules.next_drawing(state, (first + step) % state.seats, next(cards, None))
        found += fouls.extra_copy_drawn(state, drawing)
        drawings.append(drawing)
        state = rules.after_drawing(take_card(state, drawing), drawing)
    facts = Facts(action, tuple(drawings))
    takers = [names[drawing.seat] for drawing in drawings if not drawing.empty]
    if state.hands and takers and len(action.drawn) != len(takers):
        question = _("What did %(name)s draw?", name=takers[0])
        if len(takers) > 1:
            question = _("What did %(names)s draw, in that order?", names=all_of(takers))
        return CaughtUp(state, Ruling(facts, need=Need("drawn", question, count=len(takers))))
    return CaughtUp(state, Ruling(facts, _as_one(found)))


def _as_one(found: Sequence[Foul]) -> list[Foul]:
    """Several fouls of one kind, as one that has all their sentences."""
    message = sentences(*(foul.message for foul in found))
    return [replace(found[0], message=message)] if found else []


def turn_fouls(state: State, action: Discard | Draw, names: Names) -> Iterator[Foul]:
    """The foul for a move out of turn. It offers the likeliest cause: the others drew."""
    turn = state.turn
    if turn is None or action.seat is None or turn == action.seat:
        return
    skipped = (action.seat - turn) % state.seats
    between = all_of(names[(turn + step) % state.seats] for step in range(skipped))
    forgot = action.forgot + skipped
    offers = (
        Offer(_("Did %(names)s draw? Yes", names=between), {"forgot": forgot}),
        Offer(_("Yes, and everyone drew once more"), {"forgot": forgot + state.seats}),
        Offer(_("No, this is %(name)s's move", name=names[turn]), {"seat": turn}),
    )
    yield out_of_turn(names[turn], names[action.seat], offers=offers)


def draws_first(move: Json) -> Sequence[Json]:
    """Split a move from its forgotten draws, so that the draws count even if it is refused."""
    if not move.get("forgot"):
        return [move]
    # The draws are judged first, so an `overrule` answers their fouls and goes with them.
    theirs = ("drawn", "overrule", "shown")
    draws = {key: move[key] for key in theirs if key in move}
    rest = {key: move[key] for key in move if key not in (*theirs, "forgot")}
    return [{"type": CatchUp.TAG, "draws": move["forgot"], **draws}, rest]


def judge_lap(state: State, lap: Lap, names: Names) -> Ruling[Facts]:
    if state.turn is not None:
        return catch_up(state, lap, state.turn, state.seats, names).ruling
    after, ruling = catch_up(state, lap, _left_of_winner(state), state.seats, names)
    return replace(ruling, facts=replace(ruling.facts, winners=_winners_now(state, after)))


def judge_set(state: State, real: Set) -> Ruling[Facts]:
    after = after_set(apply(state, Facts(real)), real)
    facts = Facts(real, winners=_winners_now(state, after))
    return Ruling(facts, list(_size_fouls(state, after, real)))


def _size_fouls(before: State, after: State, real: Set) -> Iterator[Foul]:
    """Fouls for more cards than the deck has. Shrinking a hand is none, so nobody is stuck."""
    held, deck = sum(after.counts), after.rules.deck_size
    hands_grew = held > sum(before.counts)
    if hands_grew and held >= deck:
        yield fouls.hands_too_big(held, deck)
    elif (hands_grew or real.draw_pile is not None) and after.draw_pile >= after.in_piles:
        yield fouls.draw_pile_too_big(after.draw_pile, held, deck)


def after_set(state: State, real: Set) -> State:
    if real.turn is not None:
        state = state.ruled(turn=real.turn, owes_draw=None)
    if real.draw_pile is not None:
        state = state.ruled(draw_pile=real.draw_pile)
    elif not real.all_holdings:
        return state
    elif not state.draw_pile_was_set:
        # The likeliest cause of a wrong hand is a draw that was left out, or entered twice.
        state = state.ruled(draw_pile=max(state.in_piles - len(state.pile), 0))
    # Discards for which the deck now has no room must have been shuffled away.
    return state._replace(pile=state.pile[-(state.under_top + 1) :])


def play_on(state: State) -> State:
    """The winner still has cards after all, so play goes on from their left."""
    turn = _left_of_winner(state) if state.turn is None else state.turn
    return state.ruled(phase=PLAY, turn=turn, winners=(), scores=(), next_dealer=None)


def settles_debt(state: State, action: Discard | Draw) -> bool:
    """Whether this move ends a penalty draw: it is by the seat that owes it, or out of order."""
    assert state.turn is not None
    in_order = action.seat == (state.turn + action.forgot) % state.seats
    return not in_order or action.seat == state.outcome.owes_draw


def _left_of_winner(state: State) -> int:
    return state.left_of(state.outcome.winners[0])


def _winners_now(before: State, after: State) -> tuple[int, ...]:
    """Who has won once the counts are mended. If time was called, it stays called."""
    time_was_called = before.phase == SCORED and 0 not in before.counts
    if time_was_called or 0 in after.counts:
        return rules.fewest_cards(after)
    return ()
