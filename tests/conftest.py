import pytest
from hypothesis import HealthCheck, settings

from tests.support.api import Api
from tests.support.server import Server, running

# Seeded, and never timed: a slow machine must not fail a test.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def app():
    with running(rate_limits=False) as flask_app:
        flask_app.testing = True
        yield flask_app


@pytest.fixture(scope="session")
def service(api):
    return api.service


@pytest.fixture(scope="session")
def api(app):
    """The app in this process, on a database in memory."""
    return Api(app)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A running `referee serve`, shared by the tests that neither stop nor configure it."""
    with Server(tmp_path_factory.mktemp("server")) as started:
        yield started


@pytest.fixture(scope="session")
def live_api(server):
    return Api(server.url)
