"""Slips at a real table, and how few taps mend them."""

from functools import partial

from playwright.sync_api import expect

from tests.games.playing import face_up, revealed, whole_deck


def test_a_miss_is_seen_by_all_keeps_the_cards_and_can_be_struck_out(table, phone):
    ben, watcher = phone().open(table.url).sit("Ben"), phone().open(table.url)
    ben.key("9b", "3b", "3r", "4b")
    ben.look("choosing")
    expect(ben.page.get_by_text("= 13")).to_have_count(0)
    ben.tap("Discard")
    ben.sees("Try again")
    watcher.sees("8 too high")
    assert ben.page.locator("#table").inner_text().count("= 13") == 1
    expect(ben.page.locator("#notice")).to_be_empty()
    expect(watcher.page.locator(".equation s")).to_have_count(2)
    expect(watcher.page.locator("#announcer")).to_contain_text("Not quite! Ben")
    ben.look("miss")
    expect(ben.page.locator("[data-tray] .card")).to_have_count(4)
    ben.tap("Undo Ben's miss")
    watcher.sees("Never mind Ben's miss")
    expect(ben.page.locator("[data-tray] .card")).to_have_count(0)
    ben.key("9b", "3b", "3r", "4r")
    ben.tap("Discard")
    watcher.sees("Cy's turn")
    assert table.each("cards") == [5, 1, 5, 5]


def test_forgotten_draws_are_settled_in_one_tap(table, phone):
    dee = phone().open(table.url).sit("Dee")
    dee.key("5b")
    dee.tap("Discard")
    dee.sees("Did Ben and Cy draw?", "#notice")
    dee.look("forgotten-draws")
    dee.tap("Did Ben and Cy draw?")
    dee.sees("Ana's turn")
    assert table.each("cards") == [5, 6, 6, 4]
    expect(dee.page.locator("[data-tray] .card")).to_have_count(0)


def test_forgotten_draws_stand_though_the_sum_after_them_is_wrong(table, shared):
    shared.act_for("Dee")
    shared.key("9b")
    shared.tap("Discard")
    shared.tap("Did Ben and Cy draw?")
    shared.sees("4 too high")
    assert (table.each("cards"), table.view()["turn"]) == ([5, 6, 6, 5], 3)
    shared.key("4r")
    shared.tap("Discard for Dee")
    shared.sees("Dee is right")
    assert table.each("cards") == [5, 6, 6, 3]


def test_a_fix_to_a_later_player_asks_about_the_draws_between(table, host_phone):
    table.act("discard", seat=1, cards="9b 4r")
    shared = host_phone(table)
    shared.menu("History")
    shared.tap("Fix: Ben discarded")
    shared.page.get_by_label("Whose move").select_option(label="Dee")
    shared.tap("Show what would change")
    shared.sees("It's Ben's turn, not Dee's.")
    shared.look("fix-to-a-later-player")
    shared.tap("Did Ben and Cy draw?")
    expect(shared.button("Did Ben and Cy draw?")).to_have_count(0)
    shared.tap("Make the change")
    shared.sees("We fixed")
    assert (table.each("cards"), table.view()["turn"]) == ([5, 6, 6, 3], 0)


def test_forgotten_face_up_draws_ask_for_their_cards(api, phone):
    table = face_up(api, ["5b Kb Qb", "Kr Qr Jr", "10r 9r 8r"], hand_size=3)
    ana = phone().open(table.url).sit("Ana")
    ana.key("5b")
    ana.tap("Discard")
    ana.tap("Did Ben and Cy draw?")
    ana.sees("What did Ben and Cy draw")
    ana.key("2r")
    ana.look("forgotten-cards")
    ana.key("3r")
    ana.sees("Ana discarded")
    hands = table.each("hand")
    assert ("2r" in hands[1], "3r" in hands[2], len(hands[0])) == (True, True, 2)


def test_a_forgotten_lap_is_offered_for_too_many_cards_and_on_the_win_screen(new_table, host_phone):
    table = new_table("zero-out", 2, hand_size=3).deal()
    shared = host_phone(table)
    shared.key("2b", "2r", "Ab", "4b")
    shared.tap("Discard")
    shared.tap("Everyone drew once more")
    shared.sees("Ben wins")
    assert table.each("cards") == [4, 0]
    shared.tap("Not out yet?")
    shared.sees("Ana's turn")
    assert table.each("cards") == [5, 1]
    assert table.each("total") == [0, 0]


def test_a_winning_mis_tap_is_undone_and_redone(new_table, host_phone):
    table = new_table("zero-out", 2, hand_size=3).deal()
    table.act("discard", seat=1, cards="2b 2r 5b")
    shared = host_phone(table)
    shared.tap("Undo Ben's discard")
    shared.sees("Ben's turn")
    assert table.view()["players"][1]["total"] == 0
    shared.tap("Redo Ben's discard")
    shared.sees("Ben wins")


def test_an_earlier_card_is_corrected_after_a_preview(table, host_phone):
    table.act("discard", seat=1, cards="2b 3b")
    table.act("discard", seat=2, cards="3b")
    table.act("draw", seat=3)
    shared = host_phone(table)
    shared.menu("Something's wrong")
    shared.sees("History")
    shared.look("menu")
    shared.tap("History")
    shared.sees("Dee drew a card", "#sheet")
    shared.look("history")
    shared.tap("Fix: Ben discarded")
    shared.tap("Remove 3, black")
    shared.key("Ab", "2b")
    shared.look("fix")
    shared.tap("Show what would change")
    shared.sees("would no longer be allowed")
    shared.look("preview")
    assert table.each("cards") == [5, 3, 4, 6]
    shared.tap("Make the change")
    shared.sees("We fixed Ben's discard")
    assert table.each("cards") == [5, 2, 4, 6]


def test_a_wrong_character_is_corrected_and_the_picks_sorted_again(new_table, host_phone):
    table = new_table("cards-were-dealt", 2)
    table.act("character", seat=0, card="Q")
    table.act("pick", seat=0, cards="2 9")
    shared = host_phone(table)
    shared.menu("History")
    shared.tap("Fix: Ana is")
    shared.sees("Fix an entry")
    shared.key("K")
    shared.tap("Show what would change")
    shared.tap("Make the change")
    shared.sees("We fixed Ana's character")
    ana = table.view()["players"][0]
    assert (ana["character"], ana["hand"], ana["discards"]) == ("K", ["9"], ["2"])


def test_the_table_is_right_follows_the_table_and_saves_every_edit_at_once(table, shared):
    field = partial(shared.page.get_by_role, "spinbutton")
    shared.menu("The table is right")
    field(name="Cy's cards").fill("7")
    shared.look("mend")
    table.act("draw", seat=1)
    table.act("discard", seat=2, cards="2b 3b")
    expect(field(name="Ben's cards")).to_have_value("6")
    expect(field(name="Draw pile")).to_have_value("30")
    expect(shared.page.get_by_role("combobox", name="Whose turn")).to_have_value("3")
    expect(field(name="Cy's cards")).to_have_value("7")
    shared.page.get_by_role("combobox", name="Whose turn").select_option(label="Ana")
    shared.unfold("The top card")
    expect(shared.button("Remove 3, black")).to_be_visible()
    shared.key("Qr")
    shared.look("mend-top")
    version = table.act("draw", seat=3)["version"]
    expect(field(name="Dee's cards")).to_have_value("6")
    shared.tap("Save")
    shared.sees("Cy holds 7 cards; the top card is a red queen; it is Ana's turn.", "#last")
    view = table.view()
    assert (table.each("cards"), view["draw_pile"], view["version"]) == (
        [5, 6, 7, 6],
        25,
        version + 1,
    )
    shared.menu("Abandon")
    shared.sees("Round 1 was abandoned")


def test_an_unlit_card_says_why_not_and_can_be_overruled(api, host_phone):
    table = revealed(api, "Q 3 2 8", "K 9 10 4", audit=True)
    shared = host_phone(table)
    shared.sees("At pick 1, Ana discarded")
    shared.tap("What if")
    shared.sees("Ben 19 → 9")
    shared.look("what-if")
    shared.tap("Close")
    shared.tap("Take 10 from Ben's hand")
    shared.sees("King Pin", "#notice")
    shared.look("unlit")
    shared.tap("Overrule")
    shared.sees("Ana took a 10 from Ben's hand")
    shared.menu("The table is right")
    shared.unfold("Ben's hand")
    shared.key("K")
    shared.look("mend-piles")
    shared.tap("Save")
    shared.sees("The referee now matches the real table")
    assert table.view()["players"][1]["hand"] == ["9", "K"]


def test_a_fix_replaces_a_pick_and_back_keeps_the_edit(new_table, host_phone):
    table = new_table("cards-were-dealt", 2)
    table.act("character", seat=0, card="Q")
    table.act("pick", seat=0, cards="2")
    shared = host_phone(table)
    shared.act_for("Ana")
    shared.sees("Take a card from a hand")
    shared.look("draft")
    shared.menu("History")
    shared.page.locator("#sheet").get_by_text("Ana's pick").click()
    shared.tap("Fix: Ana kept")
    shared.sees("Tap the right card")
    shared.key("8")
    shared.tap("Show what would change")
    shared.tap("Back")
    expect(shared.button("Remove 8")).to_be_visible()
    shared.look("fix-pick")
    shared.tap("Show what would change")
    shared.tap("Make the change")
    shared.sees("We fixed Ana's pick")
    assert table.view()["players"][0]["hand"] == ["8"]


def test_a_fix_keeps_the_top_card_and_can_change_the_cards_drawn(api, host_phone):
    table = face_up(api, ["9b 6b 3b 4r Kb", "Kr Qr Jr 2b 2b", "Kr Qr Jr 9r 8r"], hand_size=5)
    table.act("discard", seat=0, cards="9b 4r", forgot=2, drawn="2r 3r")
    table.act("draw", seat=1, card="7r", overrule=True)
    shared = host_phone(table)
    shared.menu("History")
    shared.tap("Fix: Ben and Cy drew")
    shared.tap("Remove 9, black")
    shared.key("6b", "3b")
    shared.page.get_by_role("combobox", name="Cards drawn").select_option(label="Enter them again")
    shared.look("fix-drawn")
    shared.tap("Show what would change")
    shared.sees("What did Ben and Cy draw")
    shared.key("2r", "Ar")
    shared.tap("Make the change")
    shared.sees("We fixed Ana's discard")
    shared.menu("History")
    shared.tap("Fix: Ben drew a red 7")
    shared.sees("Tap the right card")
    shared.key("6r")
    shared.tap("Show what would change")
    shared.tap("Make the change")
    shared.sees("We fixed Ben's draw")
    view = table.view()
    ana, ben, cy = (player["hand"] for player in view["players"])
    assert (view["top"], ana, "6r" in ben, "Ar" in cy) == ("4r", ["9b", "Kb"], True, True)


def test_an_overruled_draw_still_has_its_card_checked(api, host_phone):
    table = face_up(api, ["Kb Kb Qb", "5b Qr Jr"], hand_size=3)
    shared = host_phone(table)
    shared.tap("Draw")
    shared.tap("Overrule")
    shared.sees("Which card did Ben draw?")
    shared.key("Kb")
    shared.sees("three black kings", "#notice")
    shared.tap("Overrule")
    shared.sees("Ben drew a black king")


def test_a_fifth_nine_is_put_right_from_its_warning(api, host_phone):
    table = whole_deck(api, slips={1: {"6": "9"}})
    shared = host_phone(table)
    shared.sees("The table shows five 9s")
    shared.look("five-nines")
    shared.tap_in_group("Where is the 9 that is really a 6?", "Ben's hand")
    expect(shared.page.locator("#warnings")).to_have_count(0)
    ben = table.view()["players"][1]
    assert (ben["hand"].count("9"), "6" in ben["discards"]) == (1, True)


def test_totals_are_typed_and_fixed(new_table, host_phone):
    table = new_table("cards-were-dealt", 3)
    shared = host_phone(table)
    field = partial(shared.page.get_by_role, "spinbutton")
    shared.menu("Totals only")
    field(name="Ana").fill("40")
    shared.reaches(table.act("character", seat=0, card="Q")["version"])
    field(name="Ben").fill("99999")
    field(name="Cy").fill("0")
    shared.tap("Score the round")
    shared.sees("“Ben” must be from 0 to 10000")
    field(name="Ben").fill("57")
    shared.look("totals")
    shared.tap("Score the round")
    shared.sees("Ben wins")
    shared.look("scored-by-totals")
    shared.menu("History")
    shared.tap("Fix: Everyone added up their own hand")
    field(name="Cy").fill("60")
    shared.tap("Show what would change")
    shared.tap("Make the change")
    shared.sees("Cy wins")
    assert table.each("total") == [40, 57, 60]
