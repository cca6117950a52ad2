"""What the audit found, as the view's `warnings`."""

from collections.abc import Iterator, Sequence

from referee.cards import Rank, card_words
from referee.games.cards_were_dealt.characters import PILES
from referee.games.cards_were_dealt.outcome import ExtraCopies, UnforcedDiscard
from referee.games.cards_were_dealt.show.shapes import AuditWarning, Copies
from referee.games.cards_were_dealt.state import State
from referee.games.cards_were_dealt.telling import pile_of
from referee.games.rulings import Names
from referee.i18n.messages import Words, _, all_of, in_words, ngettext, one_of, sentences

CHARACTER = "character"  # where a card can be, besides a pile


def warnings(state: State, names: Names) -> Iterator[AuditWarning]:
    outcome = state.outcome
    for extra in outcome.extra_copies:
        holders, short = list(_holders(state, extra.card)), list(extra.short)
        where = all_of(_where(holder, names[holder["seat"]]) for holder in holders)
        look = _("Look at %(places)s.", places=where)
        yield {
            "code": "too_many_copies",
            "card": extra.card,
            "holders": holders,
            "short": short,
            "summary": _extra_copies(extra),
            "message": sentences(_extra_copies(extra), _missing(short), look),
        }
    if miscount := outcome.miscount:
        message = ngettext(
            "The piles hold %(count)s card, and there should be %(expected)s.",
            "The piles hold %(count)s cards, and there should be %(expected)s.",
            miscount.held,
            expected=miscount.expected,
        )
        yield {"code": "wrong_count", "message": message}
    for discard in outcome.unforced:
        yield {
            "code": "unforced_discard",
            "seat": discard.seat,
            "pick": discard.pick,
            "packet": list(discard.packet),
            "keepable": list(discard.keepable),
            "message": _unforced(discard, names[discard.seat]),
        }


def _holders(state: State, card: Rank) -> Iterator[Copies]:
    for seat, player in enumerate(state.players):
        if player.became == card:
            yield {"seat": seat, "place": CHARACTER, "count": 1}
        for pile in PILES:
            if count := player.pile(pile).count(card):
                yield {"seat": seat, "place": pile, "count": count}


def _missing(short: Sequence[Rank]) -> Words | None:
    if not short:
        return None
    return _("The piles are short of %(cards)s.", cards=one_of(map(card_words.one, short)))


def _where(holder: Copies, name: str) -> Words:
    if holder["place"] == CHARACTER:
        return _("%(name)s's character", name=name)
    pile = pile_of(name, holder["place"])
    if holder["count"] == 1:
        return pile
    return _("%(pile)s (%(count)s)", pile=pile, count=in_words(holder["count"]))


def _extra_copies(extra: ExtraCopies) -> Words:
    seen, cards = in_words(extra.seen), card_words.several(extra.card)
    if not extra.copies:
        return ngettext(
            "The table shows %(seen)s %(card)s, and the deck has none.",
            "The table shows %(seen)s %(cards)s, and the deck has none.",
            extra.seen,
            seen=seen,
            card=card_words.named(extra.card),
            cards=cards,
        )
    return _(
        "The table shows %(seen)s %(cards)s, and the deck has only %(copies)s.",
        seen=seen,
        cards=cards,
        copies=in_words(extra.copies),
    )


def _unforced(discard: UnforcedDiscard, name: str) -> Words:
    return _(
        "At pick %(pick)s, %(name)s discarded %(card)s but could have kept %(keepable)s.",
        pick=discard.pick,
        name=name,
        card=card_words.one(discard.card),
        keepable=card_words.one(discard.keepable[0]),
    )
