"""Playing a round again with some of its moves changed."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from referee.games.rulings import SCORED, Foul, Offer, Piles, Seats
from referee.i18n.messages import WithoutStop, Words, _, sentences
from referee.tables.actions.judging import after, missing, rule
from referee.tables.log.entries import Entry
from referee.tables.log.events import Miss, Move, Revision
from referee.tables.log.position import Position, opening_state
from referee.tables.log.table import Table
from referee.tables.log.timeline import corrected_moves


class Rework:
    """A round replayed for a correction.

    Each later move that the device may see is judged again. Moves secret from it keep their facts.
    """

    def __init__(self, table: Table, position: Position, device: str) -> None:
        self._table, self._game = table, table.game
        self.is_earlier_round = position.round.key != table.position.round.key
        self.position = position
        self.names = table.labels(position.round.lineup)
        # The seats whose secrets the device knows; None if nothing is secret.
        self.visible: Seats | None = None
        if self._game.veiled(position.state):
            self.visible = frozenset() if self.is_earlier_round else table.seats_of(device)
        self.state = opening_state(self._game, position)
        self.revisions: list[Revision] = []
        self.fouls: list[Foul] = []
        self.offers: list[Offer] = []  # likely causes of the corrected move's fouls
        self.forgiven: list[Entry] = []  # misses that turn out to have been right

    @property
    def possible(self) -> bool:
        return all(foul.overrulable for foul in self.fouls)

    def change(self, actions: Mapping[int, Any]) -> None:
        """By entry, each move as it should be, or None to remove it."""
        first, unchanged = min(actions), self.state
        for entry, move in corrected_moves(self._table.play.timeline, self.position.round.key):
            before = unchanged, self.state
            if isinstance(move, Move):
                unchanged = self._game.apply(unchanged, move.facts)
            if entry.number in actions:
                self._revise(entry, self._judge_replacement(entry, actions[entry.number]))
            elif entry.number < first or not self._may_see(entry):
                self._keep(move)
            elif isinstance(move, Miss):
                self._judge_miss_again(entry, move)
            else:
                self._judge_move_again(entry, move)
                self._require_not_hidden(move, *before, unchanged, self.state)
            if not self.possible:
                self.state = self.position.state
                return
        if self.is_earlier_round and self.state.outcome.phase != SCORED:
            message = _(
                "That would leave round %(round)s unfinished. To play it on, undo back to it.",
                round=self.position.round.number,
            )
            self.fouls.insert(0, Foul("would_not_stand", message))

    def _may_see(self, entry: Entry) -> bool:
        secret = entry.secret(self._game)
        return not secret or self.visible is None or bool(secret.witnesses & self.visible)

    def _keep(self, move: Move | Miss) -> None:
        self.state = after(self._game, self.state, move)

    def _revise(self, entry: Entry, move: Move | None) -> None:
        self.revisions.append(Revision(entry.number, move))
        if move and self.possible:
            self._keep(move)

    def _judge_replacement(self, entry: Entry, action: Any) -> Move | None:
        if action is None:
            return None
        ruling = rule(self._game, self.state, action, self.names, entry.before.state, replaces=True)
        if ruling.need:
            raise missing(ruling.need)
        if not self.revisions:
            self.offers = [offer for foul in ruling.fouls for offer in foul.offers]
        self.fouls += [replace(foul, offers=()) for foul in ruling.fouls]
        return Move(ruling.facts, tuple(foul.code for foul in ruling.fouls))

    def _judge_miss_again(self, entry: Entry, miss: Miss) -> None:
        ruling = rule(self._game, self.state, miss.facts.action, self.names)
        was_right = ruling.facts and not ruling.need and not any(f.miss for f in ruling.fouls)
        # Whether a secret miss would now succeed depends on a secret, so it isn't said.
        if was_right and not entry.secret(self._game):
            self.forgiven.append(entry)
            self._revise(entry, None)
        else:
            self._keep(miss)

    def _judge_move_again(self, entry: Entry, move: Move) -> None:
        """Judge a later move. It was really played, so it is kept unless it is now impossible."""
        state = self._game.with_turn_restored(self.state, move.facts.action)
        ruling = rule(self._game, state, move.facts.action, self.names, entry.before.state)
        impossible = [foul for foul in ruling.fouls if not foul.overrulable]
        if impossible or ruling.need:
            why = (
                impossible[0].message
                if impossible
                else _("It needs a card that was never entered.")
            )
            self._would_not_stand(move, why, _("It would be removed."))
            self._revise(entry, None)
            return
        passed_over = set(move.overruled)
        if self.visible is not None:
            # The order of turns can depend on secret scores, which previews would then give away.
            passed_over.add("not_your_turn")
        if new := [foul.message for foul in ruling.fouls if foul.code not in passed_over]:
            self._would_not_stand(move, sentences(*new), _("It would be kept, as overruled."))
        revised = Move(ruling.facts, tuple(foul.code for foul in ruling.fouls))
        if revised == replace(move, outcome=None):
            self._keep(move)
        else:
            self._revise(entry, revised)

    def _require_not_hidden(self, move: Move, *states: Any) -> None:
        if _hides(*(self._game.overwritten(state, move.facts.action) for state in states)):
            message = _(
                "“%(move)s” came later, and would hide or half undo this change. "
                "Fix or remove that entry first.",
                move=self._told(move),
            )
            self.fouls.insert(0, Foul("would_not_stand", message))

    def _told(self, move: Move) -> Words:
        return WithoutStop(self._game.tell(move.facts, self.names, openly=True).sentence)

    def _would_not_stand(self, move: Move, why: Words, fate: Words) -> None:
        told = self._told(move)
        message = sentences(_("“%(move)s” would no longer be allowed.", move=told), why, fate)
        self.fouls.append(Foul("would_not_stand", message, overrulable=True))


def _hides(old: Piles, new: Piles, old_after: Piles, new_after: Piles) -> bool:
    """Whether a later move that sets piles outright would cancel part of a correction.

    `old` and `old_after` are the piles before and after that move as the round was entered. `new`
    and `new_after` are the same with the correction made.
    """
    for pile in old.keys() & new.keys():
        was_set = _difference(old[pile], old_after[pile])
        left_to_set = _difference(new[pile], new_after[pile])
        # A correction that agrees with the move leaves it less to do, and never anything new.
        if not all(left <= was for left, was in zip(left_to_set, was_set, strict=True)):
            return True
    return False


def _difference(before: Counter[str], after: Counter[str]) -> tuple[Counter[str], Counter[str]]:
    """The cards gained, and those lost."""
    return after - before, before - after
