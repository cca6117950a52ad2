"""The pages that make a class: its list, then who sits where.

Each step is a form sent to the one address. htmx gets only the parts of the page that change.
"""

import json
from contextlib import suppress
from random import Random

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.classroom.plan import SetUpClassroom
from referee.classroom.roster.files import open_file
from referee.classroom.seating import AWAY, LEFT_OUT, Seating
from referee.errors import Refusal
from referee.games.protocol import AnyGame, Json
from referee.schema.names import read_name
from referee.web.classroom import class_list, key_pages, teacher
from referee.web.http import once
from referee.web.rules import builder

routes = Blueprint("new_class", __name__, url_prefix="/class")


@routes.route("/new/<key>", methods=["GET", "POST"])
def set_up_class(key: str) -> ResponseReturnValue:
    game, form = builder.game_or_404(key), request.form
    context = builder.context(game, _rules_asked(game))
    source, grid, problem = class_list.source_sent(form), None, None
    try:
        if "pupil" in form:
            return _preview(context, class_list.checked(form.getlist("pupil")), None)
        if upload := request.files.get("file"):
            source = open_file(upload.read())
        grid = class_list.read_grid(source, form)
        if request.method == "POST" and form.get("step") != "read":
            if context["trouble"]:
                raise Refusal("bad_rules", context["trouble"])
            return _preview(context, grid.pupils(), grid)
    except Refusal as refusal:
        problem = refusal
    return _answer("classroom/set-up/new.html", problem, source=source, grid=grid, **context)


def _answer(page: str, problem: Refusal | None, **context: object) -> ResponseReturnValue:
    template = "classroom/set-up/parts.html" if "HX-Request" in request.headers else page
    return render_template(template, problem=problem, **context), problem.status if problem else 200


def _rules_asked(game: AnyGame) -> Json | None:
    """The house rules in the address. What it leaves out is as suits a lesson."""
    with suppress(Refusal):  # the builder says what is wrong
        return {"overrules": "host", **game.teaching.usual_rules} | dict(builder.rules_asked(game))
    return None


def _preview(context: Json, pupils: list[str], grid: class_list.Grid | None) -> ResponseReturnValue:
    """Show who sits where, until the teacher starts the class."""
    step, per_table, problem = request.form.get("step"), context["players"], None
    typed_title = request.form.get("title", "").strip()
    title = read_name(typed_title) if typed_title else None
    # Going back to mend a name or a rule keeps the moves that were made.
    size = f"{context['game'].key} {len(pupils)} {per_table}"
    if step or request.form.get("size") == size:
        seating = _seating_sent(context, pupils)
    else:
        everyone = [1] * len(pupils)
        seating = Seating(context["game"], context["chosen"], pupils, everyone, {})
        seating = seating.evened(per_table)
    try:
        if step in ("even", "shuffle"):
            seating = seating.evened(per_table, Random() if step == "shuffle" else None)
        seating.plan()
        if step == "start":
            return _start(seating, title)
    except Refusal as refusal:
        problem = refusal
    key_pages.own_key()  # made now, so that a double tap on Start sends one key
    sent_on = {"size": size, "rules": json.dumps(context["shown"]), "players": per_table}
    return _answer("classroom/set-up/preview.html", problem, seating=seating, grid=grid, **sent_on)


def _seating_sent(context: Json, pupils: list[str]) -> Seating:
    form, numbers = request.form, range(1, len(pupils) + 2)
    sent = (form.get(f"table-of-{row}", LEFT_OUT, type=int) for row in range(len(pupils)))
    table_of = [number if number in numbers or number == AWAY else LEFT_OUT for number in sent]
    levels = {number: form.getlist(f"level-{number}") for number in numbers}
    return Seating(context["game"], context["chosen"], pupils, table_of, levels)


def _start(seating: Seating, title: str | None) -> ResponseReturnValue:
    by_table = tuple(map(seating.rules_at, seating.numbers))
    new = SetUpClassroom(
        seating.game.key,
        title=title,
        rules=seating.rules,
        rules_by_table=by_table,
        away=seating.away,
        levels=seating.named,
    )
    key = key_pages.own_key()
    code, _tables = teacher.create(new, seating.plan(), key, once.seed(key))
    overview = url_for("classes.overview", code=code)
    if "HX-Request" in request.headers:
        return "", 204, {"HX-Redirect": overview}
    return redirect(overview, 303)
