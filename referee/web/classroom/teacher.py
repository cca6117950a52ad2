"""Checking the teacher's key, and what a request can then do with the class."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from typing import Annotated, TypedDict, TypeVar

from flask import current_app, request

from referee.classroom.changes import closing
from referee.classroom.changes.change import Change
from referee.classroom.changes.lessons import NextLesson
from referee.classroom.figures import accuracy, report
from referee.classroom.figures.findings import Learner, learners, skills
from referee.classroom.figures.progress import OverLessons, Played, Pupil, progress, report_of
from referee.classroom.overview import Glance, overview
from referee.classroom.plan import NewClassroom, Plan
from referee.classroom.register import Group, Lesson, Register
from referee.errors import Refusal
from referee.games.protocol import Json
from referee.i18n.messages import _
from referee.live.figures import played_in_ended
from referee.live.registers import no_such_class
from referee.practice.puzzles import Puzzle
from referee.schema.fields import Fields
from referee.service import Service
from referee.store import passes, practices
from referee.tables.identity import device_of, read_code
from referee.tables.log.table import Table
from referee.web.http.access import bearer, keyring
from referee.web.http.rates import NEW_TABLES, WRONG_CODES, rates
from referee.web.practice.practice_api import practice_url

T = TypeVar("T")


class OwnPractice(TypedDict):
    id: Annotated[int, "The pupil's."]
    code: str
    token: str
    url: Annotated[str, "Opens the practice in a browser."]


def service() -> Service:
    """The request's `instance()`. Classes exist only on a server, where that is a `Service`."""
    found: Service = current_app.extensions["referee"]
    return found


@dataclass(frozen=True)
class ClassroomVisit:
    code: str
    title: str
    key: str  # the key that opened the class
    teacher: str  # the device that hosts its tables
    codes: Sequence[str]  # of its tables, in every lesson

    @cached_property
    def register(self) -> Register:
        return service().classrooms.current(self.code)

    def lesson_asked_for(self) -> Lesson:
        """The lesson that the address names in `?lesson=`, or else today's."""
        if "lesson" not in request.args:
            return self.register.today
        return self.lesson(Fields({"lesson": request.args.get("lesson", type=int)}).whole("lesson"))

    def lesson(self, number: int) -> Lesson:
        if not 1 <= number <= len(self.register.lessons):
            raise Refusal("not_found", _("This class has had no lesson %(number)s.", number=number))
        return self.register.lessons[number - 1]

    def change(self, decide: Callable[[Change], T], *, preview: bool = False) -> T:
        """Change the class. Any new tables count against the caller's rate limit."""

        def within_allowance(change: Change) -> tuple[T, int]:
            result = decide(change)
            if made := 0 if preview else len(change.new_tables):
                rates().check(NEW_TABLES, cost=made)
            return result, made

        result, made = service().classrooms.change(self.code, within_allowance, preview=preview)
        if made:
            with suppress(Refusal):  # another request took the last of the allowance meanwhile
                rates().spend(NEW_TABLES, cost=made)
        vars(self).pop("register", None)  # it is read again when next asked for
        return result

    def start_lesson(
        self, wanted: NextLesson, check: Callable[[Register], None] = lambda _register: None
    ) -> Lesson:
        """Start the next lesson. `check` sees the latest register first, and may refuse."""

        def start(change: Change) -> Lesson:
            check(change.register)
            return wanted.apply(change, lambda: skills(self.learners().values()), Random())

        lesson = self.change(start, preview=wanted.preview)
        if not wanted.preview:
            self._keep_figures(lesson.number - 1)
        return lesson

    def close(self, number: int | None = None) -> None:
        self.change(partial(closing.close, number=number))
        self._keep_figures(number or self.register.today.number)

    def _keep_figures(self, number: int) -> None:
        """Cache an ended lesson's figures now, so that no page has to read a term's logs."""
        with suppress(Refusal):  # if this fails, they are worked out when next needed
            self.played(self.lesson(number))

    def tables(self, lesson: Lesson | None = None) -> Iterator[tuple[Group, Table]]:
        """A lesson's tables, by default today's. Each is locked until the next is asked for."""
        groups = {group.code: group for group in (lesson or self.register.today).groups}
        return ((groups[table.code], table) for table in service().classrooms.tables(groups))

    def rules_at(self, code: str) -> Json | None:
        """The house rules of a table's next round, or None if it has been deleted."""
        found = [dict(one.position.setup.chosen) for one in service().classrooms.tables([code])]
        return found[0] if found else None

    def overview(self) -> list[Glance]:
        now, today = time.time(), self.register.today
        return [
            overview(table, group.number, now, may_play=not (today.closed or today.held))
            for group, table in self.tables()
            if group.seated
        ]

    def rounds_in_play(self) -> int:
        if self.register.today.closed:
            return 0
        seated = (table for group, table in self.tables() if group.seated)
        return sum(not table.position.between_rounds for table in seated)

    def played(self, lesson: Lesson) -> list[Played]:
        if self.register.has_ended(lesson):
            return played_in_ended(service().store, lesson)
        return [
            Played(
                lesson,
                group,
                report.figures(table),
                table.position.setup.lineup,
                accuracy.evidence(table).__getitem__,
            )
            for group, table in self.tables(lesson)
        ]

    def every_table(self) -> list[Played]:
        """What was played in every lesson, earliest first."""
        return [table for lesson in self.register.lessons for table in self.played(lesson)]

    def report(self, lesson: Lesson) -> list[Pupil]:
        return report_of(self.register, self.played(lesson))

    def progress(self) -> list[OverLessons]:
        return progress(self.register, self.every_table())

    def learners(self, tables: Sequence[Played] = ()) -> dict[int, Learner]:
        """By pupil. A caller that has `every_table` already can pass it."""
        practised = practices.of_class(service().store, self.code)
        return learners(self.register, tables or self.every_table(), practised)

    def practices(self, pupils: Sequence[int], puzzles: Sequence[Puzzle] = ()) -> list[OwnPractice]:
        """Each pupil's own practice, made if they have none. Any `puzzles` are set in it."""
        store = service().store
        codes = practices.of_pupils(store, self.code, pupils, puzzles)
        tokens = practices.issue_tokens(store, list(codes.values()), self.key)
        return [
            OwnPractice(id=id_, code=code, token=tokens[code], url=practice_url(code, tokens[code]))
            for id_, code in codes.items()
        ]

    def call_time(self, *, hold: bool) -> int:
        """End every game in play, and say how many ended. Under sums only, a table is asked to.

        The hold comes first, so that no table starts a round while the others are being ended.
        """
        if hold:
            self.change(closing.hold)
        ended = 0
        for group, table in self.tables():
            # A round that was left unfinished when its table emptied has no winner.
            if table.game.time_up is None or not group.seated:
                continue
            try:
                service().act(table, self.teacher, Fields({"type": table.game.time_up}))
                ended += table.position.is_scored
            except Refusal as refusal:
                if refusal.error != "wrong_phase":
                    raise
        return ended

    def delete(self) -> None:
        service().registry.delete(self.codes, self.code)


def create(
    new: NewClassroom, plan: Plan, key: str, seed: str | None = None
) -> tuple[str, list[str]]:
    # Only tables that are made count, so that trying out rules and rosters costs nothing.
    rates().check(NEW_TABLES, cost=len(plan))
    codes = service().create_classroom(new, plan, device_of(key), seed)
    with suppress(Refusal):  # another request took the last of the allowance meanwhile
        rates().spend(NEW_TABLES, cost=len(plan))
    return codes


def enter(typed_code: str, keys: Sequence[str] = ()) -> ClassroomVisit:
    code = read_code(typed_code)
    if not (code and (found := service().store.classroom(code))):
        rates().spend_once(WRONG_CODES, f"class {code}")
        raise no_such_class()
    classroom, numbers = found
    token = bearer()
    held = {device_of(key): key for key in keys or (keyring() if token is None else [token])}
    if key := held.get(classroom.teacher) or _let_in(code, held):
        return ClassroomVisit(code, classroom.title, key, classroom.teacher, list(numbers))
    rates().check(WRONG_CODES)
    message = _("This class is for its teacher. It opens with the teacher's key.")
    raise Refusal("unauthorized", message)


def _let_in(code: str, held: Mapping[str, str]) -> str | None:
    """The first of the `held` keys (by hash) that a pass has let into the class."""
    devices = passes.let_in(service().store, code)
    return next((key for device, key in held.items() if device in devices), None)
