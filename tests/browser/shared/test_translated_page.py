"""A browser that translates the page leaves names, codes and the letters on cards alone."""

import re

import pytest

pytestmark = pytest.mark.long

# Names that are also words, and one that would break a careless pattern.
NAMES = ["Rose", "Hunter Greenwood-Smith", "Joy (C++)"]
TRANSLATABLE = """() => {
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (!parentElement.closest('[translate="no"], script')) texts.push(data.trim());
  }
  return texts;
}"""


def would_be_translated(phone, code):
    texts = phone.page.evaluate(TRANSLATABLE)
    spoiled = [text for text in texts if re.search(f"Rose|Hunter|Joy|{code}|^[AJQK]$", text)]
    assert spoiled == []
    return " ".join(texts)


def test_at_zero_out_through_moves_fouls_and_sheets(new_table, phone):
    table = new_table("zero-out", NAMES)
    rose = phone().open(table.url)
    assert "Who are you?" in would_be_translated(rose, table.code)
    rose.sit("Rose")
    rose.key("Qb")
    rose.sees("Hunter's turn")
    rose.key("Kb", "Ar")
    rose.tap("Discard")
    rose.unfold("Something else")
    rose.sees("not Rose's")
    assert "'s turn, not" in would_be_translated(rose, table.code)
    rose.look("names-marked")
    table.act("end")
    rose.sees("Next round")
    for sheet in ("History", "People", "Standings"):
        rose.menu(sheet)
        rose.sees(sheet, "#sheet-title")
        would_be_translated(rose, table.code)
        rose.tap("Close")
    rose.open(table.url.split("/t/")[0])
    would_be_translated(rose, table.code)


def test_in_the_draft_and_the_powers(new_table, host_phone):
    table = new_table("cards-were-dealt", NAMES)
    shared = host_phone(table)
    for seat, character in enumerate("QKA"):
        table.act("character", seat=seat, card=character)
        shared.reaches(table.act("pick", seat=seat, cards="Q 8 J")["version"])
        would_be_translated(shared, table.code)
    for seat in range(3):
        shared.reaches(table.act("done", seat=seat, overrule=True)["version"])
    assert "Queen Boss" in would_be_translated(shared, table.code)


def test_on_a_teachers_pages(api, lan, phone):
    room = api.post("/api/classes", {"game": "zero-out", "tables": [NAMES]}).json
    teacher = phone(extra_http_headers={"Authorization": f"Bearer {room['token']}"})
    for page in ("", "/seating", "/cards", "/report"):
        teacher.open(f"{lan.lan_url}/class/{room['code']}{page}")
        teacher.sees("Rose")
        would_be_translated(teacher, room["tables"][0]["code"])
