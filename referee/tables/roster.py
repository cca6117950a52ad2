"""From a pasted class list to even tables."""

import csv
import re
from collections.abc import Sequence
from itertools import islice
from typing import TypeVar

from referee import bounds
from referee.errors import Refusal
from referee.fields import read_name, tidy

T = TypeVar("T")

_HEADING_WORDS = re.compile(
    r"\b(first|last|given|family|full|(sur|fore|first|last)?names?|pupils?|students?|roster"
    r"|register|list|class|no|id|e-?mail)\b|[\W_]",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(\d+[.)]|[-*•–])\s+")


def read_roster(text: str) -> list[str]:
    """A name a line. A spreadsheet's cells are joined, less row numbers and e-mail addresses."""
    names = []
    for line in text.replace("\ufeff", "").splitlines():
        cells = [tidy(cell).strip(",; ") for cell in next(csv.reader([line], delimiter="\t"), [])]
        words = [cell for cell in cells if not (cell.isdigit() or re.fullmatch(r"\S+@\S+", cell))]
        if name := tidy(_BULLET.sub("", " ".join(words if any(words) else cells))):
            names.append(read_name(name))
        if len(names) > bounds.ROSTER_NAMES:
            raise Refusal("too_large", f"A class can have {bounds.ROSTER_NAMES} pupils at most.")
    return names


def headings(rows: Sequence[str]) -> int:
    """How many rows at the top aren't pupils: a plain header, and any title above it."""
    found = [
        count
        for count, row in enumerate(rows[:3], 1)
        if row.endswith(":") or (re.search(r"\w", row) and not _HEADING_WORDS.sub("", row))
    ]
    return max(found, default=0)


def even_tables(names: Sequence[T], per_table: int) -> list[list[T]]:
    """The fewest tables, in roster order, their sizes differing by one at most."""
    if len(names) < 2:
        raise Refusal("bad_rules", "A class needs at least two names, one on each line.")
    count = -(-len(names) // per_table)
    size, larger = divmod(len(names), count)
    if size < 2:
        message = f"With {per_table} to a table, one of {len(names)} pupils would sit alone."
        raise Refusal("bad_rules", f"{message} Allow one more at a table.")
    waiting = iter(names)
    return [list(islice(waiting, size + (table < larger))) for table in range(count)]
