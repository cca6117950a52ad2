"""The table's page, the big screen, and the actions that pages send."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.http import generate_etag

from referee.classroom.table_status import TableStatus
from referee.tables.identity import device_of
from referee.web.http import links
from referee.web.http.access import Visit, body, instance, own_token, visit
from referee.web.http.links import way_back
from referee.web.start import recent
from referee.web.table.snapshots import news, viewer_of
from referee.web.table.tap_answers import TABLE, answer_tap
from referee.web.table.taps import Tap

routes = Blueprint("table", __name__, url_prefix="/t/<code>")


@routes.get("")
def page(code: str) -> ResponseReturnValue:
    with visit(code) as caller:
        table = caller.table
        status = instance().status_of(table)
        if status and status.leads_on and "stay" not in request.args:
            return _onwards(status)
        recent.note(table.code)
        token = own_token()
        caller = Visit(table, caller.device or device_of(token))
        is_host = caller.device == table.devices.host
        return render_template(
            "table/page.html",
            code=table.code,
            game=table.game,
            snapshot=viewer_of(caller).snapshot(table),
            url=links.join_url(table.code),
            is_host=is_host,
            addresses=instance().addresses() if is_host else [],
            status=status,
        )


def _onwards(status: TableStatus) -> ResponseReturnValue:
    """Where the card of an earlier lesson's table leads."""
    if status.leads_to:
        return redirect(url_for("table.page", code=status.leads_to))
    return render_template("classroom/no-table.html", number=status.number), 404


@routes.get("/screen")
def big_screen(code: str) -> str:
    with visit(code) as caller:
        table = caller.table
        return render_template(
            "table/screen.html",
            code=table.code,
            game=table.game,
            snapshot=viewer_of(caller, big_screen=True).snapshot(table),
            back=way_back(table),
            url=links.join_url(table.code),
        )


@routes.get("/snapshot")
def snapshot(code: str) -> Response:
    """All that the socket would send, for a page that polls. Unchanged, it is a bare 304."""
    with visit(code) as caller:
        table, viewer = caller.table, viewer_of(caller)
        if viewer.device in table.devices.known and not viewer.big_screen:
            instance().presence.polled(table.code, viewer.device)
        html = viewer.snapshot(table)
        connected = viewer.connected_seats(table)
    tag = generate_etag(html.encode())
    is_unchanged = request.if_none_match.contains_weak(tag)
    response = Response(status=304) if is_unchanged else Response(html)
    response.set_etag(tag, weak=True)  # weak, since it may be compressed
    response.headers["Referee-News"] = news(connected)
    return response


@routes.post("/actions")
def act(code: str) -> Response:
    """The answer is HTML, and its header `Referee-Show` says where it goes."""
    tap = Tap(body().body)
    with visit(code, fresh=False) as caller:
        shown = answer_tap(caller, tap)
        html = viewer_of(caller).snapshot(caller.table) if shown.where == TABLE else shown.html
    return Response(html, shown.status, {"Referee-Show": shown.where})


@routes.post("/delete")
def delete(code: str) -> ResponseReturnValue:
    with visit(code) as caller:
        caller.require_host()
        instance().registry.delete([caller.table.code])
    return redirect(url_for("start.home"), 303)
