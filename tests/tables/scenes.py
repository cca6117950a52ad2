"""Tables part-way through a game, for tests to start from."""

import html
import json
import re

from referee.tables.records import checksum
from tests.support.api import Table

DEALT = "cards-were-dealt"


def win(table, seat):
    """A whole game of Zero Out in one discard, whoever's turn it is."""
    if table.view()["phase"] == "deal":
        table.act("deal", top="5b")
    return table.act("discard", seat=seat, cards="2b 2r 3b 3r 5b", overrule=True)


def draft(api, characters="Q K J", **rules):
    """Every seat has a phone and a character."""
    cards = characters.split()
    table = api.table(DEALT, len(cards), **rules)
    phones = [table.sit(seat) for seat in range(len(cards))]
    table.become(cards)
    return table, phones


def finish(table, phones):
    for seat, phone in enumerate(phones):
        view = table.act("done", phone, seat=seat, overrule=True)
    return view


def history(table, token=None):
    """The latest page, earliest first."""
    return table.get("/history", token).json["entries"][::-1]


def ask(table, token="", **role):
    answer = table.api.post(f"{table.path}/requests", role, token)
    assert answer.status == 201, answer.text
    return answer.json["token"], answer.json["request"]


def hand_over(table, approver=None, **role):
    token, request = ask(table, **role)
    table.act("answer", approver, request=request, approve=True)
    return token


def imported(api, record):
    answer = api.post("/api/records", record)
    assert answer.status == 201, answer.text
    return Table(api, answer.json["code"], answer.json["token"])


def with_entries(record, entries):
    """The record with other entries, and the right checksum for them."""
    return record | {"entries": entries, "checksum": checksum(entries)}


def in_play(view):
    """A view less what tells how the table got there."""
    told = {"code", "version", "recent", "undo", "redo", "last", "you", "time_up_at"}
    players = [{k: v for k, v in p.items() if k not in told} for p in view["players"]]
    return {k: v for k, v in view.items() if k not in told} | {"players": players}


def buttons(table, question):
    """What each button under a question of the reveal sends, by its label."""
    page = html.unescape(table.page().text)
    group = re.search(f'aria-label="{re.escape(question)}">(.*?)</div>', page, re.DOTALL)
    found = re.findall(r"data-act=.(\{.*?\}).>(.*?)</button>", group[1] if group else "")
    return {label: json.loads(action) for action, label in found}


def unload(service):
    """Drop every table from memory, as a restart does."""
    service.registry.tidy(-1)


def trim(table):
    """Keep only the end of its log in memory, as the server's upkeep does."""
    with table.api.service.registry.open(table.code) as held:
        held.trim()
    return held
