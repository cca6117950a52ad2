"""Zero Out's rulings. Fouls are gathered in the order in which they are reported."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from referee.cards import Card, card_name, with_article
from referee.games.protocol import SCORED
from referee.games.rulings import Foul, Names, Need, Offer, Ruling, out_of_turn, too_many_copies
from referee.games.zero_out.moves import (
    Action,
    Deal,
    Discard,
    Draw,
    Drawing,
    End,
    Facts,
    Lap,
    Set,
    Sum,
)
from referee.games.zero_out.solver import Solution, best_discard
from referee.games.zero_out.state import State, apply, draw
from referee.games.zero_out.working import equation
from referee.wording import listed, signed

MEND = "If that's wrong, undo or fix the earlier entry."


def judge(state: State, action: Action, names: Names) -> Ruling[Facts]:
    match action:
        case Deal():
            cards = [action.top, *chain(*action.hands or ())]
            return Ruling(Facts(action), list(_copies(state, cards)))
        case End():
            return Ruling(Facts(action, winners=_fewest(state)))
        case Set():
            return _judge_set(state, action)
        case Lap():
            return _judge_lap(state, action, names)
    return _judge_turn(state, action, names)


def solve(state: State, hand: Sequence[Card]) -> Solution | None:
    rules = state.rules
    values = [rules.worth[card] for card in hand]
    return best_discard(values, state.target, subtract=rules.subtract, min_cards=rules.min_cards)


def next_drawing(state: State, seat: int, card: Card | None) -> Drawing:
    if state.draw_pile:
        return Drawing(seat, card)
    if len(state.pile) > 1 and state.rules.empty_deck == "reshuffle":
        return Drawing(seat, card, reshuffled=len(state.pile) - 1)
    return Drawing(seat, empty=True)


def _judge_turn(state: State, action: Discard | Draw, names: Names) -> Ruling[Facts]:
    assert state.turn is not None
    caught_up = _catch_up(state, action, state.turn, action.forgot, names)
    if caught_up.need:
        return caught_up
    for drawing in caught_up.facts.drawings:
        state = draw(state, drawing)
    if isinstance(action, Discard):
        if state.rules.announce and action.said is None:
            # Asked before any foul, since a foul's sentence would give the total away.
            need = Need("said", "What do the cards add up to?", kind="number")
            return Ruling(caught_up.facts, need=need)
        ruling = _judge_discard(state, action, names)
    else:
        ruling = _judge_draw(state, action, names)
    facts = replace(ruling.facts, drawings=caught_up.facts.drawings + ruling.facts.drawings)
    fouls = [*_turn(state, action, names), *caught_up.fouls, *ruling.fouls]
    return Ruling(facts, fouls, ruling.need)


def _catch_up(
    state: State, action: Discard | Draw | Lap, first: int, draws: int, names: Names
) -> Ruling[Facts]:
    """Rule on draws that happened at the table and were never entered."""
    cards = iter(action.drawn)
    drawings: list[Drawing] = []
    fouls: list[Foul] = []
    for step in range(draws):
        drawing = next_drawing(state, (first + step) % len(names), next(cards, None))
        fouls += _drawn_copies(state, drawing)
        drawings.append(drawing)
        state = draw(state, drawing)
    facts = Facts(action, tuple(drawings))
    takers = [names[drawing.seat] for drawing in drawings if not drawing.empty]
    if state.hands and takers and len(action.drawn) != len(takers):
        question = f"What did {listed(takers)} draw{', in that order' * (len(takers) > 1)}?"
        return Ruling(facts, need=Need("drawn", question, count=len(takers)))
    return Ruling(facts, fouls[:1])


def _judge_lap(state: State, lap: Lap, names: Names) -> Ruling[Facts]:
    if state.turn is not None:
        return _catch_up(state, lap, state.turn, len(names), names)
    ruling = _catch_up(state, lap, state.left_of(state.winners[0]), len(names), names)
    after = apply(state, ruling.facts)
    return replace(ruling, facts=replace(ruling.facts, winners=_winners_now(state, after)))


def _judge_set(state: State, real: Set) -> Ruling[Facts]:
    after = apply(state, Facts(real))
    held, deck = sum(after.counts), state.rules.deck_size
    # Making a hand smaller is always allowed, so the table is never stuck.
    if held >= deck and held > sum(state.counts):
        message = (
            f"That puts {held} cards in the players' hands, and the whole deck has {deck}. "
            "If another hand is too big, mend that one first."
        )
        return Ruling(Facts(real), [Foul("too_many_cards", message)])
    return Ruling(Facts(real, winners=_winners_now(state, after)))


def _winners_now(before: State, after: State) -> tuple[int, ...]:
    """Who has won once the counts are mended. If time was called, it stays called."""
    time_was_called = before.phase == SCORED and 0 not in before.counts
    return _fewest(after) if time_was_called or 0 in after.counts else ()


def _turn(state: State, action: Discard | Draw, names: Names) -> Iterator[Foul]:
    turn, players = state.turn, len(names)
    if turn is None or turn == action.seat:
        return
    skipped = (action.seat - turn) % players
    who = listed(names[(turn + step) % players] for step in range(skipped))
    forgot = action.forgot + skipped
    offers = (
        Offer(f"Did {who} draw? Yes", {"forgot": forgot}),
        Offer("Yes, and everyone drew once more", {"forgot": forgot + players}),
        Offer(f"No, this is {names[turn]}'s move", {"seat": turn}),
    )
    yield out_of_turn(names[turn], names[action.seat], offers=offers)


def _judge_discard(state: State, discard: Discard, names: Names) -> Ruling[Facts]:
    seat, size = discard.seat, len(discard.cards)
    values = tuple(state.rules.worth[card] for card in discard.cards)
    added = Sum(values, discard.minus, state.target)
    best = solve(state, state.hands[seat]) if state.hands else None
    facts = Facts(
        discard,
        sum=added,
        larger=best.size if best and best.size > size else 0,
        winners=(seat,) if size == state.counts[seat] else (),
    )
    fouls = [*_card_fouls(state, discard, names), *_misses(discard, added, names[seat])]
    return Ruling(facts, fouls)


def _card_fouls(state: State, discard: Discard, names: Names) -> Iterator[Foul]:
    seat, cards = discard.seat, discard.cards
    name, held, fewest = names[seat], state.counts[seat], state.rules.min_cards
    lap = (Offer("Everyone drew once more", {"forgot": discard.forgot + len(names)}),)
    if state.must_draw and seat == state.turn:
        message = f"{name} missed, and at this table a miss means drawing a card."
        yield Foul("must_draw", message, overrulable=True)
    if state.hands:
        if lacking := Counter(cards) - Counter(state.hands[seat]):
            card = next(iter(lacking))
            what = card_name(card)
            what = f"that many {what}s" if card in state.hands[seat] else with_article(what)
            yield Foul("not_in_hand", f"{name} doesn't hold {what}. {MEND}", offers=lap)
    else:
        if len(cards) > held:
            message = f"That's {len(cards)} cards, and {name} holds only {held}. {MEND}"
            yield Foul("too_many_cards", message, offers=lap)
        yield from _copies(state, cards)
    if len(cards) < fewest and len(cards) != held:
        message = f"At this table a discard needs at least {fewest} cards, or your whole hand."
        yield Foul("too_few_cards", message, overrulable=True)


def _misses(discard: Discard, added: Sum, name: str) -> Iterator[Foul]:
    details = {"sum": added.total, "target": added.target, "steps": added.steps}
    shown = equation(added)
    if len(discard.cards) == 1:
        shown = f"{with_article(card_name(discard.cards[0]))} is worth {signed(added.total)}"
    if discard.said is not None and discard.said != added.total:
        message = f"{name} said {signed(discard.said)}, but {shown}."
        yield Foul("said_wrong", message, overrulable=True, miss=True, details=details)
    if added.total != added.target:
        message = f"{shown.capitalize()}, and the target is {signed(added.target)}."
        yield Foul("wrong_sum", message, overrulable=True, miss=True, details=details)


def _judge_draw(state: State, action: Draw, names: Names) -> Ruling[Facts]:
    seat = action.seat
    drawing = next_drawing(state, seat, action.card)
    ends = drawing.empty and state.rules.empty_deck == "end"
    facts = Facts(action, (drawing,), winners=_fewest(state) if ends else ())
    if not state.hands:
        return Ruling(facts)
    fouls = list(_drawn_copies(state, drawing))
    if not (state.must_draw and seat == state.turn) and solve(state, state.hands[seat]):
        message = f"Look again: {names[seat]} can make {signed(state.target)} without drawing."
        fouls.append(Foul("could_discard", message, overrulable=True))
    if drawing.empty or drawing.card:
        return Ruling(facts, fouls)
    shuffle = "Shuffle the discards, all but the top card. " if drawing.reshuffled else ""
    return Ruling(facts, fouls, Need("card", f"{shuffle}Which card did {names[seat]} draw?"))


def _drawn_copies(state: State, drawing: Drawing) -> Iterator[Foul]:
    if drawing.card:
        yield from _copies(state._replace(pile=state.pile[drawing.reshuffled :]), [drawing.card])


def _copies(state: State, entered: Sequence[Card]) -> Iterator[Foul]:
    seen = [*state.pile, *chain(*state.hands or ()), *entered]
    for card in entered:
        if seen.count(card) > (copies := state.rules.copies(card)):
            yield too_many_copies(card_name(card), seen.count(card), copies)
            return


def _fewest(state: State) -> tuple[int, ...]:
    return tuple(seat for seat, count in enumerate(state.counts) if count == min(state.counts))
