"""Faults that can be found only when every seat's picks are revealed."""

from collections import Counter
from collections.abc import Iterator

from referee.cards import FACE_VALUES, NUMBER_RANKS, Rank
from referee.games.cards_were_dealt.characters import CHARACTERS
from referee.games.cards_were_dealt.judging.draft import may_keep
from referee.games.cards_were_dealt.outcome import ExtraCopies, Miscount, UnforcedDiscard
from referee.games.cards_were_dealt.state import State

# With more ranks short than this, picks are missing, and naming the ranks would help nobody.
MOST_SHORT_RANKS = 4


def audited(state: State) -> State:
    return state.ruled(
        extra_copies=tuple(_extra_copies(state)),
        miscount=_miscount(state),
        unforced=tuple(_unforced_discards(state)) if state.rules.audit else (),
    )


def packet(state: State, seat: int, at: int) -> tuple[Rank, ...]:
    """The cards that a seat held at a pick: that pick, the next seat's next pick, and so on."""
    laps = max(len(player.picks) for player in state.players)
    both_uneven = all(stack % state.seats for stack in state.rules.stacks)
    if state.share is None and both_uneven:
        # Packets may differ by two cards, and then the last picks can't be traced to a packet.
        laps = state.rules.even_share(state.seats)
    cards = []
    for lap in range(at, laps):
        holder = state.players[(seat + lap - at) % state.seats]
        if holder.in_order and lap < len(holder.picks):
            cards.append(holder.picks[lap].card)
    return tuple(cards)


def _in_piles(state: State) -> list[Rank]:
    return [card for player in state.players for card in (*player.hand, *player.discards)]


def _extra_copies(state: State) -> Iterator[ExtraCopies]:
    characters = [player.became for player in state.players if player.became]
    seen = Counter([*characters, *_in_piles(state)])
    for card in FACE_VALUES:
        if seen[card] > state.rules.copies(card):
            yield ExtraCopies(card, seen[card], state.rules.copies(card), _short_ranks(state, seen))


def _short_ranks(state: State, seen: Counter[Rank]) -> tuple[Rank, ...]:
    """The ranks with too few copies. A stack may lack as many cards as were set aside."""
    short: list[Rank] = []
    for ranks, size in zip((CHARACTERS, NUMBER_RANKS), state.rules.stacks, strict=True):
        lacking = Counter({rank: state.rules.copies(rank) for rank in ranks}) - seen
        set_aside = 0 if state.share is None else size % state.seats
        if lacking.total() > set_aside:
            short += lacking
    return tuple(short) if len(short) <= MOST_SHORT_RANKS else ()


def _miscount(state: State) -> Miscount | None:
    """With uneven stacks no seat has a fixed share, so only the grand total can be checked."""
    held, expected = len(_in_piles(state)), sum(state.rules.stacks) - state.seats
    return Miscount(held, expected) if state.share is None and held != expected else None


def _unforced_discards(state: State) -> Iterator[UnforcedDiscard]:
    for seat, player in enumerate(state.players):
        if not player.in_order:
            continue
        for at, pick in enumerate(player.picks):
            if pick.kept:
                continue
            held = packet(state, seat, at)
            if keepable := tuple(card for card in held if may_keep(state, seat, card)):
                yield UnforcedDiscard(seat, at + 1, pick.card, held, keepable)
