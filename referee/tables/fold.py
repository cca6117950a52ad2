"""The fold of a table's log: what stands, what can be undone and redone, what was sent."""

import json
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from referee.errors import Refusal
from referee.games import GAMES
from referee.games.protocol import AnyGame
from referee.store.log import Row
from referee.tables import timeline
from referee.tables.devices import Devices
from referee.tables.entries import (
    Correct,
    Hint,
    Miss,
    Move,
    Open,
    Post,
    Redo,
    Rename,
    Seating,
    Setup,
    Strike,
    Undo,
    Undoable,
    Withheld,
    from_row,
)
from referee.tables.timeline import Line, Position, Step

KEPT_LINES = 6
RECENT = 3


def no_such_table() -> Refusal:
    return Refusal("not_found", "There is no table with that code. Check it and try again.")


class Fold:
    """Playing needs only the end of the log. `trim` drops the rest and `recall` brings it back."""

    def __init__(
        self, code: str, read_log: Callable[[], Sequence[Row]], rows: Sequence[Row]
    ) -> None:
        self.code = code
        self._read_log = read_log
        self.recalled = False
        self.derived: dict[object, Any] = {}  # see `memo`
        self.derived_across_moves: dict[object, Any] = {}
        self._fold(rows)

    def _fold(self, rows: Sequence[Row]) -> None:
        self.game: AnyGame = GAMES[json.loads(rows[0].body)["entry"]["game"]]
        first = from_row(rows[0], self.game)
        opening = first.entry
        assert isinstance(opening, Open)
        setup = Setup(tuple(range(len(opening.names))), opening.rules, opening.chosen)
        position = timeline.start(self.game, first.seq, setup, opening.dealer, None)
        self.classroom = opening.classroom
        self.names = list(opening.names)  # by player
        self.devices = Devices(first.device)
        self.lines = [Line(first, position)]
        self.recent = deque(self.lines, maxlen=RECENT)  # the last that are worth showing
        self.head = Step(self.lines[0], position, None)
        self.undone: list[Line] = []  # what can be redone, latest last
        self.struck: set[int] = set()
        self.accepted: set[str] = set()  # action ids
        self.missed: dict[str, int] = {}  # action id → entry
        self.first_moves: dict[int, int] = {}  # round number → entry, even if undone since
        # For each entry that ended a round: player → the device left with its unrevealed secrets.
        self.keepers: dict[int, dict[int, str]] = {}
        self.replayed = 0
        for row in rows[1:]:
            self.absorb(from_row(row, self.game))

    @property
    def version(self) -> int:
        return self.lines[-1].seq

    @property
    def position(self) -> Position:
        return self.head.position

    @property
    def state(self) -> Any:
        return self.head.position.state

    @property
    def lineup(self) -> tuple[int, ...]:
        return self.head.position.round.lineup

    def absorb(self, post: Post) -> None:
        entry = post.entry
        if isinstance(entry, Undo | Redo | Correct | Strike):
            at_hand = isinstance(entry, Undo) and self._at_hand(entry.target)
            subject = at_hand or self.line(entry.target)
            line = Line(post, self.position, subject)
        else:
            line = Line(post, self.position)
        match entry:
            case Undo():
                self._take_out(subject, keep_misses=self.game.independent(self.state))
                self.undone.append(subject)
            case Redo():
                self.undone = [other for other in self.undone if other.seq != subject.seq]
                self._push(subject)
            case Strike():
                self._take_out(subject, keep_misses=True)
                self.struck.add(subject.seq)
            case Rename():
                self.names[entry.player] = entry.name
            case Miss():
                self._push(line)
            case _ if isinstance(entry, Undoable):
                self._play(line)
            case _ if isinstance(entry, Seating):
                self._seat(post)
        if post.action_id is not None and isinstance(entry, Miss):
            self.missed[post.action_id] = post.seq
        elif post.action_id is not None:
            self.accepted.add(post.action_id)
        self.lines.append(line)
        if not isinstance(entry, Hint | Withheld):
            self.recent.append(line)
        self.derived = {}
        if not isinstance(entry, Move):
            self.derived_across_moves = {}

    def _play(self, line: Line) -> None:
        entry = line.post.entry
        if isinstance(entry, Setup):
            self.names += entry.newcomers
        if isinstance(entry, Move):
            self.first_moves.setdefault(self.position.round.number, line.seq)
            if secret := line.secret(self.game):
                # The host took up a freed seat, so its new secrets are the host's.
                self.devices.freed.pop(self.lineup[secret.owner], None)
        self._push(line)
        # A new action ends redoing, except for seats that it has nothing to do with.
        self.undone = [
            undone
            for undone in self.undone
            if self.stands_apart(undone) and self.stands_apart(line) and undone.seat != line.seat
        ]

    def _seat(self, post: Post) -> None:
        devices, host = self.devices, self.devices.host
        devices.absorb(post, self.first_moves.get(self.position.round.number, post.seq))
        if devices.host != host:
            # Unclaimed seats go with the role, but secrets stay with the device that has them.
            for seat, player in enumerate(self.lineup):
                unclaimed = player not in devices.holders and player not in devices.freed
                if unclaimed and self.has_secrets(seat):
                    devices.give(player, host, post.seq)

    def _push(self, line: Line) -> None:
        head = timeline.push(self.game, self.head, line)
        if head.position.round is not self.position.round:
            players = (player for seat, player in enumerate(self.lineup) if self.has_secrets(seat))
            self.keepers[line.seq] = {p: self.devices.last_holder(p) for p in players}
        self.head = head
        if isinstance(line.post.entry, Correct):
            self.replayed += sum(1 for _ in timeline.this_round(self.head))

    def _take_out(self, line: Line, *, keep_misses: bool) -> None:
        self.head, later = timeline.without(self.game, self.head, line.seq, keep_misses=keep_misses)
        self.replayed += later

    def stands_apart(self, line: Line) -> bool:
        """Whether a line belongs to one seat in the independent part of this round."""
        return (
            line.seat is not None
            and line.before.round.key == self.position.round.key
            and self.game.independent(line.before.state)
            and self.game.independent(self.state)
        )

    def has_secrets(self, seat: int) -> bool:
        if not self.game.veiled(self.state):
            return False
        secrets = (step.line.secret(self.game) for step in timeline.this_round(self.head))
        return any(secret and secret.owner == seat for secret in secrets)

    def line(self, seq: int) -> Line:
        if not 1 <= seq <= self.version:
            raise IndexError(seq)
        return self.recall()[seq - 1]

    def lines_after(self, seq: int) -> Iterator[Line]:
        """Latest first."""
        lines = self.lines if seq + 1 >= self.lines[0].seq else self.recall()
        for line in reversed(lines):
            if line.seq <= seq:
                return
            yield line

    def undoable(self, seat: int | None = None) -> Line | None:
        """What `undo` would take back."""
        if seat is None:
            lines = (step.line for step in timeline.back_from(self.head))
        else:
            # A correction that reopened the draft left later moves in the chain, but removed.
            lines = (
                line
                for line, _, _ in timeline.this_round(self.head)
                if line.seat == seat and (line.subject or self.stands_apart(line))
            )
        return next((line for line in lines if isinstance(line.post.entry, Undoable)), None)

    def redoable(self, seat: int | None = None) -> Line | None:
        own = (line for line in reversed(self.undone) if seat in (None, line.seat))
        return next((line for line in own if seat is None or self.stands_apart(line)), None)

    def recall(self) -> list[Line]:
        """The whole log, and the whole timeline with it."""
        self.recalled = True
        if self.lines[0].seq > 1:
            if not (rows := self._read_log()[: self.version]):
                raise no_such_table()
            self._fold(rows)
        return self.lines

    def trim(self) -> None:
        """Keep the last few lines, and enough steps to play on and to undo once."""
        if len(self.lines) <= KEPT_LINES:
            return
        kept = self._needed(self.head) or []
        if kept and (earlier := self._needed(kept[-1].previous)):
            kept += earlier
        head = None
        for step in reversed(kept):
            head = Step(step.line, step.position, head)
        self.head, self.lines = head or self.head, self.lines[-KEPT_LINES:]

    def _needed(self, head: Step | None) -> list[Step] | None:
        """The steps back to the last that can be undone, and to the start of a veiled round.

        None if the chain was trimmed short of that.
        """
        if head is None:
            return None
        needed: list[Step] = []
        in_veiled_round = self.game.veiled(head.position.state)
        for step in timeline.back_from(head):
            needed.append(step)
            in_veiled_round &= step.line.seq != head.position.round.key
            if isinstance(step.line.post.entry, Undoable | Open) and not in_veiled_round:
                return needed
        return None

    def _at_hand(self, seq: int) -> Line | None:
        """The latest entry, if it can be undone without reading the log again."""
        line: Line = self.head.line
        return line if line.seq == seq and self._needed(self.head.previous) else None
