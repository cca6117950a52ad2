"""The game's moves in words."""

from collections.abc import Iterable

from referee.cards import Rank, card_words
from referee.games.cards_were_dealt.characters import CHARACTERS, HAND
from referee.games.cards_were_dealt.moves import (
    DRAFT,
    POWERS,
    Become,
    Done,
    Facts,
    Pass,
    Pick,
    RealPile,
    Remove,
    Scores,
    Set,
    Steal,
    Turn,
    Use,
)
from referee.games.cards_were_dealt.settings import Rules
from referee.games.rulings import Names, Told
from referee.i18n.messages import Words, _, all_of, itemised, ngettext, pgettext

EMPTY = pgettext("pile", "empty")
PHASE_NAMES = {DRAFT: pgettext("stage", "draft"), POWERS: pgettext("stage", "powers")}
FOUL_NAMES = {
    "too_many_picks": _("too many picks"),
    "not_allowed": _("keeping a card beyond the limit"),
    "could_keep": _("discarding a card within the limit"),
    "wrong_count": _("too few picks"),
    "wrong_pile": _("a pile out of reach"),
    "king_protected": _("a King Pin's shield"),
    "out_of_range": _("a card out of range"),
}


def tell(facts: Facts, names: Names, *, openly: bool) -> Told:
    action = facts.action
    if isinstance(action, Scores):
        return Told(_totals(action, names), _("the totals"))
    if isinstance(action, Set):
        return _mended(facts.sorted_again or action.all_piles, action.turn, names, openly=openly)
    name = names[action.seat]
    told: Words
    match action:
        case Become():
            told = _(
                "%(name)s is %(character)s this round!",
                name=name,
                character=CHARACTERS[action.card].name,
            )
            return Told(told, _("%(name)s's character", name=name))
        case Pick():
            told = _picked(action, facts, name, openly=openly)
            return Told(told, _("%(name)s's pick", name=name))
        case Done():
            told = _("%(name)s has finished picking.", name=name)
            return Told(told, _("%(name)s's finish", name=name))
        case Pass():
            return Told(_("%(name)s passed.", name=name), _("%(name)s's pass", name=name))
        case Turn():
            return _mended((), action.seat, names, openly=openly)
        case Steal():
            told = _stole(action, names, openly=openly, returned=facts.returned)
            return Told(told, _("%(name)s's steal", name=name))
        case Remove():
            card = card_words.one(action.card) if openly else _("a card")
            pile = _source(action, names)
            told = _("%(name)s removed %(card)s from %(pile)s.", name=name, card=card, pile=pile)
            return Told(told, _("%(name)s's removal", name=name))


def tell_miss(facts: Facts, names: Names) -> Told:
    use = facts.action
    assert isinstance(use, Use)
    name = names[use.seat]
    told = _("%(name)s named a card that isn't in %(pile)s.", name=name, pile=_source(use, names))
    return Told(told, _("%(name)s's miss", name=name))


def suggest(use: Use, names: Names) -> Words:
    card, pile = card_words.one(use.card), _source(use, names)
    if isinstance(use, Steal):
        return _("Take %(card)s from %(pile)s", card=card, pile=pile)
    return _("Remove %(card)s from %(pile)s", card=card, pile=pile)


def pile_of(name: str, pile: str) -> Words:
    if pile == HAND:
        return _("%(name)s's hand", name=name)
    return _("%(name)s's discards", name=name)


def card_and_worth(rules: Rules, card: Rank) -> Words:
    """The 7; the queen (worth 12)."""
    worth = rules.worth(card)
    if card == str(worth):
        return pgettext("card", "the %(number)s", number=card)
    return _("the %(card)s (worth %(worth)s)", card=card_words.named(card), worth=worth)


def _picked(pick: Pick, facts: Facts, name: str, *, openly: bool) -> Words:
    if not openly:
        return ngettext(
            "%(name)s picked a card.",
            "%(name)s picked %(count)s cards.",
            len(facts.kept),
            name=name,
        )
    sorted_cards = list(zip(pick.cards, facts.kept, strict=True))
    kept = all_of(card_words.one(card) for card, is_kept in sorted_cards if is_kept)
    discarded = all_of(card_words.one(card) for card, is_kept in sorted_cards if not is_kept)
    if all(facts.kept):
        return _("%(name)s kept %(cards)s.", name=name, cards=kept)
    if not any(facts.kept):
        return _("%(name)s discarded %(cards)s.", name=name, cards=discarded)
    return _(
        "%(name)s kept %(kept)s, and discarded %(others)s.", name=name, kept=kept, others=discarded
    )


def _totals(totals: Scores, names: Names) -> Words:
    scores = [
        pgettext("score", "%(name)s %(score)s", name=name, score=score)
        for name, score in zip(names, totals.scores, strict=True)
    ]
    return _("Everyone added up their own hand: %(scores)s.", scores=all_of(scores))


def _mended(piles: Iterable[RealPile], turn: int | None, names: Names, *, openly: bool) -> Told:
    changes = [_real_pile(real, names[real.seat], openly=openly) for real in piles]
    if turn is not None:
        changes.append(_("it is %(name)s's turn", name=names[turn]))
    told = _("The referee now matches the real table: %(changes)s.", changes=itemised(changes))
    return Told(told, _("the mend"))


def _real_pile(real: RealPile, name: str, *, openly: bool) -> Words:
    pile = pile_of(name, real.pile)
    cards = all_of(map(card_words.named, real.cards)) if real.cards else EMPTY
    return _("%(pile)s (%(cards)s)", pile=pile, cards=cards) if openly else pile


def _stole(steal: Steal, names: Names, *, openly: bool, returned: bool) -> Words:
    name, card, pile = names[steal.seat], card_words.one(steal.card), _source(steal, names)
    if not openly:
        return _("%(name)s pulled a card from %(pile)s.", name=name, pile=pile)
    if returned:
        return _(
            "%(name)s pulled %(card)s from %(pile)s, and it went back.",
            name=name,
            card=card,
            pile=pile,
        )
    return _("%(name)s took %(card)s from %(pile)s.", name=name, card=card, pile=pile)


def _source(use: Use, names: Names) -> Words:
    return pile_of(names[use.source], use.pile)
