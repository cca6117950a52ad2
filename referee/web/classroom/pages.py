"""The teacher's view of a lesson: its tables and their cards."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.classroom.changes import closing
from referee.classroom.changes.lessons import issue_new_cards
from referee.errors import Refusal
from referee.games.protocol import Json
from referee.web.classroom import key_pages, teacher
from referee.web.classroom.teacher import ClassroomVisit
from referee.web.http import links
from referee.web.http.access import remember

routes = Blueprint("classes", __name__, url_prefix="/class")

# A cookie, so that names stay off the projector when the teacher comes back from another page.
NAMES_COOKIE = "referee_names"


@routes.get("/<code>")
@key_pages.asks_for_the_key
def overview(code: str) -> ResponseReturnValue:
    return render_template("classroom/overview.html", **_today(teacher.enter(code)))


@routes.get("/<code>/tables")
def tables(code: str) -> str:
    return render_template("classroom/tables.html", **_today(teacher.enter(code)))


def _today(classroom: ClassroomVisit) -> Json:
    return {
        "classroom": classroom,
        "lesson": classroom.register.today,
        "tables": classroom.overview(),
        "shows_names": shows_names(),
    }


def shows_names() -> bool:
    return request.args.get("names", request.cookies.get(NAMES_COOKIE)) != "off"


@routes.post("/<code>/names")
def choose_names(code: str) -> ResponseReturnValue:
    classroom = teacher.enter(code)
    remember(NAMES_COOKIE, "off" if request.form.get("names") == "off" else "on")
    page = "progress.everyone" if "progress" in request.form else "classes.overview"
    return redirect(url_for(page, code=classroom.code), 303)


@routes.get("/<code>/seating")
def seating(code: str) -> str:
    return render_template("classroom/set-up/seating.html", classroom=teacher.enter(code))


@routes.get("/<code>/cards")
def cards(code: str) -> str:
    classroom = teacher.enter(code)
    return render_template(
        "classroom/cards.html",
        classroom=classroom,
        tables=classroom.overview(),
        join_url=links.join_url,
        shows_names=request.args.get("names") != "off",
    )


@routes.post("/<code>/cards")
def issue_cards(code: str) -> ResponseReturnValue:
    teacher.enter(code).change(issue_new_cards)
    return redirect(url_for("classes.cards", code=code), 303)


@routes.post("/<code>/end")
def call_time(code: str) -> ResponseReturnValue:
    teacher.enter(code).call_time(hold=True)
    return key_pages.to_overview(code)


@routes.post("/<code>/resume")
def resume(code: str) -> ResponseReturnValue:
    teacher.enter(code).change(closing.resume)
    return key_pages.to_overview(code)


@routes.route("/<code>/close", methods=["GET", "POST"])
def close(code: str) -> ResponseReturnValue:
    """The form names its lesson, so that a page left open can't end a later one."""
    classroom = teacher.enter(code)
    if request.method == "POST":
        classroom.close(request.form.get("lesson", type=int))
    elif not classroom.register.today.closed:
        return render_template("classroom/close.html", classroom=classroom)
    return key_pages.to_overview(code)


@routes.post("/<code>/delete")
def delete(code: str) -> ResponseReturnValue:
    try:
        teacher.enter(code).delete()
    except Refusal as refusal:
        if refusal.error != "not_found":  # or a first tap has deleted it already
            raise
    return redirect(url_for("start.home"), 303)
