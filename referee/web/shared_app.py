"""The Flask application that a server and a site share: its parts, headers and refusals."""

import zlib
from collections.abc import Iterable
from typing import Any

from flask import Blueprint, Flask, Response, jsonify, make_response, render_template, request
from flask.json.provider import DefaultJSONProvider
from werkzeug.exceptions import HTTPException

from referee import bounds
from referee.errors import Refusal
from referee.games import GAMES
from referee.i18n.messages import Words, _, language
from referee.instance import Instance
from referee.pacing import paced
from referee.tables.actions.pipeline import kinds_of_action
from referee.web.api import table_api
from referee.web.camera import pages as camera_pages
from referee.web.http import access, language_choice, pasted_links, release
from referee.web.http.rates import Rates
from referee.web.practice import pages as practice_pages
from referee.web.practice import practice_api
from referee.web.rules import pages as rules_pages
from referee.web.shared import templating
from referee.web.start import pages as start_pages
from referee.web.table import after_round, game_routes, sheets
from referee.web.table import pages as table_pages

_PARTS = (
    table_api,
    practice_api,
    practice_pages,
    camera_pages,
    sheets,
    rules_pages,
    start_pages,
    table_pages,
)
_DOCUMENT_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(self), microphone=(), geolocation=()",
}
_HTTP_ERRORS = {
    404: ("not_found", _("There is nothing at that address.")),
    405: ("bad_request", _("That address doesn't take this method.")),
    413: ("too_large", _("That is more than the referee takes in one request.")),
    500: (
        "server_error",
        _("The referee hit a fault of its own. Check the table, then try again."),
    ),
}
_MALFORMED = ("bad_request", _("The referee couldn't make sense of that request."))
_WORTH_COMPRESSING = 600
_PIECE_BYTES = 128 * 1024


class _Json(DefaultJSONProvider):
    sort_keys = False

    @staticmethod
    def default(value: Any) -> Any:
        """A message becomes text here, in the language of the request."""
        return str(value) if isinstance(value, Words) else DefaultJSONProvider.default(value)


def tables_app(instance: Instance, limits: Rates, own_routes: Iterable[Blueprint]) -> Flask:
    for game in GAMES.values():
        kinds_of_action(game)  # a game whose actions clash fails now, and not at its first tap
    app = Flask("referee", static_folder=None, template_folder=release.TEMPLATES)
    app.config["MAX_CONTENT_LENGTH"] = bounds.REQUEST_BYTES
    app.json = _Json(app)
    app.extensions |= {"referee": instance, "rates": limits}
    templating.install(app, instance.edition)
    for part in _PARTS:
        app.register_blueprint(part.routes)
    for routes in own_routes:
        app.register_blueprint(routes)
    app.register_blueprint(after_round.routes)
    game_routes.install(app)
    language_choice.install(app)  # first, so that every refusal is in that language
    app.before_request(access.refuse_other_origins)
    app.before_request(access.refuse_large_bodies)
    app.before_request(pasted_links.mend_the_address)
    app.after_request(_finish)
    app.register_error_handler(Refusal, _refuse)
    app.register_error_handler(HTTPException, _refuse_http)
    return app


def _refuse(refusal: Refusal) -> Response:
    if request.path.startswith(("/api/", "/healthz")) or "Upgrade" in request.headers:
        response = jsonify(refusal.as_json())
    else:
        template = "shared/problem.html" if "HX-Request" in request.headers else "shared/error.html"
        response = make_response(render_template(template, problem=refusal))
    response.status_code = refusal.status
    if refusal.wait_seconds:
        response.headers["Retry-After"] = str(refusal.wait_seconds)
    return response


def _refuse_http(error: HTTPException) -> Response:
    status = error.code or 500
    response = _refuse(Refusal(*_HTTP_ERRORS.get(status, _MALFORMED)))
    response.status_code = status
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _gzipped(body: bytes) -> bytes:
    compressor = zlib.compressobj(wbits=zlib.MAX_WBITS + 16)  # 16 asks for gzip's header
    pieces = (body[start : start + _PIECE_BYTES] for start in range(0, len(body), _PIECE_BYTES))
    return b"".join(map(compressor.compress, paced(pieces))) + compressor.flush()


def _finish(response: Response) -> Response:
    headers = response.headers
    headers.add("X-Content-Type-Options", "nosniff")
    # A static file brings its own caching, and the rest would only add to its weight.
    if "Cache-Control" not in headers:
        headers.extend(_DOCUMENT_HEADERS.items())
        headers.add("Content-Language", language.get().code)
    if request.is_secure:
        headers.add("Strict-Transport-Security", "max-age=31536000")
    # The JSON that answers an action is short, and compressing it would only delay the tap.
    is_worth_the_time = request.method == "GET" or response.mimetype == "text/html"
    # A static file has been compressed already, once and for all.
    if is_worth_the_time and request.endpoint != "assets.file":
        headers.add("Vary", "Accept-Encoding")
        if request.accept_encodings["gzip"] and len(response.get_data()) > _WORTH_COMPRESSING:
            response.set_data(_gzipped(response.get_data()))
            headers.add("Content-Encoding", "gzip")
    return response
