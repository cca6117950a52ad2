"""One table in memory. Use it only under its lock (see `registry`)."""

from collections.abc import Iterable

from referee.games.protocol import Seats
from referee.tables.entries import HOST
from referee.tables.fold import Fold
from referee.tables.names import distinct


class Table(Fold):
    """The fold of the log, and the people in it: what each is called, and who holds what."""

    def labels(self, players: Iterable[int]) -> list[str]:
        """Names that tell people apart."""
        if "labels" not in self.cache:
            position = self.position
            present = sorted({*self.lineup, *position.setup.lineup, *position.round.totals})
            self.cache["labels"] = dict(
                zip(present, distinct(self.names[p] for p in present), strict=True)
            )
        return [self.cache["labels"].get(player) or self.names[player] for player in players]

    def label(self, role: int) -> str:
        return "the host" if role == HOST else self.labels([role])[0]

    def role_title(self, role: int) -> str:
        return "the host's role" if role == HOST else f"{self.label(role)}'s seat"

    @property
    def seat_labels(self) -> list[str]:
        return self.labels(self.lineup)

    def holder(self, seat: int) -> str | None:
        """The host holds unclaimed seats, but never inherits someone else's secrets."""
        player = self.lineup[seat]
        if player in self.devices.holders:
            return self.devices.holders[player]
        sealed = player in self.devices.freed and self.has_secrets(seat)
        return None if sealed else self.devices.host

    @property
    def holders(self) -> list[str | None]:
        if "holders" not in self.cache:
            self.cache["holders"] = [self.holder(seat) for seat in range(len(self.lineup))]
        holders: list[str | None] = self.cache["holders"]
        return holders

    def seats_of(self, device: str | None) -> Seats:
        holders = enumerate(self.holders)
        return frozenset([seat for seat, holder in holders if device and holder == device])

    def is_member(self, device: str | None) -> bool:
        """Whether a device may act: it is the host, or holds a seat in this round or the next."""
        if "members" not in self.cache:
            roles = (HOST, *self.lineup, *self.position.setup.lineup)
            self.cache["members"] = set(map(self.devices.holders.get, roles)) - {None}
        return device in self.cache["members"]
