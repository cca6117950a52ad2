"""The sheets that open over the table: menu, history, people, fixing and scores."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, render_template, request
from jinja2 import Template

from referee.games.protocol import as_sent
from referee.tables.actions.attempt import require_member
from referee.tables.actions.kinds import corrections
from referee.tables.log.position import scored_rounds
from referee.tables.log.table import Table
from referee.tables.records.exporting import is_partial
from referee.tables.show import history, people, standings, views
from referee.tables.show.disclosure import Disclosure
from referee.web.http.access import Visit, instance, visit

routes = Blueprint("panels", __name__, url_prefix="/t/<code>")


def render_panel(
    caller: Visit,
    template: str | list[str | Template],
    view: Mapping[str, object] | None = None,
    **extras: Any,
) -> str:
    table = caller.table
    return render_template(
        template,
        view=view or views.view_for(*caller),
        game=table.game,
        member=table.is_member(caller.device),
        classroom=table.classroom,
        veiled=table.veiled,
        between=table.position.between_rounds,
        **extras,
    )


def _everyone(table: Table) -> dict[int, str]:
    """By id, those who are playing and those who have played a round of any match."""
    rounds = scored_rounds(table.game, table.position)
    known = {*table.players, *(player for scored in rounds for player in scored.lineup)}
    return {player: table.label(player) for player in sorted(known)}


@routes.get("/menu")
def menu(code: str) -> str:
    with visit(code) as caller:
        table = caller.table
        begun = table.position.began is not None
        return render_panel(caller, "table/sheets/menu.html", begun=begun)


@routes.get("/history")
def history_page(code: str) -> str:
    with visit(code) as caller:
        caller.require_record_access()
        before = request.args.get("before", type=int)
        page = history.page(*caller, before)
        return render_panel(caller, "table/sheets/history.html", page=page, latest=before is None)


@routes.get("/history/<int:entry>")
def fix(code: str, entry: int) -> str:
    with visit(code) as caller:
        table = caller.table
        require_member(*caller)
        corrected, move, position = corrections.correctable(table, entry, caller.device)
        return render_panel(
            caller,
            [f"games/{table.game.key}/fix.html", "table/sheets/fix.html"],
            view=views.view_of_round(table, position, caller.device),
            item=history.item(table, corrected, openly=True, move=move),
            action=as_sent(move.facts.action),
        )


@routes.get("/people")
def people_panel(code: str) -> str:
    with visit(code) as caller:
        table, lineup = caller.table, caller.table.position.setup.lineup
        return render_panel(
            caller,
            "table/sheets/people.html",
            people=people.people(*caller, instance().presence.connected_now(table.code)),
            lineup=list(lineup),
            labels=_everyone(table),
        )


@routes.get("/scores")
def scores(code: str) -> str:
    with visit(code) as caller:
        caller.require_record_access()
        return render_panel(
            caller,
            "table/sheets/scores.html",
            standings=standings.standings(caller.table),
            labels=_everyone(caller.table),
            export_is_partial=is_partial(caller.table, Disclosure(*caller)),
        )
