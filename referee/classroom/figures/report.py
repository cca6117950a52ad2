"""Each pupil's figures at one table."""

from collections import Counter, defaultdict

from referee.classroom.figures import accuracy
from referee.games.protocol import AnyGame
from referee.i18n.messages import Words, _
from referee.tables.log.entries import Entry
from referee.tables.log.events import Helped, Miss, Strike
from referee.tables.log.memo import per_version
from referee.tables.log.position import scored_rounds
from referee.tables.log.table import Table
from referee.tables.show.disclosure import Disclosure


def columns(game: AnyGame) -> dict[str, Words]:
    """The figures of a pupil's row with their headings, in the order that a page shows them."""
    return {**game.teaching.report_columns, "rounds": _("Rounds"), "won": _("Won")}


def fields(game: AnyGame) -> list[str]:
    """The figures that the JSON API and a CSV file have, in their order."""
    names = [*game.teaching.report_columns, *game.teaching.kinds_of_miss, "rounds", "won"]
    return sorted(names, key=lambda column: column in game.teaching.later_columns)


@per_version
def figures(table: Table) -> dict[int, dict[str, int]]:
    """By player: the report's `fields`, then the counts behind their accuracy."""
    counts, results, sums = tallies(table), _results(table), accuracy.accuracy(table)
    in_order = [*fields(table.game), *accuracy.COLUMNS]
    rows = {}
    for player in sorted({*table.lineup, *counts, *results, *sums}):
        counted = counts.get(player, Counter()) + results[player] + sums[player]
        rows[player] = {name: counted[name] for name in in_order}
    return rows


@per_version
def tallies(table: Table) -> dict[int, Counter[str]]:
    """By player: the moves that stand, the misses, and the turns in which an aid was used."""
    game, disclosure = table.game, Disclosure(table, None)
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    aids_this_turn: dict[tuple[int, int], set[str]] = defaultdict(set)  # by round and player
    left_out = {
        (entry.round_key, column)
        for entry in table.entries_from()
        if (move := disclosure.move(entry))
        for column in game.teaching.left_out(move.facts)
    }
    for entry in table.entries_from():
        event, lineup = entry.event, entry.before.round.lineup
        if isinstance(event, Helped):
            used = aids_this_turn[entry.round_key, event.player]
            if event.aid not in used:
                used.add(event.aid)
                counts[event.player][game.aids[event.aid].route] += 1
        elif isinstance(event, Miss) and disclosure.is_counted_miss(entry):
            kind = game.teaching.kind_of_miss(entry.before.state, event.facts)
            counts[_player_of(entry)].update(["misses", kind] if kind else [])
        elif isinstance(event, Strike) and entry.subject and _is_own_strike(table, entry):
            counts[_player_of(entry.subject)]["struck"] += 1
        elif move := disclosure.move(entry):
            for seat, column in game.teaching.tally(move.facts):
                counts[lineup[seat]][column] += (entry.round_key, column) not in left_out
                aids_this_turn.pop((entry.round_key, lineup[seat]), None)
            if game.teaching.ends_every_turn(entry.before.state, move.facts):
                aids_this_turn.clear()
    return counts


def _player_of(miss: Entry) -> int:
    assert miss.seat is not None
    return miss.before.round.lineup[miss.seat]


def _is_own_strike(table: Table, strike: Entry) -> bool:
    """Whether a miss was struck out from the pupil's phone, or from the one that entered it."""
    miss = strike.subject
    if miss is None or strike.device == table.devices.host:
        return False
    return strike.by == _player_of(miss) or strike.device == miss.device


def _results(table: Table) -> dict[int, Counter[str]]:
    """By player, the rounds played and won. A round that ended with no play doesn't count."""
    disclosure = Disclosure(table, None)
    played = {
        entry.round_key
        for entry in table.entries_from()
        if (move := disclosure.move(entry)) and table.game.teaching.is_play(move.facts)
    }
    results: dict[int, Counter[str]] = defaultdict(Counter)
    for scored in scored_rounds(table.game, table.position):
        if scored.ended.round.key in played:
            for player, result in zip(scored.lineup, scored.results, strict=True):
                results[player].update(rounds=1, won=int(result.won))
    return results
