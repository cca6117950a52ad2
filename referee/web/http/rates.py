"""Limits on how often one address may do something."""

from typing import NamedTuple

from flask import current_app

from referee import bounds
from referee.i18n.messages import Words, _


class Rate(NamedTuple):
    name: str
    limit: str  # such as "30/minute"
    message: Words


NEW_TABLES = Rate(
    "new_tables", bounds.TABLES_CREATED, _("Too many tables have been started from here.")
)
IMPORTS = Rate("imports", bounds.BYTES_IMPORTED, _("Too much has been imported from here."))
WRONG_CODES = Rate(
    "wrong_codes", bounds.WRONG_CODES, _("Too many wrong codes have been tried from here.")
)
SEAT_REQUESTS = Rate(
    "seat_requests", bounds.SEAT_REQUESTS, _("Seats have been asked for too often.")
)
FORECASTS = Rate("forecasts", bounds.FORECASTS, _("Too many rules have been tried out from here."))
NEW_PRACTICES = Rate(
    "new_practices", bounds.PRACTICES_STARTED, _("Too many practices have been started from here.")
)
ANSWERS = Rate("answers", bounds.PUZZLES_ANSWERED, _("Puzzles have been answered too fast."))


class Rates:
    """The interface, which limits nothing. The subclass `Limiter` counts and refuses."""

    def spend(self, rate: Rate, *scope: str, cost: int = 1) -> None:
        """Count a use, or refuse it."""

    def spend_once(self, rate: Rate, on: str) -> None:
        """Like `spend`, but repeats with the same `on` count only once."""

    def check(self, rate: Rate, *scope: str, cost: int = 1) -> None:
        """Refuse if `spend` would, without counting a use."""


def rates() -> Rates:
    found: Rates = current_app.extensions["rates"]
    return found
