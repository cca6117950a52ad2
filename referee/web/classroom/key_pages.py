"""The pages about the teacher's key: opening a class on another device, and signing out."""

import time
from collections.abc import Callable
from functools import wraps

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.errors import Refusal
from referee.store import passes
from referee.tables.identity import TOKEN, device_of, new_token, read_pass, write_pass
from referee.web.classroom import teacher
from referee.web.classroom.teacher import service
from referee.web.http.access import keep_keys, keyring
from referee.web.http.links import public_url
from referee.web.http.rates import WRONG_CODES, rates
from referee.web.start import recent

routes = Blueprint("keys", __name__, url_prefix="/class")

View = Callable[..., ResponseReturnValue]


def own_key() -> str:
    """The key that this browser's new classes are made under."""
    keys = _with_own_key()
    keep_keys(keys)
    return keys[1]


def _with_own_key() -> list[str]:
    """The browser's keys, with the first two made if they are missing.

    The first is the device's token. The second is the teacher's key, which is separate so that
    it can be shown, and typed on another device.
    """
    keys = keyring()
    return keys + [new_token() for _missing in range(2 - len(keys))]


def asks_for_the_key(view: View) -> View:
    """Make a class's page show a form for the key to anyone who doesn't have it."""

    @wraps(view)
    def guarded(code: str) -> ResponseReturnValue:
        typed = [request.form["key"].strip()] if "key" in request.form else []
        try:
            classroom = teacher.enter(code, typed)
        except Refusal as refusal:
            if refusal.error != "unauthorized":
                raise
            return render_template("classroom/key/locked.html", wrong=bool(typed)), 401
        _keep(classroom.key)
        return view(classroom.code)

    return guarded


def _keep(key: str) -> None:
    token, own, *others = _with_own_key()
    keep_keys(list(dict.fromkeys([token, own, key, *others])))


def to_overview(code: str, already: int | None = None) -> ResponseReturnValue:
    return redirect(url_for("classes.overview", code=code, already=already), 303)


@routes.post("/<code>")
def unlock(code: str) -> ResponseReturnValue:
    if read_pass(typed := request.form.get("key", "")) and _redeemed(typed):
        return to_overview(code)
    return asks_for_the_key(to_overview)(code)


@routes.route("/open", methods=["GET", "POST"])
def open_with_pass() -> ResponseReturnValue:
    """The QR code only fills the form in, so a preview of its link doesn't use the pass up."""
    is_sent, typed = request.method == "POST", request.values.get("pass", "")
    if is_sent and (codes := _opened_by_key(typed.strip())):
        return to_overview(codes[0]) if len(codes) == 1 else redirect(url_for("start.home"), 303)
    if is_sent and (code := _redeemed(typed)):
        return to_overview(code)
    return render_template(
        "classroom/key/open.html", typed=typed, wrong=is_sent
    ), 401 if is_sent else 200


def _opened_by_key(typed: str) -> list[str]:
    """Keep a typed teacher's key, and return the codes of up to two of its classes."""
    if not TOKEN.fullmatch(typed):
        return []
    rates().check(WRONG_CODES)
    found = service().store.classrooms_of([device_of(typed)], most=2)
    if found:
        _keep(typed)
    return [classroom.code for classroom in found]


def _redeemed(typed: str) -> str | None:
    """Use up a pass to let this browser in. Returns the class's code, or None for a bad pass."""
    rates().check(WRONG_CODES)
    keys = _with_own_key()
    if found := read_pass(typed):
        code, secret = found
        if passes.redeem(service().store, code, secret, device_of(keys[1]), time.time()):
            keep_keys(keys)
            return code
    rates().spend(WRONG_CODES)
    return None


@routes.post("/<code>/pass")
def issue_pass(code: str) -> str:
    classroom = teacher.enter(code)
    issued = write_pass(classroom.code, passes.issue(service().store, classroom.code, time.time()))
    url = public_url("keys.open_with_pass", **{"pass": issued})
    return render_template("classroom/key/pass.html", issued=issued, url=url)


@routes.post("/<code>/shut-out")
def shut_out(code: str) -> str:
    classroom = teacher.enter(code)
    passes.shut_out(service().store, classroom.code, but=device_of(classroom.key))
    return render_template("classroom/key/shut-out.html")


@routes.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    recent.forget_classes()
    keep_keys(keyring()[:1])
    return redirect(url_for("start.home"), 303)
