"""Whole practices by simulated pupils. The benchmark runs many more of them."""

from random import Random

import pytest

from benchmarks.subjects.pupils import SLIPS, Pupil
from referee.practice import dealing
from referee.practice.choosing import puzzles_on
from referee.practice.habits import HABITS
from referee.practice.keeper import from_body, to_body
from referee.practice.puzzles import Add, Answer, Make
from tests.support.people.learner import SOUND


def codes(practice):
    return [finding.code for finding in practice.findings()]


def test_the_tutorial_comes_first_and_then_every_stage_in_order_with_both_kinds():
    tips = [SOUND.practise(done, Random(0)).tip for done in range(5)]
    assert (len(set(tips[:4])), all(tips[:4]), tips[4]) == (4, True, None)
    puzzles = [answer.puzzle for answer in SOUND.practise(16, Random(0)).answers[4:]]
    assert [puzzle.stage for puzzle in puzzles] == sorted([*dealing.STAGES] * 2)
    assert {type(puzzle) for puzzle in puzzles} == {Add, Make}


@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_is_named_within_forty_puzzles_and_fades_once_it_is_mended(habit):
    practices = [Pupil(habit).practise(40, Random(seed)) for seed in range(3)]
    assert [codes(practice) for practice in practices] == [[habit]] * 3
    assert codes(SOUND.practise(25, Random(0), practices[0])) == []


@pytest.mark.parametrize(("slip", "rate"), [*((slip, 1 / 12) for slip in SLIPS), ("anywhere", 1)])
def test_slips_are_no_habit(slip, rate):
    assert codes(Pupil(slip=slip, slip_rate=rate).practise(40, Random(0))) == []


def test_a_pupil_with_a_habit_still_gets_most_puzzles_right():
    answers = Pupil("ignores_signs").practise(100, Random(0)).answers
    assert 0.75 <= sum(answer.is_right for answer in answers) / len(answers) <= 0.9


def test_a_missed_puzzle_comes_back_once_a_little_later():
    practice = SOUND.practise(6, Random(0))
    missed = practice.puzzle
    practice = practice.after(Answer(missed, total=99), Random(0))
    later = [answer.puzzle for answer in SOUND.practise(30, Random(0), practice).answers[7:]]
    assert [(at, one.cards) for at, one in enumerate(later) if one.again] == [(3, missed.cards)]


@pytest.mark.parametrize("before", [0, 2, 17])
def test_a_teachers_puzzles_are_a_whole_set_at_once_and_are_set_only_once(before):
    puzzles = puzzles_on("skips_zero", "7B")
    practice = SOUND.practise(before, Random(0)).assigned(puzzles)
    practice = SOUND.practise(3, Random(0), practice).assigned(puzzles)
    practice = SOUND.practise(7, Random(0), practice)
    assert [answer.puzzle for answer in practice.answers_from(practice.first)] == puzzles
    assert (practice.answered, practice.nth(practice.number)) == (before + 10, 1)


def test_a_long_practice_is_stored_whole_and_stays_small():
    practice = Pupil("wrong_sign").practise(150, Random(0)).assigned(puzzles_on(None, "7B"))
    assert from_body(to_body(practice)) == practice
    assert len(to_body(practice)) < 10_000
