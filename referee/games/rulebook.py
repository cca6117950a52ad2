"""A game's rules: how a round starts, which moves are legal, and what each one does.

A move goes through `read`, `judge`, `follow`, `apply` and `with_outcome`, in that order.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Generic, Protocol, TypeVar

from referee.games.rulings import Names, Outcome, Piles, Ruling, Secret
from referee.i18n.messages import Words
from referee.reader import read_ranks
from referee.schema.codec import tag_of
from referee.schema.fields import Fields
from referee.schema.forms import Context, read_form


class GameState(Protocol):
    @property
    def rules(self) -> Any: ...
    @property
    def seats(self) -> int: ...
    @property
    def dealer(self) -> int: ...
    @property
    def outcome(self) -> Outcome: ...


R = TypeVar("R")  # the house rules, a subclass of `TableRules`
S = TypeVar("S", bound=GameState)  # one round's immutable state
A = TypeVar("A")  # an action: what someone says happened
F = TypeVar("F")  # facts: the action, in the field `action`, and what the judge worked out from it
O = TypeVar("O", bound=Outcome)  # noqa: E741


class Rulebook(ABC, Generic[R, S, A, F, O]):
    most_players: int
    rules_type: type[R]
    facts_type: type[F]
    outcome_type: type[O]
    # Each move's form (see `referee.schema.forms`). Its `PHASES` are those that allow the move.
    moves: Sequence[type]
    wrong_phase: Mapping[str, Words]  # for each phase, how to refuse a move that it doesn't allow
    time_up: str | None = None  # the move that stops a round early, if there is one
    # Under the house rule `overrules: host`, the moves that only the host may send, and those
    # that only the host or the holder of the move's seat may send.
    hosts_moves: Sequence[str] = ()
    own_moves: Sequence[str] = ()

    @cached_property
    def forms(self) -> Mapping[str, Any]:
        """Each of `moves` by its `type` in the API."""
        return {tag_of(form): form for form in self.moves}

    def is_hosts_move(self, state: S, kind: str) -> bool:
        return kind in self.hosts_moves

    def fouls_on_trust(self, state: S) -> Collection[str]:
        """The codes of the fouls that any player may overrule, even under `overrules: host`."""
        return ()

    # Setting up

    @abstractmethod
    def settle(self, rules: R, players: int) -> R:
        """Fill in the defaults that depend on the number of players, or refuse with `bad_rules`."""

    @abstractmethod
    def start(self, rules: R, players: int, dealer: int) -> S:
        """The state before a round's first move."""

    # Reading a move

    def read(self, state: S, kind: str, fields: Fields) -> A:
        """The action that a request's fields stand for."""
        action: A = read_form(self.forms[kind], fields, self.context(state))
        return action

    def context(self, state: S) -> Context:
        return Context(state.seats, state.rules, partial(self.read_cards, state.rules))

    def read_cards(self, rules: R, raw: object) -> tuple[str, ...]:
        """Cards as they were typed or sent. By default only their ranks matter."""
        return read_ranks(raw)

    # Judging. These run once, when a move is entered, and what they return is stored.

    @abstractmethod
    def judge(self, state: S, action: A, names: Names) -> Ruling[F]:
        """The action's facts and fouls. The table has already checked the phase."""

    @abstractmethod
    def follow(self, before: S, facts: F) -> O:
        """The phase, the turn and any scores after a move made in the state `before`."""

    def follow_miss(self, state: S, facts: F) -> Outcome:
        """The same after a miss, which by default changes nothing."""
        return state.outcome

    def hides_working(self, state: S) -> bool:
        """Whether players must do their own sums, so that a refusal mustn't give one away."""
        return False

    def time_limit(self, state: S) -> int | None:
        """Minutes from the round's first move until the table should call time."""
        return None

    # Replaying. These run whenever a table is opened, so they use no rule and can't fail.

    @abstractmethod
    def apply(self, state: S, facts: F) -> S:
        """Move the cards. It must not read `state.outcome`, which a replay sets only at its end."""

    @abstractmethod
    def with_outcome(self, state: S, outcome: O) -> S:
        """The same state with this `outcome`."""

    def play(self, state: S, facts: F) -> S:
        """The state after a move, with its outcome by today's rules."""
        return self.with_outcome(self.apply(state, facts), self.follow(state, facts))

    # Correcting an earlier move

    def judge_again(
        self, state: S, action: A, entered_in: S, names: Names, *, replaces: bool
    ) -> Ruling[F]:
        """Judge a move that was first entered in the state `entered_in`, during a correction.

        Either the action `replaces` the corrected move, or it is one of the moves after that.
        """
        return self.judge(state, action, names)

    def with_turn_restored(self, state: S, action: A) -> S:
        """The state in which to judge a later move again, in a game that skips turns."""
        return state

    def overwritten(self, state: S, action: A) -> Piles:
        """The piles of `state`, if the action is one that replaces piles outright.

        A correction of an earlier move is refused if such an action would cancel its effect.
        """
        return {}

    # Checking an imported record, which someone may have edited

    def is_sound(self, state: S) -> bool:
        """Whether play could have led to this state."""
        return True

    def is_well_formed(self, facts: F) -> bool:
        """Whether the parts of a move's facts agree with each other."""
        return True

    # Secret moves

    def veiled(self, state: S) -> bool:
        """Whether this round's secret moves are still secret."""
        return False

    def secret(self, state: S, action: A) -> Secret | None:
        """Who may know of this move while the round is veiled. None means everyone."""
        return None

    def is_public(self, outcome: O) -> bool:
        """Whether an outcome tells nothing of the secret moves before it."""
        return False

    # Several phones moving at once

    def independent(self, state: S) -> bool:
        """Whether seats now move without taking turns, so that each can undo its own moves."""
        return False

    def mover(self, action: A) -> int | None:
        """The one seat that an action affects, or None if it affects others too."""
        return getattr(action, "seat", None)

    def commute(self, first: A, second: A) -> bool:
        """Whether `second` still counts if its sender hadn't seen `first`, for the same seat."""
        return False
