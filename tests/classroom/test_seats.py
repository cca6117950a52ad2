"""Who sits where: moves, tables of two, and a table's own `players`, `rename` and `undo`."""

import re

import pytest

from tests.support.classroom import Classroom

NOTHING_TO_UNDO = (422, "nothing_to_undo")


@pytest.fixture
def room(api):
    return Classroom.of(api, "Ana Ben Cy", "Dee Eli", "Fay Gus")


def names_at(table):
    return " ".join(player["name"] for player in table.view()["players"])


def test_a_tables_undo_stops_at_a_move_to_another_table(room):
    old, new = room.table(1), room.table(2)
    old.act("deal", top="5b")
    assert room.change(*room.ids("Ana"), table=2, redeal=True).status == 200
    assert old.view()["undo"] is new.view()["undo"] is None
    assert old.send("undo").error == new.send("undo").error == NOTHING_TO_UNDO
    new.act("rules", rules={"hand_size": 4})
    assert new.act("undo")["rules"]["hand_size"] == 5
    assert room.seating() == {1: "Ben Cy", 2: "Dee Eli Ana", 3: "Fay Gus"}


def test_a_move_that_the_new_table_refuses_stops_no_round_at_the_old(api):
    room = Classroom.of(api, "Ana Ben Cy", "Dee Eli Fay Gus")
    before = room.table(1).act("deal", top="5b")
    assert room.change(1, table=2, name="Anna", redeal=True).error == (400, "bad_rules")
    assert room.table(1).view() == before


def test_a_player_who_is_brought_back_leaves_their_new_table(room):
    room.change(*room.ids("Ana"), table=2)
    room.table(2).act("deal", top="5b")
    assert room.table(1).send("players", players=[1, 2, 0]).error == (422, "wrong_phase")
    room.table(2).act("abandon")
    room.table(1).act("players", players=[1, 2, "Ana"])
    assert room.seating() == {1: "Ben Cy Ana", 2: "Dee Eli", 3: "Fay Gus"}
    assert len(room.ids()) == 7


def test_a_player_who_is_left_out_is_away_and_can_sit_anywhere(room):
    room.table(1).act("players", players=[1, 2])
    assert room.table(1).send("undo").error == NOTHING_TO_UNDO
    room.table(3).act("players", players=[0, 1, "ana"])
    assert (room.seating()[3], len(room.ids())) == ("Fay Gus Ana", 7)


def test_a_tables_players_sent_twice_enrols_once(room):
    for _twice in range(2):
        room.table(2).act("players", players=[0, 1, "Jo"], id="add-jo")
        room.change(*room.ids("Jo"), table=3)
    assert (room.seating()[2], len(room.ids())) == ("Dee Eli", 8)


def test_a_tables_rename_reaches_every_lesson_and_counts_once(room):
    first = room.table(1)
    room.next_lesson()
    second = room.table(1)
    second.act("rename", seat=0, name="Anna", id="once")
    assert names_at(first) == "Anna Ben Cy"
    first.act("rename", seat=0, name="Hannah")
    second.act("rename", seat=0, name="Anna", id="once")
    assert (names_at(second), room.ids("Hannah")) == ("Hannah Ben Cy", [1])


def test_the_players_of_an_earlier_lesson_stay(room):
    first = room.table(1)
    room.next_lesson()
    assert first.send("players", players=[0, 1, 2, "Jo"]).error == (403, "forbidden")


def test_a_removed_pupil_can_be_neither_seated_nor_named_again(room):
    room.remove(*room.ids("Ana"))
    table = room.table(1)
    assert table.send("players", players=[0, 1, 2]).error == (400, "bad_request")
    assert table.send("rename", player=0, name="Ana").error == (404, "not_found")


def test_a_removed_pupils_seat_goes_when_the_round_ends(room):
    table = room.table(1)
    phone = table.sit(1)
    table.act("deal", top="5b")
    room.remove(*room.ids("Ben"))
    assert table.act("draw", phone, seat=1)["players"][1]["name"] == "Former pupil"
    table.act("end")
    table.act("next")
    assert names_at(table) == "Ana Cy"
    assert table.send("deal", phone, top="5b").error == (403, "forbidden")


def test_a_draft_goes_on_after_a_removal_even_if_its_first_move_is_undone(api):
    room = Classroom.of(api, "Ana Ben Cy", game="cards-were-dealt")
    table = room.table(1)
    table.act("character", seat=0, card="K")
    room.remove(*room.ids("Ben"))
    table.act("character", seat=2, card="Q")
    players = table.act("undo", seat=0)["players"]
    assert [player["role"] is not None for player in players] == [False, False, True]
    table.act("abandon")
    assert names_at(table) == "Ana Cy"


def test_the_partner_at_a_table_of_two_is_asked_about(room):
    [dee] = room.ids("Dee")
    asked = room.change(dee, table=0).json
    assert asked["need"]["field"] == "partner_table"
    assert asked["message"].startswith("Eli would be left alone.")
    assert room.change(dee, table=0, partner_table=2).error == (400, "bad_rules")
    assert room.change(dee, table=2).status == 200
    assert room.change(dee, table=0, partner_table=3).status == 200
    assert room.seating() == {1: "Ana Ben Cy", 3: "Fay Gus Eli"}


def test_a_table_that_was_left_keeps_its_figures_and_is_the_next_to_be_used(room):
    table = room.table(2).deal()
    table.act("discard", seat=1, cards="9b 4r")
    [dee] = room.ids("Dee")
    assert room.change(dee, table=0, partner_table=0).error == (422, "wrong_phase")
    assert room.change(dee, table=0, partner_table=0, redeal=True).status == 200
    assert room.progress()["Eli"][0]["discards"] == 1
    again = room.post("/tables", players=["Eli", "Jo"]).json
    assert (again["code"], again["number"], names_at(table)) == (table.code, 2, "Eli Jo")


def test_a_removed_pupils_partner_joins_the_smallest_table_from_its_next_round(room):
    third = room.table(3).deal()
    assert room.remove(*room.ids("Dee")).status == 204
    assert room.seating() == {1: "Ana Ben Cy", 3: "Fay Gus"}
    third.act("end")
    third.act("next")
    assert names_at(third) == "Fay Gus Eli"


def test_a_removed_pupils_partner_is_away_if_no_table_has_room(api):
    room = Classroom.of(api, "Ana Ben", "Cy Dee Eli Fay")
    room.remove(*room.ids("Ana"))
    assert room.seating() == {2: "Cy Dee Eli Fay"}
    assert "Ben" in room.ids()


def test_a_table_that_was_left_tells_its_phones_and_takes_no_more_taps(api, room):
    table = room.table(2)
    phone = table.sit(1)
    room.change(*room.ids("Dee"), table=0, partner_table=3)
    assert "Ask your teacher where to sit." in table.page("/snapshot", phone).text
    assert table.send("deal", phone, top="5b").error == (403, "forbidden")


def pupils_at(room):
    return {table["number"]: " ".join(table["pupils"]) for table in room.get().json["tables"]}


def test_a_removed_pupils_partner_shows_at_the_new_table_and_is_enrolled_once(room):
    for number in (2, 3):
        room.table(number).act("deal", top="5b")
    room.remove(*room.ids("Dee"))
    assert pupils_at(room) == {1: "Ana Ben Cy", 3: "Fay Gus Eli"}
    assert "Eli" in room.page("/tables").text and "Eli" in room.page("/cards").text
    refused = room.post("/pupils", name="eli", table=1)
    assert refused.json["message"].startswith("Eli is at table 3 already.")
    assert len(room.get().json["pupils"]) == 6


def test_a_pupil_moved_after_time_is_called_shows_at_one_table(room):
    for number in (1, 2):
        room.table(number).act("deal", top="5b")
    room.table(1).act("discard", seat=1, cards="9b 4r")
    room.post("/end")
    room.change(*room.ids("Cy"), table=2)
    assert pupils_at(room) == {1: "Ana Ben", 2: "Dee Eli Cy", 3: "Fay Gus"}
    assert [player["left"] for player in room.get().json["tables"][0]["players"]] == [0, 0, 1]
    for page in ("/tables", "/cards"):
        assert len(re.findall(r"\bCy\b", re.sub("<[^>]*>", " ", room.page(page).text))) == 1


def test_undo_gives_a_removed_pupil_no_seat_back(room):
    table = room.table(1)
    phone = table.sit(2)
    table.act("deal", top="5b")
    room.remove(*room.ids("Cy"))
    room.post("/end")
    table.act("next")
    assert table.send("undo").error == NOTHING_TO_UNDO
    assert table.get("/history", phone).status == 403


def test_moves_made_before_a_removal_can_be_undone_and_redone(api, service):
    room = Classroom.of(api, "Ana Ben Cy Dee")
    table = room.table(1).deal()
    for seat in (1, 2, 3, 0):
        table.act("draw", seat=seat)
    table.act("discard", seat=1, cards="2b 3b")
    for pupil in room.ids("Cy Dee"):
        room.remove(pupil)
    with service.registry.open(table.code) as opened:
        opened.trim()
    undone = table.act("undo")
    assert (undone["turn"], undone["players"][1]["cards"]) == (1, 6)
    assert [table.act(kind)["turn"] for kind in ("undo", "redo", "redo")] == [0, 1, 2]
    table.act("end")
    table.act("next")
    assert names_at(table) == "Ana Ben"
