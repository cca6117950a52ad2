"""Pupils' figures for a lesson that has ended. They are worked out once and then cached."""

import json
from collections.abc import Iterator, Mapping
from functools import partial

from referee.classroom.figures.accuracy import evidence
from referee.classroom.figures.progress import Played
from referee.classroom.figures.report import figures
from referee.classroom.register import Lesson
from referee.pacing import paced
from referee.practice.evidence import Evidence
from referee.schema.codec import converter
from referee.store.figures import Kept, keep_figures, kept_figures
from referee.store.log import Store
from referee.tables.log.rows import up_to_gap
from referee.tables.log.table import Table


def played_in_ended(store: Store, lesson: Lesson) -> list[Played]:
    """From the cache, except for tables that aren't in it or whose logs have grown since."""
    codes = [group.code for group in lesson.groups]
    bodies = kept_figures(store, codes)
    if new := list(_worked_out(store, [code for code in codes if code not in bodies])):
        keep_figures(store, new)
        bodies |= {kept.code: kept.body for kept in new}
    found = []
    for group in lesson.groups:
        if group.code in bodies:
            by_player, lineup, sums = json.loads(bodies[group.code])
            found.append(Played(lesson, group, dict(by_player), lineup, partial(_read, dict(sums))))
    return found


def _read(sums: Mapping[int, str], player: int) -> list[Evidence]:
    return converter.structure(json.loads(sums.get(player, "[]")), list[Evidence])


def _worked_out(store: Store, codes: list[str]) -> Iterator[Kept]:
    """Bypasses the registry, so that a whole term's tables are never in memory at once."""
    for code in paced(codes):
        if log := up_to_gap(store.read(code), 1):
            table = Table.from_rows(code, log)
            # Each player's sums are JSON within the JSON, so that only the latest need be parsed.
            sums = [(player, _json(own)) for player, own in evidence(table).items()]
            body = [list(figures(table).items()), table.position.setup.lineup, sums]
            yield Kept(code, table.version, _json(body))


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=converter.unstructure)
