"""The JSON API's routes for practice. docs/api.md introduces them."""

from typing import Annotated, Literal, TypedDict

from flask import Blueprint

from referee.cards import Card
from referee.practice.findings import FindingShape
from referee.practice.keeper import AnswerForm, no_such_practice
from referee.practice.puzzles import Add, Answer
from referee.practice.state import Practice
from referee.schema.fields import Fields
from referee.tables.identity import new_token, read_code
from referee.web.api.operation import Created, Operation
from referee.web.http.access import bearer, body, instance
from referee.web.http.links import public_root
from referee.web.http.rates import ANSWERS, NEW_PRACTICES, rates

routes = Blueprint("practice_api", __name__)


class NewPractice(TypedDict):
    code: str
    token: str
    url: Annotated[str, "Opens it in a browser. It holds the token."]


class AddPuzzle(TypedDict):
    number: int
    kind: Literal["add"]
    cards: list[Card]


class MakePuzzle(TypedDict):
    number: int
    kind: Literal["make"]
    hand: list[Card]
    target: int


class PracticeView(TypedDict):
    puzzle: AddPuzzle | MakePuzzle
    findings: list[FindingShape]


class Marked(TypedDict):
    right: bool
    star: Annotated[bool, "The target was made with as many cards as can be used."]
    puzzle: AddPuzzle | MakePuzzle


@routes.post("/api/practice")
@Operation("createPractice", "Start a practice")
def create_practice() -> Created[NewPractice]:
    code = start_practice(token := new_token())
    return {"code": code, "token": token, "url": practice_url(code, token)}, 201


@routes.get("/api/practice/<code>")
@Operation("getPractice", "The puzzle to answer, and the findings so far", needs_token=True)
def view(code: str) -> PracticeView:
    _code, practice = opened(code, bearer() or "")
    findings = [finding.as_json() for finding in practice.findings()]
    return {"puzzle": puzzle_of(practice), "findings": findings}


@routes.post("/api/practice/<code>/answers")
@Operation("answerPuzzle", "Answer a puzzle, and get the next", takes=AnswerForm, needs_token=True)
def answer_puzzle(code: str) -> Marked:
    code, _practice = opened(code, bearer() or "")
    given, practice = answer(code, body())
    return {"right": given.is_right, "star": given.star, "puzzle": puzzle_of(practice)}


def start_practice(token: str) -> str:
    rates().spend(NEW_PRACTICES)
    return instance().practices.start(token)


def practice_url(code: str, token: str) -> str:
    """The token is in the fragment, which a browser doesn't send, so that it reaches no log."""
    return f"{public_root()}/practice/{code}/open#{token}"


def opened(typed_code: str, token: str) -> tuple[str, Practice]:
    """The code as it is stored, and its practice, if the token opens it."""
    if not (code := read_code(typed_code)):
        raise no_such_practice()
    return code, instance().practices.open(code, token)


def answer(code: str, fields: Fields) -> tuple[Answer, Practice]:
    """The caller has checked that the sender may answer."""
    rates().spend(ANSWERS, code)
    return instance().practices.answer(code, fields)


def puzzle_of(practice: Practice) -> AddPuzzle | MakePuzzle:
    number, puzzle = practice.number, practice.puzzle
    if isinstance(puzzle, Add):
        return {"number": number, "kind": "add", "cards": list(puzzle.cards)}
    return {"number": number, "kind": "make", "hand": list(puzzle.hand), "target": puzzle.target}
