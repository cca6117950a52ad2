"""Judging each kind of move by the `rules`, after any forgotten draws that come with it."""

from dataclasses import replace
from itertools import chain

from referee.games.rulings import SCORED, Names, Need, Ruling
from referee.games.zero_out.judging import fouls, mending, rules, sums_only, totals
from referee.games.zero_out.judging.solver import solve
from referee.games.zero_out.moves import (
    Action,
    CatchUp,
    Deal,
    Discard,
    Draw,
    End,
    Facts,
    Lap,
    Set,
    StopCounting,
    TimeUp,
)
from referee.games.zero_out.state import Outcome, State, apply
from referee.games.zero_out.telling import name_of
from referee.i18n.messages import Text, _, sentences

PLAY_ON = Need("ask_first", _("The draw pile has run out"), kind="choice")


def judge(state: State, action: Action, names: Names) -> Ruling[Facts]:
    if not (state.counting or sums_only.is_followed(action)):
        return sums_only.judge(state, action)
    match action:
        case Deal():
            dealt = [action.top, *chain(*action.hands or ())]
            return Ruling(Facts(action), list(fouls.extra_copies(state, dealt)))
        case End() | TimeUp():
            ran_out = isinstance(action, End) and not state.draw_pile
            return Ruling(Facts(End(), winners=rules.fewest_cards(state), pile_ran_out=ran_out))
        case StopCounting():
            return Ruling(Facts(action))
        case Set():
            return mending.judge_set(state, action)
        case Lap():
            return mending.judge_lap(state, action, names)
        case CatchUp():
            assert state.turn is not None
            return mending.catch_up(state, action, state.turn, action.draws, names).ruling
    return _judge_turn(state, action, names)


def follow(before: State, facts: Facts) -> Outcome:
    action, state = facts.action, apply(before, facts)
    if not state.counting:
        return sums_only.follow(before, facts)
    is_owed = before.turn is not None and before.outcome.owes_draw is not None
    if is_owed and isinstance(action, Discard | Draw) and mending.settles_debt(before, action):
        state = state.ruled(owes_draw=None)
    for drawing in facts.drawings:
        state = rules.after_drawing(state, drawing)
    match action:
        case Deal():
            state = rules.after_deal(state)
        case Discard(seat=int(seat)):
            state = rules.after_discard(state, seat)
        case Set():
            state = mending.after_set(state, action)
    if facts.winners:
        state = rules.after_win(state, facts.winners)
    elif before.phase == SCORED and isinstance(action, Lap | Set):
        state = mending.play_on(state)
    return replace(
        state.outcome,
        target=rules.target(state),
        discards=len(state.pile),
        unknown_discards=max(state.under_top + 1 - len(state.pile), 0),
        looked_again=totals.still_to_play(before, facts),
    )


def follow_miss(state: State, facts: Facts) -> Outcome:
    """The outcome after a miss. Its penalty applies only once the working has been shown."""
    discard = facts.action
    assert isinstance(discard, Discard)
    if facts.wrong_step is not None:
        state = totals.after_wrong_step(state, discard)
    if facts.sum:
        state = rules.after_miss(state, discard.seat)
    return state.outcome


def _judge_turn(state: State, action: Discard | Draw, names: Names) -> Ruling[Facts]:
    if state.counting and action.seat is None:
        return Ruling(Facts(action), [fouls.no_seat()])
    state, forgotten = mending.catch_up(state, action, state.turn or 0, action.forgot, names)
    if forgotten.need:
        return forgotten
    if isinstance(action, Draw):
        ruling = _judge_draw(state, action, names[action.seat])
    elif need := totals.need(state, action):
        # Asked before any foul, since a foul's sentence would give the total away.
        return Ruling(forgotten.facts, need=need)
    else:
        ruling = _judge_discard(state, action, name_of(action, names))
    facts = replace(ruling.facts, drawings=forgotten.facts.drawings + ruling.facts.drawings)
    found = [*mending.turn_fouls(state, action, names), *forgotten.fouls, *ruling.fouls]
    return Ruling(facts, found, ruling.need)


def _judge_discard(state: State, discard: Discard, name: Text) -> Ruling[Facts]:
    added, found = rules.add_up(state, discard), list(rules.discard_fouls(state, discard, name))
    step = added.first_wrong(discard.totals)
    if step is not None and not totals.has_looked_again(state, discard):
        return Ruling(Facts(discard, wrong_step=step), [*found, totals.look_again(discard, step)])
    seat = discard.seat
    best = solve(state, state.hands[seat]) if state.hands and seat is not None else None
    facts = Facts(
        discard,
        sum=added,
        larger=best.size if best and best.size > len(discard.cards) else 0,
        winners=(seat,) if seat is not None and rules.goes_out(state, discard) else (),
        wrong_step=step,
    )
    return Ruling(facts, [*found, *rules.sum_fouls(discard, added, name)])


def _judge_draw(state: State, draw: Draw, name: str) -> Ruling[Facts]:
    drawing = rules.next_drawing(state, draw.seat, draw.card)
    ends_game = drawing.empty and state.rules.empty_deck == "end"
    winners = rules.fewest_cards(state) if ends_game else ()
    facts = Facts(replace(draw, ask_first=False), (drawing,), winners=winners)
    found = [*fouls.extra_copy_drawn(state, drawing), *rules.draw_fouls(state, draw.seat, name)]
    # With nothing even to shuffle, the round could go on for ever, so that is asked every time.
    is_a_choice = (
        not state.was_reshuffled if drawing.reshuffled else drawing.empty and not ends_game
    )
    if draw.ask_first and is_a_choice:
        return Ruling(facts, found, PLAY_ON)
    if not state.hands or drawing.empty or drawing.card:
        return Ruling(facts, found)
    shuffle = _("Shuffle the discards, all but the top card.") if drawing.reshuffled else None
    question = sentences(shuffle, _("Which card did %(name)s draw?", name=name))
    return Ruling(facts, found, Need("card", question))
