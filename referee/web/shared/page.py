"""What the shared templates show, worked out from the JSON views.

Each game has a module like this one for its own templates.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from math import ceil
from types import ModuleType

from referee.classroom.overview import Glance
from referee.forecast import Forecast
from referee.games.protocol import AnyGame, Json
from referee.games.table_rules import Limits
from referee.i18n.messages import Text, _, all_of, ngettext
from referee.tables.show.shapes import Holder, People, Player, SharedView, Standings

# The chart of totals, in the units of its picture.
_LEFT, _WIDTH, _BOTTOM, _HEIGHT = 36, 270, 130, 120
_MOST_TICKS = 10


@cache
def page_of(game: AnyGame) -> ModuleType:
    """The module `page` in the game's folder."""
    return import_module(f"{type(game).__module__}.page")


def winners(players: Iterable[Player]) -> list[str]:
    return [player["label"] for player in players if player["won"]]


def next_deal(view: SharedView) -> Text:
    upcoming = view["next"]
    assert upcoming
    dealer = upcoming["players"][upcoming["dealer"]]
    if upcoming["players"] == [player["label"] for player in view["players"]]:
        return _("%(dealer)s deals next.", dealer=dealer)
    players = all_of(upcoming["players"])
    return _("%(dealer)s deals next, to %(players)s.", dealer=dealer, players=players)


def limits_in(rules: Json) -> list[str]:
    """The names of the match's limits that are set."""
    return [key for key in Limits._fields if rules.get(key) is not None]


def whom_to_ask(classroom: str | None) -> Text:
    if classroom:
        return _("To fix an entry, overrule the referee or end a round early, ask the teacher.")
    return _("To fix an entry, overrule the referee or end a round early, ask the host.")


def who_starts_a_rematch(classroom: str | None) -> Text:
    return _("For a rematch, ask the teacher.") if classroom else _("For a rematch, ask the host.")


def entry_status(status: str) -> Text:
    return {
        "corrected": _("corrected"),
        "removed": _("removed"),
        "struck": _("struck out"),
        "undone": _("undone"),
    }[status]


def fouls_named(game: AnyGame, codes: Iterable[str]) -> Text:
    names = {
        "not_your_turn": _("playing out of turn"),
        "too_many_copies": _("more copies than the deck has"),
        "match_over": _("playing on after the match"),
        **game.foul_names,
    }
    return all_of(names.get(code, code.replace("_", " ")) for code in codes)


def whereabouts(seat: Holder) -> Text:
    if seat["yours"]:
        return _("On this device")
    if not seat["claimed"]:
        return _("No phone of their own")
    return _("Connected") if seat["connected"] else _("Not connected")


def without_a_phone(people: People) -> list[Holder]:
    return [seat for seat in people["seats"] + people["joining"] if not seat["claimed"]]


def names_in(view: SharedView) -> list[str]:
    """Each way in which a player is named, and the table's code."""
    names = {player[key] for player in view["players"] for key in ("name", "label", "short")}
    return [*sorted(names), view["code"]]


def moved_up(lineup: Sequence[int], seat: int) -> list[int]:
    moved = list(lineup)
    moved.insert(seat - 1, moved.pop(seat))
    return moved


@dataclass(frozen=True, slots=True)
class Chart:
    """Totals by round."""

    highest: int
    ticks: Sequence[tuple[int, float]]  # a round's number, and how far along it is
    paths: Sequence[str]  # one for each player


def chart(standings: Standings) -> Chart:
    rounds, highest = len(standings["rounds"]), standings["players"][0]["total"] or 1

    def along(number: int) -> float:
        return round(_LEFT + number * _WIDTH / rounds, 1)

    def path(totals: Sequence[int]) -> str:
        heights = (round(_BOTTOM - _HEIGHT * total / highest, 1) for total in totals)
        lines = (f"L{along(number)} {height}" for number, height in enumerate(heights, 1))
        return f"M{_LEFT} {_BOTTOM}{''.join(lines)}"

    numbers = range(1, rounds + 1, ceil(rounds / _MOST_TICKS))
    ticks = [(number, along(number)) for number in numbers]
    return Chart(highest, ticks, [path(player["by_round"]) for player in standings["players"]])


def duration(turns: int, minutes: int) -> Text:
    return _(
        "%(turns)s (about %(minutes)s)",
        turns=ngettext("%(count)s turn", "%(count)s turns", turns),
        minutes=ngettext("%(count)s minute", "%(count)s minutes", minutes),
    )


def stalled(figures: Forecast) -> Text:
    """How many of a forecast's trial games never ended."""
    if not figures["stalled"]:
        return _("None stalled.")
    percent = round(100 * figures["stalled"] / figures["games"])
    return _("%(percent)s%% stalled.", percent=percent) if percent else _("Under 1%% stalled.")


def class_in_brief(tables: Sequence[Glance]) -> Text:
    joined = sum(table["joined"] for table in tables)
    pupils = sum(len(table["pupils"]) for table in tables)
    return ngettext(
        "%(count)s of %(pupils)s has joined",
        "%(count)s of %(pupils)s have joined",
        joined,
        pupils=pupils,
    )


def joining_next(table: Glance) -> list[str]:
    """The pupils at a table of the overview who aren't in the round that it shows."""
    playing = {player["label"] for player in table["players"]}
    return [label for label in table["pupils"] if label not in playing]


def smallest_table(seating: Mapping[int, Sequence[str]]) -> int | None:
    return min(seating, key=lambda number: len(seating[number]), default=None)


def why_stuck(table: Glance) -> Text:
    if table["misses_this_turn"] > 1:
        return ngettext("%(count)s miss", "%(count)s misses", table["misses_this_turn"])
    return ngettext("%(count)s min", "%(count)s min", table["waited"] // 60)
