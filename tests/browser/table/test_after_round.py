"""What there is to learn after a round, and in the guide."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Api
from tests.tables.test_after_round import whole_round

pytestmark = pytest.mark.long


def test_the_fold_under_the_scores_follows_the_table(lan, host_phone):
    table = whole_round(Api(lan.url))
    shared = host_phone(table, url=f"{lan.lan_url}/t/{table.code}")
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
    reader.sees("whose hand is safe")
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
