"""The round as each device may see it."""

from collections.abc import Iterable

from referee.cards import FACE_VALUES, Printed, Rank
from referee.errors import Refusal
from referee.games.cards_were_dealt import telling
from referee.games.cards_were_dealt.characters import CHARACTERS, PILES, Character
from referee.games.cards_were_dealt.judging import course, powers
from referee.games.cards_were_dealt.moves import Use
from referee.games.cards_were_dealt.settings import Rules
from referee.games.cards_were_dealt.show import shapes
from referee.games.cards_were_dealt.show.warnings import warnings
from referee.games.cards_were_dealt.state import State, use_power
from referee.games.protocol import kind_of
from referee.games.rulings import SCORED, Names, Seats
from referee.i18n.messages import Text, Words, _, pgettext, sentences


def view(state: State, seats: Seats, names: Names) -> shapes.Round:
    outcome, legal = state.outcome, []
    if state.turn is not None and not state.veiled:
        legal = [_as_action(use) for use in powers.legal_uses(state, state.turn)]
    return {
        "picks": state.share,
        "stacks": stacks(state.rules, state.seats),
        "values": values(state.rules),
        "characters": {
            rank: character.name
            for rank, character in CHARACTERS.items()
            if state.rules.copies(rank)
        },
        "order": list(outcome.order),
        "waiting": list(outcome.waiting),
        "skipped": [
            {"seat": seat, "message": powers.why_skipped(state, seat, names[seat])}
            for seat in outcome.skipped
        ],
        "legal": legal,
        "warnings": list(warnings(state, names)),
        "by_totals": outcome.by_totals,
        "players": [
            _player(state, seat, shown=seat in seats or not state.veiled)
            for seat in range(state.seats)
        ],
    }


def _player(state: State, seat: int, *, shown: bool) -> shapes.InPlayer:
    player = state.players[seat]
    character = player.character if player.became else None
    public: shapes.InPlayer = {
        "character": player.became,
        "role": describe_character(state.rules, character) if character else None,
        "picked": len(player.picks),
        "finished": state.finished(seat),
        "takes_left": character.takes - player.takes if character else 0,
        "removes_left": character.removes - player.removes if character else 0,
        "hand": None,
        "discards": None,
        "score": _score(state, seat) if state.outcome.by_totals else None,
    }
    return {**public, **secrets(state, seat)} if shown else public


def secrets(state: State, seat: int) -> shapes.Secrets:
    player = state.players[seat]
    hand, discards = _in_order(player.hand), _in_order(player.discards)
    return {"hand": hand, "discards": discards, "score": _score(state, seat)}


def _score(state: State, seat: int) -> int:
    return state.outcome.scores[seat] if state.phase == SCORED else course.score(state, seat)


def describe_character(rules: Rules, character: Character) -> shapes.Character:
    power = character.power
    if character.stopped_by and rules.king_shield == "both":
        power = sentences(power, _("A King Pin is safe from both."))
    return {
        "name": character.name,
        "keeps": character.keeps.words,
        "keepable": [rank for rank in FACE_VALUES if character.keeps.allows(rules.worth(rank))],
        "power": power,
        "takes": character.takes,
        "reaches": list(character.reaches),
    }


def values(rules: Rules) -> dict[Rank, int]:
    return {rank: rules.worth(rank) for rank in FACE_VALUES}


def stacks(rules: Rules, players: int) -> dict[str, shapes.Stack]:
    return {
        name: {"cards": size, "each": size // players, "over": size % players}
        for name, size in zip(("characters", "numbers"), rules.stacks, strict=True)
    }


def steals(state: State, names: Names) -> shapes.Steals:
    """Each legal use, best first: by how far it leaves the seat ahead of its nearest rival."""
    if state.rules.blind:
        raise Refusal("forbidden", _("Steals are blind at this table, so none is previewed."))
    seat = state.turn
    if seat is None:
        return {"steals": []}
    options: list[shapes.Suggestion] = []
    for use in powers.legal_uses(state, seat):
        after = use_power(state, use)
        scores = [course.score(after, other) for other in range(state.seats)]
        lead, message = course.lead(after, seat), telling.suggest(use, names)
        options.append(
            {"action": _as_action(use), "scores": scores, "lead": lead, "message": message}
        )
    return {"steals": sorted(options, key=lambda option: -option["lead"])}


def receipt(state: State, seat: int) -> Words:
    if state.outcome.by_totals:
        return _("Total only")
    points = state.outcome.receipts[seat]
    parts = {"drafted": points.drafted, "taken": points.taken, "lost": points.lost}
    if state.rules.character_scores:
        return _(
            "%(drafted)s drafted + %(taken)s taken − %(lost)s lost + %(character)s character",
            character=points.character,
            **parts,
        )
    return _("%(drafted)s drafted + %(taken)s taken − %(lost)s lost", **parts)


def summary(state: State, seats: Seats | None, names: Names) -> dict[Words, Text]:
    facts: dict[Words, Text] = {}
    for seat, (name, player) in enumerate(zip(names, state.players, strict=True)):
        character = player.character.name if player.became else pgettext("character", "none")
        facts[_("%(name)s's character", name=name)] = character
        shown = seats is None or seat in seats
        if shown:
            for pile in PILES:
                cards = " ".join(str(Printed(card)) for card in _in_order(player.pile(pile)))
                facts[telling.pile_of(name, pile)] = cards or telling.EMPTY
        if shown or state.outcome.by_totals:
            facts[_("%(name)s's score", name=name)] = str(_score(state, seat))
    return facts


def _as_action(use: Use) -> shapes.Use:
    return {
        "type": kind_of(use),
        "seat": use.seat,
        "from": use.source,
        "pile": use.pile,
        "card": use.card,
    }


def _in_order(cards: Iterable[Rank]) -> list[Rank]:
    return sorted(cards, key=FACE_VALUES.__getitem__)
