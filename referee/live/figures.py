"""Pupils' figures for a lesson that has ended. They are worked out once and then cached."""

import json
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from referee.classroom.figures.accuracy import evidence
from referee.classroom.figures.progress import Played
from referee.classroom.figures.report import figures
from referee.classroom.register import Lesson
from referee.pacing import paced
from referee.practice.evidence import Evidence
from referee.store.figures import Kept, keep_figures, kept_figures, kept_sums
from referee.store.log import Store
from referee.tables.log.rows import up_to_gap
from referee.tables.log.table import Table

_json = partial(json.dumps, separators=(",", ":"))


def played_in_ended(store: Store, lesson: Lesson) -> list[Played]:
    """From the cache, except for tables that aren't in it or whose logs have grown since."""
    codes = [group.code for group in lesson.groups]
    bodies = kept_figures(store, codes)
    if new := list(_worked_out(store, [code for code in codes if code not in bodies])):
        keep_figures(store, new)
        bodies |= {kept.code: kept.body for kept in new}

    @cache
    def sums() -> dict[str, dict[int, Any]]:
        return {code: dict(json.loads(kept)) for code, kept in kept_sums(store, codes).items()}

    def evidence_of(code: str, player: int) -> list[Evidence]:
        return [*map(Evidence.from_row, sums().get(code, {}).get(player, ()))]

    found = []
    for group in lesson.groups:
        if group.code in bodies:
            by_player, lineup = json.loads(bodies[group.code])
            read = partial(evidence_of, group.code)
            found.append(Played(lesson, group, dict(by_player), lineup, read))
    return found


def _worked_out(store: Store, codes: list[str]) -> Iterator[Kept]:
    """Bypasses the registry, so that a whole term's tables are never in memory at once."""
    for code in paced(codes):
        if log := up_to_gap(store.read(code), 1):
            table = Table.from_rows(code, log)
            body = [list(figures(table).items()), table.position.setup.lineup]
            sums = [(player, [one.row for one in own]) for player, own in evidence(table).items()]
            yield Kept(code, table.version, _json(body), _json(sums))
