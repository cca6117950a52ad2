"""Twins: two games that differ only in Ben's secrets give everyone else the same bytes."""

import re

import pytest

from tests.tables.scenes import draft, finish, history

BEN = 1
API = ["", "/people", "/history", "/standings", "/scores.csv", "/record", "/steals"]
PANELS = ["", "/screen", "/snapshot", "/menu", "/history", "/people", "/mend", "/scores", "/hint"]
PANELS += ["/steals", "/rules", "/after-round"]


def anonymous(table, text):
    """The QR code is the table's code, drawn."""
    return re.sub(r"<svg[^>]*\bqr\b.*?</svg>", "", text, flags=re.S).replace(table.code, "CODE")


def everything(table, token):
    """All that a device can read, and its refusals and previews. Nothing here is accepted."""
    api, version = table.api, table.view()["version"]
    answers = [table.get(suffix, token) for suffix in API]
    answers += [api.get(f"/t/{table.code}{suffix}", token) for suffix in PANELS]
    probes = [
        {"type": "pick", "seat": BEN, "cards": "9"},
        {"type": "pick", "seat": 0, "cards": "9 9 9", "pile": "hand"},
        {"type": "steal", "seat": 2, "from": BEN, "pile": "hand", "card": "9"},
        {"type": "undo", "seen": 1},
    ]
    for entry in range(5, version + 1):
        answers.append(api.get(f"/t/{table.code}/history/{entry}", token))
        preview = {"type": "correct", "entry": entry, "preview": True}
        probes += [
            preview | {"remove": True},
            preview | {"action": {"type": "pick", "seat": 0, "cards": "10 10 10"}},
        ]
    for probe in probes if token else probes[:1]:
        answers.append(api.post(f"{table.path}/actions", probe, token))
    answers += [api.post(f"/t/{table.code}/actions", probe, token) for probe in probes[:4]]
    assert table.view()["version"] == version
    assert max(answer.status for answer in answers) < 500
    return [(answer.status, anonymous(table, answer.text)) for answer in answers]


def drafting(table, phones, twin):
    """Overruled, undone and corrected picks, and a corrected character, in one twin or both."""
    ben = phones[BEN]
    table.act("pick", phones[0], seat=0, cards="2 4")
    table.act("pick", phones[2], seat=2, cards="3")
    entry = table.act("pick", ben, seat=BEN, cards=["9 9", "2 3"][twin])["version"]
    table.act("pick", ben, seat=BEN, cards=["9", "5"][twin], pile="hand", overrule=True)
    table.act("pick", ben, seat=BEN, cards=["K", "6"][twin])
    table.act("undo", ben, seat=BEN)
    action = {"type": "pick", "seat": BEN, "cards": ["9 7", "2 7"][twin]}
    table.act("correct", ben, entry=entry, action=action)
    action = {"type": "character", "seat": BEN, "card": "J"}
    table.act("correct", ben, entry=6, action=action, overrule=True)


def abandoned(table, phones, twin):
    drafting(table, phones, twin)
    table.act("abandon")


def undone_before_the_reveal(table, phones, twin):
    ben = phones[BEN]
    table.act("pick", ben, seat=BEN, cards=["9", "2"][twin])
    table.act("undo", ben)
    entry = table.act("pick", ben, seat=BEN, cards="8")["version"]
    action = {"type": "pick", "seat": BEN, "cards": ["10", "3"][twin]}
    table.act("correct", ben, entry=entry, action=action)
    table.act("undo", ben)
    finish(table, phones)


def blind_steals(table, phones, twin):
    """Ben and Cy see the cards that pass between them, so only Ana and the host are outside."""
    ben = phones[BEN]
    table.act("pick", phones[0], seat=0, cards="2")
    table.act("pick", ben, seat=BEN, cards=["7 2", "9 3"][twin])
    table.act("pick", phones[2], seat=2, cards="3 4 9 10")
    finish(table, phones)
    table.act("pass", seat=0)
    pull = {"seat": BEN, "source": 2, "pile": "discards"}
    assert table.send("steal", ben, card=["5", "6"][twin], **pull).error == (422, "not_there")
    table.act("steal", ben, card=["9", "10"][twin], **pull)
    table.act("undo", ben)
    table.act("steal", ben, seat=BEN, source=2, pile=pull["pile"], card=["10", "9"][twin])


def blind_order(table, phones, twin):
    """Ana would go after Ben if her picks were worth more than his, in one twin only."""
    table.act("pick", phones[0], seat=0, cards="2")
    table.act("pick", phones[BEN], seat=BEN, cards=["7 8 9", "K Q J"][twin])
    table.act("pick", phones[2], seat=2, cards="7 7 7 6 6 6 9")
    finish(table, phones)
    table.act("pass", seat=0)


@pytest.mark.parametrize(
    ("script", "rules"),
    [
        (drafting, {}),
        (abandoned, {}),
        (undone_before_the_reveal, {}),
        (blind_steals, {"steals": "blind"}),
        (blind_order, {"steals": "blind", "power_order": "lowest_first"}),
    ],
)
def test_twins_give_everyone_else_the_same_bytes(api, script, rules):
    seen, own = [], []
    for twin in (0, 1):
        table, phones = draft(api, **rules)
        script(table, phones, twin)
        seen.append([part for t in ("", table.host, phones[0]) for part in everything(table, t)])
        own.append(history(table, phones[BEN]))
    for first, second in zip(*seen, strict=True):
        assert first == second
    assert own[0] != own[1]


def test_twins_push_the_same_bytes_on_the_socket(live_api):
    pushed = []
    for twin in (0, 1):
        table, phones = draft(live_api)
        with table.socket("") as a, table.socket() as b, table.socket(phones[0]) as c:
            frames, act = [], table.act

            def act_and_listen(*args, frames=frames, act=act, table=table, **fields):
                view = act(*args, **fields)
                for socket in (a, b, c):
                    while f'data-version="{view["version"]}"' not in (html := socket.recv(30)):
                        pass
                    frames.append(anonymous(table, html))
                return view

            table.act = act_and_listen
            abandoned(table, phones, twin)
        pushed.append(frames)
    assert pushed[0] == pushed[1]
    assert len(pushed[0]) == 27
