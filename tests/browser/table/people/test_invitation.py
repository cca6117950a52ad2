"""Helping phones to find a laptop."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long

HELP = "No phone yet?"


def opened_with_a_clock(host_phone, table):
    table.act("sit", seat=0)
    host = host_phone(table)
    host.page.clock.install()
    return host.open(table.url)


def wait(phone, seconds):
    with phone.page.expect_response("**/invitation"):
        phone.page.clock.fast_forward(seconds * 1000)


def test_help_comes_when_no_phone_has_and_goes_when_one_does(new_table, host_phone, phone):
    table = new_table()
    host = opened_with_a_clock(host_phone, table)
    wait(host, 3)
    expect(host.button(HELP)).to_have_count(0)
    wait(host, 30)
    expect(host.button(HELP)).to_be_in_viewport(ratio=1)
    host.look("no-phone-offer")
    host.tap(HELP)
    host.sees("Use a hotspot")
    host.look("no-phone-help")
    host.tap("Close")
    phone().open(table.url)
    wait(host, 3)
    expect(host.button(HELP)).to_have_count(0)


def test_a_shared_phone_shows_the_qr_code_only_when_asked(new_table, host_phone):
    table = new_table()
    shared = host_phone(table)
    expect(shared.page.locator(".qr:visible")).to_have_count(0)
    shared.tap("Invite")
    assert shared.scan("#invite") == table.url


def test_the_qr_code_follows_the_address(own_lan, new_table, host_phone):
    table = new_table(server=own_lan)
    host = host_phone(table)
    host.tap("Invite")
    own_lan.stop()
    moved = own_lan.environment["REFEREE_PUBLIC_URL"] = f"http://moved.test:{own_lan.port}"
    own_lan.start()
    host.sees(moved, "#invite")
    assert host.scan("#invite") == f"{moved}/t/{table.code}"
