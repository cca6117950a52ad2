"""Zero Out's house rules."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from referee.cards import CARDS, FACE_VALUES, RANKS, Card, colour_of, rank_of
from referee.errors import Refusal
from referee.games.protocol import Preset
from referee.games.settings import Amount, Ranks, RankValues, Values
from referee.games.table_rules import TableRules
from referee.i18n.messages import _, sentences
from referee.schema.codec import OneOf
from referee.schema.forms import Flag, Option, Whole

SEATS_PER_DECK = 4
NO_SUMS_ONLY = _("With hands face up, the referee follows every card, so it can't be sums only.")


@dataclass(frozen=True)
class Rules(TableRules):
    version: Annotated[
        str,
        Option(
            {"regular": _("Regular"), "face_up": _("Face up")},
            label=_("Version"),
            about=_("With hands face up, everyone can help, and the referee follows every card."),
        ),
    ] = "regular"
    hand_size: Annotated[
        Amount, Whole(3, 10, label=_("Cards dealt"), about=_("How many each player starts with."))
    ] = 5
    ranks: Annotated[
        tuple[Annotated[str, OneOf(RANKS)], ...],
        Ranks(label=_("Ranks in the deck"), about=_("Take out the high cards for easier sums.")),
    ] = RANKS
    values: Annotated[
        RankValues,
        Values(RANKS, 1, 100, label=_("Card values"), about=_("What each rank is worth.")),
    ] = field(default_factory=dict, hash=False)
    decks: Annotated[
        Amount, Whole(1, 2, label=_("Decks"), about=_("Two decks seat up to eight players."))
    ] = 1
    positive: Annotated[
        str,
        Option(
            {"black": _("Black"), "red": _("Red")},
            label=_("Positive colour"),
            about=_("The other colour is negative."),
        ),
    ] = "black"
    target: Annotated[
        str,
        Option(
            {"top": _("The top card"), "opposite": _("Its opposite"), "zero": _("Always zero")},
            label=_("Target"),
            about=_("What a discard has to add up to."),
        ),
    ] = "top"
    min_cards: Annotated[
        Amount,
        Whole(
            1,
            3,
            label=_("Fewest cards in a discard"),
            about=_("Going out with fewer is always allowed."),
        ),
    ] = 1
    subtract: Annotated[
        bool, Flag(label=_("Subtraction"), about=_("Any card after the first may be subtracted."))
    ] = False
    announce: Annotated[
        bool,
        Flag(
            label=_("Announce the total"),
            about=_("The player enters the total before it is shown."),
        ),
    ] = False
    running_totals: Annotated[
        bool,
        Flag(
            label=_("Running totals"),
            about=_("The player does the adding: a total after each card."),
        ),
    ] = False
    wrong_sum: Annotated[
        str,
        Option(
            {"retry": _("Try again"), "draw": _("Draw a card")},
            label=_("After a wrong sum"),
            about=_("What a miss costs."),
        ),
    ] = "retry"
    empty_deck: Annotated[
        str,
        Option(
            {"reshuffle": _("Reshuffle"), "end": _("End the game")},
            label=_("When the draw pile is empty"),
            about=_("If the game ends there, the fewest cards win."),
        ),
    ] = "reshuffle"
    count_cards: Annotated[
        bool,
        Flag(
            label=_("Count the cards"),
            about=_("Off is sums only: you use the phone only when someone discards."),
        ),
    ] = True
    hints: Annotated[
        bool, Flag(label=_("Hints"), about=_("A stuck player can ask, one step at a time."))
    ] = True
    minutes: Annotated[
        Amount | None,
        Whole(
            1,
            240,
            unset=_("No clock"),
            label=_("Minutes on the clock"),
            about=_("It says when to call time."),
        ),
    ] = None

    @property
    def face_up(self) -> bool:
        return self.version == "face_up"

    @property
    def deck_size(self) -> int:
        return 4 * len(self.ranks) * self.decks

    @cached_property
    def worth(self) -> dict[Card, int]:
        """The signed value of every card: A = 1 … K = 13, black positive and red negative."""
        values = {**FACE_VALUES, **self.values}
        worth = {}
        for card in CARDS:
            value = values[rank_of(card)]
            worth[card] = value if colour_of(card) == self.positive else -value
        return worth

    def copies(self, card: Card) -> int:
        return 2 * self.decks if rank_of(card) in self.ranks else 0

    def deck(self) -> list[Card]:
        return [card for card in CARDS for copy in range(self.copies(card))]


PRESETS = (
    Preset(_("Classic"), {}),
    Preset(_("Face up"), {"version": "face_up"}),
    Preset(_("Beginner: A–10"), {"ranks": list(RANKS[:10])}),
    Preset(_("Make Zero"), {"target": "opposite"}),
    Preset(_("Subtraction"), {"subtract": True}),
    Preset(_("Do the Sums"), {"running_totals": True, "hints": False}),
    # A legal discard's total is the target, so announcing that alone takes no adding.
    Preset(
        _("Say It First"),
        {"announce": True, "running_totals": True, "wrong_sum": "draw", "hints": False},
    ),
)


def settle(rules: Rules, players: int) -> Rules:
    most = SEATS_PER_DECK * rules.decks
    if not 2 <= players <= most:
        needed = _(
            "Zero Out needs 2 to %(most)s players, not %(players)s.", most=most, players=players
        )
        deck_would_help = players > most and rules.decks == 1
        advice = _("Two decks seat up to eight.") if deck_would_help else None
        raise Refusal("bad_rules", sentences(needed, advice))
    if rules.face_up and not rules.count_cards:
        raise Refusal("bad_rules", NO_SUMS_ONLY)
    dealt = rules.hand_size * players + 1
    if dealt >= rules.deck_size:
        message = _(
            "The deal takes %(dealt)s cards and this deck has %(deck)s, which leaves no "
            "draw pile. Deal fewer cards, or add ranks or a deck.",
            dealt=dealt,
            deck=rules.deck_size,
        )
        raise Refusal("bad_rules", message)
    return rules
