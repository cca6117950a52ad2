"""How to play, and the parts of the builder that change as one edits."""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from referee.errors import Refusal
from referee.games.settings import read_rules, stored_rules
from referee.schema.fields import Fields
from referee.tables.actions.opening import with_room_for
from referee.web.http.access import instance, visit
from referee.web.http.links import way_back
from referee.web.http.rates import FORECASTS, rates
from referee.web.rules import builder

routes = Blueprint("rules", __name__)

_BEGINNERS_FIND = 3  # the most cards in one sum, for the slow end of a forecast


@routes.get("/rules/<key>")
def how_to_play(key: str) -> str:
    context = builder.context(builder.game_or_404(key))
    if context["trouble"]:
        raise Refusal("bad_rules", context["trouble"])
    return render_template(f"games/{key}/guide.html", code=None, **context)


@routes.get("/rules/<key>/examples/<name>")
def example(key: str, name: str) -> str:
    played = builder.game_or_404(key).example(name, request.args.getlist("tap")) or abort(404)
    return render_template(f"games/{key}/try.html", example=played, name=name, key=key)


@routes.get("/t/<code>/rules")
def rules_in_force(code: str) -> str:
    with visit(code) as (table, _device):
        position = table.position
        # Once a round is scored, what matters is how the next will be played.
        if position.between_rounds:
            setup = position.setup
            rules = stored_rules(table.game.rules_type, setup.rules)
            context = builder.explained(table.game, rules, setup.chosen, len(setup.lineup))
        else:
            current = position.round
            context = builder.explained(
                table.game, current.rules, current.chosen, len(current.lineup)
            )
    template = f"games/{table.game.key}/guide.html"
    return render_template(template, code=table.code, back=way_back(table), **context)


@routes.route("/t/<code>/house-rules", methods=["GET", "POST"])
def change(code: str) -> ResponseReturnValue:
    problem = None
    with visit(code) as caller:
        table, setup = caller.table, caller.table.position.setup
        asked = setup.chosen if request.method == "GET" else None
        if request.method == "POST":
            try:
                rules = builder.rules_asked(table.game)
                rules = with_room_for(table.game, rules, len(setup.lineup))
                caller.act(Fields({"type": "rules", "rules": rules}))
                return redirect(way_back(table), 303)
            except Refusal as refusal:
                problem = refusal
        between = table.position.between_rounds
    context = builder.context(table.game, asked, len(setup.lineup))
    context["back"] = way_back(table)
    page = render_template(
        "rules/house-rules.html", code=table.code, between=between, problem=problem, **context
    )
    return page, problem.status if problem else 200


@routes.post("/builder/<key>")
def edited(key: str) -> str:
    """What the rules now mean; and for a preset, the fields filled in again."""
    game = builder.game_or_404(key)
    context = builder.context(game) | {"outdated": builder.outdated_controls(game)}
    return render_template("rules/builder/edited.html", refill="rules" in request.form, **context)


@routes.get("/builder/<key>/forecast")
def forecast(key: str) -> str:
    game, players = builder.game_or_404(key), builder.players_asked()
    asked = with_room_for(game, builder.rules_asked(game), players)
    rules = game.settle(read_rules(game.rules_type, asked), players)
    rates().spend(FORECASTS)
    figures = instance().forecaster.forecast(game, rules, players)
    slower = instance().forecaster.forecast(game, rules, players, _BEGINNERS_FIND)
    return render_template("rules/builder/forecast.html", figures=figures, slower=slower)
