"""Whatever slips are made on the way, tapping alone reaches the real table's score.

SLIP_SEEDS=20 plays twenty more rounds of each kind.
"""

import os
import random
from collections import Counter

import pytest

from tests.support.api import NAMES
from tests.support.people.outages import OfflinePlayers
from tests.support.people.real_tables import CardsWereDealt, ZeroOut, from_the_left_of
from tests.support.people.slips import CarelessPlayers
from tests.support.people.tapping import Phones

pytestmark = pytest.mark.long

SEEDS = range(1 + int(os.environ.get("SLIP_SEEDS", 0)))


@pytest.mark.parametrize("phone_count", [1, 4], ids=["one-phone", "four-phones"])
@pytest.mark.parametrize("game", ["zero-out", "cards-were-dealt"])
@pytest.mark.parametrize("seed", SEEDS, ids="seed{}".format)
def test_careless_players_reach_the_real_score(
    new_table, phone, host_phone, seed, game, phone_count
):
    chance = random.Random(f"{seed} {game} {phone_count}")
    if game == "zero-out":
        version = ["regular", "face_up"][(seed + phone_count) % 2]
        real = ZeroOut(chance, version).play()
    else:
        real = CardsWereDealt(chance).play()
    table = new_table(game, **real.rules)
    if phone_count == 1:
        holders = [host_phone(table)] * 4
    else:
        holders = [phone().open(table.url).sit(name) for name in NAMES[:4]]

    players = CarelessPlayers(real, Phones(table, holders), chance)
    players.play()

    assert table.each("total") == real.totals
    assert players.mended or seed > 0, "the usual round must have slips"


def real_match(chance, game):
    """Its rounds. Each game of Zero Out is dealt by the winner of the last."""
    if game == "cards-were-dealt":
        return [CardsWereDealt(chance).play()]
    first = ZeroOut(chance, game, hand_size=4).play()
    dealer = next(seat for seat in from_the_left_of(0) if first.totals[seat])
    return [first, ZeroOut(chance, game, dealer, hand_size=4).play()]


@pytest.mark.parametrize("own_phones", [0, 2], ids=["one-phone", "three-phones"])
@pytest.mark.parametrize("game", ["regular", "face_up", "cards-were-dealt"])
@pytest.mark.parametrize("seed", SEEDS, ids="seed{}".format)
def test_a_match_on_and_off_line_reaches_the_real_podium(
    new_table, phone, host_phone, seed, game, own_phones
):
    chance = random.Random(f"{seed} {game} {own_phones}")
    rounds = real_match(chance, game)
    table = new_table(rounds[0].game, **rounds[0].rules, rounds=len(rounds))
    own = [phone().open(table.url).sit(name) for name in NAMES[4 - own_phones : 4]]
    phones, met = Phones(table, [host_phone(table)] * (4 - own_phones) + own), Counter()

    for real in rounds:
        if real is not rounds[0]:
            phones.next_round()
        players = OfflinePlayers(real, phones, chance)
        players.play()
        met += players.met

    totals = [sum(real.totals[seat] for real in rounds) for seat in range(4)]
    assert table.each("total") == totals
    phones.show_podium([seat for seat in range(4) if totals[seat] == max(totals)])
    if (seed, own_phones) == (0, 0) and game != "cards-were-dealt":
        assert met["wrong sum, with taps behind"], met
