"""One small client for the API, whether the app is in this process or behind a port."""

import json
import urllib.error
import urllib.request
from typing import NamedTuple

from websockets.sync.client import connect

from tests.support.server import OPENER

NAMES = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal"]


class Answer(NamedTuple):
    status: int
    headers: object
    data: bytes

    @property
    def json(self):
        return json.loads(self.data)

    @property
    def text(self):
        return self.data.decode()

    @property
    def error(self):
        return self.status, self.json.get("error")


class Api:
    """Give it a Flask app or a server's address, and any other address that phones use."""

    def __init__(self, target, public_url=None):
        self.url = target if isinstance(target, str) else None
        self.public_url = public_url or self.url
        self._client = None if self.url else target.test_client(use_cookies=False)
        self.service = None if self.url else target.extensions["referee"]

    def request(self, method, path, body=None, token=None, headers=None):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", **(headers or {})}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        return self._exchange(method, path, data, headers)

    def _exchange(self, method, path, data, headers):
        if self._client:
            response = self._client.open(path, method=method, data=data, headers=headers)
            return Answer(response.status_code, response.headers, response.data)
        request = urllib.request.Request(self.url + path, data, headers, method=method)
        try:
            response = OPENER.open(request, timeout=60)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            return Answer(response.status, response.headers, response.read())

    def get(self, path, token=None, headers=None):
        return self.request("GET", path, None, token, headers)

    def post(self, path, body=None, token=None, headers=None):
        return self.request("POST", path, body, token, headers)

    def table(self, game="zero-out", players=4, dealer=0, **rules):
        names = NAMES[:players] if isinstance(players, int) else players
        body = {"game": game, "players": names, "dealer": dealer, "rules": rules}
        created = self.post("/api/tables", body)
        assert created.status == 201, created.text
        return Table(self, created.json["code"], created.json["token"])


class Table:
    """Requests are the host's unless a `token` is given; `token=""` is nobody's."""

    def __init__(self, api, code, host):
        self.api, self.code, self.host = api, code, host
        self.path, self.url = f"/api/tables/{code}", f"{api.public_url}/t/{code}"

    def _token(self, token):
        return self.host if token is None else token

    def get(self, suffix="", token=None):
        return self.api.get(self.path + suffix, self._token(token))

    def post(self, suffix, body=None, token=None):
        return self.api.post(self.path + suffix, body, self._token(token))

    def delete(self, suffix="", token=None):
        return self.api.request("DELETE", self.path + suffix, token=self._token(token))

    def page(self, suffix="", token=None):
        return self.api.get(f"/t/{self.code}{suffix}", self._token(token))

    def view(self, token=None):
        return self.get("", token).json

    def send(self, kind, token=None, **fields):
        """Any answer. A field `source` is sent as `from`."""
        fields = {"from" if name == "source" else name: value for name, value in fields.items()}
        return self.post("/actions", {"type": kind, **fields}, token)

    def act(self, kind, token=None, **fields):
        """An action that must be accepted; gives the view."""
        answer = self.send(kind, token, **fields)
        assert answer.status == 200, answer.text
        return answer.json

    def deal(self, top="5b", **fields):
        """Starts Zero Out. Seat 1 is then to play, unless another seat than 0 dealt."""
        self.act("deal", top=top, **fields)
        return self

    def become(self, characters):
        """Each seat in turn takes its character: "QKJ", or a list."""
        for seat, card in enumerate(characters):
            self.act("character", seat=seat, card=card)
        return self

    def each(self, field):
        """That field of every player, as the host sees it."""
        return [player[field] for player in self.view()["players"]]

    def sit(self, seat, token=""):
        answer = self.post(f"/seats/{seat}", token=token)
        assert answer.status == 201, answer.text
        return answer.json["token"]

    def socket(self, token=None, query="", **options):
        token = self._token(token)
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = f"{self.api.url.replace('http', 'ws', 1)}/t/{self.code}/live{query}"
        return connect(url, additional_headers=headers, proxy=None, **options)
