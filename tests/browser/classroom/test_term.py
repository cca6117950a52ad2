"""A class comes back: the next lesson, latecomers, levels and progress."""

import csv
import io

import pytest
from playwright.sync_api import expect

from tests.support.classroom import Classroom
from tests.support.people.habits import ignore_signs

pytestmark = pytest.mark.long

TABLES = ("Ada Bo Cleo Dev", "Éloïse Finn Gita Hugo", "Iris Jun Kofi Lena", "Mo Nia Omar")


@pytest.fixture
def room(api):
    return Classroom.of(api, *TABLES, overrules="host", decks=2)


@pytest.fixture
def teacher(room, laptop):
    """The teacher's laptop, at the overview."""
    return laptop().open(room.url, room.key)


def look_at_both_sizes(device, name):
    for size, width, height in (("phone", 360, 640), ("laptop", 1280, 720)):
        device.page.set_viewport_size({"width": width, "height": height})
        device.look(f"{name}-{size}")


def test_lesson_two_takes_three_clicks_and_the_cards_still_work(room, teacher, phone):
    first = room.table(1)
    teacher.follow("Table cards")
    teacher.sees("Scan to join", ".tile:first-child")
    teacher.sees("Zero Out class", ".tile:first-child")
    card = teacher.scan(".tile:first-child")
    teacher.follow("Back to the class")
    teacher.page.locator(".tile", has_text="Table 2").get_by_role("link", name="Level").click()
    teacher.page.get_by_label("Deck of table 2").select_option(label="Beginner: A–10")
    teacher.look("class-level")
    teacher.tap("Set the level")
    teacher.sees("Level: Beginner")
    rules = [room.table(number).view()["rules"] for number in (1, 2)]

    first.act("deal", top="5b")
    pupil = phone().open(card).sit("Bo")
    pupil.posts_its_taps()
    pupil.page.route("**/actions", lambda route: route.abort())
    pupil.tap("Draw")
    pupil.sees("1 tap waiting")

    clicks = []
    teacher.context.expose_function("clicked", lambda: clicks.append(1))
    teacher.context.add_init_script("addEventListener('pointerdown', () => clicked())")
    teacher.page.reload()
    teacher.follow("Next lesson")
    teacher.page.get_by_role("checkbox", name="Ada").check()
    teacher.look("class-next")
    teacher.tap("Start lesson 2")
    teacher.sees("Lesson 2: Zero Out")
    assert len(clicks) == 3
    assert list(room.seating().values()) == ["Bo Cleo Dev", *TABLES[1:]]
    assert [room.table(number).view()["rules"] for number in (1, 2)] == rules

    today = room.table(1).deal()
    pupil.sees("Lesson 1 is over")
    pupil.look("class-lesson-over")
    pupil.follow("Go to today's table 1")
    pupil.page.wait_for_url(f"**/t/{today.code}")
    pupil.page.unroute("**/actions")
    pupil.is_live()
    pupil.sit("Cleo")
    assert today.each("cards") == [5, 5, 5]
    assert pupil.open(card).page.url.endswith(today.code)

    teacher.unfold("Earlier lessons")
    teacher.page.locator("details").get_by_role("link", name="Table 1").click()
    teacher.sees("Ada", "#seats")
    teacher.sees("Lesson 1 is over")

    room.next_lesson("Ada Bo Cleo Dev")
    pupil.page.goto(card)
    pupil.sees("There is no table 1 today")
    pupil.look("class-no-table")


def test_the_game_changes_and_what_was_ticked_stays(room, teacher):
    teacher.follow("Next lesson")
    teacher.page.get_by_role("checkbox", name="Ada").check()
    teacher.page.get_by_role("radio", name="Shuffle").check()
    teacher.unfold("New pupils")
    teacher.page.get_by_label("Their names").fill("Pia\nQuinn")
    teacher.unfold("Game and rules")
    teacher.page.get_by_role("radio", name="The Cards We're Dealt").click()
    teacher.sees("Game and rules: The Cards")
    teacher.unfold("House rules")
    teacher.tap("Jokers In")
    teacher.sees("Jokers", "#outcome")
    teacher.look("class-next-rules")
    teacher.tap("See who sits where")
    teacher.sees("Quinn")
    teacher.tap("Start lesson 2")
    teacher.follow("Who sits where")
    expect(teacher.page.get_by_role("listitem")).to_have_count(16)
    expect(teacher.page.get_by_text("Ada")).to_have_count(0)
    teacher.look("class-seating")
    rules = room.table(1).view()["rules"]
    assert (rules["jokers"], rules["overrules"]) == (2, "host")


def test_a_named_variation_is_a_level_even_in_the_middle_of_a_round(room, teacher):
    room.table(1).act("deal", top="5b")
    teacher.follow("Next lesson")
    teacher.unfold("Game and rules")
    teacher.unfold("House rules")
    teacher.tap("Make Zero")
    teacher.page.get_by_label("A name for these rules").fill("Stretch")
    teacher.tap("Keep")
    teacher.sees("Stretch", "#variations")
    teacher.follow("Back to the class")
    teacher.page.get_by_role("link", name="Level").first.click()
    teacher.page.get_by_label("Level of table 1").select_option(label="Stretch")
    teacher.tap("Set the level")
    teacher.tap("Stop the round and deal again")
    teacher.sees("Level: Stretch")
    targets = [room.table(number).view()["rules"]["target"] for number in (1, 2)]
    assert [target == "opposite" for target in targets] == [True, False]


def test_a_teacher_walks_round_with_a_phone(room, phone):
    room.next_lesson("Ada")
    for number in (1, 2, 3):
        for seat in range(3 if number > 1 else 1):
            room.table(number).sit(seat)
        room.table(number).act("deal", top="5b")
    for cards in ("9b 4b", "7b 2b"):
        room.table(3).send("discard", seat=1, cards=cards)
    mobile = phone().open(room.url, room.key)
    mobile.follow("Add latecomers")
    mobile.page.get_by_role("checkbox", name="Ada").check()
    mobile.tap("Seat them")
    mobile.sees("A round is being played there")
    mobile.look("class-latecomers")
    mobile.tap("Stop the round and deal again")
    mobile.sees("7 of 15 have joined")
    assert room.seating()[1] == "Bo Cleo Dev Ada"

    # Hugo alone has no phone, so his seat is the teacher's. The turn is Finn's.
    mobile.follow("Table 2")
    mobile.is_live()
    mobile.sees("Helping table 2")
    mobile.look("class-helping")
    mobile.tap("Draw")
    mobile.sees("Finn drew a card")
    mobile.menu("The class")
    mobile.sees("Jun is stuck")
    mobile.sees("Nobody has joined")
    look_at_both_sizes(mobile, "class-tables")
    mobile.tap("Hide names")
    mobile.sees("Could use a hand")
    mobile.look("class-projected")
    mobile.tap("Call time")
    mobile.tap("End the games")
    mobile.sees("Round 1 is over")
    expect(mobile.page.get_by_text("Jun")).to_have_count(0)
    mobile.page.set_viewport_size({"width": 360, "height": 900})
    mobile.follow("Next lesson")
    mobile.look("class-next-phone")


def test_from_a_finding_to_the_next_step(api, phone):
    room = Classroom.of(api, "Ada Finn Gita", "Hugo Iris Jun", count_cards=False)
    for number in (1, 2):
        room.table(number).act("deal", top="5b")
        ignore_signs(room.table(number), seat=number)
    laptop = phone(1280, 720).open(room.url, room.key)
    laptop.follow("Progress")
    laptop.unfold("Finn")
    laptop.sees("Finn ignores signs")
    look_at_both_sizes(laptop, "class-progress")

    laptop.tap("Project")
    expect(laptop.page.locator(".equation")).to_be_hidden()
    laptop.unfold("Show the working")
    look_at_both_sizes(laptop, "class-project")
    expect(laptop.page.locator(".projected")).to_be_in_viewport(ratio=1)
    laptop.follow("Back to the findings")
    laptop.tap("Show names")

    laptop.page.get_by_role("button", name="Set practice", exact=True).click()
    laptop.look("class-slips")
    pupil = phone().open(laptop.scan(".tile:first-child"))
    pupil.sees("Add these cards")
    laptop.follow("Worksheet")
    laptop.look("class-sheet")
    laptop.follow("Back to the findings")
    laptop.sees("Practice not started")

    laptop.tap("Seat together")
    laptop.tap("See who sits where")
    laptop.look("class-next-preview")
    laptop.tap("Start lesson 2")
    laptop.follow("Progress")
    assert any({"Finn", "Jun"} < set(names.split()) for names in room.seating().values())

    laptop.page.get_by_role("table").get_by_role("link", name="Finn").click()
    look_at_both_sizes(laptop, "class-pupil")
    laptop.unfold("Rename")
    laptop.page.get_by_label("Name, in every lesson").fill("Finlay")
    laptop.tap("Save the name")
    laptop.sees("Finlay", "h1")
    laptop.follow("Progress")
    laptop.follow("Jun")
    laptop.unfold("Remove from the class")
    laptop.tap("Remove for good")
    with laptop.page.expect_download() as download:
        laptop.follow("Download as CSV")
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    missed = [row["pupil"] for row in rows if row["misses"] != "0"]
    assert missed == ["Finlay"]


def test_the_partner_at_a_table_of_two_is_offered_another_table(api, phone):
    room = Classroom.of(api, "Ada Bo", "Cleo Dev Finn", "Gita Hugo")
    device = phone().open(f"{room.url}/pupils/1", room.key)
    device.unfold("Move to another table")
    device.page.get_by_label("Today's table").select_option(label="Away")
    device.sees("Bo would be left alone")
    device.look("class-partner")
    device.tap("Move")
    expect(device.page.get_by_text("Bo would be left alone")).to_have_count(0)
    assert room.seating() == {2: "Cleo Dev Finn", 3: "Gita Hugo Bo"}


def test_an_overview_whose_pass_is_taken_back_shows_no_more_names(room, teacher, phone):
    teacher.unfold("Open this class on another device")
    teacher.tap("Show a new pass")
    other = phone().open(teacher.scan("#pass"))
    other.tap("Open the class")
    other.sees("Cleo")
    teacher.tap("Take back all passes")
    other.sees("For the teacher")
    assert "Cleo" not in other.page.content()


def test_deleting_a_class_ends_on_the_start_page_however_late_the_answer(lan, room, teacher):

    def answer_after_the_next_poll(route):
        room.api.request("DELETE", room.path, token=room.key)
        teacher.page.wait_for_event("response", lambda response: response.status == 404)
        teacher.page.wait_for_timeout(200)  # in which a reload would begin
        route.continue_()

    teacher.page.route("**/delete", answer_after_the_next_poll)
    teacher.unfold("Delete this class")
    teacher.page.get_by_role("button", name="Delete for good").click(no_wait_after=True)
    teacher.page.wait_for_url(f"{lan.lan_url}/")
    assert room.get().status == 404


@pytest.mark.parametrize(
    "fail", [lambda route: route.abort(), lambda route: route.fulfill(status=502, body="Down")]
)
def test_an_overview_that_is_cut_off_says_so_and_keeps_the_tables(teacher, fail):
    warning = teacher.page.get_by_text("Cut off from the referee")
    teacher.page.route("**/tables?*", fail)
    expect(warning).to_be_visible()
    teacher.sees("Cleo", "#tables")
    teacher.page.unroute("**/tables?*")
    expect(warning).to_be_hidden()
