"""What a correction would change."""

from typing import Any

from referee.games.protocol import Json
from referee.games.rulings import SCORED
from referee.messages import Text, Words, _, all_of, pgettext
from referee.tables.actions.rework import Rework
from referee.tables.log.table import Table
from referee.tables.log.telling import label_of


def preview(table: Table, rework: Rework) -> Json:
    now = _summary(table, rework, rework.position.state)
    then = _summary(table, rework, rework.state)
    changes: list[Json] = [
        {"label": label, "before": now.get(label), "after": then.get(label)}
        for label in now | then
        if now.get(label) != then.get(label)
    ]
    for miss in rework.forgiven:
        label = label_of(table, miss)
        changes.append({"label": label, "before": _("counted"), "after": _("right after all")})
    return {
        "version": table.version,
        "changes": changes,
        "fouls": [{"error": foul.code, "message": foul.message} for foul in rework.fouls],
        "possible": rework.possible,
    }


def _summary(table: Table, rework: Rework, state: Any) -> dict[Words, Text]:
    """What may be shown follows the round as it is now, even if the change would reveal it."""
    names, outcome = rework.names, state.outcome
    facts = table.game.summary(state, rework.visible, names)
    if rework.visible is not None and not table.game.is_public(outcome):
        return facts
    winners: Words = pgettext("who won", "nobody yet")
    if outcome.winners:
        winners = all_of(names[seat] for seat in outcome.winners)
    turn = pgettext("whose turn", "nobody's")
    if outcome.turn is not None:
        turn = pgettext("whose turn", "%(name)s's", name=names[outcome.turn])
    stages = {**table.game.phase_names, SCORED: pgettext("stage", "scored")}
    stage = stages.get(outcome.phase, outcome.phase)
    return {_("Winner"): winners, **facts, _("Turn"): turn, _("Stage"): stage}
