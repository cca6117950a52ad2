"""Bringing the referee back in step with the real table: `set` and `turn`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from referee.cards import Rank
from referee.games.cards_were_dealt.characters import DISCARDS, HAND, PILES
from referee.games.cards_were_dealt.judging import draft, powers
from referee.games.cards_were_dealt.moves import DRAFT, Facts, RealPile, Set, Turn
from referee.games.cards_were_dealt.state import State, apply
from referee.games.rulings import Foul, Names, Piles, Ruling
from referee.i18n.messages import Words, _, sentences

Cards = Counter[Rank]


def judge(state: State, action: Set | Turn, entered_in: State, names: Names) -> Ruling[Facts]:
    if state.outcome.by_totals:
        message = _("This round was scored by its totals. Fix that entry, or undo it.")
        return Ruling(Facts(action), [Foul("wrong_phase", message)])
    if isinstance(action, Turn):
        return Ruling(Facts(action), list(_turn_fouls(state, action.seat, names)))
    if action.turn is not None and state.phase == DRAFT:
        message = _("Nobody has a turn in the draft: everyone picks at once.")
        return Ruling(Facts(action), [Foul("wrong_phase", message)])
    for real in action.all_piles:
        if not state.players[real.seat].became:
            return Ruling(Facts(action), [draft.no_character(names[real.seat])])
    facts = Facts(action, sorted_again=_sorted_again(state, action.all_piles, entered_in))
    if action.turn is None:
        return Ruling(facts)
    return Ruling(facts, list(_turn_fouls(apply(state, facts), action.turn, names)))


def all_piles(state: State) -> Piles:
    """Every seat's piles. The key includes the character, as changing it sorts them afresh."""
    return {
        (seat, player.became, pile): Counter(player.pile(pile))
        for seat, player in enumerate(state.players)
        for pile in PILES
    }


def _turn_fouls(state: State, seat: int, names: Names) -> Iterator[Foul]:
    """A seat can be given the turn only if it has a legal use, or it would be skipped at once."""
    if any(powers.legal_uses(state, seat)):
        return
    message: Words = _("%(name)s's power is used up. Undo to choose again.", name=names[seat])
    if not powers.is_spent(state.players[seat]):
        why = powers.why_skipped(state, seat, names[seat])
        message = sentences(why, _("If a pile is wrong, mend that too."))
    yield Foul("no_such_power", message)


def _sorted_again(
    state: State, piles: Sequence[RealPile], entered_in: State
) -> tuple[RealPile, ...]:
    """A `set` move's piles, sorted afresh for seats whose character was corrected since.

    The move still says which cards such a seat has. This is empty if no character was corrected.
    """
    seats = sorted({real.seat for real in piles})
    corrected = [
        seat
        for seat in seats
        if entered_in.players[seat].became not in (None, state.players[seat].became)
    ]
    if not corrected:
        return ()
    result = [real for real in piles if real.seat not in corrected]
    for seat in corrected:
        given = {real.pile: Counter(real.cards) for real in piles if real.seat == seat}
        result += _holding(state, seat, _all_cards(state, seat, given, entered_in))
    return tuple(result)


def _all_cards(state: State, seat: int, given: dict[str, Cards], entered_in: State) -> Cards:
    """All of a seat's cards, from the piles that a `set` gave under the wrong character."""
    if len(given) == len(PILES):
        return given[HAND] + given[DISCARDS]
    ((pile, cards),) = given.items()
    other = DISCARDS if pile == HAND else HAND
    player, player_then = state.players[seat], entered_in.players[seat]
    sorted_there = _by_pile(entered_in, seat, Counter(player.hand + player.discards))[other]
    # A card that belonged in the other pile, and was set in this one, was moved: it counts once.
    moved_here = _by_pile(entered_in, seat, cards)[other]
    # A power or an earlier mend may have put a card there that the character would not have.
    moved_there = _by_pile(entered_in, seat, Counter(player_then.pile(other)))[pile]
    return cards + (sorted_there - moved_here) + moved_there


def _holding(state: State, seat: int, cards: Cards) -> Iterator[RealPile]:
    """The seat's piles if it holds exactly these cards. Those it already has stay put."""
    player = state.players[seat]
    had = Counter(player.hand + player.discards)
    gained, lost = _by_pile(state, seat, cards - had), _by_pile(state, seat, had - cards)
    # A card that is lost from a pile which lacks it must be in the other one.
    elsewhere = Counter[Rank]()
    for pile in PILES:
        elsewhere += lost[pile] - Counter(player.pile(pile))
    for pile in PILES:
        held = Counter(player.pile(pile)) - lost[pile] - elsewhere + gained[pile]
        yield RealPile(seat, pile, tuple(held.elements()))


def _by_pile(state: State, seat: int, cards: Cards) -> dict[str, Cards]:
    """Cards as the seat's character sorts them."""
    kept = Counter(card for card in cards.elements() if draft.may_keep(state, seat, card))
    return {HAND: kept, DISCARDS: cards - kept}
