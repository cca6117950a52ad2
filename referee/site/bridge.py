"""Passes requests from the service worker (`static/js/site/python.js`) to the application.

Each answer lists the rows and cookies that the request changed. The worker stores them in the
browser before it gives the answer to the page.
"""

import json
import time
from collections.abc import Iterable
from http.cookies import SimpleCookie
from typing import NamedTuple

from jinja2 import ModuleLoader
from werkzeug.test import Client

from referee.errors import Refusal
from referee.i18n.messages import _
from referee.site.app import OneDevice, create_app
from referee.site.shelf import is_practice

_TIDY_SECONDS = 5
_TROUBLES = {
    "full": _(
        "This device's storage is full, so that didn't count. "
        "Free some space, or export and delete an old table. Then try again."
    ),
    "failed": _("This browser couldn't store that, so it didn't count. Try again."),
}


class Answer(NamedTuple):
    head: str  # as JSON: the status, the headers and the changes
    body: bytes


class Bridge:
    def __init__(self, root_url: str, compiled_templates: str | None = None) -> None:
        self._root_url = root_url
        self._instance = OneDevice()
        app = create_app(self._instance)
        if compiled_templates:
            app.jinja_env.loader = ModuleLoader(compiled_templates)
        self._client = Client(app, use_cookies=False)
        self._cookies: dict[str, str] = {}  # a service worker can't set real ones
        self._tidied = time.monotonic()

    def load(self, stored: str) -> None:
        """Replace the tables, practices and cookies with those that the browser has stored."""
        found = json.loads(stored)
        for code in self._instance.memory.by_code:
            self._instance.registry.forget(code)
        self._instance.memory.load(found["entries"])
        named = {one["name"]: one["value"] for one in found["cookies"]}
        self._cookies = {name: value for name, value in named.items() if not is_practice(name)}
        self._instance.shelf.load(named)

    def answer(self, head: str, body: Iterable[int]) -> Answer:
        """If the request names a `trouble` with storage, any change is refused with that reason."""
        request, memory = json.loads(head), self._instance.memory
        trouble = _TROUBLES.get(request.get("trouble"))
        memory.refusal = Refusal("too_large", trouble) if trouble else None
        cookie = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        response = self._client.open(
            request["path"],
            base_url=self._root_url,
            method=request["method"],
            headers=[*map(tuple, request["headers"]), ("Cookie", cookie)],
            data=bytes(body),
        )
        changes = memory.take_changes()
        changes["cookies"] = self._keep_cookies(response.headers.getlist("Set-Cookie"))
        changes["cookies"] += self._instance.shelf.take_changes()
        self._tidy()
        answer = {"status": response.status_code, "headers": [*response.headers], **changes}
        return Answer(json.dumps(answer), response.data)

    def _keep_cookies(self, headers: list[str]) -> list[dict[str, str]]:
        """Keep the cookies that a response sets, and return those that changed."""
        sent = {one.key: one.coded_value for each in headers for one in SimpleCookie(each).values()}
        changed = sent.items() - self._cookies.items()
        self._cookies |= sent
        return [{"name": name, "value": value} for name, value in changed]

    def _tidy(self) -> None:
        if time.monotonic() - self._tidied > _TIDY_SECONDS:
            self._tidied = time.monotonic()
            self._instance.registry.tidy(self._instance.config.idle_seconds)
