"""What is worth a look after a round: a steal that would have won, and scores against par."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from referee.cards import Rank, card_words
from referee.games.cards_were_dealt import telling
from referee.games.cards_were_dealt.judging import course, powers
from referee.games.cards_were_dealt.moves import Facts, Pass, Steal, Use
from referee.games.cards_were_dealt.show import par
from referee.games.cards_were_dealt.state import Player, State, apply, use_power
from referee.games.rulings import Names
from referee.i18n.messages import WithoutStop, Words, _, all_of, ngettext


@dataclass(frozen=True)
class WinningSteal:
    sentence: Words
    in_place_of: Words


@dataclass(frozen=True)
class ScoreAndPar:
    name: str
    character: Rank
    score: int
    par: int

    @property
    def over(self) -> int:
        return self.score - self.par


@dataclass(frozen=True)
class AgainstPar:
    sentence: Words
    scores: Sequence[ScoreAndPar]  # best first


def worth_a_look(
    ended: State, moves: Iterable[Facts], names: Names
) -> list[WinningSteal | AgainstPar]:
    found = (_winning_steal(ended, moves, names), _against_par(ended, names))
    return [each for each in found if each]


def _winning_steal(ended: State, moves: Iterable[Facts], names: Names) -> WinningSteal | None:
    """Of the steals that would have won for someone who lost, the one that wins by most."""
    if ended.outcome.by_totals or ended.rules.blind:  # a blind steal is no choice
        return None
    wins = _other_endings(ended, list(moves))
    best = max(wins, key=lambda win: course.lead(win[2], win[0].seat), default=None)
    if best is None:
        return None
    steal, played, instead = best
    score = course.score(instead, steal.seat)
    sentence = _(
        "%(name)s could have taken %(card)s from %(pile)s, and won by %(score)s to %(next)s.",
        name=names[steal.seat],
        card=card_words.one(steal.card),
        pile=telling.pile_of(names[steal.source], steal.pile),
        score=score,
        next=score - course.lead(instead, steal.seat),
    )
    move = WithoutStop(telling.tell(played, names, openly=True).sentence)
    in_place_of = _("That is in place of “%(move)s”, with every other move the same.", move=move)
    return WinningSteal(sentence, in_place_of)


def _other_endings(ended: State, moves: Sequence[Facts]) -> Iterator[tuple[Steal, Facts, State]]:
    """Each winning steal, the steal or pass that it replaces, and how the round then ends."""
    start = State(ended.rules, ended.dealer, (Player(),) * ended.seats, ended.share)
    states = list(accumulate(moves, apply, initial=start))
    for number in reversed(range(len(moves))):
        played, before = moves[number].action, states[number]
        # Stop at the draft, or at a mend: what went before a mend isn't known for sure.
        if not isinstance(played, Use | Pass):
            return
        if not isinstance(played, Steal | Pass) or played.seat in ended.outcome.winners:
            continue
        for use in powers.legal_uses(before, played.seat):
            if isinstance(use, Steal):
                instead = _played_on(use_power(before, use), moves[number + 1 :])
                if instead and course.lead(instead, use.seat) > 0:
                    yield use, moves[number], instead


def _played_on(state: State, later: Sequence[Facts]) -> State | None:
    """None if a later move needs a card that has gone, since nobody knows what it would be now."""
    for facts in later:
        if isinstance(use := facts.action, Use):
            if use.card not in state.players[use.source].pile(use.pile):
                return None
            state = use_power(state, use)
    return state


def _against_par(ended: State, names: Names) -> AgainstPar | None:
    characters = [player.became for player in ended.players if player.became]
    is_whole = ended.outcome.by_totals or all(
        len(player.picks) == ended.share for player in ended.players
    )
    is_known = is_whole and len(characters) == ended.seats
    if not (is_known and par.scores_as_classic(ended.rules, ended.seats)):
        return None
    scores = map(ScoreAndPar, names, characters, ended.outcome.scores, par.pars(characters))
    ranked = sorted(scores, key=lambda each: -each.over)
    if not ranked:
        return None
    best = [each.name for each in ranked if each.over == ranked[0].over]
    sentence = ngettext(
        "%(names)s did best against par.",
        "%(names)s did best against par.",
        len(best),
        names=all_of(best),
    )
    return AgainstPar(sentence, ranked)
