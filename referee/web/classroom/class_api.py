"""The JSON API's routes for classes."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Annotated, Literal, TypedDict

from flask import Blueprint, request

from referee.classroom.changes import closing, lessons, pupils
from referee.classroom.changes.closing import CallTime
from referee.classroom.changes.lessons import NextLesson
from referee.classroom.changes.pupils import ExtraTable, Latecomer, PupilChange
from referee.classroom.figures import progress, report
from referee.classroom.figures.progress import Enrolled, OverLessons, Pupil
from referee.classroom.figures.workbook import workbook
from referee.classroom.overview import Glance
from referee.classroom.plan import NewClassroom
from referee.classroom.register import Group, Register
from referee.games import GAMES
from referee.pacing import paced
from referee.practice.findings import FindingShape
from referee.schema.forms import Unread, read_form, reference
from referee.schema.spreadsheet import spreadsheet
from referee.tables.identity import new_token
from referee.web.api.operation import NO_CONTENT, Created, Csv, NoContent, Operation, Xlsx
from referee.web.api.table_api import download
from referee.web.classroom import teacher
from referee.web.classroom.teacher import OwnPractice
from referee.web.http.access import body
from referee.web.http.links import join_url, public_url

routes = Blueprint("class_api", __name__)

Rows = Iterable[Iterable[object]]


class ClassTable(TypedDict):
    code: str
    join_url: str
    players: list[str]
    number: Annotated[int, "As on its card. A table that isn't needed leaves a gap."]


class NewClass(TypedDict):
    code: str
    token: Annotated[str, "The teacher's: host of every table."]
    url: str
    tables: list[ClassTable]
    left_out: Annotated[list[int], "The roster's rows that held text and gave no pupil, from 1."]


class NewLesson(TypedDict):
    lesson: int
    tables: list[ClassTable]


class LessonPreview(TypedDict):
    tables: Annotated[list[list[int]], "The ids of the pupils at each."]


class Ended(TypedDict):
    ended: int


class Overview(TypedDict):
    code: str
    title: str
    lesson: int
    closed: Annotated[bool, "The lesson has ended, and the next hasn't started."]
    held: Annotated[bool, "No table can start another round until `resume`."]
    pupils: list[Enrolled]
    tables: Annotated[list[Glance], Unread({"type": "array", "items": reference("View")})]


class Report(TypedDict):
    pupils: list[Pupil]


class Progress(TypedDict):
    pupils: list[OverLessons]


class WithFindings(Enrolled):
    findings: list[FindingShape]


class Findings(TypedDict):
    pupils: list[WithFindings]


class ClassPractice(TypedDict):
    pupils: list[OwnPractice]


@routes.post("/api/classes")
@Operation("createClass", "Seat a class", takes=NewClassroom)
def create_class() -> Created[NewClass]:
    new, token = read_form(NewClassroom, body()), new_token()
    plan = new.plan()
    code, codes = teacher.create(new, plan, token)
    tables = [
        _table(number, table, players)
        for number, (table, players) in enumerate(zip(codes, plan, strict=True), 1)
    ]
    url = public_url("classes.overview", code=code)
    made: NewClass = {
        "code": code,
        "token": token,
        "url": url,
        "tables": tables,
        "left_out": new.left_out(),
    }
    return made, 201


@routes.get("/api/classes/<code>")
@Operation("getClass", "The pupils, and today's tables", needs_token=True)
def class_overview(code: str) -> Overview:
    classroom = teacher.enter(code)
    return {
        "code": classroom.code,
        "title": classroom.title,
        "lesson": classroom.register.today.number,
        "closed": classroom.register.today.closed,
        "held": classroom.register.today.held,
        "pupils": [{"id": id_, "name": name} for id_, name in classroom.register.pupils.items()],
        "tables": classroom.overview(),
    }


@routes.post("/api/classes/<code>/end")
@Operation("callTime", "End every game in play", takes=CallTime, needs_token=True)
def call_time(code: str) -> Ended:
    classroom = teacher.enter(code)
    return {"ended": classroom.call_time(hold=read_form(CallTime, body()).hold)}


@routes.post("/api/classes/<code>/resume")
@Operation("resume", "Let the tables go on after a hold", needs_token=True)
def resume(code: str) -> Overview:
    teacher.enter(code).change(closing.resume)
    return class_overview(code)


@routes.post("/api/classes/<code>/close")
@Operation("closeLesson", "End this lesson, and start no other", needs_token=True)
def close_lesson(code: str) -> Overview:
    teacher.enter(code).close()
    return class_overview(code)


@routes.get("/api/classes/<code>/report")
@Operation("getReport", "Figures for each pupil", needs_token=True, query=["lesson"])
def class_report(code: str) -> Report:
    classroom = teacher.enter(code)
    return {"pupils": classroom.report(classroom.lesson_asked_for())}


@routes.get("/api/classes/<code>/report.csv")
@Operation("getReportCsv", "The same figures for a spreadsheet", needs_token=True, query=["lesson"])
def class_report_csv(code: str) -> Csv:
    return _as_csv(*_report_sheet(code))


@routes.get("/api/classes/<code>/report.xlsx")
@Operation(
    "getReportXlsx", "The same figures as an Excel workbook", needs_token=True, query=["lesson"]
)
def class_report_xlsx(code: str) -> Xlsx:
    return _as_xlsx(*_report_sheet(code))


def _report_sheet(code: str) -> tuple[str, Sequence[str], Rows]:
    classroom = teacher.enter(code)
    lesson = classroom.lesson_asked_for()
    header = ["table", "pupil", *report.fields(GAMES[lesson.game])]
    which = f"-lesson-{lesson.number}" if "lesson" in request.args else ""
    rows = [[row.get(column) for column in header] for row in classroom.report(lesson)]
    return f"report-{classroom.code}{which}", header, rows


def _as_csv(name: str, header: Sequence[str], rows: Rows) -> Csv:
    return download(Csv(spreadsheet(header, rows)), f"{name}.csv")


def _as_xlsx(name: str, header: Sequence[str], rows: Rows) -> Xlsx:
    return download(Xlsx(workbook(header, rows)), f"{name}.xlsx")


@routes.delete("/api/classes/<code>")
@Operation("deleteClass", "Delete the class and its tables for good", needs_token=True)
def delete_class(code: str) -> NoContent:
    teacher.enter(code).delete()
    return NO_CONTENT


@routes.post("/api/classes/<code>/lessons")
@Operation(
    "startLesson", "Start the next lesson, at new tables", takes=NextLesson, needs_token=True
)
def start_lesson(code: str) -> Created[NewLesson] | tuple[LessonPreview, Literal[200]]:
    classroom = teacher.enter(code)
    wanted = read_form(NextLesson, body())
    lesson = classroom.start_lesson(wanted)
    if wanted.preview:
        return LessonPreview(tables=[list(group.seated) for group in lesson.groups]), 200
    tables = [_table_of(classroom.register, group) for group in lesson.groups]
    return NewLesson(lesson=lesson.number, tables=tables), 201


@routes.post("/api/classes/<code>/tables")
@Operation("addTable", "One more table in this lesson", takes=ExtraTable, needs_token=True)
def add_table(code: str) -> Created[ClassTable]:
    classroom = teacher.enter(code)
    group = classroom.change(read_form(ExtraTable, body()).apply)
    return _table_of(classroom.register, group), 201


def _table_of(register: Register, group: Group) -> ClassTable:
    names = [register.pupils[pupil] for pupil in group.seated if pupil in register.pupils]
    return _table(group.number, group.code, names)


def _table(number: int, code: str, players: Sequence[str]) -> ClassTable:
    return {"code": code, "join_url": join_url(code), "players": list(players), "number": number}


@routes.post("/api/classes/<code>/cards")
@Operation("issueCards", "Earlier lessons' table cards stop working", needs_token=True)
def issue_cards(code: str) -> NoContent:
    teacher.enter(code).change(lessons.issue_new_cards)
    return NO_CONTENT


@routes.get("/api/classes/<code>/progress")
@Operation("getProgress", "Each pupil's figures in each lesson", needs_token=True)
def class_progress(code: str) -> Progress:
    return {"pupils": teacher.enter(code).progress()}


@routes.get("/api/classes/<code>/progress.csv")
@Operation("getProgressCsv", "The same figures for a spreadsheet", needs_token=True)
def class_progress_csv(code: str) -> Csv:
    return _as_csv(*_progress_sheet(code))


@routes.get("/api/classes/<code>/progress.xlsx")
@Operation("getProgressXlsx", "The same figures as an Excel workbook", needs_token=True)
def class_progress_xlsx(code: str) -> Xlsx:
    return _as_xlsx(*_progress_sheet(code))


def _progress_sheet(code: str) -> tuple[str, Sequence[str], Rows]:
    classroom = teacher.enter(code)
    return f"progress-{classroom.code}", *progress.sheet(classroom.progress())


@routes.get("/api/classes/<code>/findings")
@Operation("getFindings", "Each pupil's findings, from lessons and practice", needs_token=True)
def class_findings(code: str) -> Findings:
    classroom = teacher.enter(code)
    return {
        "pupils": [
            {
                "id": pupil.id,
                "name": classroom.register.pupils[pupil.id],
                "findings": [finding.as_json(pupil.label) for finding in pupil.findings],
            }
            for pupil in paced(classroom.learners().values())
        ]
    }


@routes.post("/api/classes/<code>/practice")
@Operation("setPractice", "Each pupil's own practice, the same every time", needs_token=True)
def class_practice(code: str) -> ClassPractice:
    classroom = teacher.enter(code)
    return {"pupils": classroom.practices(list(classroom.register.pupils))}


@routes.post("/api/classes/<code>/pupils")
@Operation(
    "seatLatecomer",
    "Seat a latecomer at one of this lesson's tables",
    takes=Latecomer,
    needs_token=True,
)
def seat_latecomer(code: str) -> Created[Enrolled]:
    classroom = teacher.enter(code)
    late = read_form(Latecomer, body())
    return {"id": classroom.change(late.apply), "name": late.name}, 201


@routes.patch("/api/classes/<code>/pupils/<int:pupil>")
@Operation(
    "changePupil",
    "Rename a pupil at every table, or move them",
    takes=PupilChange,
    needs_token=True,
)
def change_pupil(code: str, pupil: int) -> Enrolled:
    classroom = teacher.enter(code)
    wanted = read_form(PupilChange, body())
    return {"id": pupil, "name": classroom.change(partial(wanted.apply, pupil=pupil))}


@routes.delete("/api/classes/<code>/pupils/<int:pupil>")
@Operation("removePupil", "Remove a pupil, their figures and their name", needs_token=True)
def remove_pupil(code: str, pupil: int) -> NoContent:
    teacher.enter(code).change(partial(pupils.remove, pupil=pupil))
    return NO_CONTENT
