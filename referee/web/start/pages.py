"""Starting, joining and importing a table."""

from collections.abc import Sequence
from hashlib import sha256

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.errors import Refusal
from referee.games.protocol import AnyGame
from referee.i18n.messages import _
from referee.schema.fields import Fields
from referee.tables.actions.opening import NewTable, with_room_for
from referee.tables.identity import device_of
from referee.web.http import once
from referee.web.http.access import instance, keyring, own_token, visit
from referee.web.http.pasted_links import code_in
from referee.web.rules import builder
from referee.web.start import recent
from referee.web.start.new_tables import import_table, start_table

routes = Blueprint("start", __name__)

FEWEST_PLAYERS = 2
# The answers to "Which one are you?", besides a row of the form.
EVERYBODY, NOBODY = "everybody", "nobody"


@routes.get("/")
def home() -> str:
    return _home()


def _home(problem: Refusal | None = None) -> str:
    own_token()  # made with the form, so that an import sent twice comes with the same one
    teachers = [device_of(key) for key in keyring()[1:]]
    classrooms = instance().classrooms_of(teachers)
    tables = recent.tables()
    group = recent.last_group(tables)
    return render_template(
        "start/home.html", tables=tables, group=group, classrooms=classrooms, problem=problem
    )


@routes.get("/join")
def join() -> ResponseReturnValue:
    try:
        with visit(code_in(request.args.get("code", ""))) as (table, _device):
            return redirect(url_for("table.page", code=table.code))
    except Refusal as refusal:
        return _home(refusal), refusal.status


@routes.post("/import")
def import_record() -> ResponseReturnValue:
    try:
        if not (upload := request.files.get("record")):
            raise Refusal("bad_request", _("Choose a record first."))
        token, document = own_token(), upload.read()
        code = import_table(document, token, once.seed(token + sha256(document).hexdigest()))
    except Refusal as refusal:
        return render_template("start/import.html", problem=refusal), refusal.status
    return redirect(url_for("table.page", code=code), 303)


@routes.route("/new/<key>", methods=["GET", "POST"])
def new_table(key: str) -> ResponseReturnValue:
    game = builder.game_or_404(key)
    token = own_token()  # made with the form, so that two taps on Start come with the same one
    typed, creator = request.form.getlist("name"), request.form.get("me", EVERYBODY)
    problem = None
    if request.method == "POST":
        try:
            code = _start(game, _names(typed, creator), creator, token)
            return redirect(url_for("table.page", code=code), 303)
        except Refusal as refusal:
            problem = refusal
    group, players = _group_for(game), 0
    if group and "again" in request.args:
        typed, players = group.names, len(group.names)
        creator, group = EVERYBODY if group.own is None else str(group.own), None
    context = builder.context(game, players=players) | {"group": group, "problem": problem}
    page = render_template("start/new.html", typed=typed, creator=creator, **context)
    return page, problem.status if problem else 200


def _group_for(game: AnyGame) -> recent.Group | None:
    """The last group, to offer on an empty form if the game can seat them."""
    group = recent.last_group(recent.tables()) if request.method == "GET" else None
    return group if group and len(group.names) <= game.most_players else None


def _names(typed: Sequence[str], creator: str) -> dict[str, str]:
    """The players, by their rows in the form. Once two are named, a blank row is nobody."""
    named = {row: name.strip() for row, name in enumerate(typed) if name.strip()}
    if len(named) < FEWEST_PLAYERS:
        rows = sorted({*range(builder.players_asked()), *named})
    else:
        rows = [row for row in range(len(typed)) if row in named or str(row) == creator]
    return {str(row): named.get(row, recent.usual_name(row)) for row in rows}


def _start(game: AnyGame, names: dict[str, str], creator: str, token: str) -> str:
    rules = with_room_for(game, builder.rules_asked(game), len(names))
    new = NewTable(game.key, tuple(names.values()), rules)
    code = start_table(new, token, once.seed(token))
    if creator in names:
        with visit(code) as (table, _device):
            sit = Fields({"type": "sit", "seat": list(names).index(creator)})
            instance().act(table, device_of(token), sit)
    elif creator == NOBODY:
        recent.note_not_playing(code)
    return code


@routes.get("/offline")
def offline() -> str:
    return render_template("offline/page.html")
