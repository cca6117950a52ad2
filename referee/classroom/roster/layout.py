"""Which row of a list is its heading, and which columns hold the names.

A column is taken only if its heading says so, or if it is the only column of words.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from referee.classroom.roster.headings import (
    Part,
    Rank,
    bare_words,
    has_bare_pair,
    heading,
    is_a_pupils_role,
    is_an_adults_role,
    letters,
    may_be_a_name,
)
from referee.classroom.roster.sheet import TOP_ROWS, Cells, Sheet, cell, filled, most, words_in


@dataclass(frozen=True, slots=True)
class Layout:
    columns: tuple[int, ...]  # those that make up a name, in order; none if the teacher must say
    heading: int = 0  # the number of its row, if there is one. Pupils come below it.
    # For a column of preferred names: it, and the columns to read in turn where it is blank.
    choices: Mapping[int, Sequence[int]] = field(default_factory=dict)
    # A column such as “Known as”, where several words are a whole name and one is a first name.
    known_as: int | None = None


def find_layout(sheet: Sheet) -> Layout:
    number = heading_row(sheet)
    if number and is_among_pupils(sheet, number):
        return Layout((), number)
    rows = [cells for row, cells in sheet.items() if row > number]
    if number and not most(len(cells) > len(sheet[number]) == 1 for cells in rows):
        return _by_headings(sheet[number], rows, number)
    # A title or a total, alone in its row, says nothing of the columns.
    full = [cells for cells in rows if filled(cells) > 1]
    worded = worded_columns(full if most(filled(cells) > 1 for cells in rows) else rows)
    if not worded:  # a class may go by numbers
        return Layout(() if full else (0,), number)
    # Where an e-mail address comes first and says who the pupil is, the words may be anything.
    follows_addresses = any("@" in text for cells in full for text in cells[: worded[0]])
    return Layout(() if len(worded) > 1 or follows_addresses else tuple(worded), number)


def heading_row(sheet: Sheet) -> int:
    """The row with most headings of names, or 0. A title, too, may have a cell that says “Name”."""
    strengths = {}
    for rows_above, (number, cells) in enumerate(islice(sheet.items(), TOP_ROWS)):
        known = [text for text in cells if heading(text) and _is_no_name(text, rows_above)]
        count = len(known) + 2 * has_bare_pair(cells)
        if count > 1 or (known and not _is_a_pupils_row(sheet, cells, known[0])):
            strengths[number] = (count, min(filled(cells), 3), -number)
    return max(strengths, key=strengths.__getitem__, default=0)


def _is_no_name(text: str, rows_above: int) -> bool:
    """“Child” is a heading in the first row. Further down, it is someone's name."""
    return not may_be_a_name(text) or (rows_above == 0 and not bare_words([text]))


def _is_a_pupils_row(sheet: Sheet, cells: Cells, text: str) -> bool:
    """“Kind, 7B” shares a cell with other rows, and “Ana, Student” may be above “Jo, Teacher”."""
    others = (other for other in sheet.values() if other != cells)
    pairs = (pair for other in others for pair in zip(cells, other, strict=False) if all(pair))
    return is_a_pupils_role(text) and any(
        own == other or (own == text and is_an_adults_role(other)) for own, other in pairs
    )


def is_among_pupils(sheet: Sheet, number: int) -> bool:
    """Whether the rows above a heading are as full as it is, as when a list has been sorted."""
    above = [filled(cells) for row, cells in sheet.items() if row < number]
    return number - 1 in sheet and min(above) >= filled(sheet[number]) > 1


def worded_columns(rows: Iterable[Cells]) -> list[int]:
    worded: set[int] = set()
    for cells in rows:
        worded.update([at for at, text in enumerate(cells) if at not in worded and words_in(text)])
    return sorted(worded)


def _by_headings(header: Cells, rows: Sequence[Cells], number: int) -> Layout:
    unclear = Layout((), number)
    known = {
        at: found
        for at, text in enumerate(header)
        if (found := heading(text)) and any(words_in(cell(cells, at)) for cells in rows)
    }
    if not known and not any(filled(cells) > 1 or words_in("".join(cells)) for cells in rows):
        return Layout((0,), number)  # a class may go by numbers
    texts = [header[at] for at in known]
    if bare_words(texts) and not has_bare_pair(texts):
        return unclear

    def columns_of(part: Part) -> list[int]:
        return sorted((at for at in known if known[at].part is part), key=lambda c: -known[c].rank)

    given, family, second_family, whole = map(columns_of, Part)
    known_as = [at for at in whole if known[at].rank is Rank.PREFERRED]
    whole = whole[len(known_as) :]
    if any(letters(header[at]).startswith(("vorname", "prenom")) for at in given):
        surnames = [at for at in whole if letters(header[at]).startswith(("name", "nom"))]
        if len(surnames) == 1 and all(known[at].rank is not Rank.PLAIN for at in family):
            whole.remove(surnames[0])  # in “Name, Vorname” and “Nom, Prénom” it is the surname
            family = sorted(family + surnames, key=lambda at: -known[at].rank)
    if given and family and known[given[0]].rank is not Rank.LEGAL:
        whole = [at for at in whole if not _repeats(rows, at, given[-1])]
    # Of a whole name and another name, either may be a parent's or a doctor's.
    not_preferred = [at for at in given if known[at].rank is not Rank.PREFERRED]
    if whole and (whole[1:] or not_preferred or family or second_family):
        return unclear

    first = known_as + given + whole
    parts = [part for part in (first, family, second_family) if part]
    if not first or any(len({known[at] for at in part}) < len(part) for part in parts):
        return unclear
    choices = {part[0]: part for part in parts}
    return Layout(tuple(choices), number, choices, min(known_as, default=None))


def _repeats(rows: Sequence[Cells], whole: int, given: int) -> bool:
    """Whether every row shows both to be the same person, as “VogtLen” and “Lena” do."""
    pairs = [(letters(cell(cells, given))[:3], letters(cell(cells, whole))) for cells in rows]
    return all(start in name for start, name in pairs)
