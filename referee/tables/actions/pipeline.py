"""Every action, from a page or the API, is checked and decided here."""

from collections.abc import Mapping
from functools import cache

from referee.errors import Refusal
from referee.games.protocol import AnyGame
from referee.i18n.messages import _
from referee.schema.codec import tag_of
from referee.schema.forms import read_form
from referee.tables.actions import rights
from referee.tables.actions.attempt import Attempt, Decision, TableAction, require_member
from referee.tables.actions.kinds import (
    corrections,
    handovers,
    matches,
    moves,
    rounds,
    seating,
    undoing,
)
from referee.tables.log.events import HOST


def _by_kind(*actions: type[TableAction]) -> Mapping[str, type[TableAction]]:
    return {tag_of(action): action for action in actions}


# A device with no seat may send these, so each checks for itself who may.
OPEN_ACTIONS = _by_kind(seating.Sit, handovers.Ask, handovers.Answer, handovers.Reclaim)
MEMBER_ACTIONS = _by_kind(
    undoing.Undo,
    undoing.Redo,
    undoing.Strike,
    corrections.Correct,
    rounds.Next,
    matches.Finish,
    matches.Rematch,
    rounds.Abandon,
    rounds.ChangePlayers,
    rounds.ChangeRules,
    rounds.Rename,
    seating.Free,
    handovers.Appoint,
    seating.Eject,
    seating.Admit,
    seating.Lock,
)
TABLE_ACTIONS = {**MEMBER_ACTIONS, **OPEN_ACTIONS}


def decide(attempt: Attempt) -> Decision:
    try:
        decision = _decide(attempt)
    except Refusal as refusal:
        rights.withhold_overruling(attempt, refusal)
        raise
    rights.withhold_overruling(attempt, decision.refusal)
    return decision


def _decide(attempt: Attempt) -> Decision:
    table, fields, game = attempt.table, attempt.fields, attempt.table.game
    # Before permissions, since the action itself may have cost its sender the seat.
    if was_accepted(attempt):
        return Decision()
    if attempt.device in table.devices.ejected:
        raise Refusal("forbidden", _("The host has shut this phone out of the table."))
    if str(fields.body.get("type")) not in OPEN_ACTIONS:
        require_member(table, attempt.device)
    kind = fields.choice("type", kinds_of_action(game))
    if kind in game.aids:
        # An aid's id isn't stored, because a repeated request must get the answer again.
        return moves.decide_aid(attempt, kind)._replace(by=_author(attempt))
    rights.require_right_to_send(attempt, kind)
    action_id = attempt.envelope.id
    if kind in game.forms:
        decision = moves.decide_move(attempt, kind)
    else:
        decision = read_form(TABLE_ACTIONS[kind], fields, game.context(table.state)).decide(attempt)
    decision = matches.with_match_end(table, decision)
    return decision._replace(by=_author(attempt), action_id=action_id)


@cache
def kinds_of_action(game: AnyGame) -> tuple[str, ...]:
    """Every `type` that a table of this game takes. No two may share a name."""
    kinds = (*map(tag_of, game.moves), *game.aids, *TABLE_ACTIONS)
    if shared := sorted({kind for kind in kinds if kinds.count(kind) > 1}):
        raise TypeError(f"{game.key} has an action whose name is taken: {', '.join(shared)}")
    return kinds


def was_accepted(attempt: Attempt) -> bool:
    sent_as = attempt.fields.body.get("id")
    return isinstance(sent_as, str) and sent_as in attempt.table.action_ids.accepted


def _author(attempt: Attempt) -> int:
    """The player whom the history names: the seat acted for, or else the device's first."""
    table, devices = attempt.table, attempt.table.devices
    claimed = [player for player in table.lineup if devices.holders.get(player) == attempt.device]
    for player in claimed:
        if table.lineup.index(player) == attempt.fields.body.get("seat"):
            return player
    if claimed:
        return claimed[0]
    if attempt.is_host:
        return HOST
    # The device's player is sitting out, or their seat was freed. Name them, and not the host.
    held = devices.freed | devices.holders
    return next((player for player, device in held.items() if device == attempt.device), HOST)
