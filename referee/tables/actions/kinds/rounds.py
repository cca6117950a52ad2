"""What happens between rounds: the next one, and changes of players, names and rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from referee import bounds
from referee.errors import Refusal
from referee.games.rulings import Foul
from referee.i18n.messages import _
from referee.schema.fields import missing_field, within
from referee.schema.forms import Flag, ListOf, Name, SeatNumber, Unread, Whole, reference
from referee.schema.names import read_name
from referee.tables.actions.attempt import Attempt, Decision
from referee.tables.actions.judging import foul, refusal_for
from referee.tables.actions.kinds.seating import is_shut_out, locked_out
from referee.tables.actions.opening import HouseRules, settled, with_room_for
from referee.tables.actions.staleness import require_current
from referee.tables.log import events
from referee.tables.log.position import seat_in
from referee.tables.log.table import Table

_MATCH_OVER = Foul(
    "match_over",
    _("The match is over. Start a rematch, or overrule this to play on."),
    overrulable=True,
)


@dataclass(frozen=True)
class Next:
    """Starts the next round, once this one is scored. If the match is over, that is a foul."""

    def decide(self, attempt: Attempt) -> Decision:
        table = attempt.table
        require_current(attempt)
        require_scored(table)
        fouls = [_MATCH_OVER] if table.position.match_is_over else []
        if fouls and not attempt.envelope.overrules(fouls):
            raise refusal_for(fouls)
        return Decision(events.Next(next_dealer(table), tuple(each.code for each in fouls)))


@dataclass(frozen=True)
class Abandon:
    """Deals this round again, unscored."""

    def decide(self, attempt: Attempt) -> Decision:
        table = attempt.table
        require_current(attempt)
        if table.position.began is None:
            raise foul("wrong_phase", _("This round hasn't begun, so there is nothing to abandon."))
        return Decision(events.Abandon(_seat_next_round(table, table.state.dealer)))


@dataclass(frozen=True)
class ChangePlayers:
    """Between rounds, changes who plays and in what order."""

    TAG: ClassVar = "players"
    players: Annotated[
        tuple[Any, ...],
        ListOf(
            Unread({"anyOf": [{"type": "integer"}, reference("Name")]}),
            about="In their new order, by id or by name. A name that has played here is that "
            "player again, unless they are listed already.",
        ),
    ]
    make_room: Annotated[
        bool, Flag(about="Also set any house rule that so many need, such as a second deck.")
    ] = False

    def decide(self, attempt: Attempt) -> Decision:
        names = attempt.table.people.names
        known = len(names)
        lineup: list[int] = []
        newcomers: list[str] = []
        # One more than any game seats is enough for the game to refuse.
        for player in self.players[: bounds.SEATS + 1]:
            if isinstance(player, str):
                name = read_name(player)
                returning = _returning(name, names, listed=[*self.players, *lineup])
                lineup.append(known + len(newcomers) if returning is None else returning)
                if returning is None:
                    newcomers.append(name)
            elif type(player) is int and 0 <= player < known and player not in lineup:
                lineup.append(player)
            else:
                message = _("List each player once, by id, or a newcomer by name.")
                raise Refusal("bad_request", message)
        chosen = attempt.table.position.setup.chosen
        if self.make_room:
            chosen = with_room_for(attempt.table.game, chosen, len(lineup))
        return _set_up(attempt, lineup, chosen, newcomers)


@dataclass(frozen=True)
class ChangeRules:
    """Between rounds, replaces the house rules. A setting left out goes back to its default."""

    TAG: ClassVar = "rules"
    rules: HouseRules

    def decide(self, attempt: Attempt) -> Decision:
        return _set_up(attempt, attempt.table.position.setup.lineup, self.rules)


@dataclass(frozen=True)
class Rename:
    """Changes a player's name."""

    name: Annotated[str, Name()]
    seat: Annotated[int | None, SeatNumber()] = None
    player: Annotated[int | None, Whole(about="A player's id, in place of `seat`.")] = None

    def decide(self, attempt: Attempt) -> Decision:
        attempt.require_teacher(_("Only the teacher can rename a pupil."))
        table, names = attempt.table, attempt.table.people.names
        if self.player is not None:
            player = within("player", self.player, 0, len(names) - 1)
        elif self.seat is not None:
            player = table.lineup[self.seat]
        else:
            raise missing_field("seat")
        if self.name == names[player]:
            return Decision()
        return Decision(events.Rename(player, self.name, names[player]))


def require_scored(table: Table) -> None:
    if not table.position.is_scored:
        raise foul("wrong_phase", _("This round isn't over yet."))


def next_dealer(table: Table) -> int:
    """Who deals after a scored round, as a seat in the next round's line-up."""
    return _seat_next_round(table, table.state.outcome.next_dealer)


def require_right_to_set_up(attempt: Attempt) -> None:
    attempt.require_teacher(_("Only the teacher can change the players or the rules."))
    # A removed player keeps their seat until the next round, and could otherwise rejoin.
    if is_shut_out(attempt.table, attempt.device):
        raise locked_out()


def _returning(name: str, names: Sequence[str], listed: Sequence[object]) -> int | None:
    """The first player of that name who isn't listed yet."""
    for player, known in enumerate(names):
        if known.casefold() == name.casefold() and player not in listed:
            return player
    return None


def _set_up(
    attempt: Attempt, lineup: Sequence[int], asked: object, newcomers: Sequence[str] = ()
) -> Decision:
    table = attempt.table
    require_right_to_set_up(attempt)
    rules, chosen = settled(table.game, asked, len(lineup))
    require_current(attempt)
    if not table.position.between_rounds:
        message = _("Players and rules change between rounds. Finish this round, or abandon it.")
        raise foul("wrong_phase", message)
    old = table.position.setup
    if (tuple(lineup), rules, chosen) == (old.lineup, old.rules, old.chosen):
        return Decision()
    return Decision(events.Setup(tuple(lineup), rules, chosen, tuple(newcomers)))


def _seat_next_round(table: Table, seat: int) -> int:
    return seat_in(table.position.setup.lineup, table.lineup, seat)
