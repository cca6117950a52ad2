"""The corrections that a game offers beside its warnings, each as one action to send."""

from referee.games.protocol import Json
from referee.tables.actions.kinds.corrections import as_sent, moves_by_entry
from referee.tables.log.memo import per_version
from referee.tables.log.table import Table


@per_version
def offered(table: Table) -> list[Json]:
    """This reads the whole round, so call it only when the view has warnings."""
    found = []
    moves = moves_by_entry(table, table.position)
    for mend in table.game.mends(table.state, moves, table.seat_labels):
        first, *also = as_sent(mend.corrections)
        correction = {"type": "correct", **first, "also": also}
        found.append(
            {"card": mend.card, "question": mend.question, "label": mend.label, "send": correction}
        )
    return found
