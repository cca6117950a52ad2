"""Running totals: the player does the adding, and the referee only checks it.

At a turn's first wrong total, the player is only told which step to look at again. From the second
on, the working is shown.
"""

from dataclasses import replace

from referee.cards import card_words
from referee.games.rulings import Foul, Need, Offer
from referee.games.zero_out.moves import Action, Discard, Facts, Set
from referee.games.zero_out.state import State, Turn
from referee.i18n.messages import _

TOTALS = Need("totals", _("What is the total after each card?"), kind="numbers")
SAID = Need("said", _("What do the cards add up to?"), kind="number")


def need(state: State, discard: Discard) -> Need | None:
    """The total or totals that the player must give before the discard is judged."""
    if state.rules.running_totals and not discard.has_every_total:
        return replace(TOTALS, count=len(discard.cards))
    return SAID if state.rules.announce and discard.announced is None else None


def has_looked_again(state: State, discard: Discard) -> bool:
    return Turn(discard.seat, discard.forgot) in state.outcome.looked_again


def look_again(discard: Discard, step: int) -> Foul:
    """The foul for a first wrong total. Overruling it would show the sum, so it isn't allowed."""
    card = card_words.named(discard.cards[step])
    message = _("Look again at step %(step)s, the %(card)s.", step=step + 1, card=card)
    from_there = Offer(_("Look again"), {"totals": list(discard.totals[:step])})
    return Foul("step_wrong", message, miss=True, details={"step": step}, offers=(from_there,))


def after_wrong_step(state: State, discard: Discard) -> State:
    if has_looked_again(state, discard):
        return state
    turn = Turn(discard.seat, discard.forgot)
    return state.ruled(looked_again=(*state.outcome.looked_again, turn))


def still_to_play(state: State, facts: Facts) -> tuple[Turn, ...]:
    """What is left of `looked_again` after a move: the turns that the move doesn't end."""
    if isinstance(facts.action, Set) and facts.action.turn not in (None, state.turn):
        return ()
    played = len(facts.drawings) + isinstance(facts.action, Discard)
    turns = state.outcome.looked_again
    return tuple(Turn(turn.seat, turn.forgot - played) for turn in turns if turn.forgot >= played)


def showing_working(state: State, action: Action) -> State:
    """The state in which to judge an accepted move again. The table has seen its working."""
    return after_wrong_step(state, action) if isinstance(action, Discard) else state


def hiding_working(state: State) -> State:
    """The state in which to judge a correction, so that its preview does nobody's adding."""
    return state.ruled(looked_again=())
