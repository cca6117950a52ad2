"""The one reader of cards, as people type or dictate them.

Text becomes tokens, tokens become `Mention`s, and each game says what a mention means.
Whatever could be read in two ways is refused, naming the word.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from referee import bounds
from referee.cards import CARDS, COLOURS, JOKER, NUMBER_RANKS, Card, Rank, rank_of
from referee.errors import Refusal
from referee.wording import listed, quoted, signed

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen"
_NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split(), 1)}
_RANK_WORDS = {"ace": "A", "jack": "J", "queen": "Q", "king": "K", "joker": JOKER} | _NUMBERS
_RANK_LETTERS = {"a": "A", "t": "10", "j": "J", "q": "Q", "k": "K"}
_BLACK = "b black s spade spades c club clubs ♠ ♤ ♣ ♧"
_RED = "r red h heart hearts d diamond diamonds ♥ ♡ ❤ ♦ ♢"
_COLOUR_WORDS = dict.fromkeys(_BLACK.split(), "b") | dict.fromkeys(_RED.split(), "r")
_SIGNS = {"+": "+", "plus": "+", "positive": "+", "-": "-", "minus": "-", "negative": "-"}
_CHARACTERS = {
    r"queen[\s-]*boss": "queen",
    r"king[\s-]*pin": "king",
    r"jack[\s-]*of[\s-]*all[\s-]*trades": "jack",
    r"joker?[\s-]*of[\s-]*society": "joker",
}
_SEPARATOR = re.compile(r"[,;/|&\n\r]|\.(?!\d)|\b(?:and|then)\b")
_PIECE = re.compile(r"[0-9]*\.?[0-9]+|[^\W\d_]+|\S")
_LETTER_PAIRS = re.compile(r"[shdcbr]?(?:[atjqk][shdcbr])*[atjqk]?")
_IGNORED = frozenset(["the", "an", *"()[]\"'“”‘’"])


@dataclass
class Mention:
    """One card as it was said: a rank or a number, perhaps with a colour, perhaps with a sign."""

    word: str
    face: str
    colour: str | None = None
    sign: str | None = None


@dataclass(frozen=True)
class _Token:
    kind: Literal["face", "colour", "sign", "of"]
    meaning: str
    word: str
    glued: bool  # no space between this and the token before


def read_ranks(raw: object) -> tuple[Rank, ...]:
    """Cards of which only the rank matters."""
    ranks = []
    for mention in _mentions(raw, colours=False):
        if mention.sign == "-":
            raise _bad(f"-{mention.word}", "has a minus, and no card in this game has one")
        if mention.face.isdigit() and mention.face not in NUMBER_RANKS:
            raise _bad(mention.word, "isn't a card. Use 2 to 10, A, J, Q, K or Joker")
        ranks.append(mention.face)
    return tuple(ranks)


def read_cards(raw: object, worth: Mapping[Card, int], deck: Sequence[Rank]) -> tuple[Card, ...]:
    """Cards with colours. A bare number is the card that has that signed `worth`."""
    return tuple(_card(mention, worth, deck) for mention in _mentions(raw, colours=True))


def _card(mention: Mention, worth: Mapping[Card, int], deck: Sequence[Rank]) -> Card:
    word, face, colour, sign = mention.word, mention.face, mention.colour, mention.sign
    if face == JOKER:
        raise _bad(word, "isn't used in this game")
    plus, minus = ("b", "r") if worth["Ab"] > 0 else ("r", "b")
    by_sign = minus if sign == "-" else plus
    if sign and colour and colour != by_sign:
        meaning = "negative" if colour == minus else "positive"
        raise _bad(sign + word, f"can't be {COLOURS[colour]}: {COLOURS[colour]} is {meaning}")
    if face.isdigit() and not (colour and face in NUMBER_RANKS):
        face = _rank_worth(word, int(face), worth, deck)
    elif not (colour or sign):
        raise _bad(word, "needs a colour: is it black or red?")
    return face + (colour or by_sign)


def _rank_worth(word: str, value: int, worth: Mapping[Card, int], deck: Sequence[Rank]) -> Rank:
    ranks = [rank_of(card) for card in CARDS if worth[card] == value and value > 0]
    ranks = [rank for rank in ranks if rank in deck] or ranks
    if str(value) in ranks:
        return str(value)
    ranks = [rank for rank in ranks if rank in NUMBER_RANKS] or ranks
    if not ranks:
        raise _bad(word, f"isn't a card: none is worth {signed(value)}")
    if len(ranks) > 1:
        raise _bad(word, f"could be {listed(ranks, 'or')}. Name the card")
    return ranks[0]


def _mentions(raw: object, *, colours: bool) -> list[Mention]:
    items = raw if isinstance(raw, list) else [raw]
    for item in items:
        if type(item) not in (str, int):
            raise Refusal("bad_request", "Cards must be text, or a list of text.")
    text = ",".join(map(str, items))
    if len(text) > bounds.CARD_TEXT_LENGTH:
        raise Refusal("too_large", "That is more text than any hand of cards needs.")
    groups = _SEPARATOR.split(_plain(text))
    mentions = [mention for group in groups for mention in _read_group(group, colours)]
    if len(mentions) > bounds.CARDS_IN_ACTION:
        raise Refusal("too_large", f"An entry can hold {bounds.CARDS_IN_ACTION} cards at most.")
    return mentions


def _plain(text: str) -> str:
    text = "".join(map(_plain_letter, unicodedata.normalize("NFKC", text))).casefold()
    for name, rank in _CHARACTERS.items():
        text = re.sub(name, rank, text)
    return text


def _plain_letter(letter: str) -> str:
    name = unicodedata.name(letter, "")
    if unicodedata.category(letter) == "Pd" or letter in "−➖˗⁃":
        return "-"
    if unicodedata.category(letter) == "Cf" or name.startswith("VARIATION SELECTOR"):
        return ""
    if name.startswith("PLAYING CARD "):
        return f",{name.removeprefix('PLAYING CARD ')},"
    return letter


def _tokens(text: str) -> Iterator[_Token]:
    end = -1
    for piece in _PIECE.finditer(text):
        word, glued, end = piece[0], piece.start() == end, piece.end()
        if word in _IGNORED:
            end = end if glued else -1
        elif token := _token(word, glued):
            yield token
        elif _LETTER_PAIRS.fullmatch(word):
            letters = (_token(letter, glued or at > 0) for at, letter in enumerate(word))
            yield from filter(None, letters)
        else:
            raise _bad(word, "isn't a card that I know")


def _token(word: str, glued: bool) -> _Token | None:
    if re.fullmatch(r"[0-9]{1,3}", word):
        return _Token("face", str(int(word)), word, glued)
    if face := _RANK_WORDS.get(word) or _RANK_LETTERS.get(word):
        return _Token("face", face, word.upper() if len(word) == 1 else word, glued)
    if word in _COLOUR_WORDS:
        return _Token("colour", _COLOUR_WORDS[word], word, glued)
    if word in _SIGNS:
        return _Token("sign", _SIGNS[word], word, glued)
    return _Token("of", "", word, glued) if word == "of" else None


@dataclass
class _Mark:
    """A colour or a suit that has yet to find its card."""

    token: _Token
    backward: bool  # it follows "of"
    glued_to_next: bool


def _read_group(text: str, colours: bool) -> list[Mention]:
    tokens = _without_articles(_without_hyphens(list(_tokens(text))))
    row: list[Mention | _Mark] = []
    sign: _Token | None = None
    for at, token in enumerate(tokens):
        before = tokens[at - 1] if at else None
        after = tokens[at + 1] if at + 1 < len(tokens) else None
        if token.kind == "sign" and after and not sign and _joins(before, token, after):
            continue
        if sign and token.kind != "face":
            raise _bad(sign.word, f"is unclear before {quoted(token.word)}")
        if token.kind == "sign":
            sign = token
        elif token.kind == "face":
            row.append(Mention(token.word, token.meaning, sign=sign.meaning if sign else None))
            sign = None
        elif token.kind == "colour":
            backward = before is not None and before.kind == "of"
            row.append(_Mark(token, backward, after is not None and after.glued))
        elif not (after and after.kind == "colour"):
            raise _bad(token.word, "needs a suit after it")
    if sign:
        raise _bad(sign.word, "needs a card after it")
    mentions = [item for item in row if isinstance(item, Mention)]
    if colours or not mentions:
        _attach_colours(row)
    return mentions


def _joins(before: _Token | None, plus: _Token, after: _Token) -> bool:
    """In “9s + 4h” the plus joins two cards; in “9s +4” it is the sign of the second."""
    if plus.word not in ("+", "plus") or before is None:
        return False
    return plus.glued or not after.glued or after.kind != "face"


def _without_hyphens(tokens: list[_Token]) -> list[_Token]:
    """Drop the dashes that only tie words together, as in “black-nine” and “queen-of-spades”."""

    def ties(at: int) -> bool:
        if not (0 < at < len(tokens) - 1 and tokens[at].word == "-" and tokens[at].glued):
            return False
        before, after = tokens[at - 1], tokens[at + 1]
        if before.kind == "sign" or not after.glued:
            return False
        return after.kind in ("colour", "of") or (
            before.word in COLOURS.values() and not before.glued
        )

    return [token for at, token in enumerate(tokens) if not ties(at)]


def _without_articles(tokens: list[_Token]) -> list[_Token]:
    """Drop the “a” of “a black nine” and “a queen”, and keep the ace of “A 7” and “A black”."""
    spelled_out = all(t.word in _RANK_WORDS or t.word == "A" for t in tokens if t.kind == "face")

    def is_article(at: int) -> bool:
        after = tokens[at + 1 : at + 3]
        if tokens[at].word != "A" or tokens[at].glued or not after or after[0].glued:
            return False
        if at and tokens[at - 1].kind != "face" and tokens[at - 1].word != "plus":
            return False
        if after[0].word in (*COLOURS.values(), "negative", "positive"):
            colours_follow = tokens[-1].word in COLOURS.values()
            return after[-1].kind == "face" and not colours_follow
        if spelled_out and after[0].word == "joker":
            raise _bad("a joker", "could be one card or two. Say “joker”, or “ace, joker”")
        return spelled_out and after[0].word in _RANK_WORDS

    return [token for at, token in enumerate(tokens) if not is_article(at)]


def _attach_colours(row: list[Mention | _Mark]) -> None:
    """Give each colour to the one neighbour that lacks one, until none is left over."""

    def neighbours(at: int, mark: _Mark) -> list[Mention]:
        tied_back = mark.backward or (mark.token.glued and not mark.glued_to_next)
        tied_on = mark.glued_to_next and not (mark.token.glued or mark.backward)
        sides = [at - 1] if tied_back else [at + 1] if tied_on else [at - 1, at + 1]
        items = (row[side] for side in sides if 0 <= side < len(row))
        return [item for item in items if isinstance(item, Mention)]

    def takers(near: list[Mention]) -> list[Mention]:
        bare = [mention for mention in near if not mention.colour]
        return [mention for mention in bare if not mention.sign] or bare

    waiting = [(m.token, neighbours(at, m)) for at, m in enumerate(row) if isinstance(m, _Mark)]
    while waiting:
        waiting.sort(key=lambda pair: (len(takers(pair[1])) > 1, len(pair[1])))
        token, near = waiting.pop(0)
        free = takers(near)
        if not near:
            raise _bad(token.word, "needs a number or a face beside it")
        if len(free) > 1:
            raise _bad(token.word, "could belong to either card. Put a comma between the cards")
        if free:
            free[0].colour = token.meaning
        elif all(mention.colour != token.meaning for mention in near):
            raise _bad(token.word, f"doesn't match the other colour given for {near[0].word}")


def _bad(word: str, problem: str) -> Refusal:
    stop = "" if problem.endswith("?") else "."
    return Refusal("bad_card", f"{quoted(word)} {problem}{stop}")
