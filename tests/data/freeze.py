"""Write a folder of what today's code stores. Run it once for each format, when it is released:

python -m tests.data.freeze tests/data/format-2
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.store.engine import back_up
from tests.support.api import Api, Table
from tests.support.classroom import Classroom
from tests.support.frozen import essentials
from tests.support.server import running
from tests.tables.scenes import DEALT, ask, imported
from tests.web.scenes import scene

SCENES = (
    *("regular play", "regular again", "face-up scored"),
    *("open draft", "open scored", "blind powers"),
)
GAMES = Path(__file__).parent / "games"


def play_scenes(api):
    """Tables by name: some part-way through a game, and the whole games in tests/data."""
    tables = {name.replace(" ", "-"): scene(api, name) for name in SCENES}
    for name in ("dealt-five-players", "zero-out-face-up"):
        game = json.loads((GAMES / f"{name}.json").read_text(encoding="utf-8"))
        created = api.post("/api/tables", game["table"]).json
        table = tables[name] = Table(api, created["code"], created["token"])
        for step in game["steps"]:
            table.post("/actions", step["action"])
    return tables | {"matches": play_matches(api), "recovered": recover_seats(api)}


def play_matches(api):
    """Running totals, a correction of the round before, playing on, a podium and a rematch."""
    table = api.table("zero-out", 3, rounds=1, running_totals=True, hand_size=3)
    dealt = table.act("deal", top="5b")["version"]
    assert table.send("discard", seat=1, cards="9b 4r", totals=[9, 13]).error == (422, "step_wrong")
    table.act("discard", seat=1, cards="9b 4r", totals=[9, 5])
    table.act("end")
    table.act("players", players=[0, 1, "Dee"])
    table.act("next", overrule=True)
    table.act("correct", entry=dealt, action={"type": "deal", "top": "6b"}, overrule=True)
    table.act("deal", top="2r")
    table.act("end")
    table.act("finish")
    table.act("rematch")
    table.act("deal", top="Kb")
    table.act("set", draw_pile=20)
    return table


def recover_seats(api):
    """A seat handed over without its picks, a phone shut out, and a round scored by totals."""
    table = api.table(DEALT, 2)
    table.act("character", seat=1, card="K")
    table.act("pick", table.sit(1), seat=1, cards="9")
    _stranger, request = ask(table, seat=1)
    table.act("answer", request=request, fresh=True)
    table.act("eject", seat=1)
    table.act("admit", seat=1)
    table.act("lock", locked=True)
    table.act("scores", scores=[30, 41])
    return table


def teach(api):
    """A class, and its one table, with a hint, a miss that must be paid for, and a win."""
    rules = {"hand_size": 3, "wrong_sum": "draw", "values": {"K": 20}}
    classroom = Classroom.of(api, "Ana Ben", **rules)
    table = classroom.table(1).deal()
    assert table.post("/hints", {"level": 3, "cards": "9b 4r"}).status == 200
    assert table.send("discard", seat=1, cards="9b 4b").error == (422, "wrong_sum")
    table.act("draw", seat=1)
    table.act("discard", seat=0, cards="Kb 10r 5r")
    table.act("next")
    table.act("deal", top="2r")
    assert table.send("discard", seat=1, cards="2b").error == (422, "wrong_sum")
    return classroom, table


def freeze(folder):
    folder.mkdir()
    with TemporaryDirectory() as scratch, running(f"sqlite:///{scratch}/live.db") as app:
        classroom, lesson = teach(Api(app))
        tables = play_scenes(Api(app)) | {"lesson": lesson}
        back_up(Path(scratch, "live.db"), folder / "database.db")
        expected = {
            "tables": {name: _describe(folder, name, table) for name, table in tables.items()},
            "class": {"code": classroom.code, "token": classroom.key}
            | classroom.get("/report").json,
        }
    _write(folder / "expected.json", expected)


def _describe(folder, name, table):
    records = {f"{name}.record.json": table.get("/record").json}
    strangers = table.get("/record", token="").json
    if strangers.get("partial"):
        records[f"{name}.partial.json"] = strangers
    for file, record in records.items():
        _write(folder / file, record)
    return {
        "code": table.code,
        "token": table.host,
        "seats": table.view()["you"]["seats"],
        "shows": essentials(table),
        "records": {file: essentials(imported(table.api, one)) for file, one in records.items()},
    }


def _write(path, document):
    path.write_text(json.dumps(document, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    freeze(Path(sys.argv[1]))
