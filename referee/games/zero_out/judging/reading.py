"""Checking that the fields of a move agree with each other and with the house rules."""

from dataclasses import replace

from referee.errors import Refusal, bad_request
from referee.games.zero_out.judging.sentence import read_sentence
from referee.games.zero_out.moves import (
    Action,
    CatchUp,
    Deal,
    DealForm,
    Discard,
    Draw,
    End,
    Holding,
    Lap,
    Set,
    StopCounting,
    TimeUp,
)
from referee.games.zero_out.settings import NO_SUMS_ONLY, Rules
from referee.games.zero_out.state import State
from referee.i18n.messages import _, sentences, signed
from referee.schema.fields import Fields, missing_field, within


def with_total_apart(discard: Fields) -> Fields:
    """Move a total typed at the end of a discard's `cards` into its field `said`."""
    if "cards" not in discard:
        return discard
    cards, total = read_sentence(discard.raw("cards"))
    if total is None:
        return discard
    if "said" in discard and discard.whole("said") != total:
        raise _two_totals(total, discard.whole("said"))
    return Fields(discard.body | {"cards": cards, "said": total})


def action_from(
    state: State,
    form: DealForm | Discard | Draw | End | TimeUp | StopCounting | Lap | CatchUp | Set,
) -> Action:
    rules, players = state.rules, state.seats
    if isinstance(form, Discard | Draw) and form.drawn and not form.forgot:
        raise bad_request(
            _("Drawn cards are given, but no forgotten draws. Say how many there were.")
        )
    match form:
        case DealForm() if rules.face_up:
            return _face_up_deal(rules.hand_size, players, form)
        case DealForm():
            return _regular_deal(form)
        case End():
            return End(tuple(sorted(set(form.winners))))
        case StopCounting() if rules.face_up:
            raise bad_request(NO_SUMS_ONLY)
        case Discard():
            return _with_one_total(_subtraction(rules, form) if form.minus else form)
        case Set():
            return _set(rules, form)
    return form


def _regular_deal(form: DealForm) -> Deal:
    if form.hands is not None:
        raise bad_request(_("Hands are entered only in the face-up version."))
    if form.top is None:
        raise missing_field("top")
    return Deal(form.top)


def _face_up_deal(size: int, players: int, form: DealForm) -> Deal:
    wanted = _(
        "The deal needs %(size)s cards for each of %(players)s players, and the top card.",
        size=size,
        players=players,
    )
    if form.cards is not None:
        in_hands = size * players
        if len(form.cards) != in_hands + 1:
            count = _(
                "That is %(wanted)s, not %(given)s.", wanted=in_hands + 1, given=len(form.cards)
            )
            raise bad_request(sentences(wanted, count))
        hands = tuple(form.cards[first : first + size] for first in range(0, in_hands, size))
        return Deal(form.cards[-1], hands)
    if form.top is None:
        raise missing_field("top")
    if form.hands is None:
        raise missing_field("hands")
    if len(form.hands) != players:
        raise bad_request(wanted)
    for number, hand in enumerate(form.hands, 1):
        if len(hand) != size:
            count = _("Hand %(number)s has %(given)s.", number=number, given=len(hand))
            raise bad_request(sentences(wanted, count))
    return Deal(form.top, form.hands)


def _subtraction(rules: Rules, discard: Discard) -> Discard:
    if not rules.subtract:
        raise bad_request(_("This table's rules don't allow subtracting a card."))
    if not all(0 < position < len(discard.cards) for position in discard.minus):
        raise bad_request(_("Only a card after the first can be subtracted."))
    return replace(discard, minus=tuple(sorted(set(discard.minus))))


def _with_one_total(discard: Discard) -> Discard:
    """Drop `said` if it repeats the last running total, and refuse it if it differs."""
    if discard.said is None or not discard.has_every_total:
        return discard
    if discard.said != discard.totals[-1]:
        raise _two_totals(discard.said, discard.totals[-1])
    return replace(discard, said=None)


def _two_totals(first: int, second: int) -> Refusal:
    message = _(
        "Two totals are given, %(first)s and %(second)s. Leave one out.",
        first=signed(first),
        second=signed(second),
    )
    return bad_request(message)


def _set(rules: Rules, real: Set) -> Set:
    if real == Set():
        raise bad_request(
            _("Nothing was changed. Set a hand, the top card, the draw pile or the turn.")
        )
    if real.seat is None and (real.count, real.hand) != (None, None):
        raise missing_field("seat")
    within("draw_pile", real.draw_pile or 0, 0, rules.deck_size - 1)
    holdings = tuple(_counted(rules, holding) for holding in real.all_holdings)
    if len({holding.seat for holding in holdings}) < len(holdings):
        raise bad_request(_("A hand can be set only once in one entry."))
    if len(holdings) == 1:
        (only,) = holdings
        return replace(real, seat=only.seat, count=only.count, hand=only.hand, holdings=())
    return replace(real, seat=None, count=None, hand=None, holdings=holdings)


def _counted(rules: Rules, holding: Holding) -> Holding:
    if holding.hand is not None:
        return replace(holding, count=len(holding.hand))
    if holding.count is None:
        raise missing_field("hand" if rules.face_up else "count")
    within("count", holding.count, 0, rules.deck_size - 1)
    return holding
