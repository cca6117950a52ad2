"""The diagnosis and the measure of skill, on sums that are written out."""

from dataclasses import replace
from itertools import count

import pytest

from referee.games.zero_out.moves import Discard, Draw, Facts, Sum
from referee.games.zero_out.settings import Rules
from referee.games.zero_out.state import State
from referee.practice.evidence import Evidence, from_table, skill
from referee.practice.findings import findings
from referee.practice.puzzles import values_of

CLOCK = count()
SINGLES, ONE_SIGN, MIXED = "5b=5", "2b 3b=5", "9b 4r=5"
IGNORED = "7b 3r=10, 2r 6b=8, 4r 5r=9, 9b 4r=13"


def sums(written, times=1, *, at_table=False):
    """From “7b 3r=10, 2b 3b=5”, with the totals that the pupil gave."""
    done = []
    for one in written.split(", ") * times:
        cards, given = tuple(one.partition("=")[0].split()), int(one.partition("=")[2])
        added = Sum(values_of(cards), (), given)
        done.append(Evidence(cards, added, given, at_table, next(CLOCK), at_table))
    return done


def played(written, times=1):
    return sums(written, times, at_table=True)


def codes(evidence):
    return [finding.code for finding in findings(evidence)]


@pytest.mark.parametrize(
    ("code", "written"),
    [
        ("ignores_signs", IGNORED),
        ("adds_then_minus", "7b 3r=-10, 2r 6b=-8, 4r 5r=-9, 9b 4r=-13"),
        ("two_negatives", "4r 5r=9, 7b 3r=4, 2r 6r=8, 2r 6b=4, 9r Ar=10, 3r 3r=6, 8b 2r=6"),
        ("wrong_sign", "7b 3r=-4, 2r 6b=-4, 4r 5r=-9, 2b 9r=7, 8r Ab=7"),
        ("skips_zero", "2b 7r=-6, 2r 6b=5, 7b 3r=4, Ab 9r=-9, 3r 8b=6"),
        ("counts_the_start", "2b 7r=-4, 2r 6b=3, 7b 3r=5, 3b 4b=6, 4r 5r=-8"),
        ("court_values", "Kb 3r=7, Qr 2r=-12, 7b 3r=4, Jb Qb=20, 2b Kr=-8"),
    ],
)
@pytest.mark.parametrize("done", [sums, played])
def test_each_habit_is_named_with_its_wrong_sums(code, written, done):
    evidence = done(written)
    [finding] = findings(evidence)
    assert finding.code == code
    assert list(finding.examples) == [one for one in evidence if not one.is_right]


def test_a_finding_is_a_sentence_for_the_teacher_and_another_for_the_learner():
    [finding] = findings(sums(IGNORED))
    assert str(finding.as_json("Wren")["message"]) == "Wren ignores signs."
    assert str(finding.as_json()["message"]).startswith("You often")
    assert finding.as_json()["examples"][0] == {
        "cards": ["7b", "3r"],
        "given": 10,
        "sum": 4,
        "written": "7 + (−3) = 10",
        "at_table": False,
    }


def test_one_wrong_sum_is_no_finding_however_often_it_is_entered():
    assert codes(played("7b 3r=10, 3r 7b=10, 2b 3b=5", 5)) == []


def test_no_habit_is_named_while_another_fits_as_well():
    both_fit = sums("4r 5r=9, 2r 6r=8, 9r Ar=10, 3r 3r=6")
    assert codes(both_fit) == []
    assert codes(both_fit + sums("7b 3r=4, 2r 6b=4, 8b 2r=6")) == ["two_negatives"]
    assert codes(both_fit + sums("7b 3r=10")) == ["ignores_signs"]


def test_practice_and_the_table_add_up_to_a_finding_that_neither_gives():
    at_home, in_class = sums("7b 3r=10, 2r 6b=8"), played("4r 5r=9, 9b 4r=13")
    assert (codes(at_home), codes(in_class)) == ([], [])
    assert codes(in_class + at_home) == ["ignores_signs"]


def test_a_pupil_may_have_two_habits():
    courts = sums("Kb 3b=13, Qb 2b=12, Jb Qb=20, 5b Kb=15")
    assert sorted(codes(sums(IGNORED) + courts)) == ["court_values", "ignores_signs"]


def test_a_finding_fades_after_eight_right_sums_that_could_have_shown_it():
    habit = sums(IGNORED + ", 6r 2r=8, 7r Ar=8")
    assert codes(habit + sums(ONE_SIGN, 20) + sums(MIXED, 7)) == ["ignores_signs"]
    mended = habit + sums(MIXED, 8)
    assert codes(mended) == codes(mended + sums("5b 2r=7")) == []
    assert codes(mended + sums(IGNORED, 2)) == ["ignores_signs"]


def test_twelve_discards_show_what_a_pupil_never_plays():
    assert codes(played(SINGLES, 11)) == codes(sums(ONE_SIGN, 30)) == []
    assert codes(played(SINGLES, 12)) == ["single_cards"]
    assert codes(played(SINGLES, 11) + played(ONE_SIGN)) == ["avoids_mixed_signs"]
    assert codes(played(MIXED) + played(SINGLES, 30)) == []


def test_the_tutorials_red_with_black_doesnt_hide_what_a_pupil_never_plays():
    in_the_tutorial = [replace(one, at_table=False) for one in played(MIXED)]
    assert codes(in_the_tutorial + played(SINGLES, 12)) == ["single_cards"]


@pytest.mark.parametrize("discards", [3, 7, 40])
def test_skill_tells_apart_pupils_who_are_all_always_right(discards):
    unlucky = skill(played(f"{SINGLES}, {SINGLES}, {MIXED}", discards))
    one_colour = skill(played(f"{SINGLES}, {ONE_SIGN}, {ONE_SIGN}", discards))
    assert 1 > unlucky > one_colour > skill(played(SINGLES, 3 * discards)) > 0
    assert skill(played(SINGLES, discards)) < skill([]) < unlucky
    assert skill(played(f"{MIXED}, 7b 3r=10", discards)) < unlucky


@pytest.mark.parametrize(
    ("fields", "written"),
    [
        ({}, "7 + (−3) + 2 = 5"),
        ({"said": 12}, "7 + (−3) + 2 = 12"),
        ({"said": 6}, "7 + (−3) + 2 = 6"),
        ({"totals": (7, 10, 12)}, "7 + (−3) = 10"),
        ({"totals": (7, 4, 6)}, "7 + (−3) + 2 = 6"),
        ({"minus": (1, 2), "totals": (7, 4, 2)}, "7 − (−3) = 4"),
    ],
)
def test_a_discard_shows_the_total_that_the_pupil_had_in_mind(fields, written):
    state = State(Rules(), 0, (5, 5), pile=("5b",)).ruled(target=5)
    discard = Discard(("7b", "3r", "2b"), seat=0, **fields)
    assert from_table(state, Facts(discard), 0).written == written
    assert from_table(state, Facts(Draw(0)), 0) is None
