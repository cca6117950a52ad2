"""The people at a table: what each is called, and which device speaks for them."""

from referee.games.protocol import AnyGame
from referee.tables.log.devices import Devices
from referee.tables.log.entries import Entry
from referee.tables.log.events import AboutDevices, Move, Open, Redo, Rename, Setup
from referee.tables.log.play import secrets_of
from referee.tables.log.timeline import Timeline


class People:
    def __init__(self, game: AnyGame, opening: Open, host: str) -> None:
        self._game = game
        self.names = list(opening.names)  # by player
        self.devices = Devices(host)
        # By match and round, the entry of its first move, even if that has been undone since.
        self._first_moves: dict[tuple[int, int], int] = {}
        # For each round that was left with secrets in it, the device that had each player's.
        self._keepers: dict[int, dict[int, str | None]] = {}
        # The players whose secrets in this round are hidden from everyone: the table has come
        # back to the round, and their seats have gone to other devices meanwhile.
        self.sealed: list[int] = []

    def add(self, entry: Entry, before: Timeline, after: Timeline) -> None:
        event = entry.event
        if isinstance(event, Rename):
            self.names[event.player] = event.name
        elif isinstance(event, Setup):
            self.names += event.newcomers
        elif isinstance(event, Move):
            self._moved(entry)
        elif isinstance(event, AboutDevices):
            self._seated(entry, after)
        made = entry.subject if isinstance(event, Redo) and entry.subject else entry
        if (secret := made.secret(self._game)) and self._game.veiled(entry.before.state):
            # Taking the seat back would show this secret, so its earlier holders now have to ask.
            self.devices.displaced.pop(entry.before.round.lineup[secret.owner], None)
        if after.position.round.key != before.position.round.key:
            self._leave(before)
            self.sealed = self.changed_hands(after.position.round.key)

    def changed_hands(self, round_key: int) -> list[int]:
        """The players who have secrets in a round that was left, and another device by now."""
        keepers = self._keepers.get(round_key, {})
        return [p for p, keeper in keepers.items() if self.devices.last_holder(p) != keeper]

    def _leave(self, timeline: Timeline) -> None:
        self._keepers[timeline.position.round.key] = {
            player: None if player in self.sealed else self.devices.last_holder(player)
            for player in self._with_secrets(timeline)
        }

    def _moved(self, entry: Entry) -> None:
        current = entry.before.round
        self._first_moves.setdefault((current.match.number, current.number), entry.number)
        if secret := entry.secret(self._game):
            # Only the host can enter a secret for a freed seat, so the seat is the host's again.
            self.devices.freed.pop(current.lineup[secret.owner], None)

    def _seated(self, entry: Entry, timeline: Timeline) -> None:
        devices, old_host = self.devices, self.devices.host
        current = timeline.position.round
        first_move = self._first_moves.get((current.match.number, current.number), entry.number)
        devices.add(entry, first_move)
        if devices.host == old_host:
            return
        # Unclaimed seats go with the host's role, but secrets stay with the device that has them.
        for player in self._with_secrets(timeline):
            if devices.is_unclaimed(player):
                devices.give(player, old_host, entry.number)

    def _with_secrets(self, timeline: Timeline) -> list[int]:
        seats = enumerate(timeline.position.round.lineup)
        return [player for seat, player in seats if any(secrets_of(self._game, timeline, seat))]
