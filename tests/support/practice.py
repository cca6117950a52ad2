"""A learner on a practice's page, who reads the cards from the screen."""

from itertools import combinations

from playwright.sync_api import expect

from referee.cards import CARDS, card_name
from referee.practice.puzzles import values_of

BY_NAME = {card_name(card): card for card in CARDS}
BOUNCE_MS = 320


def tap(phone, name):
    """As a thumb does that isn't bouncing."""
    button = phone.page.get_by_role("button", name=name, exact=True)
    button.wait_for()
    phone.page.wait_for_timeout(BOUNCE_MS)
    button.click()


def cards_shown(phone):
    phone.button("Check").wait_for()
    cards = phone.page.locator("#screen .card").all()
    return [BY_NAME[card.get_attribute("aria-label")] for card in cards]


def give(phone, total):
    phone.button("Check").wait_for()
    phone.page.wait_for_timeout(BOUNCE_MS)
    for key in str(total):
        phone.page.locator(f"[data-key='{'sign' if key == '-' else key}']").click()
    phone.tap("Check")


def choose(phone, *cards):
    phone.button("Check").wait_for()
    phone.page.wait_for_timeout(BOUNCE_MS)
    for card in cards:
        phone.page.locator(f"[name=cards][value='{card}']:not(:checked)").first.click()
    phone.tap("Check" if cards else "None of them do")


def answer_rightly(phone):
    cards = cards_shown(phone)
    if phone.has("[name=total]"):
        give(phone, sum(values_of(cards)))
    else:
        target = int(phone.page.locator(".target b").inner_text().replace("−", "-"))
        ways = (way for size in range(len(cards), 0, -1) for way in combinations(cards, size))
        choose(phone, *next((way for way in ways if sum(values_of(way)) == target), ()))
    expect(phone.page.locator(".hit")).to_be_visible()


def is_at(phone, number):
    expect(phone.page.locator("[name=number]")).to_have_value(str(number))
