"""Changing who sits where in today's lesson: in the register, and at the tables to match."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from referee import bounds
from referee.classroom.changes.change import Change
from referee.classroom.register import Group, Lesson, Register
from referee.errors import Refusal
from referee.games import GAMES
from referee.games.protocol import Json
from referee.games.rulings import Need
from referee.i18n.messages import _
from referee.tables.actions.opening import NewTable, settled, with_room_for
from referee.tables.identity import new_code
from referee.tables.log.events import Setup

AWAY = 0  # in place of a table's number


class Leeway(NamedTuple):
    """What a change of seats may do to a table that would otherwise refuse it."""

    redeal: bool = False  # abandon a round in play
    wait: bool = False  # let a round in play go on, and apply from the next
    make_room: bool = False  # set any house rule that so many need, such as a second deck


def at_table(number: int, refusal: Refusal) -> Refusal:
    message = _("Table %(number)s: %(problem)s", number=number, problem=refusal.words)
    return Refusal(refusal.error, message)


@contextmanager
def _naming_table(number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise at_table(number, refusal) from None


def open_table(change: Change, number: int, pupils: Sequence[int], rules: Json) -> None:
    register, code = change.register, new_code()
    while code in change.new_tables:
        code = new_code()
    names = tuple(register.pupils[pupil] for pupil in pupils)
    with _naming_table(number):
        change.open(code, NewTable(register.today.game, names, rules).opening(change.code))
    group = Group(code, number, dict(enumerate(pupils)), tuple(pupils))
    change.register = register.with_group(group)


def add_table(change: Change, pupils: Sequence[int], leeway: Leeway) -> Group:
    """Seat pupils at the lowest free table number, whose card may be printed already."""
    today = change.register.today
    _require_open(today)
    game, taken = GAMES[today.game], {group.number for group in today.groups if group.seated}
    rules = with_room_for(game, today.rules, len(pupils)) if leeway.make_room else today.rules
    settled(game, rules, len(pupils))
    number = min(set(range(1, bounds.ROSTER_NAMES + 2)) - taken)
    if today.group(number):
        seat(change, {number: pupils}, leeway._replace(redeal=True))
    else:
        open_table(change, number, pupils, rules)
    return change.register.table(number)


def move(change: Change, moves: Mapping[int, int], leeway: Leeway) -> None:
    """Give each of these pupils the last seat at the table of that number, or none for `AWAY`."""
    seating = {}
    for number in set(moves.values()):
        there = () if number == AWAY else change.register.table(number).seated
        in_order = dict.fromkeys([*there, *moves])
        seating[number] = [pupil for pupil in in_order if moves.get(pupil, number) == number]
    seat(change, seating, leeway)


def seat(change: Change, wanted: Mapping[int, Sequence[int]], leeway: Leeway) -> None:
    """Give each table, by number, exactly these pupils in this order. `AWAY` is no table."""
    if wanted.keys() - {AWAY}:
        _require_open(change.register.today)
    listed = {pupil for pupils in wanted.values() for pupil in pupils}
    groups = []
    for group in change.register.today.groups:
        staying = [pupil for pupil in group.seated if pupil not in listed]
        if (pupils := tuple(wanted.get(group.number, staying))) != group.seated:
            groups.append(replace(group, seated=pupils))
    # Check for room first, so that a teacher isn't asked about a new deal and then refused.
    rules = {group.code: _rules_for(change, group, leeway) for group in groups if group.seated}
    for group in groups:
        with _naming_table(group.number):
            stop_round(change, group.code, leeway)
        if group.seated:
            group = _with_players(change, group, *rules[group.code])
        change.register = change.register.with_group(group)


def _require_open(lesson: Lesson) -> None:
    if lesson.closed:
        raise Refusal("forbidden", _("That lesson is over, so its players can't change."))


def stop_round(change: Change, code: str, leeway: Leeway) -> None:
    if leeway.wait or change.table(code).position.between_rounds:
        return
    if not leeway.redeal:
        raise Refusal("wrong_phase", _("It is in the middle of a round."))
    change.act(code, type="abandon")


def _rules_for(change: Change, group: Group, leeway: Leeway) -> tuple[Json, Json]:
    table, players = change.table(group.code), len(group.seated)
    chosen = table.position.setup.chosen
    if leeway.make_room:
        chosen = with_room_for(table.game, chosen, players)
    with _naming_table(group.number):
        return settled(table.game, chosen, players)


def _with_players(change: Change, group: Group, rules: Json, chosen: Json) -> Group:
    """Tell the table who sits at it. A pupil who was here earlier is the same player again."""
    players = {pupil: player for player, pupil in group.pupils.items()}
    newcomers = [pupil for pupil in group.seated if pupil not in players]
    added = dict(enumerate(newcomers, len(change.table(group.code).people.names)))
    players |= {pupil: player for player, pupil in added.items()}
    lineup = tuple(players[pupil] for pupil in group.seated)
    names = tuple(change.register.pupils[pupil] for pupil in newcomers)
    change.add(group.code, Setup(lineup, rules, chosen, names))
    return replace(group, pupils=group.pupils | added)


# Nobody can play alone, so when one pupil leaves a table of two, the other leaves it as well.


def with_partner(
    register: Register, pupil: int, number: int, partner_table: int | None
) -> dict[int, int]:
    """The `moves` for a pupil going to table `number`, and for a partner who would be alone."""
    partner = register.partner_of(pupil)
    if partner is None or register.seated[pupil].number == number:
        return {pupil: number}
    if partner_table is None:
        name = register.pupils[partner]
        question = _("%(name)s would be left alone. Choose another table for them.", name=name)
        need = Need("partner_table", question, "number")
        raise Refusal("bad_rules", question, need=dict(vars(need)))
    return {pupil: number, partner: partner_table}


def table_for_partner(change: Change, pupil: int, leeway: Leeway) -> int:
    """The smallest other table that has room, or `AWAY`."""
    for group in change.register.others_than(pupil):
        with suppress(Refusal):
            _rules_for(change, replace(group, seated=(*group.seated, pupil)), leeway)
            return group.number
    return AWAY
