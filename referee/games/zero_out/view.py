"""Zero Out as devices see it, and its moves in words. Nothing in this game is secret."""

from collections.abc import Sequence

from referee.cards import CARDS, Card, card_name, with_article
from referee.games.protocol import Json
from referee.games.rulings import Names, Told
from referee.games.zero_out.moves import Deal, Discard, Draw, Drawing, End, Facts, Lap, Set
from referee.games.zero_out.state import State
from referee.games.zero_out.working import equation, working
from referee.wording import counted, listed, signed


def view(state: State) -> Json:
    dealt, hands = bool(state.pile), state.hands
    return {
        "top": state.pile[-1] if dealt else None,
        "target": state.target if dealt else None,
        "draw_pile": state.draw_pile if dealt else None,
        "must_draw": state.must_draw,
        "warnings": [],
        "players": [
            {"cards": count, "hand": _in_order(hands[seat]) if hands else None}
            for seat, count in enumerate(state.counts)
        ],
    }


def summary(state: State, names: Names) -> dict[str, str]:
    if not state.pile:
        return {"Top card": "not dealt"}
    facts = {"Top card": card_name(state.pile[-1]), "Draw pile": counted(state.draw_pile, "card")}
    for seat, name in enumerate(names):
        hand = _named(_in_order(state.hands[seat])) if state.hands else ""
        facts[f"{name}'s hand"] = hand or counted(state.counts[seat], "card")
    return facts


def tell(facts: Facts, names: Names) -> Told:
    action = facts.action
    match action:
        case Deal():
            top = with_article(card_name(action.top))
            return Told(f"The cards were dealt, with {top} on top", "the deal")
        case End():
            return Told(f"Time was called{_winners(facts, names)}", "time's up")
        case Lap():
            return Told(f"Everyone drew once more{_cards(facts.drawings)}", "the extra lap")
        case Set():
            mended = _set(action, names) + _winners(facts, names)
            return Told(f"Matched to the real table: {mended}", "the mend")
        case Draw():
            *forgotten, drawing = facts.drawings
            name = names[action.seat]
            sentence = _forgotten(forgotten, names) + _drew(drawing, name) + _winners(facts, names)
            return Told(sentence, f"{name}'s draw")
    name = names[action.seat]
    out = f". {name} is out and wins" if facts.winners else ""
    sentence = f"{_forgotten(facts.drawings, names)}{name} discarded {_sum(action, facts)}{out}"
    return Told(sentence, f"{name}'s discard", _working(action, facts))


def tell_miss(facts: Facts, names: Names) -> Told:
    discard, added = facts.action, facts.sum
    assert isinstance(discard, Discard) and added
    name = names[discard.seat]
    if discard.said is not None and discard.said != added.total:
        slip = f"said {signed(discard.said)} for {_sum(discard, facts)}"
    else:
        slip = f"tried {_sum(discard, facts)} for a target of {signed(added.target)}"
    shown = _working(discard, facts) | {"larger": 0}
    return Told(f"A miss: {name} {slip}", f"{name}'s miss", shown)


def _working(discard: Discard, facts: Facts) -> Json:
    assert facts.sum
    extras = {"seat": discard.seat, "said": discard.said, "larger": facts.larger}
    return working(discard.cards, facts.sum) | extras


def _sum(discard: Discard, facts: Facts) -> str:
    assert facts.sum
    if len(discard.cards) == 1:
        return with_article(card_name(discard.cards[0]))
    return equation(facts.sum)


def _drew(drawing: Drawing, name: str) -> str:
    if drawing.empty:
        return f"{name} found no card to draw"
    card = with_article(card_name(drawing.card)) if drawing.card else "a card"
    return f"{'The discards were reshuffled, and ' * bool(drawing.reshuffled)}{name} drew {card}"


def _forgotten(drawings: Sequence[Drawing], names: Names) -> str:
    takers = listed(names[drawing.seat] for drawing in drawings if not drawing.empty)
    return f"{takers} drew{_cards(drawings)}. " if takers else ""


def _cards(drawings: Sequence[Drawing]) -> str:
    cards = _named([drawing.card for drawing in drawings if drawing.card])
    return f" ({cards})" if cards else ""


def _winners(facts: Facts, names: Names) -> str:
    if not facts.winners:
        return ""
    verb = "wins" if len(facts.winners) == 1 else "win"
    return f". {listed(names[seat] for seat in facts.winners)} {verb} with the fewest cards"


def _set(real: Set, names: Names) -> str:
    parts = []
    if real.seat is not None:
        hand = _named(real.hand or ()) or counted(real.count or 0, "card")
        parts.append(f"{names[real.seat]} holds {hand}")
    if real.top:
        parts.append(f"the top card is {with_article(card_name(real.top))}")
    if real.draw_pile is not None:
        parts.append(f"the draw pile has {counted(real.draw_pile, 'card')}")
    if real.turn is not None:
        parts.append(f"it is {names[real.turn]}'s turn")
    return "; ".join(parts)


def _in_order(cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=CARDS.index)


def _named(cards: Sequence[Card]) -> str:
    return listed(map(card_name, cards))
