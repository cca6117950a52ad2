"""The phones around one table: each way of entering and mending, by tapping alone."""

import re

from playwright.sync_api import expect

from referee.cards import card_name
from tests.support.api import NAMES
from tests.support.server import eventually

TAPS_ARE_WAITING = "Object.keys(localStorage).some((key) => key.startsWith('outbox'))"


def _token_of(phone):
    return next(one["value"] for one in phone.context.cookies() if one["name"] == "referee")


def seats_named_in(text):
    return [NAMES.index(name) for name in re.findall("|".join(NAMES), text)]


class Phones:
    """`holders[seat]` is that seat's phone, and may be the same phone for all."""

    def __init__(self, table, holders):
        self.table = table
        self.holders = holders
        self.tokens = [_token_of(phone) for phone in holders]
        self.drops_next_tap = False
        self.bounces_after_ms = None  # for the next key that sends at once

    def view(self, seat=0):
        """What the referee has, with this seat's secrets. Nothing is ever sent this way."""
        return self.table.view(self.tokens[seat])

    def reload(self, seat):
        self.holders[seat].page.reload()
        self.holders[seat].is_live()

    def enter(self, move):
        """Tap a move in. False if the screen has no way to; a refusal stays on the screen."""
        phone = self._take_up(move.seat)
        if move.type == "end":
            phone.tap("Menu")
            phone.sees("Menu", "#sheet")
        *choices, sends = self._controls(phone, move)
        self._empty_tray(phone.page.locator("#table"))
        if not all(control.count() for control in (*choices, sends)):
            self._put_down(phone)
            return False
        for control in choices:
            phone.press(control)
        self._send(phone, sends)
        self.play_on_if_asked(move.seat)
        return True

    def play_on_if_asked(self, seat):
        phone = self.holders[seat]
        if (shuffle := phone.button("Shuffle and play on")).count():
            self._send(phone, shuffle)

    def go_offline(self, seat):
        phone = self._take_up(seat)
        self._empty_tray(phone.page.locator("#table"))
        phone.context.set_offline(True)

    def enter_offline(self, move):
        """The screen stays as it was. In Zero Out, nobody says whose move it is."""
        phone = self.holders[move.seat]
        table = phone.page.locator("#table")
        if move.type == "pick":
            phone.act_for(NAMES[move.seat])
            self._tap(phone, self._key(table, move.cards[0]))
            return
        if move.type == "discard" and table.locator("[data-held]").count():
            table.get_by_role("textbox").fill(" ".join(move.cards))  # the hands shown are old
        elif move.type == "discard":
            phone.key(*move.cards)
        phone.tap(move.type.title())

    def go_online(self, seat):
        self.holders[seat].context.set_offline(False)
        self._wait_for_answers(self.holders[seat])

    def still_waiting(self, seat):
        """The seats whose taps this phone says that it holds, in order."""
        said = " ".join(self.holders[seat].page.locator("#held:visible p").all_inner_texts())
        return seats_named_in(said)

    def tap(self, seat, name):
        self._send(self.holders[seat], self.holders[seat].button(name))

    def next_round(self):
        self._send(self._take_up(0), self.holders[0].button("Next round"))

    def show_podium(self, winners):
        for seat in range(len(self.holders)):
            first = self._take_up(seat).page.locator(".steps [data-place='1'] b")
            assert seats_named_in(first.inner_text()) == winners

    def name_cards_if_asked(self, seat, cards):
        phone = self.holders[seat]
        if phone.page.locator("#need").count():
            self._send(phone, self._key(phone.page.locator("#need"), cards[0]))

    def refusal(self, seat):
        """Why the last tap didn't count. A miss is on the board, which may come a moment later."""
        phone = self.holders[seat]
        phone.reaches(self.view()["version"])
        return " ".join(phone.page.locator(".notice p, .verdict.miss p").all_inner_texts())

    def answer(self, seat, offer):
        """Take up an offer in a refusal, if it is there."""
        phone = self.holders[seat]
        if (folded := phone.page.locator(".notice.question details:not([open])")).count():
            folded.get_by_text("Something else").click()
        offers = phone.page.locator(".notice, #last")
        button = offers.get_by_role("button", name=re.compile(offer))
        is_offered = button.count() > 0
        if is_offered:
            self._send(phone, button)
            self.play_on_if_asked(seat)
        return is_offered

    def undo(self, seat):
        phone = self._take_up(seat)
        self._send(phone, phone.button("Undo"))

    def fix(self, entry, seat, move):
        """Make an entry in the history into this move, or with None remove it."""
        phone = self._take_up(seat)
        sheet = phone.page.locator("#sheet")
        self._find_in_history(phone, entry).get_by_role("button", name="Fix").click()
        phone.sees("Fix an entry", "#sheet")
        if move is None:
            self._send(phone, phone.button("Remove this entry"))
        else:
            if move.type in ("discard", "draw"):
                sheet.get_by_label("Whose move").select_option(label=NAMES[move.seat])
            self._retap(sheet, move.cards)
            self._send(phone, phone.button("Show what would change"))
        self._send(phone, phone.button("Make the change"))

    def set_table(self, seat, changes, players):
        """The table is right. `players` has what differs for each seat, and `changes` the rest."""
        phone = self._take_up(seat)
        sheet = phone.page.locator("#sheet")
        phone.menu("The table is right")
        for number, piles in players.items():
            for field, value in piles.items():
                label = f"{NAMES[number]}'s {field}"
                if field == "cards":
                    sheet.get_by_role("spinbutton", name=label).fill(str(value))
                else:
                    phone.unfold(label)
                    self._retap(sheet.locator("details[open]"), value)
        if "top" in changes:
            phone.unfold("The top card")
            self._key(sheet, changes["top"]).click()
        if changes.get("turn") is not None:
            sheet.get_by_label("Whose turn").select_option(label=NAMES[changes["turn"]])
        if "draw_pile" in changes:
            sheet.get_by_role("spinbutton", name="Draw pile").fill(str(changes["draw_pile"]))
        self._send(phone, phone.button("Save"))

    def show_totals(self, totals):
        for seat in range(len(self.holders)):
            self._take_up(seat).sees_totals(totals)

    def _take_up(self, seat):
        """This seat's phone, up to date and acting for it."""
        phone, view = self.holders[seat], self.view(seat)
        phone.reaches(view["version"])
        self._put_down(phone)
        if view["phase"] != "scored":
            phone.act_for(NAMES[seat])
        return phone

    def _put_down(self, phone):
        if phone.page.locator("dialog[open], .notice").count():
            phone.page.keyboard.press("Escape")
        expect(phone.page.locator(".keys-in-sheet")).to_have_count(0)  # it goes a frame later

    def _controls(self, phone, move):
        """What to tap, in order. The last one sends the move."""
        table = phone.page.locator("#table")
        keys = [self._key(table, card) for card in move.cards]
        match move.type:
            case "character" | "pick":
                return keys
            case "deal":
                return keys if len(keys) == 1 else [*keys, phone.button("Deal")]
            case "discard":
                return [*keys, phone.button("Discard")]
            case "draw" | "pass":
                return [phone.button(move.type.title())]
            case "end":
                return [phone.button("Time's up")]
        verb = "Take" if move.type == "steal" else "Remove"
        phone.choose_if_offered(f"{verb} a card")
        pile = table.get_by_role("group", name=f"{NAMES[move.source]}'s {move.pile}")
        return [pile.get_by_role("button", name=f"{verb} {card_name(move.cards[0])} ")]

    def _find_in_history(self, phone, entry):
        phone.menu("History")
        entries = phone.page.locator("#sheet [id^=entry-]")
        expect(entries.first).to_be_visible()
        item = phone.page.locator(f"#entry-{entry}")
        while not item.count():
            newest = entries.first.get_attribute("id")
            phone.tap("Older entries")
            expect(entries.first).not_to_have_id(newest)
        for folded in item.locator("summary").all():
            folded.click()
        return item

    def _retap(self, form, cards):
        self._empty_tray(form)
        for card in cards:
            self._key(form, card).click()

    def _empty_tray(self, form):
        chosen = form.locator("[data-remove]").filter(visible=True)
        while chosen.count():
            chosen.first.click()
        for typed in (
            form.locator("[data-typed]:not(:placeholder-shown)").filter(visible=True).all()
        ):
            typed.clear()

    def _key(self, scope, card):
        return scope.get_by_role("button", name=card_name(card), exact=True)

    def _send(self, phone, control):
        """Tap a control that sends something, and wait for the referee's answer."""
        if self.drops_next_tap:
            self.drops_next_tap = False
            phone.context.set_offline(True)
            self._tap(phone, control)
            phone.sees("waiting", "#link")
            phone.context.set_offline(False)
        else:
            self._tap(phone, control)
        self._wait_for_answers(phone)

    def _tap(self, phone, control):
        if not (self.bounces_after_ms and control.get_attribute("data-card")):
            phone.press(control)
            return
        gap, self.bounces_after_ms = self.bounces_after_ms, None
        # The turned-up card's second touch lands on the keys that have replaced it.
        is_deal = phone.button("Deal").count()
        phone.tap_twice(control, gap, lambda: is_deal and self._wait_for_answers(phone))
        assert not (is_deal and phone.page.locator("#table [data-remove]").count())

    def _wait_for_answers(self, phone):
        eventually(lambda: not phone.page.evaluate(TAPS_ARE_WAITING))
