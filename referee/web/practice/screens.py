"""The screens of a practice: its puzzle, an answer worked through, and the end of a set."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import render_template, request

from referee.cards import FACE_VALUES, rank_of, worth_of
from referee.errors import bad_request
from referee.games.protocol import Json
from referee.i18n.letters import in_plain_letters
from referee.i18n.messages import Words, _, in_turn
from referee.practice.puzzles import SET_SIZE, Add, Answer
from referee.practice.state import Practice
from referee.practice.wording import WORDS
from referee.schema.fields import Fields
from referee.web.practice import practice_api
from referee.web.practice.method import method, ruling

_COURTS = ("J", "Q", "K")


@dataclass(frozen=True, slots=True)
class Venue:
    """Where a practice is shown: at its own address, or from a pupil's seat at a table."""

    url: Callable[..., str]  # its address, with any query
    table: str | None = None  # the code of the table to go back to
    other: str | None = None  # the address at which someone else can take over
    pupil: str | None = None  # the name on the seat, which is shown no findings


def show(venue: Venue, practice: Practice) -> str:
    """The screen that the request's query asks for, or else the present puzzle."""
    query = request.args
    if answer := practice.answer_to(number := query.get("answer", 0, type=int)):
        return _show_answer(venue, practice, number, answer, query.get("jumps", 1, type=int))
    if practice.answer_to(number := query.get("end", 0, type=int)):
        findings = [] if venue.pupil else practice.findings()
        habit = WORDS[findings[0].code] if findings else None
        return _render("end", venue, practice, number, habit=habit)
    tip = practice.tip or _court_values(practice) or _minus_key(practice)
    return _render("puzzle", venue, practice, practice.number, puzzle=practice.puzzle, tip=tip)


def answer(venue: Venue, code: str, fields: Fields) -> str:
    """The caller has checked that the sender may answer."""
    counted, practice = practice_api.answer(code, fields)
    return _show_answer(venue, practice, fields.raw("number"), counted)


def _show_answer(
    venue: Venue, practice: Practice, number: int, answer: Answer, jumps: int = 1
) -> str:
    shown = {"answer": answer, "method": method(answer, jumps), "ruling": ruling(answer)}
    onwards = venue.url() if number % SET_SIZE else venue.url(end=number)
    return _render("answer", venue, practice, number, onwards=onwards, **shown)


def _render(screen: str, venue: Venue, practice: Practice, number: int, **shown: object) -> str:
    return render_template(
        f"practice/{screen}.html",
        frame="practice/screen.html" if "HX-Request" in request.headers else "practice/page.html",
        venue=venue,
        number=number,
        answers=practice.set_of(number),
        set_size=SET_SIZE,
        **shown,
    )


def _court_values(practice: Practice) -> Words | None:
    """They are told with the first court card, and after that have to be remembered."""
    seen = {rank_of(card) for answer in practice.answers for card in answer.puzzle.cards}
    if seen.isdisjoint(_COURTS) and any(rank_of(card) in _COURTS for card in practice.puzzle.cards):
        values = in_turn(worth_of(rank, FACE_VALUES[rank]) for rank in _COURTS)
        return _("The cards are worth %(values)s.", values=values)
    return None


def _minus_key(practice: Practice) -> Words | None:
    """It is told with every sum until it has been used, so it gives no total's sign away."""
    if isinstance(practice.puzzle, Add) and all(one.total >= 0 for one in practice.answers):
        return _("If a total is below zero, use the +/− key.")
    return None


def answer_sent() -> Fields:
    """A puzzle's form, as the API takes it."""
    form = request.form
    sent: Json = {"number": form.get("number", type=int)}
    if "total" in form:
        sent["total"] = _total(form["total"])
    elif "none" in form:
        sent["cards"] = []
    elif "cards" in form:
        sent["cards"] = form.getlist("cards")
    else:
        raise bad_request(_("Choose at least one card first."))
    return Fields(sent)


def _total(typed: str) -> int:
    try:
        return int(in_plain_letters(typed).replace(" ", ""))
    except ValueError:
        raise bad_request(_("Enter the total as a number, such as 7 or −7.")) from None
