"""Stopping, being killed and running out of disk."""

import http.client
import itertools
import signal
import threading

import pytest

from tests.server.watching import close_code, snapshot
from tests.support.api import Api
from tests.support.server import Server, eventually


def test_a_restart_and_a_kill_keep_every_table_seat_and_action_id(tmp_path, database_url):
    with Server(tmp_path, DATABASE_URL=database_url) as server:
        api = Api(server.url)
        draft, table = api.table("cards-were-dealt"), api.table().deal()
        ben = draft.sit(1)
        draft.act("character", seat=1, card="Q")
        secret = draft.act("pick", ben, seat=1, cards=["8"], id="pick")
        assert secret["players"][1]["hand"] == ["8"]
        table.act("draw", seat=1, id="undone")
        before = table.act("undo")

        server.stop()
        server.start()
        assert table.act("draw", seat=1, id="undone") == before

        acknowledged = []

        def draw(number):
            return table.act("draw", seat=(number + 1) % 4, id=f"draw {number}", overrule=True)

        def keep_drawing():
            with pytest.raises((OSError, http.client.HTTPException)):
                for number in itertools.count():
                    draw(number)
                    acknowledged.append(number)

        player = threading.Thread(target=keep_drawing)
        player.start()
        eventually(lambda: len(acknowledged) >= 5)
        server.kill()
        player.join()
        server.start()

        sent = len(acknowledged) + 1  # the last got no answer, and may or may not have landed
        assert table.view()["version"] - before["version"] in (sent - 1, sent)
        for number in range(sent):
            draw(number)
        assert table.view()["version"] == before["version"] + sent
        assert draft.act("pick", ben, seat=1, cards=["8"], id="pick") == secret
        assert api.post(f"{draft.path}/seats/1").error == (409, "seat_taken")


@pytest.mark.parametrize("gunicorn", [False, True], ids=["werkzeug", "gunicorn"])
def test_sigterm_closes_sockets_and_the_log_holds_no_secret(tmp_path, gunicorn):
    with Server(tmp_path, gunicorn=gunicorn) as server:
        table = Api(server.url).table("cards-were-dealt")
        ben = table.sit(1)
        table.act("character", seat=1, card="Q")
        started = server.log.read_text()
        table.act("pick", ben, seat=1, cards="nine seven")
        assert table.send("pick", ben, seat=1, cards="nine eleventy").status == 400
        with table.socket(ben) as phone, table.socket("") as watcher:
            snapshot(phone), snapshot(watcher)
            assert server.log.read_text() == started
            server.process.send_signal(signal.SIGTERM)
            assert close_code(phone) == close_code(watcher) == 1001
        assert server.process.wait(timeout=30) == 0
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert ben.encode() not in stored and table.host.encode() not in stored
    assert "timeout" not in server.log.read_text()


def test_a_full_disk_gives_503_and_the_retry_counts_once(tmp_path):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the files of a running process.")
    with Server(tmp_path) as server:
        api = Api(server.url)
        table = api.table().deal()
        sizes = table.each("cards")
        limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        full = (tmp_path / "referee.sqlite3-wal").stat().st_size
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (full, limits[1]))

        refused = table.send("draw", seat=1, id="once")
        assert (refused.error, refused.headers["Retry-After"]) == ((503, "unavailable"), "1")
        assert api.post("/api/tables", {"game": "zero-out", "players": ["A", "B"]}).status == 503
        assert table.each("cards") == sizes
        assert api.get("/healthz").error == (503, "unavailable")

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
        assert api.get("/healthz").status == 200
        table.act("draw", seat=1, id="once")
        table.act("draw", seat=1, id="once")
        assert table.each("cards") == [sizes[0], sizes[1] + 1, *sizes[2:]]
    (line,) = {line for line in server.log.read_text().splitlines() if "database" in line}
    assert line == "The database failed: disk I/O error"
