"""Refusals: the only way in which a request fails."""

from typing import Any

from referee.i18n.messages import Words, _

STATUS = {
    "bad_request": 400,
    "bad_card": 400,
    "bad_rules": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "stale": 409,
    "seat_taken": 409,
    "too_large": 413,
    "too_fast": 429,
    "unavailable": 503,
}
FOUL_STATUS = 422
_WAIT_SECONDS = {"too_fast": 5, "unavailable": 1}


class Refusal(Exception):
    """A stable code and a sentence for people. A code that is not in `STATUS` is a foul."""

    def __init__(self, error: str, words: Words, **details: Any) -> None:
        super().__init__(words)
        self.error = error
        self.words = words
        self.details = details
        self.wait_seconds = _WAIT_SECONDS.get(error)  # before it is worth asking again
        self.item: int | None = None  # in a field that is a list, the position of the one at fault

    @property
    def message(self) -> str:
        return str(self.words)

    @property
    def status(self) -> int:
        return STATUS.get(self.error, FOUL_STATUS)

    def as_json(self) -> dict[str, Any]:
        return {"error": self.error, "message": self.message, **self.details}


def bad_request(message: Words) -> Refusal:
    return Refusal("bad_request", message)


def too_busy() -> Refusal:
    return Refusal("unavailable", _("The referee is too busy just now. Try again in a moment."))
