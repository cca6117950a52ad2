"""The solver, hints, kinds of miss and the worked example."""

import random
from collections import Counter
from itertools import combinations, product

import pytest

from referee.cards import RANKS
from referee.errors import Refusal
from referee.games.zero_out import coach, hints
from referee.games.zero_out.judging.solver import best_discard
from tests.games.playing import Round, dealt, face_up, foul

ODD = {rank: 2 * at + 75 for at, rank in enumerate(RANKS)}


def brute_force(values, target, subtract, fewest):
    sizes = (
        size
        for signs in product((0, 1, -1) if subtract else (0, 1), repeat=len(values))
        if 1 in signs and sum(s * v for s, v in zip(signs, values, strict=True)) == target
        if (size := len(values) - signs.count(0)) >= min(fewest, len(values))
    )
    return max(sizes, default=0)


@pytest.mark.parametrize("most", [1, 2, 3])
def test_solver_can_be_limited_to_short_sums(most):
    chance = random.Random(most)
    for _ in range(200):
        values, target = [chance.randint(-6, 6) for _ in range(6)], chance.randint(-6, 6)
        sizes = range(1, most + 1)
        fits = [size for size in sizes if target in map(sum, combinations(values, size))]
        found = best_discard(values, target, most=most)
        assert (found.size if found else 0) == max(fits, default=0)
        assert not found or sum(values[at] for at in found.added) == target


@pytest.mark.parametrize("subtract", [False, True])
@pytest.mark.parametrize("target", ["top", "opposite", "zero"])
@pytest.mark.parametrize("min_cards", [1, 2, 3])
def test_solver_agrees_with_brute_force_and_its_answer_is_legal(subtract, target, min_cards):
    chance = random.Random(f"{subtract} {target} {min_cards}")
    for _ in range(60):
        game = Round(
            "zero-out",
            2,
            subtract=subtract,
            target=target,
            min_cards=min_cards,
            positive=chance.choice(["black", "red"]),
            values=chance.choice([{}, {"J": 10, "Q": 10, "K": 10}, ODD]),
            ranks=chance.choice(["A-5", "A-K"]),
            decks=chance.choice([1, 2]),
        )
        top, *hand = chance.sample(game.rules.deck(), chance.randint(2, 8))
        game.act("deal", top=top)
        game.act("set", seat=1, count=len(hand))
        hint = hints.hint(game.state, hints.HintForm(3, tuple(hand)))
        values = [game.rules.worth[card] for card in hand]
        assert hint["most"] == brute_force(values, game.state.target, subtract, min_cards)
        if hint["can_discard"]:
            assert Counter(hint["cards"]) <= Counter(hand)
            game.act("discard", seat=1, cards=hint["cards"], minus=hint["minus"])


def test_solver_takes_a_hand_far_beyond_brute_force():
    game = Round("zero-out", 2, subtract=True, target="zero", decks=2, values=ODD)
    game.act("deal", top="5b")
    assert hints.hint(game.state, hints.HintForm(2, tuple(game.rules.deck())))["most"] == 104


def ask(table, level, **fields):
    return table.post("/hints", {"level": level, **fields})


def test_each_level_of_hint_tells_only_its_part(api):
    table = dealt(api)
    one, two, three = (ask(table, level, cards="9b Kb 4r").json for level in (1, 2, 3))
    assert (one["can_discard"], one.keys() & {"most", "cards"}) == (True, set())
    assert (two["most"], "cards" in two) == (2, False)
    assert (three["cards"], three["message"]) == (["9b", "4r"], "Try black 9 and red 4.")
    assert ask(table, 1, cards="Kb").json["can_discard"] is False


def test_the_smallest_discard_comes_a_card_at_a_time_and_its_last_only_at_level_3(api):
    table, hand = dealt(api), "9b 3r Ar Kb Kr"

    def start(level, jumps):
        shown = ask(table, level, cards=hand, jumps=jumps).json["start"]
        return [jump["card"] for jump in shown["working"]["jumps"]], shown["left"]

    assert start(2, 1) == (["9b"], 2)
    assert start(2, 2) == start(2, 9) == start(1, 9) == (["9b", "3r"], 1)
    assert start(3, 3) == (["9b", "3r", "Ar"], 0)
    assert ask(table, 2, cards="5b", jumps=1).json["start"]["working"] is None
    assert "start" not in ask(table, 2, cards="Kb", jumps=1).json


def test_chosen_cards_are_told_how_far_they_are_with_no_hand(api):
    table = dealt(api, subtract=True)
    assert ask(table, 1, chosen="9b").json["message"] == "From 9, the target is 4 to the left."
    assert ask(table, 1, chosen="2r").json["message"] == "From −2, the target is 7 to the right."
    assert ask(table, 1, chosen="9b 4b", minus=[1]).json["message"] == "That lands on the target."


@pytest.mark.parametrize("rule", ["announce", "running_totals"])
def test_a_hint_adds_nothing_up_where_the_players_must(api, rule):
    table = dealt(api, **{rule: True})
    assert ask(table, 1, chosen="9b 3r").json["working"] is None
    start = ask(table, 2, cards="9b 3r Ar", jumps=2).json["start"]
    assert start == {"message": "Try black 9 and red 3.", "working": None, "left": 1}


def test_hints_need_a_hand_unless_face_up_and_can_be_turned_off(api):
    assert ask(dealt(api), 1).error == (400, "bad_request")
    assert ask(face_up(api), 2).json["most"] == 4
    assert ask(face_up(api), 4).error == (400, "bad_request")
    assert ask(face_up(api, hints=False), 1).error == (403, "forbidden")
    assert ask(api.table(), 1, cards="5b").error == (422, "wrong_phase")


def test_no_hint_suggests_a_discard_to_one_who_must_draw(api):
    table = face_up(api, wrong_sum="draw")
    foul(table, "discard", seat=1, cards="9b")
    assert ask(table, 1).json["can_discard"] is False


@pytest.mark.parametrize(
    ("cards", "said", "kind"),
    [
        ("2b 3r", None, "sign_ignored"),
        ("5r", None, "sign_ignored"),
        ("9b 4b", None, "sign_ignored"),
        ("9b 4r", 13, "sign_ignored"),
        ("Kb 5r", None, "face_value"),
        ("Kb Qb 9r 6r", None, "face_value"),
        ("Ab 9r", None, "face_value"),
        ("9b 3r", None, "other_miss"),
        ("9b 4r", 6, "other_miss"),
    ],
)
def test_kinds_of_miss(cards, said, kind):
    game = Round("zero-out", 2)
    game.act("deal", top="5b")
    facts = game.judge("discard", seat=1, cards=cards, said=said).facts
    assert game.game.teaching.kind_of_miss(game.state, facts) == kind


@pytest.mark.parametrize(("cards", "larger"), [("5b", 4), ("9b 2b 2r 4r", 0)])
def test_face_up_discard_says_if_a_larger_one_existed(cards, larger):
    game = Round("zero-out", 2, version="face_up")
    game.act("deal", top="5b", hands=["Kb Kb Qb Qb Jb", "9b 4r 5b 2b 2r"])
    facts = game.judge("discard", seat=1, cards=cards).facts
    assert game.game.tell(facts, game.names, openly=True).working["larger"] == larger


def test_working_strikes_out_pairs_and_gives_the_distance():
    game = Round("zero-out", 2)
    game.act("deal", top="5b")
    facts = game.judge("discard", seat=1, cards="2b 9b 2r").facts
    shown = game.game.tell_miss(facts, game.names).working
    jumps = [(jump["to"], jump["cancelled"]) for jump in shown["jumps"]]
    assert (jumps, shown["distance"]) == ([(2, True), (11, False), (9, True)], 4)
    assert str(shown["spoken"]) == "2, plus 9, plus negative 2, is 9"


def test_worked_example_is_legal_and_found_in_few_steps_under_any_rules(monkeypatch):
    sums, real = [], coach.Sum
    monkeypatch.setattr(coach, "Sum", lambda *given: sums.append(1) or real(*given))
    choices = {
        "ranks": ["7", ["A", "K"], "A-K"],
        "values": [{}, ODD, dict.fromkeys(RANKS, 100)],
        "decks": [1, 2],
        "target": ["top", "opposite", "zero"],
        "min_cards": [1, 3],
        "subtract": [False, True],
        "positive": ["black", "red"],
    }
    for chosen in product(*choices.values()):
        try:
            game = Round("zero-out", 2, hand_size=3, **dict(zip(choices, chosen, strict=True)))
        except Refusal:
            continue
        sums.clear()
        example = coach.example(game.rules)
        assert len(sums) < 2000
        cards = [jump["card"] for jump in example["working"]["jumps"]]
        game.act("deal", top=example["top"])
        game.act("set", seat=1, count=len(cards))
        game.act("discard", seat=1, cards=cards, minus=[1] if game.rules.subtract else [])
