"""Each pupil's figures, in one lesson and over them all."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Annotated, NamedTuple, TypedDict

from referee.classroom.figures.report import fields
from referee.classroom.register import Group, Lesson, Register
from referee.games import GAMES
from referee.games.protocol import Json
from referee.pacing import paced
from referee.practice.evidence import Evidence
from referee.schema.names import distinct
from referee.schema.shapes import with_extras


class Enrolled(TypedDict):
    id: Annotated[int, "It lasts as long as the class."]
    name: str


class Pupil(TypedDict):
    table: int
    pupil: str
    rounds: int
    won: int


class Attended(TypedDict):
    lesson: int
    game: str
    table: int
    rounds: int
    won: int
    turns: int
    accuracy: Annotated[float | None, "`first_try` as a share of `sums`; null with none."]
    sums: Annotated[int, "Turns in which the pupil tried a sum, however many times."]
    first_try: Annotated[int, "Those that were right at the first try, with no hint."]


class OverLessons(Enrolled):
    lessons: list[Attended]


class Played(NamedTuple):
    """What the pupils did at one table."""

    lesson: Lesson
    group: Group
    figures: Mapping[int, Mapping[str, int]]  # by player
    lineup: Collection[int]  # the players who were still there at the end
    evidence_of: Callable[[int], Sequence[Evidence]]  # a player's sums, for findings


def report_of(register: Register, tables: Iterable[Played]) -> list[Pupil]:
    """One lesson's rows, table by table."""
    by_table: dict[int, dict[int, Json]] = defaultdict(dict)
    for (pupil, _lesson), row in _rows(register, tables).items():
        by_table[row["table"]][pupil] = row
    return [
        _reported(label, row)
        for _number, rows in sorted(by_table.items())
        for label, row in zip(distinct(map(register.name_of, rows)), rows.values(), strict=True)
    ]


def _reported(label: str, row: Json) -> Pupil:
    pupil: Pupil = {
        "table": row["table"],
        "pupil": label,
        "rounds": row["rounds"],
        "won": row["won"],
    }
    counts = {name: row[name] for name in fields(GAMES[row["game"]])}
    return with_extras(pupil, counts)


def progress(register: Register, tables: Iterable[Played]) -> list[OverLessons]:
    attended: dict[int, list[Attended]] = {pupil: [] for pupil in register.pupils}
    for (pupil, _lesson), row in _rows(register, tables).items():
        attended[pupil].append(_attended(row))
    return [
        {"id": pupil, "name": name, "lessons": attended[pupil]}
        for pupil, name in register.pupils.items()
    ]


def _rows(register: Register, tables: Iterable[Played]) -> dict[tuple[int, int], Json]:
    """One row of figures for each (pupil, lesson). Removed pupils are left out.

    A pupil who changed tables in a lesson has the figures of both, and the last one's number.
    """
    rows: dict[tuple[int, int], Json] = {}
    for played in paced(tables):
        lesson, group = played.lesson, played.group
        for player, counts in played.figures.items():
            if (pupil := group.pupils.get(player)) not in register.pupils:
                continue
            row = {"lesson": lesson.number, "game": lesson.game, "table": group.number, **counts}
            key = pupil, lesson.number
            if other := rows.get(key):
                both = {column: other[column] + count for column, count in counts.items()}
                if not _ended_at(played, player):
                    other |= both
                    continue
                row |= both
                del rows[key]  # so that it is listed with this table's rows
            rows[key] = row
    return rows


def _ended_at(played: Played, player: int) -> bool:
    """Whether the player ended the lesson here. An old release's lesson has no `seated`."""
    if any(group.seated for group in played.lesson.groups):
        return played.group.pupils[player] in played.group.seated
    return player in played.lineup


def totals(tables: Iterable[Played]) -> dict[int, Counter[str]]:
    """By pupil, each figure added up over these tables."""
    rows: dict[tuple[int, str], list[Mapping[str, int]]] = defaultdict(list)
    for played in paced(tables):
        for player, counts in played.figures.items():
            rows[played.group.pupils.get(player, 0), played.lesson.game].append(counts)
    found: dict[int, Counter[str]] = defaultdict(Counter)
    for (pupil, _game), alike in paced(rows.items()):
        found[pupil].update({column: sum(map(itemgetter(column), alike)) for column in alike[0]})
    return found


def _attended(row: Json) -> Attended:
    # Taking these two out puts them last, and `sheet` has its columns in the order of the keys.
    sums, first_try = row.pop("sums"), row.pop("first_try")
    attended: Attended = {
        "lesson": row["lesson"],
        "game": row["game"],
        "table": row["table"],
        "rounds": row["rounds"],
        "won": row["won"],
        "turns": sum(GAMES[row["game"]].teaching.turns(row)),
        "accuracy": round(first_try / sums, 2) if sums else None,
        "sums": sums,
        "first_try": first_try,
    }
    return with_extras(attended, row)


def sheet(pupils: Iterable[OverLessons]) -> tuple[list[str], list[list[object]]]:
    """A header, and a row for each lesson of each pupil. Another game's figures are left empty."""
    rows = [
        {"id": pupil["id"], "pupil": pupil["name"], **lesson}
        for pupil in pupils
        for lesson in pupil["lessons"]
    ]
    header = list(dict.fromkeys(["id", "pupil", "lesson", *(name for row in rows for name in row)]))
    return header, [[row.get(column) for column in header] for row in rows]
