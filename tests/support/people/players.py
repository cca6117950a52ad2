"""Playing a recorded game's moves by tapping."""

import json
from pathlib import Path

from referee.cards import card_name
from tests.support.api import NAMES


def recorded(name):
    """The table, its accepted actions, and the totals at the end."""
    game = json.loads((Path(__file__).parents[2] / "data" / "games" / f"{name}.json").read_text())
    accepted = [step for step in game["steps"] if "view" in step]
    totals = [player["total"] for player in accepted[-1]["view"]["players"]]
    return game["table"], [step["action"] for step in accepted], totals


def tap_in(phone, action):
    """Enter one action, and return the most taps that it is allowed."""
    kind = action["type"]
    if kind == "deal":
        cards = [card for hand in action.get("hands", []) for card in hand]
        phone.key(*cards, action["top"])
        if cards:
            phone.tap("Deal")
        return len(cards) + 1 + bool(cards)
    if kind == "discard":
        phone.key(*action["cards"])
        phone.tap("Discard")
        return len(action["cards"]) + 1
    if kind == "draw":
        ran_out = phone.has('#board[data-draw-pile="0"]')
        phone.tap("Draw")
        if ran_out:  # no recorded game runs out twice
            phone.tap("Shuffle and play on")
        if "card" in action:
            phone.sees("Which card did")
            phone.key(action["card"])
        return 1 + ran_out + ("card" in action)
    if kind in ("character", "pick"):
        cards = action.get("cards") or [action["card"]]
        phone.key(*cards)
        return len(cards)
    if kind == "pass":
        phone.tap("Pass")
        return 1
    if kind == "remove":
        phone.choose_if_offered("Remove a card")
    pile = f"{NAMES[action['from']]}'s {action.get('pile', 'hand')}"
    verb = "Take" if kind == "steal" else "Remove"
    phone.tap_in_group(pile, f"{verb} {card_name(action['card'])} ")
    return 1


def play_for_ben(phone, table, actions):
    """The phone taps in the deal and Ben's moves, and follows as the host sends the others'."""
    version = table.view()["version"]
    for action in actions:
        if action.get("seat", 1) == 1:
            tap_in(phone, action)
            version += entries_of(action)
        else:
            version = table.post("/actions", action).json["version"]
        phone.reaches(version)


def entries_of(action):
    """Picks are tapped in one at a time, and each is an entry."""
    return len(action["cards"]) if action["type"] == "pick" else 1
