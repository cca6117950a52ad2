"""More phones than there are open files, clients that stall, and clients that send too much."""

import http.client
import json
import socket
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import InvalidStatus

from referee import bounds
from tests.server.watching import PATIENCE, snapshot
from tests.support.api import Api
from tests.support.server import Server

HALF_SENT = [
    b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 50\r\n\r\n{",
    b"POST /api/tables HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n9\r\n{",
]


def with_open_files(tmp_path, soft, hard):
    pytest.importorskip("resource")
    server = Server(tmp_path)
    server.before = f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, {(soft, hard)})"
    return server


def connect(stack, api, count):
    tables = [api.table().deal() for _ in range(count // 50)]
    for table in tables * 50:
        snapshot(stack.enter_context(table.socket()))
    return tables[0]


def test_serve_raises_its_limit_on_open_files(tmp_path):
    with with_open_files(tmp_path, 128, 1024) as server, ExitStack() as stack:
        assert connect(stack, Api(server.url), 150).act("draw", seat=1)["turn"] == 2


def test_at_a_limit_that_cant_be_raised_it_says_so_and_goes_on_answering(tmp_path):
    with with_open_files(tmp_path, 164, 164) as server, ExitStack() as stack:
        table = connect(stack, Api(server.url), 100)
        for _ in range(2):
            with pytest.raises(InvalidStatus, match="503"):
                table.socket()
        assert table.act("draw", seat=1)["turn"] == 2
        assert table.api.get(f"/t/{table.code}/snapshot").status == 200
    assert server.log.read_text().count("leaves room for 100 phones") == 1


@pytest.mark.parametrize("gunicorn", [False, True], ids=["werkzeug", "gunicorn"])
def test_a_half_sent_request_is_hung_up_on(tmp_path, gunicorn):
    server = Server(tmp_path, gunicorn=gunicorn)
    server.before = "from referee import bounds; bounds.SILENT_SECONDS = 1"
    # Gunicorn gives a request's head as long as it keeps a connection alive.
    heads = [] if gunicorn else [b"", b"GET / HTTP/1.1\r\nHo"]
    with server, ExitStack() as stack:
        clients = []
        for sent in HALF_SENT + heads:
            client = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
            clients.append(stack.enter_context(client))
            client.sendall(sent)
        answers = [client.makefile("rb").read()[:12] for client in clients]
    assert answers == [b"HTTP/1.1 400"] * len(HALF_SENT) + [b""] * len(heads)


def test_gunicorn_reads_out_an_upload_that_is_far_too_large_and_says_why(gunicorn):
    with closing(http.client.HTTPConnection("127.0.0.1", gunicorn.port, timeout=60)) as client:
        client.request("POST", "/api/records", bytes(bounds.DISCARDED_BYTES + 1))
        refusal = client.getresponse()
        assert (refusal.status, b"too_large" in refusal.read()) == (413, True)
        client.request("GET", "/healthz")
        assert client.getresponse().status == 200


@pytest.mark.parametrize("chunked", [False, True], ids=["whole", "chunked"])
def test_a_real_server_says_why_a_body_is_refused(either, chunked):
    table = Api(either.url).table()

    def post(path, data, kind="application/json"):
        pieces = (data[at : at + 50_000] for at in range(0, len(data), 50_000))
        headers = {"Authorization": f"Bearer {table.host}", "Content-Type": kind}
        with closing(http.client.HTTPConnection("127.0.0.1", either.port, 60)) as client:
            client.request("POST", path, pieces if chunked else data, headers)
            response = client.getresponse()
            return response.status, response.read().decode()

    # Padding keeps the JSON valid wherever it is cut, so a body that was cut short would pass.
    for path, document, limit, accepted in [
        (f"{table.path}/actions", {"type": "deal", "top": "5b"}, bounds.REQUEST_BYTES, 200),
        ("/api/records", table.get("/record").json, bounds.RECORD_BYTES, 201),
    ]:
        before, body = table.view(), json.dumps(document).encode()
        for size in (limit + 1, bounds.DISCARDED_BYTES // 2):
            status, text = post(path, body.ljust(size))
            assert (status, json.loads(text)["error"]) == (413, "too_large")
        assert table.view() == before
        assert post(path, body.ljust(limit))[0] == accepted

    form = "application/x-www-form-urlencoded"
    status, text = post("/new/zero-out", b"name=Ana&x=".ljust(bounds.REQUEST_BYTES + 1, b"x"), form)
    assert status == 413
    assert "64 KB at most" in text
    assert post("/new/zero-out", b"name=Ana", form)[0] == 303
