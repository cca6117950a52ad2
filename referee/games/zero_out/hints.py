"""Hints: how far the chosen cards are from the target, or a discard in a whole hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NotRequired, TypedDict

from referee import bounds
from referee.cards import Card
from referee.errors import Refusal
from referee.games.pages import Aid
from referee.games.zero_out.judging.rules import add_up
from referee.games.zero_out.judging.solver import arrange, solve
from referee.games.zero_out.moves import PLAY, Discard, regular
from referee.games.zero_out.state import State
from referee.games.zero_out.telling import card_list
from referee.games.zero_out.working import Worked, working
from referee.i18n.messages import Words, _, ngettext, sentences, signed
from referee.schema.codec import Seat
from referee.schema.fields import missing_field
from referee.schema.forms import Cards, ListOf, SeatNumber, Whole, some_cards

_MUST_DRAW = _("After a miss at this table, the only move is to draw.")


@dataclass(frozen=True)
class HintForm:
    level: Annotated[
        int, Whole(1, 3, about="1: whether a discard exists. 2: its size too. 3: its cards too.")
    ]
    cards: Annotated[
        tuple[Card, ...] | None,
        Cards(may_be_empty=True, only_if=regular, about="The hand, in the regular version."),
    ] = None
    seat: Annotated[
        Seat | None, SeatNumber(about="While not `counting`, who asks. A class's table needs it.")
    ] = None
    jumps: Annotated[
        int | None,
        Whole(
            1,
            bounds.CARDS_IN_ACTION,
            about="Also show this many cards of the smallest discard. Its last needs level 3.",
        ),
    ] = None
    chosen: Annotated[
        tuple[Card, ...] | None,
        Cards(about="In place of a hand: the cards tried so far. The answer is a `Nudge`."),
    ] = None
    minus: Annotated[
        tuple[int, ...], ListOf(Whole(1), about="The positions in `chosen` of subtracted cards.")
    ] = ()


class Nudge(TypedDict):
    message: Words
    working: Annotated[Worked | None, "Null where the players must do the adding."]


class Start(Nudge):
    left: Annotated[int, "How many more cards the discard has."]


class Hint(TypedDict):
    level: int
    can_discard: bool
    message: Words
    most: NotRequired[int]
    cards: NotRequired[list[Card]]
    minus: NotRequired[list[int]]
    start: NotRequired[Start]


def hint(state: State, asked: HintForm) -> Hint | Nudge:
    if not state.rules.hints:
        raise Refusal("forbidden", _("Hints are turned off at this table."))
    if state.phase != PLAY:
        why = _("Hints are for the player whose turn it is, and no game is being played.")
        raise Refusal("wrong_phase", why, can_overrule=False, fouls=[])
    if asked.chosen:
        return _nudge(state, asked.chosen, asked.minus)
    if state.hands and state.turn is not None:
        hand = state.hands[state.turn]
    elif asked.cards is None:
        raise missing_field("cards")
    else:
        hand = some_cards(asked.cards)
    best = None if state.must_draw else solve(state, hand)
    cards, minus = arrange(hand, best) if best else ((), ())
    message = _sentence(state, asked.level, cards, minus)
    answer: Hint = {"level": asked.level, "can_discard": bool(best), "message": message}
    if asked.level >= 2:
        answer["most"] = len(cards)
    if asked.level == 3:
        answer["cards"], answer["minus"] = list(cards), list(minus)
    if best and asked.jumps:
        answer["start"] = _start(state, hand, asked.jumps, may_finish=asked.level == 3)
    return answer


def _nudge(state: State, cards: tuple[Card, ...], minus: tuple[int, ...]) -> Nudge:
    if state.must_draw:
        return {"message": _MUST_DRAW, "working": None}
    if not (worked := _worked(state, cards, minus)):
        return {"message": _("At this table you do the adding yourself."), "working": None}
    return {"message": _way_to_go(worked), "working": worked}


def _start(state: State, hand: Sequence[Card], jumps: int, *, may_finish: bool) -> Start:
    """The first cards of the smallest discard, which is the easiest to follow."""
    smallest = next(filter(None, (solve(state, hand, most) for most in range(1, len(hand) + 1))))
    cards, minus = arrange(hand, smallest)
    shown = cards[: min(jumps, len(cards) if may_finish else len(cards) - 1)]
    minus = tuple(at for at in minus if at < len(shown))
    left, worked = len(cards) - len(shown), _worked(state, shown, minus)
    if shown:
        message = sentences(_try(shown, minus), _way_to_go(worked) if worked and left else None)
    else:
        message = _("One of your cards makes %(target)s.", target=signed(state.target))
    return {"message": message, "working": worked, "left": left}


def _worked(state: State, cards: tuple[Card, ...], minus: tuple[int, ...]) -> Worked | None:
    if state.rules.announce or state.rules.running_totals or not cards:
        return None
    return working(cards, add_up(state, Discard(cards, minus=minus)))


def _way_to_go(worked: Worked) -> Words:
    here, gap = signed(worked["sum"]), worked["distance"]
    if worked["sum"] < worked["target"]:
        return _("From %(here)s, the target is %(gap)s to the right.", here=here, gap=gap)
    if worked["sum"] > worked["target"]:
        return _("From %(here)s, the target is %(gap)s to the left.", here=here, gap=gap)
    return _("That lands on the target.")


def _sentence(state: State, level: int, cards: Sequence[Card], minus: Sequence[int]) -> Words:
    target = signed(state.target)
    if state.must_draw:
        return _MUST_DRAW
    if not cards:
        return _("No discard in this hand makes %(target)s. Draw a card.", target=target)
    if level == 1:
        return _("Yes, this hand can make %(target)s.", target=target)
    if level == 2:
        return ngettext(
            "The largest discard that makes %(target)s has %(count)s card.",
            "The largest discard that makes %(target)s has %(count)s cards.",
            len(cards),
            target=target,
        )
    return _try(cards, minus)


def _try(cards: Sequence[Card], minus: Sequence[int]) -> Words:
    if not minus:
        return _("Try %(cards)s.", cards=card_list(cards))
    return _(
        "Try %(added)s, then subtract %(subtracted)s.",
        added=card_list(cards[: minus[0]]),
        subtracted=card_list(cards[minus[0] :]),
    )


HINT = Aid(
    route="hints",
    about="Zero Out: a hint for the seat to play",
    form=HintForm,
    answer=hint,
    noted=("level",),
    told=lambda name: _("%(name)s asked for a hint.", name=name),
    gives_answer=lambda asked: asked["level"] == 3,
)
