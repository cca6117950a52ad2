"""The reveal, and the powers used at the end of a round."""

from collections.abc import Iterator

from referee.cards import FACE_VALUES, rank_name
from referee.games.cards_were_dealt.characters import ANY, HAND, PILES, ROLES
from referee.games.cards_were_dealt.draft import worth_in_words
from referee.games.cards_were_dealt.moves import Facts, Pass, Remove, Steal, Turn
from referee.games.cards_were_dealt.state import State
from referee.games.protocol import SCORED
from referee.games.rulings import Foul, Names, Ruling, from_dealers_left, out_of_turn

Use = Steal | Remove


def power_order(state: State) -> tuple[int, ...]:
    seats = from_dealers_left(state.dealer, len(state.players))
    if state.rules.power_order == "characters":
        seats.sort(key=lambda seat: list(ROLES.values()).index(state.players[seat].role))
    elif state.rules.power_order == "lowest_first":
        seats.sort(key=state.score)
    return tuple(seats)


def judge(state: State, action: Use | Pass, names: Names) -> Ruling[Facts]:
    seat, turn = action.seat, state.waiting[0]
    fouls = []
    if seat not in state.waiting:
        message = f"{names[seat]}'s turn has ended; it's {names[turn]}'s. Undo to go back."
        fouls.append(Foul("not_your_turn", message))
    elif seat != turn:
        fouls.append(out_of_turn(names[turn], names[seat]))
    if isinstance(action, Pass):
        return Ruling(Facts(action), fouls)
    returned = state.rules.blind and not _in_range(state, action)
    return Ruling(Facts(action, returned=returned), [*fouls, *use_fouls(state, action, names)])


def judge_turn(state: State, action: Turn, names: Names) -> Ruling[Facts]:
    """Handing the turn to a seat with nothing to do would be accepted and change nothing."""
    seat = action.seat
    if any(legal_uses(state, seat)):
        return Ruling(Facts(action))
    if state.players[seat].spent:
        message = f"{names[seat]}'s power is used up. Undo to choose again."
    else:
        message = f"{why_skipped(state, seat, names)} If a pile is wrong, mend that first."
    return Ruling(Facts(action), [Foul("no_such_power", message)])


def why_skipped(state: State, seat: int, names: Names) -> str:
    role = state.players[seat].role
    if state.rules.blind or role.may_take is ANY:
        why = f"every pile that {role.name} can reach was empty"
    else:
        why = f"no pile that {role.name} can reach had a card of {role.may_take.words}"
    return f"{names[seat]}'s turn ended: {why}."


def use_fouls(state: State, use: Use, names: Names) -> Iterator[Foul]:
    """Everything wrong with a use of a power, whoever's turn it is."""
    player, victim = state.players[use.seat], state.players[use.source]
    role, name, owner = player.role, names[use.seat], names[use.source]
    stealing, blind = isinstance(use, Steal), state.rules.blind
    allowed, spent = (role.takes, player.takes) if stealing else (role.removes, player.removes)
    if not allowed:
        message = (
            f"Only a Queen Boss can remove a card, and {name} is {role.name}. "
            "If that's wrong, undo or fix the earlier entry."
        )
        yield Foul("no_such_power", message)
    elif spent >= allowed:
        verb = "take" if stealing else "remove"
        yield Foul("no_such_power", f"{name} can't {verb} another card. Undo to choose again.")
    if use.source == use.seat and use.pile == HAND:
        message = f"That is {name}'s own hand. Choose another pile, or undo if a move was wrong."
        yield Foul("own_hand", message)
    if stealing and use.pile not in role.reaches:
        reach = "hands" if HAND in role.reaches else "discards"
        yield Foul("wrong_pile", f"{role.name} takes only from {reach}.", overrulable=True)
    shielded = use.pile == HAND and (stealing or state.rules.king_shield == "both")
    if shielded and victim.character == role.stopped_by:
        message = f"{owner} is a {victim.role.name}, whose hand is safe from a {role.name}."
        yield Foul("king_protected", message, overrulable=True)
    if use.card not in victim.pile(use.pile):
        message = (
            f"There is no {rank_name(use.card)} in {owner}'s {use.pile}. "
            "If there really is, undo or fix the earlier entry."
        )
        yield Foul("not_there", message, miss=blind, veiled=blind)
    if not blind and not _in_range(state, use):
        card = worth_in_words(state, use.card)
        message = f"{role.name} takes only cards of {role.may_take.words}, not {card}."
        yield Foul("out_of_range", message, overrulable=True)


def legal_uses(state: State, seat: int) -> Iterator[Use]:
    """Under blind steals a card out of range is a legal pull, so only emptiness shows."""
    nameless = [""] * len(state.players)
    for source, victim in enumerate(state.players):
        uses: list[Use] = [
            Steal(seat, source, pile, card)
            for pile in PILES
            for card in sorted(set(victim.pile(pile)), key=FACE_VALUES.__getitem__)
        ]
        uses += [Remove(seat, source, use.card) for use in uses if use.pile == HAND]
        yield from (use for use in uses if not any(use_fouls(state, use, nameless)))


def move_card(state: State, use: Use, *, returned: bool = False) -> State:
    player, victim = state.players[use.seat], state.players[use.source]
    if isinstance(use, Steal):
        state = state.change(use.seat, takes=player.takes + 1)
    else:
        state = state.change(use.seat, removes=player.removes + 1)
    pile = list(victim.pile(use.pile))
    if returned or use.card not in pile:
        return state
    pile.remove(use.card)
    worth = state.rules.worth(use.card)
    lost = victim.lost + (worth if use.pile == HAND else 0)
    state = state.change(use.source, lost=lost, **{use.pile: tuple(pile)})
    if isinstance(use, Remove):
        return state.change(use.source, discards=(*victim.discards, use.card))
    return state.change(use.seat, hand=(*player.hand, use.card), taken=player.taken + worth)


def give_turn(state: State, seat: int) -> State:
    return state._replace(
        phase="powers",
        waiting=(seat, *(other for other in state.waiting if other != seat)),
        skipped=tuple(other for other in state.skipped if other != seat),
    )


def advance(state: State) -> State:
    """Reveal once all have finished; then end each turn that has nothing left to do."""
    if state.phase == "draft":
        if not all(map(state.finished, range(len(state.players)))):
            return state
        order = power_order(state)
        state = state._replace(phase="powers", order=order, waiting=order)
    while state.waiting and not any(legal_uses(state, seat := state.waiting[0])):
        unspent = not state.players[seat].spent
        state = state._replace(waiting=state.waiting[1:], skipped=state.skipped + (seat,) * unspent)
    return state if state.waiting else state._replace(phase=SCORED)


def _in_range(state: State, use: Use) -> bool:
    limit = state.players[use.seat].role.may_take
    return isinstance(use, Remove) or limit.allows(state.rules.worth(use.card))
