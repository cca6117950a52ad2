"""Setting practice: each pupil's link and slip, and the same puzzles as a printed sheet.

Each address names the `finding`, if there is one, and each `pupil` unless it is the whole class.
"""

from urllib.parse import urlsplit

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.network.addresses import is_private
from referee.practice.choosing import puzzles_on
from referee.practice.puzzles import Puzzle
from referee.practice.wording import WORDS, Wording
from referee.web.classroom import teacher
from referee.web.classroom.teacher import ClassroomVisit
from referee.web.http.links import public_root

routes = Blueprint("class_practice", __name__, url_prefix="/class/<code>/practice")


@routes.route("", methods=["GET", "POST"])
def slips(code: str) -> ResponseReturnValue:
    classroom, words = teacher.enter(code), _words()
    named = request.args.getlist("pupil", type=int)
    pupils = [pupil for pupil in classroom.register.pupils if pupil in named or not named]
    if request.method == "POST":
        classroom.practices(pupils, _puzzles(classroom))
        finding = request.args.get("finding")
        return redirect(url_for(".slips", code=code, finding=finding, pupil=named), 303)
    return render_template(
        "classroom/progress/slips.html",
        classroom=classroom,
        words=words,
        practices=classroom.practices(pupils),
        opens_at_home=not is_private(urlsplit(public_root()).hostname or ""),
    )


@routes.get("/sheet")
def sheet(code: str) -> str:
    classroom, words = teacher.enter(code), _words()
    return render_template(
        "classroom/progress/sheet.html",
        classroom=classroom,
        shows_names=False,
        words=words,
        puzzles=_puzzles(classroom),
    )


def _words() -> Wording | None:
    finding = request.args.get("finding")
    return None if finding is None else WORDS.get(finding) or abort(404)


def _puzzles(classroom: ClassroomVisit) -> list[Puzzle]:
    """The same until the next lesson, so that a sheet matches the links whenever it is printed."""
    seed = f"{classroom.code} {classroom.register.today.number}"
    return puzzles_on(request.args.get("finding"), seed)
