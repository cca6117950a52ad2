"""Sums only: the referee follows the top card and checks the sums. The table does the rest.

There is no turn, no count of anyone's cards and no draw pile, so the table says who won.
"""

from dataclasses import replace

from referee.games.rulings import Foul, Need, Ruling
from referee.games.zero_out.judging import rules
from referee.games.zero_out.moves import (
    PLAY,
    Action,
    Deal,
    Discard,
    End,
    Facts,
    Set,
    StopCounting,
    TimeUp,
)
from referee.games.zero_out.state import Outcome, State, apply
from referee.i18n.messages import _

WINNERS = Need("winners", _("Who won?"), kind="seats")
_NOT_COUNTING = Foul(
    "not_counting",
    _("The referee is checking only the sums. Draws, turns and hands are up to the table."),
)
_ALREADY_CALLED = Foul("wrong_phase", _("Time has been called. Say who has the fewest cards."))


def is_followed(action: Action) -> bool:
    """Whether this is a deal or a discard with no forgotten draws, which are judged as usual."""
    return isinstance(action, Deal) or (isinstance(action, Discard) and not action.forgot)


def judge(state: State, action: Action) -> Ruling[Facts]:
    """Rule on any other move."""
    match action:
        case End():
            facts = Facts(action, winners=action.winners)
            return Ruling(facts, need=None if action.winners else WINNERS)
        case TimeUp():
            return Ruling(Facts(action), [_ALREADY_CALLED] if state.time_called else [])
        case Set() if action == Set(top=action.top):
            return Ruling(Facts(action))
    return Ruling(Facts(action), [_NOT_COUNTING])


def follow(before: State, facts: Facts) -> Outcome:
    """The outcome of a move after which the referee isn't counting."""
    state = apply(before, facts)
    if isinstance(facts.action, Deal):
        state = state.ruled(phase=PLAY)
    if facts.winners:
        state = rules.after_win(state, facts.winners)
    turn_goes_on = isinstance(facts.action, StopCounting | TimeUp)
    return replace(
        state.outcome,
        turn=None,
        target=rules.target(state) if state.pile else 0,
        draw_pile=0,
        discards=len(state.pile),
        unknown_discards=0,
        owes_draw=None,
        looked_again=state.outcome.looked_again if turn_goes_on else (),
    )
