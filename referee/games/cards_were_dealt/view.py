"""The round as each device may see it, and its moves in words."""

from collections.abc import Iterable

from referee.cards import FACE_VALUES, Rank, rank_name, with_article
from referee.games.cards_were_dealt import audit, powers
from referee.games.cards_were_dealt.characters import PILES, ROLES, Role
from referee.games.cards_were_dealt.moves import (
    Character,
    Done,
    Facts,
    Pass,
    Pick,
    Remove,
    Set,
    Steal,
    Turn,
)
from referee.games.cards_were_dealt.settings import Rules
from referee.games.cards_were_dealt.state import State
from referee.games.protocol import Json, Seats, kind_of
from referee.games.rulings import Names, Result, Told
from referee.wording import counted, listed


def view(state: State, seats: Seats, names: Names) -> Json:
    lit = state.turn is not None and not state.veiled
    return {
        "picks": state.share,
        "stacks": stacks(state.rules, len(names)),
        "values": values(state.rules),
        "characters": {r: role.name for r, role in ROLES.items() if state.rules.copies(r)},
        "order": list(state.order),
        "waiting": list(state.waiting),
        "skipped": [
            {"seat": seat, "message": powers.why_skipped(state, seat, names)}
            for seat in state.skipped
        ],
        "legal": [_use(use) for use in powers.legal_uses(state, state.waiting[0])] if lit else [],
        "warnings": audit.warnings(state, names),
        "players": [
            _player(state, seat, seat in seats or not state.veiled) for seat in range(len(names))
        ],
    }


def _player(state: State, seat: int, shown: bool) -> Json:
    player = state.players[seat]
    role = player.role if player.character else None
    return {
        "character": player.character,
        "role": role and describe_role(state.rules, role),
        "picked": len(player.picks),
        "finished": state.finished(seat),
        "takes_left": role.takes - player.takes if role else 0,
        "removes_left": role.removes - player.removes if role else 0,
        "hand": _in_order(player.hand) if shown else None,
        "discards": _in_order(player.discards) if shown else None,
        "score": state.score(seat) if shown else None,
    }


def describe_role(rules: Rules, role: Role) -> Json:
    shielded = role.stopped_by and rules.king_shield == "both"
    return {
        "name": role.name,
        "keeps": role.keeps.words,
        "keepable": [rank for rank in FACE_VALUES if role.keeps.allows(rules.worth(rank))],
        "power": role.power + (" A King Pin is safe from both." if shielded else ""),
        "takes": role.takes,
        "reaches": list(role.reaches),
    }


def values(rules: Rules) -> dict[Rank, int]:
    return {rank: rules.worth(rank) for rank in FACE_VALUES}


def stacks(rules: Rules, players: int) -> Json:
    return {
        name: {"cards": size, "each": size // players, "over": size % players}
        for name, size in zip(("characters", "numbers"), rules.stacks, strict=True)
    }


def _use(use: Steal | Remove) -> Json:
    return {
        "type": kind_of(use),
        "seat": use.seat,
        "from": use.source,
        "pile": use.pile,
        "card": use.card,
    }


def outlook(state: State, names: Names) -> list[Json]:
    """Each legal use, best first: by how far it leaves the seat ahead of its nearest rival."""
    seat, options = state.waiting[0], []
    for use in powers.legal_uses(state, seat):
        after = powers.move_card(state, use)
        scores = [after.score(other) for other in range(len(names))]
        lead = scores[seat] - max(scores[:seat] + scores[seat + 1 :])
        what = f"{kind_of(use).replace('steal', 'take').title()} {_card_from(use, names)}"
        options.append({"action": _use(use), "scores": scores, "lead": lead, "message": what})
    return sorted(options, key=lambda option: -option["lead"])


def results(state: State) -> list[Result]:
    scores = [state.score(seat) for seat in range(len(state.players))]
    found = []
    for seat, player in enumerate(state.players):
        own_card = state.character_points(seat)
        drafted = scores[seat] - player.taken + player.lost - own_card
        receipt = f"{drafted} drafted + {player.taken} taken − {player.lost} lost"
        receipt += f" + {own_card} character" if state.rules.character_scores else ""
        found.append(Result(scores[seat], scores[seat] == max(scores), receipt, player.role.name))
    return found


def summary(state: State, seats: Seats | None, names: Names) -> dict[str, str]:
    facts = {}
    for seat, (name, player) in enumerate(zip(names, state.players, strict=True)):
        facts[f"{name}'s character"] = player.role.name if player.character else "none"
        if seats is None or seat in seats:
            for pile in PILES:
                facts[f"{name}'s {pile}"] = " ".join(_in_order(player.pile(pile))) or "empty"
            facts[f"{name}'s score"] = str(state.score(seat))
    return facts


def tell(facts: Facts, names: Names, *, openly: bool) -> Told:
    action = facts.action
    name = names[action.seat]
    match action:
        case Character():
            return Told(f"{name} became {ROLES[action.card].name}", f"{name}'s character")
        case Pick():
            what = (
                _picked(action, facts) if openly else f"picked {counted(len(facts.kept), 'card')}"
            )
            return Told(f"{name} {what}", f"{name}'s pick")
        case Done():
            return Told(f"{name} finished picking", f"{name}'s finish")
        case Pass():
            return Told(f"{name} passed", f"{name}'s pass")
        case Turn():
            return Told(f"Matched to the real table: it is {name}'s turn", "the mend")
        case Set():
            cards = f" ({_named(action.cards) or 'empty'})" if openly else ""
            return Told(f"Matched to the real table: {name}'s {action.pile}{cards}", "the mend")
    stealing = isinstance(action, Steal)
    if not openly:
        verb = "pulled" if stealing else "removed"
        what = f"{verb} a card from {names[action.source]}'s {action.pile}"
    elif facts.returned:
        what = f"pulled {_card_from(action, names)}, and it went back"
    else:
        what = f"{'took' if stealing else 'removed'} {_card_from(action, names)}"
    return Told(f"{name} {what}", f"{name}'s {'steal' if stealing else 'removal'}")


def tell_miss(facts: Facts, names: Names) -> Told:
    use = facts.action
    assert isinstance(use, Steal | Remove)
    name, place = names[use.seat], f"{names[use.source]}'s {use.pile}"
    return Told(f"{name} named a card that isn't in {place}", f"{name}'s miss")


def _picked(pick: Pick, facts: Facts) -> str:
    sorted_cards = list(zip(pick.cards, facts.kept, strict=True))
    kept = _named(card for card, keep in sorted_cards if keep)
    discarded = _named(card for card, keep in sorted_cards if not keep)
    return "; ".join(
        filter(None, [kept and f"kept {kept}", discarded and f"discarded {discarded}"])
    )


def _card_from(use: Steal | Remove, names: Names) -> str:
    return f"{with_article(rank_name(use.card))} from {names[use.source]}'s {use.pile}"


def _named(cards: Iterable[Rank]) -> str:
    return listed(map(rank_name, cards))


def _in_order(cards: Iterable[Rank]) -> list[Rank]:
    return sorted(cards, key=FACE_VALUES.__getitem__)
