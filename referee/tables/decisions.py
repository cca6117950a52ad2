"""What the pipeline's steps are given, and what they hand back."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from referee.errors import Refusal
from referee.fields import Fields
from referee.games.protocol import AnyGame, Json, kind_of
from referee.games.rulings import Foul, Names, Need, Ruling, Secret
from referee.tables.entries import HOST, Entry
from referee.tables.table import Table


@dataclass(frozen=True, slots=True)
class Attempt:
    """One device's request to change one table."""

    table: Table
    device: str
    fields: Fields
    connected: Callable[[], Collection[str]] = frozenset

    @property
    def is_host(self) -> bool:
        return self.device == self.table.devices.host

    def seat(self) -> int:
        return self.fields.seat(len(self.table.lineup))

    def require_host(self, deed: str) -> None:
        if not self.is_host:
            who = "teacher" if self.table.classroom else "host"
            raise Refusal("forbidden", f"Only the {who} can {deed}.")

    def require_holder(self, seat: int) -> None:
        if self.table.holder(seat) != self.device:
            name = self.table.seat_labels[seat]
            raise Refusal("forbidden", f"That is secret: only {name}'s own phone can do it.")

    def require_owner(self, secret: Secret | None) -> None:
        if secret and self.table.game.veiled(self.table.state):
            self.require_holder(secret.owner)


class Decision(NamedTuple):
    entry: Entry | None = None
    refusal: Refusal | None = None  # a miss is both recorded and refused
    answer: Json | None = None  # sent in place of the view
    by: int = HOST
    action_id: str | None = None


def rule(game: AnyGame, state: Any, action: Any, names: Names) -> Ruling[Any]:
    """The game's ruling, with `wrong_phase` before every other foul."""
    if state.phase not in game.phases[kind_of(action)]:
        return Ruling(None, [Foul("wrong_phase", game.wrong_phase[state.phase])])
    return game.judge(state, action, names)


def standing_fouls(fouls: Sequence[Foul], *, overrule: bool) -> list[Foul]:
    """The fouls that stop an action, less any that would give a secret away unrecorded."""
    left = [foul for foul in fouls if not (overrule and foul.overrulable)]
    return [foul for at, foul in enumerate(left) if at == 0 or not foul.veiled]


def refusal_for(fouls: Sequence[Foul]) -> Refusal:
    details = {key: value for foul in fouls for key, value in foul.details.items()}
    offers = [asdict(offer) for foul in fouls for offer in foul.offers]
    return Refusal(
        fouls[0].code,
        fouls[0].message,
        can_overrule=all(foul.overrulable for foul in fouls),
        fouls=[{"error": foul.code, "message": foul.message} for foul in fouls],
        **details,
        **({"offers": offers} if offers else {}),
    )


def foul(code: str, message: str) -> Refusal:
    return refusal_for([Foul(code, message)])


def missing(need: Need) -> Refusal:
    return Refusal("bad_request", f"“{need.field}” is missing. {need.question}", need=asdict(need))
