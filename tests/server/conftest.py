from contextlib import ExitStack

import pytest

from tests.support.api import Api
from tests.support.programs.postgres import Postgres
from tests.support.server import Server, running


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'referee.sqlite3'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def start(database_url):
    """Starts one more instance on that database, and gives its API."""
    with ExitStack() as started:
        yield lambda: Api(started.enter_context(running(database_url, rate_limits=False)))


@pytest.fixture(scope="session")
def gunicorn(tmp_path_factory):
    """The Procfile's command on SQLite, behind one proxy."""
    pytest.importorskip("gunicorn")
    with Server(tmp_path_factory.mktemp("gunicorn"), gunicorn=True, REFEREE_PROXIES="1") as started:
        yield started


@pytest.fixture(params=["server", "gunicorn"], ids=["werkzeug", "gunicorn"])
def either(request):
    """Each of the two servers, shared."""
    return request.getfixturevalue(request.param)
