import pytest
from hypothesis import HealthCheck, settings

from referee.config import Config
from referee.service import Service
from referee.web.app import create_app
from tests.support.api import Api
from tests.support.server import Server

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
def service():
    instance = Service(Config("sqlite://", rate_limits=False))
    yield instance
    instance.stop()


@pytest.fixture(scope="session")
def app(service):
    flask_app = create_app(service)
    flask_app.testing = True
    return flask_app


@pytest.fixture(scope="session")
def api(app):
    """The app in this process, on a database in memory."""
    return Api(app)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A running `referee serve`, shared by the tests that neither stop nor configure it."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def live_api(server):
    return Api(server.url)
