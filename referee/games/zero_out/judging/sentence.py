"""A discard said as a whole sum, such as “nine minus four is five”."""

import re
from typing import NamedTuple

from referee.cards import CARDS
from referee.errors import Refusal
from referee.i18n.letters import WORD, in_plain_letters, squeezed
from referee.i18n.messages import _, quoted
from referee.reader import texts_of
from referee.reader.lexicon import spoken
from referee.reader.numbers import read_number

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
    own = _own_equals(text[: english.start()] if english else text)
    return own or (english.span() if english else None)


def _own_equals(text: str) -> tuple[int, int] | None:
    """Where “equals” is in the request's language, with any filler: “ça fait en tout”."""
    lexicon = spoken()
    words = list(_WORD_OR_MARK.finditer(text)) if lexicon.equals.whole else []
    keys = [squeezed(word[0]) or word[0] for word in words]  # a minus is part of no phrase
    for start in range(len(words)):
        lead_in = range(start, lexicon.before_equals.end_of_run(keys, start))
        for at in lead_in:
            if lexicon.equals.length_at(keys, at):
                end = lexicon.after_equals.end_of_run(keys, at)
                return words[start].start(), words[end - 1].end()
    return None


def _total(equals: str, text: str) -> int:
    text = text.strip(_AROUND_A_TOTAL)
    if not text:
        raise Refusal("bad_card", _("%(word)s needs the total after it.", word=quoted(equals)))
    total = read_number(_without_afterword(text), spoken())
    if total is None:
        message = _("%(word)s isn't a total. Give one number, such as 5 or −5.", word=quoted(text))
        raise Refusal("bad_card", message)
    return total


def _without_afterword(total: str) -> str:
    """“cinco en total” is “cinco”."""
    found = _own_equals(total)
    return total[: found[0]].strip(_AROUND_A_TOTAL) if found and found[1] == len(total) else total
