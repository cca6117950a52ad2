"""One table in memory. Use it only under its lock (see `registry`)."""

from collections.abc import Iterable

from referee.games.protocol import Seats
from referee.tables.entries import HOST
from referee.tables.fold import Fold
from referee.tables.memo import across_moves, per_version
from referee.tables.names import distinct


class Table(Fold):
    """The fold of the log, and the people in it: what each is called, and who holds what."""

    def labels(self, players: Iterable[int]) -> list[str]:
        """Names that tell people apart."""
        labels = self._labels()
        return [labels.get(player) or self.names[player] for player in players]

    @across_moves
    def _labels(self) -> dict[int, str]:
        present = sorted({*self.lineup, *self.position.setup.lineup, *self.position.round.totals})
        return dict(zip(present, distinct(self.names[p] for p in present), strict=True))

    def label(self, role: int) -> str:
        return "the host" if role == HOST else self.labels([role])[0]

    def role_title(self, role: int) -> str:
        return "the host's role" if role == HOST else f"{self.label(role)}'s seat"

    @property
    @across_moves
    def seat_labels(self) -> list[str]:
        return self.labels(self.lineup)

    def holder(self, seat: int) -> str | None:
        """The host holds unclaimed seats, but never inherits someone else's secrets."""
        player = self.lineup[seat]
        if player in self.devices.holders:
            return self.devices.holders[player]
        sealed = player in self.devices.freed and self.has_secrets(seat)
        return None if sealed else self.devices.host

    def seats_of(self, device: str | None) -> Seats:
        return self._seats_by_holder().get(device, frozenset()) if device else frozenset()

    @per_version
    def _seats_by_holder(self) -> dict[str | None, Seats]:
        held: dict[str | None, Seats] = {}
        for seat in range(len(self.lineup)):
            holder = self.holder(seat)
            held[holder] = held.get(holder, frozenset()) | {seat}
        return held

    def is_member(self, device: str | None) -> bool:
        """Whether a device may act: it is the host, or holds a seat in this round or the next."""
        return device in self._members()

    @across_moves
    def _members(self) -> set[str | None]:
        roles = (HOST, *self.lineup, *self.position.setup.lineup)
        return set(map(self.devices.holders.get, roles)) - {None}
