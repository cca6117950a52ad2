"""Starting, opening and answering practices, wherever they are stored."""

import json
import time
from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Annotated, NamedTuple, Protocol

from referee.cards import Card, card_words
from referee.errors import Refusal, too_busy
from referee.games.zero_out import GAME
from referee.games.zero_out.moves import LARGEST_TOTAL
from referee.i18n.messages import _
from referee.practice.puzzles import RULES, Add, Answer, Puzzle
from referee.practice.state import NEW, Practice
from referee.schema.codec import converter
from referee.schema.fields import Fields, missing_field
from referee.schema.forms import Cards, Context, Whole, read_form
from referee.tables.identity import device_of, new_code

_TRIES = 20
_CONTEXT = Context(read_cards=lambda raw: GAME.read_cards(RULES, raw))


class Stored(NamedTuple):
    body: str
    revision: int  # 0 when it is added, and one more each time that it is replaced


class Shelf(Protocol):
    """Where practices are stored. A key is the hash of a token."""

    def add(self, code: str, body: str, key: str) -> bool:
        """False if the code is taken."""

    def read(self, code: str) -> Stored | None: ...

    def replace(self, code: str, body: str, revision: int) -> bool:
        """False, storing nothing, unless the practice is still at `revision`."""

    def has_key(self, code: str, key: str) -> bool: ...


def to_body(practice: Practice) -> str:
    return json.dumps(converter.unstructure(practice), separators=(",", ":"))


def from_body(body: str) -> Practice:
    return converter.structure(json.loads(body), Practice)


@dataclass(frozen=True)
class AnswerForm:
    number: Annotated[int, Whole(1, about="The puzzle's. The same number again counts once.")]
    total: Annotated[int | None, Whole(-LARGEST_TOTAL, LARGEST_TOTAL, about="For `add`.")] = None
    cards: Annotated[
        tuple[Card, ...] | None,
        Cards(may_be_empty=True, about="For `make`. `[]` says that no cards make the target."),
    ] = None


def no_such_practice() -> Refusal:
    return Refusal("not_found", _("That practice has been deleted, or its link is wrong."))


class Practices:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def start(self, token: str) -> str:
        """Store a new practice that this token opens, and return its code."""
        for _try in range(_TRIES):
            if self._shelf.add(code := new_code(), to_body(NEW), device_of(token)):
                return code
        raise too_busy()

    def open(self, code: str, token: str) -> Practice:
        """The practice, if this token is its own."""
        practice = self.read(code)
        if not self._shelf.has_key(code, device_of(token)):
            raise Refusal("unauthorized", _("A practice opens only with its own link or token."))
        return practice

    def read(self, code: str) -> Practice:
        return from_body(self._stored(code).body)

    def answer(self, code: str, fields: Fields) -> tuple[Answer, Practice]:
        """The answer that counts for that puzzle, which is the first, and the practice after it.

        The caller has checked that the sender may answer.
        """
        form = read_form(AnswerForm, fields, _CONTEXT)
        for _try in range(_TRIES):
            stored = self._stored(code)
            practice = from_body(stored.body)
            if first := practice.answer_to(form.number):
                return first, practice
            if form.number != practice.number:
                message = _("The puzzle to answer is number %(number)s.", number=practice.number)
                raise Refusal("stale", message)
            answer = _read_answer(practice.puzzle, form)
            practice = practice.after(answer, Random())
            if self._shelf.replace(code, to_body(practice), stored.revision):
                return answer, practice
        raise too_busy()

    def _stored(self, code: str) -> Stored:
        if (stored := self._shelf.read(code)) is None:
            raise no_such_practice()
        return stored


def _read_answer(puzzle: Puzzle, form: AnswerForm) -> Answer:
    if isinstance(puzzle, Add):
        if form.total is None:
            raise missing_field("total")
        return Answer(puzzle, total=form.total, at=time.time())
    if form.cards is None:
        raise missing_field("cards")
    for card in Counter(form.cards) - Counter(puzzle.hand):
        message = _("The hand has no %(card)s left to use.", card=card_words.named(card))
        raise Refusal("bad_card", message)
    return Answer(puzzle, cards=form.cards, at=time.time())
