"""Practising from a table while waiting. At a class's table, a seat answers its pupil's puzzles."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.errors import Refusal
from referee.i18n.messages import _
from referee.store.practices import of_pupils
from referee.tables.log.table import Table
from referee.web.classroom.teacher import service
from referee.web.http.access import Visit, visit
from referee.web.practice import screens

routes = Blueprint("seat_practice", __name__, url_prefix="/t/<code>/practice")

_NO_SEAT = _("Practice at a table needs your own seat, in a lesson that is going on.")


@routes.get("")
def choose(code: str) -> ResponseReturnValue:
    with visit(code) as caller:
        code, pupils = caller.table.code, _pupils(caller)
    if not pupils:
        return redirect(url_for("practice.latest", table=code))
    if len(pupils) == 1:
        return redirect(url_for(".page", code=code, player=next(iter(pupils))))
    return render_template("practice/who.html", code=code, pupils=pupils)


@routes.route("/<int:player>", methods=["GET", "POST"])
def page(code: str, player: int) -> str:
    with visit(code) as caller:
        table, pupils = caller.table, _pupils(caller)
        if player not in pupils:
            raise Refusal("forbidden", _NO_SEAT)
        practice = _practice_of(table, player)
    url = partial(url_for, ".page", code=table.code, player=player)
    other = url_for(".choose", code=table.code) if len(pupils) > 1 else None
    venue = screens.Venue(url, table.code, other, pupils[player], shows_findings=False)
    if request.method == "POST":
        return screens.answer(venue, practice, screens.answer_sent())
    return screens.show(venue, service().practices.read(practice))


@routes.get("/turn")
def turn(code: str) -> str:
    """Polled during a practice. The device counts as connected, so its seat isn't given away."""
    with visit(code) as (table, device):
        if device in table.devices.known:
            service().presence.polled(table.code, device)
        name = next(
            (table.seat_labels[seat] for seat in table.seats_of(device) & {table.turn}), None
        )
    return render_template("practice/turn.html", name=name)


def _pupils(caller: Visit) -> dict[int, str]:
    """By player, the pupils that this device acts for, or will in the next round."""
    table, device = caller
    status = service().status_of(table)
    if not status or status.is_closed or not device:
        return {}
    holders, host = table.devices.holders, table.devices.host
    held = (player for player in table.position.setup.lineup if holders.get(player, host) == device)
    return {player: table.label(player) for player in held}


def _practice_of(table: Table, player: int) -> str:
    assert table.classroom
    pupil = service().classrooms.register(table.classroom).pupil_at(table.code, player)
    found = of_pupils(service().store, table.classroom, [] if pupil is None else [pupil])
    if pupil is None or pupil not in found:  # the teacher has just removed them
        raise Refusal("forbidden", _NO_SEAT)
    return found[pupil]
