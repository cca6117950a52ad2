"""A teacher runs a lesson for 29 from one laptop."""

import csv
import io

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long

FIRST = "Ada Bo Cleo Dev Éloïse Finn Gita Hugo Iris Jun Kofi Lena Mo Nia Omar"
LAST = "Pia Quinn Ravi Sofia Tomás Uma Vik Wen Ximena Yusuf Zoë Abel Bea Caio"
PUPILS = [*FIRST.split(), *LAST.split()]
PASTED = "\ufeffName\t\r\n\r\n" + "".join(f"{name}\t\r\n" for name in PUPILS)


def play(pupil, number):
    """The second pupil at each table slips in a different way, and the third draws."""
    pupil.key("5b")
    pupil.sees("Target")
    if number % 2:
        pupil.key("9b", "4b")
        pupil.tap("Discard")
        pupil.sees("8 too high")
        pupil.tap("Remove 4, black")
    else:
        pupil.key("9b")
        pupil.tap("Hint")
        pupil.sees("4 to the left", "#notice")
    pupil.key("4r")
    pupil.tap("Discard")
    pupil.sees("is right")
    pupil.tap("Draw")
    pupil.sees("drew a card")


def test_a_lesson_from_roster_to_report(lan, laptop, phone):
    teacher = laptop().open(lan.lan_url)
    teacher.follow("Set up a class")
    teacher.page.get_by_label("Your class list").fill(PASTED)
    teacher.unfold("House rules")
    teacher.tap("Beginner")
    teacher.sees("A to 10", "#outcome")
    teacher.look("class-new")
    teacher.tap("Make the tables")
    teacher.sees("29 pupils at 8 tables")
    teacher.page.get_by_role("combobox", name="Ada").select_option(label="Table 8")
    teacher.tap("Update")
    teacher.sees("Ada", ".tile:last-child")
    teacher.look("class-preview")
    teacher.tap("Start the class")
    teacher.sees("Table cards")
    overview = teacher.page.url

    teacher.follow("Table cards")
    teacher.look("class-cards")
    cards = [f".tile:nth-child({number})" for number in range(1, 9)]
    addresses = [teacher.scan(card) for card in cards]
    teacher.open(overview)

    expected = {name: [0, 0, 0, 0, 0] for name in PUPILS}
    pupil = phone()
    for number, address in enumerate(addresses):
        pupil.open(address).sit("We share this phone")
        second = pupil.page.locator("#seat-1 b").inner_text()
        play(pupil, number)
        expect(pupil.button("black jack")).to_have_count(0)
        expected[second] = [1, number % 2, 1 - number % 2, number % 2, 1]
    for _ in range(2):
        version = pupil.version
        pupil.key("Ab")
        pupil.tap("Discard")
        pupil.reaches(version + 1)
        pupil.tap("Remove ace")
    expected[pupil.page.locator(".on-turn b").inner_text()][1] = 2
    teacher.sees("is stuck: 2 misses")
    teacher.look("class-overview")
    assert pupil.page.goto(f"{overview}/report").status == 401

    pupil.open(addresses[0])
    teacher.tap("Call time")
    teacher.look("class-call-time")
    teacher.tap("Not yet")
    teacher.page.reload()
    expect(teacher.page.get_by_text("won round 1")).to_have_count(0)
    teacher.tap("Call time")
    teacher.tap("End the games")
    pupil.sees("wins")
    expect(teacher.page.get_by_text("won round 1")).to_have_count(8)

    teacher.follow("Progress")
    teacher.look("class-report")
    expect(teacher.page.locator("tbody tr")).to_have_count(29)
    with teacher.page.expect_download() as download:
        teacher.follow("Download as CSV")
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    columns = ("discards", "misses", "hints", "sign_ignored", "won")
    assert {row["pupil"]: [int(row[column]) for column in columns] for row in rows} == expected

    pupil.open(overview)
    pupil.look("class-locked")
    teacher.open(overview)
    pupil.page.get_by_label("The teacher's key").fill(teacher.page.locator("code").text_content())
    pupil.tap("Open the class")
    pupil.look("class-overview-phone")
    for page in ("cards", "report"):
        pupil.open(f"{overview}/{page}").look(f"class-{page}-phone")
    pupil.open(overview)
    pupil.unfold("Delete this class")
    pupil.tap("Delete for good")
    teacher.sees("There is no class with that code")
