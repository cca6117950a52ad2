"""Hints, the likely cause of a miss, and a worked example."""

from collections.abc import Sequence
from itertools import product

from referee.cards import Card, card_name, rank_of
from referee.errors import Refusal
from referee.fields import Fields, some_cards
from referee.games.protocol import Json
from referee.games.zero_out.judge import solve
from referee.games.zero_out.moves import Discard, Sum, cards_in
from referee.games.zero_out.settings import Rules
from referee.games.zero_out.solver import Solution
from referee.games.zero_out.state import State
from referee.games.zero_out.working import working
from referee.wording import counted, listed, signed

SIGN, FACE, OTHER = "sign_ignored", "face_value", "other_miss"
_MISTAKEN_VALUES = {"A": (11, 14), "J": range(10, 14), "Q": range(10, 14), "K": range(10, 14)}


def hint(state: State, fields: Fields) -> Json:
    if not state.rules.hints:
        raise Refusal("forbidden", "Hints are turned off at this table.")
    level = fields.number("level", 1, 3)
    if state.turn is None:
        message = "Hints are for the player whose turn it is, and no game is being played."
        raise Refusal("wrong_phase", message, can_overrule=False, fouls=[])
    if state.hands:
        hand = state.hands[state.turn]
    else:
        hand = some_cards(cards_in(state.rules, fields.raw("cards")))
    best = None if state.must_draw else solve(state, hand)
    cards, minus = arrange(hand, best) if best else ((), ())
    answer: Json = {"level": level, "can_discard": bool(best)}
    if level >= 2:
        answer["most"] = len(cards)
    if level == 3:
        answer |= {"cards": list(cards), "minus": list(minus)}
    return answer | {"message": _hint_sentence(state, level, cards, minus)}


def _hint_sentence(state: State, level: int, cards: Sequence[Card], minus: Sequence[int]) -> str:
    target = signed(state.target)
    if state.must_draw:
        return "After a miss at this table, the only move is to draw."
    if not cards:
        return f"No discard in this hand makes {target}. Draw a card."
    if level == 1:
        return f"Yes, this hand can make {target}."
    if level == 2:
        return f"The largest discard that makes {target} has {counted(len(cards), 'card')}."
    names = [card_name(card) for card in cards]
    added, subtracted = names[: len(cards) - len(minus)], names[len(cards) - len(minus) :]
    return f"Try {listed(added)}{f', then subtract {listed(subtracted)}' if minus else ''}."


def arrange(hand: Sequence[Card], solution: Solution) -> tuple[tuple[Card, ...], tuple[int, ...]]:
    """A solution as a discard's `cards` and `minus`."""
    cards = tuple(hand[at] for at in solution.added + solution.subtracted)
    return cards, tuple(range(len(solution.added), len(cards)))


def cause_of_miss(discard: Discard, added: Sum) -> str:
    """The simplest slip that would have given the total that the player had in mind."""
    said_wrong = discard.said is not None and discard.said != added.total
    believed = discard.said if said_wrong else added.target
    terms, total = added.terms, added.total
    unsigned = sum(map(abs, terms))
    if believed in {-total, unsigned, -unsigned, *(total - 2 * term for term in terms)}:
        return SIGN

    def as_worth(term: int, value: int) -> int:
        return value if term > 0 else -value

    ranked = list(zip(map(rank_of, discard.cards), terms, strict=True))
    faces_as_ten = sum(as_worth(t, 10) if rank in ("J", "Q", "K") else t for rank, t in ranked)
    one_mistaken = {
        total - term + as_worth(term, value)
        for rank, term in ranked
        for value in _MISTAKEN_VALUES.get(rank, ())
    }
    return FACE if believed in {faces_as_ten, *one_mistaken} else OTHER


def example(rules: Rules) -> Json:
    """A short legal discard that shows these rules at work."""
    top = rules.ranks[len(rules.ranks) // 3] + "b"
    minus = (1,) if rules.subtract else ()
    changed_first = sorted(rules.ranks, key=lambda rank: rank in rules.values)[::-1]
    deck = [rank + colour for rank in changed_first for colour in "br"]
    by_worth: dict[int, list[Card]] = {}
    for card in deck:
        by_worth.setdefault(rules.worth[card], []).append(card)

    def add(cards: Sequence[Card]) -> Sum:
        return Sum(tuple(rules.worth[card] for card in cards), minus, rules.target_for(top))

    # The last card follows from the others. Four cards always do: two pairs, if nothing shorter.
    for size in range(max(rules.min_cards, 2), 5):
        for first in product(deck, repeat=size - 1):
            gap = rules.target_for(top) - add(first).total
            for last in by_worth.get(-gap if size - 1 in minus else gap, ()):
                cards = (*first, last)
                if all((top, *cards).count(card) <= rules.copies(card) for card in cards):
                    return {"top": top, "working": working(cards, add(cards))}
    raise AssertionError("every deck that can be dealt has an example")
