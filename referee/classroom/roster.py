"""From a class list to its pupils' names, and from those to even tables."""

import math
import re
from collections.abc import Sequence
from itertools import islice
from typing import TypeVar

from referee import bounds
from referee.classroom import clutter
from referee.classroom.headings import heading
from referee.classroom.layout import Layout, cell, filled, find_layout
from referee.classroom.sheet import Cells, Sheet, read_sheet, width
from referee.errors import Refusal
from referee.fields import within
from referee.messages import _, ngettext
from referee.names import looks, parts_of, tidy, without_article

T = TypeVar("T")

_ROLE = re.compile(r"roles?|type|member type", re.IGNORECASE)
_STAFF = re.compile(r"(non-editing |co-?)?teacher|owner|organi[sz]er|instructor|ta", re.IGNORECASE)
_AFTER_THE_SURNAME = re.compile(r",? (\(.*\)|[JS]r\.?)$")  # “(absent)”, “(2)”, “Jr.”


def read_roster(text: str, columns: Sequence[int] | None = None, skip: int = 0) -> list[str]:
    """The pupils' names, from the columns given or else from those that can be told."""
    sheet = read_sheet(text)
    if columns is None:
        layout = find_layout(sheet)
    else:
        if width(sheet) == 1 and any(columns):  # they mean the two halves of “Díaz, Ana”
            sheet = read_sheet(text, at_every_comma=True)
        chosen = tuple(within("columns", at, 0, max(width(sheet) - 1, 0)) for at in columns)
        layout = Layout(chosen, skip, max((row for row in sheet if row < skip), default=None))
    if not layout.columns:
        raise unclear_columns()
    names = list(names_by_row(sheet, layout).values())
    if len(names) > bounds.ROSTER_NAMES:
        raise too_many_pupils()
    return names


def names_by_row(sheet: Sheet, layout: Layout) -> dict[int, str]:
    """Nothing outside the layout's columns is part of a name."""
    header = () if layout.header is None else sheet[layout.header]
    roles = [at for at, text in enumerate(header) if _ROLE.fullmatch(text)]
    are_full = 2 * sum(filled(cells) > 1 for cells in sheet.values()) > len(sheet)
    names: dict[int, str] = {}
    met: set[str] = set()  # staff too
    listed_above: set[str] = set()  # in an earlier table of this sheet
    for number, cells in sheet.items():
        if number < layout.skip or cells == header:
            continue
        if header and names and _starts_another_table(cells, layout.columns):
            if _is_title_of_a_table(sheet[last := max(names)]):
                del names[last]
            listed_above |= met
            continue
        if (name := _name(cells, layout.columns)) in listed_above:
            continue
        met.add(name)
        is_staff = any(_STAFF.fullmatch(cell(cells, at)) for at in roles)
        # A line among full rows is a note, unless it is a pupil who was added by hand.
        is_note = are_full and filled(cells) == 1 and not clutter.is_like_a_name(name)
        if name and not (is_staff or is_note or _is_clutter(name, cells)):
            names[number] = name
    real = {row: name for row, name in names.items() if not clutter.is_placeholder(name)}
    return real or names


def _name(cells: Cells, columns: Sequence[int]) -> str:
    chosen = cells if len(cells) == 1 else [cell(cells, at) for at in columns]
    words = [clutter.name_in(text) for text in chosen if clutter.has_words(text)]
    return tidy(" ".join(words or chosen))


def _starts_another_table(cells: Cells, columns: Sequence[int]) -> bool:
    """It may be another class, or list everyone again as a meeting's report does."""
    found = [heading(cell(cells, at)) for at in columns]
    return filled(cells) > 1 and all(each and each.is_sure for each in found)


def _is_title_of_a_table(cells: Cells) -> bool:
    return filled(cells) == 1 and not clutter.may_be_a_pupil(max(cells))


def _is_clutter(name: str, cells: Cells) -> bool:
    if len(cells) == 1 and clutter.may_be_a_name(name):
        return False
    if clutter.is_heading(name) or clutter.is_title(name) or clutter.is_summary(name):
        return True
    return clutter.is_summary(next(filter(None, cells))) and not clutter.is_like_a_name(name)


def with_initials(names: Sequence[str]) -> list[str]:
    """“Ana D.”, with more of the surname only where two pupils would be alike."""
    parts = [_first_and_last(name) for name in names]

    def short(first: str, last: str) -> str:
        namesakes = [other for same, other in parts if looks(same) == looks(first)]
        others = [without_article(other) for other in namesakes if other != last]
        stem = without_article(last)
        for length in range(1, len(stem)):
            if all(looks(other[:length]) != looks(stem[:length]) for other in others):
                return f"{first} {stem[:length]}."
        return f"{first} {last}".strip()

    return [short(*name) for name in parts]


def _first_and_last(name: str) -> tuple[str, str]:
    name = _AFTER_THE_SURNAME.sub("", name)
    family, comma, given = name.partition(", ")
    if comma:
        return parts_of(given)[0], family
    first, *others = parts_of(name)
    return first, others[-1] if others else ""


def unclear_columns() -> Refusal:
    question = _("Which columns hold the pupils' names?")
    message = _("It isn't clear which columns of this list hold the pupils' names. Choose them.")
    need = {"field": "columns", "question": question, "kind": "columns", "count": 1}
    return Refusal("bad_request", message, need=need)


def too_many_pupils() -> Refusal:
    message = ngettext(
        "A class can have %(count)s pupil at most.",
        "A class can have %(count)s pupils at most.",
        bounds.ROSTER_NAMES,
    )
    return Refusal("too_large", message)


def even_tables(names: Sequence[T], per_table: int) -> list[list[T]]:
    """The fewest tables, in roster order, their sizes differing by one at most."""
    if len(names) < 2:
        raise Refusal("bad_rules", _("A class needs at least two names, one on each line."))
    count = math.ceil(len(names) / per_table)
    size, larger = divmod(len(names), count)
    if size < 2:
        message = _(
            "With %(most)s to a table, one of %(pupils)s pupils would sit alone. "
            "Allow one more at a table.",
            most=per_table,
            pupils=len(names),
        )
        raise Refusal("bad_rules", message)
    sizes = [size + 1] * larger + [size] * (count - larger)
    waiting = iter(names)
    return [list(islice(waiting, size)) for size in sizes]
