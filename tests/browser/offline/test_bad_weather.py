"""Four phones play on while sockets are cut, answers dropped, pages reloaded, the server killed."""

import random
from collections import Counter

import pytest

from tests.support.people.players import entries_of, recorded, tap_in

pytestmark = pytest.mark.long

TROUBLES = ("cut", "drop", "reload", "kill")


class Weather:
    """Stands between one phone and the server."""

    def __init__(self, phone, server):
        self.sockets = []
        self.drops = 0
        self.server = server
        phone.page.route_web_socket("**/live*", self._relay)
        phone.page.route("**/actions", self._post)

    def _relay(self, route):
        def from_server(message):
            if self.drops and message.startswith('{"id"'):
                self.drops -= 1
                route.close()
            else:
                route.send(message)

        route.connect_to_server().on_message(from_server)
        self.sockets.append(route)

    def _post(self, route):
        if not self.drops:
            return route.continue_()
        self.drops -= 1
        headers = {**route.request.all_headers(), "origin": self.server.url}
        path = route.request.url.removeprefix(self.server.lan_url)
        assert route.fetch(url=self.server.url + path, headers=headers).ok
        return route.abort()


@pytest.mark.parametrize("name", ["zero-out-with-reshuffle", "dealt-four-players"])
def test_every_phone_finishes_on_the_right_score(own_lan, new_table, phone, name):
    recording, actions, totals = recorded(name)
    table = new_table(recording["game"], server=own_lan)
    phones = [phone() for _ in totals]
    weathers = [Weather(one, own_lan) for one in phones]
    for one, player in zip(phones, recording["players"], strict=True):
        one.open(table.url).sit(player)

    chance, version, suffered = random.Random(name), phones[-1].version, Counter()
    for action in actions:
        seat = action.get("seat", 0)
        mover = phones[seat]
        trouble = chance.choices([*TROUBLES, None], weights=[3, 3, 2, 1, 12])[0]
        suffered[trouble] += 1
        mover.reaches(version)
        if trouble == "cut":
            chance.choice(weathers).sockets[-1].close()
        elif trouble == "drop":
            weathers[seat].drops = 1
        elif trouble == "kill":
            own_lan.kill()
        tap_in(mover, action)
        if trouble == "reload":
            mover.page.reload()
        elif trouble == "kill":
            mover.sees("waiting", "#link")
            own_lan.start()
        version += entries_of(action)
        mover.reaches(version)

    assert all(suffered[trouble] for trouble in TROUBLES), suffered
    for one in phones:
        one.reaches(version)
        one.sees_totals(totals)
    assert table.view()["version"] == version
