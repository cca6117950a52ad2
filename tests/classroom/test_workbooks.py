"""A class's figures open in any country's Excel, as numbers."""

import io

import openpyxl
import pytest

from tests.support.classroom import Classroom

NAMES = ["=1+1", "007", "Zoë; “Z”", "#N/A"]


@pytest.mark.parametrize("figures", ["report", "progress"])
def test_numbers_are_numbers_and_names_are_text(api, figures):
    made = api.post("/api/classes", {"game": "zero-out", "tables": [NAMES]}).json
    room = Classroom(api, made["code"], made["token"])
    room.table(1).deal().act("discard", seat=1, cards="9b 4r")
    assert api.get(f"{room.path}/{figures}.xlsx").status == 401

    file = io.BytesIO(room.get(f"/{figures}.xlsx").data)
    header, *rows = openpyxl.load_workbook(file).active.iter_rows()
    columns = {heading.value: cells for heading, *cells in zip(header, *rows, strict=True)}
    assert {"Table", "Draws", "Misses", "Struck", "Hints", "Rounds", "Won"} < columns.keys()
    assert [(cell.value, cell.data_type) for cell in columns["Pupil"]] == [(n, "s") for n in NAMES]
    assert [cell.value for cell in columns["Discards"]] == [0, 1, 0, 0]
    file = io.BytesIO(room.get(f"/{figures}.xlsx?lang=de").data)
    assert "Fehler" in next(openpyxl.load_workbook(file).active.values)
