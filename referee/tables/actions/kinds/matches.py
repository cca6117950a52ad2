"""Ending a match, by a limit or by choice, and starting another."""

from dataclasses import dataclass, replace

from referee.games.rulings import BY_CHOICE, BY_LIMIT, SCORED, Outcome
from referee.games.table_rules import Limits
from referee.i18n.messages import _
from referee.tables.actions.attempt import Attempt, Decision
from referee.tables.actions.judging import foul
from referee.tables.actions.kinds.rounds import next_dealer, require_scored
from referee.tables.actions.rework import Rework
from referee.tables.actions.staleness import require_current
from referee.tables.log import events
from referee.tables.log.position import Position, Round, Scored, seat_in
from referee.tables.log.table import Table


@dataclass(frozen=True)
class Finish:
    """Ends the match, once the round is scored or while the view has `limit_reached`."""

    def decide(self, attempt: Attempt) -> Decision:
        require_current(attempt)
        position = attempt.table.position
        if last := round_that_reached_a_limit(position):
            return Decision(events.Finish(after=last.ended.round.key))
        require_scored(attempt.table)
        return Decision(None if position.match_is_over else events.Finish())


@dataclass(frozen=True)
class Rematch:
    """Once the match is over, starts another with the same seats. Totals start at 0."""

    def decide(self, attempt: Attempt) -> Decision:
        require_current(attempt)
        if not attempt.table.position.match_is_over:
            raise foul("wrong_phase", _("This match isn't over yet."))
        return Decision(events.Rematch(next_dealer(attempt.table)))


def round_that_reached_a_limit(position: Position) -> Scored | None:
    """The last scored round, if it reached a limit and so should have ended the match.

    That happens when it is corrected after the next round has begun.
    """
    last = position.round.last_scored
    if last is None or position.is_scored:
        return None
    ended = last.ended
    return last if _reaches(position.round.limits, ended.round, ended.state.outcome) else None


def ends_the_match(table: Table, rework: Rework) -> bool:
    """Whether the match is over after a correction. It never ends a round that has begun."""
    now, outcome = table.position, rework.state.outcome
    if not rework.is_earlier_round:
        return _match_end(now, outcome) is not None
    return now.began is None and reaches_a_limit(table, rework)


def reaches_a_limit(table: Table, rework: Rework) -> bool:
    """Whether the last scored round reaches a limit, once it is corrected."""
    return _reaches(table.position.round.limits, rework.position.round, rework.state.outcome)


def new_dealer(table: Table, rework: Rework) -> int | None:
    """The new dealer, if correcting the last round changes it and this round hasn't begun."""
    was, dealer = rework.position.state.outcome.next_dealer, rework.state.outcome.next_dealer
    if not rework.is_earlier_round or table.position.began is not None or dealer == was:
        return None
    return seat_in(table.lineup, rework.position.round.lineup, dealer)


def with_effect_on_match(table: Table, rework: Rework, event: events.Correct) -> events.Correct:
    """The correction with the round's new outcome, and with all that this does to the match."""
    now, outcome = table.position, rework.state.outcome
    if not rework.is_earlier_round:
        return replace(event, outcome=replace(outcome, match_end=_match_end(now, outcome)))
    return replace(
        event,
        outcome=replace(outcome, match_end=BY_LIMIT) if ends_the_match(table, rework) else outcome,
        dealer=new_dealer(table, rework),
        restores_limits=_was_waived_in_vain(now, outcome),
    )


def with_match_end(table: Table, decision: Decision) -> Decision:
    """The decision, with `match_end` set in its event's outcome so that it is stored."""
    event = decision.event
    if not isinstance(event, events.WithOutcome) or event.outcome is None:
        return decision
    if isinstance(event, events.Correct):  # `with_effect_on_match` has set it
        return decision
    match_end = _match_end(table.position, event.outcome)
    if match_end == event.outcome.match_end:
        return decision
    outcome = replace(event.outcome, match_end=match_end)
    return decision._replace(event=replace(event, outcome=outcome))


def _was_waived_in_vain(position: Position, corrected: Outcome) -> bool:
    """Whether the table played on past a limit which the corrected last round doesn't reach."""
    last, waived = position.round.last_scored, position.round.match.waived
    if last is None or waived is None or waived == last.ended.round.match.waived:
        return False
    return not _reaches(waived, last.ended.round, corrected)


def _match_end(position: Position, outcome: Outcome) -> str | None:
    if outcome.phase != SCORED:
        return None
    was, limits = position.state.outcome.match_end, [position.round.limits]
    if was == BY_CHOICE:
        return BY_CHOICE
    if was == BY_LIMIT:  # it may have been a limit chosen for the next round that ended it
        limits.append(Limits(*map(position.setup.rules.get, Limits._fields)))
    return BY_LIMIT if any(_reaches(each, position.round, outcome) for each in limits) else None


def _reaches(limits: Limits, played: Round, outcome: Outcome) -> bool:
    return limits.are_reached(played.number, max(played.totals_with(outcome.scores).values()))
