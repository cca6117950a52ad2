"""The OpenAPI description against the app that serves it."""

import json
import re

import pytest
from jsonschema import Draft202012Validator, ValidationError
from openapi_spec_validator import OpenAPIV31SpecValidator

from benchmarks.subjects.pupils import Pupil
from referee import bounds
from referee.errors import STATUS
from referee.games import GAMES
from referee.games.settings import Values, rules_json, settings_of
from referee.schema.forms import Option, Whole
from referee.tables.actions.pipeline import TABLE_ACTIONS
from tests.support.api import Api
from tests.support.classroom import Classroom
from tests.support.people.learner import Learner
from tests.support.server import running
from tests.web.scenes import API_READS, SCENES, scene

with running() as served:
    TEXT = Api(served).get("/api/openapi.json").text
SPEC = json.loads(TEXT)
SCHEMAS = SPEC["components"]["schemas"]
OPERATIONS = {
    (method.upper(), path): operation
    for path, item in SPEC["paths"].items()
    for method, operation in item.items()
    if method != "parameters"
}
TITLES = {"zero-out": "ZeroOut", "cards-were-dealt": "CardsWereDealt"}


def _closed(node):
    """The description lets answers gain fields. Here, a field that it lacks is a failure."""
    if "properties" in node and "$ref" in node:
        return node | {"unevaluatedProperties": False}
    if "properties" in node and "overrule" not in node["properties"]:
        return {"additionalProperties": False} | node
    return node


STRICT = json.loads(TEXT, object_hook=_closed)


def conform(value, described):
    schema = described["content"]["application/json"]["schema"]
    closed = json.loads(json.dumps(schema), object_hook=_closed)
    Draft202012Validator(closed | {"components": STRICT["components"]}).validate(value)


class CheckedApi(Api):
    """Holds every accepted request, and every answer, to the description."""

    def __init__(self, url):
        super().__init__(url)
        self.succeeded, self.actions = set(), set()

    def request(self, method, path, body=None, token=None, headers=None):
        answer = super().request(method, path, body, token, headers)
        [key] = [
            (verb, template)
            for verb, template in OPERATIONS
            if verb == method and re.fullmatch(re.sub(r"{\w+}", "[^/]+", template), path)
        ]
        operation = OPERATIONS[key]
        if answer.status >= 400:
            conform(answer.json, SPEC["components"]["responses"]["Refused"])
            return answer
        self.succeeded.add(key)
        assert token or "security" not in operation
        if body is not None:
            conform(body, operation["requestBody"])
            self.actions.add(body.get("type"))
        described = operation["responses"][str(answer.status)]
        if "content" not in described:
            assert answer.data == b""
        elif (kind := answer.headers.get_content_type()) == "application/json":
            conform(answer.json, described)
        else:
            assert kind in described["content"]
        return answer


def action_types(union):
    [references] = SCHEMAS[union].values()
    members = (SCHEMAS[member["$ref"].rpartition("/")[2]] for member in references)
    return sorted(kind for member in members for kind in member["properties"]["type"]["enum"])


def test_it_is_valid_and_served(api):
    OpenAPIV31SpecValidator(SPEC).validate()
    assert api.get("/api/openapi.json").json == SPEC


def test_it_has_the_apps_routes(app):
    assert set(OPERATIONS) == {
        (method, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule))
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith(("/api/", "/healthz"))
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }


def test_it_has_the_apps_actions():
    assert SCHEMAS["Game"]["enum"] == list(GAMES)
    assert action_types("TableAction") == sorted(TABLE_ACTIONS)
    for key, game in GAMES.items():
        assert action_types(f"{TITLES[key]}Move") == sorted(game.forms)
    assert action_types("Aid") == sorted(kind for game in GAMES.values() for kind in game.aids)


def test_the_released_operations_keep_their_ids():
    assert {operation["operationId"] for operation in OPERATIONS.values()} >= {
        *("health", "describe", "createTable", "getView", "deleteTable", "act", "takeSeat"),
        *("freeSeat", "ask", "getPeople", "hint", "getSteals", "getHistory", "getStandings"),
        *("getScores", "exportRecord", "importRecord", "forecast", "createClass", "getClass"),
        *("deleteClass", "callTime", "getReport", "getReportCsv"),
    }


def test_every_action_says_what_it_does():
    actions = [schema for schema in SCHEMAS.values() if schema.get("$ref", "").endswith("Envelope")]
    assert len(actions) > len(TABLE_ACTIONS)
    # A dataclass with no docstring is given its signature as one.
    assert [a for a in actions if re.match(r"\w+\(|$", a["description"])] == []


def test_a_field_that_is_not_described_would_be_noticed(api):
    view, described = api.table().view(), OPERATIONS["GET", "/api/tables/{code}"]
    conform(view, described["responses"]["200"])
    view["players"][0]["nickname"] = "Ace"
    with pytest.raises(ValidationError, match="nickname"):
        conform(view, described["responses"]["200"])


@pytest.mark.parametrize("key", GAMES)
def test_it_has_the_apps_settings(key):
    described, rules_type = SCHEMAS[f"{TITLES[key]}Rules"]["properties"], GAMES[key].rules_type
    assert {name: rule["default"] for name, rule in described.items()} == rules_json(rules_type())
    for name, setting in settings_of(rules_type).items():
        rule = described[name]
        if isinstance(setting, Option):
            assert rule["enum"] == list(setting.options)
        if isinstance(setting, Values):
            assert rule["propertyNames"]["enum"] == list(setting.ranks)
            rule = rule["additionalProperties"]
        if isinstance(setting, Whole | Values):
            assert (rule["minimum"], rule["maximum"]) == (setting.low, setting.high)


def test_it_has_the_apps_limits_and_refusals():
    assert SCHEMAS["Name"]["maxLength"] == bounds.NAME_LENGTH
    assert SCHEMAS["Seat"]["maximum"] == bounds.SEATS - 1
    assert SCHEMAS["Envelope"]["properties"]["id"]["maxLength"] == bounds.ID_LENGTH
    assert SCHEMAS["Record"]["properties"]["entries"]["maxItems"] == bounds.ENTRIES_IN_TABLE
    groups = SPEC["components"]["responses"]["Refused"]["description"].split("; ")
    assert {error: int(g[:3]) for g in groups for error in re.findall(r"`(\w+)`", g)} == STATUS


def test_every_operation_and_action_conforms_on_a_running_server(server):
    api = CheckedApi(server.url)
    for name in SCENES:
        if name.split()[1] in ("deal", "start") or name == "regular scored":
            continue  # later scenes pass through these
        table = scene(api, name)
        table.view("")
        answers = {end: table.get(end) for end in API_READS}
        assert api.post("/api/records", answers["/record"].json).status == 201
    sums_only = api.table()
    sums_only.act("stop_counting")
    sums_only.act("deal", top="5b")
    sums_only.act("discard", cards="5b")
    assert sums_only.send("end").status == 400
    sums_only.act("time_up")
    _hand_seats_over(api)
    _teach(api)
    learner = Learner.new(api)
    learner.answer(20, Pupil("ignores_signs", strength=1, slip_rate=0))
    assert learner.get().json["findings"]
    api.get("/healthz")
    api.get("/api/openapi.json")
    api.post("/api/forecasts", {"game": "zero-out", "players": 2, "rules": {"ranks": "A-5"}})
    assert api.succeeded == set(OPERATIONS)
    unions = ("TableAction", "Aid", "ZeroOutMove", "CardsWereDealtMove")
    assert api.actions - {None} == {kind for union in unions for kind in action_types(union)}


def _hand_seats_over(api):
    table = api.table()
    ben = table.sit(1)
    asked = api.post(f"{table.path}/requests", {"seat": 1}).json
    table.get("/people")
    table.act("answer", ben, request=asked["request"], approve=True)
    table.get("/people", ben)
    table.act("reclaim", ben, seat=1)
    table.sit(0)
    table.act("eject", seat=0)
    table.act("admit", seat=0)
    table.act("ask", ben, host=True)
    table.act("sit", ben, all=True)
    table.act("free", seat=2)
    table.act("lock", locked=True, id="once", seen=1)
    table.act("appoint", seat=1)
    assert api.request("DELETE", f"{table.path}/seats/3", token=ben).status == 204
    assert api.request("DELETE", table.path, token=ben).status == 204


def _teach(api):
    room = Classroom.of(api, "Ana Ben", announce=True)
    table, path, key = room.table(1).deal(), room.path, room.key
    assert api.post(f"{table.path}/hints", {"level": 3, "cards": "9b 4r"}, key).json["most"] == 2
    assert table.send("hint", level=1, cards="9b 4r").json["can_discard"]
    assert table.send("discard", seat=1, cards="5b").json["need"]["field"] == "said"
    assert table.send("draw", seat=0).json["offers"]
    assert table.send("correct", entry=2, remove=True, preview=True).json["possible"]
    for end in ("", "/report", "/report.csv", "/report.xlsx"):
        api.get(path + end, key)
    assert api.post(f"{path}/end", {"hold": True}, key).json == {"ended": 1}
    for end in ("/resume", "/close"):
        api.post(path + end, token=key)
    assert api.post(f"{path}/lessons", {"add": ["Cy"], "regroup": "mixed"}, key).status == 201
    api.post(f"{path}/tables", {"players": ["Dee", "Eli"]}, key)
    api.post(f"{path}/pupils", {"name": "Fay", "table": 2}, key)
    api.request("PATCH", f"{path}/pupils/1", {"name": "Anna", "table": 2}, key)
    api.request("DELETE", f"{path}/pupils/2", token=key)
    api.post(f"{path}/cards", token=key)
    api.post(f"{path}/practice", token=key)
    for end in ("/progress", "/progress.csv", "/progress.xlsx", "/findings"):
        api.get(path + end, key)
    api.request("DELETE", path, token=key)
