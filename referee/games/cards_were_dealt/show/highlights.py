"""The best moments of a round of The Cards We're Dealt, for the podium."""

from collections.abc import Iterator, Sequence

from referee.games.cards_were_dealt import telling
from referee.games.cards_were_dealt.moves import Facts, Steal
from referee.games.cards_were_dealt.state import State
from referee.games.rulings import Highlight, Names
from referee.i18n.messages import _, all_of, ngettext


def highlights(ended: State, moves: Sequence[Facts], names: Names) -> Iterator[Highlight]:
    for facts in moves:
        steal = facts.action
        if isinstance(steal, Steal) and not facts.returned and steal.source != steal.seat:
            sentence = telling.tell(facts, names, openly=True).sentence
            yield Highlight(_("The biggest steal"), ended.rules.worth(steal.card), sentence)
    winners, best = ended.outcome.winners, max(ended.outcome.scores)
    sentence = ngettext(
        "%(names)s scored %(score)s.",
        "%(names)s each scored %(score)s.",
        len(winners),
        names=all_of(names[seat] for seat in winners),
        score=best,
    )
    yield Highlight(_("The best round"), best, sentence)
