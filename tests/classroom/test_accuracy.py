"""Accuracy is the share of a pupil's sums that were right at the first try, without help."""

import pytest

from tests.support.classroom import Classroom

RIGHT, OTHER_RIGHT, WRONG = "9b 4r", "2b 3b", "9b 3r"  # on a black 5


class Ben:
    """He has his own phone, and it is his turn."""

    def __init__(self, api):
        self.room = Classroom.of(api, "Ana Ben Cy", overrules="host", hand_size=10)
        self.table = self.room.table(1)
        self.phone = self.table.sit(1)
        self.table.act("deal", top="5b")

    def act(self, kind, **fields):
        return self.table.act(kind, self.phone, **fields)

    def plays(self, cards, **fields):
        self.act("discard", seat=1, cards=cards, **fields)

    def misses(self, cards=WRONG, **fields):
        answer = self.table.send("discard", self.phone, seat=1, cards=cards, **fields)
        assert answer.status == 422
        return self.table.view()["version"]

    def draws_and_waits(self):
        self.act("draw", seat=1)
        self.act("draw", seat=0, forgot=1)

    @property
    def score(self):
        [lesson] = self.room.progress()["Ben"]
        return lesson["first_try"], lesson["sums"], lesson["accuracy"]


@pytest.fixture
def ben(api):
    return Ben(api)


def test_a_turn_is_one_sum_however_many_tries_it_takes(ben):
    assert ben.score == (0, 0, None)
    ben.misses()
    ben.misses("8b")
    assert ben.score == (0, 1, 0)
    ben.plays(RIGHT)
    ben.plays("4r", forgot=2)
    assert ben.score == (1, 2, 0.5)
    assert "<td>1 of 2</td>" in ben.room.page("/progress").text


def test_a_miss_counts_though_the_pupil_strikes_it_out(ben):
    for guess in ("2b", "3b", "4b"):
        ben.act("strike", entry=ben.misses(guess))
    ben.plays(RIGHT)
    assert ben.score == (0, 1, 0)


def test_a_miss_that_the_teacher_strikes_out_does_not(ben):
    ben.table.act("strike", entry=ben.misses())
    ben.plays(RIGHT)
    assert ben.score == (1, 1, 1)


def test_nor_does_one_that_was_right_after_all(ben):
    ben.misses("6b")
    ben.table.act("correct", entry=3, action={"type": "deal", "top": "6b"})
    ben.plays("6b")
    assert ben.score == (1, 1, 1)


def test_an_overruled_wrong_sum_is_not_right(ben):
    ben.table.act("discard", seat=1, cards=WRONG, overrule=True)
    assert ben.score == (0, 1, 0)


def test_undoing_cleans_no_miss_and_repeats_no_success(ben):
    ben.misses()
    ben.act("draw", seat=1)
    ben.act("undo")
    ben.plays(RIGHT)
    for _ in range(2):
        ben.act("undo")
        ben.plays(OTHER_RIGHT)
    assert ben.score == (0, 1, 0)


def test_a_miss_belongs_to_the_turn_that_it_was_entered_for(ben):
    ben.misses(forgot=3)
    ben.plays(RIGHT, forgot=3)
    assert ben.score == (0, 1, 0)
    ben.misses(forgot=2)
    ben.plays("4r", forgot=5)
    assert ben.score == (1, 3, 0.33)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_sum_after_a_hint_is_not_a_first_try(ben, level):
    ben.act("hint", level=level, cards=RIGHT)
    assert ben.score == (0, 0, None)
    ben.plays(RIGHT)
    ben.plays("4r", forgot=2)
    assert ben.score == (1, 2, 0.5)


@pytest.mark.parametrize(("level", "first_try"), [(1, 1), (3, 0)])
def test_a_draw_does_not_clean_a_hint_that_named_the_cards(ben, level, first_try):
    ben.act("hint", level=level, cards=RIGHT)
    ben.draws_and_waits()
    ben.plays(RIGHT)
    assert ben.score == (first_try, 1, first_try)


@pytest.mark.parametrize(("cards", "totals", "right"), [("4r 9b", [-4, 5], 0), ("5b", [5], 1)])
def test_a_draw_does_not_clean_cards_that_the_referee_has_added(ben, cards, totals, right):
    ben.table.act("undo")
    ben.table.act("rules", rules={"running_totals": True})
    ben.table.act("deal", top="5b")
    for _ in range(2):
        ben.misses(RIGHT, totals=[0, 0])
    ben.draws_and_waits()
    ben.plays(cards, totals=totals)
    assert ben.score == (right, 2, right / 2)
