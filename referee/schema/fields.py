"""Typed access to the fields of a request, with a plain sentence for each mistake."""

import re
from collections.abc import Collection
from typing import Any

from referee.errors import Refusal, bad_request
from referee.i18n.letters import in_other_digits
from referee.i18n.messages import _, one_of, quoted


class Fields:
    """A JSON object. A field that is null counts as missing."""

    def __init__(self, body: object) -> None:
        if not isinstance(body, dict):
            raise bad_request(_("The request must be a JSON object."))
        self.body: dict[str, Any] = body

    def __contains__(self, name: str) -> bool:
        return self.body.get(name) is not None

    def raw(self, name: str) -> Any:
        if name not in self:
            raise missing_field(name)
        return self.body[name]

    def text(self, name: str) -> str:
        value = self.raw(name)
        if not isinstance(value, str):
            raise bad_request(_("“%(field)s” must be text.", field=name))
        return value

    def whole(self, name: str) -> int:
        value = self.raw(name)
        if isinstance(value, str):
            value = in_other_digits(value)  # which JSON has no way to send as a number
        if type(value) is not int:
            raise bad_request(_("“%(field)s” must be a whole number.", field=name))
        return value

    def choice(self, name: str, options: Collection[str]) -> str:
        value = self.text(name).strip().lower()
        if (joined := re.sub("[ -]", "_", value)) in options:  # “Face up” for `face_up`
            return joined
        if value not in options:
            message = _(
                "“%(field)s” must be %(options)s, not %(given)s.",
                field=name,
                options=one_of(options),
                given=quoted(value),
            )
            raise bad_request(message)
        return value


def within(name: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise bad_request(
            _("“%(field)s” must be from %(low)s to %(high)s.", field=name, low=low, high=high)
        )
    return value


def missing_field(name: str) -> Refusal:
    return bad_request(_("“%(field)s” is missing.", field=name))
