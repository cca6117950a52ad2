"""Long names, names that read from right to left, and messages where people are looking."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long

LONG_NAMES = ["Maximilianus", "Christopher", "Wilhelmina", "Bartholomew"]
BROKEN_WORDS = """() => {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const broken = [];
  while (walker.nextNode()) {
    for (const word of walker.currentNode.data.matchAll(/[A-Za-z]+/g)) {
      const range = new Range();
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map((box) => box.top));
      if (lines.size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""
# The left edge of each of some pieces of an element's text, taken in reading order.
LEFT_EDGES = """(element, pieces) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const edges = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (let at = 0; (at = node.data.indexOf(pieces[edges.length], at)) >= 0; at++) {
      const range = new Range();
      range.setStart(node, at);
      range.setEnd(node, at + pieces[edges.length].length);
      edges.push(range.getBoundingClientRect().left);
    }
  }
  return edges;
}"""


def test_long_names_stay_whole_and_four_face_up_hands_are_in_sight(new_table, phone, host_phone):
    table = new_table("zero-out", LONG_NAMES, version="face_up")
    assert phone().open(table.url).page.evaluate(BROKEN_WORDS) == []
    hands = ["Kb Qb Jb 10b 9b", "9b 4r 2b 3b Ar", "Kr Qr Jr 10r 9r", "8b 7b 6b 8r 7r"]
    table.act("deal", top="5b", hands=hands)
    for drawn in ("Kb", "Qb", "Jb", "Kr"):
        table.act("draw", seat=2, card=drawn, overrule=True)
    table.act("discard", seat=1, cards="9b 4r", overrule=True)
    shared = host_phone(table)
    assert shared.page.evaluate(BROKEN_WORDS) == []
    expect(shared.page.locator(".hands .card").last).to_be_in_viewport(ratio=1)
    shared.look("four-hands")


def test_right_to_left_names_keep_the_order_of_turns_and_sentences(new_table, host_phone):
    names = ["مريم", "דוד", "سارة"]
    table = new_table("cards-were-dealt", names).become("QKA")
    for seat in range(3):
        table.act("pick", seat=seat, cards="8 7")
        table.act("done", seat=seat, overrule=True)
    laptop = host_phone(table, 1280, 720)
    edges = laptop.page.get_by_text("Order:").evaluate(LEFT_EDGES, names)
    assert len(edges) == 3 and edges == sorted(edges)

    table = new_table("zero-out", names).deal()
    table.act("end")
    table.act("finish")
    headline = laptop.open(table.url).page.locator("#podium h2")
    edges = headline.evaluate(LEFT_EDGES, [*names, "share"])
    assert len(edges) == 4 and edges == sorted(edges)


def test_a_refusal_calls_a_field_what_the_form_does(new_table, host_phone):
    table = new_table(announce=True).deal()
    shared = host_phone(table)
    shared.key("5b")
    shared.tap("Discard")
    shared.page.get_by_label("Your total").fill("5.5")
    shared.tap("Check")
    shared.sees("“Your total” must be a whole number.")


@pytest.mark.parametrize("contents", [b"round,seat\n1,0", b"[]"])
def test_a_failed_import_says_what_to_do_in_sight(lan, phone, contents):
    guest = phone().open(lan.lan_url)
    guest.unfold("Import a record")
    upload = {"name": "scores.json", "mimeType": "application/json", "buffer": contents}
    guest.page.get_by_label("A record exported").set_input_files(upload)
    guest.tap("Import")
    expect(guest.page.get_by_text("Choose the file that Export saved")).to_be_in_viewport(ratio=1)
    guest.look("failed-import")


def test_an_export_that_would_leave_out_secrets_says_so(new_table, host_phone):
    table = new_table("cards-were-dealt", 2)
    ben = table.sit(1)
    table.act("character", seat=1, card="Q")
    host = host_phone(table)
    host.menu("Standings")
    host.sees("Export")
    expect(host.page.get_by_text("leaves out")).to_have_count(0)
    table.act("pick", ben, seat=1, cards="8")
    host.sees("leaves out the other players' secret cards")


def test_speech_is_started_inside_the_first_tap_after_a_reload(new_table, host_phone):
    shared = host_phone(new_table())
    shared.menu("More")
    shared.page.get_by_role("switch", name="Say the working").check()
    shared.page.add_init_script(
        "window.during = []; speechSynthesis.speak = () => during.push(window.event?.type);"
    )
    shared.page.reload()
    shared.is_live()
    shared.tap("Invite")
    assert shared.page.evaluate("during") == ["click"]


def test_nothing_lies_under_a_notch_on_any_side(new_table, host_phone):
    shared = host_phone(new_table(), 700, 400)
    insets = {"top": 20, "left": 40, "right": 30, "bottom": 25}
    devtools = shared.context.new_cdp_session(shared.page)
    devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    box = shared.page.locator("#app").bounding_box()
    assert box == {"x": 40, "y": 20, "width": 630, "height": 355}
