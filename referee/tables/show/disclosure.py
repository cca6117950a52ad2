"""Which entries stand, what corrections made of them, and which secrets a device may see.

An entry stands unless it has been undone.
"""

from itertools import takewhile

from referee.pacing import paced
from referee.tables.actions.kinds.corrections import obstacle_to_correcting
from referee.tables.actions.rights import is_restricted
from referee.tables.log.chapters import Stretch
from referee.tables.log.entries import Entry
from referee.tables.log.events import Miss, Move
from referee.tables.log.table import Table
from referee.tables.log.timeline import back_from, revised_moves


class Disclosure:
    """What one device may know of the entries in `stretch`, or by default of the whole log."""

    def __init__(self, table: Table, device: str | None, stretch: Stretch | None = None) -> None:
        entries, timeline = stretch or table.stretch()
        self._table, self.device = table, device
        self._seats = table.seats_of(device)
        self._veiled: dict[int, bool] = {}  # by round key: whether its moves are still secret
        self.standing: dict[int, int] = {}  # entry number -> the key of its round
        first = entries[0].number
        latest_first = list(takewhile(lambda then: then.entry.number >= first, back_from(timeline)))
        self.revised = revised_moves(then.entry for then in paced(reversed(latest_first)))
        for then in paced(latest_first):
            key = then.position.round.key
            self.standing[then.entry.number] = key
            if key not in self._veiled:
                self._veiled[key] = table.game.veiled(then.position.state)

    def is_revealed(self, round_key: int) -> bool:
        return round_key in self._veiled and not self._veiled[round_key]

    def in_this_round(self, entry: Entry) -> bool:
        return self.standing.get(entry.number) == self._table.position.round.key

    def may_see(self, entry: Entry) -> bool:
        """An undone or abandoned secret move is only ever shown to the device that sent it."""
        secret = entry.secret(self._table.game)
        if secret is None:
            return True
        if entry.number in self.standing and self.is_revealed(self.standing[entry.number]):
            return True
        if self.in_this_round(entry):
            return bool(secret.witnesses & self._seats)
        return entry.device == self.device

    def move(self, entry: Entry) -> Move | None:
        """The entry's move as corrected. None if it is no move, or was undone or removed."""
        if isinstance(entry.event, Move) and entry.number in self.standing:
            return self.revised.get(entry.number, entry.event)
        return None

    def may_correct(self, entry: Entry) -> bool:
        """Whether this device may correct the entry, and so is shown the Fix button."""
        position = self._table.position.open_to_correction(entry.round_key)
        if not (position and self.move(entry)) or is_restricted(self._table, self.device):
            return False
        return obstacle_to_correcting(self._table, position, entry, self.device) is None

    def is_counted_miss(self, entry: Entry) -> bool:
        """A miss counts unless it was struck out, or a correction showed that it was right."""
        voided = entry.number in self._table.play.struck or entry.number in self.revised
        return isinstance(entry.event, Miss) and not voided
