"""The Flask application: its parts, its headers, and how it refuses."""

import gzip

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.proxy_fix import ProxyFix

from referee import bounds
from referee.errors import Refusal
from referee.service import Service
from referee.web import (
    access,
    api,
    assets,
    class_pages,
    panels,
    rates,
    rules_pages,
    socket,
    start_pages,
    table_pages,
    templating,
)

_SECURITY_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}
_CONTENT_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_HTTP_ERRORS = {
    404: ("not_found", "There is nothing at that address."),
    405: ("bad_request", "That address doesn't take this method."),
    413: ("too_large", "That is more than the referee takes in one request."),
    500: ("server_error", "The referee hit a fault of its own. Check the table, then try again."),
}
_WORTH_COMPRESSING = 600


def create_app(service: Service) -> Flask:
    app = Flask("referee", static_folder=None, template_folder=assets.TEMPLATES)
    app.config.update(
        MAX_CONTENT_LENGTH=bounds.REQUEST_BYTES,
        SOCK_SERVER_OPTIONS=socket.OPTIONS,
    )
    app.extensions["referee"] = service
    app.extensions["rates"] = rates.Rates(enabled=service.config.rate_limits)
    templating.install(app)
    for part in (api, assets, class_pages, panels, rules_pages, socket, start_pages, table_pages):
        app.register_blueprint(part.routes)
    app.before_request(access.refuse_other_origins)
    app.after_request(_finish)
    app.register_error_handler(Refusal, _refuse)
    app.register_error_handler(HTTPException, _refuse_http)
    if hops := service.config.proxies:
        proxied = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1, x_host=1, x_prefix=1)
        app.wsgi_app = proxied  # type: ignore[method-assign]
    return app


def _refuse(refusal: Refusal) -> Response:
    if request.path.startswith(("/api/", "/healthz")) or "Upgrade" in request.headers:
        response = jsonify(refusal.as_json())
    else:
        template = "refusal.html" if "HX-Request" in request.headers else "error.html"
        response = make_response(render_template(template, refusal=refusal))
    response.status_code = refusal.status
    if refusal.status in (429, 503):
        response.headers["Retry-After"] = "60" if refusal.status == 429 else "1"
    return response


def _refuse_http(error: HTTPException) -> Response:
    status = error.code or 500
    response = _refuse(Refusal(*_HTTP_ERRORS.get(status, ("bad_request", "That is malformed."))))
    response.status_code = status
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _finish(response: Response) -> Response:
    headers = response.headers
    if "Cache-Control" not in headers:
        headers.add("Cache-Control", "no-store")
    headers.extend(_SECURITY_HEADERS)
    headers.add("Content-Security-Policy", _CONTENT_POLICY)
    if request.is_secure:
        headers.add("Strict-Transport-Security", "max-age=31536000")
    if request.method == "GET" and response.mimetype != "image/png":
        headers.add("Vary", "Accept-Encoding")
        if request.accept_encodings["gzip"] and len(response.get_data()) > _WORTH_COMPRESSING:
            response.set_data(gzip.compress(response.get_data(), compresslevel=6, mtime=0))
            headers.add("Content-Encoding", "gzip")
    return response
