"""Telling apart people who share a name."""

from collections import Counter
from collections.abc import Iterable
from itertools import count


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
