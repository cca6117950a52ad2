"""For teaching: a pupil's sums and figures, and a worked example."""

from collections.abc import Mapping, Sequence
from itertools import product
from types import MappingProxyType

from referee.cards import Card, rank_of
from referee.games.protocol import Json
from referee.games.teaching import Answer, Teaching
from referee.games.zero_out.judging import rules as sheet
from referee.games.zero_out.moves import PLAY, Discard, Facts, Set, StopCounting, Sum
from referee.games.zero_out.settings import Rules
from referee.games.zero_out.state import State
from referee.games.zero_out.working import working
from referee.i18n.messages import _

SIGN, FACE, OTHER = "sign_ignored", "face_value", "other_miss"
_MISTAKEN_VALUES = {"A": (11, 14), "J": range(10, 14), "Q": range(10, 14), "K": range(10, 14)}


class Coach(Teaching[State, Facts]):
    usual_rules = MappingProxyType({"empty_deck": "end"})  # so that a game fits in a lesson
    report_columns = MappingProxyType(
        {
            "discards": _("Discards"),
            "draws": _("Draws"),
            "misses": _("Misses"),
            "struck": _("Struck"),
            "hints": _("Hints"),
        }
    )
    kinds_of_miss = (SIGN, FACE, OTHER)
    later_columns = ("draws", "struck")

    def tally(self, facts: Facts) -> Sequence[tuple[int, str]]:
        turns = [(drawing.seat, "draws") for drawing in facts.drawings]
        if isinstance(facts.action, Discard) and facts.action.seat is not None:
            turns.append((facts.action.seat, "discards"))
        return turns

    def left_out(self, facts: Facts) -> Sequence[str]:
        """Once a table plays sums only, the draws that it entered before are only a part."""
        return ("draws",) if isinstance(facts.action, StopCounting) else ()

    def is_untimed(self, state: State) -> bool:
        return state.phase == PLAY and not state.counting

    def ends_every_turn(self, state: State, facts: Facts) -> bool:
        """Under sums only, a turn lasts until the top card changes."""
        return not state.counting and isinstance(facts.action, Discard | Set)

    def turns(self, figures: Mapping[str, int]) -> tuple[int, int]:
        return figures["discards"], figures["draws"]

    def question(self, state: State) -> int:
        return state.target

    def answer(self, facts: Facts) -> Answer | None:
        """The same cards in another order are the same answer. An overruled miss is still wrong."""
        discard, added = facts.action, facts.sum
        if not isinstance(discard, Discard):
            return None
        is_right = (
            added is not None
            and added.total == added.target
            and facts.wrong_step is None
            and discard.said in (None, added.total)
        )
        return Answer(tuple(sorted(discard.cards)), is_right)

    def is_play(self, facts: Facts) -> bool:
        """Setting the hands counts too: it shows that a table played without entering moves."""
        mends_hands = isinstance(facts.action, Set) and facts.action.all_holdings
        return bool(facts.sum or facts.drawings or mends_hands)

    def kind_of_miss(self, state: State, facts: Facts) -> str:
        """With running totals, only the step that went wrong is looked at."""
        discard = facts.action
        assert isinstance(discard, Discard)
        added = facts.sum or sheet.add_up(state, discard)
        if (step := added.first_wrong(discard.totals)) is not None:
            return _simplest_slip(discard.totals[step], [discard.cards[step]], added.step(step))
        return _simplest_slip(_believed(discard, added), discard.cards, added)


def _believed(discard: Discard, added: Sum) -> int:
    """The total that the player had in mind."""
    if discard.said is not None and discard.said != added.total:
        return discard.said
    return added.target


def _simplest_slip(believed: int, cards: Sequence[Card], added: Sum) -> str:
    """The simplest kind of slip that gives the total that the player had in mind."""
    if believed in _totals_with_wrong_signs(added):
        return SIGN
    if believed in _totals_with_wrong_values(cards, added):
        return FACE
    return OTHER


def _totals_with_wrong_signs(added: Sum) -> set[int]:
    unsigned = sum(map(abs, added.terms))
    one_turned = {added.total - 2 * term for term in added.terms}
    return {-added.total, unsigned, -unsigned, *one_turned}


def _totals_with_wrong_values(cards: Sequence[Card], added: Sum) -> set[int]:
    """One picture card given another's value, or every court card counted as 10."""
    totals, courts_as_ten = set(), added.total
    card_terms = added.terms[-len(cards) :]  # a step begins with the total so far
    for rank, term in zip(map(rank_of, cards), card_terms, strict=True):
        sign = 1 if term > 0 else -1
        totals |= {added.total - term + sign * value for value in _MISTAKEN_VALUES.get(rank, ())}
        if rank in ("J", "Q", "K"):
            courts_as_ten += sign * 10 - term
    return {*totals, courts_as_ten}


def example(rules: Rules) -> Json | None:
    """A short legal discard that shows these rules at work.

    Every deck that can be dealt today has one. An old table's deck may not, if the rules changed.
    """
    top = rules.ranks[len(rules.ranks) // 3] + "b"
    target = sheet.target(State(rules, 0, (), pile=(top,)))
    minus = (1,) if rules.subtract else ()
    changed_first = sorted(rules.ranks, key=lambda rank: rank in rules.values)[::-1]
    deck = [rank + colour for rank in changed_first for colour in "br"]
    by_worth: dict[int, list[Card]] = {}
    for card in deck:
        by_worth.setdefault(rules.worth[card], []).append(card)

    def add(cards: Sequence[Card]) -> Sum:
        return Sum(tuple(rules.worth[card] for card in cards), minus, target)

    # Try every start, and look for a last card that closes the gap. Four cards are always enough.
    for size in range(max(rules.min_cards, 2), 5):
        last_is_subtracted = size - 1 in minus
        for first in product(deck, repeat=size - 1):
            gap = target - add(first).total
            for last in by_worth.get(-gap if last_is_subtracted else gap, ()):
                cards = (*first, last)
                if all((top, *cards).count(card) <= rules.copies(card) for card in cards):
                    return {"top": top, "working": working(cards, add(cards))}
    return None
