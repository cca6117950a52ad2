"""A class: many tables, one teacher, one overview, one report."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence

from referee import bounds
from referee.errors import Refusal
from referee.fields import Fields, read_name
from referee.games.protocol import Json
from referee.store.log import Classroom
from referee.tables import timeline, views
from referee.tables.disclosure import Disclosure
from referee.tables.entries import Hint, Miss, Move
from referee.tables.memo import per_version
from referee.tables.registry import Registry
from referee.tables.roster import even_tables, headings, read_roster
from referee.tables.rounds import opening, read_game
from referee.tables.table import Table

PER_TABLE = 4
STUCK_SECONDS = 60
STUCK_MISSES = 2


def seating_plan(fields: Fields) -> list[list[str]]:
    """The `tables` as given, or else the `roster` shared out."""
    if "tables" not in fields:
        most = fields.raw("per_table") if "per_table" in fields else PER_TABLE
        if type(most) is not int:
            raise Refusal("bad_request", "“per_table” must be a whole number.")
        limit = read_game(fields).most_players
        if not 2 <= most <= limit:
            raise Refusal("bad_rules", f"A table in this game seats from 2 to {limit}.")
        rows = read_roster(fields.text("roster"))
        return even_tables(rows[headings(rows) :], most)
    plan = fields.items("tables")
    if not plan or not all(isinstance(players, list) for players in plan):
        raise Refusal("bad_request", "“tables” must be a list of lists of names.")
    if sum(map(len, plan)) > bounds.ROSTER_NAMES:
        raise Refusal("too_large", f"A class can have {bounds.ROSTER_NAMES} pupils at most.")
    return plan


def create(
    registry: Registry, fields: Fields, plan: Sequence[Sequence[str]], teacher: str
) -> tuple[str, list[str]]:
    game = read_game(fields)
    title = read_name(fields.raw("title")) if "title" in fields else f"{game.title} class"
    tables = [
        Fields({"game": game.key, "players": p, "rules": fields.body.get("rules")}) for p in plan
    ]
    return registry.create(
        lambda code: [[opening(table, teacher, code)] for table in tables],
        Classroom("", teacher, title, time.time()),
    )


@per_version
def tallies(table: Table) -> dict[int, Counter[str]]:
    """For each player, the report's figures: what stands, and misses that weren't struck out."""
    disclosure = Disclosure(table, None)
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for line in table.recall():
        entry, missed = line.post.entry, isinstance(line.post.entry, Miss)
        counted = entry if missed and line.seq not in table.struck else disclosure.move(line)
        if isinstance(entry, Hint):
            counts[entry.player]["hints"] += 1
        elif isinstance(counted, Move | Miss):
            for column in table.game.tally(counted.facts, missed=missed):
                counts[line.before.round.lineup[counted.facts.action.seat]][column] += 1
    return counts


def report(table: Table) -> list[Json]:
    counts, rounds = tallies(table), timeline.scored_rounds(table.game, table.position)
    results = [pair for r in rounds for pair in zip(r.lineup, r.results, strict=True)]
    return [
        {
            "pupil": table.label(player),
            **{column: counts[player][column] for column in table.game.coached},
            "rounds": sum(who == player for who, _ in results),
            "won": sum(who == player and result.won for who, result in results),
        }
        for player in sorted({*table.lineup, *counts, *(who for who, _ in results)})
    ]


def overview(table: Table, now: float) -> Json:
    """One table at a glance. It is built on the public view, since overviews get projected."""
    counts = tallies(table)
    view = views.shared_view(table, views.Audience(member=True))
    misses = 0
    for step in timeline.back_from(table.head):
        if not isinstance(step.line.post.entry, Miss):
            break
        misses += 1
    moves = (
        line
        for line in reversed(table.recall())
        if isinstance(line.post.entry, Move) or line.subject
    )
    waited = int(now - next(moves, table.lines[0]).post.at) if view["turn"] is not None else 0
    return view | {
        "players": [
            shown
            | {
                "misses": counts[shown["id"]]["misses"],
                "seated": shown["id"] in table.devices.holders,
            }
            for shown in view["players"]
        ],
        "waited": waited,
        "misses_this_turn": misses,
        "stuck": view["turn"] is not None and (waited >= STUCK_SECONDS or misses >= STUCK_MISSES),
    }
