"""A request's fields, declared once.

A form is a dataclass in which each field is annotated with a `Kind`. Reading the request and
describing it in OpenAPI both follow from that. A field that has a default may be left out.
A game's house rules are a form too, whose fields have labels for the builder to show.
"""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any, NamedTuple, TypeVar, get_args

from referee import bounds
from referee.errors import Refusal, bad_request
from referee.i18n.messages import Text, Words, _
from referee.schema.fields import Fields, within
from referee.schema.names import read_name

T = TypeVar("T")
Schema = dict[str, Any]

LARGEST_NUMBER = 2**53  # that JavaScript can count to


def _no_cards(raw: object) -> tuple[str, ...]:
    raise TypeError("Only a game can read cards. Pass its context.")


class Context(NamedTuple):
    """What reading a field may depend on."""

    seats: int = 0
    rules: Any = None
    read_cards: Callable[[object], tuple[str, ...]] = _no_cards


NO_TABLE = Context()


def reference(name: str) -> Schema:
    """A schema that the OpenAPI document has under this name."""
    return {"$ref": f"#/components/schemas/{name}"}


@dataclass(frozen=True)
class Kind(ABC):
    _: KW_ONLY
    about: Text = ""  # for the OpenAPI document, and beside a house rule in the builder
    label: Text = ""  # a house rule's name
    sent_as: str | None = None  # where the field's own name can't be used in Python
    only_if: Callable[[Any], bool] | None = None  # under other house rules, the field is ignored

    @abstractmethod
    def read(self, fields: Fields, name: str, context: Context) -> Any: ...

    @abstractmethod
    def schema(self) -> Schema: ...

    @property
    def widget(self) -> str:
        """The name by which the builder's template picks a control."""
        return type(self).__name__.lower()


@dataclass(frozen=True)
class Flag(Kind):
    def read(self, fields: Fields, name: str, context: Context) -> bool:
        if not isinstance(value := fields.raw(name), bool):
            raise bad_request(_("“%(field)s” must be true or false.", field=name))
        return value

    def schema(self) -> Schema:
        return {"type": "boolean"}


@dataclass(frozen=True)
class Whole(Kind):
    low: int = 0
    high: int = LARGEST_NUMBER
    unset: Words | None = None  # for a house rule that may be null, what that means

    def read(self, fields: Fields, name: str, context: Context) -> int:
        return within(name, fields.whole(name), self.low, self.high)

    def schema(self) -> Schema:
        kind = ["integer", "null"] if self.unset else "integer"
        return {"type": kind, "minimum": self.low, "maximum": self.high}


@dataclass(frozen=True)
class SeatNumber(Kind):
    def read(self, fields: Fields, name: str, context: Context) -> int:
        return within(name, fields.whole(name), 0, context.seats - 1)

    def schema(self) -> Schema:
        return reference("Seat")


@dataclass(frozen=True)
class FreeText(Kind):
    longest: int | None = None

    def read(self, fields: Fields, name: str, context: Context) -> str:
        text = fields.text(name)
        if self.longest and len(text) > self.longest:
            message = _(
                "“%(field)s” may have %(most)s characters at most.", field=name, most=self.longest
            )
            raise Refusal("too_large", message)
        return text

    def schema(self) -> Schema:
        return {"type": "string", "maxLength": self.longest} if self.longest else {"type": "string"}


@dataclass(frozen=True)
class Name(Kind):
    def read(self, fields: Fields, name: str, context: Context) -> str:
        return read_name(fields.raw(name))

    def schema(self) -> Schema:
        return reference("Name")


@dataclass(frozen=True)
class Option(Kind):
    # For a house rule, a mapping that gives each option's label.
    options: Collection[str] = dataclasses.field(hash=False)

    def read(self, fields: Fields, name: str, context: Context) -> str:
        return fields.choice(name, self.options)

    def schema(self) -> Schema:
        return {"enum": list(self.options)}


@dataclass(frozen=True)
class Cards(Kind):
    may_be_empty: bool = False

    def read(self, fields: Fields, name: str, context: Context) -> tuple[str, ...]:
        cards = context.read_cards(fields.raw(name))
        return cards if self.may_be_empty else some_cards(cards)

    def schema(self) -> Schema:
        return reference("Cards")


@dataclass(frozen=True)
class OneCard(Kind):
    may_be_empty: bool = False

    def read(self, fields: Fields, name: str, context: Context) -> str | None:
        cards = context.read_cards(fields.raw(name))
        if len(cards) == 1:
            return cards[0]
        if self.may_be_empty and not cards:
            return None
        message = _("One card is needed here, not %(number)s.", number=len(cards))
        raise Refusal("bad_card" if cards else "bad_request", message)

    def schema(self) -> Schema:
        return reference("Cards")


@dataclass(frozen=True)
class ListOf(Kind):
    item: Kind

    def read(self, fields: Fields, name: str, context: Context) -> tuple[Any, ...]:
        if not isinstance(items := fields.raw(name), list):
            raise bad_request(_("“%(field)s” must be a list.", field=name))
        values = []
        for position, item in enumerate(items):
            try:
                values.append(self.item.read(Fields({name: item}), name, context))
            except Refusal as refusal:
                refusal.item = position
                raise
        return tuple(values)

    def schema(self) -> Schema:
        return {"type": "array", "items": self.item.schema()}


@dataclass(frozen=True)
class Nested(Kind):
    """An object that is a form itself."""

    form: type

    def read(self, fields: Fields, name: str, context: Context) -> Any:
        return read_form(self.form, Fields(fields.raw(name)), context)

    def schema(self) -> Schema:
        return form_schema(self.form)


@dataclass(frozen=True)
class Unread(Kind):
    """JSON that is passed on as it came, to something that knows how to read it."""

    described: Mapping[str, Any] = dataclasses.field(hash=False)

    def read(self, fields: Fields, name: str, context: Context) -> Any:
        return fields.raw(name)

    def schema(self) -> Schema:
        return dict(self.described)


SHARED_SCHEMAS: Mapping[str, Schema] = {
    "Seat": {"type": "integer", "minimum": 0, "maximum": bounds.SEATS - 1},
    "Name": {"type": "string", "minLength": 1, "maxLength": bounds.NAME_LENGTH},
    "Cards": {
        "description": "Cards as people type them, in one text or a list: `9s 4h`, `red queen`.",
        "type": ["string", "integer", "array"],
        "items": {"type": ["string", "integer"]},
    },
}


class Declared(NamedTuple):
    attribute: str
    name: str  # in JSON
    kind: Kind
    required: bool


@cache
def declared_fields(form: type) -> Sequence[Declared]:
    found = []
    for field in dataclasses.fields(form):
        [kind] = [note for note in get_args(field.type) if isinstance(note, Kind)]
        required = field.default is dataclasses.MISSING
        found.append(Declared(field.name, kind.sent_as or field.name, kind, required))
    return found


def read_form(form: type[T], fields: Fields, context: Context = NO_TABLE) -> T:
    values = {}
    for attribute, name, kind, required in declared_fields(form):  # type: ignore[arg-type]
        applies = kind.only_if is None or kind.only_if(context.rules)
        if applies and (required or name in fields):
            values[attribute] = kind.read(fields, name, context)
    return form(**values)


def form_schema(form: type) -> Schema:
    properties = {}
    for field in declared_fields(form):
        about = {"description": str(field.kind.about)} if field.kind.about else {}
        properties[field.name] = field.kind.schema() | about
    required = [field.name for field in declared_fields(form) if field.required]
    return {"type": "object", "required": required, "properties": properties}


def some_cards(cards: tuple[str, ...]) -> tuple[str, ...]:
    if not cards:
        raise Refusal("bad_request", _("Choose at least one card first."))
    return cards
