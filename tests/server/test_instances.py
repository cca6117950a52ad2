"""Two gunicorn instances on one PostgreSQL database."""

import os
import re
import signal
from functools import partial

import pytest

from tests.server.watching import close_code, report, snapshot, version
from tests.support.api import Api, Table
from tests.support.server import Server, eventually, together


@pytest.fixture(scope="module")
def url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="module")
def servers(url, tmp_path_factory):
    """Started together, on an empty database."""
    folder = tmp_path_factory.mktemp("instances")
    pair = [Server(folder, gunicorn=True, DATABASE_URL=url) for _ in range(2)]
    try:
        together(*(server.start for server in pair))
        yield pair
    finally:
        together(*(server.__exit__ for server in pair))


@pytest.fixture
def apis(servers):
    return [Api(server.url) for server in servers]


def on_both(apis, table):
    return [Table(api, table.code, table.host) for api in apis]


def worker(server):
    return int(re.findall(r"Booting worker with pid: (\d+)", server.log.read_text())[-1])


def test_a_phone_that_polls_one_instance_is_connected_on_the_other(apis):
    here, there = on_both(apis, apis[0].table())
    ben = here.sit(1)
    with there.socket("") as watcher:
        watcher.send("ping")
        assert report(watcher)["connected"] == []
        apis[0].get(f"/t/{here.code}/snapshot", ben)
        assert report(watcher)["connected"] == [1]


def test_any_instance_serves_any_table(apis):
    here, there = on_both(apis, apis[0].table().deal())
    for turn in range(1, 5):
        acting, reading = (here, there) if turn % 2 else (there, here)
        token = reading.sit(turn % 4)
        assert acting.act("draw", token, seat=turn % 4) == reading.view(token)


def test_racing_writers_all_land_or_all_but_one_lose(apis):
    sides = on_both(apis, apis[0].table("cards-were-dealt"))
    for seat, card in enumerate("QKJA"):
        sides[seat % 2].act("character", seat=seat, card=card)
    picks = [
        partial(side.send, "pick", seat=seat, cards=[card], id=f"{seat} {card}")
        for side in sides
        for seat in range(4)
        for card in "234"
    ]
    assert {answer.status for answer in together(*picks)} == {200}
    assert sides[0].view() == sides[1].view()
    assert sides[0].each("picked") == [3] * 4

    sides = on_both(apis, apis[0].table().deal())
    seen = sides[1].view()["version"]
    draws = [partial(side.send, "draw", seat=1, seen=seen) for side in sides * 3]
    assert sorted(answer.status for answer in together(*draws)) == [200] + [409] * 5


def test_pushes_presence_and_deletion_cross_instances(apis):
    here, there = on_both(apis, apis[0].table().deal())
    ben, cy = here.sit(1), here.sit(2)
    with there.socket(cy) as phone:
        phone.send("ping")
        report(phone, [2])
        with here.socket(ben):
            report(phone, [1, 2])
        report(phone, [2])
        for seat in (1, 2, 3, 0):
            reached = here.act("draw", seat=seat)["version"]
            assert version(snapshot(phone, reached)) == reached
        assert apis[0].request("DELETE", here.path, token=here.host).status == 204
        assert close_code(phone) == 4404
    assert there.get().status == 404


def test_an_instances_death_loses_nothing(servers, apis, postgres, url):
    here, there = on_both(apis, apis[0].table().deal())
    ben = here.sit(1)
    with there.socket() as host, here.socket(ben) as phone:
        host.send("ping")
        report(host, [1])
        last = here.act("draw", ben, seat=1, id="last words")
        servers[0].kill()
        os.kill(worker(servers[0]), signal.SIGKILL)
        try:
            assert close_code(phone) is None
            assert there.act("draw", ben, seat=1, id="last words") == last
            # As if the dead instance's row had gone unrenewed for long enough.
            postgres.execute(url, "UPDATE presence SET until = 0")
            report(host, [])
            with there.socket(ben) as returned:
                assert version(snapshot(returned)) == last["version"]
        finally:
            servers[0].start()
    assert here.view(ben) == last


def test_a_database_restart_gives_503_and_then_phones_catch_up(servers, apis, postgres):
    here, there = on_both(apis, apis[0].table().deal())
    sizes = here.each("cards")
    with there.socket() as phone:
        snapshot(phone)
        postgres.crash()
        try:
            assert here.send("draw", seat=1, id="once").error == (503, "unavailable")
            assert [api.get("/healthz").status for api in apis] == [503, 503]
            assert apis[1].get(f"/t/{here.code}").status == 503
            phone.send("ping")
            assert report(phone)["connected"] == []
            os.kill(worker(servers[1]), signal.SIGSTOP)  # so that it is sure to miss the notice
            postgres.start()
            eventually(lambda: here.send("draw", seat=1, id="once").status == 200)
        finally:
            os.kill(worker(servers[1]), signal.SIGCONT)
            postgres.start()
        reached = here.view()["version"]
        assert version(snapshot(phone, reached)) == reached
    eventually(lambda: there.send("draw", seat=1, id="once").status == 200)
    assert there.each("cards") == [sizes[0], sizes[1] + 1, *sizes[2:]]
    assert not any(here.host in server.log.read_text() for server in servers)
