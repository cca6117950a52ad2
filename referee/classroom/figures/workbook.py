"""A class's figures as an Excel workbook, which opens rightly in any country, unlike a CSV."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

from referee.classroom.figures.report import columns
from referee.games import GAMES
from referee.i18n.messages import Words, _
from referee.pacing import paced

_WIDE, _NARROW = 26, 16  # columns of names, and of numbers


def _headings() -> dict[str, Words]:
    return {
        "id": _("Pupil's number"),
        "pupil": _("Pupil"),
        "lesson": _("Lesson"),
        "game": _("Game"),
        "table": _("Table"),
        "turns": _("Turns"),
        "sums": _("Sums"),
        "first_try": _("Right first time"),
        "accuracy": _("Accuracy"),
        **{name: heading for game in GAMES.values() for name, heading in columns(game).items()},
    }


def workbook(header: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    """The columns that pages show too, under headings in the teacher's language."""
    # Imported here because it is slow to load and few requests need it.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book, file, headings = Workbook(write_only=True), io.BytesIO(), _headings()
    shown = [name for name in header if name in headings]
    sheet = book.create_sheet("Referee")
    sheet.freeze_panes = "A2"
    for number, name in enumerate(shown, 1):
        width = _WIDE if name in ("pupil", "game") else _NARROW
        sheet.column_dimensions[get_column_letter(number)].width = width

    def cell(name: str, value: Any) -> object:
        if name not in ("pupil", "game", "accuracy"):
            return value
        made = WriteOnlyCell(sheet, str(GAMES[value].title) if name == "game" else value)
        if name == "accuracy":
            made.number_format = "0%"
        else:
            made.data_type = "s"  # or a name that begins with = would be a formula
        return made

    sheet.append([str(headings[name]) for name in shown])
    for row in paced(rows):
        values = dict(zip(header, row, strict=True))
        sheet.append([cell(name, values[name]) for name in shown])
    book.save(file)
    return file.getvalue()
