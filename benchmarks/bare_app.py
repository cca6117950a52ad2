"""Referee's stack with no referee in it: a POST is stored, then a fixed page goes to each socket.

Nobody is identified, nothing is judged and nothing is rendered, so no tuning of Referee's own code
could make it quicker than this.
"""

import os
import time
from collections import defaultdict

from flask import Flask, request
from flask_sock import Sock
from simple_websocket import Server

from referee.store.engine import open_engine
from referee.store.log import Row, Store

FILLER = "x" * 4_500  # the size of a Zero Out snapshot

app = Flask(__name__)
store = Store(open_engine(os.environ["DATABASE_URL"]))
rooms: defaultdict[str, list[Server]] = defaultdict(list)


def snapshot(version: int) -> str:
    return f'<div data-version="{version}">{FILLER}</div>'


@app.post("/<code>")
def create(code: str) -> dict[str, int]:
    store.create({code: [Row(0, time.time(), "{}")]})
    return {"version": 0}


@app.post("/<code>/<int:version>")
def act(code: str, version: int) -> dict[str, int]:
    store.append(code, Row(version, time.time(), request.get_data(as_text=True)))
    page = snapshot(version)
    for phone in rooms[code]:
        phone.send(page)
    return {"version": version}


def live(phone: Server, code: str) -> None:
    rooms[code].append(phone)
    try:
        phone.send(snapshot(0))
        phone.receive()
    finally:
        rooms[code].remove(phone)


Sock(app).route("/<code>/live")(live)
