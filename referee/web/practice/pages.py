"""A practice at its own address. Cookies hold the tokens of those that this browser has opened.

Classes share devices. So a pupil's practice has a cookie of its own, which soon lapses, and only
their link leads to it.
"""

from dataclasses import replace
from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.errors import Refusal
from referee.practice.state import NEW, Practice
from referee.tables.identity import TOKEN, new_token, read_code
from referee.web.http.access import instance, remember
from referee.web.practice import practice_api, screens

routes = Blueprint("practice", __name__, url_prefix="/practice")

_COOKIE = "referee_practice"  # code:token.code:token, the latest first
_MOST_KEPT = 4
_PUPIL_COOKIE = "referee_pupil"  # code:token
_PUPIL_IDLE_SECONDS = 3600


@routes.get("")
def latest() -> str:
    """This browser's latest practice of no class, or the first puzzle of one not yet stored."""
    if _PUPIL_COOKIE in request.cookies:
        remember(_PUPIL_COOKIE, "", seconds=0)
    tokens = _tokens()
    if tokens and "new" not in request.args:
        code = next(iter(tokens))
        try:
            return screens.show(_venue(code), _opened(code, tokens[code]))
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
    practice = _opened(code, token := _token_of(code))
    venue = _venue(code)
    if pupil := instance().pupil_with(code):
        _keep_pupils(code, token)
        venue = replace(venue, pupil=pupil, other=url_for("practice.latest"))
    if request.method == "POST":
        return screens.answer(venue, code, screens.answer_sent())
    return screens.show(venue, practice)


@routes.route("/<code>/open", methods=["GET", "POST"])
def open_link(code: str) -> ResponseReturnValue:
    """The token is in the link's fragment, which a browser keeps to itself. A script posts it."""
    if request.method == "GET":
        return render_template("practice/open.html")
    found = TOKEN.search(request.form.get("token", ""))  # whatever a chat has added to its end
    token = found[0] if found else _token_of(code)
    code, _practice = practice_api.opened(code, token)
    if instance().pupil_with(code):
        _keep_pupils(code, token)
    else:
        _keep({code: token} | {other: kept for other, kept in _tokens().items() if other != code})
    return redirect(url_for("practice.page", code=code), 303)


@routes.get("/<code>/link")
def link(code: str) -> str:
    _opened(code, token := _tokens().get(code, ""))
    url = practice_api.practice_url(code, token)
    return render_template("practice/link.html", venue=_venue(code), url=url)


def _opened(code: str, token: str) -> Practice:
    return practice_api.opened(code, token)[1]


def _venue(code: str | None) -> screens.Venue:
    table = read_code(request.args.get("table", ""))
    if code is None:
        return screens.Venue(partial(url_for, "practice.start", table=table), table)
    other = url_for("practice.link", code=code, table=table)
    return screens.Venue(partial(url_for, "practice.page", code=code, table=table), table, other)


def _token_of(code: str) -> str:
    return (_tokens() | _tokens(_PUPIL_COOKIE)).get(code, "")


def _tokens(cookie: str = _COOKIE) -> dict[str, str]:
    pairs = (pair.partition(":") for pair in request.cookies.get(cookie, "").split("."))
    return {code: token for code, _colon, token in pairs if token}


def _keep(tokens: dict[str, str]) -> None:
    remember(_COOKIE, ".".join(map(":".join, list(tokens.items())[:_MOST_KEPT])))


def _keep_pupils(code: str, token: str) -> None:
    remember(_PUPIL_COOKIE, f"{code}:{token}", _PUPIL_IDLE_SECONDS)
