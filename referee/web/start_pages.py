"""Starting, joining and importing a table."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.errors import Refusal
from referee.fields import Fields
from referee.games.protocol import Json
from referee.tables import rounds
from referee.tables.identity import device_of
from referee.web import builder
from referee.web.access import keyring, own_token, remember, service, visit
from referee.web.api import open_table, record_rows

routes = Blueprint("start", __name__)

RECENT_COOKIE = "referee_recent"
MOST_RECENT = 8


def recent_codes() -> list[str]:
    return [
        code for code in request.cookies.get(RECENT_COOKIE, "").split(".")[:MOST_RECENT] if code
    ]


def note_visit(code: str) -> None:
    codes = dict.fromkeys([code, *recent_codes()])
    remember(RECENT_COOKIE, ".".join(list(codes)[:MOST_RECENT]))


@routes.get("/")
def home() -> str:
    return _home()


def _home(**problems: str) -> str:
    codes = recent_codes()
    tables: list[Json] = []
    for code in tuple(codes):
        try:
            with visit(code) as (table, _):
                names, number = table.seat_labels, table.position.round.number
            tables.append({"code": table.code, "game": table.game, "names": names, "round": number})
        except Refusal as refusal:
            if refusal.error == "not_found":  # or each visit would count as a wrong guess
                codes.remove(code)
                remember(RECENT_COOKIE, ".".join(codes))
    teachers = [device_of(key) for key in keyring()[1:]]
    rooms = service().store.classrooms_of(teachers, most=30) if teachers else []
    return render_template("home.html", tables=tables, rooms=rooms, problems=problems)


@routes.get("/join")
def join() -> ResponseReturnValue:
    try:
        # A pasted link will do as well as its code.
        with visit(request.args.get("code", "").strip("/ ").rpartition("/")[2]) as (table, _):
            return redirect(url_for("table.page", code=table.code))
    except Refusal as refusal:
        return _home(join=refusal.message), refusal.status


@routes.post("/import")
def import_record() -> ResponseReturnValue:
    try:
        if not (upload := request.files.get("record")):
            raise Refusal("bad_request", "Choose a record first.")
        code = open_table(record_rows(upload.read(), own_token()))
    except Refusal as refusal:
        return _home(record=refusal.message), refusal.status
    return redirect(url_for("table.page", code=code), 303)


@routes.route("/new/<key>", methods=["GET", "POST"])
def new_table(key: str) -> ResponseReturnValue:
    game, players = builder.game_or_404(key), builder.players_asked()
    typed = request.form.getlist("name")
    problem = None
    if request.method == "POST":
        padded = [*typed, *[""] * players][:players]
        names = [name.strip() or f"Player {seat}" for seat, name in enumerate(padded, 1)]
        fields = Fields({"game": key, "players": names, "rules": builder.rules_asked(game)})
        try:
            code = open_table([rounds.opening(fields, device_of(own_token()))])
            return redirect(url_for("table.page", code=code), 303)
        except Refusal as refusal:
            problem = refusal
    page = render_template("new.html", typed=typed, problem=problem, **builder.context(game))
    return page, problem.status if problem else 200


@routes.get("/offline")
def offline() -> str:
    return render_template("offline.html")
