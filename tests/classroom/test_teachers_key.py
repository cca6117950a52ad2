"""Who can open a class: its teacher's key, a colleague's, and passes."""

import re
import time

import pytest

from referee import bounds
from referee.store import passes
from referee.tables.identity import read_pass, write_pass
from tests.support.classroom import Classroom


def set_up(browser):
    form = {"roster": "Ana\nBen", "step": "start", "table-of-0": 1, "table-of-1": 1}
    return browser.post("/class/new/zero-out", data=form).location


def key_shown(browser, overview):
    return re.search(r"<code>(.*?)</code>", browser.get(overview).text)[1]


def new_pass(browser, overview):
    return re.search(r">(\w{6}-\w{6})<", browser.post(f"{overview}/pass").text)[1]


def enter(browser, issued):
    return browser.post("/class/open", data={"pass": issued}).status_code == 303


def opens(browser, overview):
    return browser.get(overview).status_code == 200


def table_of(browser, overview):
    [table] = browser.get(overview.replace("/class/", "/api/classes/")).json["tables"]
    return f"/api/tables/{table['code']}"


def is_host(browser, table):
    return (
        browser.post(f"{table}/actions", json={"type": "lock", "locked": True}).status_code == 200
    )


@pytest.fixture
def teacher(app):
    return app.test_client()


@pytest.fixture
def other(app):
    return app.test_client()


@pytest.fixture
def overview(teacher):
    return set_up(teacher)


@pytest.mark.parametrize("has_classes_already", [False, True])
def test_a_class_made_after_opening_a_colleagues_is_ones_own(
    teacher, other, overview, has_classes_already
):
    earlier = [set_up(other)] * has_classes_already
    other.post(overview, data={"key": key_shown(teacher, overview)})
    own = set_up(other)
    assert opens(other, overview) and not opens(teacher, own)
    assert len({key_shown(other, page) for page in [own, *earlier]}) == 1


def test_signing_out_forgets_the_classes_and_the_key_brings_them_back(teacher, overview):
    key, table = key_shown(teacher, overview), table_of(teacher, overview)
    teacher.post("/class/sign-out")
    assert not opens(teacher, overview) and not is_host(teacher, table)
    assert overview not in teacher.get("/").text
    teacher.post(overview, data={"key": key})
    assert opens(teacher, overview) and is_host(teacher, table)


def test_signing_out_takes_pupils_names_off_the_start_page(api, teacher, overview):
    own = api.post("/api/tables", {"game": "zero-out", "players": ["Mum", "Dad"]}).json["code"]
    for code in (own, table_of(teacher, overview)[-6:]):
        teacher.get(f"/t/{code}")
    assert "Ana and Ben" in teacher.get("/").text
    teacher.post("/class/sign-out")
    home = teacher.get("/").text
    assert "Ana" not in home and "Mum and Dad" in home


def test_a_class_set_up_after_signing_out_shows_a_key_of_its_own(teacher, overview):
    key = key_shown(teacher, overview)
    teacher.post("/class/sign-out")
    enter(teacher, key)
    later = set_up(teacher)
    assert key_shown(teacher, overview) == key != key_shown(teacher, later)
    assert "all your classes" not in teacher.get(later).text


def test_after_signing_out_the_key_opens_its_classes_from_the_start_page(teacher, other, overview):
    key = key_shown(teacher, overview)
    teacher.post("/class/sign-out")
    assert not enter(teacher, "x" * len(key))
    assert teacher.post("/class/open", data={"pass": f" {key} "}).location == overview
    both = [set_up(other), set_up(other)]
    assert not opens(teacher, both[0])
    assert teacher.post("/class/open", data={"pass": key_shown(other, both[0])}).location == "/"
    home = teacher.get("/").text
    assert all(page in home and opens(teacher, page) for page in [overview, *both])


def test_a_pass_opens_its_class_and_no_other(teacher, other, overview):
    second = set_up(teacher)
    assert enter(other, new_pass(teacher, overview).lower().replace("-", " "))
    assert opens(other, overview) and is_host(other, table_of(teacher, overview))
    assert not opens(other, second) and not is_host(other, table_of(teacher, second))
    assert key_shown(other, overview) != key_shown(teacher, overview)
    home = other.get("/").text
    assert overview in home and second not in home


def test_a_device_that_a_pass_let_in_can_run_the_next_lesson(teacher, other, overview):
    enter(other, new_pass(teacher, overview))
    lessons = overview.replace("/class/", "/api/classes/") + "/lessons"
    assert other.post(lessons, json={}).status_code == 201
    table = table_of(teacher, overview)
    other.post(f"{table}/actions", json={"type": "deal", "top": "5b"})
    other.post(f"{overview}/end")
    assert teacher.get(table).json["phase"] == "scored"
    assert is_host(teacher, table)


def test_a_pass_works_once_and_opening_its_link_does_not_use_it(app, teacher, other, overview):
    issued = new_pass(teacher, overview)
    other.get(f"/class/open?pass={issued}")
    assert not opens(other, overview)
    assert other.post(overview, data={"key": issued}).status_code == 303
    assert not enter(app.test_client(), issued)


def test_a_new_pass_ends_the_last(teacher, other, overview):
    first, second = new_pass(teacher, overview), new_pass(teacher, overview)
    assert [enter(other, first), enter(other, second)] == [False, True]


def test_an_old_pass_is_refused(service, other, overview):
    code, long_ago = overview[-6:], time.time() - 60 * bounds.PASS_MINUTES - 1
    assert not enter(other, write_pass(code, passes.issue(service.store, code, long_ago)))


@pytest.mark.parametrize(
    ("slips", "works"), [(bounds.PASS_TRIES - 1, True), (bounds.PASS_TRIES, False)]
)
def test_a_pass_bears_only_so_many_slips(teacher, other, overview, slips, works):
    issued = new_pass(teacher, overview)
    code, _secret = read_pass(issued)
    for _ in range(slips):
        assert not enter(other, write_pass(code, code))
    assert enter(other, issued) == works


@pytest.mark.parametrize("route", ["pass", "shut-out"])
def test_only_someone_with_the_class_handles_its_passes(other, overview, route):
    assert other.post(f"{overview}/{route}").status_code == 401


def test_passes_can_be_taken_back(app, teacher, other, overview):
    third, table = app.test_client(), table_of(teacher, overview)
    for browser in (other, third):
        enter(browser, new_pass(teacher, overview))
    unused = new_pass(teacher, overview)
    other.post(f"{overview}/shut-out")
    assert not enter(third, unused) and not is_host(third, table)
    assert [opens(browser, overview) for browser in (teacher, other, third)] == [True, True, False]


def test_deleting_a_class_leaves_none_of_its_keys(api, service, other):
    classroom = Classroom.of(api, "Ana Ben")
    enter(
        other, write_pass(classroom.code, passes.issue(service.store, classroom.code, time.time()))
    )
    assert other.post(f"/class/{classroom.code}/delete").status_code == 303
    assert passes.let_in(service.store, classroom.code) == set()
