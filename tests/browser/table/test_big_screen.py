"""The big screen: the target, the turn and the last verdict, for both sides of the table."""

import pytest
from playwright.sync_api import expect

from tests.tables.scenes import win

NEAR, FAR = ".side:not(.far)", ".side.far"
OUT_OF_SIGHT = """() => [...document.querySelectorAll(".side")].flatMap((side) => {
  const outer = side.getBoundingClientRect();
  return [...side.querySelectorAll("p, h2, dt, dd")].filter((part) => {
    const box = part.getBoundingClientRect();
    return box.top < outer.top || box.bottom > outer.bottom
      || box.left < outer.left || box.right > outer.right;
  });
}).length"""


@pytest.mark.parametrize("size", [(360, 640), (1280, 720)])
def test_both_sides_read_the_target_the_turn_and_the_verdict(new_table, phone, size):
    table = new_table()
    screen = phone(*size).open(f"{table.url}/screen")
    screen.sees("Ana deals 5 each", NEAR)
    assert screen.scan() == table.url
    table.act("deal", top="5b")
    table.act("discard", seat=1, cards="9b 4r")
    expect(screen.page.locator(".side")).to_have_text(["Target −4 Cy's turn ✓ Ben is right!"] * 2)
    expect(screen.page.locator(FAR)).to_have_css("transform", "matrix(-1, 0, 0, -1, 0, 0)")
    expect(screen.page.locator(".qr")).to_be_hidden()
    assert screen.page.locator(f"{NEAR} .target b").bounding_box()["height"] > size[1] / 5
    table.send("discard", seat=2, cards="9b Qr")
    screen.sees("9 + (−12) = −3", NEAR)
    screen.sees("1 too high", NEAR)
    expect(screen.page.get_by_role("link", name="Back to the table")).to_be_in_viewport(ratio=1)
    screen.look(f"big-screen-{size[0]}")


def test_a_projector_shows_one_side_and_remembers_that(new_table, laptop):
    table = new_table()
    screen = laptop().open(f"{table.url}/screen")
    screen.page.get_by_label("Both sides").uncheck()
    screen.open(f"{table.url}/screen")
    expect(screen.page.locator(FAR)).to_be_hidden()
    expect(screen.page.locator(NEAR)).to_be_visible()


def test_both_sides_have_the_clock(new_table, laptop):
    table = new_table(minutes=5).deal()
    screen = laptop().open(f"{table.url}/screen")
    expect(screen.page.locator(".side time")).to_contain_text([":", ":"])


@pytest.mark.parametrize("size", [(360, 640), (1280, 720), (1920, 1080)])
def test_it_shows_eight_players_whole(new_table, phone, size):
    table = new_table("zero-out", 8, decks=2, version="face_up", play_to=1)
    screen = phone(*size).open(f"{table.url}/screen")

    def shows_all(view):
        screen.reaches(view["version"])
        screen.page.wait_for_function(f"({OUT_OF_SIGHT})() === 0")

    hands = ["2b 2r 3b 3r 5b", *(f"{rank}b {rank}r {rank}b {rank}r {rank}b" for rank in "6789JQK")]
    shows_all(table.act("deal", top="5b", hands=hands, overrule=True))
    shows_all(win(table, 0))
    screen.sees("Ana wins the match!", NEAR)
    expect(screen.page.locator(f"{NEAR} dt")).to_have_count(8)
    screen.look(f"screen-podium-{size[0]}")
    table.act("undo")
    shows_all(table.act("end"))
