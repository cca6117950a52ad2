"""The best moments of a game of Zero Out, for the podium."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from referee.games.rulings import Highlight, Names
from referee.games.zero_out.moves import Discard, Facts
from referee.games.zero_out.state import State, apply
from referee.games.zero_out.telling import name_of
from referee.games.zero_out.working import equation
from referee.i18n.messages import _, ngettext

# A hand has to grow by this many cards before emptying it is an escape.
_DEEP_TROUBLE = 3


def highlights(ended: State, moves: Sequence[Facts], names: Names) -> Iterator[Highlight]:
    yield from _sums(moves, names)
    yield from _escapes(ended, moves, names)


def _sums(moves: Sequence[Facts], names: Names) -> Iterator[Highlight]:
    """Each right sum of two or more cards."""
    for facts in moves:
        discard, added = facts.action, facts.sum
        if not (isinstance(discard, Discard) and added):
            continue
        if added.total == added.target and len(discard.cards) > 1:
            sentence = _(
                "%(name)s made %(sum)s.", name=name_of(discard, names), sum=equation(added)
            )
            yield Highlight(_("The longest sum"), len(discard.cards), sentence)


def _escapes(ended: State, moves: Sequence[Facts], names: Names) -> Iterator[Highlight]:
    start = State(ended.rules, ended.dealer, (0,) * ended.seats)
    states = list(accumulate(moves, apply, initial=start))
    for seat in ended.outcome.winners:
        most = max(state.counts[seat] for state in states)
        if not ended.counts[seat] and most >= ended.rules.hand_size + _DEEP_TROUBLE:
            sentence = ngettext(
                "%(name)s held %(count)s card, and still went out.",
                "%(name)s held %(count)s cards, and still went out.",
                most,
                name=names[seat],
            )
            yield Highlight(_("The great escape"), most, sentence)
