"""Seeded nonsense at every entrance. FUZZ_SCALE=20 runs twenty times as much of it."""

import copy
import json
import os
import random
from urllib.parse import urlencode

import pytest

from referee.cards import CARDS, FACE_VALUES, RANKS
from referee.errors import FOUL_STATUS, STATUS, Refusal
from referee.games import GAMES
from referee.games.settings import settings_of
from referee.games.zero_out.settings import Rules
from referee.reader import read_cards, read_ranks
from tests.support.api import Table
from tests.tables.scenes import with_entries
from tests.web.scenes import SCENES, every_address, scene

SCALE = int(os.environ.get("FUZZ_SCALE", "1"))

WORDS = [
    *CARDS[::3],
    *FACE_VALUES,
    *("a", "an", "the", "of", "and", "black", "red", "nine", "queen", "spades", "minus", "plus"),
    *("T", "s", "h", "0", "14", "999", "1000", "1.5", "king pin", "joker", "to", "..", "-", "+"),
    *"−,.()♠♥❤🂡🃟🂠🂬²½٣ßİ\u200b\u0301\ufe0f\x00\n\t\r\"'<%",
]
TEXTS = ["", " ", "\x00", "<i>", '"', "a\rb", "{}", "[1]", "null", "²", "-1", "é" * 41, "9" * 5000]
NUMBERS = [-2, -1, 0, 1, 2, 3, 4, 5, 7, 8, 13, 40, 100, 120, 121, 2**31, 2**53, 2**64, 10**400]
ODDITIES = [None, True, False, 1.0, 1e308, [], {}, [[]], [None], {"type": []}, "\ud800", *TEXTS]
SHAPES = {
    "deal": "top hands?",
    "discard": "seat cards said? minus? forgot? drawn?",
    "draw": "seat card? forgot? drawn?",
    "lap": "drawn?",
    "catch_up": "draws drawn?",
    "set": "seat? count? hand? top? draw_pile? turn? pile cards holdings? piles?",
    "scores": "scores",
    "character": "seat card",
    "pick": "seat cards pile?",
    "steal": "seat from pile card",
    "remove": "seat from card",
    "correct": "entry action remove? preview?",
    "strike": "entry",
    "undo": "seat?",
    "redo": "seat?",
    "players": "players",
    "rules": "rules",
    "rename": "name seat player?",
    "answer": "request approve",
    "ask": "seat host?",
    "reclaim": "seat host?",
    "lock": "locked",
    "hint": "level cards",
    **dict.fromkeys(["done", "pass", "turn", "sit", "free", "appoint"], "seat"),
    "end": "winners?",
    **dict.fromkeys(["time_up", "stop_counting", "next", "abandon"], ""),
}
MOVES = {kind for game in GAMES.values() for kind in game.forms}


class Fuzzer(random.Random):
    def phrase(self):
        words = self.choices(WORDS, k=self.randrange(7))
        return "".join(word + self.choice(["", " ", " ", ", "]) for word in words)

    def junk(self):
        return copy.deepcopy(self.choice([*ODDITIES, *NUMBERS, *WORDS[:20], self.phrase()]))

    def mutated(self, document):
        """One part, at any depth, replaced, dropped, repeated or swapped for another."""
        document = copy.deepcopy(document)
        slots = list(_slots(document))
        if not slots:
            return self.junk()
        parent, key = self.choice(slots)
        old, roll = parent[key], self.random()
        if roll < 0.15:
            del parent[key]
        elif roll < 0.3 and isinstance(parent, list):
            parent.insert(self.randrange(len(parent)), copy.deepcopy(old))
        elif roll < 0.55 and type(old) is int:
            parent[key] = self.choice(NUMBERS)
        elif roll < 0.8:
            alike = [p[k] for p, k in slots if type(p[k]) is type(old)]
            parent[key] = copy.deepcopy(self.choice(alike))
        else:
            parent[key] = self.junk()
        return document

    def spoiled(self, document, chance):
        return self.mutated(document) if self.random() < chance else document

    def rules(self, game):
        settings = settings_of(GAMES[game].rules_type)
        names = self.sample(sorted(settings), self.randrange(4))
        return {name: self._setting(settings[name]) for name in names}

    def _setting(self, setting):
        match setting.widget:
            case "option":
                return self.choice(list(setting.options))
            case "whole":
                return self.randint(setting.low, setting.high)
            case "ranks":
                return self.sample(RANKS, self.randint(1, 13))
            case "values":
                return {self.choice(setting.ranks): self.randint(setting.low, setting.high)}
        return self.random() < 0.5

    def action(self, view, kind=None):
        """Plausible enough to get past the fields and reach the rules."""
        moves = list(GAMES[view["game"]].forms)
        kind = kind or self.choice([*moves * 2, "correct", "undo", *sorted(set(SHAPES) - MOVES)])
        shape = f"{SHAPES[kind]} id? seen?".split()
        names = [name.rstrip("?") for name in shape if "?" not in name or self.random() < 0.35]
        fields = {name: self._field(name, view) for name in names}
        return {"type": kind, "overrule": self.random() < 0.7, **fields}

    def _field(self, name, view):
        deck, seats = CARDS if view["game"] == "zero-out" else list(FACE_VALUES), view["players"]
        held = [card for seat in seats for card in seat["hand"] or ()] or deck
        match name:
            case "seat" | "from" | "turn" | "player":
                return self.randrange(len(seats))
            case "scores":
                return [self.randrange(90) for _ in seats]
            case "holdings" | "piles":
                parts = ("seat", "count", "hand", "pile", "cards")
                return [{part: self._field(part, view) for part in parts} for _ in range(2)]
            case "card" | "top":
                return self.choice(self.choice([deck, held]))
            case "cards" | "hand" | "drawn":
                return self.choices(self.choice([deck, held]), k=self.choice([0, 1, 1, 2, 3, 20]))
            case "hands":
                return [self.choices(deck, k=view["rules"].get("hand_size", 5)) for _ in seats]
            case "entry" | "request":
                return self.randint(1, view["version"])
            case "seen":
                return view["version"] - self.randrange(2)
            case "action":
                return self.action(view, self.choice([*GAMES[view["game"]].forms, "correct"]))
            case "players":
                return self.sample([0, 1, 2, 3, "Ana", "Eve"], self.randint(1, 5))
            case "rules":
                return self.rules(view["game"])
            case "pile":
                return self.choice(["hand", "discards"])
            case "minus":
                return [1]
            case "id" | "name":
                return self.phrase()
            case "count" | "draw_pile" | "said" | "forgot" | "draws" | "level":
                return self.choice([0, 1, 2, 3, 40])
        return self.random() < 0.5

    def form(self, game):
        """What the builder's and the class's forms send, with a few fields spoiled."""
        fields = {"players": self.randint(2, 5), "name": ["Ana", "Ben"], "title": "7B"}
        fields |= {"roster": "Name\nAna\nBen\tLee\nCy\nDee", "seated": 4}
        fields |= {f"table-of-{row}": self.randrange(3) for row in range(5)}
        fields |= self.choice([{}, *({"step": step} for step in ("start", "shuffle", "back"))])
        if self.random() < 0.5:
            fields["rules"] = json.dumps(self.spoiled(self.rules(game), 0.5))
        else:
            settings = settings_of(GAMES[game].rules_type)
            fields |= {f"rule-{name}": self._setting(one) for name, one in settings.items()}
            fields |= {"builder": 1, "rule-values-J": 10}
        for name in self.sample(sorted(fields), self.randrange(4)):
            fields[name] = self.choice([*TEXTS, *NUMBERS, self.phrase()])
        return fields


def _slots(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from _slots(node[key])


def check(answer):
    """A fault in the app has been raised already. This checks how it refused."""
    assert answer.status < 500
    if answer.status >= 400 and answer.headers["Content-Type"] == "application/json":
        assert STATUS.get(answer.json["error"], FOUL_STATUS) == answer.status
        assert answer.json["message"]
    return answer


def open_everywhere(table, fuzzer):
    for address in every_address(table):
        assert check(table.api.get(address, table.host)).status in (200, 401, 403), address
    check(table.api.get(f"/t/{table.code}/history/{fuzzer.randrange(12)}", table.host))
    assert table.api.get(f"/t/{table.code}").status == 200


def play(table, fuzzer, actions, tokens):
    view = table.view()
    for _ in range(actions):
        action = fuzzer.action(view)
        path = fuzzer.choice([f"/t/{table.code}/actions", f"{table.path}/actions"])
        if action["type"] == "hint":
            path = path.replace(f"{table.path}/actions", f"{table.path}/hints")
        answer = check(table.api.post(path, fuzzer.spoiled(action, 0.3), fuzzer.choice(tokens)))
        before, view = view, table.view()
        if answer.status not in (200, FOUL_STATUS):
            assert view == before, action


def test_the_card_reader():
    fuzzer, worth, read = Fuzzer("cards"), Rules().worth, 0
    for _ in range(3000 * SCALE):
        raw = fuzzer.choice([fuzzer.phrase(), fuzzer.phrase(), [fuzzer.phrase(), fuzzer.junk()]])
        for reader, deck in (
            (read_ranks, FACE_VALUES),
            (lambda text: read_cards(text, worth, RANKS), CARDS),
        ):
            try:
                cards = reader(raw)
            except Refusal as refusal:
                assert refusal.error in ("bad_card", "bad_request", "too_large")
                assert refusal.message.isprintable()
            else:
                assert set(cards) <= set(deck)
                assert reader(list(cards)) == cards
                read += bool(cards)
    assert read > 100


@pytest.mark.parametrize("name", SCENES)
def test_actions(api, name):
    for run in range(2 * SCALE):
        fuzzer, table = Fuzzer(f"{name} {run}"), scene(api, name)
        guest = api.post(f"{table.path}/requests", {"seat": 1}).json["token"]
        play(table, fuzzer, 50, [table.host] * 6 + [guest])
        open_everywhere(table, fuzzer)
        imported = api.post("/api/records", table.get("/record").json)
        assert imported.status == 201, imported.text


@pytest.mark.parametrize("game", GAMES)
def test_new_tables_and_classes(api, game):
    fuzzer, made = Fuzzer(game), 0
    for _ in range(80 * SCALE):
        common = {"game": game, "rules": fuzzer.rules(game)}
        table = common | {"players": ["Ana", "Ben", fuzzer.phrase()], "dealer": 1}
        roster = common | {"roster": f"Ana\nBen\n{fuzzer.phrase()}\nDee", "per_table": 3}
        seated = common | {"tables": [["Ana", "Ben"], ["Cy", "Dee"]], "title": fuzzer.phrase()}
        check(api.post("/api/tables", fuzzer.spoiled(table, 0.8)))
        sent = fuzzer.spoiled(fuzzer.choice([roster, seated]), 0.8)
        classroom = check(api.post("/api/classes", sent))
        if classroom.status == 201:
            made += 1
            page = fuzzer.choice(["", "/report", "/tables"])
            code, key = classroom.json["code"], classroom.json["token"]
            assert api.get(f"/class/{code}{page}", key).status == 200
    assert made > 10


@pytest.mark.parametrize("game", GAMES)
def test_forms_and_query_strings(api, post_form, game):
    fuzzer, table = Fuzzer(f"forms {game}"), api.table(game)
    for _ in range(40 * SCALE):
        for path in (f"/new/{game}", f"/builder/{game}", f"/class/new/{game}", "/import"):
            check(post_form(path, fuzzer.form(game)))
        check(post_form(f"/t/{table.code}/house-rules", fuzzer.form(game), table.host))
        path = fuzzer.choice([f"/new/{game}", f"/rules/{game}", f"/class/new/{game}"])
        check(api.get(f"{path}?{urlencode(fuzzer.form(game), doseq=True)}"))
        text = fuzzer.choice([*TEXTS, *NUMBERS, fuzzer.phrase()])
        for path in ("/join", f"{table.path}/history", f"/t/{table.code}/history"):
            check(api.get(f"{path}?{urlencode({'code': text, 'before': text})}"))


def test_uploads(app, api):
    fuzzer, browser = Fuzzer("uploads"), app.test_client()
    head = b'--edge\r\nContent-Disposition: form-data; name="record"; filename="r"\r\n\r\n'
    whole = head + scene(api, "regular play").get("/record").data + b"\r\n--edge--\r\n"

    def upload(data):
        kind = "multipart/form-data; boundary=edge"
        return browser.post("/import", data=data, content_type=kind).status_code

    assert upload(whole) == 303
    for _ in range(60 * SCALE):
        at = fuzzer.randrange(fuzzer.choice([len(head), len(whole)]))
        rest = whole[at + fuzzer.choice([0, 1, 9, len(whole)]) :]
        assert upload(whole[:at] + fuzzer.randbytes(2) + rest) in (303, 400)


@pytest.mark.parametrize("name", [name for name in SCENES if name[-4:] not in ("deal", "tart")])
def test_records(api, name):
    fuzzer, record = Fuzzer(f"records {name}"), scene(api, name).get("/record").json
    imported = 0
    for _ in range(40 * SCALE):
        entries = fuzzer.spoiled(fuzzer.mutated(record["entries"]), 0.3)
        document = with_entries(record, entries)
        answer = check(api.post("/api/records", fuzzer.spoiled(document, 0.05)))
        if answer.status == 201:
            imported += 1
            table = Table(api, answer.json["code"], answer.json["token"])
            open_everywhere(table, fuzzer)
            play(table, fuzzer, 8, [table.host])
            for kind in ("undo", "undo", "redo", "next"):
                check(table.send(kind))
    assert imported
