"""A round of The Cards We're Dealt scored from totals, with no cards."""

import pytest

from tests.games.playing import each, foul, revealed
from tests.tables.scenes import DEALT, draft, finish, history, imported


def test_totals_score_round_after_round(api):
    table = api.table(DEALT, 3)
    view = table.act("scores", scores=[40, 57, 57])
    assert (view["phase"], view["winners"], view["turn"]) == ("scored", [1, 2], None)
    assert each(view, "score") == each(view, "total") == [40, 57, 57]
    assert (
        view["recent"][0]["text"] == "Everyone added up their own hand: Ana 40, Ben 57 and Cy 57."
    )
    assert table.act("next")["dealer"] == 1
    assert each(table.act("scores", scores=[10, 0, 1]), "total") == [50, 57, 58]
    assert table.get("/scores.csv").text.splitlines()[4].startswith('2,0,"Ana",10,50,1')
    assert table.get("/standings").json["characters"] == []


def test_totals_can_end_the_powers_and_leave_the_piles_in_view(api):
    table = revealed(api, "Q 2 4", "K 9")
    view = table.act("scores", scores=[30, 20])
    assert (each(view, "score"), each(view, "hand")) == ([30, 20], [["2", "4"], ["9"]])
    assert table.act("undo")["phase"] == "powers"


@pytest.mark.parametrize("scores", [None, [1], [1, 2, 3], [1, -2], [1, 2.5], [1, "2"], [1, 10**9]])
def test_each_seat_needs_one_whole_number(api, scores):
    assert api.table(DEALT, 2).send("scores", scores=scores).error == (400, "bad_request")


def test_totals_are_mended_by_correcting_them(api):
    table = revealed(api, "Q 2 4", "K 9")
    entry = table.act("scores", scores=[30, 20])["version"]
    assert foul(table, "scores", scores=[1, 2])[0] == "wrong_phase"
    assert foul(table, "set", seat=0, pile="hand", cards="2")[0] == "wrong_phase"
    assert foul(table, "turn", seat=0)[0] == "wrong_phase"
    view = table.act("correct", entry=entry, action={"type": "scores", "scores": [30, 32]})
    assert (view["winners"], each(view, "total")) == ([1], [30, 32])


def seen_by_ben(api, picks, phase):
    """All that Ben and a watcher can read, after the totals and again in the next round."""
    table, phones = draft(api, steals="blind" if phase == "powers" else "open")
    table.act("pick", phones[0], seat=0, cards=picks)
    if phase == "powers":
        finish(table, phones)
    entry = table.act("scores", scores=[5, 6, 7])["version"]
    fix = {"entry": entry, "action": {"type": "scores", "scores": [8, 6, 7]}}
    seen = [table.act("correct", phones[1], preview=True, **fix)]
    assert {"label": "Winner", "before": "Cy", "after": "Ana"} in seen[0]["changes"]
    for kind, fields in (("correct", fix), ("next", {})):
        table.act(kind, **fields)
        for token in (phones[1], ""):
            seen += [table.view(token) | {"code": ""}, history(table, token)]
            seen += [table.get(path, token).json for path in ("/record", "/standings")]
    return table, seen


@pytest.mark.parametrize("phase", ["draft", "powers"])
def test_picks_that_were_secret_stay_so(api, phase):
    table, seen = seen_by_ben(api, "2 9", phase)
    assert seen == seen_by_ben(api, "8 3", phase)[1]
    record = table.get("/record", "").json
    assert record["partial"]
    assert each(imported(api, record).view(), "total") == [8, 6, 7]
