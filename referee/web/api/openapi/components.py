"""The schemas that depend on which games there are: actions, house rules and added fields."""

from collections.abc import Mapping
from inspect import cleandoc

from referee.classroom.overview import OVERVIEW_ADDS
from referee.games import GAMES
from referee.games.protocol import AnyGame
from referee.games.settings import rules_json, settings_of
from referee.schema.forms import Schema, form_schema, reference
from referee.tables.actions.attempt import Envelope
from referee.tables.actions.kinds.handovers import RoleForm
from referee.tables.actions.pipeline import TABLE_ACTIONS
from referee.web.api.openapi.schemas import Schemas


def add_requests(schemas: Schemas) -> None:
    games = GAMES.values()
    phases = [phase for game in games for phase in game.wrong_phase]
    schemas.add("Game", {"enum": list(GAMES)})
    schemas.add("Phase", {"enum": list(dict.fromkeys(phases))})
    schemas.add("Role", form_schema(RoleForm))
    schemas.add("Envelope", form_schema(Envelope))
    rules = [schemas.add(f"{_prefix(game)}Rules", _rules(game)) for game in games]
    schemas.add("Rules", {"anyOf": rules})

    moves = [_add_moves(schemas, game) for game in games]
    aids = [aid for game in games for aid in _add_aids(schemas, game)]
    table_actions = [
        schemas.add(form.__name__, _action(kind, form)) for kind, form in TABLE_ACTIONS.items()
    ]
    actions = [
        schemas.add("Move", {"anyOf": moves}),
        schemas.add("Aid", {"anyOf": aids}),
        schemas.add("TableAction", {"oneOf": table_actions}),
    ]
    schemas.add("Action", {"anyOf": actions})


def _prefix(game: AnyGame) -> str:
    """Two games may have moves of one name, so each schema's name starts with its game's."""
    return _capitalised(game.key)


def _capitalised(name: str) -> str:
    return "".join(filter(str.isalnum, name.title()))


def _add_moves(schemas: Schemas, game: AnyGame) -> Schema:
    moves = [
        schemas.add(_prefix(game) + _capitalised(kind), _action(kind, form))
        for kind, form in game.forms.items()
    ]
    return schemas.add(f"{_prefix(game)}Move", {"oneOf": moves})


def _add_aids(schemas: Schemas, game: AnyGame) -> list[Schema]:
    added = []
    for kind, aid in game.aids.items():
        action = _action(kind, aid.form) | {"description": aid.about}
        added.append(schemas.add(_prefix(game) + _capitalised(kind), action))
    return added


def _action(kind: str, form: type) -> Schema:
    fields = form_schema(form)
    return {
        "description": cleandoc(form.__doc__ or ""),
        **reference("Envelope"),
        "required": ["type", *fields["required"]],
        "properties": {"type": {"enum": [kind]}, **fields["properties"]},
    }


def _rules(game: AnyGame) -> Schema:
    defaults = rules_json(game.rules_type())
    properties = {}
    for name, setting in settings_of(game.rules_type).items():
        words = {"title": str(setting.label), "description": str(setting.about)}
        properties[name] = words | setting.schema() | {"default": defaults[name]}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def add_fields(schemas: Schemas) -> None:
    """Give the shared shapes the fields that each game, and a classroom, adds to them."""
    for game in GAMES.values():
        _extend(schemas, game.adds, str(game.title))
        kinds = dict.fromkeys(game.teaching.kinds_of_miss, "Misses that this slip would explain.")
        for column, heading in {**game.teaching.report_columns, **kinds}.items():
            count = {"type": "integer", "description": str(heading)}
            for shape in ("Pupil", "Attended"):
                _add_field(schemas.named[shape], column, count, str(game.title))
    _extend(schemas, OVERVIEW_ADDS, "In a class's overview")


def _extend(schemas: Schemas, adds: Mapping[str, type], whose: str) -> None:
    for shape, addition in adds.items():
        for name, field in schemas.fields_of(addition).items():
            _add_field(schemas.named[shape], name, field, whose)


def _add_field(shape: Schema, name: str, field: Schema, whose: str) -> None:
    about = field.get("description")
    field = field | {"description": f"{whose}: {about}" if about else f"{whose}."}
    properties = shape["properties"]
    properties[name] = {"anyOf": [properties[name], field]} if name in properties else field
