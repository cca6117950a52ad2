"""Correcting a card that was entered as another, once the reveal shows too many of it.

The correction changes every entry that names the card: the pick or character that brought it in,
and any later steal or `set`. So several corrections can be made in any order.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from referee.cards import Rank, card_words
from referee.games.cards_were_dealt.characters import CHARACTERS, DISCARDS, HAND
from referee.games.cards_were_dealt.moves import (
    Action,
    Become,
    Facts,
    Pick,
    RealPile,
    Remove,
    Set,
    Steal,
)
from referee.games.cards_were_dealt.state import State
from referee.games.cards_were_dealt.telling import pile_of
from referee.games.protocol import Json
from referee.games.rulings import Mend, Names
from referee.i18n.messages import Words, _

Moves = Mapping[int, Facts]  # the round's, in order, by the number of their entry
Corrections = dict[int, Json]  # each entry's move as it should be


@dataclass
class _Copy:
    """One card on the table."""

    card: Rank
    seat: int
    pile: str
    # (entry, seat, pile) after each entry that names the card or sets its owner's piles.
    trail: list[tuple[int, int, str]] = field(default_factory=list)
    position: int = 0  # among the cards of its pick
    moved_by: Steal | Remove | None = None

    def note(self, entry: int) -> None:
        self.trail.append((entry, self.seat, self.pile))


def mends(state: State, moves: Moves, names: Names) -> Iterator[Mend]:
    """A correction for each copy of a surplus rank that could really be a missing rank."""
    copies = _follow(moves)
    for extra in state.outcome.extra_copies:
        for real in extra.short:
            question = _(
                "Where is the %(card)s that is really %(real)s?",
                card=card_words.named(extra.card),
                real=card_words.one(real),
            )
            found: dict[Words, Corrections] = {}
            for entry, facts in moves.items():
                became = facts.action
                if isinstance(became, Become) and became.card == extra.card and real in CHARACTERS:
                    label: Words = _("%(name)s's character", name=names[became.seat])
                    found[label] = _as_character(state, moves, copies, entry, real)
            for copy in sorted(copies, key=lambda copy: copy.seat):
                if copy.card == extra.card:
                    # Copies with the same label are interchangeable, so only the first is offered.
                    found.setdefault(_where(copy, names), _as_card(state, moves, copy, real))
            for label, corrections in found.items():
                yield Mend(extra.card, question, label, corrections)


def same_slip(state: State, moves: Moves, entry: int, action: Action) -> Corrections:
    """The later moves to change as well, if they name the very card that an entry has wrong."""
    old, copies, found = moves[entry].action, _follow(moves), {}
    if isinstance(old, Become) and isinstance(action, Become) and action.card in CHARACTERS:
        found = _as_character(state, moves, copies, entry, action.card)
    elif isinstance(old, Pick) and isinstance(action, Pick) and old.seat == action.seat:
        wrong = list((Counter(old.cards) - Counter(action.cards)).elements())
        real = list((Counter(action.cards) - Counter(old.cards)).elements())
        picked = [copy for copy in copies if copy.trail[0][0] == entry and [copy.card] == wrong]
        if picked and len(real) == 1:
            found = _as_card(state, moves, picked[0], real[0])
    return {later: move for later, move in found.items() if later != entry}


def _where(copy: _Copy, names: Names) -> Words:
    pile = pile_of(names[copy.seat], copy.pile)
    match copy.moved_by:
        case Steal(source=source):
            return _("%(pile)s, taken from %(name)s", pile=pile, name=names[source])
        case Remove(seat=seat):
            return _("%(pile)s, sent there by %(name)s", pile=pile, name=names[seat])
    return pile


# Following each card through the round


def _follow(moves: Moves) -> list[_Copy]:
    copies: list[_Copy] = []
    for entry, facts in moves.items():
        match action := facts.action:
            case Pick():
                for position, (card, kept) in enumerate(zip(action.cards, facts.kept, strict=True)):
                    copies.append(
                        _Copy(card, action.seat, HAND if kept else DISCARDS, position=position)
                    )
                    copies[-1].note(entry)
            case Steal() | Remove():
                _move(copies, entry, action, returned=facts.returned)
            case Set():
                copies = _set(copies, entry, _piles_set(facts))
    return copies


def _move(copies: list[_Copy], entry: int, use: Steal | Remove, *, returned: bool) -> None:
    for copy in copies:
        if (copy.card, copy.seat, copy.pile) == (use.card, use.source, use.pile):
            if not returned:
                is_stolen = isinstance(use, Steal)
                copy.seat, copy.pile = (use.seat, HAND) if is_stolen else (use.source, DISCARDS)
                copy.moved_by = use
            copy.note(entry)
            return


def _set(copies: list[_Copy], entry: int, piles: tuple[RealPile, ...]) -> list[_Copy]:
    """The cards after a `set`. One that was already in its pile keeps its `trail`."""
    unmatched = {(real.seat, real.pile): list(real.cards) for real in piles}
    staying = []
    for copy in copies:
        cards = unmatched.get((copy.seat, copy.pile))
        if cards is None:
            staying.append(copy)
        elif copy.card in cards:
            cards.remove(copy.card)
            staying.append(copy)
    staying += [_Copy(card, *where) for where, cards in unmatched.items() for card in cards]
    for copy in staying:
        if any(real.seat == copy.seat for real in piles):
            copy.note(entry)
    return staying


def _piles_set(facts: Facts) -> tuple[RealPile, ...]:
    assert isinstance(facts.action, Set)
    return facts.sorted_again or facts.action.all_piles


# The corrections


def _as_card(state: State, moves: Moves, copy: _Copy, real: Rank) -> Corrections:
    corrections: Corrections = {}
    real_pile = None  # where the real card lay, which needn't be where the referee had the copy
    for entry, seat, pile in copy.trail:
        match action := moves[entry].action:
            case Pick():
                cards = list(action.cards)
                cards[copy.position] = real
                corrections[entry] = _json("pick", action.seat, cards=cards, pile=action.pile)
                real_pile = action.pile or state.pile_for(state.players[seat].became, real)
            case Steal() | Remove():
                corrections[entry] = _use(replace(action, card=real), real_pile)
                real_pile = real_pile if moves[entry].returned else pile
            case Set():
                real_pile = real_pile or pile
                piles = _piles_set(moves[entry])
                swapped = [
                    _swapped(each, (seat, pile, copy.card), (seat, real_pile, real))
                    for each in piles
                ]
                if tuple(swapped) != piles:
                    listed = [_json(None, s.seat, pile=s.pile, cards=[*s.cards]) for s in swapped]
                    corrections[entry] = _json("set", None, piles=listed, turn=action.turn)
    return corrections


def _as_character(
    state: State, moves: Moves, copies: list[_Copy], entry: int, real: Rank
) -> Corrections:
    """Correct a character. It sorts the picks differently, so steals may change pile too."""
    became = moves[entry].action
    assert isinstance(became, Become)
    corrections = {entry: _json("character", became.seat, card=real)}
    for copy in copies:
        story = {number: moves[number].action for number, _seat, _pile in copy.trail}
        first = next(iter(story.values()))
        uses = [(number, use) for number, use in story.items() if isinstance(use, Steal | Remove)]
        if uses and not (isinstance(first, Pick) and first.pile):
            (number, use), pile = uses[0], state.pile_for(real, copy.card)
            if isinstance(use, Steal) and use.source == became.seat and use.pile != pile:
                corrections[number] = _use(use, pile)
    return corrections


def _swapped(
    real: RealPile, wrong: tuple[int, str, Rank], right: tuple[int, str, Rank]
) -> RealPile:
    cards = list(real.cards)
    if (real.seat, real.pile) == wrong[:2]:
        cards.remove(wrong[2])
    if (real.seat, real.pile) == right[:2]:
        cards.append(right[2])
    return replace(real, cards=tuple(cards))


def _use(use: Steal | Remove, pile: str | None) -> Json:
    taken = {"from": use.source, "card": use.card}
    if isinstance(use, Remove):
        return _json("remove", use.seat) | taken
    return _json("steal", use.seat, pile=pile) | taken


def _json(kind: str | None, seat: int | None, **fields: object) -> Json:
    """As the API takes it."""
    sent = {"type": kind, "seat": seat, **fields}
    return {name: value for name, value in sent.items() if value is not None}
