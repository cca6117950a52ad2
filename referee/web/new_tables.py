"""Storing a new table, for the pages and the API alike."""

from referee import codec
from referee.errors import Refusal
from referee.store.log import Row
from referee.tables import records
from referee.tables.identity import device_of
from referee.web.access import service
from referee.web.rates import NEW_TABLES, rates


def open_table(rows: list[Row]) -> str:
    rates().spend(NEW_TABLES)
    return service().registry.create(lambda _: [rows])[1][0]


def record_rows(document: bytes, token: str) -> list[Row]:
    rates().check(NEW_TABLES)
    try:
        return records.rows_from(codec.parse(document), device_of(token))
    except Refusal:
        rates().spend(NEW_TABLES)  # finding a fault can be as much work as importing
        raise
