"""Opening a table, and what happens between its rounds."""

import time
from collections.abc import Sequence
from typing import Any

from referee import bounds
from referee.errors import Refusal
from referee.fields import Fields, read_name
from referee.games import GAMES
from referee.games.protocol import SCORED, AnyGame
from referee.games.settings import differences, read_rules, rules_json
from referee.store.log import Row
from referee.tables.decisions import Attempt, Decision, foul
from referee.tables.entries import Abandon, Next, Open, Post, Rename, Setup, to_row
from referee.tables.play import require_current
from referee.tables.table import Table
from referee.tables.timeline import follow


def read_game(fields: Fields) -> AnyGame:
    return GAMES[fields.choice("game", GAMES)]


def opening(fields: Fields, host: str, classroom: str | None = None) -> Row:
    """The first row of a new table's log."""
    game, players = read_game(fields), fields.items("players")
    rules, chosen = settled(game, fields.body.get("rules"), len(players))
    names = tuple(map(read_name, players))
    dealer = fields.seat(len(names), "dealer") if "dealer" in fields else 0
    entry = Open(game.key, names, dealer, rules, chosen, classroom)
    return to_row(Post(1, time.time(), entry, host))


def settled(game: AnyGame, asked: object, players: int) -> tuple[dict[str, Any], dict[str, Any]]:
    """Every setting in force, and those among them that were chosen."""
    rules = read_rules(game.rules_type, {} if asked is None else asked)
    return rules_json(game.settle(rules, players)), differences(rules)


def next_round(attempt: Attempt) -> Decision:
    table = attempt.table
    require_current(attempt)
    if table.state.phase != SCORED:
        raise foul("wrong_phase", "This round isn't over yet.")
    return Decision(Next(_seat_next_round(table, table.game.next_dealer(table.state))))


def abandon(attempt: Attempt) -> Decision:
    table = attempt.table
    require_current(attempt)
    if table.position.began is None:
        raise foul("wrong_phase", "This round hasn't begun, so there is nothing to abandon.")
    return Decision(Abandon(_seat_next_round(table, table.state.dealer)))


def between_rounds(table: Table) -> bool:
    return table.position.began is None or table.state.phase == SCORED


def change_players(attempt: Attempt) -> Decision:
    """`players` in their new order: the `id` of someone known, or the name of a newcomer."""
    table = attempt.table
    lineup: list[int] = []
    newcomers: list[str] = []
    for player in attempt.fields.items("players")[: bounds.SEATS + 1]:
        if isinstance(player, str):
            newcomers.append(read_name(player))
            player = len(table.names) + len(newcomers) - 1
        elif type(player) is not int or not 0 <= player < len(table.names) or player in lineup:
            raise Refusal("bad_request", "List each player once, by id, or a newcomer by name.")
        lineup.append(player)
    return _set_up(attempt, lineup, table.position.setup.chosen, newcomers)


def change_rules(attempt: Attempt) -> Decision:
    """`rules` replaces the house rules: a setting left out goes back to its default."""
    return _set_up(attempt, attempt.table.position.setup.lineup, attempt.fields.raw("rules"))


def rename(attempt: Attempt) -> Decision:
    table, fields = attempt.table, attempt.fields
    if table.classroom:
        attempt.require_host("rename a pupil")
    if "player" in fields:
        player = fields.number("player", 0, len(table.names) - 1)
    else:
        player = table.lineup[attempt.seat()]
    name, was = read_name(fields.raw("name")), table.names[player]
    return Decision(None if name == was else Rename(player, name, was))


def _set_up(
    attempt: Attempt, lineup: Sequence[int], asked: object, newcomers: Sequence[str] = ()
) -> Decision:
    table = attempt.table
    if table.classroom:
        attempt.require_host("change the players or the rules")
    rules, chosen = settled(table.game, asked, len(lineup))
    require_current(attempt)
    if not between_rounds(table):
        message = "Players and rules change between rounds. Finish this round, or abandon it."
        raise foul("wrong_phase", message)
    old = table.position.setup
    if (tuple(lineup), rules, chosen) == (old.lineup, old.rules, old.chosen):
        return Decision()
    return Decision(Setup(tuple(lineup), rules, chosen, tuple(newcomers)))


def _seat_next_round(table: Table, seat: int) -> int:
    return follow(seat, table.lineup, table.position.setup.lineup)
