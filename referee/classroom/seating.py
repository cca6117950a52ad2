"""Who sits where in a class that hasn't started."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from referee.classroom import levels
from referee.classroom.changes.seats import at_table
from referee.classroom.grouping import even_tables
from referee.classroom.levels import Named
from referee.classroom.plan import Plan
from referee.errors import Refusal
from referee.games.protocol import AnyGame, Json
from referee.i18n.messages import Text, _, ngettext
from referee.tables.actions.opening import settled, with_room_for

# Used in place of a table's number. A pupil who is away is enrolled; one left out is not.
LEFT_OUT = 0
AWAY = -1


@dataclass(frozen=True)
class Seating:
    game: AnyGame
    rules: Json  # the class's
    pupils: Sequence[str]
    table_of: Sequence[int]  # each pupil's table number, in the order of `pupils`
    levels: Mapping[int, Sequence[str]]  # by table, as its form sent them

    @property
    def numbers(self) -> list[int]:
        return sorted(set(self.table_of) - {LEFT_OUT, AWAY})

    @property
    def away(self) -> list[str]:
        return [name for _row, name in self.groups.get(AWAY, [])]

    @property
    def named(self) -> tuple[Named, ...]:
        sent = (value for number in self.numbers for value in self.levels.get(number, ()))
        return levels.with_names(self.game, (), sent)

    def name_of(self, number: int) -> Text:
        if number == AWAY:
            return _("Away today")
        return _("Left out") if number == LEFT_OUT else _("Table %(number)s", number=number)

    @property
    def heading(self) -> Text:
        return _(
            "%(pupils)s at %(tables)s",
            pupils=ngettext("%(count)s pupil", "%(count)s pupils", len(self._seated())),
            tables=ngettext("%(count)s table", "%(count)s tables", len(self.numbers)),
        )

    @property
    def groups(self) -> dict[int, list[tuple[int, str]]]:
        """Each pupil's row and name, by table. Any who are away or left out come last."""
        groups: dict[int, list[tuple[int, str]]] = {number: [] for number in self.numbers}
        for row, number in enumerate(self.table_of):
            groups.setdefault(number, []).append((row, self.pupils[row]))
        return groups

    @property
    def choices(self) -> range:
        """The tables that a pupil can be moved to, one of them new."""
        return range(1, max(self.numbers, default=0) + 2)

    def evened(self, per_table: int, chance: Random | None = None) -> "Seating":
        """Share the pupils out evenly, in the list's order or, given `chance`, shuffled."""
        rows, table_of = self._seated(), list(self.table_of)
        if chance:
            chance.shuffle(rows)
        for number, table in enumerate(even_tables(rows, per_table), 1):
            for row in table:
                table_of[row] = number
        return replace(self, table_of=table_of)

    def rules_at(self, number: int) -> Json:
        rules = levels.rules_at(self.game, self.rules, self.levels.get(number, ()))
        return dict(with_room_for(self.game, rules, self.table_of.count(number)))

    def plan(self) -> Plan:
        """The names at each table, if every table can play."""
        if not self.numbers:
            raise Refusal("bad_rules", _("Everyone is left out. Seat at least two pupils."))
        groups = self.groups
        for number in self.numbers:
            try:
                settled(self.game, self.rules_at(number), len(groups[number]))
            except Refusal as refusal:
                raise at_table(number, refusal) from None
        return [[name for _row, name in groups[number]] for number in self.numbers]

    def _seated(self) -> list[int]:
        return [row for row, number in enumerate(self.table_of) if number not in (LEFT_OUT, AWAY)]
