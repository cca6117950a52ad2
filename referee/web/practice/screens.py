"""The screens of a practice: its puzzle, an answer worked through, and the end of a set."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import render_template, request

from referee.cards import FACE_VALUES, rank_of, worth_of
from referee.errors import Refusal, bad_request
from referee.games.protocol import Json
from referee.i18n.letters import in_plain_letters
from referee.i18n.messages import Words, _, in_turn, sentences
from referee.practice.puzzles import SET_SIZE, Add, Answer
from referee.practice.state import Practice
from referee.practice.wording import WORDS
from referee.schema.fields import Fields
from referee.web.http.access import instance
from referee.web.practice import practice_api
from referee.web.practice.method import method, ruling

_COURTS = ("J", "Q", "K")
_ALL_VALUES = _(
    "Black is positive and red negative. An ace is 1, a jack 11, a queen 12 and a king 13."
)


@dataclass(frozen=True, slots=True)
class Venue:
    """Where a practice is shown: at its own address, or from a pupil's seat at a table."""

    url: Callable[..., str]  # its address, with any query
    table: str | None = None  # the code of the table to go back to
    other: str | None = None  # the address at which someone else can take over
    pupil: str | None = None  # the name of the pupil whose practice it is
    shows_findings: bool = True


def show(venue: Venue, practice: Practice) -> str:
    """The screen that the request's query asks for, or else the present puzzle.

    Only the latest answer is ever shown, so that whoever takes a seat can't read the earlier ones.
    """
    query, latest = request.args, practice.number - 1
    if answer := practice.answer_to(latest):
        if query.get("answer", type=int) == latest:
            return _show_answer(venue, practice, latest, answer, query.get("jumps", 1, type=int))
        if query.get("end", type=int) == latest and practice.nth(latest) == SET_SIZE:
            findings = practice.findings() if venue.shows_findings else []
            habit = WORDS[findings[0].code] if findings else None
            return _render("end", venue, practice, latest, habit=habit)
    tip = practice.tip or _card_values(practice) or _minus_key(practice)
    return _render("puzzle", venue, practice, practice.number, puzzle=practice.puzzle, tip=tip)


def answer(venue: Venue, code: str, fields: Fields) -> str:
    """A page that has fallen behind gets the present puzzle. The caller has checked the sender."""
    try:
        counted, practice = practice_api.answer(code, fields)
    except Refusal as refusal:
        if refusal.error != "stale":
            raise
        return show(venue, instance().practices.read(code))
    if (number := fields.raw("number")) != practice.number - 1:
        return show(venue, practice)
    return _show_answer(venue, practice, number, counted)


def _show_answer(
    venue: Venue, practice: Practice, number: int, answer: Answer, jumps: int = 1
) -> str:
    shown = {"answer": answer, "method": method(answer, jumps), "ruling": ruling(answer)}
    onwards = venue.url(end=number) if practice.nth(number) == SET_SIZE else venue.url()
    return _render("answer", venue, practice, number, onwards=onwards, **shown)


def _render(screen: str, venue: Venue, practice: Practice, number: int, **shown: object) -> str:
    return render_template(
        f"practice/{screen}.html",
        frame="practice/screen.html" if "HX-Request" in request.headers else "practice/page.html",
        venue=venue,
        number=number,
        nth=practice.nth(number),
        answers=practice.answers_from(number + 1 - practice.nth(number)),
        set_size=SET_SIZE,
        **shown,
    )


def _card_values(practice: Practice) -> Words | None:
    """They are told once, and after that have to be remembered."""
    if not practice.answers:  # a teacher's puzzles have taken the tutorial's place
        return sentences(_ALL_VALUES, _minus_key(practice))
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
