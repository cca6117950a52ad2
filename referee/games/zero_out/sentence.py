"""A discard said as a whole sum, such as “nine minus four is five”."""

import re
from typing import NamedTuple

from referee.cards import CARDS
from referee.errors import Refusal
from referee.messages import _, quoted
from referee.reader import texts_of
from referee.reading.letters import WORD, in_plain_letters, squeezed
from referee.reading.lexicon import spoken
from referee.reading.numbers import read_number
from referee.reading.scanning import is_english

_EQUALS = re.compile(r"=|\b(?:is equal to|equals? to|equals?|makes?|is|are)\b", re.I)
_WORD_OR_MARK = re.compile(rf"{WORD}(?:['’]{WORD})?|\S")
_AROUND_A_TOTAL = ' \r\n()[].,!"“”„«»\N{ARABIC COMMA}'


class Sentence(NamedTuple):
    cards: list[str]  # still to be read
    total: int | None


def read_sentence(raw: object) -> Sentence:
    cards, totals = [], []
    for text in texts_of(raw):
        plain = text if text in CARDS else in_plain_letters(text)
        if text not in CARDS and (equals := _equals(plain)):
            start, end = equals
            cards.append(plain[:start])
            totals.append(_total(plain[start:end], plain[end:]))
        else:
            cards.append(text)
    if len(totals) > 1:
        raise Refusal("bad_card", _("That has more than one total. Give only the last."))
    return Sentence(cards, totals[0] if totals else None)


def _equals(text: str) -> tuple[int, int] | None:
    """Where the first “equals” begins and ends, in English or in the request's language."""
    english = _EQUALS.search(text)
    cards = text[: english.start()] if english else text
    own = _own_equals(cards)
    # The Spanish “da” is also the ace of diamonds, and stays so in an entry that is all English.
    if own and not is_english(cards):
        return own
    return english.span() if english else None


def _own_equals(text: str) -> tuple[int, int] | None:
    phrases = spoken().equals
    words = list(_WORD_OR_MARK.finditer(text)) if phrases.whole else []
    keys = [squeezed(word[0]) or word[0] for word in words]  # a minus is part of no phrase
    for at, word in enumerate(words):
        if length := phrases.length_at(keys, at):
            return word.start(), words[at + length - 1].end()
    return None


def _total(equals: str, text: str) -> int:
    text = text.strip(_AROUND_A_TOTAL)
    if not text:
        raise Refusal("bad_card", _("%(word)s needs the total after it.", word=quoted(equals)))
    total = read_number(text, spoken())
    if total is None:
        message = _("%(word)s isn't a total. Give one number, such as 5 or −5.", word=quoted(text))
        raise Refusal("bad_card", message)
    return total
