"""LISTEN and NOTIFY by themselves, since upkeep would hide their failure from other tests."""

import queue
import threading

from referee.live.notices import listen
from referee.store.engine import open_engine
from referee.store.log import Store
from referee.tables.log.rows import Row
from tests.server.watching import PATIENCE, snapshot
from tests.support.api import Api, Table
from tests.support.programs.pgbouncer import pooled
from tests.support.server import Server, eventually


def test_only_other_instances_notices_are_heard_and_a_fault_stops_nothing(postgres, caplog):
    url = postgres.new_database()
    mine, other = Store(open_engine(url)), Store(open_engine(url))
    mine.create({code: [Row(1, 1, "")] for code in ("MINE", "FAULTY", "OTHERS")})
    heard, stopping = queue.SimpleQueue(), threading.Event()

    def changed(code):
        heard.put(code)
        assert code != "FAULTY"

    arguments = (mine, {"changed": changed}, lambda: heard.put("connected"), stopping)
    listener = threading.Thread(target=listen, args=arguments)
    listener.start()
    try:
        assert heard.get(timeout=PATIENCE) == "connected"
        for store, code in [(mine, "MINE"), (other, "FAULTY"), (other, "OTHERS")]:
            store.append(code, Row(2, 2, ""))
        other.delete(["MINE"])
        assert [heard.get(timeout=PATIENCE) for _ in range(3)] == ["FAULTY", "OTHERS", "MINE"]
        assert "A notice from another instance failed" in caplog.text
    finally:
        stopping.set()
        listener.join()
        mine.engine.dispose()
        other.engine.dispose()


def test_behind_a_pooler_that_drops_notices_it_says_so_and_moves_still_arrive(postgres, tmp_path):
    with (
        pooled(postgres, postgres.new_database()) as url,
        Server(tmp_path, DATABASE_URL=url) as one,
        Server(tmp_path, DATABASE_URL=url) as other,
    ):
        table = Api(one.url).table().deal()
        with Table(Api(other.url), table.code, table.host).socket() as phone:
            for turn in range(1, 13):  # the driver would prepare a statement at its sixth use
                version = table.act("draw", seat=turn % 4)["version"]
            assert snapshot(phone, version)
        eventually(lambda: "PgBouncer in transaction mode" in other.log.read_text())
    assert "The database failed" not in one.log.read_text() + other.log.read_text()
