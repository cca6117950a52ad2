"""What is worth a look after a round: the fold under the scores, and its puzzles."""

from flask import Blueprint, render_template, request

from referee.errors import Refusal
from referee.games.pages import Puzzle
from referee.i18n.messages import _
from referee.tables.show.matches import worth_a_look
from referee.web.http.access import visit

routes = Blueprint("after_round", __name__, url_prefix="/t/<code>/after-round")


@routes.get("")
def fold(code: str) -> str:
    """The page asks for this once the scores show, so that no tap waits for it."""
    with visit(code) as caller:
        caller.require_record_access()
        table, key = caller.table, caller.table.position.round.key
        things = worth_a_look(table, key)
    return render_template("table/after-round.html", game=table.game, things=things, key=key)


@routes.get("/<int:key>/<int:number>")
def puzzle(code: str, key: int, number: int) -> str:
    folder, found = _puzzle(code, key, number)
    return render_template(f"{folder}/puzzle.html", puzzle=found)


@routes.get("/<int:key>/<int:number>/attempt")
def attempt(code: str, key: int, number: int) -> str:
    folder, found = _puzzle(code, key, number)
    cards = request.args.getlist("cards")
    tried = found.answer() if "answer" in request.args else found.attempt(cards)
    return render_template(f"{folder}/attempt.html", attempt=tried)


def _puzzle(code: str, key: int, number: int) -> tuple[str, Puzzle]:
    """Its game's templates, and the puzzle. With its round's key, it outlasts Next round."""
    with visit(code) as caller:
        caller.require_record_access()
        things = worth_a_look(caller.table, key)
    if number >= len(things) or not isinstance(found := things[number], Puzzle):
        raise Refusal("not_found", _("That round has changed, and this puzzle has gone."))
    return f"games/{caller.table.game.key}", found
