from urllib.parse import urlencode

import pytest

from tests.support.api import Api
from tests.support.server import running


@pytest.fixture
def limited():
    """An app of its own, with rate limits on."""
    with running() as app:
        yield app


@pytest.fixture
def limited_api(limited):
    return Api(limited)


@pytest.fixture
def browser(app):
    return app.test_client()


@pytest.fixture
def post_form(api):
    def post(path, fields, token=None):
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return api.post(path, urlencode(fields, doseq=True).encode(), token, headers)

    return post
