"""Typed access to the fields of a request, with a plain sentence for each mistake."""

import unicodedata
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from referee import bounds
from referee.errors import Refusal
from referee.wording import listed, quoted

T = TypeVar("T")


class Fields:
    """A JSON object. A field that is null counts as missing."""

    def __init__(self, body: object) -> None:
        if not isinstance(body, dict):
            raise Refusal("bad_request", "The request must be a JSON object.")
        self.body: dict[str, Any] = body

    def __contains__(self, name: str) -> bool:
        return self.body.get(name) is not None

    def raw(self, name: str) -> Any:
        if name not in self:
            raise Refusal("bad_request", f"“{name}” is missing.")
        return self.body[name]

    def text(self, name: str) -> str:
        return self._typed(name, str, "text")

    def items(self, name: str) -> list[Any]:
        return self._typed(name, list, "a list")

    def mapping(self, name: str) -> dict[str, Any]:
        return self._typed(name, dict, "an object") if name in self else {}

    def flag(self, name: str) -> bool:
        return name in self and self._typed(name, bool, "true or false")

    def number(self, name: str, low: int, high: int) -> int:
        value = self._typed(name, int, "a whole number")
        if not low <= value <= high:
            raise Refusal("bad_request", f"“{name}” must be from {low} to {high}.")
        return value

    def seat(self, players: int, name: str = "seat") -> int:
        return self.number(name, 0, players - 1)

    def choice(self, name: str, options: Collection[str]) -> str:
        value = self.text(name).strip().lower()
        if value not in options:
            known = listed(options, "or")
            raise Refusal("bad_request", f"“{name}” must be {known}, not {quoted(value)}.")
        return value

    def _typed(self, name: str, kind: type[T], description: str) -> T:
        value = self.raw(name)
        if type(value) is not kind:
            raise Refusal("bad_request", f"“{name}” must be {description}.")
        return value


def one_card(cards: Sequence[str]) -> str:
    if len(cards) != 1:
        error = "bad_card" if cards else "bad_request"
        raise Refusal(error, f"One card is needed here, not {len(cards)}.")
    return cards[0]


def some_cards(cards: tuple[str, ...]) -> tuple[str, ...]:
    if not cards:
        raise Refusal("bad_request", "Choose at least one card first.")
    return cards


# Marks that are invisible or that reverse the text around them. Joiners stay: scripts need them.
_INVISIBLE = frozenset("\u200b\ufeff\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def tidy(text: str) -> str:
    """Text on one line, with single spaces and nothing that can't be shown."""
    spaced = " ".join(text.split())
    shown = "".join(c for c in spaced if c not in _INVISIBLE and unicodedata.category(c) != "Cc")
    if all(unicodedata.category(c) in ("Cf", "Mn", "Zs") for c in shown):
        return ""
    # Composed last, so that tidying twice changes nothing: a record's names are checked that way.
    return " ".join(unicodedata.normalize("NFC", shown).split())


def read_name(raw: object) -> str:
    if not isinstance(raw, str) or not (name := tidy(raw)):
        raise Refusal("bad_request", "Every player needs a name.")
    if len(name) > bounds.NAME_LENGTH:
        raise Refusal(
            "too_large", f"{quoted(name)} is longer than {bounds.NAME_LENGTH} characters."
        )
    return name
