"""Reading a table's socket."""

import json
import re

import pytest
from websockets.exceptions import ConnectionClosed

PATIENCE = 30  # only ends a test that would hang


def version(html):
    return int(re.search(r'data-version="(\d+)"', html)[1])


def snapshot(socket, at_least=0):
    """The first snapshot that has reached a version."""
    while True:
        message = socket.recv(PATIENCE)
        if message.startswith("<") and version(message) >= at_least:
            return message


def report(socket, connected=None):
    """The next report of who is connected, or the first that lists just these seats."""
    while True:
        message = socket.recv(PATIENCE)
        if message.startswith("{") and connected in (None, json.loads(message)["connected"]):
            return json.loads(message)


def close_code(socket):
    """The code in the server's close frame, or None if it sent none."""
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(PATIENCE)
    return closed.value.rcvd and closed.value.rcvd.code


def sockets_open(api):
    return api.get("/healthz").json["sockets"]
