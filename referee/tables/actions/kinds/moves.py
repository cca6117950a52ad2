"""The game's own actions: its moves, and its aids."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.errors import Refusal
from referee.games.protocol import seat_of
from referee.games.rulings import Foul, Need
from referee.i18n.messages import _
from referee.schema.forms import read_form
from referee.tables.actions import rights
from referee.tables.actions.attempt import Attempt, Decision
from referee.tables.actions.judging import missing, refusal_for, rule, standing_fouls
from referee.tables.actions.staleness import require_current
from referee.tables.log.events import Helped, Miss, Move
from referee.tables.log.table import Table

_WHOSE = Need("seat", _("Whose cards are these?"), kind="seat")


def decide_move(attempt: Attempt, kind: str) -> Decision:
    table = attempt.table
    game, state = table.game, table.state
    action = game.read(state, kind, attempt.fields)
    attempt.require_owner(game.secret(state, action))
    require_pupil(table, kind, seat_of(action))
    rights.require_right_to_move(attempt, kind, seat_of(action))
    if repeated := _repeated_miss(attempt, action):
        raise repeated
    require_current(attempt, seat_of(action), action)
    ruling = rule(game, state, action, table.seat_labels)
    fouls = _fouls_to_tell(attempt, state, ruling.fouls)
    if fouls and fouls[0].miss:
        miss = Miss(ruling.facts, fouls[0].code, game.follow_miss(state, ruling.facts))
        return Decision(miss, refusal_for(fouls))
    if fouls:
        raise refusal_for([_with_allowed_offers(attempt, kind, foul) for foul in fouls])
    if ruling.need:
        raise missing(ruling.need)
    overruled = tuple(foul.code for foul in ruling.fouls)
    return Decision(Move(ruling.facts, overruled, game.follow(state, ruling.facts)))


def decide_aid(attempt: Attempt, kind: str) -> Decision:
    """An aid changes nothing, but a class's tables note it for the teacher's report."""
    table, seat = attempt.table, attempt.table.turn
    require_right_to_aid(table, attempt.device)
    aid = table.game.aids[kind]
    form: Any = read_form(aid.form, attempt.fields, table.game.context(table.state))
    answer = aid.answer(table.state, form)
    if seat is None:  # with no turns, the request says who is asking
        seat = seat_of(form)
        require_pupil(table, kind, seat)
        rights.require_right_to_move(attempt, kind, seat)
    if seat is None or not table.classroom:
        return Decision(answer=answer)
    asked = {field: getattr(form, field) for field in aid.noted}
    return Decision(Helped(table.lineup[seat], kind, asked), answer=answer)


def require_pupil(table: Table, kind: str, seat: int | None) -> None:
    """At a class's table a player's own move must name its seat, since the figures count it."""
    if table.classroom and seat is None and kind in table.game.own_moves:
        raise missing(_WHOSE)


def _fouls_to_tell(attempt: Attempt, state: Any, fouls: Sequence[Foul]) -> list[Foul]:
    """The fouls that stop a move. A miss is logged only if it comes first among them.

    Telling of a miss behind another foul would let a pupil check an answer for free. Where that
    matters, a miss is told only once no other foul stands, and it then comes first.
    """
    table, sent = attempt.table, attempt.envelope
    is_restricted = rights.is_restricted(table, attempt.device)
    if is_restricted and sent.overrule:
        fouls, sent = rights.without_trusted(attempt, state, fouls), replace(sent, overrule=False)
    standing = standing_fouls(fouls, overrule=sent.overrules(fouls))
    is_pupil = table.classroom and is_restricted
    if not (is_pupil or table.game.hides_working(state)):
        return standing
    others = [foul for foul in fouls if not foul.miss]
    misses_first = sorted(standing, key=lambda foul: not foul.miss)
    return standing_fouls(others, overrule=sent.overrules(others)) or misses_first


def _with_allowed_offers(attempt: Attempt, kind: str, foul: Foul) -> Foul:
    offers = (one for one in foul.offers if rights.may_move(attempt, kind, one.change.get("seat")))
    return replace(foul, offers=tuple(offers))


def require_right_to_aid(table: Table, device: str | None) -> None:
    turn = table.turn
    if turn is not None and device not in (table.devices.host, table.holder(turn)):
        message = _(
            "That is for the player whose turn it is: %(name)s.", name=table.seat_labels[turn]
        )
        raise Refusal("forbidden", message)


def _repeated_miss(attempt: Attempt, action: Any) -> Refusal | None:
    """The refusal to repeat, if this is a logged miss sent again because its answer was lost."""
    table, sent = attempt.table, attempt.envelope
    if sent.id is None or sent.id not in table.action_ids.missed:
        return None
    miss = table.entry(table.action_ids.missed[sent.id])
    if miss.action != action:
        return None
    ruling = rule(table.game, miss.before.state, action, table.labels(miss.before.round.lineup))
    fouls = _fouls_to_tell(attempt, miss.before.state, ruling.fouls)
    return refusal_for(fouls) if fouls else None
