"""Which entries still stand, how they now read, and whose secrets one device may know."""

from referee.tables import timeline
from referee.tables.entries import Move
from referee.tables.table import Table
from referee.tables.timeline import Line


class Disclosure:
    def __init__(self, table: Table, device: str | None) -> None:
        table.recall()
        self._table, self.device = table, device
        self._seats = table.seats_of(device)
        self._veiled: dict[int, bool] = {}  # by round
        self.standing: dict[int, int] = {}  # entry → its round
        steps = list(timeline.back_from(table.head))
        self.revised = timeline.revised_moves(step.line for step in reversed(steps))
        for step in steps:
            key = step.position.round.key
            self.standing[step.line.seq] = key
            if key not in self._veiled:
                self._veiled[key] = table.game.veiled(step.position.state)

    def in_this_round(self, line: Line) -> bool:
        return self.standing.get(line.seq) == self._table.position.round.key

    def may_see(self, line: Line) -> bool:
        """A secret that was undone or abandoned is never revealed: it stays with its device."""
        secret = line.secret(self._table.game)
        if secret is None:
            return True
        if line.seq in self.standing and not self._veiled[self.standing[line.seq]]:
            return True
        if self.in_this_round(line):
            return bool(secret.witnesses & self._seats)
        return line.post.device == self.device

    def move(self, line: Line) -> Move | None:
        """A move as it now reads, or None if it doesn't stand."""
        entry = line.post.entry
        if isinstance(entry, Move) and line.seq in self.standing:
            return self.revised.get(line.seq, entry)
        return None

    def may_correct(self, line: Line) -> bool:
        """Whether `correct` would take this line from this device, so that Fix is offered."""
        table = self._table
        if not (self.in_this_round(line) and self.move(line)):
            return False
        secret = line.secret(table.game)
        if secret and not secret.correctable and table.game.veiled(table.state):
            return False
        return line.seat is None or line.seat in self._seats or not table.has_secrets(line.seat)
