"""Helping phones to find a table on someone's laptop."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from referee.games.protocol import Json
from referee.web.http import links
from referee.web.http.access import instance, remember, visit
from referee.web.http.links import way_back
from referee.web.table.sheets import render_panel

routes = Blueprint("invitations", __name__, url_prefix="/t/<code>")


@routes.get("/invitation")
def invitation(code: str) -> Json:
    """What the QR code should hold now, and whether any other device has come."""
    with visit(code) as (table, device):
        come = {*table.devices.known, *instance().presence.connected(table.code)}
        return {"url": links.join_url(table.code), "arrived": bool(come - {device})}


@routes.get("/no-phone")
def no_phone(code: str) -> str:
    with visit(code) as caller:
        is_host = caller.device == caller.table.devices.host
        others = links.other_join_urls(caller.table.code) if is_host else []
        return render_panel(caller, "server/no-phone.html", url=links.public_root(), others=others)


@routes.post("/address")
def choose_address(code: str) -> ResponseReturnValue:
    if (ip := request.form.get("address")) in [choice.ip for choice in instance().addresses()]:
        remember(links.ADDRESS_COOKIE, str(ip))
    with visit(code) as caller:
        return redirect(way_back(caller.table, "invite"), 303)
