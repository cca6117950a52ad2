"""The host's role can change hands. The secrets that the host entered don't."""

import pytest


def appoint(table, ben):
    table.act("appoint", seat=1)
    return ben


def approve(table, ben):
    asked = table.api.post(f"{table.path}/requests", {"host": True}).json
    table.act("answer", ben, request=asked["request"], approve=True)
    return asked["token"]


@pytest.mark.parametrize("hand_over", [appoint, approve])
def test_a_new_host_does_not_get_the_old_hosts_picks(api, hand_over):
    table = api.table("cards-were-dealt", 3)
    ben = table.sit(1)
    table.act("character", seat=0, card="Q")
    table.act("pick", seat=0, cards="8")
    new = table.view(hand_over(table, ben))
    assert (new["you"]["host"], new["players"][0]["hand"]) == (True, None)
    assert 2 in new["you"]["seats"]
    assert table.view()["you"] == {"seats": [0], "host": False}
    assert table.view()["players"][0]["hand"] == ["8"]
