"""One phone passed from hand to hand, bouncing thumbs, and names that don't fit."""

from playwright.sync_api import expect

from tests.games.playing import drafting, face_up

# Holding the guard's timer back makes the next tap a bounce, however slow the machine.
HOLD_THE_GUARD = (
    "{ const real = setTimeout; setTimeout = (f, ms) => real(f, ms === 400 ? 1e6 : ms); 0 }"
)


def bounce_on(phone, button):
    box = button.bounding_box()
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def actions_sent(phone):
    phone.posts_its_taps()
    sent = []
    phone.page.on("request", lambda request: request.method == "POST" and sent.append(request))
    phone.page.evaluate(HOLD_THE_GUARD)
    return sent


def test_a_bounce_on_draw_or_discard_counts_once(new_table, host_phone):
    for cards, move, shown in ((["9b"], "Discard", "4 too high"), ([], "Draw", "Cy's turn")):
        table = new_table().deal()
        shared = host_phone(table)
        sent = actions_sent(shared)
        shared.key(*cards)
        shared.tap(move)
        shared.sees(shown)
        bounce_on(shared, shared.button(move))
        shared.tap("Menu")
        shared.sees("Menu", "#sheet")
        assert (len(sent), table.view()["version"]) == (1, 3)


def test_a_bounce_on_the_last_pick_does_not_undo_the_reveal(api, host_phone):
    table = drafting(api, "Q K")
    table.act("done", seat=1, overrule=True)
    table.act("pick", seat=0, cards=[*"234578"] * 4)
    shared = host_phone(table)
    shared.act_for("Ana")
    sent = actions_sent(shared)
    shared.key("6")
    shared.sees("'s turn")
    bounce_on(shared, shared.button("Undo"))
    shared.tap("Menu")
    shared.sees("Menu", "#sheet")
    assert (len(sent), table.view()["phase"]) == (1, "powers")


def test_a_pick_key_counts_twice_only_from_150_ms_apart(api, host_phone):
    table = drafting(api, "Q K")
    shared = host_phone(table)
    shared.act_for("Ana")
    shared.tap_twice(shared.button("8"), 90)
    shared.tap_twice(shared.button("6"), 160)
    shared.key("4")
    shared.sees("Ana kept a 4")
    assert sorted(table.view()["players"][0]["hand"]) == ["4", "6", "6", "8"]


def test_the_turned_up_card_bounces_and_a_key_that_fills_the_tray_does_not(new_table, host_phone):
    shared = host_phone(new_table())
    shared.tap_twice(shared.button("black 5"), 90, then=lambda: shared.sees("Ben's turn", "#stage"))
    shared.tap_twice(shared.button("red 2"), 30)
    expect(shared.page.locator("[data-tray] .card")).to_have_text(["2", "2top"])


def test_a_hand_folds_away_with_its_last_pick_before_the_next_is_called(api, host_phone):
    table = drafting(api, "Q K")
    table.act("pick", seat=0, cards=[*"234578"] * 4)
    shared = host_phone(table)
    shared.act_for("Ana")
    shared.sees("My score")
    shared.key("6")
    shared.sees("Ben's cards", "#controls")
    assert not shared.page.get_by_text("My score").filter(visible=True).count()
    assert not shared.page.get_by_text("Ana kept").filter(visible=True).count()
    shared.look("folded-after-last-pick")
    shared.tap("Undo")
    shared.sees("24/25", "#seat-0")
    assert table.view()["players"][1]["character"] == "K"


def test_no_notice_or_history_shows_one_players_picks_to_the_next(api, host_phone):
    table = drafting(api, "Q K")
    table.act("pick", seat=0, cards="8 8 8 8")
    shared = host_phone(table)
    shared.act_for("Ana")
    shared.page.get_by_role("textbox").fill("banana")
    shared.key("8")
    shared.sees("five 8s", "#notice")
    shared.act_for("Ben")
    expect(shared.page.locator("#notice")).to_be_empty()
    shared.menu("History")
    shared.sees("Ana's pick", "#sheet")
    expect(shared.page.locator("#sheet").get_by_text("Ana kept")).to_be_hidden()
    shared.look("history-folded")


def test_a_miss_and_its_cards_go_when_the_turn_does(table, shared):
    shared.key("9b")
    shared.tap("Discard")
    shared.sees("Overrule")
    shared.reaches(table.act("draw", seat=1)["version"])
    expect(shared.page.locator("#notice, [data-tray]")).to_have_text(["", ""])


def test_a_typed_card_takes_the_place_of_the_one_taken_out(api, host_phone):
    table = face_up(api, ["Kb Qb Jb", "Kr Qr Jr"], hand_size=3)
    shared = host_phone(table)
    shared.menu("History")
    shared.tap("Fix: The cards were dealt")
    shared.tap("Remove queen, black")
    shared.page.locator("#sheet").get_by_role("textbox").fill("3h")
    shared.look("fix-deal")
    shared.tap("Show what would change")
    shared.tap("Make the change")
    shared.sees("We fixed the deal")
    view = table.view()
    assert (view["top"], sorted(view["players"][0]["hand"])) == ("5b", ["3r", "Jb", "Kb"])


def test_long_names_and_a_phone_on_its_side_keep_the_moves_in_reach(new_table, host_phone):
    names = ["Christopher Maximilian Featherstonehaugh", "Sam Okafor", "Sam Ito", "Alexandra Ng"]
    table = new_table("zero-out", names).deal()
    for name, size in (("long-names", (360, 640)), ("landscape", (640, 360))):
        shared = host_phone(table, *size)
        shared.key(*["Ab"] * 8)
        shared.moves_are_in_reach()
        shared.look(name)
    expect(shared.page.locator(".seat b")).to_have_text(
        ["Christopher", "Sam O", "Sam I", "Alexandra"]
    )


def test_a_phone_that_has_finished_names_its_next_player_before_it_waits(new_table, host_phone):
    table = new_table("cards-were-dealt", 3)
    table.sit(1)
    table.become("QKJ")
    table.act("done", seat=0, overrule=True)
    shared = host_phone(table)
    shared.act_for("Ana")
    shared.sees("Cy's picks go in on this phone.", "#controls")
    table.act("done", seat=2, overrule=True)
    shared.sees("Waiting for Ben.", "#controls")
