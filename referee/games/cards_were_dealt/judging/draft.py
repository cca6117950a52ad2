"""The rules of the draft: characters and picks. No ruling here reads another seat's picks."""

from collections.abc import Iterator, Sequence

from referee import bounds
from referee.cards import Rank, card_words
from referee.games.cards_were_dealt.characters import CHARACTERS, DISCARDS, HAND
from referee.games.cards_were_dealt.moves import Become, Done, Facts, Pick
from referee.games.cards_were_dealt.state import State
from referee.games.cards_were_dealt.telling import card_and_worth
from referee.games.rulings import Foul, Names, Ruling, too_many_copies
from referee.i18n.messages import _


def judge(state: State, action: Become | Pick | Done, names: Names) -> Ruling[Facts]:
    name, player = names[action.seat], state.players[action.seat]
    if isinstance(action, Become):
        return Ruling(Facts(action, share=state.share), list(_character_fouls(state, action, name)))
    if not player.became:
        return Ruling(Facts(action), [no_character(name)])
    if isinstance(action, Pick):
        return _judge_pick(state, action, name)
    if state.share and len(player.picks) < state.share:
        message = _(
            "%(name)s has made %(made)s of %(share)s picks. Are some still to go in?",
            name=name,
            made=len(player.picks),
            share=state.share,
        )
        return Ruling(Facts(action), [Foul("wrong_count", message, overrulable=True)])
    return Ruling(Facts(action))


def may_keep(state: State, seat: int, card: Rank) -> bool:
    return state.pile_for(state.players[seat].became, card) == HAND


def no_character(name: str) -> Foul:
    message = _("%(name)s has no character yet. Enter the character card first.", name=name)
    return Foul("no_character", message)


def _character_fouls(state: State, action: Become, name: str) -> Iterator[Foul]:
    player = state.players[action.seat]
    if player.became:
        message = _(
            "%(name)s is already %(character)s. Undo or fix that entry to change it.",
            name=name,
            character=player.character.name,
        )
        yield Foul("already_set", message)
    elif action.card not in CHARACTERS:
        message = _(
            "A character is an ace, jack, queen, king or joker, not %(card)s. Enter it again.",
            card=card_words.one(action.card),
        )
        yield Foul("not_a_character", message)
    else:
        yield from _extra_copies(state, action.seat, [action.card])


def _judge_pick(state: State, pick: Pick, name: str) -> Ruling[Facts]:
    if pick.pile:
        kept = (pick.pile == HAND,) * len(pick.cards)
    else:
        kept = tuple(may_keep(state, pick.seat, card) for card in pick.cards)
    fouls = [
        *_too_many_picks(state, pick, name),
        *_extra_copies(state, pick.seat, pick.cards),
        *_wrong_pile(state, pick),
    ]
    return Ruling(Facts(pick, kept=kept), fouls)


def _too_many_picks(state: State, pick: Pick, name: str) -> Iterator[Foul]:
    player = state.players[pick.seat]
    total = len(player.picks) + len(pick.cards)
    possible = total <= bounds.CARDS_IN_ACTION
    if player.done:
        message = _("%(name)s has already finished picking.", name=name)
        yield Foul("too_many_picks", message, overrulable=possible)
    elif not possible or (state.share and total > state.share):
        message = _(
            "That makes %(total)s picks for %(name)s, and there are only %(most)s to make.",
            total=total,
            name=name,
            most=state.share or sum(state.rules.stacks),
        )
        yield Foul("too_many_picks", message, overrulable=possible)


def _wrong_pile(state: State, pick: Pick) -> Iterator[Foul]:
    character = state.players[pick.seat].character
    keepable = [card for card in pick.cards if may_keep(state, pick.seat, card)]
    others = [card for card in pick.cards if card not in keepable]
    if pick.pile == HAND and others:
        message = _(
            "%(character)s keeps %(limit)s, so %(card)s goes to the discards.",
            character=character.name,
            limit=character.keeps.words,
            card=card_and_worth(state.rules, others[0]),
        )
        yield Foul("not_allowed", message, overrulable=True)
    if pick.pile == DISCARDS and keepable:
        message = _(
            "%(character)s keeps %(limit)s, so %(card)s belongs in the hand.",
            character=character.name,
            limit=character.keeps.words,
            card=card_and_worth(state.rules, keepable[0]),
        )
        yield Foul("could_keep", message, overrulable=True)


def _extra_copies(state: State, seat: int, entered: Sequence[Rank]) -> Iterator[Foul]:
    characters = [player.became for player in state.players]
    own_picks = [pick.card for pick in state.players[seat].picks]
    return too_many_copies(entered, [*characters, *own_picks], state.rules.copies)
