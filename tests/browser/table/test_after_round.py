"""What there is to learn after a round, and in the guide."""

import pytest
from playwright.sync_api import expect

from tests.browser.site.test_site import import_record, install
from tests.tables.test_after_round import missed, whole_round

pytestmark = pytest.mark.long


def test_the_fold_under_the_scores_follows_the_table(api, host_phone):
    table = whole_round(api)
    shared = host_phone(table)
    expect(shared.page.locator("#board").get_by_text("wins").filter(visible=True)).to_have_count(1)
    shared.unfold("Worth a look")
    expect(shared.page.get_by_text("Ana did best against par.")).to_be_in_viewport()
    shared.look("worth-a-look")
    table.act("rename", seat=0, name="Zoe")
    shared.sees("Zoe did best against par.")  # and it stays open
    shared.tap("Undo Dee's pass")
    expect(shared.page.get_by_text("Worth a look")).to_have_count(0)


def test_a_power_is_tried_in_the_guide(lan, phone):
    reader = phone().open(f"{lan.lan_url}/rules/cards-were-dealt")
    reader.page.get_by_text("Try this power").first.click()
    reader.key("10")
    expect(reader.page.get_by_text("whose hand is safe")).to_be_in_viewport()
    reader.look("try-a-power")
    reader.key("7")
    reader.sees("Now remove one.")
    reader.key("10")
    reader.sees("Ana leads by 9 to 8.")
    reader.context.set_offline(True)
    reader.tap("Try again")
    reader.sees("That needs a connection.")
    reader.context.set_offline(False)
    reader.tap("Try again")
    expect(reader.page.get_by_role("button", name="7", exact=True)).to_be_visible()


def test_a_missed_discard_is_found_while_the_next_round_begins(api, host_phone):
    table = missed(api, "5b 9b 4r 2b 2r Qr")
    shared = host_phone(table)
    shared.unfold("Worth a look")
    shared.sees("Ben could have put down four cards here.")
    shared.tap("Can you find them?")
    shared.page.get_by_role("checkbox", name="black 9").check()
    shared.tap("Check")
    shared.sees("4 too high")
    shared.look("missed-discard")
    shared.reaches(table.act("next")["version"])
    for card in ("red 4", "black 2", "red 2"):
        shared.page.get_by_role("checkbox", name=card).check()
    shared.tap("Check")
    shared.sees("with the most cards")
    table.act("undo")
    table.act("undo")
    shared.tap("Show me")
    shared.sees("this puzzle has gone")
    shared.context.set_offline(True)
    shared.tap("Check")
    shared.sees("That needs a connection.")


def test_a_site_plays_an_example_and_a_puzzle_offline(api, site, phone, tmp_path):
    (record := tmp_path / "record.json").write_bytes(missed(api).get("/record").data)
    shared = install(phone(), site)
    site.stop()
    import_record(shared, site.url, record)
    shared.unfold("Worth a look")
    shared.tap("Can you find them?")
    shared.tap("Show me")
    shared.sees("= 5", "#sheet")
    shared.open(f"{site.url}rules/cards-were-dealt").page.get_by_text("Try this").last.click()
    shared.key("J")
    shared.sees("Ana leads by 17 to 16.")
