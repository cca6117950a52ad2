"""Chromium, less what browsers have gained since those in .browserslistrc."""

import pytest
from playwright.sync_api import expect

from tests.support.people.players import play_for_ben, recorded

pytestmark = pytest.mark.long

NEWER_THAN_THE_FLOOR = """
    AbortSignal.any AbortSignal.timeout Array.fromAsync Array.prototype.findLast
    Array.prototype.findLastIndex Array.prototype.toReversed Array.prototype.toSorted
    Array.prototype.toSpliced Array.prototype.with Document.parseHTMLUnsafe
    Document.prototype.adoptedStyleSheets Document.prototype.startViewTransition
    Element.prototype.checkVisibility Element.prototype.moveBefore Element.prototype.setHTMLUnsafe
    HTMLElement.prototype.hidePopover HTMLElement.prototype.inert HTMLElement.prototype.popover
    HTMLElement.prototype.showPopover HTMLElement.prototype.togglePopover
    HTMLFormElement.prototype.requestSubmit Map.groupBy Navigator.prototype.userActivation
    Navigator.prototype.vibrate Navigator.prototype.wakeLock Object.groupBy Promise.withResolvers
    Set.prototype.difference Set.prototype.intersection Set.prototype.union URL.canParse URL.parse
    window.navigation window.requestIdleCallback
""".split()  # noqa: SIM905
TOO_OLD = "This browser is too old for Referee."


def without(phone, features):
    phone.page.add_init_script("".join(f"delete {feature};" for feature in features))
    return phone


@pytest.mark.parametrize("name", ["zero-out-face-up", "dealt-five-players"])
def test_the_oldest_browser_sits_down_and_plays(lan, new_table, phone, name):
    recording, actions, totals = recorded(name)
    table = new_table(recording["game"], recording["players"], **recording["rules"])
    # By number the page is a secure context, so the offline copy is made as well.
    ben = without(phone(), NEWER_THAN_THE_FLOOR).open(f"{lan.url}/t/{table.code}").sit("Ben")
    assert ben.page.evaluate("AbortSignal.timeout") is None
    expect(ben.page.get_by_text(TOO_OLD)).to_be_hidden()

    play_for_ben(ben, table, actions)

    ben.sees_totals(totals)
    ben.menu("History")
    ben.sees("Ben", "#sheet")
    ben.is_live()


@pytest.mark.parametrize("feature", ["HTMLDialogElement", "CSSLayerBlockRule"])
def test_an_older_browser_is_told_so_even_if_it_can_run_no_module(lan, new_table, phone, feature):
    old = without(phone(), [f"window.{feature}"])
    old.page.route("**/js/{shared/app,table/table}.js", lambda route: route.abort())
    for url in (lan.url, new_table().url):
        old.page.goto(url)
        expect(old.page.get_by_text(TOO_OLD)).to_be_in_viewport()
    old.look(f"too-old-{feature}")
