"""Taps that are made offline on a shared phone, and what becomes of them on return."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.games.playing import face_up


@contextmanager
def offline(phone):
    phone.context.set_offline(True)
    yield
    phone.context.set_offline(False)


def with_a_wrong_sum_first(new_table, host_phone):
    table = new_table("zero-out", 3).deal()
    shared = host_phone(table)
    with offline(shared):
        shared.key("9b", "5r")
        shared.tap("Discard for Ben")
        shared.tap("Draw for Cy")
        shared.tap("Draw for Ana")
        shared.key("5r", "10b")
        shared.tap("Discard for Ben")
    shared.sees("Didn't count: Discard black 9, red 5 for Ben.")
    shared.sees("Still waiting: Draw for Cy, Draw for Ana, and Discard red 5, black 10 for Ben.")
    assert table.each("cards") == [5, 5, 5]
    return table, shared


def test_moves_made_offline_all_land_in_turn(table, shared):
    with offline(shared):
        for name in ("Ben", "Cy", "Dee", "Ana", "Ben"):
            shared.tap(f"Draw for {name}")
        shared.act_for("Cy")
        shared.key("5b")
        shared.tap("Discard for Cy")
        shared.tap("Draw for Dee")
        shared.sees("7 taps waiting")
        shared.look("queued")
    shared.reaches(9)
    assert table.each("cards") == [6, 7, 5, 7]
    expect(shared.page.locator("#notice")).to_be_empty()


def test_taps_behind_a_wrong_sum_keep_their_owners(new_table, host_phone):
    table, shared = with_a_wrong_sum_first(new_table, host_phone)
    shared.look("held")
    shared.moves_are_in_reach()
    shared.page.reload()
    shared.tap("Send")
    shared.sees("Did Ben draw?")
    shared.look("held-again")
    shared.moves_are_in_reach()
    shared.tap("Did Ben draw?")
    shared.sees("Ben is right")
    assert table.each("cards") == [6, 4, 6]
    expect(shared.page.locator("#held")).to_be_hidden()


def test_they_follow_a_sum_that_is_entered_again(new_table, host_phone):
    table, shared = with_a_wrong_sum_first(new_table, host_phone)
    shared.tap("Undo Ben's miss")
    expect(shared.page.locator("[data-tray] .card")).to_have_count(0)
    shared.key("10b", "5r")
    shared.tap("Discard for Ben")
    shared.sees("Cy's turn")
    shared.look("held-alone")
    shared.tap("Send")
    shared.sees("Didn't count: Discard red 5, black 10 for Ben.")  # the target is now −5
    assert table.each("cards") == [6, 3, 6]


def test_dropped_taps_change_nothing(new_table, host_phone):
    table, shared = with_a_wrong_sum_first(new_table, host_phone)
    shared.tap("Drop")
    expect(shared.page.locator("#held")).to_be_hidden()
    shared.tap("Draw for Ben")
    shared.sees("Cy's turn")
    assert table.each("cards") == [5, 6, 5]


def test_each_face_up_draw_asks_for_its_card(api, host_phone):
    table = face_up(api, ["Kb Kb Qb", "Kr Kr Qr", "Jr Jr Qr"], "Ab", hand_size=3)
    shared = host_phone(table)
    with offline(shared):
        shared.tap("Draw for Ben")
        shared.tap("Draw for Cy")
    shared.sees("Which card did Ben draw?")
    shared.key("2r")
    shared.sees("Which card did Cy draw?")
    shared.tap("Close")
    shared.sees("Still waiting: Draw for Cy.")
    shared.tap("Send")
    shared.sees("Which card did Cy draw?")
    shared.key("3r")
    shared.sees("Ana's turn")
    expect(shared.page.locator("#held")).to_be_hidden()
    hands = table.each("hand")
    assert ("2r" in hands[1], "3r" in hands[2], table.each("cards")) == (True, True, [3, 4, 4])


def test_a_tap_that_another_phone_made_first_is_named_until_the_turn_ends(table, shared):
    with offline(shared):
        shared.tap("Draw")
        shared.key("9b", "4r")
        shared.tap("Discard")
        table.act("draw", seat=1)
    shared.reaches(3)
    shared.sees("Didn't count: Draw for Ben.")
    shared.sees("Still waiting: Discard black 9, red 4 for Cy.")
    shared.reaches(table.act("draw", seat=2)["version"])
    expect(shared.page.locator("#notice")).to_be_empty()
    shared.tap("Send")
    shared.sees("Didn't count: Discard black 9, red 4 for Cy.")
    expect(shared.page.locator("[data-tray] .card")).to_have_count(0)
    assert table.each("cards") == [5, 6, 6, 5]


def test_why_a_pick_was_refused_is_folded_once_the_phone_has_passed_on(new_table, host_phone):
    table = new_table("cards-were-dealt", 2).become("QK")
    table.act("pick", seat=0, cards="8 8 8 8")
    shared = host_phone(table)
    with offline(shared):
        shared.act_for("Ana")
        shared.key("8")
        shared.act_for("Ben")
    shared.sees("Didn't count: Ana's pick.")
    expect(shared.page.get_by_text("five 8s")).to_be_hidden()
    shared.unfold("Didn't count")
    shared.sees("five 8s")


def test_answering_a_later_question_does_not_send_the_held_taps(new_table, host_phone):
    table, shared = with_a_wrong_sum_first(new_table, host_phone)
    shared.page.reload()
    shared.act_for("Ana")
    shared.tap("Draw for Ana")
    shared.tap("Did Ben and Cy draw? Yes")
    shared.sees("Ana drew")
    shared.sees("Still waiting: Draw for Cy, Draw for Ana, and Discard")
    assert table.each("cards") == [6, 6, 6]
