"""What a correction would change."""

from collections.abc import Iterator
from typing import Annotated, Any, NotRequired, TypedDict

from referee.games.rulings import SCORED
from referee.i18n.messages import Text, Words, _, all_of, pgettext
from referee.tables.actions.kinds.matches import ends_the_match, new_dealer, reaches_a_limit
from referee.tables.actions.rework import Rework
from referee.tables.actions.shapes import Foul, LaterMove, Offer
from referee.tables.log.table import Table
from referee.tables.log.telling import label_of


class Change(TypedDict):
    label: Text
    before: Text | None
    after: Text | None


class Preview(TypedDict):
    version: int
    changes: list[Change]
    fouls: list[Foul]
    possible: bool
    offers: NotRequired[Annotated[list[Offer], "Likely causes. Each changes fields of `action`."]]
    also: NotRequired[
        Annotated[list[LaterMove], "Later moves that name the same card, to send as `also`."]
    ]


def preview(table: Table, rework: Rework, also: list[LaterMove]) -> Preview:
    now = _summary(table, rework, rework.position.state)
    then = _summary(table, rework, rework.state)
    changes: list[Change] = [
        {"label": label, "before": now.get(label), "after": then.get(label)}
        for label in now | then
        if now.get(label) != then.get(label)
    ]
    changes += _changes_to_the_match(table, rework)
    for miss in rework.forgiven:
        label = label_of(table, miss)
        changes.append({"label": label, "before": _("counted"), "after": _("right after all")})
    answer: Preview = {
        "version": table.version,
        "changes": changes,
        "fouls": [{"error": foul.code, "message": foul.message} for foul in rework.fouls],
        "possible": rework.possible,
    }
    if rework.offers:
        answer["offers"] = [{"label": one.label, "change": one.change} for one in rework.offers]
    if also:
        answer["also"] = also
    return answer


def _changes_to_the_match(table: Table, rework: Rework) -> Iterator[Change]:
    if not rework.possible or _is_secret(table, rework, rework.state):
        return
    was_over, is_over = table.position.match_is_over, ends_the_match(table, rework)
    words = {True: pgettext("match", "over"), False: pgettext("match", "goes on")}
    if was_over != is_over:
        yield {"label": _("Match"), "before": words[was_over], "after": words[is_over]}
    elif rework.is_earlier_round and reaches_a_limit(table, rework):
        yield {"label": _("Match"), "before": words[False], "after": pgettext("match", "can end")}
    elif (dealer := new_dealer(table, rework)) is not None:
        names = table.seat_labels
        yield {"label": _("Who deals"), "before": names[table.state.dealer], "after": names[dealer]}


def _summary(table: Table, rework: Rework, state: Any) -> dict[Words, Text]:
    """A state's facts by label. What is secret now is left out, even if the change reveals it."""
    names, outcome = rework.names, state.outcome
    facts = table.game.summary(state, rework.visible, names)
    if _is_secret(table, rework, state):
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


def _is_secret(table: Table, rework: Rework, state: Any) -> bool:
    """Whether a state's outcome could give away picks that the device may not know."""
    return rework.visible is not None and not table.game.is_public(state.outcome)
