"""Looking back: a match's podium and highlights, and what is worth a look after a round."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from referee.games.rulings import Highlight
from referee.i18n.messages import Words, _, ngettext
from referee.pacing import paced
from referee.tables.log.memo import per_version
from referee.tables.log.position import Scored, rounds_of_match, scored_rounds
from referee.tables.log.table import Table
from referee.tables.show import shapes
from referee.tables.show.disclosure import Disclosure

MOST_SHOWN = 3


def podium(table: Table, last: Scored) -> list[shapes.Place]:
    """Highest total first. Tied players are in seat order, then any who had left the table."""
    totals = last.totals
    players = dict.fromkeys((*last.lineup, *totals))
    return [
        {
            "place": 1 + sum(other > totals[player] for other in totals.values()),
            "id": player,
            "name": table.people.names[player],
            "total": totals[player],
        }
        for player in sorted(players, key=lambda player: -totals[player])
    ]


@per_version
def highlights(table: Table) -> list[shapes.Highlight]:
    """Once the match is over, the biggest highlight of each kind. In a tie, the earlier one."""
    if not table.position.match_is_over:
        return []
    rounds = rounds_of_match(table.game, table.position)
    greatest: dict[Words, Highlight] = {}
    for found in (*_comebacks(table, rounds), *_from_the_game(table, rounds)):
        if found.title not in greatest or found.size > greatest[found.title].size:
            greatest[found.title] = found
    shown = list(greatest.values())[:MOST_SHOWN]
    return [{"title": found.title, "text": found.sentence} for found in shown]


def worth_a_look(table: Table, round_key: int) -> Sequence[object]:
    """Of the latest scored round, if it has this key. The next round may have begun."""
    rounds = scored_rounds(table.game, table.position)
    return _in_latest_round(table) if rounds and rounds[-1].ended.round.key == round_key else ()


@per_version
def _in_latest_round(table: Table) -> Sequence[object]:
    latest = scored_rounds(table.game, table.position)[-1]
    key = latest.ended.round.key

    def moves() -> Iterator[Any]:
        yield from paced(_public_moves(table, key)[key])

    names = table.labels(latest.lineup)
    return table.game.worth_a_look(latest.ended.state, moves(), names)[:MOST_SHOWN]


def _from_the_game(table: Table, rounds: Sequence[Scored]) -> Iterator[Highlight]:
    moves = _public_moves(table, rounds[0].ended.round.key)
    for scored in rounds:
        ended = scored.ended
        names = table.labels(scored.lineup)
        yield from table.game.highlights(ended.state, moves[ended.round.key], names)


def _public_moves(table: Table, first: int) -> dict[int, list[Any]]:
    """The facts of each round's moves, by the round's key. Undone and secret ones are left out."""
    disclosure = Disclosure(table, None, table.stretch(first))
    moves = defaultdict(list)
    for entry in table.entries_from(first):
        if (move := disclosure.move(entry)) and disclosure.may_see(entry):
            moves[entry.round_key].append(move.facts)
    return moves


def _comebacks(table: Table, rounds: Sequence[Scored]) -> Iterator[Highlight]:
    final = rounds[-1].totals
    winners = {player for player, total in final.items() if total == max(final.values())}
    if len(winners) > 1:
        return
    [winner] = winners
    for scored in rounds:
        behind = max(scored.totals.values()) - scored.totals.get(winner, 0)
        if behind and winner in scored.totals:
            sentence = ngettext(
                "%(name)s was %(count)s behind after round %(round)s.",
                "%(name)s was %(count)s behind after round %(round)s.",
                behind,
                name=table.label(winner),
                round=scored.number,
            )
            yield Highlight(_("The comeback"), behind, sentence)
