"""Names, line-ups and rules between rounds, and the scores that follow them."""

import pytest

from referee.classroom.roster.shortening import with_initials
from referee.schema.names import distinct
from tests.games.playing import dealt, each
from tests.tables.scenes import DEALT, draft, finish, history, win


def sheet(table):
    data = table.get("/scores.csv").data
    assert data.startswith(b"\xef\xbb\xbf")
    return data.decode("utf-8-sig").split("\r\n")[:-1]


def test_everyone_keeps_their_name_total_and_phone_when_players_come_and_go(api):
    table = dealt(api)
    phones = [table.sit(seat) for seat in range(3)]
    assert table.send("players", players=[2, 1]).error == (422, "wrong_phase")
    win(table, 2)
    assert each(table.act("players", players=[2, "Zoë", 1]), "name") == ["Ana", "Ben", "Cy"]
    view = table.act("next")
    assert each(view, "name") == ["Cy", "Zoë", "Ben"]
    assert (each(view, "total"), view["dealer"]) == ([1, 0, 0], 0)
    assert [table.view(phone)["you"]["seats"] for phone in phones] == [[], [2], [0]]
    assert table.send("deal", phones[0], top="5b").error == (403, "forbidden")
    win(table, 0)
    table.act("next")
    assert each(table.act("players", players=[0, 2]), "total") == [0, 2]
    assert table.view(phones[0])["you"]["seats"] == [0]
    assert sheet(table) == [
        "round,seat,player,score,total,won,match",
        *['1,0,"Ana",0,0,0,1', '1,1,"Ben",0,0,0,1', '1,2,"Cy",1,1,1,1'],
        *['2,0,"Cy",1,2,1,1', '2,1,"Zoë",0,0,0,1', '2,2,"Ben",0,0,0,1'],
    ]
    places = table.get("/standings").json["players"]
    assert [(p["label"], p["place"], p["by_round"], p["played"]) for p in places[:2]] == [
        ("Cy", 1, [1, 2], 2),
        ("Ana", 2, [0, 0], 1),
    ]


@pytest.mark.parametrize("players", [[0, 0], [0, 9], [0, True], [0, " "], [0], [0, 1, *"abc"]])
def test_an_impossible_lineup_changes_nothing(api, players):
    table = api.table(players=2)
    assert table.send("players", players=players).status == 400
    assert table.view()["version"] == 1


def test_rules_change_between_rounds_and_earlier_rounds_keep_theirs(api):
    table = dealt(api)
    assert table.send("rules", rules={"hand_size": 3}).error == (422, "wrong_phase")
    win(table, 1)
    assert table.send("rules", rules={"hand_size": 99}).error == (400, "bad_rules")
    assert table.act("rules", rules={"hand_size": 3})["rules"]["hand_size"] == 5
    table.act("next")
    assert each(table.act("deal", top="5b"), "cards") == [3, 3, 3]
    table.act("end")
    rounds = table.get("/standings").json["rounds"]
    assert [len(scored["house_rules"]) for scored in rounds] == [0, 1]


def test_a_fifth_player_brings_the_joker(api):
    view = api.table(DEALT, 4).act("players", players=[0, 1, 2, 3, "Eli"])
    assert (view["rules"]["jokers"], view["picks"]) == (1, 9)


def test_two_players_with_one_name_are_told_apart_everywhere(api):
    table = dealt(api, ["Sam", "Ana", "Sam"])
    assert each(table.view(), "name") == ["Sam", "Ana", "Sam"]
    assert "Sam (2)" in table.send("draw", seat=2).json["message"]
    win(table, 2)
    paths = [table.path + p for p in ("", "/history", "/standings", "/scores.csv", "/people")]
    paths += [f"/t/{table.code}{p}" for p in ("", "/screen", "/people", "/scores", "/history")]
    for path in paths:
        text = api.get(path, table.host).text
        assert "Sam (1)" in text and "Sam (2)" in text, path
    assert each(table.act("rename", seat=2, name=" Sam  B "), "label") == ["Sam", "Ana", "Sam B"]
    assert history(table)[-1]["text"] == "Sam is now called Sam B."


def test_a_numbered_label_is_never_someone_elses_name():
    assert distinct(["Sam", "sam", "Sam (1)"]) == ["Sam (2)", "sam (3)", "Sam (1)"]


def test_standings_give_results_by_character(api):
    table, phones = draft(api, "K J")
    table.act("pick", phones[0], seat=0, cards="9 8")
    assert finish(table, phones)["phase"] == "scored"
    assert table.get("/standings").json["characters"] == [
        {"name": "King Pin", "played": 1, "won": 1, "average": 17},
        {"name": "Jack of All Trades", "played": 1, "won": 0, "average": 0},
    ]


def test_the_history_is_paged_without_gaps_or_repeats(api):
    table = dealt(api, 2)
    for turn in range(1, 101):
        table.act("draw", seat=turn % 2)
    pages = [table.get("/history").json]
    while older := pages[-1]["older"]:
        pages.append(table.get(f"/history?before={older}").json)
    assert [len(page["entries"]) for page in pages] == [50, 50, 2]
    assert [i["entry"] for page in pages for i in page["entries"]] == list(range(102, 0, -1))
    assert table.get("/history?before=-3").json == {"entries": [], "older": None}


def test_a_newcomer_sits_before_the_next_round_begins(api):
    table = dealt(api)
    win(table, 1)
    table.act("players", players=[0, 1, 2, "Dee"])
    [dee] = table.get("/people", "").json["joining"]
    phone = api.post(f"{table.path}/requests", dee["for"]).json
    table.act("answer", request=phone["request"], approve=True)
    assert table.act("next", phone["token"])["you"]["seats"] == [3]
    assert table.send("sit", player=9).error == (400, "bad_request")


def test_a_leaver_who_is_added_by_name_is_the_same_player(api):
    table = dealt(api)
    ben = table.sit(1)
    win(table, 1)
    table.act("players", players=[0, 2])
    table.act("next")
    assert table.get("/people", ben).json["removed"] == ["Ben"]
    view = table.act("players", players=[0, 2, " ben "])
    assert (each(view, "label"), each(view, "total")) == (["Ana", "Cy", "Ben"], [0, 0, 1])
    assert table.view(ben)["you"]["seats"] == [2]
    assert each(table.act("players", players=["Ben", 0, 1]), "id") == [3, 0, 1]


def test_an_arabic_name_of_two_words_is_never_cut_in_half(api):
    names = ["عبد الرحمن الهاشمي", "عبد الله الشامي", "نور الدين السيد", "نور الدين العلي"]
    shorts = [player["short"] for player in api.table(players=names).view()["players"]]
    assert shorts == ["عبد الرحمن", "عبد الله", "نور الدين س", "نور الدين ع"]
    assert with_initials(["أبو بكر الصديق", "فاطمة الزهراء"]) == ["أبو بكر ص.", "فاطمة ز."]
