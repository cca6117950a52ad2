"""The teacher's pages."""

import random
from collections.abc import Sequence

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.errors import Refusal
from referee.fields import Fields
from referee.games import GAMES
from referee.games.protocol import Json
from referee.tables import roster, rounds
from referee.tables.identity import new_token
from referee.web import builder, classrooms, links
from referee.web.access import keep_keys, keyring

routes = Blueprint("classes", __name__, url_prefix="/class")

LEFT_OUT = 0


@routes.route("/new/<key>", methods=["GET", "POST"])
def new(key: str) -> ResponseReturnValue:
    game, problem = builder.game_or_404(key), None
    context = builder.context(game)
    if request.method == "POST" and request.form.get("step") != "back":
        try:
            if context["trouble"]:
                raise Refusal("bad_rules", context["trouble"])
            return _preview(context)
        except Refusal as refusal:
            problem = refusal
    page = render_template("class/new.html", problem=problem, **context)
    return page, problem.status if problem else 200


def _preview(context: Json) -> ResponseReturnValue:
    """Show who sits where, until the teacher starts the class."""
    form, step = request.form, request.form.get("step")
    pupils = roster.read_roster(form.get("roster", ""))
    if step is None:
        places = [LEFT_OUT] * roster.headings(pupils)
        places += [1] * (len(pupils) - len(places))
    else:
        places = [form.get(f"place-{row}", LEFT_OUT, type=int) for row in range(len(pupils))]
    seated = [row for row, place in enumerate(places) if place != LEFT_OUT]
    if step in (None, "even", "shuffle"):
        if step == "shuffle":
            random.shuffle(seated)
        for number, rows in enumerate(roster.even_tables(seated, context["players"]), 1):
            for row in rows:
                places[row] = number
    problem = None
    try:
        _check_sizes(context, places)
        if step == "start":
            return _start(context, pupils, places)
    except Refusal as refusal:
        problem = refusal
    page = render_template(
        "class/preview.html", pupils=pupils, places=places, problem=problem, **context
    )
    return page, problem.status if problem else 200


def _check_sizes(context: Json, places: Sequence[int]) -> None:
    for number in sorted(set(places) - {LEFT_OUT}):
        try:
            rounds.settled(context["game"], context["chosen"], places.count(number))
        except Refusal as refusal:
            raise Refusal(refusal.error, f"Table {number}: {refusal.message}") from None


def _start(context: Json, pupils: Sequence[str], places: Sequence[int]) -> ResponseReturnValue:
    plan = [
        [pupil for pupil, place in zip(pupils, places, strict=True) if place == number]
        for number in sorted(set(places) - {LEFT_OUT})
    ]
    title = request.form.get("title", "").strip() or None
    fields = Fields({"game": context["game"].key, "rules": context["chosen"], "title": title})
    # A teacher's key is apart from the device's own token, so that it can be shown and carried.
    keys = keyring() or [new_token()]
    keys += [new_token()] * (len(keys) == 1)
    code, _ = classrooms.create(fields, plan, keys[1])
    keep_keys(keys)
    return redirect(url_for("classes.overview", code=code), 303)


@routes.route("/<code>", methods=["GET", "POST"])
def overview(code: str) -> ResponseReturnValue:
    typed = [request.form["key"].strip()] if "key" in request.form else []
    try:
        room = classrooms.enter(code, typed)
    except Refusal as refusal:
        if refusal.error != "unauthorized":
            raise
        return render_template("class/locked.html", wrong=bool(typed)), refusal.status
    own, *others = keyring() or [new_token()]
    keep_keys(list(dict.fromkeys([own, room.key, *others])))
    if typed:
        return redirect(url_for("classes.overview", code=room.code), 303)
    tables = room.overview()
    timed = any("end" in GAMES[table["game"]].phases for table in tables)
    return render_template("class/overview.html", room=room, tables=tables, timed=timed)


@routes.get("/<code>/tables")
def tables(code: str) -> str:
    return render_template("class/tables.html", tables=classrooms.enter(code).overview())


@routes.get("/<code>/cards")
def cards(code: str) -> str:
    room = classrooms.enter(code)
    return render_template(
        "class/cards.html", room=room, tables=room.overview(), join_url=links.join_url
    )


@routes.get("/<code>/report")
def report(code: str) -> str:
    room = classrooms.enter(code)
    return render_template("class/report.html", room=room, pupils=room.report())


@routes.post("/<code>/end")
def call_time(code: str) -> ResponseReturnValue:
    classrooms.enter(code).call_time()
    return redirect(url_for("classes.overview", code=code), 303)


@routes.post("/<code>/delete")
def delete(code: str) -> ResponseReturnValue:
    classrooms.enter(code).delete()
    return redirect(url_for("start.home"), 303)
