"""The sums that each player tried at one table, and how many were right at the first try.

A sum is a turn in which the player tried an answer, however many times. It was right at the first
try unless a miss or a hint came before it, in that turn or for the same answer in an earlier one.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

from referee.practice.evidence import Evidence, from_table
from referee.tables.log.events import Helped, Miss, Strike
from referee.tables.log.memo import per_version
from referee.tables.log.table import Table
from referee.tables.show.disclosure import Disclosure

COLUMNS = ("sums", "first_try")
_ANY_ANSWER = object()


@dataclass
class _Round:
    """One player's part in one round. Their turns are numbered from 0."""

    turn: int = 0  # the next to be played
    tried: set[int] = field(default_factory=set)
    hinted: set[int] = field(default_factory=set)
    first_try: int = 0
    # The (question, answer) pairs that a miss or a hint has given away. Passing doesn't
    # clear them, or a player could learn the answer, pass, and give it at their next turn.
    told: set[tuple[Hashable, Hashable]] = field(default_factory=set)
    evidence: list[Evidence] = field(default_factory=list)

    def was_told(self, question: Hashable, given: Hashable) -> bool:
        return bool(self.told & {(question, given), (question, _ANY_ANSWER)})

    def is_first_try(self, turn: int, question: Hashable, given: Hashable) -> bool:
        return not (turn in self.tried or turn in self.hinted or self.was_told(question, given))

    def keep(self, evidence: Evidence | None, question: Hashable, given: Hashable) -> None:
        if evidence and not self.was_told(question, given):
            self.evidence.append(evidence)


def accuracy(table: Table) -> dict[int, Counter[str]]:
    """By player, the counts named in `COLUMNS`."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for (_round, player), own in _rounds(table).items():
        counts[player].update(sums=len(own.tried), first_try=own.first_try)
    return counts


def evidence(table: Table) -> dict[int, list[Evidence]]:
    """By player, the sums that were their own work. A miss that was struck out is a mis-tap."""
    found: dict[int, list[Evidence]] = defaultdict(list)
    for (_round, player), own in _rounds(table).items():
        found[player] += own.evidence
    return found


@per_version
def _rounds(table: Table) -> dict[tuple[int, int], _Round]:
    """By round and player."""
    game, disclosure = table.game, Disclosure(table, None)
    excused = {*disclosure.revised, *_struck_by_teacher(table)}
    rounds: dict[tuple[int, int], _Round] = defaultdict(_Round)
    for entry in table.entries_from():
        event, state, lineup = entry.event, entry.before.state, entry.before.round.lineup
        question = game.teaching.question(state)
        if isinstance(event, Helped):
            own = rounds[entry.round_key, event.player]
            own.hinted.add(own.turn)
            if game.aids[event.aid].gives_answer(event.asked):
                own.told.add((question, _ANY_ANSWER))
        elif isinstance(event, Miss) and entry.number not in excused:
            if answer := game.teaching.answer(event.facts):
                seats = [seat for seat, _column in game.teaching.tally(event.facts)]
                own = rounds[entry.round_key, lineup[seats[-1]]]
                forgotten = seats[:-1].count(seats[-1])  # the player's own draws, entered late
                own.tried.add(own.turn + forgotten)
                if disclosure.is_counted_miss(entry):
                    own.keep(from_table(state, event.facts, entry.at), question, answer.given)
                own.told.add((question, answer.given))
        elif move := disclosure.move(entry):
            for seat, _column in game.teaching.tally(move.facts):
                own = rounds[entry.round_key, lineup[seat]]
                own.turn += 1
            if answer := game.teaching.answer(move.facts):  # in the last of the turns just counted
                is_first = own.is_first_try(own.turn - 1, question, answer.given)
                own.first_try += answer.is_right and is_first
                own.tried.add(own.turn - 1)
                if own.turn - 1 not in own.hinted:  # any hint can do the adding
                    own.keep(from_table(state, move.facts, entry.at), question, answer.given)
                own.told.clear()
            if game.teaching.ends_every_turn(state, move.facts):
                for player in lineup:
                    rounds[entry.round_key, player].turn += 1
    return rounds


def _struck_by_teacher(table: Table) -> list[int]:
    return [
        entry.event.target
        for entry in table.entries_from()
        if isinstance(entry.event, Strike) and entry.device == table.devices.host
    ]
