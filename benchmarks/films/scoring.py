"""Holds what Hands-free showed and entered against what happened in the film."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import Any

from benchmarks.films.screening import Moment

# A hand that is on its way out has left the picture before the film says that the table is settled.
EARLIEST, LATEST = -1.5, 4  # seconds


@dataclass(frozen=True)
class Score:
    discards: int = 0
    right: int = 0
    wrong: int = 0
    wrong_sums: int = 0
    misses: int = 0
    false_misses: int = 0
    delays: tuple[float, ...] = ()

    def __add__(self, other: "Score") -> "Score":
        return Score(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


def score(truth: Mapping[str, Any], watched: Sequence[Moment]) -> Score:
    left = list(watched)

    def take(kind: str, cards: Sequence[str], at: float) -> Moment | None:
        """The moment that shows these cards, with the right one on top if they are entered."""
        for moment in left:
            is_alike = moment.kind == kind and sorted(moment.cards) == sorted(cards)
            has_top = kind == "verdict" or moment.cards[-1:] == cards[-1:]
            if is_alike and has_top and EARLIEST < moment.seconds - at < LATEST:
                left.remove(moment)
                return moment
        return None

    total = Score()
    for event in truth["events"]:
        cards = [_value(card) for card in event["cards"]]
        if event["kind"] == "wrong":
            total += Score(wrong_sums=1, misses=bool(take("miss", cards, event["settled"])))
        elif event["kind"] == "discard":
            entry = take("discard", cards, event["settled"])
            verdict = take("verdict", cards, event["shown"]) or entry
            delays = (verdict.seconds - event["shown"],) if verdict else ()
            total += Score(discards=1, right=bool(entry), delays=delays)
    dealt = ("deal", [_value(truth["top"])])
    kinds = [moment.kind for moment in left if (moment.kind, moment.cards) != dealt]
    wrong = kinds.count("discard") + kinds.count("deal")
    return total + Score(wrong=wrong, false_misses=kinds.count("miss"))


def _value(card: str) -> str:
    """“Ts” as the referee writes it: “10b”."""
    return card[0].replace("T", "10") + ("b" if card[1] in "sc" else "r")
