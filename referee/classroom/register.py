"""A class's register: its pupils, who sat where in each lesson, and who sits where now.

These names and fields are the stored format: add, never change.
"""

import json
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from referee import bounds
from referee.classroom.levels import Named
from referee.classroom.roster import too_many_pupils
from referee.classroom.table_status import TableStatus
from referee.errors import Refusal
from referee.i18n.messages import _
from referee.schema.codec import converter
from referee.schema.names import distinct, looks


@dataclass(frozen=True, slots=True)
class Group:
    """The register's record of one table in one lesson."""

    code: str
    number: int  # printed on its card; a lesson's numbers may have gaps
    pupils: dict[int, int] = field(default_factory=dict)  # each player's pupil id, even if removed
    seated: tuple[int, ...] = ()  # the ids of the pupils who sit here now, in seat order


@dataclass(frozen=True, slots=True)
class Lesson:
    number: int
    began: float
    game: str
    rules: dict[str, Any]  # those chosen for the class; a table may have a level of its own
    per_table: int
    groups: tuple[Group, ...] = ()
    request_id: str | None = None  # so that a request that is sent twice starts one lesson
    closed: bool = False  # by the teacher. Starting the next lesson ends it too.
    held: bool = False  # its tables may start no round

    def with_group(self, group: Group) -> "Lesson":
        others = [other for other in self.groups if other.code != group.code]
        return replace(self, groups=tuple(sorted([*others, group], key=lambda one: one.number)))

    def group(self, number: int) -> Group | None:
        return next((group for group in self.groups if group.number == number), None)


@dataclass(frozen=True, slots=True)
class Register:
    lessons: tuple[Lesson, ...] = ()
    pupils: dict[int, str] = field(default_factory=dict)  # names by id
    enrolled: int = 0  # the last id given out, so that none is given twice
    cards_from: int = 1  # the first lesson whose table cards still lead to today's tables
    has_seats: bool = False  # earlier releases stored no `Group.seated`
    levels: tuple[Named, ...] = ()

    @property
    def today(self) -> Lesson:
        return self.lessons[-1]

    def groups(self) -> Iterator[tuple[Lesson, Group]]:
        """Every table that the class has had, earliest first."""
        return ((lesson, group) for lesson in self.lessons for group in lesson.groups)

    def status_of(self, code: str) -> TableStatus | None:
        for lesson in reversed(self.lessons):
            for group in lesson.groups:
                if group.code == code:
                    return self._status(lesson, group)
        return None

    def _status(self, lesson: Lesson, group: Group) -> TableStatus:
        is_latest, is_over = lesson is self.today, self.has_ended(lesson)
        leads_on = not is_latest and lesson.number >= self.cards_from
        todays = self.today.group(group.number) if leads_on else None
        is_empty = self.has_seats and not (is_over or group.seated)
        return TableStatus(
            lesson=lesson.number,
            number=group.number,
            is_latest=is_latest,
            is_over=is_over,
            leads_on=leads_on,
            leads_to=todays.code if todays else None,
            is_empty=is_empty,
            is_held=lesson.held and not (is_over or is_empty),
        )

    def pupil_at(self, code: str, player: int) -> int | None:
        """The id of the pupil who is this player at this table. None if they have been removed."""
        pupils = next((group.pupils for _lesson, group in self.groups() if group.code == code), {})
        return pupils[player] if pupils.get(player) in self.pupils else None

    def has_ended(self, lesson: Lesson) -> bool:
        return lesson.closed or lesson.number < self.today.number

    def table(self, number: int) -> Group:
        if (group := self.today.group(number)) is None:
            raise Refusal("bad_request", _("There is no table %(number)s today.", number=number))
        return group

    @property
    def seated(self) -> dict[int, Group]:
        """By pupil, the table that they are at today. Anyone else is away."""
        return {pupil: group for group in self.today.groups for pupil in group.seated}

    @property
    def away(self) -> dict[int, str]:
        seated = self.seated
        return {pupil: label for pupil, label in self.labels().items() if pupil not in seated}

    @property
    def seating(self) -> dict[int, list[str]]:
        """The names at each of today's tables that has any, by its number."""
        labels, groups = self.labels(), self.today.groups
        return {one.number: [labels[id_] for id_ in one.seated] for one in groups if one.seated}

    def partner_of(self, pupil: int) -> int | None:
        """The other pupil at a table of two."""
        group = self.seated.get(pupil)
        others = [other for other in group.seated if other != pupil] if group else []
        return others[0] if len(others) == 1 else None

    def others_than(self, pupil: int) -> list[Group]:
        """Today's occupied tables other than this pupil's, smallest first."""
        others = [one for one in self.today.groups if one.seated and pupil not in one.seated]
        return sorted(others, key=lambda group: len(group.seated))

    def called(self, name: str, besides: Container[int]) -> int | None:
        """The id of the first pupil of this name who isn't in `besides`."""
        others = (pupil for pupil in self.pupils if pupil not in besides)
        return next((pupil for pupil in others if looks(self.pupils[pupil]) == looks(name)), None)

    def name_of(self, pupil: int) -> str:
        if pupil not in self.pupils:
            raise Refusal("not_found", _("This class has no such pupil."))
        return self.pupils[pupil]

    def labels(self) -> dict[int, str]:
        """The pupils' names, with namesakes told apart."""
        return dict(zip(self.pupils, distinct(self.pupils.values()), strict=True))

    def with_today(self, lesson: Lesson) -> "Register":
        return replace(self, lessons=(*self.lessons[:-1], lesson))

    def with_group(self, group: Group) -> "Register":
        return self.with_today(self.today.with_group(group))

    def with_only(self, codes: Container[str]) -> "Register":
        """The register with only these tables, since a teacher may have deleted others."""
        lessons = (
            replace(lesson, groups=tuple(group for group in lesson.groups if group.code in codes))
            for lesson in self.lessons
        )
        return replace(self, lessons=tuple(lessons))

    def with_pupil(self, name: str) -> "Register":
        """The new pupil's id is the result's `enrolled`."""
        pupil = self.enrolled + 1
        return replace(self, pupils=self.pupils | {pupil: name}, enrolled=pupil)

    def with_name(self, pupil: int, name: str) -> "Register":
        return replace(self, pupils=self.pupils | {pupil: name})

    def without_pupil(self, pupil: int) -> "Register":
        return replace(
            self, pupils={id_: name for id_, name in self.pupils.items() if id_ != pupil}
        )

    def require_room(self, newcomers: int) -> None:
        if newcomers and len(self.pupils) + newcomers > bounds.ROSTER_NAMES:
            raise too_many_pupils()


def register_text(register: Register) -> str:
    return json.dumps(converter.unstructure(register), separators=(",", ":"))


def read_register(text: str) -> Register:
    """JSON's keys are text, so the ids among them are made numbers again."""

    def with_ids(written: dict[str, Any]) -> dict[str, Any]:
        ids = {int(key): value for key, value in written.get("pupils", {}).items()}
        return written | {"pupils": ids} if ids else written

    return converter.structure(json.loads(text, object_hook=with_ids), Register)
