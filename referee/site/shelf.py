"""The practices in memory, with a note of what the browser has yet to store.

The browser stores each as a named value, in the same store as the cookies.
"""

import json
from collections.abc import Callable, Mapping

from referee.practice.keeper import Stored

_PREFIX = "practice:"  # no cookie's name has a colon


def is_practice(name: str) -> bool:
    return name.startswith(_PREFIX)


class MemoryShelf:
    def __init__(self, check: Callable[[], None]) -> None:
        self._check = check  # refuses a change while the browser can't store any
        self._values: dict[str, str] = {}
        self._changed: set[str] = set()

    def load(self, named: Mapping[str, str]) -> None:
        self._values = {name: value for name, value in named.items() if is_practice(name)}

    def take_changes(self) -> list[dict[str, str]]:
        changed, self._changed = self._changed, set()
        return [{"name": name, "value": self._values[name]} for name in changed]

    def add(self, code: str, body: str, key: str) -> bool:
        if self.read(code):
            return False
        self._put(code, Stored(body, 0), key)
        return True

    def read(self, code: str) -> Stored | None:
        found = self._found(code)
        return Stored(found["body"], int(found["revision"])) if found else None

    def replace(self, code: str, body: str, revision: int) -> bool:
        """A site answers one request at a time, so nothing can have changed it meanwhile."""
        self._put(code, Stored(body, revision + 1), self._found(code)["key"])
        return True

    def has_key(self, code: str, key: str) -> bool:
        return self._found(code).get("key") == key

    def _found(self, code: str) -> dict[str, str]:
        found: dict[str, str] = json.loads(self._values.get(_PREFIX + code, "{}"))
        return found

    def _put(self, code: str, stored: Stored, key: str) -> None:
        self._check()
        self._values[_PREFIX + code] = json.dumps({**stored._asdict(), "key": key})
        self._changed.add(_PREFIX + code)
