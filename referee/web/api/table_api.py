"""The JSON API's routes for tables. docs/api.md introduces them."""

from collections.abc import Mapping
from io import StringIO
from json import JSONEncoder
from typing import Annotated, Any, TypedDict, TypeVar

from flask import Blueprint, Response, request

from referee.forecast import Forecast, Trial
from referee.games import GAMES
from referee.games.settings import read_rules
from referee.pacing import paced
from referee.schema.fields import Fields
from referee.schema.forms import Unread, read_form, reference
from referee.tables.actions import opening
from referee.tables.actions.kinds.preview import Preview
from referee.tables.identity import device_of, new_token
from referee.tables.records.exporting import Record, export
from referee.tables.show import history, people, standings, views
from referee.tables.show.shapes import History, People, Role, Standings, View
from referee.web.api.operation import (
    NO_CONTENT,
    Created,
    Csv,
    NoContent,
    Operation,
    any_of,
    returned_by,
)
from referee.web.http.access import Visit, bearer, body, instance, visit
from referee.web.http.links import join_url
from referee.web.http.rates import FORECASTS, rates
from referee.web.start.new_tables import import_table, start_table

routes = Blueprint("api", __name__)

File = TypeVar("File", bound=Response)

Action = Annotated[Any, Unread(reference("Action"))]
AID_ANSWERS = [returned_by(aid.answer) for game in GAMES.values() for aid in game.aids.values()]


class Health(TypedDict):
    ok: bool
    tables_in_memory: int
    sockets: int


class NewTable(TypedDict):
    code: str
    token: Annotated[str, "The host's."]
    join_url: str


class Seated(TypedDict):
    token: str


class Asked(TypedDict):
    token: str
    request: int | None
    pairing: int | None


@routes.get("/healthz")
@Operation("health", "Whether the database takes writes")
def health() -> Health:
    running = instance()
    running.logs.check()
    return {"ok": True, "tables_in_memory": len(running.registry), "sockets": len(running.hub)}


def _created(code: str, token: str) -> Created[NewTable]:
    return {"code": code, "token": token, "join_url": join_url(code)}, 201


@routes.post("/api/tables")
@Operation("createTable", "Start a table", takes=opening.NewTable)
def create_table() -> Created[NewTable]:
    token = new_token()
    return _created(start_table(read_form(opening.NewTable, body()), token), token)


@routes.get("/api/tables/<code>")
@Operation("getView", "The table as the caller may see it")
def view(code: str) -> View:
    with visit(code) as caller:
        return views.view_for(*caller)


@routes.delete("/api/tables/<code>")
@Operation("deleteTable", "The host deletes the table for good", needs_token=True)
def delete_table(code: str) -> NoContent:
    with visit(code) as caller:
        caller.require_host()
        instance().registry.delete([caller.table.code])
    return NO_CONTENT


@routes.post("/api/tables/<code>/actions")
@Operation(
    "act",
    "Enter an action",
    takes=Action,
    gives=any_of([View, Preview, *AID_ANSWERS]),
    needs_token=True,
)
def act(code: str) -> Mapping[str, object]:
    fields = body()
    with visit(code, fresh=False) as caller:
        return caller.act(fields).answer or views.view_for(*caller)


@routes.post("/api/tables/<code>/seats/<seat>")
@Operation("takeSeat", "Take a seat; a token that is sent gains it")
def take_seat(code: str, seat: str) -> Created[Seated]:
    with visit(code, fresh=False) as caller:
        token = bearer() or new_token()
        Visit(caller.table, device_of(token)).act(Fields({"type": "sit", "seat": _number(seat)}))
    return {"token": token}, 201


@routes.delete("/api/tables/<code>/seats/<seat>")
@Operation("freeSeat", "The holder or the host frees a seat", needs_token=True)
def free_seat(code: str, seat: str) -> NoContent:
    with visit(code, fresh=False) as caller:
        caller.act(Fields({"type": "free", "seat": _number(seat)}))
    return NO_CONTENT


@routes.post("/api/tables/<code>/requests")
@Operation("ask", "Ask for a role to be handed over", takes=Role)
def ask(code: str) -> Created[Asked]:
    fields = Fields(body().body | {"type": "ask"})
    with visit(code, fresh=False) as caller:
        token = bearer() or new_token()
        Visit(caller.table, device_of(token)).act(fields)
        asked = caller.table.devices.request_of(device_of(token))
    if asked is None:  # a repeat (by its `id`) of a request that has since been answered
        return {"token": token, "request": None, "pairing": None}, 201
    return {"token": token, "request": asked.number, "pairing": asked.pairing}, 201


@routes.get("/api/tables/<code>/people")
@Operation("getPeople", "Who holds what, who is connected, and open requests")
def table_people(code: str) -> People:
    with visit(code) as caller:
        return people.people(*caller, instance().presence.connected_now(caller.table.code))


@routes.get("/api/tables/<code>/history")
@Operation("getHistory", "A page of entries, latest first", query=["before"])
def history_page(code: str) -> History:
    with visit(code) as caller:
        caller.require_record_access()
        return history.page(*caller, request.args.get("before", type=int))


@routes.get("/api/tables/<code>/standings")
@Operation("getStandings", "Scores across rounds")
def table_standings(code: str) -> Standings:
    with visit(code) as caller:
        caller.require_record_access()
        return standings.standings(caller.table)


@routes.get("/api/tables/<code>/scores.csv")
@Operation("getScores", "A row for each seat in each scored round")
def scores(code: str) -> Csv:
    with visit(code) as caller:
        caller.require_record_access()
        sheet = Csv(standings.scores_csv(caller.table))
        return download(sheet, f"scores-{caller.table.code}.csv")


@routes.get("/api/tables/<code>/record")
@Operation("exportRecord", "The table's log, less what the caller may not see", gives=Record)
def record(code: str) -> Response:
    with visit(code) as caller:
        caller.require_record_access()
        exported = export(*caller)
    text = StringIO()
    text.writelines(paced(JSONEncoder(separators=(",", ":")).iterencode(exported)))
    file = Response(f"{text.getvalue()}\n", mimetype="application/json")
    return download(file, f"referee-{caller.table.code}.json")


@routes.post("/api/records")
@Operation("importRecord", "Start a table from a record", takes=Record)
def import_record() -> Created[NewTable]:
    token = new_token()
    return _created(import_table(request.get_data(), token), token)


@routes.post("/api/forecasts")
@Operation("forecast", "How long simulated games run", takes=Trial)
def forecast() -> Forecast:
    trial = read_form(Trial, body())
    game = GAMES[trial.game]
    rules = game.settle(read_rules(game.rules_type, trial.rules), trial.players)
    rates().spend(FORECASTS)
    return instance().forecaster.forecast(game, rules, trial.players, trial.finds)


def _number(text: str) -> Any:
    """The number in a part of the path. Other text is passed on, so that `Fields` refuses it."""
    return int(text) if text.isdecimal() and len(text) < 9 else text


def download(response: File, name: str) -> File:
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
