"""A practice at its own address. A cookie lists those that this browser has opened."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.errors import Refusal
from referee.practice.state import NEW, Practice
from referee.tables.identity import TOKEN, new_token, read_code
from referee.web.http.access import remember
from referee.web.practice import practice_api, screens

routes = Blueprint("practice", __name__, url_prefix="/practice")

_COOKIE = "referee_practice"  # code:token.code:token, the latest first
_MOST_KEPT = 4


@routes.get("")
def latest() -> str:
    """The practice that this browser opened last, or the first puzzle of one not yet stored."""
    tokens = _tokens()
    if tokens and "new" not in request.args:
        code = next(iter(tokens))
        try:
            return screens.show(_venue(code), _opened(code))
        except Refusal as refusal:
            if refusal.error not in ("not_found", "unauthorized"):
                raise
            del tokens[code]
            _keep(tokens)
    return screens.show(_venue(None), NEW)


@routes.post("")
def start() -> str:
    fields, token = screens.answer_sent(), new_token()
    code = practice_api.start_practice(token)
    _keep({code: token} | _tokens())
    return screens.answer(_venue(code), code, fields)


@routes.route("/<code>", methods=["GET", "POST"])
def page(code: str) -> str:
    practice = _opened(code)
    if request.method == "POST":
        return screens.answer(_venue(code), code, screens.answer_sent())
    return screens.show(_venue(code), practice)


@routes.route("/<code>/open", methods=["GET", "POST"])
def open_link(code: str) -> ResponseReturnValue:
    """The token is in the link's fragment, which a browser keeps to itself. A script posts it."""
    if request.method == "GET":
        return render_template("practice/open.html")
    found = TOKEN.search(request.form.get("token", ""))  # whatever a chat has added to its end
    token = found[0] if found else _tokens().get(code, "")
    code, _practice = practice_api.opened(code, [token])
    _keep({code: token} | {other: kept for other, kept in _tokens().items() if other != code})
    return redirect(url_for("practice.page", code=code), 303)


@routes.get("/<code>/link")
def link(code: str) -> str:
    _opened(code)
    url = practice_api.practice_url(code, _tokens()[code])
    return render_template("practice/link.html", venue=_venue(code), url=url)


def _opened(code: str) -> Practice:
    return practice_api.opened(code, [_tokens().get(code, "")])[1]


def _venue(code: str | None) -> screens.Venue:
    table = read_code(request.args.get("table", ""))
    if code is None:
        return screens.Venue(partial(url_for, "practice.start", table=table), table)
    other = url_for("practice.link", code=code, table=table)
    return screens.Venue(partial(url_for, "practice.page", code=code, table=table), table, other)


def _tokens() -> dict[str, str]:
    pairs = (pair.partition(":") for pair in request.cookies.get(_COOKIE, "").split("."))
    return {code: token for code, _colon, token in pairs if token}


def _keep(tokens: dict[str, str]) -> None:
    remember(_COOKIE, ".".join(map(":".join, list(tokens.items())[:_MOST_KEPT])))
