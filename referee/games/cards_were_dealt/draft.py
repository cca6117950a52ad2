"""The draft: characters and picks. No ruling here reads another seat's picks."""

from collections.abc import Iterator, Sequence

from referee import bounds
from referee.cards import Rank, rank_name, with_article
from referee.games.cards_were_dealt.characters import DISCARDS, HAND, ROLES
from referee.games.cards_were_dealt.moves import Character, Done, Facts, Pick, Set
from referee.games.cards_were_dealt.state import Picked, State
from referee.games.rulings import Foul, Names, Ruling, too_many_copies


def judge(state: State, action: Character | Pick | Done | Set, names: Names) -> Ruling[Facts]:
    name, player = names[action.seat], state.players[action.seat]
    if isinstance(action, Character):
        return Ruling(Facts(action), list(_character_fouls(state, action, name)))
    if not player.character:
        message = f"{name} has no character yet. Enter the character card first."
        return Ruling(Facts(action), [Foul("no_character", message)])
    if isinstance(action, Pick):
        allowed = [player.role.keeps.allows(state.rules.worth(card)) for card in action.cards]
        kept = [action.pile == HAND] * len(allowed) if action.pile else allowed
        return Ruling(Facts(action, tuple(kept)), list(_pick_fouls(state, action, allowed, name)))
    if isinstance(action, Done) and state.share and len(player.picks) < state.share:
        message = f"{name} has made {len(player.picks)} of {state.share} picks. Some are missing."
        return Ruling(Facts(action), [Foul("wrong_count", message, overrulable=True)])
    return Ruling(Facts(action))


def pick(state: State, action: Pick, kept: Sequence[bool]) -> State:
    player = state.players[action.seat]
    picks = tuple(map(Picked, action.cards, kept))
    return state.change(
        action.seat,
        picks=player.picks + picks,
        hand=player.hand + tuple(card for card, keep in picks if keep),
        discards=player.discards + tuple(card for card, keep in picks if not keep),
    )


def set_pile(state: State, real: Set) -> State:
    state = state.change(real.seat, **{real.pile: real.cards})
    if state.phase != "draft":
        return state
    player = state.players[real.seat]
    picks = [Picked(card, pile == HAND) for pile in (HAND, DISCARDS) for card in player.pile(pile)]
    return state.change(real.seat, picks=tuple(picks), in_order=False)


def _character_fouls(state: State, action: Character, name: str) -> Iterator[Foul]:
    player = state.players[action.seat]
    if player.character:
        message = f"{name} is already {player.role.name}. Undo or fix that entry to change it."
        yield Foul("already_set", message)
    elif action.card not in ROLES:
        card = with_article(rank_name(action.card))
        message = f"A character is an ace, jack, queen, king or joker, not {card}. Enter it again."
        yield Foul("not_a_character", message)
    else:
        yield from _copies(state, action.seat, [action.card])


def _pick_fouls(state: State, action: Pick, allowed: Sequence[bool], name: str) -> Iterator[Foul]:
    player = state.players[action.seat]
    total = len(player.picks) + len(action.cards)
    possible = total <= bounds.CARDS_IN_ACTION
    if player.done:
        yield Foul("too_many_picks", f"{name} has already finished picking.", possible)
    elif not possible or (state.share and total > state.share):
        most = state.share or sum(state.rules.stacks)
        message = f"That makes {total} picks for {name}, and there are only {most} to make."
        yield Foul("too_many_picks", message, possible)
    yield from _copies(state, action.seat, action.cards)
    limit = f"{player.role.name} keeps {player.role.keeps.words}"
    if action.pile == HAND and not all(allowed):
        card = worth_in_words(state, action.cards[allowed.index(False)])
        yield Foul("not_allowed", f"{limit}, so {card} goes to the discards.", overrulable=True)
    if action.pile == DISCARDS and any(allowed):
        card = worth_in_words(state, action.cards[allowed.index(True)])
        yield Foul("could_keep", f"{limit}, so {card} belongs in the hand.", overrulable=True)


def _copies(state: State, seat: int, entered: Sequence[Rank]) -> Iterator[Foul]:
    characters = [player.character for player in state.players]
    seen = [*characters, *(card for card, _ in state.players[seat].picks), *entered]
    for card in entered:
        if seen.count(card) > (copies := state.rules.copies(card)):
            yield too_many_copies(rank_name(card), seen.count(card), copies)
            return


def worth_in_words(state: State, card: Rank) -> str:
    """The 7; the queen (worth 12)."""
    worth = state.rules.worth(card)
    return f"the {card}" if card == str(worth) else f"the {rank_name(card)} (worth {worth})"
