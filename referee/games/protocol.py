"""What a game must provide. The rest of the program never asks which game it has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from referee.errors import Refusal
from referee.fields import Fields
from referee.games.rulings import Names, Result, Ruling, Secret, Told

Json = dict[str, Any]
Seats = frozenset[int]
Shuffle = Callable[[list[str]], None]
SCORED = "scored"


class GameState(Protocol):
    @property
    def phase(self) -> str: ...
    @property
    def turn(self) -> int | None: ...
    @property
    def dealer(self) -> int: ...


R = TypeVar("R")  # the house rules
S = TypeVar("S", bound=GameState)  # one round's immutable state
A = TypeVar("A")  # an action: what someone says happened
F = TypeVar("F")  # the facts ruled on an action, which keep it in their field `action`


@dataclass(frozen=True)
class Preset:
    name: str
    rules: Mapping[str, Any]


class Game(ABC, Generic[R, S, A, F]):
    key: str
    title: str
    tagline: str
    most_players: int
    rules_type: type[R]
    facts_type: type[F]
    presets: Sequence[Preset]
    phases: Mapping[str, Sequence[str]]  # each type of action, and the phases that allow it
    wrong_phase: Mapping[str, str]  # what to say in each phase to an action from another
    coached: Sequence[str] = ()  # the columns of a pupil's report
    simulated = False

    # Setting up

    @abstractmethod
    def settle(self, rules: R, players: int) -> R:
        """Fill in the defaults that depend on the table, or refuse with `bad_rules`."""

    @abstractmethod
    def start(self, rules: R, players: int, dealer: int) -> S: ...

    # Playing

    @abstractmethod
    def read(self, state: S, kind: str, fields: Fields) -> A: ...

    @abstractmethod
    def judge(self, state: S, action: A, names: Names) -> Ruling[F]:
        """Rule on an action whose phase is right."""

    @abstractmethod
    def apply(self, state: S, facts: F) -> S:
        """The state after a move. It never judges and never fails."""

    def after_miss(self, state: S, facts: F) -> S:
        return state

    @abstractmethod
    def results(self, state: S) -> Sequence[Result]: ...

    @abstractmethod
    def next_dealer(self, state: S) -> int: ...

    def time_limit(self, state: S) -> int | None:
        """Minutes from the round's first move until the table should call time."""
        return None

    # Secrets

    def veiled(self, state: S) -> bool:
        """Whether this round's secret moves are still secret."""
        return False

    def secret(self, state: S, action: A) -> Secret | None:
        return None

    def independent(self, state: S) -> bool:
        """Whether seats now move independently, so that each can undo its own."""
        return False

    def mover(self, action: A) -> int | None:
        """The seat that an action is for, unless it speaks for others too."""
        return seat_of(action)

    def commute(self, first: A, second: A) -> bool:
        """Whether one seat's two actions are both meant, even if neither saw the other."""
        return False

    # Showing

    @abstractmethod
    def view(self, state: S, seats: Seats, names: Names) -> Json:
        """All that a device holding `seats` may know, with a `players` entry for each seat."""

    @abstractmethod
    def tell(self, state: S, facts: F, names: Names, *, openly: bool) -> Told:
        """A move made in `state`, in words; without its secrets unless `openly`."""

    @abstractmethod
    def tell_miss(self, state: S, facts: F, names: Names) -> Told: ...

    @abstractmethod
    def summary(self, state: S, seats: Seats | None, names: Names) -> dict[str, str]:
        """Labelled facts to compare before a correction: those of `seats`, or with None, all."""

    @abstractmethod
    def guide(self, rules: R, players: int) -> Json:
        """The figures and the worked example that explain these rules."""

    # Coaching

    def hint(self, state: S, fields: Fields, names: Names) -> Json:
        raise Refusal("forbidden", f"{self.title} has no hints.")

    def outlook(self, state: S, names: Names) -> list[Json]:
        """What each legal move would do to the scores."""
        raise Refusal("forbidden", f"{self.title} has no steals.")

    def tally(self, facts: F, *, missed: bool) -> Sequence[str]:
        """The columns of `coached` to which a move or a miss adds one."""
        return ()

    def simulate(self, rules: R, players: int, shuffle: Shuffle) -> int | None:
        """Play a game if `simulated`. The number of turns, or None if it stalled."""
        raise NotImplementedError


AnyGame = Game[Any, Any, Any, Any]


def kind_of(action: object) -> str:
    return type(action).__name__.lower()


def seat_of(action: object) -> int | None:
    return getattr(action, "seat", None)
