"""What a game tells a teacher about how each pupil played. All of it is optional.

With these defaults a class can still play, and its report counts the rounds played and won.
"""

from collections.abc import Hashable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, NamedTuple

from referee.games.rulebook import F, S
from referee.i18n.messages import Words


class Answer(NamedTuple):
    """One try at the question that a turn sets."""

    given: Hashable  # equal for two tries that offer the same answer
    is_right: bool


class Teaching(Generic[S, F]):
    # The house rules that a class starts with, when it is set up on the page.
    usual_rules: Mapping[str, Any] = MappingProxyType({})
    # The headings of a pupil's report. Each miss that has a kind adds one to the column `misses`,
    # and each that a pupil strikes out adds one to `struck`, if the game lists those columns.
    report_columns: Mapping[str, Words] = MappingProxyType({})
    # More columns, which count each `kind_of_miss`. Only the JSON API and the CSV files have them.
    kinds_of_miss: Sequence[str] = ()
    # The columns that a spreadsheet puts last, so that those of an earlier release don't move.
    later_columns: Sequence[str] = ()

    def tally(self, facts: F) -> Sequence[tuple[int, str]]:
        """For each turn in a move, its seat and the column that counts it. A move may hold many."""
        return ()

    def left_out(self, facts: F) -> Sequence[str]:
        """The columns that this move takes out of the figures, for the whole of its round."""
        return ()

    def is_untimed(self, state: S) -> bool:
        """Whether the table is playing turns that aren't entered, so that none counts as slow."""
        return False

    def ends_every_turn(self, state: S, facts: F) -> bool:
        """Whether a move made in `state` starts a new turn for every player."""
        return False

    def turns(self, figures: Mapping[str, int]) -> tuple[int, int]:
        """From a pupil's `report_columns`: how many turns they played, and how many they passed."""
        return 0, 0

    def question(self, state: S) -> Hashable:
        """What the player whose turn it is has to answer, such as the total to reach."""
        return None

    def answer(self, facts: F) -> Answer | None:
        """The try that a move or a miss makes at the `question`, if it makes one."""
        return None

    def is_play(self, facts: F) -> bool:
        """False for a move that only starts or stops a round, which a report doesn't count."""
        return True

    def kind_of_miss(self, state: S, facts: F) -> str | None:
        """Which of `kinds_of_miss` counts a miss made in `state`."""
        return None
