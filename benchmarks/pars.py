"""The pars of The Cards We're Dealt, from seeded rounds: `python -m benchmarks.pars`.

The product keeps the result, in referee/games/cards_were_dealt/show/par.py.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain, permutations
from math import sqrt
from statistics import mean, pstdev

from referee.cards import FACE_VALUES, Rank
from referee.games.cards_were_dealt import GAME
from referee.games.cards_were_dealt.characters import CHARACTERS
from referee.games.cards_were_dealt.judging import course, draft, powers
from referee.games.cards_were_dealt.moves import Become, Facts, Pick
from referee.games.cards_were_dealt.settings import MOST_PLAYERS, Rules
from referee.games.cards_were_dealt.show import par
from referee.games.cards_were_dealt.state import State, apply, use_power

ROUNDS = 4000

Round = list[tuple[Rank, int]]  # each seat's character and score


def main() -> None:
    played = {players: list(rounds(players, ROUNDS)) for players in range(2, MOST_PLAYERS + 1)}
    print("FOR_EACH_RIVAL =", {players: fitted(each) for players, each in played.items()})
    print("\nAgainst the pars that the product has now:\n")
    print("| players | character | average | from average | from par | wins | best against par |")
    print("| --- " * 7 + "|")
    for players, each in played.items():
        against = [against_par(seats) for seats in each]
        scores, differences = by_character(each), by_character(against)
        wins, best = share_of_firsts(each), share_of_firsts(against)
        for rank in scores:
            from_par = sqrt(mean(difference**2 for difference in differences[rank]))
            points = f"{mean(scores[rank]):.0f} | {pstdev(scores[rank]):.0f} | {from_par:.0f}"
            shares = f"{wins[rank]:.0%} | {best[rank]:.0%}"
            print(f"| {players} | {CHARACTERS[rank].name} | {points} | {shares} |")


def rounds(players: int, count: int) -> Iterator[Round]:
    chance = random.Random(players)
    for _ in range(count):
        state = _after_powers(_drafted(players, chance))
        yield [
            (str(player.became), course.score(state, seat))
            for seat, player in enumerate(state.players)
        ]


def fitted(played: list[Round]) -> dict[Rank, dict[Rank, int]]:
    """For each rival: an even share of the character's average, plus what that rival changes."""
    rivals = len(played[0]) - 1
    beside = defaultdict(list)
    for seats in played:
        for (rank, score), (rival, _) in permutations(seats, 2):
            beside[rank, rival].append(score)
    averages = {rank: mean(scores) for rank, scores in by_character(played).items()}
    return {
        rank: {
            rival: round(average / rivals + mean(beside[rank, rival]) - average)
            for rival in averages
            if beside[rank, rival]
        }
        for rank, average in averages.items()
    }


def against_par(seats: Round) -> Round:
    expected = par.pars([rank for rank, _ in seats])
    return [(rank, score - each) for (rank, score), each in zip(seats, expected, strict=True)]


def by_character(played: list[Round]) -> dict[Rank, list[int]]:
    scores = defaultdict(list)
    for rank, score in chain(*played):
        scores[rank].append(score)
    return {rank: scores[rank] for rank in CHARACTERS if rank in scores}


def share_of_firsts(played: list[Round]) -> dict[Rank, float]:
    """How often a seat with each character comes first, alone or tied."""
    firsts = [
        [(rank, int(score == max(each for _, each in seats))) for rank, score in seats]
        for seats in played
    ]
    return {rank: mean(each) for rank, each in by_character(firsts).items()}


def _drafted(players: int, chance: random.Random) -> State:
    """Each player picks the highest card that they may keep, or else discards any card."""
    rules = GAME.settle(Rules(), players)
    state = GAME.start(rules, players, dealer=0)
    deck = [rank for rank in FACE_VALUES for _ in range(rules.copies(rank))]
    chance.shuffle(deck)
    characters = [rank for rank in deck if rank in CHARACTERS]
    numbers = [rank for rank in deck if rank not in CHARACTERS]
    packets = []
    for seat in range(players):
        became, *packet = (
            card
            for stack in (characters, numbers)
            for card in stack[seat::players][: len(stack) // players]
        )
        state = apply(state, Facts(Become(seat, became), share=state.share))
        packets.append(packet)
    while packets[0]:
        packets.insert(0, packets.pop())  # pass to the left
        for seat, packet in enumerate(packets):
            keepable = [card for card in packet if draft.may_keep(state, seat, card)]
            card = max(keepable, key=rules.worth) if keepable else chance.choice(packet)
            packet.remove(card)
            state = apply(state, Facts(Pick(seat, (card,)), kept=(bool(keepable),)))
    return state


def _after_powers(state: State) -> State:
    """Each use of a power is the one that leaves its player furthest ahead of the best rival."""
    for seat in course.power_order(state):
        while not powers.is_spent(state.players[seat]):
            options = [use_power(state, use) for use in powers.legal_uses(state, seat)]
            if not options:
                break
            state = max(options, key=partial(course.lead, seat=seat))
    return state


if __name__ == "__main__":
    main()
