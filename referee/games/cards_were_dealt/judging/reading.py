"""Checking that the fields of a move agree with each other and with the table."""

from referee.errors import bad_request
from referee.games.cards_were_dealt.moves import Action, Scores, Set, Turn
from referee.games.cards_were_dealt.state import State
from referee.i18n.messages import _
from referee.schema.fields import missing_field


def action_from(state: State, form: Action) -> Action:
    if isinstance(form, Set):
        return _set(state, form)
    if isinstance(form, Scores) and len(form.scores) != state.seats:
        message = _(
            "Give one score for each of the %(players)s players, not %(given)s.",
            players=state.seats,
            given=len(form.scores),
        )
        raise bad_request(message)
    return form


def _set(state: State, real: Set) -> Set | Turn:
    """A `set` in its simplest form. It has a `seat` if all its piles are one seat's."""
    _require_whole_pile(real)
    piles = real.all_piles
    seats = {pile.seat for pile in piles}
    if len({(pile.seat, pile.pile) for pile in piles}) < len(piles):
        raise bad_request(_("A pile can be set only once in one entry."))
    if len(seats) > 1 and state.veiled:
        raise bad_request(_("The piles are secret, so set one player's at a time."))
    if len(piles) > 1:
        return Set(seats.pop() if len(seats) == 1 else None, piles=piles, turn=real.turn)
    if piles:
        (only,) = piles
        return Set(only.seat, only.pile, only.cards, turn=real.turn)
    if real.turn is None:
        raise bad_request(_("Nothing was changed. Set a pile, or the turn."))
    return Turn(real.turn)


def _require_whole_pile(real: Set) -> None:
    fields = {"seat": real.seat, "pile": real.pile, "cards": real.cards}
    missing = [name for name, value in fields.items() if value is None]
    if 0 < len(missing) < len(fields):
        raise missing_field(missing[0])
