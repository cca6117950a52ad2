"""Bad input gets its status, a code and a sentence, and changes nothing."""

import pytest

BAD_REQUEST, BAD_CARD, BAD_RULES = (400, "bad_request"), (400, "bad_card"), (400, "bad_rules")
UNAUTHORIZED, FORBIDDEN, NOT_FOUND = (401, "unauthorized"), (403, "forbidden"), (404, "not_found")


def refusal(answer):
    assert answer.headers["Content-Type"] == "application/json"
    assert answer.json["message"][-1] in ".?"
    return answer.error


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        *((raw, BAD_REQUEST) for raw in (b"", b"{", b"[]", b"null", b"\xff\xfe\x00", b"9" * 5000)),
        (b'{"type": "end", "id": "\\ud800"}', BAD_REQUEST),
        (b'{"type": "end", "extra": NaN}', BAD_REQUEST),
        (b'{"type": "end", "extra": 1e999}', BAD_REQUEST),
        *(({"type": kind}, BAD_REQUEST) for kind in ("draw", "pick", "shuffle", ["end"], None)),
        *(({"type": "draw", "seat": seat}, BAD_REQUEST) for seat in (-1, 4, "1", True, 1.5)),
        ({"type": "end", "overrule": "yes"}, BAD_REQUEST),
        *(({"type": "end", "id": odd}, BAD_REQUEST) for odd in (7, ["a"])),
        *(({"type": "end", "seen": odd}, BAD_REQUEST) for odd in ("2", -1)),
        ({"type": "discard", "seat": 1, "cards": []}, BAD_REQUEST),
        ({"type": "discard", "seat": 1, "cards": [["5b"]]}, BAD_REQUEST),
        ({"type": "correct", "entry": 2, "action": {"type": "correct"}}, BAD_REQUEST),
        ({"type": "rename", "seat": 0, "name": "\u200d \u2060"}, BAD_REQUEST),
        ({"type": "discard", "seat": 1, "cards": "Q"}, BAD_CARD),
        ({"type": "discard", "seat": 1, "cards": "purple 5"}, BAD_CARD),
        ({"type": "rules", "rules": {"wild": True}}, BAD_RULES),
        *(({"type": "end", "seen": version}, (409, "stale")) for version in (1, 99)),
        ({"type": "next"}, (422, "wrong_phase")),
        ({"type": "draw", "seat": 2}, (422, "not_your_turn")),
    ],
    ids=lambda value: repr(value)[:60],
)
def test_actions(api, body, expected):
    table = api.table()
    before = table.act("deal", top="5b")
    assert refusal(table.post("/actions", body)) == expected
    assert api.post(f"/t/{table.code}/actions", body, table.host).status == expected[0]
    assert table.view() == before


@pytest.mark.parametrize(
    ("path", "change", "expected"),
    [
        ("tables", {"game": "snap"}, BAD_REQUEST),
        ("tables", {"players": "Ana"}, BAD_REQUEST),
        ("tables", {"players": ["Ana", " "]}, BAD_REQUEST),
        ("tables", {"dealer": 2}, BAD_REQUEST),
        ("tables", {"players": ["Ana"]}, BAD_RULES),
        ("tables", {"rules": []}, BAD_RULES),
        ("tables", {"rules": {"hand_size": 11}}, BAD_RULES),
        ("tables", {"rules": {"ranks": ["A", "2"]}}, BAD_RULES),
        ("classes", {"roster": ["Ana"]}, BAD_REQUEST),
        ("classes", {"roster": ""}, BAD_RULES),
        ("classes", {"roster": "Name\nAna"}, BAD_RULES),
        ("classes", {"roster": "Ana\n" + "B" * 41}, (413, "too_large")),
        ("classes", {"roster": "Ana\nBen\nCy", "per_table": 2}, BAD_RULES),
        ("classes", {"per_table": "4"}, BAD_REQUEST),
        *(("classes", {"per_table": most}, BAD_RULES) for most in (0, 1, 9)),
        ("forecasts", {"players": 2, "rules": []}, BAD_RULES),
        ("records", {}, BAD_REQUEST),
    ],
    ids=repr,
)
def test_creating(api, path, change, expected):
    body = {"game": "zero-out", "players": ["Ana", "Ben"], "roster": "Ana\nBen"} | change
    assert refusal(api.post(f"/api/{path}", body)) == expected


def test_tokens_and_seats(api):
    table, other = api.table(hints=False), api.table()
    ben = table.sit(1)
    before = table.act("deal", top="5b")
    assert refusal(table.send("end", "")) == UNAUTHORIZED
    for wrong in (other.host, "é"):
        assert refusal(table.send("end", wrong)) == UNAUTHORIZED
        assert refusal(table.get(token=wrong)) == UNAUTHORIZED
    assert refusal(api.request("DELETE", table.path, token=ben)) == FORBIDDEN
    assert refusal(api.post(f"{table.path}/hints", {"level": 1, "cards": "5b"}, ben)) == FORBIDDEN
    assert refusal(api.post(f"{table.path}/seats/1")) == (409, "seat_taken")
    for seat in ("4", "-1", "x", "%C2%B2", "9" * 5000):
        assert refusal(api.post(f"{table.path}/seats/{seat}")) == BAD_REQUEST
    assert table.view() == before


@pytest.mark.parametrize("path", ["", "nothing", "tables/222222", "tables/%00", "classes/222222"])
def test_unknown_addresses(api, path):
    assert refusal(api.get(f"/api/{path}")) == NOT_FOUND


@pytest.mark.parametrize(("path", "allowed"), [("/api/tables", "POST"), ("/healthz", "GET")])
def test_wrong_methods(api, path, allowed):
    answer = api.request("PUT", path)
    assert refusal(answer) == (405, "bad_request")
    assert allowed in answer.headers["Allow"]
