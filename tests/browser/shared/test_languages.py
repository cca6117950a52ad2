"""Phones at one table in different languages, and layouts under long words."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import on_lan
from tests.support import pseudo
from tests.web.scenes import scene

pytestmark = pytest.mark.long

# From left to right on the screen, whatever the order in the page.
AS_SEEN = """(element) => {
  const letters = [];
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    [...walker.currentNode.data].forEach((letter, at) => {
      const range = new Range();
      range.setStart(walker.currentNode, at);
      range.setEnd(walker.currentNode, at + 1);
      if (/[\\d−+=()]/.test(letter)) letters.push([range.getBoundingClientRect().x, letter]);
    });
  }
  return letters.sort(([a], [b]) => a - b).map(([, letter]) => letter).join("");
}"""
SPILLING = """() => [...document
    .querySelectorAll("button, .button, .segments label, .seat, .stage")]
  .filter((e) => {
    if (!e.matches(".stage")) e.style.overflowWrap = "normal"; // a word broken in two is a fault
    return e.offsetParent && e.scrollWidth > e.clientWidth + 1;
  })
  .map((e) => e.outerHTML.slice(0, 160))"""


def open_in_menu(phone, fold):
    phone.page.locator("[data-panel=menu]").click()
    phone.page.locator(f"#{fold} > summary").click()


def switch_to(phone, name):
    phone.page.locator("#languages summary").click()
    phone.page.get_by_role("link", name=name, exact=True).click()


def test_each_phone_has_its_own_language(new_table, phone, host_phone):
    table, ben = new_table().deal(), phone(locale="fr-CA")
    ana = host_phone(table)
    ben.page.goto(table.url)
    ben.sit("Ben")
    ben.page.locator("#play-typed").fill("neuf de pique et quatre de cœur")
    ben.page.keyboard.press("Enter")
    ana.sees("Ben discarded 9 + (−4) = 5")
    ben.sees("Au tour de Cy")
    expect(ben.page.locator('[data-card="Qr"]')).to_have_text("D")
    ben.look("french")

    open_in_menu(ben, "more")
    switch_to(ben, "Deutsch")
    expect(ben.page.locator("html")).to_have_attribute("lang", "de")
    expect(ben.page).to_have_url(table.url)
    table.act("draw", seat=2)
    ben.sees("Karte", "#last")
    ana.sees("Cy drew a card")
    open_in_menu(ben, "more")
    ben.look("menu-german")
    switch_to(ben, "J Q K")
    expect(ben.page.locator('[data-card="Qr"]')).to_have_text("Q")
    open_in_menu(ben, "wrong")
    ben.page.locator("[data-panel=history]").click()
    expect(ben.page.locator(".history")).to_contain_text("9 + (−4) = 5")
    expect(ben.page.locator(".history")).not_to_contain_text("discarded")

    word = ben.page.locator("#undo").evaluate("(undo) => undo.firstChild.textContent.trim()")
    ben.page.keyboard.press("Escape")
    ben.page.locator("#play-typed").fill(word.lower())
    ben.page.keyboard.press("Enter")
    ana.sees("We took back Cy's draw")


def test_in_a_draft_the_letter_on_a_key_is_that_card(new_table, phone):
    table, ben = new_table("cards-were-dealt"), phone(locale="fr")
    table.act("character", seat=1, card="K")
    ben.page.goto(table.url)
    ben.sit("Ben")
    ben.page.locator("#pick-1-typed").fill("8 d 10 R")
    ben.page.keyboard.press("Enter")
    expect(ben.page.locator(".hands .card")).to_have_text(["8", "10", "D", "R"])


def test_arabic_runs_right_to_left_and_sums_do_not(new_table, phone):
    table, ben = new_table().deal(), phone(locale="ar-EG")
    ben.page.goto(table.url)
    ben.sit("Ben")
    ben.page.locator("#play-typed").fill("٩ أسود، ٤ أحمر")
    ben.page.keyboard.press("Enter")
    ben.reaches(4)

    def left_of(selector):
        return ben.page.locator(selector).bounding_box()["x"]

    assert left_of("#seat-0") > left_of("#seat-3")
    assert left_of('[data-card="2b"]') < left_of('[data-card="3b"]')
    assert left_of(".line text:not(.goal, .step)") < left_of(".line text.goal")
    expect(ben.page.locator(".line .step")).to_have_text(["+9", "−4"])
    assert ben.page.locator(".target").evaluate(AS_SEEN) == "−4"
    assert ben.page.locator("#last p").evaluate(AS_SEEN) == "9+(−4)=5"
    expect(ben.page.locator("#last .sum")).to_have_css("display", "inline-block")
    table.send("discard", seat=2, cards="9b 4r")
    ben.reaches(5)
    assert ben.page.locator(".equation").evaluate(AS_SEEN) == "9+(−4)=5"
    ben.moves_are_in_reach()
    ben.look("arabic")


def test_a_site_speaks_the_browsers_language_from_its_first_screen(site, phone):
    ana = phone(locale="ar")
    ana.page.goto(site.url)
    expect(ana.page.locator("html")).to_have_attribute("dir", "rtl")
    expect(ana.page.locator("#ready")).to_contain_text("جاهز")
    switch_to(ana, "Español")
    expect(ana.page.locator("html")).to_have_attribute("lang", "es")
    ana.follow("Zero Out")
    ana.page.locator(".dock button").click()
    expect(ana.page.locator("#link")).to_have_attribute("data-state", "live")
    ana.page.locator("#deal-typed").fill("reina de corazones")
    ana.page.keyboard.press("Enter")
    ana.sees("reina roja", "#last")


@pytest.fixture(scope="module")
def polyglot(tmp_path_factory):
    server = on_lan(tmp_path_factory.mktemp("pseudo"))
    server.before = "from tests.support import pseudo; pseudo.install()"
    with server:
        yield server


@pytest.mark.parametrize("code", [pseudo.CODE, "es", "fr", "de", "ar"])
def test_long_words_break_no_layout(polyglot, phone, code):
    reader, faults = phone(), {}

    def check(name):
        is_too_wide = reader.page.evaluate("document.documentElement.scrollWidth > 360")
        if spilling := reader.page.evaluate(SPILLING) + ["the page"] * is_too_wide:
            faults[name] = spilling

    def sit_as_host(table):
        reader.hold(table.host, table.url)
        reader.page.goto(table.url)

    for path in ("", "new/zero-out", "new/cards-were-dealt", "rules/cards-were-dealt"):
        reader.page.goto(f"{polyglot.lan_url}/{path}?lang={code}")
        check(path)
    table = polyglot.api.table().deal()
    sit_as_host(table)
    for control in ("#actor-3", '[data-card="5b"]', "#discard"):
        reader.page.locator(control).click()
    reader.page.locator("#notice summary").click()
    expect(reader.page.locator("#notice [data-act]")).to_have_count(4)
    check("ways on")
    if code != pseudo.CODE:
        reader.moves_are_in_reach()
    stages = ("regular play", "regular scored", "regular over", "face-up deal", "face-up play")
    for name in (*stages, "open start", "open draft", "open powers", "open scored", "blind powers"):
        sit_as_host(scene(polyglot.api, name))
        if name == "open draft":
            reader.page.locator("#actor-0").check()
        reader.moves_are_in_reach()
        check(name)
    for panel in ("history", "people", "scores", "mend"):
        reader.page.locator("[data-panel=menu]").click()
        expect(reader.page.locator(".menu")).to_be_visible()
        for fold in reader.page.locator(f".menu details:has([data-panel={panel}])").all():
            fold.locator("summary").first.click()
        check("menu")
        reader.page.locator(f".menu [data-panel={panel}]").click()
        expect(reader.page.locator(".menu")).to_have_count(0)
        check(panel)
        reader.page.keyboard.press("Escape")
    assert faults == {}
