"""What the server does for Hands-free: offering it, and adding up cards that are only laid out."""

import pytest

from tests.support.classroom import Classroom

BUTTON = 'id="hands-free"'


@pytest.mark.parametrize(
    ("rules", "cards", "is_right"),
    [
        ({}, "9b+4r", True),
        ({}, "9b+3r", False),
        ({"target": "opposite"}, "9r+4b", True),
        ({"values": {"K": 9}}, "Kb+4r", True),
        ({"min_cards": 2}, "5b", False),
    ],
)
def test_laid_cards_are_added_up_and_nothing_is_entered(api, rules, cards, is_right):
    table = api.table(count_cards=False, **rules).deal("5b")
    before = table.view()
    answer = table.page(f"/laid?cards={cards}")
    assert (answer.status, "data-right" in answer.text) == (200, is_right)
    assert table.view() == before


@pytest.mark.parametrize("cards", ["", "banana", "Joker"])
def test_laid_cards_must_be_cards(api, cards):
    table = api.table(count_cards=False).deal()
    assert table.page(f"/laid?cards={cards}").status == 400


@pytest.mark.parametrize("rule", ["announce", "running_totals", "subtract"])
def test_the_referee_doesnt_add_for_players_who_are_meant_to(api, rule):
    table = api.table(count_cards=False, **{rule: True}).deal()
    assert BUTTON not in table.page().text
    assert table.page("/laid?cards=9b+4r").status == 403


def test_nobody_else_can_try_a_sum_without_risking_a_miss(api):
    path = "/laid?cards=9b+4r"
    assert api.table().deal().page(path).status == 403
    table = api.table(count_cards=False, overrules="host").deal()
    assert table.page(path).status == 200
    assert table.page(path, table.sit(1)).status == 403
    assert api.get(f"/t/{api.table(count_cards=False).deal().code}{path}").status == 403
    in_class = Classroom.of(api, "Ana Ben").table(1).deal()
    in_class.act("stop_counting")
    assert in_class.page(path).status == 403


def test_who_is_offered_it(api):
    table = api.table(overrules="host")
    assert BUTTON in table.page().text
    assert BUTTON in table.deal().page().text
    assert BUTTON not in table.page(token=table.sit(1)).text
    assert BUTTON not in api.table(version="face_up").page().text
    assert BUTTON not in Classroom.of(api, "Ana Ben").table(1).page().text
