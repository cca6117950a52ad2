"""Zero Out's house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from referee.cards import CARDS, FACE_VALUES, RANKS, Card, colour_of, rank_of
from referee.errors import Refusal
from referee.games.protocol import Preset
from referee.games.settings import Choice, Number, Ranks, Switch, Values

SEATS_PER_DECK = 4


@dataclass(frozen=True)
class Rules:
    version: Annotated[
        str,
        Choice(
            "Version",
            "With hands face up, everyone can help, and the referee follows every card.",
            {"regular": "Regular", "face_up": "Face up"},
        ),
    ] = "regular"
    hand_size: Annotated[int, Number("Cards dealt", "How many each player starts with.", 3, 10)] = 5
    ranks: Annotated[
        tuple[str, ...], Ranks("Ranks in the deck", "Take out the high cards for easier sums.")
    ] = RANKS
    values: Annotated[
        Mapping[str, int], Values("Card values", "What each rank is worth.", RANKS, 1, 100)
    ] = field(default_factory=dict, hash=False)
    decks: Annotated[int, Number("Decks", "Two decks seat up to eight players.", 1, 2)] = 1
    positive: Annotated[
        str,
        Choice(
            "Positive colour", "The other colour is negative.", {"black": "Black", "red": "Red"}
        ),
    ] = "black"
    target: Annotated[
        str,
        Choice(
            "Target",
            "What a discard has to add up to.",
            {"top": "The top card", "opposite": "Its opposite", "zero": "Always zero"},
        ),
    ] = "top"
    min_cards: Annotated[
        int, Number("Fewest cards in a discard", "Going out with fewer is always allowed.", 1, 3)
    ] = 1
    subtract: Annotated[
        bool, Switch("Subtraction", "Any card after the first may be subtracted.")
    ] = False
    announce: Annotated[
        bool, Switch("Announce the total", "The player enters the total before it is shown.")
    ] = False
    wrong_sum: Annotated[
        str,
        Choice(
            "After a wrong sum",
            "What a miss costs.",
            {"retry": "Try again", "draw": "Draw a card"},
        ),
    ] = "retry"
    empty_deck: Annotated[
        str,
        Choice(
            "When the draw pile is empty",
            "If the game ends there, the fewest cards win.",
            {"reshuffle": "Reshuffle", "end": "End the game"},
        ),
    ] = "reshuffle"
    hints: Annotated[bool, Switch("Hints", "A stuck player can ask, one step at a time.")] = True
    minutes: Annotated[
        int | None,
        Number("Minutes on the clock", "It says when to call time.", 1, 240, unset="No clock"),
    ] = None

    @property
    def face_up(self) -> bool:
        return self.version == "face_up"

    @property
    def deck_size(self) -> int:
        return 4 * len(self.ranks) * self.decks

    @cached_property
    def worth(self) -> dict[Card, int]:
        """The signed value of every card."""
        values = {**FACE_VALUES, **self.values}
        return {
            card: values[rank_of(card)] * (1 if colour_of(card) == self.positive else -1)
            for card in CARDS
        }

    def copies(self, card: Card) -> int:
        return 2 * self.decks if rank_of(card) in self.ranks else 0

    def deck(self) -> list[Card]:
        return [card for card in CARDS for _ in range(self.copies(card))]

    def target_for(self, top: Card) -> int:
        return self.worth[top] * {"top": 1, "opposite": -1, "zero": 0}[self.target]


PRESETS = (
    Preset("Classic", {}),
    Preset("Face up", {"version": "face_up"}),
    Preset("Beginner: A–10", {"ranks": list(RANKS[:10])}),
    Preset("Make Zero", {"target": "opposite"}),
    Preset("Subtraction", {"subtract": True}),
    Preset("Say It First", {"announce": True, "wrong_sum": "draw", "hints": False}),
)


def check(rules: Rules, players: int) -> None:
    most = SEATS_PER_DECK * rules.decks
    if not 2 <= players <= most:
        more = " Two decks seat up to eight." if players > most == SEATS_PER_DECK else ""
        raise Refusal("bad_rules", f"Zero Out needs 2 to {most} players, not {players}.{more}")
    dealt = rules.hand_size * players + 1
    if dealt >= rules.deck_size:
        raise Refusal(
            "bad_rules",
            f"The deal takes {dealt} cards and this deck has {rules.deck_size}, which leaves no "
            "draw pile. Deal fewer cards, or add ranks or a deck.",
        )
