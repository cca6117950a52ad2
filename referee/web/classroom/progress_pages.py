"""The teacher's pages about the pupils: who needs what, an example to project, and one pupil."""

from collections.abc import Container

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.classroom.changes.pupils import PupilChange, remove
from referee.classroom.figures import report
from referee.classroom.figures.findings import by_finding
from referee.classroom.figures.progress import progress, totals
from referee.errors import Refusal
from referee.games import GAMES
from referee.i18n.messages import Words
from referee.practice.examples import questions
from referee.schema.fields import Fields
from referee.schema.forms import read_form
from referee.web.classroom import teacher
from referee.web.classroom.pages import shows_names

routes = Blueprint("progress", __name__, url_prefix="/class/<code>")


@routes.get("/mistakes")  # a bookmark of this one was for a projector, so it shows no names
@routes.get("/report")
@routes.get("/progress")
def everyone(code: str) -> str:
    classroom = teacher.enter(code)
    lesson = classroom.lesson_asked_for() if request.args.get("lesson") else None
    tables = classroom.every_table()
    counted = [table for table in tables if lesson is None or table.lesson is lesson]
    pupils = classroom.learners(tables).values()
    return render_template(
        "classroom/progress/everyone.html",
        classroom=classroom,
        shows_names=shows_names() and not request.path.endswith("/mistakes"),
        pupils=pupils,
        groups=by_finding(pupils).values(),
        lesson=lesson,
        columns=_columns({table.lesson.game for table in counted}),
        totals=totals(counted),
    )


def _columns(played: Container[str]) -> dict[str, Words]:
    """The headings of the figures that these games count."""
    games = [game for key, game in GAMES.items() if key in played]
    return {name: heading for game in games for name, heading in report.columns(game).items()}


@routes.get("/project/<finding>")
def project(code: str, finding: str) -> ResponseReturnValue:
    """One real sum as a question, with no name."""
    classroom = teacher.enter(code)
    if not (group := by_finding(classroom.learners().values()).get(finding)):
        return redirect(url_for("progress.everyone", code=code), 303)  # nobody has it any more
    asked = questions(one for _pupil, found in group.pupils for one in found.examples)
    number = request.args.get("example", 0, type=int) % len(asked)
    return render_template(
        "classroom/progress/project.html",
        classroom=classroom,
        shows_names=False,
        code=group.code,
        words=group.words,
        question=asked[number],
        another=number + 1 if len(asked) > 1 else None,
    )


@routes.route("/pupils/<int:pupil>", methods=["GET", "POST"])
def one_pupil(code: str, pupil: int) -> ResponseReturnValue:
    classroom, form, problem = teacher.enter(code), request.form, None
    classroom.register.name_of(pupil)
    if request.method == "POST":
        try:
            asked: dict[str, object] = {"redeal": "redeal" in form}
            if "table" in form:
                asked |= {field: form.get(field, type=int) for field in ("table", "partner_table")}
            else:
                asked |= {"name": form.get("name", "")}
            wanted = read_form(PupilChange, Fields(asked))
            classroom.change(lambda change: wanted.apply(change, pupil, make_room=True))
            return redirect(url_for("progress.one_pupil", code=code, pupil=pupil), 303)
        except Refusal as refusal:
            problem = refusal
    tables = [table for table in classroom.every_table() if pupil in table.group.pupils.values()]
    attended = {one["id"]: one["lessons"] for one in progress(classroom.register, tables)}
    page = render_template(
        "classroom/progress/pupil.html",
        classroom=classroom,
        pupil=classroom.learners(tables)[pupil],
        lessons=attended[pupil],
        columns=_columns({lesson["game"] for lesson in attended[pupil]}),
        problem=problem,
    )
    return page, problem.status if problem else 200


@routes.post("/pupils/<int:pupil>/remove")
def remove_pupil(code: str, pupil: int) -> ResponseReturnValue:
    partner_table = request.form.get("partner_table", type=int)
    teacher.enter(code).change(lambda change: remove(change, pupil, partner_table))
    return redirect(url_for("progress.everyone", code=code), 303)
