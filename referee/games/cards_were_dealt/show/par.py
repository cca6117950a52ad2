"""Par: what a character usually scores under the Classic rules, beside the same rivals.

The rivals matter more than the deal does, since characters that keep the same cards share them.
"""

from collections.abc import Sequence
from dataclasses import asdict, replace

from referee.cards import FACE_VALUES, JOKER, Rank
from referee.games.cards_were_dealt.settings import Rules, settle
from referee.games.table_rules import TableRules

# By the number of players, the character and a rival's character: the points that this rival adds
# to the character's par. `python -m benchmarks.pars` prints it.
FOR_EACH_RIVAL = {
    2: {
        "Q": {"Q": 61, "K": 128, "J": 132, "A": 150},
        "K": {"Q": 158, "K": 127, "J": 239, "A": 143},
        "J": {"Q": 105, "K": 96, "J": 82, "A": 111},
        "A": {"Q": 180, "K": 153, "J": 184, "A": 117},
    },
    3: {
        "Q": {"Q": 21, "K": 42, "J": 54, "A": 54},
        "K": {"Q": 51, "K": 37, "J": 80, "A": 47},
        "J": {"Q": 46, "K": 37, "J": 29, "A": 44},
        "A": {"Q": 56, "K": 50, "J": 66, "A": 42},
    },
    4: {
        "Q": {"Q": 13, "K": 21, "J": 28, "A": 29},
        "K": {"Q": 24, "K": 20, "J": 39, "A": 24},
        "J": {"Q": 26, "K": 18, "J": 16, "A": 23},
        "A": {"Q": 27, "K": 26, "J": 34, "A": 22},
    },
    5: {
        "Q": {"Q": 7, "K": 12, "J": 16, "A": 16, "Joker": 18},
        "K": {"Q": 12, "K": 11, "J": 21, "A": 13, "Joker": 24},
        "J": {"Q": 16, "K": 10, "J": 10, "A": 13, "Joker": 16},
        "A": {"Q": 15, "K": 14, "J": 19, "A": 13, "Joker": 21},
        "Joker": {"Q": 11, "K": 10, "J": 7, "A": 10},
    },
}


def pars(characters: Sequence[Rank]) -> list[int]:
    """Each seat's par. The list is empty for characters that the Classic deck can't deal."""
    table = FOR_EACH_RIVAL[len(characters)]
    if characters.count(JOKER) > (JOKER in table):
        return []
    return [
        sum(table[own][rival] for other, rival in enumerate(characters) if other != seat)
        for seat, own in enumerate(characters)
    ]


def scores_as_classic(rules: Rules, players: int) -> bool:
    """Whether no house rule changes a score. A match's length doesn't, and nor does the audit."""
    changed = {rank: worth for rank, worth in rules.values.items() if worth != FACE_VALUES[rank]}
    in_play = replace(rules, values=changed, audit=False, **asdict(TableRules()))
    return in_play == settle(Rules(), players)
