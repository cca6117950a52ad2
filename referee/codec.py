"""Dataclasses to JSON and back, strictly: what is read may come from someone's file."""

import json
from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Annotated, Any, get_args, get_origin

from cattrs import Converter
from cattrs.strategies import configure_tagged_union

from referee import bounds
from referee.errors import Refusal


@dataclass(frozen=True)
class OneOf:
    """Marks an `Annotated` type as taking only these values."""

    values: Container[object]


Seat = Annotated[int, OneOf(range(bounds.SEATS))]
Count = Annotated[int, OneOf(range(bounds.CARDS_IN_ACTION + 1))]

converter = Converter(
    omit_if_default=True, detailed_validation=False, unstruct_collection_overrides={tuple: list}
)


def tag_union(union: Any, tag: str) -> None:
    """Tell a union's members apart by their class names, which are thereby part of the format."""
    configure_tagged_union(
        union, converter, tag_name=tag, tag_generator=lambda member: member.__name__.lower()
    )


def parse(text: str | bytes) -> Any:
    """JSON from outside: of bounded depth, and holding only text that can be written again."""
    try:
        document = json.loads(text)
        json.dumps(document, ensure_ascii=False, allow_nan=False).encode()
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise Refusal("bad_request", "That isn't valid JSON.") from None
    level = [document]
    for _ in range(bounds.NESTING + 1):
        if not (nested := [item for item in level if isinstance(item, dict | list)]):
            return document
        level = [v for item in nested for v in (item.values() if isinstance(item, dict) else item)]
    raise _too_deep()


def _too_deep() -> Refusal:
    return Refusal("too_large", f"JSON may be nested {bounds.NESTING} levels deep at most.")


def _exactly(value: object, kind: type) -> object:
    if type(value) is not kind:
        raise ValueError(f"expected {kind.__name__}")
    return value


def _whole_number(value: Any, _: type) -> object:
    # A larger one would be wrong in JavaScript, and may not fit a float when a sum is drawn.
    if type(value) is not int or abs(value) > 2**53:
        raise ValueError("expected int")
    return value


def _is_restricted(kind: Any) -> bool:
    return get_origin(kind) is Annotated and isinstance(get_args(kind)[1], OneOf)


def _restricted(kind: Any) -> Callable[[object, object], object]:
    base, allowed = get_args(kind)

    def structure(value: object, _: object) -> object:
        if _exactly(value, base) not in allowed.values:
            raise ValueError("value out of range")
        return value

    return structure


converter.register_structure_hook(int, _whole_number)
converter.register_structure_hook(str, _exactly)
converter.register_structure_hook(bool, _exactly)
converter.register_structure_hook_factory(_is_restricted, _restricted)
