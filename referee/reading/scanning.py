"""From text to tokens."""

import re
from collections.abc import Iterator, Sequence

from referee.messages import _, quoted
from referee.reading.english import REWRITES, TRAPS, VOCABULARY
from referee.reading.letters import in_plain_letters
from referee.reading.tokens import (
    AND,
    CLOSE,
    FACE,
    OPEN,
    SIGN,
    STOP,
    A,
    Token,
    bad,
    either_card,
    kinds_of,
)

_SUIT_LETTER, _SHORT_FACE = "[shdcbr]", "(?:[0-9]+|[atjqk])"
# Cards run together: “9s4h”, “s9h4”.
_SHORTHAND = re.compile(f"(?:{_SHORT_FACE}{_SUIT_LETTER})+|(?:{_SUIT_LETTER}{_SHORT_FACE})+", re.I)
# A chunk is something written without spaces, or else one mark of punctuation.
_CHUNK = re.compile(
    r"""
    (?: [^\W_] | [♠-♧❤]        # letters, digits and suits,
      | (?<![^\W\d])\.(?=\d)   # a decimal point, so that “4.5” isn't taken for two cards,
      | (?<=\w)['’](?=\w)      # and an apostrophe inside a word
    )+
    | \S
    """,
    re.VERBOSE,
)
_TRAILING_SIGN = re.compile(r"(?<=\w)[-+](?![-+\w])")  # “4-”
_PIECE = re.compile(r"[0-9]+|[^\W\d_]+|.")  # of a chunk: a number, a word or a symbol


def scan(text: str) -> list[Token]:
    return _signs_first(list(_tokens(_plain(text))))


def _plain(text: str) -> str:
    text = in_plain_letters(text)
    for pattern, replacement in REWRITES.items():
        text = re.sub(pattern, replacement, text, flags=re.I)
    for pattern, problem in TRAPS.items():
        if trap := re.search(pattern, text, flags=re.I):
            raise bad(problem(quoted(trap[0])))
    return text


def _tokens(text: str) -> Iterator[Token]:
    chunks = [c for c in _CHUNK.finditer(text) if c[0] not in "()[]\"'“”‘’"]
    for at, chunk in enumerate(chunks):
        word = chunk[0]
        # The plus of “9s + 4h” joins two cards. That of “9 +4” is the sign of the second.
        with_neighbours = text[chunk.start() - 1 : chunk.end() + 1]
        is_sign = re.fullmatch(r"\W\+\w", with_neighbours)
        is_between = 0 < at < len(chunks) - 1
        if word.casefold() in ("+", "plus") and is_between and not is_sign:
            yield Token(STOP, word)
        elif _TRAILING_SIGN.match(text, chunk.start()):
            yield Token(SIGN, word, word, trails=True)
        elif word.casefold() not in ("the", "an"):
            yield from _split(word)


def _signs_first(tokens: Sequence[Token]) -> list[Token]:
    """Put the sign of “9 4-” before its number. That of “9- 4” stays, for the next number."""
    ordered = list(tokens)
    for at in range(len(tokens) - 1, 0, -1):
        next_can_take_it = kinds_of(ordered[at + 1 : at + 2]) not in ("", STOP, AND, SIGN)
        if tokens[at].trails and tokens[at - 1].kind in (FACE, A) and not next_can_take_it:
            ordered[at - 1 : at + 1] = tokens[at]._replace(trails=False), tokens[at - 1]
    # Whoever writes “4- 9 3-” may well mean every sign for the number before it.
    stayed = [token for token in ordered if token.trails]
    if stayed and ordered != tokens:
        raise either_card(stayed[0])
    return ordered


def _split(chunk: str) -> Iterator[Token]:
    """The tokens of something written without spaces: “nine”, “9♠”, “red4”, “QhKs”."""
    shorthand = _SHORTHAND.fullmatch(chunk)
    tokens = []
    for word in re.findall("[0-9]+|.", chunk) if shorthand else _PIECE.findall(chunk):
        if re.fullmatch("[0-9]{1,3}", word):
            tokens.append(Token(FACE, word, str(int(word))))
        elif known := VOCABULARY.get(word.casefold()):
            tokens.append(Token(known[0], word, known[1]))
        else:
            raise bad(_("%(word)s isn't a card that I know.", word=quoted(chunk)))
    is_signed_face = re.fullmatch("s[fa]", kinds_of(tokens))
    is_faces_with_colours = re.fullmatch("(?:[fa]c)+|(?:c[fa])+", kinds_of(tokens))
    if len(tokens) == 1 or is_signed_face:
        yield from tokens
    elif is_faces_with_colours:
        for at in range(0, len(tokens), 2):
            yield from (Token(OPEN, chunk), *tokens[at : at + 2], Token(CLOSE, chunk))
    else:
        raise bad(
            _("%(word)s is unclear. Put a space or a comma between the cards.", word=quoted(chunk))
        )
