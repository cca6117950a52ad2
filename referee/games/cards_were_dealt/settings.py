"""The house rules of The Cards We're Dealt."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from referee.cards import FACE_VALUES, JOKER, Rank
from referee.errors import Refusal
from referee.games.protocol import Preset
from referee.games.settings import Choice, Number, Switch, Values

MOST_PLAYERS = 5
CHARACTER_CARDS, NUMBER_CARDS = 16, 36


@dataclass(frozen=True)
class Rules:
    jokers: Annotated[
        int | None,
        Number("Jokers", "A Joker is the Joke of Society.", 0, 2, unset="One with five players"),
    ] = None
    values: Annotated[
        Mapping[str, int],
        Values(
            "Character values",
            "What each character card scores. Limits go by these values too.",
            ("A", "J", "Q", "K", JOKER),
            0,
            100,
        ),
    ] = field(default_factory=dict, hash=False)
    power_order: Annotated[
        str,
        Choice(
            "Order of powers",
            "Whoever goes late can take back what was taken.",
            {
                "characters": "By character",
                "seats": "From the dealer's left",
                "lowest_first": "Lowest score first",
            },
        ),
    ] = "characters"
    king_shield: Annotated[
        str,
        Choice(
            "A King Pin's shield",
            "What a Queen Boss can't do to a King Pin's hand.",
            {"take": "Stops taking", "both": "Stops taking and removing"},
        ),
    ] = "take"
    character_scores: Annotated[
        bool, Switch("Your character scores", "The card that you became adds to your score.")
    ] = False
    steals: Annotated[
        str,
        Choice(
            "Steals",
            "In a blind steal you pull a card unseen, and it goes back if it is out of range.",
            {"open": "Open", "blind": "Blind"},
        ),
    ] = "open"
    leftovers: Annotated[
        str,
        Choice(
            "Leftover cards",
            "If they are dealt too, stacks are uneven and each player says when they are done.",
            {"aside": "Set aside", "dealt": "Dealt too"},
        ),
    ] = "aside"
    audit: Annotated[
        bool,
        Switch(
            "Audit", "Enter picks in order, and the referee finds discards that weren't forced."
        ),
    ] = False

    @property
    def blind(self) -> bool:
        return self.steals == "blind"

    @property
    def stacks(self) -> tuple[int, int]:
        """How many character cards and number cards there are."""
        return CHARACTER_CARDS + (self.jokers or 0), NUMBER_CARDS

    def worth(self, rank: Rank) -> int:
        return self.values.get(rank, FACE_VALUES[rank])

    def copies(self, rank: Rank) -> int:
        return (self.jokers or 0) if rank == JOKER else 4

    def even_share(self, players: int) -> int:
        """Each seat's picks from an even deal: all that it is dealt, less its character."""
        return sum(stack // players for stack in self.stacks) - 1


PRESETS = (
    Preset("Classic", {}),
    Preset("Jokers In", {"jokers": 2}),
    Preset("Blind Steals", {"steals": "blind"}),
    Preset("Underdog First", {"power_order": "lowest_first"}),
    Preset("Audited", {"audit": True}),
)


def settle(rules: Rules, players: int) -> Rules:
    if not 2 <= players <= MOST_PLAYERS:
        message = f"The Cards We're Dealt needs 2 to {MOST_PLAYERS} players, not {players}."
        raise Refusal("bad_rules", message)
    if rules.jokers is None:
        return replace(rules, jokers=int(players == MOST_PLAYERS))
    return rules
