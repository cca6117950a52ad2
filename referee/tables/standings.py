"""Scores across rounds."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from referee.games.protocol import Json
from referee.games.rulings import Result
from referee.games.settings import describe, read_rules
from referee.tables.table import Table
from referee.tables.timeline import scored_rounds

_STARTS_A_FORMULA = tuple("=+-@\t\r＝＋－＠")


def standings(table: Table) -> Json:
    rounds = scored_rounds(table.game, table.position)
    totals = dict.fromkeys(table.lineup, 0) | dict(rounds[-1].totals if rounds else {})
    by_player: dict[int, list[Result]] = defaultdict(list)
    by_role: dict[str, list[Result]] = defaultdict(list)
    for scored in rounds:
        for player, result in zip(scored.lineup, scored.results, strict=True):
            by_player[player].append(result)
            if result.role:
                by_role[result.role].append(result)
    return {
        "players": [
            {
                "id": player,
                "label": table.label(player),
                "place": 1 + sum(other > totals[player] for other in totals.values()),
                "total": totals[player],
                "by_round": [scored.totals.get(player, 0) for scored in rounds],
                **_form(by_player[player]),
            }
            for player in sorted(totals, key=lambda player: -totals[player])
        ],
        "rounds": [
            {
                "round": scored.number,
                "house_rules": describe(read_rules(table.game.rules_type, dict(scored.chosen))),
                "results": [
                    {"label": table.label(player), **asdict(result)}
                    for player, result in zip(scored.lineup, scored.results, strict=True)
                ],
            }
            for scored in rounds
        ],
        "characters": [{"name": role, **_form(results)} for role, results in by_role.items()],
    }


def _form(results: Sequence[Result]) -> Json:
    points = sum(result.score for result in results)
    return {
        "played": len(results),
        "won": sum(result.won for result in results),
        "average": round(points / len(results), 1) if results else 0,
    }


def scores_csv(table: Table) -> bytes:
    rows = [
        (scored.number, seat, table.label(player), result.score, scored.totals[player], +result.won)
        for scored in scored_rounds(table.game, table.position)
        for seat, (player, result) in enumerate(zip(scored.lineup, scored.results, strict=True))
    ]
    return spreadsheet(("round", "seat", "player", "score", "total", "won"), rows)


def spreadsheet(header: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    """CSV for Excel: the byte-order mark says UTF-8, and an apostrophe keeps text from running."""

    def cell(value: object) -> object:
        return (
            f"'{value}" if isinstance(value, str) and value.startswith(_STARTS_A_FORMULA) else value
        )

    text = io.StringIO()
    # Where Excel splits at semicolons, a quoted name still stays in one cell.
    csv.writer(text).writerow(header)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")
