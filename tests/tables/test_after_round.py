"""What is worth a look after a round."""

import html
import re
from statistics import mean

import pytest

from benchmarks import pars
from tests.games.playing import drafting, face_up, revealed
from tests.tables.scenes import DEALT, draft, unload

PICKS = (
    "Q Q 10 10 8 8 6 4 4 3 2 A",
    "K K J J 10 9 8 2 A 3 5 A",
    "7 7 7 6 6 6 5 5 4 4 Q 8",
    "K J 10 9 9 9 7 5 3 3 2 2",
)


def text(table, path="after-round", token=None):
    answer = table.page(f"/{path}", token)
    assert answer.status == 200, answer.text
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", answer.text)).split())


def everyone_passes(table):
    while (turn := table.view()["turn"]) is not None:
        table.act("pass", seat=turn)
    return table


def whole_round(api, **rules):
    table = drafting(api, "Q K J A", **rules)
    for seat, cards in enumerate(PICKS):
        table.act("pick", seat=seat, cards=cards)
    return everyone_passes(table)


# The steal


def test_the_steal_that_would_have_won_does_win(api, service):
    table = revealed(api, "A 3", "Q 4 6 8 K")
    table.act("pass", seat=1)
    assert text(table) == ""
    table.act("steal", seat=0, source=1, pile="discards", card="K")
    unload(service)
    assert text(table) == (
        "Worth a look Ana could have taken an 8 from Ben's hand, and won by 11 to 10. That is in "
        "place of “Ana took a king from Ben's discards”, with every other move the same."
    )
    table.act("undo")
    assert text(table) == ""
    view = table.act("steal", seat=0, source=1, pile="hand", card="8")
    assert [result["score"] for result in view["results"]] == [11, 10]


def test_the_steal_follows_a_correction(api):
    table = everyone_passes(revealed(api, "A 3", "Q 4 6 8"))
    assert "Ana could have" in text(table)
    entries = table.get("/history").json["entries"]
    [pick] = [entry["entry"] for entry in entries if entry["text"].startswith("Ben kept")]
    table.act("correct", entry=pick, action={"type": "pick", "seat": 1, "cards": "6 6 8"})
    assert text(table) == ""


def test_a_steal_isnt_offered_if_it_breaks_a_rule_or_spoils_a_later_move(api):
    shielded = everyone_passes(revealed(api, "Q 2", "K 9"))
    assert text(shielded) == ""
    table = revealed(api, "Q 2", "A 3", "J 4 7")
    table.act("pass", seat=0)
    table.act("steal", seat=1, source=2, pile="hand", card="7")
    assert table.view()["winners"] == [1]
    assert text(table) == ""  # Ana's only winning card is the 7 that Ben then took


def test_no_steal_is_offered_under_blind_steals_or_across_a_mend(api):
    assert text(everyone_passes(revealed(api, "A 3", "Q 4 6 8", steals="blind"))) == ""
    table = everyone_passes(revealed(api, "A 3", "Q 4 6 8"))
    table.act("set", seat=1, pile="hand", cards="2 6 8")
    assert text(everyone_passes(table)) == ""


# Par


@pytest.mark.parametrize("rules", [{}, {"rounds": 1}, {"values": {"A": 1}, "jokers": 0}])
def test_each_score_stands_against_its_par_best_first(api, rules):
    table = whole_round(api, **rules)
    assert "Ana did best against par. Player Par Against par Ana 78 −2 Dee 87 −8" in text(table)


@pytest.mark.parametrize(
    "rules", [{"jokers": 1}, {"values": {"K": 10}}, {"character_scores": True}, {"steals": "blind"}]
)
def test_par_is_for_the_classic_rules(api, rules):
    assert "par" not in text(whole_round(api, **rules)).lower()


def test_a_jack_who_comes_last_can_do_best_and_totals_tell_no_secret(api):
    told = set()
    for secret in ("2 3", "K Q"):
        table, phones = draft(api, "Q K J A")
        table.act("pick", phones[1], seat=1, cards=secret)
        table.act("scores", scores=[78, 90, 75, 85])
        told.add(text(table, token=""))
    [only] = told
    assert "Cy did best against par" in only and "Cy 67 +8" in only


def test_there_is_no_par_without_every_character_and_pick(api):
    unknown = api.table(DEALT)
    unknown.act("character", seat=0, card="J")
    unknown.act("scores", scores=[1, 2, 3, 4])
    assert text(unknown) == text(everyone_passes(revealed(api, "Q 2", "K 9"))) == ""


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_pars_still_fit_the_rules(players):
    against = [pars.against_par(seats) for seats in pars.rounds(players, 60)]
    for differences in pars.by_character(against).values():
        assert abs(mean(differences)) < 4


# A discard that was missed

BENS = "9b 4r 5b 2b 2r 3b 3r"  # on a black 5: the 9, the 4 and both pairs, or the 5 and both pairs


def missed(api, hand=BENS, played="5b", **rules):
    others = " ".join(["Kb", "Kb", "Qb", "Qb", "Jb", "Jb", "10b"][: len(hand.split())])
    table = face_up(api, [others, hand], hand_size=len(hand.split()), **rules)
    table.act("discard", seat=1, cards=played)
    table.act("end")
    return table


def puzzle_of(table):
    page = table.api.get(f"/t/{table.code}/after-round").text
    return re.search('data-panel="(.*?)"', page)[1]


def tried(table, puzzle, cards):
    return text(table, f"{puzzle}/attempt?" + "&".join(f"cards={card}" for card in cards.split()))


def test_a_missed_discard_is_a_puzzle_that_keeps_its_answer_until_asked(api):
    table = missed(api)
    assert "Ben could have put down six cards here." in text(table)
    puzzle = puzzle_of(table)
    assert "=" not in text(table, puzzle)
    assert "9 + (−4) + 2 + (−2) + 3 + (−3) = 5" in text(table, f"{puzzle}/attempt?answer")
    assert "These make 5:" in text(table, f"{puzzle}/attempt?answer")
    assert "✗ 4 too high" in tried(table, puzzle, "9b")
    assert "Can you use more cards?" in tried(table, puzzle, "5b 2b 2r 3b 3r")
    assert "★" in tried(table, puzzle, "3r 3b 2r 2b 4r 9b")
    for not_held in ("", "5b 2b 2r 2b 2r 3b 3r", "5b Kb Kr", "<b>"):
        assert "Choose at least one card" in tried(table, puzzle, not_held)


def test_any_equally_good_answer_passes_by_the_tables_own_values(api):
    table = missed(api, "5b 2b 3b Ab 9b 7b 7r", positive="red", values={"9": 4, "7": 50})
    for cards in ("2b 3b 7b 7r", "Ab 9b 7b 7r"):
        assert "★" in tried(table, puzzle_of(table), cards)


def test_a_puzzle_lasts_into_the_next_round_and_goes_with_an_undo(api):
    table = missed(api)
    puzzle = puzzle_of(table)
    table.act("next")
    assert text(table) == "" and "★" in tried(table, puzzle, "9b 4r 2b 2r 3b 3r")
    table.act("undo")
    table.act("undo")
    assert api.get(f"/t/{table.code}/{puzzle}").status == 404


def test_only_a_clear_miss_is_shown(api):
    assert text(missed(api, "5b 9b 4r Kr Qr")) == ""  # two cards for one
    assert text(missed(api, played="9b 4r 2b 2r 3b 3r")) == ""
    assert "three cards" in text(missed(api, "5b 2b 2r"))
    assert text(api.table().deal()) == ""


def test_a_draw_can_miss_too_and_each_player_is_named_once(api):
    table = face_up(api, ["Kb Kb Qb Qb Jb", "9b 4r 8r 2b 2r"])
    for seat, card in ((1, "10r"), (0, "Jb"), (1, "10r")):
        table.act("draw", seat=seat, card=card, overrule=True)
    table.act("end")
    assert text(table).count("Ben could have") == 1


def test_a_class_keeps_its_puzzles_from_strangers(api):
    made = api.post("/api/classes", {"game": "zero-out", "roster": "Ana\nBen"}).json
    code = made["tables"][0]["code"]
    for path in ("", "/1/0", "/1/0/attempt"):
        assert api.get(f"/t/{code}/after-round{path}").status in (401, 403)
