"""Telling apart people who share a name."""

from collections import Counter
from collections.abc import Iterable
from itertools import count

_SHORT = 12


def distinct(names: Iterable[str]) -> list[str]:
    """Two called Sam become Sam (1) and Sam (2)."""
    labels = list(names)
    uses = Counter(map(str.casefold, labels))
    for at, name in enumerate(labels):
        if uses[name.casefold()] > 1:
            numbered = (f"{name} ({number})" for number in count(1))
            labels[at] = next(label for label in numbered if label.casefold() not in uses)
            uses[labels[at].casefold()] = 1
    return labels


def shortened(labels: list[str]) -> list[str]:
    """For where room is tight: first names, with initials or numbers only where they must."""
    if max(map(len, labels)) <= _SHORT:
        return labels
    firsts = [label.split()[0][:_SHORT] for label in labels]
    uses = Counter(map(str.casefold, firsts))

    def short(label: str, first: str) -> str:
        last = label.split()[-1]
        if uses[first.casefold()] == 1 or " " not in label:
            return first
        return f"{first} {last if last.startswith('(') and len(last) < 5 else last[0]}"

    return distinct(map(short, labels, firsts))
