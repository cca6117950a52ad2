"""The three routes, and their limits."""

import pytest
from limits import parse

from benchmarks.subjects.pupils import Pupil
from referee.web.http.rates import ANSWERS, NEW_PRACTICES, rates
from tests.support.api import Api
from tests.support.people.learner import Learner
from tests.support.server import running


@pytest.fixture
def learner(api):
    return Learner.new(api)


def test_a_puzzle_holds_no_answer_and_an_answer_brings_the_next(api):
    made = api.post("/api/practice").json
    assert made["url"].endswith(f"/practice/{made['code']}/open#{made['token']}")
    learner = Learner(api, made["code"].lower(), made["token"])
    first = {"number": 1, "kind": "add", "cards": ["3b", "4b"]}
    assert learner.get().json == {"puzzle": first, "findings": []}
    assert learner.send(1, total=7).json["right"] is True
    third = {"number": 3, "kind": "make", "hand": ["9b", "2b", "4r"], "target": 5}
    assert learner.send(2, total=10).json == {"right": False, "star": False, "puzzle": third}
    assert learner.send(3, cards="nine of spades, red 4").json["star"] is True
    assert learner.send(4, cards=[]).json["right"] is False


def test_only_its_own_token_opens_a_practice(api, learner):
    for token in (None, "nonsense", Learner.new(api).token):
        stranger = Learner(api, learner.code, token)
        assert stranger.get().error == stranger.send(1, total=7).error == (401, "unauthorized")
    for code in ("222222", "nonsense"):
        assert Learner(api, code, learner.token).get().error == (404, "not_found")
    assert learner.puzzle["number"] == 1


def test_the_same_number_again_gets_the_first_result(learner):
    first = learner.send(1, total=8).json
    assert learner.send(1, total=7).json == first
    learner.answer(2)
    assert learner.send(1, total=7).json == first | {"puzzle": learner.puzzle}


@pytest.mark.parametrize(
    ("done", "fields", "error"),
    [
        (0, {"number": 2, "total": 7}, (409, "stale")),
        (0, {"number": 0, "total": 7}, (400, "bad_request")),
        (0, {"number": None, "total": 7}, (400, "bad_request")),
        (0, {"number": 1, "cards": ["3b"]}, (400, "bad_request")),
        (0, {"number": 1, "total": 7.5}, (400, "bad_request")),
        (0, {"number": 1, "total": True}, (400, "bad_request")),
        (0, {"number": 1, "total": 10**30}, (400, "bad_request")),
        (2, {"number": 3, "total": 5}, (400, "bad_request")),
        (2, {"number": 3, "cards": ["5b"]}, (400, "bad_card")),
        (2, {"number": 3, "cards": ["9b", "4r", "4r"]}, (400, "bad_card")),
        (2, {"number": 3, "cards": ["banana"]}, (400, "bad_card")),
        (2, {"number": 3, "cards": [{}]}, (400, "bad_request")),
    ],
)
def test_a_bad_answer_is_refused_and_does_not_count(learner, done, fields, error):
    for _ in range(done):
        learner.answer()
    assert learner.send(**fields).error == error
    assert learner.puzzle["number"] == done + 1


def test_a_finding_comes_in_the_learners_language(api, learner):
    learner.answer(20, Pupil("ignores_signs", strength=1, slip_rate=0))
    [finding] = api.get(f"{learner.path}?lang=de", learner.token).json["findings"]
    assert finding["code"] == "ignores_signs"
    assert finding["message"].startswith("Du addierst")
    assert all(example["given"] != example["sum"] for example in finding["examples"])


def test_a_class_behind_one_address_meets_no_limit_but_a_flood_does():
    with running() as app:
        api = Api(app)
        flooder, *others = [Learner.new(api) for _ in range(30)]
        with app.test_request_context(environ_base={"REMOTE_ADDR": "127.0.0.1"}):
            rates().spend(ANSWERS, flooder.code, cost=parse(ANSWERS.limit).amount - 1)
            rates().spend(NEW_PRACTICES, cost=parse(NEW_PRACTICES.limit).amount - 31)
        assert [flooder.send(1, total=7).status for _ in range(2)] == [200, 429]
        assert all(learner.answer()["right"] for learner in others)
        assert [api.post("/api/practice").status for _ in range(2)] == [201, 429]
