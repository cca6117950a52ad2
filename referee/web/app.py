"""A server's Flask application: the tables, and also classes, sockets and static files."""

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from referee.service import Service
from referee.web.api.openapi import document
from referee.web.classroom import (
    class_api,
    key_pages,
    lesson_pages,
    new_class_pages,
    practice_pages,
    progress_pages,
)
from referee.web.classroom import pages as class_pages
from referee.web.http import assets
from referee.web.http.limiter import Limiter
from referee.web.http.rates import Rates
from referee.web.practice import seats
from referee.web.shared_app import tables_app
from referee.web.table import invitations, socket

_PARTS = (
    assets,
    class_api,
    class_pages,
    document,
    invitations,
    key_pages,
    lesson_pages,
    new_class_pages,
    practice_pages,
    progress_pages,
    seats,
    socket,
)


def create_app(service: Service) -> Flask:
    limits = Limiter() if service.config.rate_limits else Rates()
    app = tables_app(service, limits, [part.routes for part in _PARTS])
    app.config["SOCK_SERVER_OPTIONS"] = dict(socket.OPTIONS)
    if hops := service.config.proxies:
        proxied = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1, x_host=1, x_prefix=1)
        app.wsgi_app = proxied  # type: ignore[method-assign]
    return app
