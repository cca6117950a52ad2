"""What the pages and the API show of a game. Nothing here decides whether a move is legal."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Generic

from referee.games.rulebook import F, R, S
from referee.games.rulings import Highlight, Mend, Names, Seats, Told
from referee.i18n.messages import Text, Words, _, ngettext

Shuffle = Callable[[list[str]], None]


@dataclass(frozen=True)
class Lookup:
    """A question that anyone may ask about the round, at `GET …/<its name>`.

    The OpenAPI document takes the shape of the answer from the return annotation of `answer`.
    """

    about: str  # for the OpenAPI document
    answer: Callable[[Any, Names], Mapping[str, object]]  # from the state


@dataclass(frozen=True)
class Aid:
    """Help for the player whose turn it is, such as a hint, at `POST …/<route>`.

    A class's tables log each use, and the teacher's report counts them in the column `route`.
    The OpenAPI document takes the shape of the answer from the return annotation of `answer`.
    """

    route: str
    about: str  # for the OpenAPI document
    form: type
    answer: Callable[[Any, Any], Mapping[str, object]]  # from the state and the form
    noted: Sequence[str]  # the fields of the form that the log keeps
    told: Callable[[str], Words]  # the history's sentence, from the player's name
    gives_answer: Callable[[Mapping[str, int]], bool]  # from the fields that the log keeps


class Puzzle(ABC):
    """Something worth a look that can be tried, in the game's sheet `puzzle.html`."""

    @abstractmethod
    def attempt(self, cards: Sequence[str]) -> object:
        """What the game's `attempt.html` says of these cards."""

    @abstractmethod
    def answer(self) -> object:
        """The same for a player who gives up."""


class Pages(ABC, Generic[R, S, F]):
    # Choosing house rules

    goal: Words = _("Points to reach")  # the start form's label for `play_to`
    usual_play_to = 100  # the value that it suggests
    # The settings that the game's `choices.html` asks about, outside the other house rules.
    plain_choices: Sequence[str] = ()
    simulated = False  # whether the builder can `simulate` games to forecast their length
    why_not_simulated: Words = _("This game has no trial games.")

    def rules_needed(self, players: int) -> dict[str, Any]:
        """House rules that this many players can't do without. The pages fill them in."""
        return {}

    def guide(self, rules: R, players: int) -> dict[str, Any]:
        """The figures and examples that the game's `guide.html` shows for these rules."""
        return {}

    def example(self, name: str, taps: Sequence[str] = (), /) -> object | None:
        """A playable example in the guide, after these taps. The game's `try.html` shows it."""
        return None

    def for_trials(self, rules: R) -> R:
        """Reset the settings that can't change a trial game, so that one forecast serves many."""
        return rules

    def simulate(
        self, rules: R, players: int, shuffle: Shuffle, finds: int | None = None
    ) -> int | None:
        """Play one trial game. The number of turns, or None if it stalled.

        `finds` is the most cards that the players can put into one move; None is any number.
        """
        raise NotImplementedError

    # The table

    sheets: Sequence[str] = ()  # the game's own templates that open over the table
    aids: Mapping[str, Aid] = MappingProxyType({})
    lookups: Mapping[str, Lookup] = MappingProxyType({})
    # While seats are `independent`, the fields of a player that each of their moves changes.
    move_counts: Sequence[str] = ()
    # For the OpenAPI document: the fields that the game adds to each shared shape, by its name.
    adds: Mapping[str, type] = MappingProxyType({})

    @abstractmethod
    def view(self, state: S, seats: Seats, names: Names) -> Mapping[str, Any]:
        """All that a device holding `seats` may know, with a `players` entry for each seat."""

    def own_secrets(self, state: S, seat: int) -> Mapping[str, object]:
        """What `view` shows of a player only to that seat's holder. Needed if `independent`."""
        raise NotImplementedError

    def steps_of_tap(self, move: dict[str, Any]) -> Sequence[dict[str, Any]]:
        """The actions that one tap stands for. Each counts even if a later one is refused."""
        return [move]

    # The history and the scores

    foul_names: Mapping[str, Words] = MappingProxyType({})  # of those that can be overruled

    @abstractmethod
    def tell(self, facts: F, names: Names, *, openly: bool) -> Told:
        """A move in words; without its secrets unless `openly`."""

    def tell_miss(self, facts: F, names: Names) -> Told:
        """A miss in words. Needed only by a game that marks a foul as a miss."""
        raise NotImplementedError

    def receipt(self, state: S, seat: int) -> Text:
        """How a seat came by its score."""
        return ""

    def total_in_words(self, total: int) -> Words:
        return ngettext("%(count)s point", "%(count)s points", total)

    def played_as(self, state: S, seat: int) -> Words | None:
        """The character that a seat played, in a game that has them."""
        return None

    def highlights(self, ended: S, moves: Sequence[F], names: Names) -> Iterable[Highlight]:
        """A scored round's best moments, for the podium. `moves` leaves out any still secret."""
        return ()

    def worth_a_look(self, ended: S, moves: Iterable[F], names: Names) -> Sequence[object]:
        """What to learn from a scored round, best first. The game's `after-round.html` shows each.

        `moves` is as for `highlights`, but the log is read only if it is iterated.
        """
        return ()

    # Corrections. Here `moves` holds the round's moves by entry number.

    phase_names: Mapping[str, Words] = MappingProxyType({})  # of the phases before the scores

    def summary(self, state: S, seats: Seats | None, names: Names) -> dict[Words, Text]:
        """Labelled facts for a correction's preview: what `seats` may know, or with None, all."""
        return {}

    def mends(self, state: S, moves: Mapping[int, F], names: Names) -> Iterable[Mend]:
        """Corrections to offer that would clear the view's `warnings`."""
        return ()

    def same_slip(
        self, state: S, moves: Mapping[int, F], entry: int, action: Any
    ) -> Mapping[int, dict[str, Any]]:
        """The later moves that should change too, if this entry is corrected to this action."""
        return {}
