"""Playing a round again with one move changed."""

from dataclasses import replace
from typing import Any

from referee.games.protocol import Seats
from referee.games.rulings import SCORED, Foul
from referee.messages import WithoutStop, Words, _, sentences
from referee.tables.actions.judging import after, missing, rule
from referee.tables.log.entries import Entry
from referee.tables.log.events import Miss, Move, Revision
from referee.tables.log.position import Position, opening_state
from referee.tables.log.table import Table
from referee.tables.log.timeline import corrected_moves


class Rework:
    """Each later move that the device may see is judged again. The others keep their facts."""

    def __init__(self, table: Table, position: Position, device: str) -> None:
        self._table, self._game = table, table.game
        self._is_earlier_round = position.round.key != table.position.round.key
        self.position = position
        self.names = table.labels(position.round.lineup)
        self.visible: Seats | None = None  # whose secrets the device knows; None if there are none
        if self._game.veiled(position.state):
            self.visible = frozenset() if self._is_earlier_round else table.seats_of(device)
        self.state = opening_state(self._game, position)
        self.revisions: list[Revision] = []
        self.fouls: list[Foul] = []
        self.forgiven: list[Entry] = []  # misses that turn out to have been right

    @property
    def possible(self) -> bool:
        return all(foul.overrulable for foul in self.fouls)

    def change(self, target: Entry, action: Any) -> None:
        """With no action, the target is removed."""
        reached = False
        for entry, move in corrected_moves(self._table.play.timeline, self.position.round.key):
            if entry.number == target.number:
                reached = True
                self._revise(entry, self._judge_replacement(entry, action))
            elif not reached or not self._may_see(entry):
                self._keep(move)
            elif isinstance(move, Miss):
                self._judge_miss_again(entry, move)
            else:
                self._judge_move_again(entry, move)
            if not self.possible:
                self.state = self.position.state
                return
        if self._is_earlier_round and self.state.outcome.phase != SCORED:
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
        """It happened at the real table, so it stays, overruled, unless it is now impossible."""
        ruling = rule(self._game, self.state, move.facts.action, self.names, entry.before.state)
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

    def _would_not_stand(self, move: Move, why: Words, fate: Words) -> None:
        told = WithoutStop(self._game.tell(move.facts, self.names, openly=True).sentence)
        message = sentences(_("“%(move)s” would no longer be allowed.", move=told), why, fate)
        self.fouls.append(Foul("would_not_stand", message, overrulable=True))
