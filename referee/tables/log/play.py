"""The entries in force, and those that can be undone and redone."""

from collections.abc import Iterator
from itertools import takewhile

from referee.games.protocol import AnyGame
from referee.tables.log.entries import Entry
from referee.tables.log.events import Answer, Correct, Miss, Redo, Strike, Undo, Undoable
from referee.tables.log.timeline import (
    Shortened,
    Timeline,
    back_from,
    cost_of_correction,
    extended,
    since,
    this_round,
    with_outcome,
    without,
)


class Play:
    def __init__(self, game: AnyGame, start: Timeline) -> None:
        self._game = game
        self.timeline = start
        self.undone: list[Entry] = []  # what can be redone, latest last
        self.struck: set[int] = set()  # the numbers of misses that were only mis-taps
        self.replayed = 0  # the work that corrections have cost, counted in entries

    def add(self, entry: Entry) -> None:
        event, subject = entry.event, entry.subject
        if isinstance(event, Undo | Redo | Strike) and subject:
            self._revisit(event, subject)
        elif isinstance(event, Answer) and event.dropped:
            self._drop(event)
        elif isinstance(event, Miss):
            self._extend(entry)
        elif isinstance(event, Undoable):
            self._extend(entry)
            self.undone = [undone for undone in self.undone if self._unrelated(undone, entry)]

    def _revisit(self, event: Undo | Redo | Strike, subject: Entry) -> None:
        if isinstance(event, Redo):
            self.undone = [entry for entry in self.undone if entry.number != subject.number]
            self._extend(subject)
        else:
            self.timeline, replayed = self.without(subject)
            self.replayed += replayed
        if isinstance(event, Undo):
            self.undone.append(subject)
        if isinstance(event, Strike):
            self.struck.add(subject.number)
        self.timeline = with_outcome(self._game, self.timeline, event.outcome)

    def _drop(self, answer: Answer) -> None:
        shortened = without(self._game, self.timeline, answer.dropped, keep_misses=True)
        self.timeline = with_outcome(self._game, shortened.timeline, answer.outcome)
        self.replayed += shortened.replayed
        self.undone = []

    def _extend(self, entry: Entry) -> None:
        self.timeline = extended(self._game, self.timeline, entry)
        if isinstance(entry.event, Correct):
            self.replayed += cost_of_correction(self.timeline)

    def _unrelated(self, undone: Entry, new: Entry) -> bool:
        """Whether `undone` can be redone after `new`: only if two seats moved independently."""
        return self.stands_apart(undone) and self.stands_apart(new) and undone.seat != new.seat

    def without(self, entry: Entry) -> Shortened:
        """The timeline without an entry.

        While seats take turns, taking out a move also takes out the misses made after it.
        """
        state = self.timeline.position.state
        keep_misses = isinstance(entry.event, Miss) or self._game.independent(state)
        return without(self._game, self.timeline, [entry.number], keep_misses=keep_misses)

    def stands_apart(self, entry: Entry) -> bool:
        """Whether an entry is one seat's own, made in this round while seats move independently."""
        position = self.timeline.position
        return (
            entry.seat is not None
            and entry.before.round.key == position.round.key
            and self._game.independent(entry.before.state)
            and self._game.independent(position.state)
        )

    def has_secrets(self, seat: int) -> bool:
        return any(secrets_of(self._game, self.timeline, seat))

    def undoable(self, seat: int | None = None) -> Entry | None:
        """What `undo` would take back."""
        if seat is None:
            entries = (then.entry for then in back_from(self.timeline))
        else:
            # Taking an entry out applies those after it again, which can't be done across rounds.
            key = self.timeline.position.round.key
            unbroken = takewhile(lambda e: e.before.round.key == key, since(self.timeline, key))
            entries = (entry for entry in unbroken if self._is_own(entry, seat))
        undoable = (entry for entry in entries if isinstance(entry.event, Undoable))
        return next((entry for entry in undoable if not entry.waits_for_next_round), None)

    def _is_own(self, entry: Entry, seat: int) -> bool:
        """Whether an entry is one that this seat may undo by itself.

        A correction can take a round back to the phase in which seats move independently. The moves
        of later phases that it removed are still on the timeline, and must not count.
        """
        is_correction = entry.subject is not None
        return entry.seat == seat and (is_correction or self.stands_apart(entry))

    def redoable(self, seat: int | None = None) -> Entry | None:
        undone = self.undone
        if seat is not None:
            undone = [entry for entry in undone if entry.seat == seat and self.stands_apart(entry)]
        return undone[-1] if undone else None


def secrets_of(game: AnyGame, timeline: Timeline, seat: int) -> Iterator[Entry]:
    """A seat's moves that are still secret, latest first."""
    if game.veiled(timeline.position.state):
        for entry in this_round(timeline):
            secret = entry.secret(game)
            if secret and secret.owner == seat:
                yield entry
