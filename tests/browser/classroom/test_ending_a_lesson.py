"""The teacher calls time, lets the tables go on and ends the lesson, and phones follow."""

import pytest
from playwright.sync_api import expect

from tests.support.classroom import Classroom

pytestmark = pytest.mark.long


def test_a_pupils_phone_waits_and_then_says_that_the_lesson_is_over(api, phone):
    room = Classroom.of(api, "Ada Bo Cleo", "Dev Finn", overrules="host")
    table = room.table(1)
    teacher, bo = phone().open(room.url, room.key), phone().open(table.url).sit("Bo")
    table.act("deal", top="5b")
    bo.sees("Target")
    bo.key("9b", "4r")
    bo.tap("Discard")
    bo.sees("is right")

    teacher.tap("Call time")
    teacher.tap("End the games")
    bo.sees("Wait until the teacher")
    expect(bo.button("Next round")).to_have_count(0)
    bo.look("class-held-pupil")
    teacher.sees("The tables are waiting")
    teacher.look("class-held")
    teacher.tap("Let the tables go on")
    bo.tap("Next round")
    bo.key("5b")
    bo.sees("Target")

    teacher.follow("End lesson")
    teacher.sees("1 table is in the middle of a round")
    teacher.look("class-end-lesson")
    teacher.tap("End lesson")
    bo.sees("Lesson 1 is over")
    expect(bo.button("Draw")).to_have_count(0)
    bo.look("class-closed-pupil")
    teacher.sees("Lesson 1 is over")
    teacher.look("class-closed")
    teacher.follow("Progress")
    teacher.sees("1 of 1")
    teacher.look("class-closed-progress")
    teacher.follow("Bo")
    teacher.look("class-closed-pupils-page")

    room.next_lesson()
    bo.follow("Go to today's table 1")
    bo.sit("Bo")
