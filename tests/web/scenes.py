"""Tables in every phase of both games, with something of everything in their logs."""


def _regular(table):
    yield "deal"
    table.act("deal", top="5b")
    assert table.send("discard", seat=1, cards="9b 3r").status == 422
    table.act("strike", entry=3)
    table.act("discard", seat=1, cards="9b 4r")
    table.act("draw", seat=2)
    table.act("undo")
    table.act("redo")
    table.act("correct", entry=2, action={"type": "deal", "top": "6b"}, overrule=True)
    table.act("rename", seat=0, name="Anna")
    table.act("draw", seat=1, forgot=1)
    yield "play"
    table.act("lap")
    table.act("catch_up", draws=1)
    table.act("set", seat=0, count=2, draw_pile=20)
    table.act("end")
    yield "scored"
    table.act("players", players=[2, 0, "Dee"])
    table.act("rules", rules={"hand_size": 4, "minutes": 5})
    table.act("finish")
    yield "over"
    table.act("next", overrule=True)
    table.act("undo")
    table.act("rematch")
    table.act("deal", top="Kr")
    table.act("abandon")
    yield "again"


def _face_up(table):
    yield "deal"
    table.act("deal", top="5b", hands=["Kb Kb Qb", "9b 4b 2r", "Kr Kr Qr"])
    table.act("discard", seat=1, cards="9b 4b", minus=[1], said=5)
    table.act("draw", seat=0, card="7r", forgot=1, drawn="Ar", overrule=True)
    yield "play"
    table.act("set", seat=1, hand="4b", turn=1)
    table.act("discard", seat=1, cards=["4b"], said=4)
    yield "scored"


def _dealt(table):
    yield "start"
    table.become("QAJ")
    table.act("pick", seat=0, cards="2 4 9")
    table.act("pick", seat=1, cards="8 3 10")
    table.act("undo", seat=0)
    table.act("redo", seat=0)
    table.act("pick", seat=2, cards="5", pile="hand")
    table.act("correct", entry=5, action={"type": "pick", "seat": 0, "cards": "2 6 9"})
    table.act("set", seat=2, pile="discards", cards="K 9")
    yield "draft"
    for seat in range(3):
        table.act("done", seat=seat, overrule=True)
    table.act("steal", seat=0, source=1, pile="hand", card="10")
    assert table.send("remove", seat=0, source=1, card="7").status == 422
    yield "powers"
    table.act("scores", scores=[3, 2, 1])
    table.act("undo")
    table.act("remove", seat=0, source=1, card="3")
    table.act("turn", seat=1)
    table.act("pass", seat=1)
    table.act("pass", seat=2)
    yield "scored"


_FACE_UP = {"version": "face_up", "hand_size": 3, "subtract": True, "announce": True}
_SCRIPTS = {
    "regular": ("zero-out", {}, _regular),
    "face-up": ("zero-out", _FACE_UP, _face_up),
    "open": ("cards-were-dealt", {"audit": True}, _dealt),
    "blind": ("cards-were-dealt", {"steals": "blind", "leftovers": "dealt"}, _dealt),
}
SCENES = [
    *(f"regular {stage}" for stage in ("deal", "play", "scored", "over", "again")),
    *(f"face-up {stage}" for stage in ("deal", "play", "scored")),
    *(f"open {stage}" for stage in ("start", "draft", "powers", "scored")),
    *(f"blind {stage}" for stage in ("draft", "powers", "scored")),
]
API_READS = ["", "/people", "/steals", "/history", "/standings", "/scores.csv", "/record"]
PAGES = [
    *("", "/screen", "/snapshot", "/rules", "/house-rules", "/menu", "/history", "/people"),
    *("/mend", "/scores", "/hint", "/steals", "/after-round"),
]


def scene(api, name):
    script, stage = name.split()
    game, rules, play = _SCRIPTS[script]
    table = api.table(game, 3, **rules)
    assert stage in play(table)
    return table


def every_address(table):
    return [table.path + end for end in API_READS] + [f"/t/{table.code}{end}" for end in PAGES]
