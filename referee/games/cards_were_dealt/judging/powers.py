"""The rules of the powers: what each character may take, and from where."""

from collections.abc import Iterator

from referee.cards import FACE_VALUES, card_words
from referee.games.cards_were_dealt.characters import ANY, HAND, PILES
from referee.games.cards_were_dealt.moves import Facts, Pass, Remove, Steal, Use
from referee.games.cards_were_dealt.state import Player, State
from referee.games.cards_were_dealt.telling import card_and_worth, pile_of
from referee.games.rulings import Foul, Names, Ruling, out_of_turn
from referee.i18n.messages import Words, _


def judge(state: State, action: Use | Pass, names: Names) -> Ruling[Facts]:
    fouls = list(_turn_fouls(state, action.seat, names))
    if isinstance(action, Pass):
        return Ruling(Facts(action), fouls)
    returned = state.rules.blind and not _in_range(state, action)
    return Ruling(Facts(action, returned=returned), [*fouls, *_use_fouls(state, action, names)])


def is_spent(player: Player) -> bool:
    return player.takes >= player.character.takes and player.removes >= player.character.removes


def legal_uses(state: State, seat: int) -> Iterator[Use]:
    """Under blind steals any card in reach may be pulled, even one that must then go back."""
    nameless = [""] * state.seats
    for source, victim in enumerate(state.players):
        uses: list[Use] = [
            Steal(seat, source, pile, card)
            for pile in PILES
            for card in sorted(set(victim.pile(pile)), key=FACE_VALUES.__getitem__)
        ]
        uses += [Remove(seat, source, use.card) for use in uses if use.pile == HAND]
        yield from (use for use in uses if not any(_use_fouls(state, use, nameless)))


def why_skipped(state: State, seat: int, name: str) -> Words:
    character = state.players[seat].character
    # Characters are public, so this tells nothing of a hand that is still secret.
    if any(other.became == character.stopped_by for other in state.players):
        return _(
            "No luck for %(name)s: a King Pin's hand is safe, "
            "and no other hand in reach had a card.",
            name=name,
        )
    if state.rules.blind or character.may_take is ANY:
        return _(
            "No luck for %(name)s: every pile that %(character)s can reach was empty.",
            name=name,
            character=character.name,
        )
    return _(
        "No luck for %(name)s: no pile that %(character)s can reach had a card of %(limit)s.",
        name=name,
        character=character.name,
        limit=character.may_take.words,
    )


def _turn_fouls(state: State, seat: int, names: Names) -> Iterator[Foul]:
    waiting = state.outcome.waiting
    if seat not in waiting:
        message = _(
            "%(name)s's turn has ended; it's %(turn)s's. Undo to go back.",
            name=names[seat],
            turn=names[waiting[0]],
        )
        yield Foul("not_your_turn", message)
    elif seat != waiting[0]:
        yield out_of_turn(names[waiting[0]], names[seat])


def _use_fouls(state: State, use: Use, names: Names) -> Iterator[Foul]:
    """Everything wrong with a use of a power, whoever's turn it is."""
    yield from _power_fouls(state.players[use.seat], use, names[use.seat])
    yield from _pile_fouls(state, use, names)
    yield from _card_fouls(state, use, names[use.source])


def _power_fouls(player: Player, use: Use, name: str) -> Iterator[Foul]:
    character = player.character
    if isinstance(use, Steal):
        if player.takes >= character.takes:
            message = _("%(name)s can't take another card. Undo to choose again.", name=name)
            yield Foul("no_such_power", message)
    elif not character.removes:
        message = _(
            "Only a Queen Boss can remove a card, and %(name)s is %(character)s. "
            "If that's wrong, undo or fix the earlier entry.",
            name=name,
            character=character.name,
        )
        yield Foul("no_such_power", message)
    elif player.removes >= character.removes:
        message = _("%(name)s can't remove another card. Undo to choose again.", name=name)
        yield Foul("no_such_power", message)


def _pile_fouls(state: State, use: Use, names: Names) -> Iterator[Foul]:
    character, victim = state.players[use.seat].character, state.players[use.source]
    stealing = isinstance(use, Steal)
    if use.source == use.seat and use.pile == HAND:
        message = _(
            "That is %(name)s's own hand. Choose another pile, or undo if a move was wrong.",
            name=names[use.seat],
        )
        yield Foul("own_hand", message)
    if stealing and use.pile not in character.reaches:
        if use.pile == HAND:
            message = _("%(character)s takes only from discards.", character=character.name)
        else:
            message = _("%(character)s takes only from hands.", character=character.name)
        yield Foul("wrong_pile", message, overrulable=True)
    shielded = use.pile == HAND and (stealing or state.rules.king_shield == "both")
    if shielded and victim.became == character.stopped_by:
        message = _(
            "%(name)s is a %(shielded)s, whose hand is safe from a %(character)s.",
            name=names[use.source],
            shielded=victim.character.name,
            character=character.name,
        )
        yield Foul("king_protected", message, overrulable=True)


def _card_fouls(state: State, use: Use, owner: str) -> Iterator[Foul]:
    character, blind = state.players[use.seat].character, state.rules.blind
    if use.card not in state.players[use.source].pile(use.pile):
        message = _(
            "There is no %(card)s in %(pile)s. If there really is, undo or fix the earlier entry.",
            card=card_words.named(use.card),
            pile=pile_of(owner, use.pile),
        )
        yield Foul("not_there", message, miss=blind, veiled=blind)
    if not blind and not _in_range(state, use):
        message = _(
            "%(character)s takes only cards of %(limit)s, not %(card)s.",
            character=character.name,
            limit=character.may_take.words,
            card=card_and_worth(state.rules, use.card),
        )
        yield Foul("out_of_range", message, overrulable=True)


def _in_range(state: State, use: Use) -> bool:
    limit = state.players[use.seat].character.may_take
    return isinstance(use, Remove) or limit.allows(state.rules.worth(use.card))
