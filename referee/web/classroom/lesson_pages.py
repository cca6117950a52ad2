"""The teacher's forms for a lesson: starting the next, seating latecomers, and a table's level."""

import re
from collections.abc import Sequence
from functools import cache, reduce

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.classroom.changes.lessons import NextLesson, set_level
from referee.classroom.changes.pupils import seat_latecomers
from referee.classroom.changes.seats import Leeway
from referee.classroom.figures.findings import FindingGroup, by_finding
from referee.classroom.grouping import KEEP
from referee.classroom.register import Register
from referee.errors import Refusal
from referee.games import GAMES
from referee.games.protocol import Json
from referee.i18n.messages import _
from referee.schema.fields import Fields
from referee.schema.forms import read_form
from referee.schema.names import looks, read_name, tidy
from referee.web.classroom import teacher
from referee.web.classroom.key_pages import to_overview
from referee.web.classroom.pages import shows_names
from referee.web.classroom.teacher import ClassroomVisit
from referee.web.rules import builder

routes = Blueprint("lessons", __name__, url_prefix="/class/<code>")

_BETWEEN_COLUMNS = re.compile(r"[\t,;]")


@routes.route("/next", methods=["GET", "POST"])
def next_lesson(code: str) -> ResponseReturnValue:
    classroom, form, problem = teacher.enter(code), request.form, None
    last = classroom.register.today
    game = builder.game_or_404(form.get("game", last.game))
    # Choosing another game sends the form too, and brings that game's house rules.
    is_filled_in = form.get("rules-of") == game.key
    size = min(form.get("players", last.per_table, type=int), game.most_players)
    rules = None if is_filled_in else NextLesson(game=game.key).rules_after(last)
    context = builder.context(game, rules, size)
    groups = cache(lambda: by_finding(classroom.learners().values()))
    if is_filled_in and form.get("step") != "back":
        try:
            together = [groups()[one] for one in form.getlist("finding") if one in groups()]
            return _start_or_preview(classroom, _wanted(context, together), together)
        except Refusal as refusal:
            if refusal.error == "stale":
                return to_overview(classroom.code, already=1)
            problem = refusal
    page = render_template(
        "classroom/next.html", classroom=classroom, problem=problem, groups=groups(), **context
    )
    return page, problem.status if problem else 200


def _wanted(context: Json, together: Sequence[FindingGroup]) -> NextLesson:
    """Any regrouping is first a preview. The preview's form then starts what it showed."""
    if context["trouble"]:
        raise Refusal("bad_rules", context["trouble"])
    form = request.form
    way = form.get("regroup", KEEP)
    asked = {
        "absent": form.getlist("absent", type=int),
        "add": _typed_names(),
        "regroup": way,
        "per_table": context["players"],
        "game": context["game"].key,
        "rules": context["shown"],  # in full, so that a choice of the default isn't overridden
        "new_cards": "new-cards" in form,
    }
    if form.get("step") != "start":
        groups = [group.ids for group in together]
        asked |= {"together": groups, "preview": way != KEEP or "finding" in form}
    elif way == KEEP:  # no chance is involved, and kept tables keep their numbers and levels
        asked |= {"together": form.getlist("together", type=_ids)}
    else:
        asked |= {"tables": form.getlist("table", type=_ids)}
    return read_form(NextLesson, Fields(asked))


def _ids(text: str) -> list[int]:
    return [int(id_) for id_ in text.split()]


def _start_or_preview(
    classroom: ClassroomVisit, wanted: NextLesson, together: Sequence[FindingGroup]
) -> ResponseReturnValue:
    def check(register: Register) -> None:
        if register.today.number != request.form.get("after", type=int):
            raise Refusal("stale", _("That lesson has started already."))
        _require_new(register, wanted.add)

    lesson = classroom.start_lesson(wanted, check)
    if wanted.preview:
        return render_template(
            "classroom/next-preview.html",
            classroom=classroom,
            lesson=lesson,
            labels=reduce(Register.with_pupil, wanted.add, classroom.register).labels(),
            together=together,
            names_findings=shows_names(),
        )
    if wanted.new_cards:
        return redirect(url_for("classes.cards", code=classroom.code), 303)
    return to_overview(classroom.code)


def _require_new(register: Register, names: Sequence[str]) -> None:
    """A pupil who is typed in again would be enrolled twice, and their figures split."""
    taken = set(map(looks, register.pupils.values()))
    for name in names:
        if looks(name) in taken:
            message = _(
                "%(name)s is in the class already. For a namesake, add an initial.", name=name
            )
            raise Refusal("bad_request", message)
        taken.add(looks(name))


@routes.route("/latecomers", methods=["GET", "POST"])
def latecomers(code: str) -> ResponseReturnValue:
    classroom, form, problem = teacher.enter(code), request.form, None
    if request.method == "POST":
        try:
            back, names = list(dict.fromkeys(form.getlist("back", type=int))), _typed_names()
            if not (back or names):
                raise Refusal("bad_request", _("Say who has arrived."))
            number, leeway = form.get("table", type=int), Leeway("redeal" in form, make_room=True)
            classroom.change(lambda change: seat_latecomers(change, back, names, number, leeway))
            return to_overview(classroom.code)
        except Refusal as refusal:
            problem = refusal
    page = render_template("classroom/latecomers.html", classroom=classroom, problem=problem)
    return page, problem.status if problem else 200


@routes.route("/level/<int:number>", methods=["GET", "POST"])
def level(code: str, number: int) -> ResponseReturnValue:
    classroom, form, problem = teacher.enter(code), request.form, None
    lesson = classroom.register.today
    group = lesson.group(number) or abort(404)
    if request.method == "POST":
        try:
            chosen, leeway = form.getlist("level"), Leeway("redeal" in form)
            classroom.change(lambda change: set_level(change, number, chosen, leeway))
            return to_overview(classroom.code)
        except Refusal as refusal:
            problem = refusal
    page = render_template(
        "classroom/table-level.html",
        classroom=classroom,
        problem=problem,
        number=number,
        game=GAMES[lesson.game],
        of_class=lesson.rules,
        of_table=classroom.rules_at(group.code),
    )
    return page, problem.status if problem else 200


def _typed_names() -> list[str]:
    """A row pasted from a register is refused, so that no private column becomes a name."""
    lines = [line.strip() for line in request.form.get("roster", "").splitlines() if tidy(line)]
    if any(map(_BETWEEN_COLUMNS.search, lines)):
        message = _("Type one name on each line, with no commas or other columns.")
        raise Refusal("bad_request", message)
    return list(map(read_name, lines))
