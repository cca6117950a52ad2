"""Who is calling, from where, and which table they may open."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from flask import Response, after_this_request, current_app, request
from werkzeug.exceptions import ClientDisconnected
from werkzeug.wsgi import get_input_stream

from referee import bounds
from referee.errors import Refusal
from referee.i18n.messages import _
from referee.instance import Instance
from referee.schema import outside_json
from referee.schema.fields import Fields
from referee.tables.actions.attempt import Decision, Queue, require_member
from referee.tables.identity import TOKEN, device_of, new_token, read_code
from referee.tables.log.table import Table, no_such_table
from referee.web.http.rates import SEAT_REQUESTS, WRONG_CODES, rates

# This cookie holds the device's token, then its own teacher's key, then any that were typed in.
KEYRING = "referee"
MOST_KEYS = 8
_COOKIE_SECONDS = 400 * 86_400
_LARGE_BODIES = {  # by the name of the route's function
    "import_record": bounds.RECORD_BYTES,
    "create_class": bounds.ROSTER_REQUEST_BYTES,
    "set_up_class": bounds.ROSTER_REQUEST_BYTES,
}


class Visit(NamedTuple):
    table: Table
    device: str | None

    def act(self, fields: Fields, queue: Queue | None = None) -> Decision:
        if self.device is None:
            raise Refusal("unauthorized", _("That needs a token, or in a browser, cookies."))
        if fields.body.get("type") in ("sit", "ask"):
            rates().spend(SEAT_REQUESTS, self.table.code)
        return instance().act(self.table, self.device, fields, queue)

    def require_record_access(self) -> None:
        """At a class's table, only its players and the teacher may see history and scores."""
        if self.table.classroom:
            require_member(self.table, self.device)

    def require_host(self) -> None:
        require_member(self.table, self.device)
        if self.device != self.table.devices.host:
            raise Refusal("forbidden", _("Only the host can do that."))


def instance() -> Instance:
    found: Instance = current_app.extensions["referee"]
    return found


def body() -> Fields:
    return Fields(outside_json.parse(request.get_data() or b"{}"))


def refuse_large_bodies() -> None:
    """Werkzeug would silently cut a chunked body at its limit, so read one byte more and check."""
    most = _LARGE_BODIES.get((request.endpoint or "").rpartition(".")[2], bounds.REQUEST_BYTES)
    size = request.content_length or 0
    if "HTTP_TRANSFER_ENCODING" in request.environ:
        request.max_content_length = most + 1
        size = len(request.get_data())
    else:
        request.max_content_length = most
    request.max_form_memory_size = most + 1
    if size > most:
        _discard_body()
        raise too_large(most)


def too_large(most: int) -> Refusal:
    size_in_kb = f"{most // 1024:,}"
    message = _("The referee takes %(size)s KB at most in this request.", size=size_in_kb)
    return Refusal("too_large", message)


def _discard_body() -> None:
    """A client that is still sending when the server hangs up sees a reset, not the refusal."""
    stream, left = get_input_stream(request.environ), bounds.DISCARDED_BYTES
    if (request.content_length or 0) <= left:
        with suppress(OSError, ClientDisconnected):
            while left > 0 and (piece := stream.read(bounds.REQUEST_BYTES)):
                left -= len(piece)


@contextmanager
def visit(typed_code: str, *, fresh: bool = True) -> Iterator[Visit]:
    """Open and lock a table, and identify the caller.

    Pass `fresh=False` only before `act`, which finds out for itself if the table is out of date.
    """
    with ExitStack() as stack:
        try:
            if not (code := read_code(typed_code)):
                raise no_such_table()
            table = stack.enter_context(instance().registry.open(code, fresh=fresh))
        except Refusal as refusal:
            if refusal.error == "not_found":
                rates().spend_once(WRONG_CODES, f"table {read_code(typed_code)}")
            raise
        yield Visit(table, _identify(table))


def _identify(table: Table) -> str | None:
    token = bearer()
    devices = [device_of(key) for key in (keyring() if token is None else [token])]
    if _is_let_in(table, devices[1:] if token is None else devices):
        return table.devices.host
    if devices and not table.devices.known.intersection(devices):
        instance().registry.catch_up(table)  # it may have sat down through another instance
    if table.devices.host in devices:
        return table.devices.host
    if known := [device for device in devices if device in table.devices.known]:
        return known[0]
    # Once an address has tried too many wrong codes, a stranger's right code is refused as well.
    rates().check(WRONG_CODES)
    if token is not None:
        raise Refusal("unauthorized", _("That token doesn't belong to this table."))
    return devices[0] if devices else None


def _is_let_in(table: Table, keys: Sequence[str]) -> bool:
    """Whether a pass let one of these keys into the table's class. Pupils' keys need no query."""
    if not table.classroom or table.devices.host in keys or table.devices.known.issuperset(keys):
        return False
    return not instance().let_into(table.classroom).isdisjoint(keys)


def bearer() -> str | None:
    # Other schemes are ignored: a proxy in front may use Basic for its own login.
    scheme, _space, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return str(token.strip()) if scheme.lower() == "bearer" else None


def keyring() -> list[str]:
    keys = request.cookies.get(KEYRING, "").split(".")[:MOST_KEYS]
    return [key for key in keys if TOKEN.fullmatch(key)]


def own_token() -> str:
    """This browser's token, made if need be. Every call renews the cookie."""
    keys = keyring() or [new_token()]
    keep_keys(keys)
    return keys[0]


def keep_keys(keys: Sequence[str]) -> None:
    remember(KEYRING, ".".join(keys[:MOST_KEYS]))


def remember(name: str, value: str, seconds: int = _COOKIE_SECONDS) -> None:
    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            name,
            value,
            max_age=seconds,
            path=request.script_root or "/",
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        return response


def refuse_other_origins() -> None:
    """Refuse requests that other sites' pages make with this browser's cookies.

    Browsers send the origin with every POST and socket. An HTTP request with a bearer token doesn't
    rely on cookies, so it may come from anywhere.
    """
    environ = request.environ
    if bearer() is not None and "HTTP_UPGRADE" not in environ:
        return
    origin = environ.get("HTTP_ORIGIN")
    if origin is None and request.method not in ("GET", "HEAD"):
        origin = environ.get("HTTP_REFERER")
    if origin is None:
        return
    try:
        host = urlsplit(origin).netloc.lower()
    except ValueError:
        host = ""
    if not host or host not in (request.host.lower(), instance().config.public_host):
        raise Refusal("forbidden", _("That request came from another site, so it was refused."))
