"""Starting a class's next lesson, and what a teacher can set for this one."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, takewhile
from random import Random
from typing import Annotated

from referee import bounds
from referee.classroom import grouping, levels
from referee.classroom.changes import seats
from referee.classroom.changes.change import Change
from referee.classroom.changes.seats import Leeway, at_table
from referee.classroom.grouping import KEEP, SHUFFLE, Sizes, Tables
from referee.classroom.register import Lesson, Register
from referee.errors import Refusal
from referee.games import GAMES
from referee.games.protocol import AnyGame, Json
from referee.games.settings import differences, read_rules
from referee.i18n.messages import _
from referee.schema.forms import Flag, FreeText, ListOf, Name, Option, Whole
from referee.tables.actions.opening import HouseRules, settled, with_room_for

# Returns the skill of each pupil who has shown any. It is slow, so it is called only when needed.
Skills = Callable[[], Mapping[int, float]]


@dataclass(frozen=True)
class NextLesson:
    absent: Annotated[
        tuple[int, ...], ListOf(Whole(), about="The ids of the pupils who are away.")
    ] = ()
    add: Annotated[tuple[str, ...], ListOf(Name(), about="The names of new pupils.")] = ()
    regroup: Annotated[
        str, Option(grouping.WAYS, about="`alike` and `mixed` go by each pupil's latest sums.")
    ] = KEEP
    tables: Annotated[
        tuple[tuple[int, ...], ...] | None,
        ListOf(
            ListOf(Whole()),
            about="The ids at each, in place of `regroup`. Anyone who isn't listed is away.",
        ),
    ] = None
    together: Annotated[
        tuple[tuple[int, ...], ...],
        ListOf(ListOf(Whole()), about="Groups of ids. Each shares as few tables as it can."),
    ] = ()
    per_table: Annotated[
        int | None, Whole(2, bounds.SEATS, about="The usual size of a table: as before by default.")
    ] = None
    game: Annotated[str | None, Option(GAMES)] = None
    rules: HouseRules = None
    new_cards: Annotated[bool, Flag(about="Earlier lessons' table cards stop working.")] = False
    id: Annotated[
        str | None, FreeText(bounds.ID_LENGTH, about="An id starts one lesson, however often sent.")
    ] = None
    preview: Annotated[bool, Flag(about="Say who would sit where, and change nothing.")] = False

    def apply(self, change: Change, skills: Skills, chance: Random) -> Lesson:
        register = change.register
        for lesson in register.lessons:
            if self.id is not None and lesson.request_id == self.id:
                return lesson
        last = register.today
        if last.number >= bounds.LESSONS:
            message = _("A class has %(most)s lessons at most. Set up a new one.", most=last.number)
            raise Refusal("too_large", message)
        game = GAMES[self.game or last.game]
        rules = self.rules_after(last)
        register.require_room(len(self.add))
        for name in self.add:
            register = register.with_pupil(name)
        absent = self._absent(register, change.register)
        present = [pupil for pupil in register.pupils if pupil not in absent]
        if len(present) < 2:
            raise Refusal("bad_rules", _("A lesson needs at least two pupils who are here."))
        usual = self.per_table or max(map(len, self.tables or ()), default=last.per_table)
        most = _most_at_a_table(game, rules)
        tables = self._seated(register, skills, present, Sizes(min(usual, most), most), chance)
        grouping.bring_together(tables, self.together)
        lesson = Lesson(last.number + 1, change.now, game.key, rules, usual, request_id=self.id)
        are_kept = self.regroup == KEEP and self.tables is None
        own_rules = _levels_kept(change, lesson, tables) if are_kept else {}
        cards_from = lesson.number if self.new_cards else register.cards_from
        lessons = (*register.lessons, lesson)
        change.register = replace(register, lessons=lessons, cards_from=cards_from)
        for number, pupils in tables.items():
            seats.open_table(change, number, pupils, own_rules.get(number, rules))
        return change.register.today

    def rules_after(self, last: Lesson) -> Json:
        game = GAMES[self.game or last.game]
        if self.rules is None and game.key == last.game:
            return last.rules
        asked = {} if self.rules is None else self.rules
        if isinstance(asked, dict) and "overrules" in last.rules:
            asked = {"overrules": last.rules["overrules"]} | asked
        return differences(read_rules(game.rules_type, asked))

    def _absent(self, register: Register, before: Register) -> set[int]:
        """`register` has the new pupils too, so that a preview can be sent back as `tables`."""
        listed = [pupil for table in self.tables or () for pupil in table]
        for pupil in chain(self.absent, listed, *self.together):
            if pupil not in register.pupils:
                raise Refusal("bad_request", _("This class has no pupil %(id)s.", id=pupil))
        for pupil, times in Counter([*set(self.absent), *listed]).items():
            if times > 1:
                message = _("%(name)s is listed twice.", name=register.pupils[pupil])
                raise Refusal("bad_request", message)
        return set(self.absent) if self.tables is None else set(before.pupils) - set(listed)

    def _seated(
        self,
        register: Register,
        skills: Skills,
        present: list[int],
        sizes: Sizes,
        chance: Random,
    ) -> Tables:
        if self.tables is not None:
            for number, pupils in enumerate(self.tables, 1):
                if not 2 <= len(pupils) <= sizes.most:
                    problem = _("A table in this game seats from 2 to %(most)s.", most=sizes.most)
                    raise at_table(number, Refusal("bad_rules", problem))
            return grouping.kept(present, dict(enumerate(self.tables, 1)), sizes)
        if self.regroup == KEEP:
            return grouping.kept(present, last_tables(register, sizes), sizes)
        known = {} if self.regroup == SHUFFLE else skills()
        return grouping.regrouped(self.regroup, present, known, sizes, chance)


def issue_new_cards(change: Change) -> None:
    change.register = replace(change.register, cards_from=change.register.today.number)


def set_level(change: Change, number: int, level: Sequence[str], leeway: Leeway) -> None:
    table = change.table(change.register.table(number).code)
    rules = levels.rules_at(table.game, change.register.today.rules, level)
    rules = with_room_for(table.game, rules, len(table.position.setup.lineup))
    named = levels.with_names(table.game, change.register.levels, level)
    change.register = replace(change.register, levels=named)
    if rules != table.position.setup.chosen:
        settled(table.game, rules, len(table.position.setup.lineup))  # refuse bad rules first
        seats.stop_round(change, table.code, leeway)
        change.act(table.code, type="rules", rules=rules)


def last_tables(register: Register, sizes: Sizes) -> Tables:
    """Who sat where when the last lesson ended.

    A pupil who missed that lesson returns to their earlier table, if it has room.
    """
    tables: Tables = {}
    placed: set[int] = set()
    for lesson, group in reversed(list(register.groups())):
        is_today = lesson is register.today
        table = tables.setdefault(group.number, [])
        for pupil in group.seated if is_today else group.pupils.values():
            if pupil in register.pupils and pupil not in placed:
                placed.add(pupil)
                if is_today or len(table) < sizes.usual:
                    table.append(pupil)
    return tables


def _levels_kept(change: Change, lesson: Lesson, tables: Tables) -> dict[int, Json]:
    """Each table's house rules when it last met, unless the class's have changed since."""

    def is_alike(earlier: Lesson) -> bool:
        return (earlier.game, earlier.rules) == (lesson.game, lesson.rules)

    last_met = {
        group.number: group.code
        for earlier in reversed(list(takewhile(is_alike, reversed(change.register.lessons))))
        for group in earlier.groups
        if set(group.pupils.values()).intersection(tables.get(group.number, ()))
    }
    return {
        number: dict(change.table(code).position.setup.chosen)
        for number, code in last_met.items()
        if change.log(code)
    }


def _most_at_a_table(game: AnyGame, rules: Json) -> int:
    for players in range(game.most_players, 2, -1):
        with suppress(Refusal):
            settled(game, rules, players)
            return players
    settled(game, rules, 2)
    return 2
